"""Decision curves."""

from collections.abc import Sequence

import numpy as np

from engine.analysis import Analysis
from engine.measures.curves import DecisionCurve
from engine.presentation.phrases import joined, sampling_sentence
from engine.presentation.plots.lines import Axis, Line, LinePlot, Stroke
from engine.presentation.plots.moving_lines import MovingLines
from engine.presentation.subject import Subject, subject
from engine.presentation.threshold_words import positive_means
from engine.presentation.view import View
from engine.queries.usefulness import decision_curve, useful_range
from engine.study import Scale
from engine.wording import percent


def curve_of(shown: Subject) -> DecisionCurve | None:
    return decision_curve(shown.analysis, shown.key) if shown.two_classes else None


def benefit_plot(title: str, remarks: str, subjects: Sequence[Subject]) -> LinePlot:
    curves = [(each, curve) for each in subjects if (curve := curve_of(each))]
    lines = [Line(each.name, curve.risks, curve.net_benefit, each.series) for each, curve in curves]
    # Missing results shift the prevalence a little; the candidate with the most rows stands for all.
    _, fullest = max(curves, key=lambda pair: pair[0].performance.rows)
    lines += [
        Line("Treat all", fullest.risks, fullest.treat_all, None),
        Line("Treat none", fullest.risks, np.zeros(len(fullest.risks)), None, Stroke.DOTTED),
    ]
    top = max(curve.prevalence for _, curve in curves) or 1.0
    gainful = [curve.risks[curve.net_benefit > 0.03 * top] for _, curve in curves]
    reach = 1.25 * np.concatenate([*gainful, [top, fullest.risks[:6][-1]]]).max()
    # Near 100% one false alarm outweighs many cases, and the curves only jump about.
    right = min(reach, 1 - (1 - top) / 5)
    caption = joined(
        "Net benefit is the cases found per patient, less the false alarms weighted by the odds of the risk "
        "at which one would act. A test is worth using where its curve lies above both treating all and "
        "treating none.",
        sampling_sentence(subjects[0].analysis),
        remarks,
    )
    x, y = (
        Axis("Risk at which one would act", (0, right), shares=True),
        Axis("Net benefit", (-0.15 * top, 1.08 * top)),
    )
    return MovingLines(title, caption, lines=tuple(lines), x=x, y=y)


def decision_plot(analysis: Analysis) -> LinePlot:
    shown = subject(analysis)
    verdict = "" if shown.scores.scale is Scale.PROBABILITY else positive_means(shown)
    return benefit_plot(f"Decision curve: {shown.name}", joined(verdict, shown.context), [shown])


def benefit_sentence(shown: Subject) -> str:
    curve = curve_of(shown)
    if curve is None:
        return ""
    if span := useful_range(curve):
        return (
            f"In this sample, acting on {shown.name} beats treating all or none if you would act at a risk "
            f"between {percent(span[0])} and {percent(span[1])}."
        )
    return f"In this sample, acting on {shown.name} does no better than treating all or none."


DECISION = View(
    "decision-curve",
    "Decision curve",
    decision_plot,
    lambda analysis: curve_of(subject(analysis)) is not None,
    follows_threshold=True,
    sentence=lambda analysis: joined(benefit_sentence(subject(analysis)), sampling_sentence(analysis)),
)
