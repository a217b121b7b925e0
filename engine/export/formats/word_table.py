"""A Word table with a journal's three rules.

It is built as XML because python-docx takes a millisecond or more for each cell.
"""

from typing import Any
from xml.sax.saxutils import escape

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from engine.export.document import MOST_ROWS_KEPT_TOGETHER, TABLE_FONT_SIZE
from engine.export.table_layout import PADDING, Part
from engine.presentation.content import Cell

_TWIPS_PER_POINT = 20


def add_table(word: Any, part: Part, keep_with_next: bool) -> None:
    widths = [round(width * _TWIPS_PER_POINT) for width in part.widths]
    side = round(PADDING * part.font_size * _TWIPS_PER_POINT)
    margins = zip(("top", "left", "bottom", "right"), (40, side, 40, side), strict=True)
    rows = [_row(tuple(Cell(name, strong=True) for name in part.header), part, widths, True, heads=True)]
    for number, row in enumerate(part.rows, 1):
        at_an_end = not 2 < number < len(part.rows) - 2
        keep = len(part.rows) <= MOST_ROWS_KEPT_TOGETHER or at_an_end or len(row) < len(widths)
        rows.append(_row(row, part, widths, keep if number < len(part.rows) else keep_with_next))
    xml = (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblBorders>{_rule("top", 8)}{_rule("bottom", 8)}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        "<w:tblCellMar>"
        + "".join(f'<w:{edge} w:w="{width}" w:type="dxa"/>' for edge, width in margins)
        + "</w:tblCellMar></w:tblPr><w:tblGrid>"
        + "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        + f"</w:tblGrid>{''.join(rows)}</w:tbl>"
    )
    word.element.body.sectPr.addprevious(parse_xml(xml))


def _rule(edge: str, eighths: int) -> str:
    return f'<w:{edge} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'


def _row(row: tuple[Cell, ...], part: Part, widths: list[int], keep: bool, heads: bool = False) -> str:
    if len(row) < len(widths):
        span = f'<w:gridSpan w:val="{len(widths)}"/>'
        cells = [_cell(Cell(row[0].text, strong=True), sum(widths), span, True, keep, part.font_size)]
    else:
        below = f'<w:tcBorders>{_rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/>' if heads else ""
        cells = [
            _cell(cell, widths[i], below, i < part.text_columns, keep, part.font_size)
            for i, cell in enumerate(row)
        ]
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heads}</w:trPr>{''.join(cells)}</w:tr>"


def _cell(cell: Cell, width: int, properties: str, left: bool, keep: bool, size: float) -> str:
    smaller = f'<w:sz w:val="{round(2 * size)}"/>' * (size != TABLE_FONT_SIZE)
    lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in cell.text.split("\n"))
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{properties}</w:tcPr>'
        f'<w:p><w:pPr><w:pStyle w:val="TableText"/>{"<w:keepNext/>" * keep}'
        f'<w:jc w:val="{"left" if left else "right"}"/></w:pPr>'
        f"<w:r><w:rPr>{'<w:b/>' * cell.strong}{smaller}</w:rPr>{'<w:br/>'.join(lines)}</w:r></w:p></w:tc>"
    )
