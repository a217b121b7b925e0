"""How the rows of the file became those of the analysis, as a diagram."""

from collections.abc import Iterator

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Ints
from engine.export.drawing.flow_chart import Box, FlowChart, Step
from engine.predictions import Design
from engine.queries.operating import operating_point
from engine.table import Table
from engine.validation.plan import has_test_set, training_mask
from engine.wording import counted, listed, quoted

_MOST_CLASSES_NAMED = 8


def flow_chart(analysis: Analysis) -> FlowChart:
    """A single test's results are part of the flow, as STARD asks. They are those of the shown candidate."""
    predictions, inputs = analysis.predictions, analysis.inputs
    training = training_mask(predictions)
    learnt = "Training set" if any(scores.trained for scores in predictions.scores.values()) else "First set"
    parts = [(learnt, training), ("Test set", ~training)] if has_test_set(predictions) else []
    sets = tuple(_classes_box(name, predictions.truth[rows], analysis) for name, rows in parts)
    caption = "Counts are rows of the data, by true class."
    lanes: tuple[tuple[Step, ...], ...]
    if predictions.design is Design.SECOND_FILE and inputs.test_table:
        lanes = (
            (_file_step("First file", inputs.table, analysis, False), Step(sets[:1])),
            (_file_step("Second file", inputs.test_table, analysis, True), Step(sets[1:])),
        )
    else:
        if predictions.design is Design.ALL_ROWS:
            sets = tuple(_verdict_boxes(analysis))
            caption += f" The results are those of {analysis.shown.name}." * bool(sets)
        elif not sets:
            how = analysis.run.validation
            sets = (Box(how[0].upper() + how[1:], ("Each row is tested by a model trained without it",)),)
        analysed = Step((_classes_box("Analysed", predictions.truth, analysis),))
        lanes = ((_file_step("Data", inputs.table, analysis, False), analysed, *[Step(sets)] * bool(sets)),)
    return FlowChart("Flow of rows from the file to the analysis", caption, lanes)


def left_out(table: Table, analysis: Analysis, in_test_file: bool) -> list[tuple[int, str]]:
    """Counts of rows, each with words that read on from "12 rows"."""
    reasons = [
        (each.count, each.reason) for each in analysis.run.exclusions if each.in_test_file == in_test_file
    ]
    if (filtered := table.source.rows_in_file - table.row_count) > 0:
        # A condition's value could be an identifier, so only its column is named.
        columns = listed([quoted(name) for name in dict.fromkeys(c.column for c in table.recipe.keep_where)])
        reasons.insert(
            0, (filtered, f"not meeting the condition on {columns}" if columns else "not readable")
        )
    return reasons


def _file_step(name: str, table: Table, analysis: Analysis, in_test_file: bool) -> Step:
    reasons = left_out(table, analysis, in_test_file)
    total = sum(count for count, _ in reasons)
    aside = Box("Left out", tuple(f"{count:,} {reason}" for count, reason in reasons), total)
    return Step((Box(name, (), max(table.source.rows_in_file, table.row_count)),), aside if reasons else None)


def _classes_box(name: str, truth: Ints, analysis: Analysis) -> Box:
    return _counts_box(name, np.bincount(truth, minlength=len(analysis.predictions.classes)), analysis)


def _counts_box(name: str, counts: Ints, analysis: Analysis) -> Box:
    predictions = analysis.predictions
    lines = [
        f"{predictions.outcome} = {each}: {n:,}" for each, n in zip(predictions.classes, counts, strict=True)
    ]
    if len(lines) > _MOST_CLASSES_NAMED:
        lines = [f"{len(lines)} classes, the smallest of {counted(counts.min(), 'row')}"]
    return Box(name, tuple(lines[::-1] if predictions.two_classes else lines), int(counts.sum()))


def _verdict_boxes(analysis: Analysis) -> Iterator[Box]:
    if not analysis.predictions.two_classes:
        return
    key = analysis.shown.key
    confusion, result = operating_point(analysis, key).confusion, analysis.evaluation.candidates[key]
    yield _counts_box("Test positive", confusion[:, 1], analysis)
    yield _counts_box("Test negative", confusion[:, 0], analysis)
    for name, counts in (("Indeterminate", result.indeterminate), ("No result", result.missing)):
        if sum(counts):
            yield _counts_box(name, np.array(counts), analysis)
