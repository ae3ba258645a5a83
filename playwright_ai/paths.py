"""Where the user's files and the shipped files live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries these two folders inside the package; a checkout keeps them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _SHIPPED / "resources"
MODELS = _SHIPPED / "models"


def home() -> Path:
    """The folder of the library, its backups and the logs. It may not exist yet."""
    if chosen := os.environ.get("PLAYWRIGHT_AI_HOME"):
        return Path(chosen).expanduser()
    import platformdirs  # commands that only convert files never need it

    return platformdirs.user_data_path("playwright-ai", appauthor=False)


def make_home() -> Path:
    """Whoever comes first makes it private, since the library will be in it."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    return home()
