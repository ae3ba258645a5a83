import hashlib
import json
import shutil

import pytest

from installer.project import SetupError
from installer.verify import check_files

FILES = {"models/cue/model.json": b"{}", "models/cue/weights.safetensors": b"weights", "resources/fonts/a.ttf": b"font"}


@pytest.fixture
def checkout(tmp_path):
    folder, listed = tmp_path / "checkout", {}
    for name, content in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        if name.startswith("models/"):
            listed[name.removeprefix("models/cue/")] = {"sha256": hashlib.sha256(content).hexdigest()}
    (folder / "models/manifest.json").write_text(json.dumps({"models": {"cue": listed}}))
    return folder


@pytest.mark.parametrize("name", [*FILES, "models/manifest.json"])
@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"other")])
def test_a_file_that_did_not_travel_is_named(tmp_path, checkout, name, harm):
    package = shutil.copytree(checkout, tmp_path / "package")
    check_files(package, checkout)
    harm(package / name)
    with pytest.raises(SetupError, match=f": {name}$"):
        check_files(package, checkout)


def test_a_model_that_the_manifest_omits_is_named(checkout):
    shutil.copytree(checkout / "models/cue", checkout / "models/chae")
    with pytest.raises(SetupError, match="doesn't list chae"):
        check_files(checkout, checkout)


def test_training_examples_in_the_package_are_named(tmp_path, checkout):
    package = shutil.copytree(checkout, tmp_path / "package")
    for path in checkout / "data/scenes.txt", package / "resources/renamed.txt":
        path.parent.mkdir(exist_ok=True)
        path.write_text("Oda waits.")
    with pytest.raises(SetupError, match=r"from data/ .*: resources/renamed\.txt$"):
        check_files(package, checkout)
