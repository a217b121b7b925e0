"""Paired tests between candidates, and what a marker adds to a model."""

from collections.abc import Sequence
from typing import Any

from engine.analysis import Analysis, Request
from engine.measures.intervals import ALPHA
from engine.presentation.cells import count_cell, estimate_cell, number_cell, p_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import four_places, name_cell, p_words, remarks, with_ci
from engine.presentation.phrases import context, joined, name_of, series_of
from engine.presentation.subject import subject
from engine.queries.added_value import Addition, added_value_requests
from engine.queries.comparing import errors_request
from engine.wording import decimals, listed, p_value, percent

_HOLM = "The adjusted p allows for the number of pairs (Holm), and is bold below 0.05."


def _names(analysis: Analysis, *keys: str) -> list[Cell]:
    return [Cell(name_of(analysis, key), series=series_of(analysis, key)) for key in keys]


def _holm_cell(p: float | None) -> Cell:
    return Cell(p_value(p), p, strong=p is not None and p < ALPHA)


def _pair(analysis: Analysis, a: str, b: str) -> str:
    return f"{name_of(analysis, a)} and {name_of(analysis, b)}"


def auc_tests_table(analysis: Analysis) -> Grid:
    comparisons = analysis.evaluation.comparisons
    rows = [
        (
            *_names(analysis, each.a, each.b),
            count_cell(each.rows),
            number_cell(each.auc_a.value),
            number_cell(each.auc_b.value),
            estimate_cell(each.difference),
            p_cell(each.p),
            _holm_cell(each.p_holm),
        )
        for each in comparisons
    ]
    methods = listed(list(dict.fromkeys(str(each.method) for each in comparisons)), last="or")
    caption = joined(
        f"Each pair of candidates on the rows that both have, tested by {methods}.", _HOLM, context(analysis)
    )
    header = ("A", "B", "Rows", "AUC of A", "AUC of B", "A − B (95% CI)", "p", "Adjusted p")
    footnotes = remarks((_pair(analysis, each.a, each.b), each.difference) for each in comparisons)
    return Grid("Paired tests of the AUC", caption, header, rows, 2, footnotes)


def error_requests(analysis: Analysis) -> Sequence[Request[Any]]:
    return (errors_request(subject(analysis).analysis),)


def _points(share: float | None) -> str:
    return decimals(None if share is None else 100 * share, 1)


def error_tests_table(analysis: Analysis) -> Grid:
    comparisons, two = analysis.answers[error_requests(analysis)[0]], analysis.predictions.two_classes
    rows = [
        (
            *_names(analysis, each.a, each.b),
            *map(count_cell, (each.only_a_right, each.only_b_right)),
            estimate_cell(each.accuracy_difference, _points),
            *[
                estimate_cell(gap, _points)
                for gap in (each.sensitivity_difference, each.specificity_difference)
            ]
            * two,
            p_cell(each.p),
            _holm_cell(each.p_holm),
        )
        for each in comparisons
    ]
    refitted = any(subject(analysis, key).refitted for key in analysis.evaluation.candidates)
    caption = joined(
        "McNemar's test of whether one of a pair is right more often, on the rows that both have and at the "
        "thresholds in use. Differences are A − B in percentage points, with 95% confidence intervals.",
        "Tests of a trained model allow for the overlap of the folds' training rows." * refitted,
        _HOLM,
        context(analysis),
    )
    header = (
        "A",
        "B",
        "Only A right",
        "Only B right",
        *(f"{name}, A − B (points)" for name in ("Accuracy", *["Sensitivity", "Specificity"] * two)),
        "p",
        "Adjusted p",
    )
    footnotes = remarks((_pair(analysis, each.a, each.b), each.accuracy_difference) for each in comparisons)
    return Grid("Paired tests of the errors", caption, header, rows, 2, footnotes)


def _addition_sentence(analysis: Analysis, addition: Addition) -> str:
    adding = f"Adding {listed(addition.added)} to {name_of(analysis, addition.smaller)}"
    gain = f"On held-out rows the AUC changes by {with_ci(addition.auc.difference)}."
    if addition.p is None:
        return joined(f"{adding} cannot be tested.", addition.remark, gain)
    verdict = "improves the fit by more than" if addition.p < ALPHA else "improves the fit by no more than"
    return f"{adding} {verdict} chance would ({p_words(addition.p)}). {gain}"


def _additions(analysis: Analysis) -> list[Addition]:
    return [analysis.answers[request] for request in added_value_requests(analysis)]


def added_value_sentence(analysis: Analysis) -> str:
    return joined(*(_addition_sentence(analysis, each) for each in _additions(analysis)[:2]))


def errors_sentence(analysis: Analysis) -> str:
    comparisons = analysis.answers[error_requests(analysis)[0]]
    clear = [each for each in comparisons if each.p_holm is not None and each.p_holm < ALPHA]
    if not clear:
        return "At the thresholds in use, these data do not show that any is right more often than another."
    clearest = min(clear, key=lambda each: each.p_holm)
    better, worse = (clearest.a, clearest.b)[:: 1 if clearest.only_a_right > clearest.only_b_right else -1]
    return joined(
        f"At the thresholds in use, {name_of(analysis, better)} is right more often than "
        f"{name_of(analysis, worse)} ({p_words(clearest.p_holm)}).",
        f"{len(clear)} of the {len(comparisons)} pairs differ by more than chance." * (len(clear) > 1),
    )


def added_value_table(analysis: Analysis) -> Grid:
    additions = _additions(analysis)
    rows: list[tuple[Cell, ...]] = []
    explained = "Whether the larger model fits the training rows better than chance additions would."
    for each in additions:
        heading = f"{name_of(analysis, each.larger)} against {name_of(analysis, each.smaller)}"
        rows += [
            (Cell(heading, strong=True, series=series_of(analysis, each.larger)),),
            (Cell("Predictors added"), Cell(listed(each.added))),
            (
                Cell("Test of the gain in fit: χ²" + f" ({each.df} df)" * bool(each.df), hover=explained),
                number_cell(each.chi2, hover=each.remark),
            ),
            (Cell("p", hover=explained), number_cell(each.p, p_value, each.remark)),
            (name_cell("auc", " without them"), estimate_cell(each.auc.auc_b)),
            (name_cell("auc", " with them"), estimate_cell(each.auc.auc_a)),
            (Cell("Gain in AUC"), estimate_cell(each.auc.difference, strong=True)),
            *(
                (
                    name_cell("net_benefit", f" gained, acting at {percent(risk)}"),
                    estimate_cell(gain, four_places),
                )
                for risk, gain in each.net_benefit_gain
            ),
        ]
    caption = joined(
        added_value_sentence(analysis),
        "The test uses the training rows; the gains are in held-out rows.",
        context(analysis),
    )
    footnotes = tuple(dict.fromkeys(each.remark for each in additions if each.remark))
    return Grid(
        "Does the marker add anything?", caption, ("Measure", "Value (95% CI)"), rows, footnotes=footnotes
    )
