"""The window."""

import builtins

import PySide6.QtCore  # noqa: F401


def _remove_feature_import_hook() -> None:
    """PySide wraps `import` to offer `from __feature__ import`, which nothing here uses, and has no switch for that.

    The wrapper reads the source of every later module, which slows the launch and leaves 30 MB in `linecache`. Both
    names are described in PySide's `shibokensupport/feature.py`. Anybody else's hook is left in place.
    """
    names = vars(builtins)
    if names["__import__"] is names.get("__feature_import__") and "__orig_import__" in names:
        names["__import__"] = names["__orig_import__"]


_remove_feature_import_hook()
