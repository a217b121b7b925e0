"""The table that describes the rows: a paper's Table 1. It summarises, and never shows one patient."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.evaluation.counts import typed_counts
from engine.evaluation.samples import job_for
from engine.jobs import Job, Shared
from engine.predictions import Design
from engine.presentation.content import Cell, Grid
from engine.recipe import Kind
from engine.study import ModelCandidate
from engine.table import Column, number_text
from engine.validation.plan import has_test_set, training_mask
from engine.validation.roles import identifies, predictors_of
from engine.validation.tables import shared_tables
from engine.wording import DASH, counted, decimals, percent, significant

MOST_COLUMNS = 40
# In a smaller group, a median or a share comes too close to one patient's own value.
FEWEST_ROWS = 5
_MOST_LEVELS, _MOST_PLACES = 10, 6
_INDENT = "\N{EM SPACE}"

Row = tuple[Cell, ...]
Groups = Sequence[tuple[str, Ints]]


def characteristics(job: Job, analysis: Analysis) -> list[Grid]:
    """By outcome and, where there is a test set, also beside the training set. None without columns."""
    predictions, tables = analysis.predictions, shared_tables(analysis.inputs).value
    names, more = _described(analysis)
    if not names or typed_counts(analysis.inputs):
        return []
    # A column that no candidate reads may be absent from a second file, or be of another kind there.
    columns = [tables.column(name) for name in names if tables.can_join(name)]
    rows, classes = predictions.rows, predictions.classes
    if all(name.lstrip("-").isdecimal() for name in classes):
        classes = tuple(f"{predictions.outcome} = {name}" for name in classes)
    training, title = training_mask(predictions), f"Characteristics by {predictions.outcome}"
    kept = np.ones(len(rows), bool)
    if predictions.design is Design.SECOND_FILE:
        # Pooling two sources would confound the outcome with the source.
        kept, title = ~training, f"Characteristics of the test set by {predictions.outcome}"
    by_class = [(name, rows[kept & (predictions.truth == each)]) for each, name in enumerate(classes)]
    groupings = [
        (title, [("All", rows[kept]), *(by_class[::-1] if predictions.two_classes else by_class)], columns)
    ]
    if has_test_set(predictions):
        truth = np.full(tables.row_count, -1, np.int32)
        truth[rows] = predictions.truth
        outcome = Column(predictions.outcome, Kind.CATEGORY, truth, predictions.classes)
        sets = [("Training set", rows[training]), ("Test set", rows[~training])]
        groupings.append(("Characteristics of the training and test sets", sets, [outcome, *columns]))
    return [_grid(job_for(job, predictions), *grouping, more) for grouping in groupings]


def _described(analysis: Analysis) -> tuple[list[str], int]:
    """The tests, then the predictors, without identifiers and the like; and how many more there are."""
    table, study = analysis.inputs.table, analysis.inputs.study
    names = [
        table.column(each.column).name for each in study.candidates if not isinstance(each, ModelCandidate)
    ]
    names += [
        name
        for each in study.candidates
        if isinstance(each, ModelCandidate)
        for name in each.predictors or ()
    ]
    names = list(dict.fromkeys([*names, *predictors_of(table, study)]))
    kept: list[str] = []
    for position, name in enumerate(names):
        if len(kept) == MOST_COLUMNS:
            return kept, len(names) - position
        column = table.column(name)
        if column.kind in (Kind.NUMBER, Kind.CATEGORY) and not identifies(table, name, study.patient):
            kept.append(name)
    return kept, 0


def _grid(job: Job, title: str, groups: Groups, columns: Sequence[Column], more: int) -> Grid:
    header = (
        "Characteristic",
        *(f"{name} (n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{len(rows):,})" for name, rows in groups),
    )
    members = Shared([rows for _, rows in groups])
    described = dict(job.map(_column_rows, [(column, members) for column in columns]))
    rows = [row for position in sorted(described) for row in described[position]]
    notes = []
    if any(cell.text == DASH for row in rows for cell in row[1:]):
        notes.append(f"A dash stands for fewer than {FEWEST_ROWS} values, which could point to one patient.")
    if more:
        notes.append(
            f"The first {MOST_COLUMNS} columns are shown, and {counted(more, 'more is', 'more are')} not."
        )
    caption = (
        "Values are the median (lower to upper quartile), or the count (share of the rows with a value). "
        "Missing values are counted below each characteristic that has any."
    )
    return Grid(title, caption, header, rows, footnotes=tuple(notes))


def _column_rows(column: Column, groups: Sequence[Ints]) -> list[Row]:
    return list(_rows(column, groups))


def _rows(column: Column, groups: Sequence[Ints]) -> Iterator[Row]:
    missing = column.missing
    known = [column.values[rows[~missing[rows]]] for rows in groups]
    name = column.label or column.name
    name += f" ({column.unit})" if column.unit and column.unit not in name else ""
    if column.kind is Kind.CATEGORY:
        yield from _level_rows(name, column.levels, known)
    elif len(two := _two_values(np.concatenate(known))):
        yield (
            Cell(f"{name} = {number_text(two[-1])}"),
            *(_share(int(np.count_nonzero(values == two[-1])), len(values)) for values in known),
        )
    else:
        yield (Cell(name), *_quartiles(known))
    absent = [len(rows) - len(values) for rows, values in zip(groups, known, strict=True)]
    if any(absent):
        yield (Cell(f"{_INDENT}Missing"), *(Cell(f"{count:,}", count) for count in absent))


def _two_values(values: Floats) -> Floats:
    """The lowest and the highest, if there are no others, as in a column of 0 and 1."""
    ends = np.array([values.min(), values.max()]) if len(values) else values
    return ends if np.isin(values, ends).all() and (ends % 1 == 0).all() else ends[:0]


def _quartiles(known: Sequence[Floats]) -> list[Cell]:
    """One row has one number of decimals: enough for three digits of its largest figure."""
    found = [
        np.quantile(values, [0.25, 0.5, 0.75]) if len(values) >= FEWEST_ROWS else None for values in known
    ]
    figures = np.abs(np.concatenate([[0.0], *(each for each in found if each is not None)]))
    places = max(0, 2 - math.floor(math.log10(figures.max() or 1)))
    while places and np.allclose(figures.round(places - 1), figures, rtol=1e-9, atol=0):
        places -= 1
    written = partial(decimals, places=places) if places <= _MOST_PLACES else significant

    def cell(low: float, median: float, high: float) -> Cell:
        return Cell(f"{written(median)} ({written(low)} to {written(high)})", median, low=low, high=high)

    return [Cell(DASH) if each is None else cell(*each.tolist()) for each in found]


def _level_rows(name: str, levels: Sequence[str], known: Sequence[Ints]) -> Iterator[Row]:
    counts = np.array([np.bincount(codes, minlength=len(levels)) for codes in known])
    totals = counts.max(axis=0)
    named = np.flatnonzero(totals)
    if len(named) > _MOST_LEVELS:
        # The rare entries of a long list are the ones that could be a name or a remark.
        commonest = np.argsort(-totals, kind="stable")[: _MOST_LEVELS - 1]
        named = np.sort(commonest[totals[commonest] >= FEWEST_ROWS])
    lines = [(levels[level], counts[:, level]) for level in named.tolist()]
    if others := int(np.count_nonzero(totals)) - len(named):
        lines.append((counted(others, "other value"), counts.sum(axis=1) - counts[:, named].sum(axis=1)))
    yield (Cell(name), *[Cell("")] * len(known))
    for level, each in lines:
        yield (Cell(_INDENT + level), *map(_share, each.tolist(), map(len, known)))


def _share(count: int, among: int) -> Cell:
    return Cell(f"{count:,} ({percent(count / among, 1)})", count) if among >= FEWEST_ROWS else Cell(DASH)
