"""The data sets in a SAS transport file, which are offered as a workbook's sheets are."""

import io
import mmap
import re
from pathlib import Path

from engine.reading.layout.names import distinct_names

_RECORD = 80
_LIBRARY_HEADER = 3 * _RECORD
# The name follows two header records and the word SAS. Version 8 has room for a longer one.
_STARTS = re.compile(
    rb"HEADER RECORD\*{7}(?:MEMBER .{141}(.{8})|MEMBV8 .{141}(.{32})|LIB(?:RARY|V8))", re.DOTALL
)


def data_sets(path: Path) -> dict[str, range]:
    """Each one's name and the positions of its bytes, if there are several."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        starts = {
            each.start(): each[1] or each[2] for each in _STARTS.finditer(data) if not each.start() % _RECORD
        }
        ends = dict(zip(starts, [*starts, len(data)][1:], strict=True))
    members = {start: name.decode("latin-1").strip() for start, name in starts.items() if name}
    names, _ = distinct_names([*members.values()])
    return {name: range(at, ends[at]) for name, at in zip(names, members, strict=True)} if names[1:] else {}


def alone(path: Path, data_set: range) -> io.BytesIO:
    """A transport file of one data set. The library would read on into the next."""
    with path.open("rb") as file:
        header = file.read(_LIBRARY_HEADER)
        file.seek(data_set.start)
        return io.BytesIO(header + file.read(len(data_set)))
