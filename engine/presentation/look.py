"""The colours and type size that a figure is drawn with.

The palette starts with Okabe and Ito's colours and goes on with Paul Tol's, both made for colour-blind
readers. No palette keeps twenty colours apart for everyone, so later series differ in their dashes too.
"""

from dataclasses import dataclass

Dashes = tuple[float, tuple[float, ...]] | str


@dataclass(frozen=True)
class Ink:
    """`positive` and `negative` are the colours of the two true classes."""

    ground: str
    text: str
    muted: str
    rule: str
    faint: str
    positive: str
    negative: str


_LIGHT = Ink("#ffffff", "#1c2530", "#5b6775", "#9aa5b1", "#e9edf1", "#d55e00", "#0072b2")
_DARK = Ink("#1f242b", "#e6eaef", "#9ca8b6", "#66727f", "#2e353e", "#ff9147", "#56b4e9")
_GREY = Ink("#ffffff", "#000000", "#555555", "#999999", "#ececec", "#000000", "#777777")

# Each series' colour on a light and on a dark ground.
_PALETTE = (
    ("#0072b2", "#56b4e9"),
    ("#d55e00", "#ff9147"),
    ("#009e73", "#2fcf9f"),
    ("#cc79a7", "#e99cc6"),
    ("#e69f00", "#f0d442"),
    ("#332288", "#9a8cf2"),
    ("#56b4e9", "#b5e2fa"),
    ("#882255", "#d9608f"),
    ("#999933", "#b5b555"),
    ("#117733", "#58a865"),
    ("#aa4499", "#cf78e0"),
    ("#8c510a", "#c79a62"),
    ("#44aa99", "#8fe0d2"),
    ("#cc6677", "#ff9f9f"),
    ("#5f6b7a", "#aab4c0"),
    ("#6699cc", "#6f92d9"),
    ("#661100", "#e0684f"),
    ("#b8a000", "#fff0a0"),
    ("#004d40", "#3aa39a"),
    ("#7b61c9", "#d0c4ff"),
)
_GREYS = ("#000000", "#666666", "#999999")
_DASHES: tuple[Dashes, ...] = (
    "solid",
    (0, (4, 1.5)),
    (0, (1, 1.2)),
    (0, (5, 1.2, 1, 1.2)),
    (0, (8, 2)),
    (0, (3, 1, 1, 1, 1, 1)),
    (0, (2, 2.5)),
)
_MARKERS = "osD^vPX"
_TOLD_APART_BY_COLOUR = 6


@dataclass(frozen=True)
class Look:
    """Greyscale is for print, so it is on white whatever `dark` says."""

    font_size: float = 9.0
    dark: bool = False
    greyscale: bool = False

    @property
    def ink(self) -> Ink:
        return _GREY if self.greyscale else _DARK if self.dark else _LIGHT

    @property
    def em(self) -> float:
        """The type size in inches."""
        return self.font_size / 72

    @property
    def small(self) -> float:
        """The type size of ticks, legends and remarks."""
        return 0.9 * self.font_size

    @property
    def stroke(self) -> float:
        """The width in points of a line that shows data."""
        return self.font_size / 5.5


def series_colour(index: int, look: Look) -> str:
    """The colour of a candidate or class, by its place in the study."""
    if look.greyscale:
        return _GREYS[index % len(_GREYS)]
    return _PALETTE[index % len(_PALETTE)][look.dark]


def series_dashes(index: int, look: Look) -> Dashes:
    # Three greys and seven dashes make 21 different lines.
    return _DASHES[(index if look.greyscale else index // _TOLD_APART_BY_COLOUR) % len(_DASHES)]


def series_marker(index: int, look: Look) -> str:
    return _MARKERS[index % len(_MARKERS)] if look.greyscale else "o"


def tint(colour: str, strength: float, look: Look) -> str:
    """The colour thinned with the ground. Unlike transparency, it prints and stacks predictably."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(look.ink.ground[1:]), strict=True)
    return "#" + bytes(round(strength * own + (1 - strength) * ground) for own, ground in pairs).hex()
