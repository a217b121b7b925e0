"""Results fold by fold."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats
from engine.predictions import Design
from engine.presentation.cells import count_cell, number_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.phrases import context, joined
from engine.presentation.plots.boxes import Box, BoxPlot
from engine.presentation.subject import Subject, all_subjects, subject
from engine.presentation.view import View
from engine.queries.operating import FoldResult, fold_results
from engine.wording import decimals

_MEASURES = {"accuracy": "Accuracy", "kappa": "Kappa", "auc": "AUC"}
_FAMILY = "Box plots"


def _part(analysis: Analysis) -> str:
    return "site" if analysis.predictions.design is Design.SITES else "fold"


def _folds(shown: Subject) -> Sequence[FoldResult]:
    return fold_results(shown.analysis, shown.key)


def _values(folds: Sequence[FoldResult], key: str) -> Floats:
    return np.array([value for fold in folds if (value := getattr(fold, key)) is not None], float)


def _rows(shown: Subject) -> list[tuple[Cell, ...]]:
    folds = _folds(shown)
    repeated = any(fold.repeat > 1 for fold in folds)
    rows = [
        (
            Cell(f"Repeat {fold.repeat}: {fold.name}" if repeated else fold.name),
            count_cell(fold.rows),
            *(number_cell(getattr(fold, key)) for key in _MEASURES),
        )
        for fold in folds
    ]
    means = (number_cell(values.mean() if len(values := _values(folds, key)) else None) for key in _MEASURES)
    return [*rows, (Cell("Mean", strong=True), Cell(""), *means)]


def _table(analysis: Analysis, title: str, rows: list[tuple[Cell, ...]], ending: str) -> Grid:
    part = _part(analysis)
    caption = joined(
        f"The results in each {part}, at the thresholds in use. A dash marks a {part} that lacks a class.",
        ending,
    )
    return Grid(title, caption, (part.capitalize(), "Rows", *_MEASURES.values()), rows)


def own_folds_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    return _table(analysis, f"Results by {_part(analysis)}: {shown.name}", _rows(shown), shown.context)


def all_folds_table(analysis: Analysis) -> Grid:
    rows: list[tuple[Cell, ...]] = []
    for each in all_subjects(analysis):
        rows += [(Cell(each.name, strong=True, series=each.series),), *_rows(each)]
    return _table(analysis, f"Results by {_part(analysis)}", rows, context(analysis))


def _boxes(key: str, analysis: Analysis) -> list[Box]:
    boxes = [Box(each.name, _values(_folds(each), key), each.series) for each in all_subjects(analysis)]
    return sorted((box for box in boxes if len(box.values)), key=lambda box: -np.median(box.values))


def _box_sentence(key: str, analysis: Analysis) -> str:
    medians = [decimals(float(np.median(box.values))) for box in _boxes(key, analysis)]
    if not medians:
        return ""
    span = " to ".join(dict.fromkeys((medians[-1], medians[0])))
    return (
        f"Each dot is one {_part(analysis)}, and the line in a box is the median: {span} here. "
        "The paired tests tell whether a difference is more than chance."
    )


def box_plot(key: str, analysis: Analysis) -> BoxPlot:
    boxes, part = _boxes(key, analysis), _part(analysis)
    caption = joined(
        f"Each dot is one {part}. A box spans the middle half, its line is the median, and the whiskers "
        f"reach the extremes. All candidates were tested on the same {part}s.",
        context(analysis),
    )
    return BoxPlot(f"{_MEASURES[key]} by {part}", caption, tuple(boxes), _MEASURES[key])


def _has_folds(analysis: Analysis) -> bool:
    return len(subject(analysis).result.folds) > 1


def _compared_by_fold(analysis: Analysis) -> bool:
    return sum(len(result.folds) > 1 for result in analysis.evaluation.candidates.values()) > 1


OWN_FOLDS = View("folds", "By fold", own_folds_table, _has_folds, follows_threshold=True)
FOLD_VIEWS = (
    *(
        View(
            f"{key}-by-fold",
            f"{name} by fold",
            partial(box_plot, key),
            _compared_by_fold,
            False,
            key != "auc",
            sentence=partial(_box_sentence, key),
            family=_FAMILY,
        )
        for key, name in _MEASURES.items()
    ),
    View(
        "all-folds",
        "Table of folds",
        all_folds_table,
        _compared_by_fold,
        False,
        follows_threshold=True,
        family=_FAMILY,
    ),
)
