"""How an exported image is sized and styled. Nothing in it depends on the window."""

from dataclasses import dataclass
from enum import StrEnum

from engine.notes import FourfoldError

MM_PER_INCH = 25.4
SIZE_RANGE_MM = (40, 600)
DPI_RANGE = (72, 1200)
FONT_SIZE_RANGE = (5, 36)


class ImageFormat(StrEnum):
    PNG = "png"
    TIFF = "tiff"
    SVG = "svg"
    PDF = "pdf"

    @property
    def has_pixels(self) -> bool:
        return self in (ImageFormat.PNG, ImageFormat.TIFF)


@dataclass(frozen=True)
class ImageOptions:
    """Without `height_mm` the content takes the height that suits it.

    Journals set the title in the caption, so a plot has none unless `title` gives one. A table or prose
    keeps its own title if `title` is None. An axis label that is None stays as the plot has it.
    """

    format: ImageFormat = ImageFormat.PNG
    width_mm: float = 180.0
    height_mm: float | None = None
    dpi: int = 300
    font_size: float = 9.0
    greyscale: bool = False
    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None

    def __post_init__(self) -> None:
        for name, value, (least, most), unit in (
            ("width", self.width_mm, SIZE_RANGE_MM, "mm"),
            ("height", self.height_mm, SIZE_RANGE_MM, "mm"),
            ("resolution", self.dpi, DPI_RANGE, "dpi"),
            ("font size", self.font_size, FONT_SIZE_RANGE, "pt"),
        ):
            if value is not None and not least <= value <= most:
                raise FourfoldError(f"An image's {name} must be {least} to {most} {unit}, not {value:g}.")


@dataclass(frozen=True)
class Preset:
    label: str
    width_mm: float
    height_mm: float | None
    dpi: int
    font_size: float


PRESETS = (
    Preset("One column (85 mm)", 85, None, 300, 8),
    Preset("Two columns (180 mm)", 180, None, 300, 9),
    Preset("Slide (16:9)", 338.7, 190.5, 144, 18),
)
