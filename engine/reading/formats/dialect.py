"""How the lines of a text are to be cut into cells."""

import re
from dataclasses import dataclass

from engine.notes import FourfoldError
from engine.reading.formats.aligned import Alignment, alignment_of
from engine.reading.formats.records import guess_separator
from engine.reading.offers import SPACES
from engine.recipe import Layout

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    """`separator` parts the cells of `head`, the first lines, and of any block once it is made `regular`."""

    head: list[str]
    separator: str
    padded: bool
    alignment: Alignment | None = None

    @property
    def separator_in_file(self) -> str:
        return SPACES if self.alignment else self.separator

    def regular(self, data: bytes) -> bytes:
        if self.padded:
            data = re.sub(rb";+(?=[\r\n])", b"", data)
        if self.alignment:
            return "".join(f"{self.alignment.tabbed(line.decode())}\n" for line in data.splitlines()).encode()
        return data


def dialect_of(lines: list[str], chosen: Layout) -> Dialect:
    declared = _SEPARATOR_LINE.fullmatch(lines[0])
    if declared:
        lines = ["", *lines[1:]]
    padded = chosen.separator != ";" and _are_padded(lines)
    if padded:
        lines = [line.rstrip(";") for line in lines]
    from_header = lines[(chosen.header_line or 1) - 1 :]
    separator = chosen.separator or (declared[1] if declared else guess_separator(from_header))
    if len(separator) != 1 or separator in '"\r\n':
        raise FourfoldError("The separator must be one character, such as a comma or a semicolon.")
    # A file in which no separator was found counts as comma-separated.
    in_doubt = (
        separator == "," and not chosen.separator and 2 * sum("," in line for line in lines) < len(lines)
    )
    if (separator == SPACES or in_doubt) and (alignment := alignment_of(lines)):
        return Dialect(alignment.tabbed_head(lines), "\t", padded, alignment)
    return Dialect(lines, separator, padded)


def _are_padded(lines: list[str]) -> bool:
    """A spreadsheet that expects semicolons adds some to each line of a comma-separated file."""
    filled = [line for line in lines if line]
    bare = [line.rstrip(";") for line in filled]
    ending = sum(line.endswith(";") for line in filled)
    return (
        ending > 0.9 * len(filled) and sum("," in line and ";" not in line for line in bare) > len(bare) / 2
    )
