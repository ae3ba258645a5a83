import pytest

from playwright_ai import Assistant
from tests.worker.fake_models import FakeModels


@pytest.fixture
def models():
    return FakeModels()


@pytest.fixture
def assistant(models):
    return Assistant(backend=models)
