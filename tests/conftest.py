import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PLAYWRIGHT_AI_SIZE"] = "small"  # whatever the machine's memory
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real library."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PLAYWRIGHT_AI_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One for all tests, so that the real model is converted once."""
    folder = tmp_path_factory.mktemp("cache")
    os.environ["PLAYWRIGHT_AI_CACHE"] = str(folder)
    yield
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def shared():
    """Other people's data and scripts, which the repository doesn't hold."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the shared folder beside the checkout")
    return folder


@pytest.fixture(scope="session")
def tiny_cue(tmp_path_factory):
    """The folder of a whole script model."""
    from tests.tiny_cue import write_tiny_cue  # which imports torch

    return write_tiny_cue(tmp_path_factory.mktemp("cue"))


@pytest.fixture
def vault(monkeypatch):
    """Stands in for the system's keyring."""
    keys = {}
    monkeypatch.setattr("keyring.get_password", lambda service, name: keys.get((service, name)))
    monkeypatch.setattr("keyring.set_password", lambda service, name, key: keys.update({(service, name): key}))
    monkeypatch.setattr("keyring.delete_password", lambda service, name: keys.pop((service, name)))
    return keys


@pytest.fixture
def server(vault, monkeypatch):
    """A model server on loopback."""
    from tests.server.mock_server import MockServer

    monkeypatch.setattr("playwright_ai.server.client.PAUSES", (0, 0))
    with MockServer() as server:
        yield server
