"""A report as a list of blocks, which each format writes in its own way. All text is plain text."""

from dataclasses import dataclass

from engine.presentation.content import Grid, Plot

# A4 with margins of 20 mm.
PAGE_WIDTH_MM, PAGE_HEIGHT_MM, MARGIN_MM = 210, 297, 20
TEXT_WIDTH_MM = PAGE_WIDTH_MM - 2 * MARGIN_MM
TABLE_FONT_SIZE = 8.5
# A longer table may run over the end of a page.
MOST_ROWS_KEPT_TOGETHER = 16


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    """`lead` is set in bold before the text. One that `introduces` the next block stays on its page."""

    text: str
    lead: str = ""
    introduces: bool = False


@dataclass(frozen=True)
class Items:
    items: tuple[Paragraph, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class NumberedTable:
    """`label` is "Table 2", or empty for a table that the text does not refer to."""

    label: str
    grid: Grid

    @property
    def caption(self) -> Paragraph:
        return Paragraph(self.grid.caption, caption_lead(self.label, self.grid.title))

    @property
    def continued(self) -> Paragraph:
        """The caption of further columns that did not fit beside the first."""
        return Paragraph("", f"{self.label or self.grid.title}, continued.")


@dataclass(frozen=True)
class NumberedFigure:
    label: str
    plot: Plot

    @property
    def caption(self) -> Paragraph:
        return Paragraph(self.plot.caption, caption_lead(self.label, self.plot.title))


Block = Heading | Paragraph | Items | Command | NumberedTable | NumberedFigure


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Picture:
    """A figure of the document, drawn in the image format that a writer takes."""

    data: bytes
    width_mm: float


def caption_lead(label: str, title: str) -> str:
    """'Table 2. Confusion matrix.'"""
    ended = title if not title or title[-1] in ".?!" else f"{title}."
    return f"{label}. {ended}" if label else ended
