"""An existing marker or probability column as scores."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Mask
from engine.notes import FourfoldError, Note, Severity
from engine.predictions import Predictions, Scores
from engine.recipe import Kind
from engine.study import Scale, ScoreCandidate
from engine.suggestions.words import vocabulary, words_of
from engine.table import Column
from engine.validation.plan import has_test_set, training_mask
from engine.validation.tables import Tables
from engine.wording import quoted, significant

_PROBABILITY_NAMES = vocabulary("prob probs proba probability probabilities phat chance wahrscheinlichkeit")
_RISK_NAMES = vocabulary("risk p pr pred predicted prediction likelihood risiko")
_MODEL_NAMES = vocabulary("score scores model output ai ml yhat logistic rf xgb xgboost cnn")
_PERCENT_NAMES = vocabulary("percent percentage pct perc")
# Lung function is given as a percentage "of predicted", and a p-value is no risk either.
_OTHER_NAMES = vocabulary("value val ratio relative fev fev1 fvc dlco pef percentile")
_CLEARLY_REVERSED = -2.0
_SMALLEST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Reading:
    """How a column's cells become scores. It is settled on the first file and then holds for any other.

    A probability is a cell divided by `whole`, which is 1 or 100. An ordered category has its `levels`.
    """

    column: str
    scale: Scale
    whole: float = 1.0
    levels: tuple[str, ...] = ()

    def scores(self, column: Column, higher_is_positive: bool = True) -> Floats:
        """A probability is turned into that of the positive class; a marker keeps its direction."""
        values = _numbers(column, self.levels)
        if self.scale is Scale.MARKER:
            return values
        if (values < 0).any() or (values > self.whole).any():
            low, high = (significant(float(end(values))) for end in (np.nanmin, np.nanmax))
            raise FourfoldError(
                f"{quoted(self.column)} is read as a probability from 0 to {self.whole:g}, but its values "
                f"run from {low} to {high}. Correct them, or treat the column as a marker."
            )
        if higher_is_positive and self.whole == 1:
            return values
        # In floating point 1 − 0.8 falls short of 0.2, and would miss a threshold that it truly meets.
        return np.round((values if higher_is_positive else self.whole - values) / self.whole, 15)

    def as_predictor(self, column: Column) -> Column:
        """What recalibration regresses the outcome on."""
        values = self.scores(column)
        if self.scale is Scale.MARKER:
            return Column(self.column, Kind.NUMBER, values, unit=column.unit)
        risks = np.clip(values, _SMALLEST_PROBABILITY, 1 - _SMALLEST_PROBABILITY)
        return Column(f"logit({self.column})", Kind.NUMBER, np.log(risks / (1 - risks)))


def reading_of(column: Column, scale: Scale | None) -> Reading:
    """Without a `scale`, a column is a probability only if both its name and its values say so."""
    name = quoted(column.name)
    if column.missing.all():
        raise FourfoldError(f"{name} is empty, so there is no score to judge.")
    if column.kind is not Kind.NUMBER:
        if not column.has_levels or not (column.ordered or _level_numbers(column.levels) is not None):
            raise FourfoldError(
                f"{name} holds neither numbers nor ordered classes, so it is no score. "
                "Put its classes in order on the Columns page, or add it as a column of verdicts."
            )
        return Reading(column.name, Scale.MARKER, levels=column.levels)
    low, high = float(np.nanmin(column.values)), float(np.nanmax(column.values))
    # A spreadsheet shows 0.12 as 12% under a heading with a percent sign, so only cells prove the unit.
    whole = 100.0 if high > 1 or (column.unit == "%" and "%" not in column.name) else 1.0
    if scale is None:
        words = set(words_of(column.name))
        in_percent = "%" in column.name + column.unit or bool(words & _PERCENT_NAMES)
        named = words & _PROBABILITY_NAMES or (
            words & _RISK_NAMES and (whole == 1 or (in_percent and "risk" in words))
        )
        # "Score" alone says little, but one that spreads over most of 0 to 1 is a model's output.
        named = named or (words & _MODEL_NAMES if whole == 1 and low < 0.2 and high > 0.8 else set())
        graded = whole == 100 or bool(((column.values > 0) & (column.values < 1)).any())
        suits = named and graded and not words & _OTHER_NAMES and 0 <= low <= high <= whole
        scale = Scale.PROBABILITY if suits else Scale.MARKER
    return Reading(column.name, scale, whole if scale is Scale.PROBABILITY else 1.0)


def require_two_classes(column: str, predictions: Predictions) -> None:
    if not predictions.two_classes:
        raise FourfoldError(
            f"A score such as {quoted(column)} tells two classes apart, and {quoted(predictions.outcome)} "
            f"has {len(predictions.classes)}. Choose which of them count as positive."
        )


def score_column(
    tables: Tables, predictions: Predictions, candidate: ScoreCandidate, name: str
) -> tuple[Scores, tuple[Note, ...]]:
    require_two_classes(candidate.column, predictions)
    reading = reading_of(tables.first.column(candidate.column), candidate.scale)
    column = tables.column(candidate.column)
    higher = points_upward(reading, column, predictions, candidate)
    values = reading.scores(column, higher)[predictions.rows]
    marker = reading.scale is Scale.MARKER
    scores = existing_scores(candidate.key, name, reading.scale, values, predictions)
    scores = replace(scores, higher_is_positive=higher or not marker, unit=column.unit if marker else "")
    return scores, _notes(reading, column, candidate, higher, predictions)


def points_upward(
    reading: Reading, column: Column, predictions: Predictions, candidate: ScoreCandidate
) -> bool:
    """The user's direction, or else the training rows'. A probability is reversed only on clear evidence."""
    if candidate.higher_is_positive is not None:
        return candidate.higher_is_positive
    training = training_mask(predictions)
    z = _rank_sum_z(reading.scores(column)[predictions.rows[training]], predictions.truth[training] == 1)
    return z >= (0 if reading.scale is Scale.MARKER else _CLEARLY_REVERSED)


def existing_scores(key: str, name: str, scale: Scale, values: Floats, predictions: Predictions) -> Scores:
    """Parts a column's values into those of the test rows and those of the training rows."""
    held_out, training = values, None
    if has_test_set(predictions):
        held_out, training = values.copy(), values.copy()
        held_out[training_mask(predictions)] = np.nan
        training[~training_mask(predictions)] = np.nan
    if np.isnan(held_out).all():
        raise FourfoldError(f"{quoted(name)} has no result in any of the rows that are evaluated.")
    return Scores(key, name, scale, False, held_out[None], training)


def _numbers(column: Column, levels: tuple[str, ...]) -> Floats:
    """A level counts as its number, or else as its place in the order. One that has neither is missing."""
    if not levels:
        return np.where(np.isfinite(column.values), column.values, np.nan)
    if _level_numbers(levels) is None:
        worth = [place + 1.0 if place < len(levels) else np.nan for place in range(len(column.levels))]
    else:
        worth = [(_level_numbers((level,)) or [np.nan])[0] for level in column.levels]
    return np.array([*worth, np.nan], float).take(column.values)


def _level_numbers(levels: tuple[str, ...]) -> list[float] | None:
    try:
        return [float(level) for level in levels]
    except ValueError:
        return None


def _rank_sum_z(values: Floats, positive: Mask) -> float:
    """Mann and Whitney's z, above 0 where positives score higher."""
    known = ~np.isnan(values)
    cases, others = np.sort(values[known & positive]), np.sort(values[known & ~positive])
    pairs = len(cases) * len(others)
    wins = (others.searchsorted(cases, "left").sum() + others.searchsorted(cases, "right").sum()) / 2
    return float((wins - pairs / 2) / np.sqrt(pairs * (known.sum() + 1) / 12)) if pairs else 0.0


def _notes(
    reading: Reading, column: Column, candidate: ScoreCandidate, higher: bool, predictions: Predictions
) -> tuple[Note, ...]:
    name, (negative, positive) = quoted(column.name), map(quoted, predictions.classes)
    if reading.scale is Scale.PROBABILITY:
        span = "in percent" if reading.whole == 100 else "from 0 to 1"
        if not higher:
            text = f"{name} is read as the probability of {negative}, {span}, and so reversed."
            doubt = Severity.CAUTION if candidate.higher_is_positive is None else Severity.INFO
            advice = " Its values fall with the positive class: check that the right class is positive."
            return (
                Note(
                    "probability-reversed",
                    doubt,
                    text + advice * (doubt is Severity.CAUTION),
                    column=column.name,
                ),
            )
        text = f"{name} is read as the probability of {positive}, {span}."
        if candidate.scale is None:
            text += " If it is only a score, treat it as a marker."
        return (Note("read-as-probability", Severity.INFO, text, column=column.name),)
    text = f"{'Higher' if higher else 'Lower'} values of {name} point to {positive}."
    if candidate.higher_is_positive is None:
        source = "the training rows" if has_test_set(predictions) else "the data"
        text += f" This direction was taken from {source}."
    if reading.levels and _level_numbers(reading.levels) is None:
        first, last = map(quoted, (reading.levels[0], reading.levels[-1]))
        text += f" Its classes count as 1 ({first}) to {len(reading.levels)} ({last})."
    return (Note("marker-direction", Severity.INFO, text, column=column.name),)
