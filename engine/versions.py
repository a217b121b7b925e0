"""The versions that a result depends on."""

import platform
from functools import cache

from engine import VERSION

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pyarrow", "matplotlib")


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version

    libraries = {name: version(name) for name in _LIBRARIES}
    return {"Fourfold": VERSION, "Python": platform.python_version(), **libraries}
