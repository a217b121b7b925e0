"""The candidates from best to worst, and whether the leader is really ahead."""

from engine.analysis import Analysis
from engine.evaluation.results import Comparison, Method
from engine.measures.catalogue import MEASURES
from engine.predictions import Design
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import p_words, remarks, value_cell, with_ci, written_as
from engine.presentation.performance.decision import benefit_plot, curve_of
from engine.presentation.performance.roc import CHANCE, FALSE_ALARMS, SENSITIVITY, roc_line
from engine.presentation.phrases import condition, context, joined, mean_over_parts, name_of
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.plots.lines import LinePlot
from engine.presentation.subject import Subject, all_subjects, subject
from engine.presentation.threshold_words import positive_from
from engine.queries.comparing import comparison_of, ranking
from engine.wording import DASH, counted, decimals, listed


def _ranked(analysis: Analysis) -> list[Subject]:
    return [subject(analysis, key) for key in ranking(analysis).order]


def leader_sentence(analysis: Analysis) -> str:
    """Quotes the test against the nearest rival that is not beaten, or else against the runner-up."""
    result = ranking(analysis)
    leader, many = subject(analysis, result.leader), len(result.order) > 2
    auc = leader.measure("auc").value
    if auc is None:
        return "No candidate has an AUC on these rows, so they cannot be ranked."
    lead = f"{leader.name} has the highest AUC, {decimals(auc)}"
    tests = {key: comparison_of(analysis, result.leader, key) for key in result.order[1:]}
    tested = {key: test.p_holm for key, test in tests.items() if test.p_holm is not None}
    if not tested:
        return f"{lead}, but these data allow no test of whether it is really ahead."

    def names(keys: list[str]) -> str:
        return listed([name_of(analysis, key) for key in keys], most=3, last="or")

    level, untested = (
        [key for key in result.level_with if key in tested],
        [k for k in tests if k not in tested],
    )
    rival = (level or list(tested))[0]
    allowing = " once the number of pairs is allowed for" * many
    shared = _footing(tests[rival], leader, subject(analysis, rival))
    verdict = f"but these data do not show that it is better than {names(level)}"
    return joined(
        f"{lead}, {verdict if level else 'and is ahead by more than chance would explain'}.",
        f"Against {name_of(analysis, rival)}{shared} the difference is {with_ci(tests[rival].difference)}, "
        f"with {p_words(tested[rival])}{allowing}.",
        f"No test against {names(untested)} is possible." * bool(untested),
        "The best of many is a little flattered by luck." * many,
    )


def _footing(test: Comparison, *pair: Subject) -> str:
    """Why the difference is not that of the two AUCs on show. It can even have the other sign."""
    fewer = any(test.rows < each.performance.rows for each in pair)
    folded = test.method is Method.FOLDS and any(each.performance.method is not Method.FOLDS for each in pair)
    words = joined(
        ("site by site" if pair[0].analysis.predictions.design is Design.SITES else "fold by fold") * folded,
        f"on the {counted(test.rows, 'row')} that both have" * fewer,
    )
    return f", {words}," * bool(words)


def ranked_table(analysis: Analysis) -> Grid:
    subjects, two = _ranked(analysis), analysis.predictions.two_classes
    keys = ("auc", "sensitivity", "specificity", "accuracy") if two else ("auc", "accuracy")
    plain = ("kappa",) if two else ("kappa", "balanced_accuracy", "macro_f1")
    rows = [
        (
            Cell(each.name, strong=each is subjects[0], series=each.series),
            count_cell(each.performance.rows),
            *(estimate_cell(each.measure(key), written_as(key)) for key in keys),
            *(value_cell(each.measure(key), written_as(key)) for key in plain),
            *[Cell(DASH if each.point.threshold is None else positive_from(each), each.point.threshold)]
            * two,
        )
        for each in subjects
    ]
    chosen = [each.name for each in subjects if each.point.origin and each.point.origin.from_these_rows]
    footnotes = (
        *remarks((each.name, each.measure(key)) for each in subjects for key in (*keys, *plain)),
        *[f"{'; '.join(chosen)}: The threshold was chosen from these rows, which flatters the results at it."]
        * bool(chosen),
    )
    guessing = max(subjects, key=lambda each: each.performance.rows).measure("no_information_rate")
    caption = joined(
        "The candidates by falling AUC, with 95% confidence intervals.",
        f"Always naming the most common class has an accuracy of {written_as('accuracy')(guessing.value)}.",
        context(analysis),
    )
    names = ["Kappa" if key == "kappa" else MEASURES[key].name for key in (*keys, *plain)]
    header = ("Candidate", "Rows", *names, *["Threshold"] * two)
    return Grid("The candidates compared", caption, header, rows, footnotes=footnotes)


def auc_forest(analysis: Analysis) -> ForestPlot:
    rows = tuple(ForestRow(each.name, each.measure("auc"), each.series) for each in _ranked(analysis))
    near_guessing = any(row.estimate and (row.estimate.low or 0) < 0.6 for row in rows)
    return ForestPlot(
        "AUC of each candidate",
        joined(
            "Lines are 95% confidence intervals. Two can overlap and still differ, since they share their "
            "rows; the paired tests decide.",
            "The dashed line is guessing." * near_guessing,
            context(analysis),
        ),
        rows,
        "AUC" if analysis.predictions.two_classes else "Mean AUC over the classes",
        reference=0.5 if near_guessing else None,
        row_heading="Candidate",
    )


def overlaid_rocs(analysis: Analysis) -> LinePlot:
    subjects = _ranked(analysis)
    lines = [
        roc_line(each.name, roc, each.performance.auc, each.series)
        for each in subjects
        if (roc := each.performance.roc)
    ]
    pooled = [
        f"{decimals(roc.area)} for {each.name}"
        for each in subjects
        if (roc := each.performance.roc) and each.performance.method is Method.FOLDS
    ]
    caption = joined(
        "Each candidate's ROC curve, and its AUC with a 95% confidence interval; the diagonal is guessing.",
        f"A trained model's AUC is {mean_over_parts(analysis)}, while its curve pools the held-out rows "
        f"and has an area of {listed(pooled, most=len(pooled))}." * bool(pooled),
        context(analysis),
    )
    return LinePlot("ROC curves", caption, lines=(CHANCE, *lines), x=FALSE_ALARMS, y=SENSITIVITY, square=True)


def overlaid_decision_curves(analysis: Analysis) -> LinePlot:
    verdicts = "A marker or a verdict is acted on at its threshold in use."
    return benefit_plot("Decision curves", joined(verdicts, context(analysis)), _ranked(analysis))


def per_class_table(analysis: Analysis) -> Grid:
    subjects, keys = _ranked(analysis), ("precision", "recall", "f1")
    rows: list[tuple[Cell, ...]] = []
    noted = []
    for at, name in enumerate(analysis.predictions.classes):
        rows.append((Cell(condition(analysis, name), strong=True),))
        for each in subjects:
            measures = each.point.per_class[at].measures
            cells = (estimate_cell(measures[key], written_as(key)) for key in keys[:2])
            f1 = value_cell(measures["f1"], decimals)
            rows.append((Cell(each.name, series=each.series), *cells, f1))
            noted += [(condition(analysis, name), measures[key]) for key in keys]
    caption = joined(
        "Precision says how far to trust a prediction of the class, and recall how much of it is found.",
        "Brackets hold 95% confidence intervals.",
        context(analysis),
    )
    header = ("Candidate", *(MEASURES[key].name for key in keys))
    return Grid("Precision and recall by class", caption, header, rows, footnotes=remarks(noted))


def several(analysis: Analysis) -> bool:
    return len(analysis.evaluation.candidates) > 1


def several_rocs(analysis: Analysis) -> bool:
    return sum(result.held_out.roc is not None for result in analysis.evaluation.candidates.values()) > 1


def several_decision_curves(analysis: Analysis) -> bool:
    return sum(curve_of(each) is not None for each in all_subjects(analysis)) > 1
