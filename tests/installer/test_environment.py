import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from installer import environment as module
from installer.environment import Environment, has_nvidia_gpu, torch_build, torch_release
from installer.project import SetupError

TORCH = torch_release()
VERSION = TORCH.removeprefix("torch==")


@pytest.mark.parametrize(
    ("platform", "gpu", "build"),
    [
        ("linux", False, "cpu"),
        ("linux", True, None),
        ("win32", False, None),
        ("win32", True, "cu130"),
        ("darwin", False, None),
    ],
)
def test_a_build_is_named_only_where_pypi_has_the_wrong_one(platform, gpu, build):
    assert torch_build(platform, gpu) == build


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(("answer", "found"), [("GPU 0: NVIDIA T4", True), ("No devices found.", False), (None, False)])
def test_a_driver_without_a_card_is_no_gpu(tmp_path, monkeypatch, answer, found):
    monkeypatch.setenv("PATH", str(tmp_path))
    if answer:
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{answer}'\n")
        (tmp_path / "nvidia-smi").chmod(0o755)
    assert has_nvidia_gpu() == found


def publish(index, version):
    """An empty stand-in for PyTorch, in a folder that pip reads as an index."""
    folder, name = index / "torch", f"torch-{version}-py3-none-any.whl"
    folder.mkdir(parents=True)
    (folder / "index.html").write_text(f'<!DOCTYPE html><a href="{name}">{name}</a>')
    with zipfile.ZipFile(folder / name, "w") as wheel:
        wheel.writestr(f"torch-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}")
        wheel.writestr(f"torch-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"torch-{version}.dist-info/RECORD", "")


@pytest.mark.parametrize(
    ("usual_index", "torch_index", "taken"),
    [
        (VERSION, f"{VERSION}+cpu", f"{VERSION}+cpu"),
        (f"{VERSION}+cpu", None, f"{VERSION}+cpu"),
        (VERSION, None, VERSION),
    ],
    ids=["from PyTorch's index", "from the user's mirror", "PyPI's as the last resort"],
)
def test_real_pip_takes_the_cpu_build_wherever_there_is_one(tmp_path, monkeypatch, usual_index, torch_index, taken):
    publish(tmp_path / "usual", usual_index)
    if torch_index:
        publish(tmp_path / "pytorch" / "cpu", torch_index)
    monkeypatch.setattr(module, "TORCH_INDEX", (tmp_path / "pytorch").as_uri())
    monkeypatch.setattr(module, "torch_build", lambda platform, gpu: "cpu")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "usual").as_uri())
    environment = Environment(tmp_path / "venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment.folder], check=True)
    # This interpreter's pip does the work, which saves installing one.
    monkeypatch.setattr(
        Environment, "pip", lambda self, *words: [sys.executable, "-m", "pip", "--python", self.python, *words]
    )

    environment.install(TORCH, gpu=False)

    assert [path.name for path in environment.folder.rglob("torch-*.dist-info")] == [f"torch-{taken}.dist-info"]


@pytest.fixture
def installs(tmp_path, monkeypatch):
    requirements = []

    def install(self, *requirement, gpu):
        self.python.parent.mkdir(parents=True, exist_ok=True)
        self.python.touch()
        requirements.append(requirement[-1])

    monkeypatch.setattr(Environment, "install", install)
    monkeypatch.setattr(module, "PYPROJECT", tmp_path / "pyproject.toml")
    module.PYPROJECT.write_text("first")
    return requirements


def test_pip_runs_again_only_for_a_new_extra_or_new_requirements(tmp_path, installs):
    environment = Environment(tmp_path / "venv")
    for extras in (["train"], ["train"], ["train", "dev"], ["train"]):
        environment.ensure(extras)
    assert installs == [".[train]", ".[dev,train]"]
    module.PYPROJECT.write_text("second")
    environment.ensure(["train"])
    assert installs[2:] == [".[train]"]


def test_a_failed_install_is_tried_again(tmp_path, installs, monkeypatch):
    def fail(self, *requirement, gpu):
        raise SetupError("no network")

    environment = Environment(tmp_path / "venv")
    environment.ensure(["train"])
    with monkeypatch.context() as patch, pytest.raises(SetupError):
        patch.setattr(Environment, "install", fail)
        environment.ensure(["dev"])
    environment.ensure(["dev"])
    assert installs == [".[train]", ".[dev,train]"]


def test_an_environment_whose_python_has_no_pytorch_is_refused_by_one_that_has(tmp_path, monkeypatch):
    monkeypatch.setattr(Environment, "python", Path(sys.executable))
    monkeypatch.setattr(Environment, "pip", lambda self, *words: [self.python, "-c", ""])
    Environment(tmp_path).create()
    (tmp_path / "sitecustomize.py").write_text("from installer import computer; computer._NEWEST_FOR_PYTORCH = (3, 0)")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(module.ROOT)]))
    with pytest.raises(SetupError, match="delete it, and run this again"):
        Environment(tmp_path).create()
