"""Turns predictors into a matrix of numbers, by rules learned from the training rows alone.

A missing number becomes the median and a missing or unknown category the commonest level. Numbers and
two-level categories are centred and scaled. A category of three or more levels gets a centred, unscaled
indicator for every level, so that any two levels lie equally far apart; models with an intercept leave
out the reference's.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.descriptions import Coding, Form, Term
from engine.models.coding import coded, learn_coding, terms_of, width
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.study import Transform
from engine.table import Column

MOST_CELLS = 400_000_000
BLOCK_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of the predictor columns, as they were read."""

    columns: tuple[Column, ...]
    positions: Ints

    def complete(self) -> Mask:
        missing = np.zeros(len(self.positions), bool)
        for column in self.columns:
            missing |= column.missing[self.positions]
        return ~missing


@dataclass(frozen=True, eq=False)
class Encoding:
    """Predictor i fills the matrix's columns `starts[i]` to `starts[i + 1]` with (term − centre) / scale.

    Plain numbers, of which there can be 50,000, need only their `fills`; the rest are in `special`.
    """

    predictors: tuple[str, ...]
    units: tuple[str, ...]
    fills: Floats
    special: dict[int, Coding]
    starts: Ints
    centre: Floats
    scale: Floats

    def matrix(self, rows: Rows) -> Floats:
        """`rows` holds the predictors in the same order. Their levels are matched by name."""
        matrix = _raw_terms(rows, self.fills, self.special, self.starts)
        matrix -= self.centre
        matrix /= self.scale
        return matrix

    def coding(self, predictor: int) -> Coding:
        if predictor in self.special:
            return self.special[predictor]
        return Coding(
            self.predictors[predictor], Form.VALUE, self.units[predictor], float(self.fills[predictor])
        )

    def names(self, columns: Ints) -> tuple[str, ...]:
        return tuple(self.terms[column].name for column in columns)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for at in range(len(self.predictors)) for term in terms_of(self.coding(at)))

    @cached_property
    def owners(self) -> Ints:
        """For each column of the matrix, the position of its predictor."""
        return np.repeat(np.arange(len(self.predictors)), np.diff(self.starts))

    @cached_property
    def categorical(self) -> Mask:
        """Which columns of the matrix indicate a level."""
        return np.isin(self.owners, [at for at, coding in self.special.items() if coding.form is Form.LEVEL])

    @cached_property
    def contrasts(self) -> Ints:
        """The columns of the matrix, without those that indicate a reference level."""
        references = [self.starts[at] for at, coding in self.special.items() if len(coding.levels) > 2]
        return np.delete(np.arange(self.starts[-1]), np.array(references, int))


def learn_encoding(rows: Rows, transforms: Mapping[str, Transform] | None = None) -> tuple[Encoding, Floats]:
    """Gives the encoding and the matrix of the rows that it was learned from."""
    transforms, number = transforms or {}, Kind.NUMBER
    special = {
        at: learn_coding(column, rows.positions, transforms.get(column.name))
        for at, column in enumerate(rows.columns)
        if column.kind is not number or column.name in transforms
    }
    widths = np.ones(len(rows.columns), int)
    widths[list(special)] = [width(coding) for coding in special.values()]
    starts = np.concatenate([[0], np.cumsum(widths)])
    fills = np.zeros(len(rows.columns))
    matrix = _raw_terms(rows, fills, special, starts, learn_fills=True)
    centre, scale = _centre_and_scale(matrix)
    for at, coding in special.items():
        if len(coding.levels) > 2:
            scale[starts[at] : starts[at + 1]] = 1
    matrix -= centre
    matrix /= scale
    names = tuple(column.name for column in rows.columns)
    units = tuple(column.unit for column in rows.columns)
    return Encoding(names, units, fills, special, starts, centre, scale), matrix


def _raw_terms(
    rows: Rows, fills: Floats, special: dict[int, Coding], starts: Ints, learn_fills: bool = False
) -> Floats:
    """With `learn_fills`, it writes each plain number's median to `fills` on the way."""
    count = len(rows.positions)
    if count * int(starts[-1]) > MOST_CELLS:
        raise FourfoldError(
            f"{count:,} rows of {starts[-1]:,} numbers and category levels are too many to train on. "
            "Leave out some predictors, starting with the categories that have the most levels."
        )
    terms = np.empty((starts[-1], count))
    plain = np.delete(np.arange(len(rows.columns)), np.array(list(special), int))
    for block in _blocks(len(plain), count):
        members = plain[block]
        values = np.empty((len(members), count))
        for at, row in zip(members.tolist(), values, strict=True):
            # Only this mode writes straight into `row`. The positions are all in range.
            rows.columns[at].values.take(rows.positions, None, row, "wrap")
        missing = ~np.isfinite(values)
        if learn_fills:
            fills[members] = _medians(values, missing)
        np.copyto(values, fills[members, None], where=missing)
        terms[starts[members]] = values
    for at, coding in special.items():
        terms[starts[at] : starts[at + 1]] = coded(coding, rows.columns[at], rows.positions)
    return terms.T


def _medians(values: Floats, missing: Mask) -> Floats:
    """Each row's median over what is not missing, and 0 where all is."""
    ordered = values.copy()
    ordered[missing] = np.inf
    ordered.sort(axis=1)
    present, each = values.shape[1] - np.count_nonzero(missing, axis=1), np.arange(len(values))
    return np.where(present > 0, ordered[each, (present - 1) // 2] / 2 + ordered[each, present // 2] / 2, 0)


def _centre_and_scale(matrix: Floats) -> tuple[Floats, Floats]:
    centre, scale = matrix.mean(axis=0), np.ones(matrix.shape[1])
    for block in _blocks(matrix.shape[1], len(matrix)):
        part = matrix[:, block]
        # The mean of equal values can be off by a rounding error, which scaling would blow up.
        span = part.max(axis=0) - part.min(axis=0)
        centre[block] = np.where(span == 0, part[0], centre[block])
        # As shares of the span, the squares can neither overflow nor vanish.
        shares = part - centre[block]
        shares /= np.where(span == 0, 1, span)
        spread = span * np.sqrt(np.einsum("ij,ij->j", shares, shares) / len(part))
        scale[block] = np.where(span == 0, 1, spread)
    return centre, scale


def _blocks(columns: int, rows: int) -> Iterator[slice]:
    """Runs of columns small enough that a temporary copy costs little."""
    step = max(1, BLOCK_CELLS // max(1, rows))
    return (slice(start, start + step) for start in range(0, columns, step))
