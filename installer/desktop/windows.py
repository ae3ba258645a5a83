"""A Start menu shortcut, and file types under the user's own registry key."""

import os
import subprocess
from pathlib import Path

from installer.desktop import icons
from installer.desktop.file_types import EXTENSIONS
from installer.project import COMMAND, TITLE, Command, run

CLASSES = r"HKCU\Software\Classes"
SCRIPT_CLASS = "PlaywrightAI.Script"


def registry_values(launcher: list[str], icon: str) -> list[tuple[str, str, str]]:
    """Key, value name and text. OpenWithProgids offers the program without taking files from Final Draft."""
    command = " ".join(f'"{word}"' for word in [*launcher, "%1"])
    return [
        (SCRIPT_CLASS, "", "Script"),
        (rf"{SCRIPT_CLASS}\DefaultIcon", "", icon),
        (rf"{SCRIPT_CLASS}\shell\open", "FriendlyAppName", TITLE),
        (rf"{SCRIPT_CLASS}\shell\open\command", "", command),
        *((rf".{extension}\OpenWithProgids", SCRIPT_CLASS, "") for extension in EXTENSIONS),
    ]


def _shortcut() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{TITLE}.lnk")


def _icon() -> Path:
    """Not in AppData: Explorer doesn't see what the Microsoft Store's Python writes there."""
    return Path.home() / f".{COMMAND}.ico"


def _shortcut_command(launcher: list[str]) -> Command:
    """PowerShell reads the paths from the environment, where they need no quoting."""
    os.environ.update(
        LINK_FILE=str(_shortcut()),
        LINK_TARGET=launcher[0],
        LINK_ARGUMENTS=subprocess.list2cmdline(launcher[1:]),
        LINK_ICON=str(_icon()),
    )
    script = (
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_FILE);"
        "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = [string]$env:LINK_ARGUMENTS;"
        "$link.IconLocation = $env:LINK_ICON; $link.Save()"
    )
    return ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]


def install(launcher: list[str]) -> Path:
    _icon().write_bytes(icons.ico())
    run(_shortcut_command(launcher), "can't make the Start menu shortcut")
    for key, name, text in registry_values(launcher, str(_icon())):
        value = ["/v", name] if name else ["/ve"]
        run(["reg", "add", rf"{CLASSES}\{key}", *value, "/d", text, "/f"], "can't register the file types")
    return _shortcut()


def uninstall() -> None:
    _shortcut().unlink(missing_ok=True)
    _icon().unlink(missing_ok=True)
    offers = [[rf"{CLASSES}\.{extension}\OpenWithProgids", "/v", SCRIPT_CLASS] for extension in EXTENSIONS]
    for target in [[rf"{CLASSES}\{SCRIPT_CLASS}"], *offers]:
        subprocess.run(["reg", "delete", *target, "/f"], capture_output=True)  # fails for one that is already gone
