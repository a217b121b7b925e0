"""On Linux, names what Qt needs and the system lacks. Qt would abort without saying what to install."""

import ctypes
import os
import sys

# Each library with its package in Debian and Ubuntu, and in Fedora.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_ON_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def what_is_lacking() -> str:
    """A message for the user, or nothing if a window can open."""
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on. 'fourfold --help' lists what works without one."
    needed = _ALWAYS | _ON_X11 if platform == "xcb" else _ALWAYS
    missing = [packages for library, packages in needed.items() if not _loads(library)]
    if not missing:
        return ""
    debian, fedora = (" ".join(names) for names in zip(*missing, strict=True))
    return (
        "The window needs system libraries that are not installed.\n"
        f"  Debian or Ubuntu:  sudo apt install {debian}\n"
        f"  Fedora:            sudo dnf install {fedora}"
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
