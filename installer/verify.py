"""Uses an installed copy as a writer would, away from the checkout. It needs an X display and xdotool."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from installer.environment import Environment, say
from installer.project import COMMAND, ROOT, TITLE, SetupError, run

SCRIPT = """\
INT. FERRY OFFICE - NIGHT

Oda counts the day's tickets. Rain runs down the window.

ODA
You were supposed to be on the last boat.

TOMAS
I watched it leave.

Oda picks up the
"""
ACTION_LINE, DIALOGUE_LINE, BEGUN_LINE = "3", "6", "11"


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def check_files(package: Path, checkout: Path = ROOT) -> None:
    """A packager drops ignored files without a word, so compare with the manifest and the checkout."""
    listed = json.loads((checkout / "models" / "manifest.json").read_bytes())["models"]
    if unlisted := [
        path.parent.name for path in checkout.glob("models/*/model.json") if path.parent.name not in listed
    ]:
        raise SetupError(f"models/manifest.json doesn't list {', '.join(unlisted)}")
    expected = {f"models/{model}/{name}": file["sha256"] for model in listed for name, file in listed[model].items()}
    for path in [checkout / "models" / "manifest.json", *checkout.glob("resources/**/*"), *checkout.glob("docs/**/*")]:
        expected[path.relative_to(checkout).as_posix()] = _digest(path)
    if wrong := [name for name, digest in expected.items() if _digest(package / name) != digest]:
        raise SetupError(f"missing or different in {package}: {', '.join(wrong)}")
    examples = {_digest(path) for path in (checkout / "data").rglob("*")}
    if strays := sorted(name for name, digest in _contents(package) if digest in examples):
        raise SetupError(f"training examples from data/ are in {package}: {', '.join(strays)}")


class _ModelList(BaseHTTPRequestHandler):
    """As much of a model server as `server models` needs."""

    MODEL = "stand-in"

    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"data": [{"id": self.MODEL}]}).encode())


class Writer:
    """Runs the program in `folder`, with a library of its own there."""

    def __init__(self, program: Path, folder: Path) -> None:
        self._program, self._folder = program, folder
        self._environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self._environment.update(PLAYWRIGHT_AI_HOME=str(folder / "home"), QT_QPA_PLATFORM="xcb")
        self._environment["PLAYWRIGHT_AI_SIZE"] = "small"  # the same code runs both, and `check_files` covers both
        self._environment["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"  # it keeps nothing
        (folder / "draft.fountain").write_text(SCRIPT, encoding="utf-8")

    def command(self, *words: str, typed: str = "") -> str:
        say(f"{COMMAND} {' '.join(words)}")
        done = subprocess.run(
            [self._program, *words],
            cwd=self._folder,
            env=self._environment,
            input=typed.encode(),
            stdout=subprocess.PIPE,
        )
        if done.returncode:
            raise SetupError(f"`{COMMAND} {words[0]}` failed with status {done.returncode}")
        return done.stdout.decode()

    def write_pdf(self) -> None:
        self.command("convert", "draft.fountain", "draft.pdf")
        if b"CourierPrime" not in (self._folder / "draft.pdf").read_bytes():
            raise SetupError("the PDF doesn't carry Courier Prime")

    def use_other_formats(self) -> None:
        """PDFium and python-docx each need files that aren't Python."""
        self.command("convert", "draft.pdf", "read.fountain")
        if "TOMAS\nI watched it leave." not in (self._folder / "read.fountain").read_text(encoding="utf-8"):
            raise SetupError("the PDF didn't come back as the script that it was made from")
        self.command("convert", "draft.fountain", "draft.docx")

    def use_a_server(self) -> None:
        """keyring and anyio import their backends by name, which a bundle can miss."""
        with HTTPServer(("127.0.0.1", 0), _ModelList) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                address = f"http://127.0.0.1:{server.server_port}"
                self.command("server", "key", address, typed="secret\n")
                if self.command("server", "models", address).split() != [_ModelList.MODEL]:
                    raise SetupError("a model server's models weren't listed")
            finally:
                server.shutdown()

    def use_models(self) -> None:
        for name, line in {"cue": DIALOGUE_LINE, "next": ACTION_LINE, "complete": BEGUN_LINE, "emotions": ""}.items():
            options = ["--line", line] if line else []
            if not json.loads(self.command(name, "draft.fountain", *options, "--json")):
                raise SetupError(f"`{COMMAND} {name}` gave nothing")

    def open_editor(self) -> None:
        say(COMMAND)
        log = self._folder / "editor.log"
        with log.open("wb") as errors:
            editor = subprocess.Popen([self._program], cwd=self._folder, env=self._environment, stderr=errors)
        try:
            shown = _wait_for_window(editor)
            time.sleep(3)  # the slower parts load after the first paint
            running = editor.poll() is None
        finally:
            editor.kill()
            editor.wait()
        complaints = log.read_text(encoding="utf-8", errors="replace")
        if not (shown and running) or "Traceback" in complaints:
            raise SetupError(f"the editor didn't open cleanly\n{complaints}")

    def do_everything(self) -> None:
        self.open_editor()
        self.write_pdf()
        self.use_other_formats()
        self.use_a_server()
        self.use_models()


def _wait_for_window(editor: subprocess.Popen[bytes], seconds: float = 60) -> bool:
    search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(editor.pid), "--name", TITLE]
    deadline = time.monotonic() + seconds
    while editor.poll() is None and time.monotonic() < deadline:
        if subprocess.run(search, capture_output=True).returncode == 0:
            return True
        time.sleep(0.5)
    return False


def _verify_installs(folder: Path) -> None:
    environment = Environment(folder / "venv")
    environment.create()
    run(environment.pip("wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT), "the wheel wasn't built")
    (wheel,) = folder.glob("*.whl")
    environment.install("--quiet", wheel, gpu=False)
    (package,) = environment.folder.glob("lib/*/site-packages/playwright_ai")
    check_files(package)
    writer = Writer(environment.program(COMMAND), folder)
    writer.do_everything()
    say("The wheel works.")

    from_wheel = _contents(package)
    reinstall = environment.pip("install", "--quiet", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    run(reinstall, "pip couldn't install from the git URL")
    if different := sorted({name for name, _ in from_wheel ^ _contents(package)}):
        raise SetupError(f"the git URL and the wheel differ in {', '.join(different)}; is everything committed?")
    say("The git URL installs the same files.")


def _contents(package: Path) -> set[tuple[str, str | None]]:
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {(path.relative_to(package).as_posix(), _digest(path)) for path in files}


def verify(bundle: Path | None = None) -> None:
    """Of a bundle's folder, or else of a new wheel and the git URL in a fresh environment."""
    if not (os.environ.get("DISPLAY") and shutil.which("xdotool")):
        raise SetupError("verify needs xdotool and an X display; try it under `xvfb-run -a`")
    with tempfile.TemporaryDirectory() as folder:
        if bundle is None:
            _verify_installs(Path(folder))
        else:
            check_files(bundle / "_internal" / "playwright_ai")
            Writer(bundle.absolute() / COMMAND, Path(folder)).do_everything()
            say("The bundle works.")
