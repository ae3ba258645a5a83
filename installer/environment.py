"""A virtual environment that holds the program and the right build of PyTorch."""

import compileall
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from installer.computer import Computer
from installer.project import COMMAND, PYPROJECT, ROOT, Command, SetupError, metadata, run
from installer.system import missing_windows_runtime

TORCH_INDEX = "https://download.pytorch.org/whl"
CUDA_BUILD = "cu130"
_STAMP = "installed.json"
# A path has at most 259 characters, and the deepest of PyTorch's licence files takes 173 of them.
_LONGEST_ON_WINDOWS = 259 - 173 - len("/Lib/site-packages/")
_FAILS_WITHOUT_PYTORCH = (
    "import sys; sys.path.insert(0, sys.argv[1]); from installer.computer import Computer; "
    "sys.exit(not Computer.here().has_pytorch)"
)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def has_nvidia_gpu() -> bool:
    """The driver's tool can be there without a card, so ask it for one."""
    tool = shutil.which("nvidia-smi")
    return tool is not None and b"GPU 0" in subprocess.run([tool, "--list-gpus"], capture_output=True).stdout


def torch_build(platform: str, gpu: bool) -> str | None:
    """The build to ask for by name, or None where PyPI's is right: that is CUDA on Linux, and CPU elsewhere."""
    if platform == "linux" and not gpu:
        return "cpu"
    return CUDA_BUILD if platform == "win32" and gpu else None


def torch_release() -> str:
    return next(each for each in metadata()["dependencies"] if each.startswith("torch==")).partition(";")[0]


def with_room_for_torch(folder: Path, platform: str = sys.platform) -> Path:
    """Where an environment goes: in `folder`, unless PyTorch's files would pass Windows' limit for a path there."""
    if platform != "win32" or len(str(folder)) <= _LONGEST_ON_WINDOWS or (folder / _STAMP).exists():
        return folder
    return Path.home() / f".{COMMAND}-venvs" / hashlib.sha256(bytes(folder)).hexdigest()[:8]


@dataclass(frozen=True)
class Environment:
    folder: Path

    def program(self, name: str) -> Path:
        return self.folder / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}")

    @property
    def python(self) -> Path:
        return self.program("python")

    def pip(self, *arguments: str | Path) -> Command:
        return [self.python, "-m", "pip", "--disable-pip-version-check", *arguments]

    def create(self) -> None:
        if not (self.python.exists() and _succeeds_quietly(self.pip("--version"))):
            failure = f"can't make {self.folder}: delete it if it is there; Debian and Ubuntu also need python3-venv"
            run([sys.executable, "-m", "venv", self.folder], failure)
        elif Computer.here().has_pytorch and not _succeeds_quietly([self.python, "-c", _FAILS_WITHOUT_PYTORCH, ROOT]):
            raise SetupError(
                f"{self.folder} was made by a Python that PyTorch isn't built for; delete it, and run this again"
            )

    def install_torch(self, build: str | None) -> None:
        """Comes before the other packages, because a requirement can't say which index it is on."""
        if build is None:
            return
        install = self.pip("install", "--no-deps", f"{torch_release()}+{build}")
        say(f"Installing PyTorch ({build})...")
        # A mirror or wheel folder that pip is set up with comes first. PyPI says at once that it has no such build.
        if _succeeds_quietly(install):
            return
        if subprocess.run([*install, "--index-url", f"{TORCH_INDEX}/{build}"]).returncode:
            say(f"PyTorch's {build} build can't be had. Taking PyPI's, which runs on any CPU; on Linux it is 3 GB.")

    def install(self, *requirement: str | Path, gpu: bool) -> None:
        computer = Computer.here()
        computer.require_support()
        self.create()
        if computer.has_pytorch:
            self.install_torch(torch_build(sys.platform, gpu))
        run(self.pip("install", *requirement), "pip couldn't install the packages; its reason is above")
        if notice := computer.left_out() or missing_windows_runtime():
            say(notice)

    def ensure(self, extras: Iterable[str]) -> None:
        """Installs the checkout, unless that was done here for this pyproject.toml."""
        stamp = self.folder / _STAMP
        state = hashlib.sha256(bytes(ROOT) + PYPROJECT.read_bytes()).hexdigest()
        try:
            installed = set(json.loads(stamp.read_bytes())[state]) if self.python.exists() else None
        except (OSError, ValueError, KeyError):
            installed = None
        wanted = sorted({*(installed or ()), *extras})
        if installed != set(wanted):
            say(f"Setting up {self.folder}. The first time takes a few minutes.")
            self.install("--editable", f".[{','.join(wanted)}]" if wanted else ".", gpu=has_nvidia_gpu())
            # pip compiles what it copies, but not a checkout, and Python doesn't always keep what it compiles.
            compileall.compile_dir(ROOT / "playwright_ai", quiet=2)
            stamp.write_text(json.dumps({state: wanted}), encoding="utf-8")


def _succeeds_quietly(command: Command) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
