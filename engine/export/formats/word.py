"""The report as a Word document, with real styles, captions and tables that an author can edit."""

import io
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from engine.export.document import (
    MARGIN_MM,
    PAGE_HEIGHT_MM,
    PAGE_WIDTH_MM,
    TABLE_FONT_SIZE,
    TEXT_WIDTH_MM,
    Command,
    Document,
    Heading,
    Items,
    NumberedFigure,
    NumberedTable,
    Paragraph,
    Picture,
)
from engine.export.formats.word_table import add_table
from engine.export.plain_text import one_line, printable
from engine.export.table_layout import printed_parts

_INK, _ACCENT, _MUTED = "1C2530", "0B4F8A", "4A5563"
# Name: size, bold, colour, and the space before and after.
_STYLES = {
    "Normal": (10, False, _INK, 0, 6),
    "Title": (20, True, _INK, 0, 4),
    "Subtitle": (10, False, _MUTED, 0, 12),
    "Heading 1": (14, True, _ACCENT, 16, 6),
    "Heading 2": (11, True, _INK, 12, 4),
    "Heading 3": (10, True, _INK, 10, 3),
    "Caption": (9, False, _INK, 8, 4),
    "List Bullet": (10, False, _INK, 0, 3),
    "List Number": (9, False, _INK, 0, 2),
    "Footer": (8, False, _MUTED, 0, 0),
    "Table Text": (TABLE_FONT_SIZE, False, _INK, 0, 0),
    "Table Note": (8, False, _MUTED, 3, 0),
    "Command": (8.5, False, _INK, 0, 6),
}


def write_word(document: Document, pictures: Sequence[Picture], path: Path) -> None:
    """`pictures` are PNG images of the document's figures, in order."""
    word = _blank(document.title)
    word.add_paragraph(one_line(document.title), "Title")
    word.add_paragraph(one_line(document.subtitle), "Subtitle")
    waiting = iter(pictures)
    for block in document.blocks:
        match block:
            case Heading():
                word.add_heading(one_line(block.text), block.level)
            case Paragraph():
                _add_paragraph(word, block, "Normal").paragraph_format.keep_with_next = block.introduces
            case Items():
                for item in block.items:
                    _add_paragraph(word, item, "List Number" if block.numbered else "List Bullet")
            case Command():
                word.add_paragraph(printable(block.text), "Command")
            case NumberedFigure():
                _add_figure(word, block, next(waiting))
            case NumberedTable():
                _add_numbered_table(word, block)
    word.save(str(path))


def _blank(title: str) -> Any:
    word: Any = docx.Document()
    properties = word.core_properties
    properties.title, properties.author, properties.comments = one_line(title)[:255], "", ""
    properties.created = properties.modified = datetime.now(UTC)
    # The library's template opens in Word 2007's compatibility mode and carries a thumbnail of itself.
    for setting in word.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    links = word.part.package.rels
    for key in [key for key, link in links.items() if link.reltype.endswith("/thumbnail")]:
        del links[key]
    page = word.sections[0]
    page.page_width, page.page_height = Mm(PAGE_WIDTH_MM), Mm(PAGE_HEIGHT_MM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN_MM)
    page.footer_distance = Mm(MARGIN_MM / 2)
    for name, settings in _STYLES.items():
        known = name in word.styles
        _restyle(
            word.styles[name] if known else word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH), *settings
        )
    footer = page.footer.paragraphs[0]
    footer.style.paragraph_format.tab_stops.add_tab_stop(Mm(TEXT_WIDTH_MM), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run("Fourfold report\t")
    _make_field(footer.add_run("1"), "PAGE")
    return word


def _restyle(style: Any, size: float, bold: bool, colour: str, before: float, after: float) -> None:
    # The template's theme fonts, borders and tab stops would win over what is set here.
    for old in style.element.xpath("w:rPr|w:pPr/w:pBdr|w:pPr/w:tabs|w:pPr/w:contextualSpacing"):
        old.getparent().remove(old)
    style.font.name = "Courier New" if style.name == "Command" else "Arial"
    style.font.size, style.font.bold, style.font.color.rgb = Pt(size), bold, RGBColor.from_string(colour)
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after = Pt(before), Pt(after)
    spacing.line_spacing = 1.15 if size == 10 else 1.0


def _make_field(run: Any, instruction: str) -> None:
    """Makes the run the present value of a field that Word keeps up to date."""
    field = OxmlElement("w:fldSimple", {qn("w:instr"): instruction})
    field.append(deepcopy(run.element))
    run.element.getparent().replace(run.element, field)


def _add_paragraph(word: Any, block: Paragraph, style: str) -> Any:
    paragraph = word.add_paragraph(style=style)
    if block.lead:
        paragraph.add_run(f"{printable(block.lead)} ").bold = True
    paragraph.add_run(printable(block.text))
    return paragraph


def _add_figure(word: Any, block: NumberedFigure, picture: Picture) -> None:
    holder = word.add_paragraph()
    holder.alignment = WD_ALIGN_PARAGRAPH.CENTER
    holder.paragraph_format.keep_with_next = True
    holder.paragraph_format.space_before, holder.paragraph_format.space_after = Pt(8), Pt(0)
    shape = holder.add_run().add_picture(io.BytesIO(picture.data), width=Mm(picture.width_mm))
    for side in "TBLR":
        shape._inline.set(f"dist{side}", "0")
    shape._inline.docPr.set("descr", one_line(block.plot.title))
    caption = _add_paragraph(word, block.caption, "Caption").paragraph_format
    caption.space_before, caption.space_after, caption.keep_together = Pt(4), Pt(12), True


def _add_numbered_table(word: Any, block: NumberedTable) -> None:
    parts, footnotes = printed_parts(block.grid)
    for position, part in enumerate(parts):
        words = block.continued if position else block.caption
        caption = _add_paragraph(word, words, "Caption").paragraph_format
        caption.keep_with_next = caption.keep_together = True
        add_table(word, part, keep_with_next=bool(footnotes) and position == len(parts) - 1)
    for note in footnotes:
        last = word.add_paragraph(printable(note), "Table Note")
    if not footnotes:
        last = word.add_paragraph(style="Table Note")
        last.paragraph_format.line_spacing = Pt(1)
    last.paragraph_format.space_after = Pt(8)
