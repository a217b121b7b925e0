"""The table that describes the rows: a paper's Table 1. It summarises, and never shows one patient."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.evaluation.counts import typed_counts
from engine.evaluation.samples import job_for
from engine.jobs import Job, Shared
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
_MOST_LEVELS, _MOST_NUMBERS_AS_LEVELS = 10, 2
_INDENT = "\N{EM SPACE}"

Row = tuple[Cell, ...]
Groups = Sequence[tuple[str, Ints]]


def characteristics(job: Job, analysis: Analysis) -> list[Grid]:
    """By outcome and, where there is a test set, also beside the training set. None without columns."""
    predictions, tables = analysis.predictions, shared_tables(analysis.inputs).value
    names, more = _described(analysis)
    if not names or typed_counts(analysis.inputs):
        return []
    columns = [tables.column_or_blank(name) for name in names]
    rows = predictions.rows
    by_class = [(name, rows[predictions.truth == each]) for each, name in enumerate(predictions.classes)]
    title = f"Characteristics by {predictions.outcome}"
    groupings = [
        (title, [("All", rows), *(by_class[::-1] if predictions.two_classes else by_class)], columns)
    ]
    if has_test_set(predictions):
        training, truth = training_mask(predictions), np.full(tables.row_count, -1, np.int32)
        truth[rows] = predictions.truth
        outcome = Column(predictions.outcome, Kind.CATEGORY, truth, predictions.classes)
        sets = [("Training set", rows[training]), ("Test set", rows[~training])]
        groupings.append(("Characteristics of the training and test sets", sets, [outcome, *columns]))
    return [_grid(job_for(job, predictions), *grouping, more) for grouping in groupings]


def _described(analysis: Analysis) -> tuple[list[str], int]:
    """The tests, then the predictors, without identifiers, dates and free text; and how many more there are."""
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
    header = ("Characteristic", *(f"{name} (n = {len(rows):,})" for name, rows in groups))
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
        "Values are the median (lower to upper quartile), or the count (share of the rows that have a value). "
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
    elif column.profile.distinct <= _MOST_NUMBERS_AS_LEVELS:
        values = np.unique(np.concatenate(known))
        codes = [values.searchsorted(each) for each in known]
        yield from _level_rows(name, [number_text(value) for value in values], codes)
    else:
        whole = all(not (values % 1).any() for values in known)
        yield (Cell(name), *(_quartiles(values, whole) for values in known))
    absent = [len(rows) - len(values) for rows, values in zip(groups, known, strict=True)]
    if any(absent):
        yield (Cell(f"{_INDENT}Missing"), *(Cell(f"{count:,}", count) for count in absent))


def _quartiles(values: Floats, whole: bool) -> Cell:
    if len(values) < FEWEST_ROWS:
        return Cell(DASH)
    low, median, high = quartiles = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
    texts = [decimals(each, 0) if whole and each.is_integer() else significant(each) for each in quartiles]
    return Cell(f"{texts[1]} ({texts[0]} to {texts[2]})", median, low=low, high=high)


def _level_rows(name: str, levels: Sequence[str], known: Sequence[Ints]) -> Iterator[Row]:
    counts = np.array([np.bincount(codes, minlength=len(levels)) for codes in known])
    totals = counts.max(axis=0)
    named = np.flatnonzero(totals)
    if len(named) > _MOST_LEVELS:
        # The rare entries of a long list are the ones that could be a name or a remark.
        commonest = np.argsort(-totals, kind="stable")[: _MOST_LEVELS - 1]
        named = np.sort(commonest[totals[commonest] >= FEWEST_ROWS])
    lines = [(levels[level], counts[:, level]) for level in named]
    if others := np.count_nonzero(totals) - len(named):
        lines.append((counted(others, "other value"), counts.sum(axis=1) - counts[:, named].sum(axis=1)))
    yield (Cell(name), *[Cell("")] * len(known))
    for level, each in lines:
        yield (Cell(_INDENT + level), *map(_share, each.tolist(), map(len, known)))


def _share(count: int, among: int) -> Cell:
    return Cell(f"{count:,} ({percent(count / among)})", count) if among >= FEWEST_ROWS else Cell(DASH)
