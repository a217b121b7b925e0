"""What a format hands over: named columns whose cells have not been interpreted yet."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.arrays import Ints
from engine.notes import Note
from engine.reading.buffers import Cells
from engine.recipe import Kind
from engine.table import Source

# Is told the share of the file that has been read.
Advance = Callable[[float], None]


@dataclass(frozen=True, eq=False)
class RawColumn:
    """Everything after `cells` is what the file declares. `levels` gives the order of the classes."""

    name: str
    cells: Cells
    kind: Kind | None = None
    label: str = ""
    unit: str = ""
    levels: tuple[str, ...] = ()
    ordered: bool = False
    value_labels: dict[str, str] = field(default_factory=dict)
    days_from_1960: bool = False


@dataclass(frozen=True, eq=False)
class RawTable:
    """`columns` is a list so that each can be let go once it is typed."""

    columns: list[RawColumn]
    lines: Ints
    source: Source
    notes: tuple[Note, ...] = ()
