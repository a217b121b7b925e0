"""The fonts of figures. The first comes with Fourfold, so that a figure is the same on every computer."""

import logging
from functools import cache

from resources import RESOURCES

FONT_FOLDER = RESOURCES / "fonts"

# Liberation Sans has the widths of Arial, which journals ask for, and covers Latin, Greek and Cyrillic.
# DejaVu Sans comes with matplotlib and adds symbols.
_ALWAYS = ("Liberation Sans", "DejaVu Sans")
_CHINESE = (
    "Microsoft YaHei",
    "SimSun",
    "PingFang SC",
    "Hiragino Sans GB",
    "Arial Unicode MS",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Noto Sans SC",
    "Source Han Sans SC",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
)
_KOREAN = ("Malgun Gothic", "Apple SD Gothic Neo")


@cache
def font_families() -> tuple[str, ...]:
    """The families to try for each character in turn. All are installed, or matplotlib would complain."""
    from matplotlib.font_manager import fontManager

    # It would report each fallback that has no bold face.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    for path in sorted(FONT_FOLDER.glob("*.ttf")):
        fontManager.addfont(path)
    installed = set(fontManager.get_font_names())
    # One for each script, since every family slows down every text.
    found = (next((name for name in names if name in installed), None) for names in (_CHINESE, _KOREAN))
    return (*_ALWAYS, *filter(None, found))
