"""What to tell a writer whose computer can't run PyTorch. Nothing here imports it."""

from importlib.util import find_spec

from playwright_ai.errors import PlaywrightError

_LIBRARY_FAILURES = (126, 1114)  # Windows' numbers for a DLL that is missing, and for one that won't start
_VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


def has_pytorch() -> bool:
    return find_spec("torch") is not None


def require_pytorch() -> None:
    if not has_pytorch():
        raise PlaywrightError(
            "the built-in models need PyTorch, which isn't installed (it has no build for Intel Macs, Windows on ARM "
            "or Python 3.15); a model server can make suggestions without it"
        )


def explain_loading_failure(error: Exception) -> str | None:
    """PyTorch's wheel doesn't carry the C++ runtime, and it says so only on its standard output."""
    if getattr(error, "winerror", None) in _LIBRARY_FAILURES:
        return f"PyTorch can't start without the latest Microsoft Visual C++ runtime; install it from {_VISUAL_CPP}"
    return None
