"""The fonts of figures. The first comes with Fourfold, so that a figure is the same on every computer."""

from functools import cache

from resources import RESOURCES

FONT_FOLDER = RESOURCES / "fonts"

# Liberation Sans has the widths of Arial, which journals ask for, and covers Latin, Greek and Cyrillic.
# DejaVu Sans comes with matplotlib and adds symbols.
_ALWAYS = ("Liberation Sans", "DejaVu Sans")
_EAST_ASIAN = (
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "SimSun",
    "PingFang SC",
    "Hiragino Sans GB",
    "Arial Unicode MS",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
)
_MOST_FALLBACKS = 3


@cache
def font_families() -> tuple[str, ...]:
    """The families to try for each character in turn. All are installed, or matplotlib would complain."""
    from matplotlib.font_manager import fontManager

    for path in sorted(FONT_FOLDER.glob("*.ttf")):
        fontManager.addfont(path)
    installed = set(fontManager.get_font_names())
    return (*_ALWAYS, *[name for name in _EAST_ASIAN if name in installed][:_MOST_FALLBACKS])
