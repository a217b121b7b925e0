"""Tells from one row whether it is a summary or a note, and not data."""

import re
from collections import Counter

from engine.reading.layout.shape import Content, Shape, content, outline

_TOTAL = (
    r"(?:grand |sub-? ?|overall |column )?totals?|summe|gesamt|insgesamt|somme|totale|totaal|razem|toplam|"
    r"итого|всего|合计|总计|合計|합계"
)
_STATISTIC = (
    r"sum|mean|average|avg|median|std?\.? ?dev|standard deviation|minimum|maximum|overall|mittelwert|"
    r"moyenne|promedio|suma|średnia|среднее|平均|(?:normal|reference|ref\.?) (?:ranges?|intervals?|values?)|"
    r"normbereich|referenzbereich|média|mediana|médiane|gemiddelde|ortalama|medelvärde|průměr|átlag"
)
# These are also names, initials and answers.
_SHORT_STATISTIC = r"n|sd|se|sem|std|iqr|min|max|count|range|media|mw"
SURE_SUMMARY = rf"(?i)^\s*(?:(?:{_TOTAL})(?:[\s:.(].{{0,30}})?|(?:{_STATISTIC})\s*(?:[:(±].{{0,30}})?)$"
PAGE_NUMBER = r"(?i)^\s*(?:page|seite|página|pagina|strona) \d+(?: ?(?:of|/|von|sur|de|di|z) ?\d+)?\s*$"
SUMMARY = rf"{SURE_SUMMARY}|^\s*(?:{_SHORT_STATISTIC})[\s:.=]*$"


def has_summary_label(cells: dict[int, str], shape: Shape) -> bool:
    """Whether a row that is not full starts with such a label, in whichever column."""
    at, text = next(iter(cells.items()), (0, ""))
    usual = at in shape.classes and shape.recurs(at, text)
    return len(cells) < shape.filled and not usual and bool(re.match(SURE_SUMMARY, text))


def is_scrap_of_prose(cells: dict[int, str], shape: Shape) -> bool:
    return 3 * len(cells) <= shape.filled and not any(
        re.search(r"\d", text) or (at in shape.classes and shape.recurs(at, text))
        for at, text in cells.items()
    )


def is_unlike_data(row: list[str], shape: Shape) -> bool:
    """Half of its cells are of the wrong kind, or it has an odd label and none of the table's classes."""
    cells = shape.cells(row)
    if 2 * shape.clashes(row) >= len(cells):
        return True
    classless = bool(shape.classes) and not cells.keys() & shape.classes.keys()
    return classless and _starts_oddly(cells, shape)


def _starts_oddly(cells: dict[int, str], shape: Shape) -> bool:
    """Whether the first cell holds words that are neither one of its column's classes nor like its names."""
    at, text = next(iter(cells.items()))
    if content(text) is not Content.WORDS or (at in shape.classes and shape.recurs(at, text)):
        return False
    outlines = shape.outlines.get(at, Counter())
    return outlines[outline(text)] < max(2, outlines.total() / 10)


def is_note(cells: dict[int, str], shape: Shape) -> bool:
    """A row with only an identifier or a class is no note, but a case without results."""
    if not cells or len(cells) > min(2, shape.filled - 1) or not _starts_oddly(cells, shape):
        return False
    text = next(iter(cells.values()))
    only_words = all(content(each) is Content.WORDS for each in cells.values())
    misplaced = len(cells) == 1 or (only_words and cells.keys() <= shape.values)
    return misplaced or text.count(" ") > 2 or bool(re.search(r"^[*†‡#(]|[:=]", text))
