"""The report as a PDF, set by Typst from resources/templates/report.typ."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import matplotlib
import typst

from engine.export.document import (
    MARGIN_MM,
    MOST_ROWS_KEPT_TOGETHER,
    PAGE_HEIGHT_MM,
    PAGE_WIDTH_MM,
    Block,
    Command,
    Document,
    Heading,
    Items,
    NumberedFigure,
    NumberedTable,
    Paragraph,
    Picture,
)
from engine.export.plain_text import one_line, printable
from engine.export.table_layout import PADDING, printed_parts
from engine.presentation.content import Cell
from engine.presentation.drawing.fonts import FONT_FOLDER, font_families
from resources import RESOURCES


def write_pdf(document: Document, pictures: Sequence[Picture], path: Path) -> None:
    """`pictures` are SVG images of the document's figures, in order, so their text can be searched."""
    files = {f"{position}.svg": picture for position, picture in enumerate(pictures)}
    waiting = iter(files.items())
    report = {
        "title": one_line(document.title),
        "subtitle": one_line(document.subtitle),
        "fonts": font_families(),
        "page": {"width": PAGE_WIDTH_MM, "height": PAGE_HEIGHT_MM, "margin": MARGIN_MM},
        "padding": PADDING,
        "blocks": [item for block in document.blocks for item in _items(block, waiting)],
    }
    text = json.dumps(report, ensure_ascii=False)
    letters = set(text).union(*(picture.data.decode() for picture in pictures))
    fonts = typst.Fonts(
        # Finding the system's fonts is slow, and only scripts from Armenian onward can need them.
        include_system_fonts=any(letter.isalpha() and letter >= "\u0530" for letter in letters),
        font_paths=[FONT_FOLDER, Path(matplotlib.get_data_path(), "fonts", "ttf")],
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        template = Path(shutil.copy(RESOURCES / "templates" / "report.typ", folder))
        for file, picture in files.items():
            (folder / file).write_bytes(picture.data)
        pdf = typst.compile(template, None, folder, fonts, format="pdf", sys_inputs={"report": text})
    path.write_bytes(pdf)


def _items(block: Block, pictures: Iterator[tuple[str, Picture]]) -> Iterator[dict[str, Any]]:
    match block:
        case Heading():
            yield {"kind": "heading", "text": one_line(block.text), "level": block.level}
        case Paragraph():
            yield {"kind": "paragraph", "sticky": block.introduces, **_words(block)}
        case Items():
            yield {
                "kind": "items",
                "numbered": block.numbered,
                "items": [_words(item) for item in block.items],
            }
        case Command():
            yield {"kind": "command", "text": printable(block.text)}
        case NumberedFigure():
            file, picture = next(pictures)
            yield {"kind": "figure", "file": file, "width": picture.width_mm, **_words(block.caption)}
        case NumberedTable():
            parts, footnotes = printed_parts(block.grid)
            for position, part in enumerate(parts, 1):
                yield {
                    "kind": "table",
                    **_words(block.caption if position == 1 else block.continued),
                    "header": part.header,
                    "widths": part.widths,
                    "size": part.font_size,
                    "text_columns": part.text_columns,
                    "rows": [_cells(row, len(part.header)) for row in part.rows],
                    "breakable": len(part.rows) > MOST_ROWS_KEPT_TOGETHER,
                    "footnotes": [printable(note) for note in footnotes if position == len(parts)],
                }


def _words(paragraph: Paragraph) -> dict[str, str]:
    return {"lead": printable(paragraph.lead), "text": printable(paragraph.text)}


def _cells(row: tuple[Cell, ...], width: int) -> list[dict[str, Any]]:
    if len(row) < width:
        return [{"text": row[0].text, "strong": True, "span": width}]
    return [{"text": cell.text, "strong": cell.strong, "span": 1} for cell in row]
