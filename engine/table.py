"""A file as typed columns, with what was noticed in reading it."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.notes import FourfoldError, Note
from engine.recipe import Kind, Layout, Recipe
from engine.wording import listed, quoted

PROFILE_BARS = 12
_MARKS = r"(?:[\s_.,:;()\[\]/]|(?<=\w)-(?=\w))+"
_PUNCTUATION = re.compile(rf"(?P<between_digits>(?<=\d){_MARKS}(?=\d))|{_MARKS}")
BAR_STARTS = np.arange(1, PROFILE_BARS) / PROFILE_BARS


@dataclass(frozen=True)
class OddCell:
    """A cell that does not fit its column and counts as missing until it is corrected."""

    row_number: int
    text: str


@dataclass(frozen=True)
class Profile:
    """A column at a glance. `counts` are a histogram from `low` to `high`, or the largest classes."""

    missing: int
    distinct: int
    counts: tuple[int, ...] = ()
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` holds, by kind:

    - number: float64, NaN where missing;
    - category and text: int32 positions in `levels`, −1 where missing. The first level is the reference;
    - date: datetime64[s], NaT where missing.

    `suspected_codes` are values that probably stand for missing, as `ColumnRule.missing_codes` takes them.
    `suggested_blank` is what its empty cells probably stand for, as `ColumnRule.blank_means` takes it.
    `day_first` and `below_detection` say how 3/4/2024 and <LOD were read, for a second file to do the same.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    levels: tuple[str, ...] = ()
    ordered: bool = False
    label: str = ""
    unit: str = ""
    odd_cells: tuple[OddCell, ...] = ()
    suspected_codes: tuple[str, ...] = ()
    suggested_blank: str | None = None
    day_first: bool | None = None
    below_detection: float | None = None

    @property
    def has_levels(self) -> bool:
        return self.kind in (Kind.CATEGORY, Kind.TEXT)

    @property
    def missing(self) -> Mask:
        mask: Mask = self.values < 0 if self.has_levels else np.isnan(self.values)
        return mask

    @cached_property
    def profile(self) -> Profile:
        return self._measured_profile()

    def _measured_profile(self) -> Profile:
        if self.has_levels:
            counts = np.bincount(self.values + 1, minlength=1)
            missing, counts = int(counts[0]), np.sort(counts[1:][counts[1:] > 0])[::-1]
            return Profile(missing, len(counts), tuple(counts[:PROFILE_BARS].tolist()))
        ascending = np.sort(self.values)
        # Missing values sort last.
        present = ascending[: bisect_left(ascending, True, key=np.isnan)].astype(float, copy=False)
        missing = len(ascending) - len(present)
        if not len(present):
            return Profile(missing, 0)
        low, high = float(present[0]), float(present[-1])
        starts = [0, *present.searchsorted(low + (high - low) * BAR_STARTS).tolist(), len(present)]
        distinct = 1 + int(np.count_nonzero(present[1:] != present[:-1]))
        return Profile(missing, distinct, tuple(end - start for start, end in pairwise(starts)), low, high)

    def profiled(self) -> Self:
        """The profile is kept with the column, so a worker that calls this spares the window the sorting."""
        # In Python 3.11, `cached_property` would let only one thread sort at a time.
        if "profile" not in vars(self):
            vars(self)["profile"] = self._measured_profile()
        return self

    def text(self, row: int) -> str:
        """The cell at a position as the user would write it; empty where missing."""
        value = self.values[row]
        if self.has_levels:
            return self.levels[value] if value >= 0 else ""
        if np.isnan(value):
            return ""
        if self.kind is Kind.DATE:
            return str(value).removesuffix("T00:00:00").replace("T", " ")
        return number_text(value)

    def as_classes(self) -> tuple[Ints, tuple[str, ...]]:
        """Codes (−1 where missing) and the names of the values that occur, for a column of any kind."""
        if self.has_levels:
            occurs = np.bincount(self.values + 1, minlength=len(self.levels) + 1)[1:] > 0
            positions = np.append(np.cumsum(occurs) - 1, -1).astype(np.int32)
            return positions[self.values], tuple(compress(self.levels, occurs))
        missing = self.missing
        distinct = np.unique(self.values[~missing])
        codes = np.where(missing, -1, distinct.searchsorted(self.values)).astype(np.int32)
        names = Column(self.name, self.kind, distinct)
        return codes, tuple(map(names.text, range(len(distinct))))


@dataclass(frozen=True)
class Source:
    """The file that a table came from. `layout` is what was used, with every guess filled in.

    Some formats declare an outcome, and `annotations`: columns that are not meant for modelling.
    """

    name: str
    sha256: str = ""
    file_format: str = ""
    layout: Layout = Layout()
    sheets: tuple[str, ...] = ()
    rows_in_file: int = 0
    outcome: str | None = None
    annotations: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """`row_numbers` count the file's data rows from 1; `line_numbers` give each one's line or sheet row."""

    columns: tuple[Column, ...]
    row_numbers: Ints
    line_numbers: Ints
    source: Source
    recipe: Recipe = Recipe()
    notes: tuple[Note, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _names(self) -> "ColumnNames":
        return ColumnNames(self.by_name, self.source.name)

    def column(self, name: str) -> Column:
        return self.by_name[self._names.find(name)]

    def has(self, name: str) -> bool:
        return self._names.get(name) is not None


@dataclass(frozen=True, eq=False)
class ColumnNames:
    """Finds a column by its exact name, or else whatever the letter case, spacing and punctuation."""

    names: Collection[str]
    file_name: str

    @cached_property
    def _by_key(self) -> dict[Callable[[str], str], dict[str, str]]:
        by_key: dict[Callable[[str], str], dict[str, str]] = {}
        for key_of in (folded, bare):
            keys = [*map(key_of, self.names)]
            uses = Counter(keys)
            by_key[key_of] = {key: name for key, name in zip(keys, self.names, strict=True) if uses[key] == 1}
        return by_key

    def get(self, name: str) -> str | None:
        if name in self.names:
            return name
        return next(filter(None, (known.get(key_of(name)) for key_of, known in self._by_key.items())), None)

    def find(self, name: str) -> str:
        found = self.get(name)
        if found is None:
            known = listed([*map(quoted, self.names)], most=12)
            accented = not name.isascii() and not all(map(str.isascii, self.names))
            advice = " If their letters look wrong, choose another text encoding." if accented else ""
            raise FourfoldError(
                f"{self.file_name} has no column {quoted(name)}. Its columns are {known}.{advice}"
            )
        return found


def folded(text: str) -> str:
    """The form in which two spellings of a name or class are the same."""
    return " ".join(text.split()).casefold()


def bare(name: str) -> str:
    """Without spaces and punctuation. What tells BASO# from BASO%, CD4+ from CD4- or 1.1 from 11 stays."""
    return _PUNCTUATION.sub(lambda match: " " if match["between_digits"] else "", name.casefold())


def number_text(value: float) -> str:
    return f"{value:z.15g}"


def class_key(text: str) -> str:
    """Like `folded`, and the spellings of one number, such as 1 and 1.0, are the same too."""
    try:
        return number_text(float(text.replace("−", "-")))
    except ValueError:
        return folded(text)
