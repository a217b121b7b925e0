"""The versions that a result depends on."""

import platform
from importlib.metadata import version

from engine import VERSION

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "firthmodels", "pyarrow", "matplotlib")


def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"Fourfold": VERSION, "Python": platform.python_version(), **libraries}
