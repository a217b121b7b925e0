"""Orange's three header rows: names, kinds and roles."""

from collections.abc import Sequence
from dataclasses import replace

from engine.reading.raw import RawColumn
from engine.recipe import Kind

_KINDS = {
    **dict.fromkeys(("c", "continuous", "numeric"), Kind.NUMBER),
    **dict.fromkeys(("d", "discrete", "categorical"), Kind.CATEGORY),
    **dict.fromkeys(("s", "string", "text"), Kind.TEXT),
    **dict.fromkeys(("t", "time"), None),
}
OUTCOME_FLAGS = frozenset(("class", "c"))
ANNOTATION_FLAGS = frozenset(("meta", "m", "ignore", "i", "weight", "w"))


def is_orange_header(rows: Sequence[Sequence[str]]) -> bool:
    if len(rows) != 3 or len(rows[0]) < 2:
        return False
    kinds = [cell.strip() for cell in rows[1] if cell.strip()]
    flags = [flag for cell in rows[2] for flag in cell.replace("\\ ", "_").split()]
    return (
        all(kind in _KINDS or " " in kind for kind in kinds)
        and all(flag in OUTCOME_FLAGS | ANNOTATION_FLAGS or "=" in flag for flag in flags)
        and (any(kind in _KINDS for kind in kinds) or "class" in flags)
        and 2 * len(kinds) > len(rows[0])
    )


def declared(column: RawColumn, kind: str) -> RawColumn:
    """In place of a kind, a column may list its classes, with a backslash before a space in a name."""
    if kind in _KINDS or not kind:
        return replace(column, kind=_KINDS.get(kind))
    levels = tuple(level.replace("\t", " ") for level in kind.replace("\\ ", "\t").split(" "))
    return replace(column, kind=Kind.CATEGORY, levels=levels)
