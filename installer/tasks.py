"""What `run.py` can do."""

import subprocess
import sys
from pathlib import Path

from installer import desktop, system
from installer.computer import Computer
from installer.environment import Environment, with_room_for_torch
from installer.project import ROOT, SetupError, run
from installer.verify import verify

USAGE = """\
Sets up .venv where needed, then opens the editor or does a task.

run.py [FILE]              open the editor
run.py COMMAND ...         any playwright-ai command, such as: convert draft.fountain draft.pdf
run.py setup               only set up
run.py test [ARGUMENT]...  run the tests; arguments go to pytest
run.py check               run ruff, mypy, import-linter and deptry
run.py benchmark [TOPIC]   measure speed and memory
run.py resolve [TARGET]    ask pip whether every supported system has the wheels that it needs
run.py install [PROGRAM]   add the menu entry and the file types, for this checkout or an installed PROGRAM
run.py uninstall           remove them; scripts and the library stay
run.py bundle              build the self-contained application in dist/
run.py verify [BUNDLE]     install a new wheel elsewhere and use it, or use the BUNDLE folder"""

CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy"],
    "import-linter": ["-c", "from importlinter.cli import lint_imports_command as main; main()"],
    "deptry": ["-m", "deptry", "playwright_ai"],
}


def prepared(*extras: str, window: bool = False) -> Environment:
    computer = Computer.here()
    computer.require_support()  # before the libraries, which are no use on a system that is too old
    system.require_libraries(window=window)
    environment = Environment(with_room_for_torch(ROOT / ".venv"))
    environment.ensure(["train", *extras] if computer.has_pytorch else extras)
    return environment


def check() -> None:
    python = prepared("dev").python
    if failed := [name for name, words in CHECKS.items() if subprocess.call([python, *words], cwd=ROOT)]:
        raise SetupError(f"these checks failed: {', '.join(failed)}")


def bundle() -> None:
    """Has an environment of its own, so that the bundle takes CPU PyTorch and none of the development tools."""
    system.require_libraries(window=False)
    environment = Environment(with_room_for_torch(ROOT / "build" / "bundle-venv"))
    environment.install("--editable", ".[bundle]", gpu=False)
    run([environment.python, "-m", "installer.bundle"], "the bundle wasn't built")


def perform(words: list[str]) -> int:
    match words:
        case ["-h" | "--help"]:
            print(USAGE)
        case ["setup"]:
            prepared()
        case ["test", *rest]:
            # The tests read and write files without naming UTF-8, which isn't Windows' default.
            return subprocess.call([prepared("dev").python, "-X", "utf8", "-m", "pytest", *rest], cwd=ROOT)
        case ["check"]:
            check()
        case ["benchmark", *rest]:
            return subprocess.call([prepared("dev").python, "-m", "benchmarks", *rest], cwd=ROOT)
        case ["resolve", *rest]:
            return subprocess.call([prepared("dev").python, "-m", "installer.resolve", *rest], cwd=ROOT)
        case ["install"]:
            desktop.install(desktop.launcher_in(prepared(window=True)))
        case ["install", program]:
            desktop.install(desktop.launcher_of(Path(program)))
        case ["uninstall"]:
            desktop.uninstall()
        case ["bundle"]:
            bundle()
        case ["verify"]:
            verify()
        case ["verify", folder]:
            verify(Path(folder))
        case [("setup" | "check" | "install" | "uninstall" | "bundle" | "verify") as task, *_, extra]:
            raise SetupError(f"{task} doesn't take {extra} (see --help)")
        case _:
            python = prepared(window=len(words) <= 1).python  # a FILE at most: anything longer is a command
            return subprocess.call([python, "-P", "-m", "playwright_ai", *words])
    return 0


def main() -> int:
    try:
        return perform(sys.argv[1:])
    except SetupError as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
