import sys

import pytest

from playwright_ai.cli.main import main


@pytest.mark.parametrize("rest", [[], ["draft.fountain", "draft.pdf"]])
def test_a_missing_file_or_mistyped_command_gets_one_line(capsys, rest):
    assert main(["covnert", *rest]) == 1
    assert capsys.readouterr().err == "playwright-ai: covnert is neither a file nor a command (see --help)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_one_line(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "needs a display" in capsys.readouterr().err
