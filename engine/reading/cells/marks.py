"""Whether the mark in 1,234 or 1.234 starts the decimals or groups the thousands."""

from collections.abc import Sequence

import pyarrow as pa

from engine.reading.buffers import Cells, as_text, holds, is_text, matching

_OTHER = {".": ",", ",": "."}
_SAMPLE = 200


def _alone(number: str) -> str:
    return rf"^[^\pL\d.,]*(?:{number})(?:[eE][-+]?\d+)?[^\d.,]*$"


_EITHER_WAY = {mark: _alone(rf"[1-9]\d{{0,2}}[{mark}]\d{{3}}") for mark in _OTHER}
_PROVES_DECIMAL = {
    mark: _alone(
        rf"\d*[{mark}](?:\d\d?|\d{{4,}})|(?:0?|\d{{4,}})[{mark}]\d{{3}}|"
        rf"\d{{1,3}}(?:[{other}]\d{{3}})+[{mark}]\d+|\d{{1,3}}(?:[{other}]\d{{3}}){{2,}}"
    )
    for mark, other in _OTHER.items()
}


def decimal_marks(columns: Sequence[Cells]) -> tuple[str | None, bool]:
    """The mark that the file's first rows prove, if they agree, and whether any has a decimal point."""
    cells = pa.concat_arrays([as_text(cells[:_SAMPLE]) for cells in columns])
    proofs = {mark: matching(cells, pattern).sum() for mark, pattern in _PROVES_DECIMAL.items()}
    usual = next((mark for mark, other in _OTHER.items() if proofs[mark] > 10 * proofs[other]), None)
    return usual, bool(proofs["."])


def grouping_mark(
    cells: Cells, chosen: str | None, usual: str | None, separator: str | None
) -> tuple[str, str]:
    """The mark that groups thousands in this column, and the mark that had to be guessed. Either may be ''.

    The user's choice decides, then the column's other cells, then the file's other columns.
    """
    if not is_text(cells):
        return "", ""
    if chosen:
        return _OTHER[chosen], ""
    for mark, other in _OTHER.items():
        unremarkable = mark == "." and (usual == "." or (usual is None and separator not in (";", "\t")))
        if (unremarkable and not holds(cells, ",")) or not holds(cells, mark):
            continue
        if _any(cells, _PROVES_DECIMAL[mark]) or not _any(cells, _EITHER_WAY[mark]):
            continue
        if _any(cells, _PROVES_DECIMAL[other]):
            return mark, ""
        # Whole numbers beside them, as in 950 and 1,020, speak for thousands.
        beside_whole = _any(cells, r"^\s*-?[1-9]\d\d\s*$")
        if separator == "\t" and mark == "." and _any(cells, r"^\s*-?\d{3}\.\d{3}\s*$"):
            # Beside 368.664, a 300 is no larger than the rest.
            beside_whole = False
        if usual == mark:
            return "", mark if beside_whole else ""
        if usual == other:
            # A sheet's stored numbers say little about the ones that were typed as text.
            return mark, "" if beside_whole or (mark == "," and separator) else mark
        if mark == ",":
            return ("," if beside_whole or separator != ";" else ""), mark
        if beside_whole and not unremarkable:
            return mark, mark
    return "", ""


def could_be_either(cells: Cells) -> bool:
    return is_text(cells) and any(
        holds(cells, mark) and _any(cells, form) for mark, form in _EITHER_WAY.items()
    )


def _any(cells: Cells, pattern: str) -> bool:
    return bool(matching(cells[:_SAMPLE], pattern).any() or matching(cells[_SAMPLE:], pattern).any())
