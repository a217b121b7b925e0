"""The Subgroups tab."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.analysis import Analysis, Request
from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES, Form
from engine.measures.intervals import ALPHA
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import p_words, remarks, written_as
from engine.presentation.performance.classes import SHARE_LIMITS
from engine.presentation.phrases import condition, joined
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.subject import Subject, subject
from engine.presentation.threshold_words import positive_means
from engine.presentation.view import Tab, View
from engine.queries.subgroups import SubgroupResults, subgroups_request
from engine.wording import counted

_ALL = "All rows"


def _requests(analysis: Analysis) -> Sequence[Request[Any]]:
    shown = subject(analysis)
    request = subgroups_request(shown.analysis, shown.key)
    return (request,) if request else ()


def _results(analysis: Analysis) -> SubgroupResults:
    results: SubgroupResults = analysis.answers[_requests(analysis)[0]]
    return results


def _named(results: SubgroupResults, group: str) -> str:
    """A bare code says nothing without its column."""
    return f"{results.column} = {group}" if group.isdecimal() else group


def _keys(shown: Subject) -> tuple[str, ...]:
    at_threshold = ("sensitivity", "specificity") if shown.two_classes else ("accuracy", "kappa")
    return ("auc",) * shown.graded + at_threshold


def _differ(results: SubgroupResults) -> str:
    if results.p is None:
        return ""
    if results.p < ALPHA:
        return f"The AUCs differ by more than chance would explain ({p_words(results.p)})."
    return (
        f"The AUCs differ by no more than chance could explain ({p_words(results.p)}), which "
        "does not prove them equal."
    )


def _caption(shown: Subject, results: SubgroupResults, keys: Sequence[str], reading_aid: str = "") -> str:
    return joined(
        f"{shown.name} within each group of {results.column}, with 95% confidence intervals.",
        reading_aid,
        _differ(results) * ("auc" in keys),
        "AUCs here pool the held-out rows of all folds." * (results.pooled_folds and "auc" in keys),
        f"{counted(results.rows_without, 'row')} without a group count only in the total."
        * bool(results.rows_without),
        positive_means(shown) * (list(keys) != ["auc"]),
        shown.context,
    )


def _is_defined(results: SubgroupResults, key: str) -> bool:
    return results.overall.measures.get(key, Estimate(None)).value is not None


def subgroup_table(analysis: Analysis) -> Grid:
    shown, results = subject(analysis), _results(analysis)
    keys = [
        *_keys(shown),
        *(key for key in ("ppv", "npv", "observed_expected") if _is_defined(results, key)),
    ]
    named = [*((group.name, group) for group in results.groups), (_ALL, results.overall)]
    rows = [
        (
            Cell(name, strong=group is results.overall),
            count_cell(group.rows),
            *[count_cell(group.class_rows[-1])] * shown.two_classes,
            *(estimate_cell(group.measures.get(key), written_as(key)) for key in keys),
        )
        for name, group in named
    ]
    names = [key.upper() if key in ("ppv", "npv") else MEASURES[key].name for key in keys]
    header = (results.column, "Rows", *["Cases"] * shown.two_classes, *names)
    footnotes = remarks(
        (name if group is results.overall else f"{results.column} {name}", group.measures.get(key))
        for name, group in named
        for key in keys
    )
    title = f"Results by {results.column}: {shown.name}"
    return Grid(title, _caption(shown, results, keys), header, rows, footnotes=footnotes)


def subgroup_forest(key: str, analysis: Analysis) -> ForestPlot:
    shown, results, measure = subject(analysis), _results(analysis), MEASURES[key]
    # Sensitivity rests on the positive rows alone, and specificity on the negative ones.
    of_class = {"specificity": 0, "sensitivity": 1}.get(key)
    rows = tuple(
        ForestRow(
            _ALL if group is results.overall else _named(results, group.name),
            group.measures.get(key, Estimate(None)),
            shown.series,
            strong=group is results.overall,
            rows=group.rows if of_class is None else group.class_rows[of_class],
        )
        for group in (*results.groups, results.overall)
    )
    counted_rows = (
        "" if of_class is None else f"n counts the rows with {condition(analysis, shown.classes[of_class])}."
    )
    reading_aid = joined("The dashed line is the value for all rows.", counted_rows)
    share = measure.form is Form.SHARE
    return ForestPlot(
        f"{measure.name} by {results.column}: {shown.name}",
        _caption(shown, results, (key,), reading_aid),
        rows,
        measure.name,
        reference=results.overall.measures.get(key, Estimate(None)).value,
        limits=SHARE_LIMITS if share else None,
        written=written_as(key),
        row_heading=results.column,
        side_label=results.column * any(_named(results, each.name) == each.name for each in results.groups),
        shares=share,
    )


def _sentence(analysis: Analysis, key: str | None = None) -> str:
    requests = _requests(analysis)
    if not requests or requests[0] not in analysis.answers:
        return ""
    shown, results = subject(analysis), _results(analysis)
    key = key or _keys(shown)[0]
    values = sorted(
        (value, _named(results, group.name))
        for group in results.groups
        if (value := group.measures.get(key, Estimate(None)).value) is not None
    )
    name = MEASURES[key].name if key == "auc" else MEASURES[key].name.lower()
    if len(values) < 2:
        return f"Too few groups of {results.column} have the rows that the {name} needs to compare them."
    written = written_as(key)
    (lowest, worst), (highest, best) = values[0], values[-1]
    return joined(
        f"Over the groups of {results.column}, the {name} of {shown.name} runs from {written(lowest)} "
        f"({worst}) to {written(highest)} ({best}).",
        _differ(results) if key == "auc" else "Small groups can differ widely by chance: see the intervals.",
    )


def _forest_view(key: str) -> View:
    return View(
        f"subgroup-{key}",
        MEASURES[key].name,
        partial(subgroup_forest, key),
        lambda analysis: key in _keys(subject(analysis)) and bool(_requests(analysis)),
        follows_threshold=key != "auc",
        controls=("subgroup",),
        needs=_requests,
        sentence=partial(_sentence, key=key),
    )


SUBGROUPS_TAB = Tab(
    "subgroups",
    "Subgroups",
    (
        *map(_forest_view, ("auc", "sensitivity", "specificity", "accuracy")),
        View(
            "subgroups",
            "Table",
            subgroup_table,
            lambda analysis: bool(_requests(analysis)),
            follows_threshold=True,
            controls=("subgroup",),
            needs=_requests,
        ),
    ),
    _sentence,
)
