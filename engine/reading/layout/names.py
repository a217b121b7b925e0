"""One name for each column, out of any number of header rows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.notes import Note, Severity
from engine.reading.cells.spelling import DASHES
from engine.reading.cells.written_number import is_unit
from engine.table import folded
from engine.wording import listed, quoted

# Survey tools write these under a question.
_NO_NAME = DASHES | {"Response", "Open-Ended Response"}


class Heading(NamedTuple):
    name: str
    label: str = ""
    unit: str = ""


def unit_in(text: str) -> str:
    bare = text.strip("()[] ")
    return bare if is_unit(bare) or (text[:1] in "([" and text[-1:] in ")]" and len(bare) < 16) else ""


def headings(rows: Sequence[Sequence[str]], width: int) -> list[Heading]:
    """`rows` are tidy and `width` long. A name is blank where the file gives none."""
    rows = [row for row in rows if any(row)]
    if len(rows) < 2:
        return [Heading(name) for name in rows[0]] if rows else [Heading("")] * width
    *upper, last = rows
    if all(last) and last[:2] == ["1", "2"] and all(upper[-1]):
        return headings(upper, width)
    last = ["" if text in _NO_NAME else text for text in last]
    units, given = sum(bool(text and unit_in(text)) for text in last), sum(map(bool, last))
    # Names such as 'y' and 'day' are units too, so a full row needs more of them.
    if 2 * units >= given + (given == width):
        return [
            Heading(above.name or text, above.label, unit_in(text) or text)
            for above, text in zip(headings(upper, width), last, strict=True)
        ]
    complete = [row for row in rows if all(row) and len(set(row)) == width]
    if complete and (len(complete) > 1 or complete[0] is not last):
        names = min(complete, key=lambda row: sum(map(len, row)))
        others = zip(*(row for row in rows if row is not names), strict=True)
        return [Heading(name, _joined(rest)) for name, rest in zip(names, others, strict=True)]
    groups = [_joined(parts) for parts in zip(*(_spread(row, last) for row in upper), strict=True)]
    uses = Counter(map(folded, last))
    return [
        Heading(name, group)
        if name[:1].isalpha() and uses[folded(name)] == 1
        else Heading(_joined((group, name)))
        for group, name in zip(groups, last, strict=True)
    ]


def distinct_names(names: Sequence[str]) -> tuple[list[str], list[Note]]:
    """A name that comes again gets a number."""
    reserved, uses, result, repeated = set(names), Counter[str](), [], {}
    for name in names:
        uses[name] += 1
        if uses[name] > 1:
            repeated[name] = True
            while f"{name} ({uses[name]})" in reserved:
                uses[name] += 1
        result.append(f"{name} ({uses[name]})" if uses[name] > 1 else name)
    text = f"More than one column is named {listed([*map(quoted, repeated)])}. The later ones were numbered."
    return result, [Note("repeated-names", Severity.INFO, text)] if repeated else []


def _joined(parts: Sequence[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, parts)))


def _spread(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    """A group's name stands in its first cell and holds for the named columns to the right."""
    spread, current = [], ""
    for group, name in zip(groups, names, strict=True):
        spread.append(group or (current if name else ""))
        current = spread[-1] if name else ""
    return spread
