"""How a measure changes with the setting that was tuned, such as accuracy against k."""

import numpy as np

from engine.analysis import Analysis
from engine.descriptions import TuningCurve
from engine.presentation.model.described import described
from engine.presentation.model.sentence import method_sentence
from engine.presentation.phrases import joined, series_of
from engine.presentation.plots.lines import Axis, Line, LinePlot, Stroke
from engine.wording import plain_number, significant

_MOST_POINTS_MARKED = 30


def tuning_plot(analysis: Analysis) -> LinePlot:
    curve = described(analysis).tuning
    assert curve
    values, held_out = np.array(curve.values), np.array(curve.held_out)
    error = np.array(curve.held_out_se) if curve.held_out_se else None
    whole = bool(np.all(values == np.round(values)))
    lines = [
        Line(
            "Held-out rows (inner cross-validation)",
            values,
            held_out,
            series_of(analysis, analysis.shown.key),
            Stroke.JOINED_POINTS if len(values) <= _MOST_POINTS_MARKED else Stroke.SOLID,
            None if error is None else held_out - error,
            None if error is None else held_out + error,
        )
    ]
    if curve.training:
        lines.append(Line("Training rows", values, np.array(curve.training), None, Stroke.DASHED))
    used = _used(curve)
    return LinePlot(
        f"{curve.measure} against {curve.setting[:1].lower()}{curve.setting[1:]}: {analysis.shown.name}",
        f"{curve.measure} at each setting, on the training rows themselves and in cross-validation within "
        f"them{' (the band is one standard error)' * (error is not None)}. The model uses {used}. "
        "Its reported results test the whole procedure, this choice included, on rows that took no part.",
        lines=tuple(lines),
        x=Axis(curve.setting, logarithmic=curve.log_axis, whole=whole and not curve.log_axis),
        y=Axis(curve.measure),
        mark=(curve.chosen, f"Used: {used}"),
    )


def tuning_sentence(analysis: Analysis) -> str:
    curve = described(analysis).tuning
    assert curve
    return joined(
        method_sentence(analysis),
        "Go by the held-out rows: the training rows flatter every setting." * bool(curve.training),
        f"{_used(curve)} is the largest value that was tried." * (curve.chosen == max(curve.values)),
    )


def _used(curve: TuningCurve) -> str:
    return plain_number(curve.chosen) if curve.chosen == round(curve.chosen) else significant(curve.chosen)
