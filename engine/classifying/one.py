"""Classifies one case that was typed in."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from engine.analysis import Analysis
from engine.classifying.form import Field, case_fields
from engine.classifying.scoring import new_columns, risks, score_rows, scores_of
from engine.conditions import typed_number
from engine.descriptions import Reason
from engine.jobs import Job
from engine.notes import FourfoldError, Note
from engine.queries.thresholds import predicted_classes, threshold_value
from engine.recipe import Kind
from engine.study import Scale
from engine.table import Column, Source, Table, class_key, folded, number_text
from engine.wording import listed, quoted


@dataclass(frozen=True)
class Verdict:
    """`probabilities` are by class. A marker, a label, and cases and controls without a prevalence have none.

    With two classes, `score` is what is set against `threshold`. `neighbour_rows` gives the file's row
    number for each of `reason.neighbours`, and `members` each member's probability of the called class.
    `remarks` pairs a field's name with a sentence on its value.
    """

    called: str
    probabilities: tuple[tuple[str, float], ...]
    score: float | None
    threshold: float | None
    reason: Reason
    neighbour_rows: tuple[int, ...]
    members: tuple[tuple[str, float], ...]
    remarks: tuple[tuple[str, str], ...]
    notes: tuple[Note, ...]


def classify_case(job: Job, analysis: Analysis, key: str, values: dict[str, str]) -> Verdict:
    """`values` holds what was typed, by field name. What is absent or empty counts as missing."""
    scores, classes = scores_of(analysis, key), analysis.predictions.classes
    fields = case_fields(analysis, key)
    typed = {folded(name): text.strip() for name, text in values.items()}
    cells = [
        _cell(field, values.get(field.name, typed.get(folded(field.name), "")).strip()) for field in fields
    ]
    if all(cell.missing[0] for cell in cells):
        raise FourfoldError("Type in at least one value.")
    case = Table(tuple(cells), np.ones(1, int), np.ones(1, int), Source("the form"))
    result = score_rows(job, analysis, key, new_columns(analysis, key, case))
    threshold = threshold_value(analysis, key)
    called = int(predicted_classes(scores, result.values, threshold)[0])
    if called < 0:
        raise FourfoldError(
            f"{quoted(cells[0].text(0))} is not a result that {quoted(fields[0].name)} can give a class for."
        )
    risk = risks(analysis, key, result.values)
    each = [] if risk is None else [1 - risk[0], risk[0]] if risk.ndim == 1 else risk[0]
    remarks = ((field.name, _remark(field, cell)) for field, cell in zip(fields, cells, strict=True))
    return Verdict(
        classes[called],
        tuple(zip(classes, map(float, each), strict=False)),
        None if threshold is None else float(result.values[0]),
        threshold,
        result.reason,
        tuple(int(analysis.inputs.table.row_numbers[each.position]) for each in result.reason.neighbours),
        tuple((name, float(probabilities[called])) for name, probabilities in result.members),
        tuple((name, remark) for name, remark in remarks if remark and scores.scale is not Scale.LABEL),
        result.notes,
    )


def _cell(field: Field, text: str) -> Column:
    if field.kind is Kind.NUMBER:
        return Column(field.name, field.kind, np.array([_typed_number(field, text) if text else np.nan]))
    if field.kind is Kind.DATE:
        try:
            day = np.datetime64(date.fromisoformat(text) if text else "NaT", "s")
        except ValueError:
            raise FourfoldError(f"Write the date for {quoted(field.name)} as 2024-01-31.") from None
        return Column(field.name, field.kind, np.array([day]))
    return Column(field.name, field.kind, np.array([0 if text else -1], np.int32), (text,))


def _typed_number(field: Field, text: str) -> float:
    """The column's own unit may follow it."""
    number = typed_number(folded(text).removesuffix(folded(field.unit)))
    if number is None:
        raise FourfoldError(
            f"{quoted(text)} is not a number. Correct {quoted(field.name)}, or leave it empty."
        )
    return number


def _remark(field: Field, cell: Column) -> str:
    name = quoted(field.name)
    if cell.missing[0]:
        typical = "commonest class" if cell.has_levels else "median"
        return f"{name} is empty, so the {typical} of the training rows was used."
    if cell.has_levels and class_key(cell.text(0)) not in map(class_key, field.levels):
        known = listed([quoted(level) for level in field.levels], last="or")
        return f"No training row has {quoted(cell.text(0))} for {name}, only {known}. The commonest was used."
    if field.low is not None and field.high is not None and not field.low <= cell.values[0] <= field.high:
        span = f"{number_text(field.low)} to {number_text(field.high)} {field.unit}".strip()
        return f"{name} is outside the range of the training rows, {span}. Check it: the result is a guess."
    return ""
