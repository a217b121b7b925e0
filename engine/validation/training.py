"""Fits a candidate on one split and scores rows with it. This runs in the workers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description
from engine.models.base import Combined, Fitted, MemberScores
from engine.models.catalogue import candidate_name
from engine.models.encoding import Rows
from engine.models.fitting import combine_members, fit_model
from engine.notes import FourfoldError, Note
from engine.table import Column
from engine.validation.fits import FINAL, Fit, Split
from engine.validation.plan import Plan
from engine.validation.preparation import Part, inner_splits, prepare
from engine.validation.score_columns import require_two_classes
from engine.validation.tables import Tables
from engine.wording import listed, quoted

_CELLS_AT_ONCE = 4_000_000

Lookup = Callable[[str], Column]


@dataclass(frozen=True, eq=False)
class Piece:
    """A fit's probabilities, of shape (rows, classes), on one split. Only the final one is described."""

    probabilities: Floats
    notes: tuple[Note, ...] = ()
    description: Description | None = None


@dataclass(frozen=True, eq=False)
class Trained:
    """A fitted candidate: one learner, or an ensemble's members and how they are `combined`."""

    fit: Fit
    learners: tuple[Fitted, ...]
    combined: Combined | None = None

    @property
    def predictors(self) -> tuple[str, ...]:
        """Those that it reads, which after selection are fewer than it was offered."""
        return self.fit.predictors if self.fit.recalibrates else self.learners[0].training.encoding.predictors

    def rows(self, lookup: Lookup, positions: Ints) -> Rows:
        return Rows(_model_columns(self.fit, lookup, self.predictors), positions)

    def matrix(self, rows: Rows) -> Floats:
        """Members are prepared alike, so one matrix serves them all."""
        return self.learners[0].training.encoding.matrix(rows)

    def of_matrix(self, matrix: Floats) -> Floats:
        each = [learner.probabilities(matrix) for learner in self.learners]
        return self.combined.probabilities(each) if self.combined else each[0]

    def probabilities(self, lookup: Lookup, positions: Ints) -> Floats:
        """A missing predictor is filled in, but a missing score that was to be recalibrated stays missing."""
        rows = self.rows(lookup, positions)
        blocks = 1 + len(positions) * self.learners[0].training.matrix.shape[1] // _CELLS_AT_ONCE
        probabilities = np.concatenate(
            [
                self.of_matrix(self.matrix(Rows(rows.columns, block)))
                for block in np.array_split(positions, blocks)
            ]
        )
        if not np.isfinite(probabilities).all():
            raise FourfoldError(
                "It gives no probability for some rows. Look for extreme values in the predictors."
            )
        if self.fit.recalibrates:
            probabilities[~rows.complete()] = np.nan
        return probabilities


def training_part(tables: Tables, plan: Plan, fit: Fit, split: Split) -> Part:
    predictions = plan.predictions
    columns = _model_columns(fit, tables.column, fit.predictors)
    kept = split.trains_on(predictions)
    if fit.recalibrates:
        require_two_classes(fit.recalibrates.column, predictions)
        kept = kept & ~columns[0].missing[predictions.rows]
    if split == FINAL and not any(_varies(column, predictions.rows[kept]) for column in columns):
        names = listed([quoted(name) for name in fit.predictors])
        verb = "has" if len(columns) == 1 else "have"
        raise FourfoldError(
            f"There is no usable predictor: {names} {verb} one value or none in the training rows."
        )
    whole = Part(
        columns,
        predictions.rows,
        predictions.truth,
        predictions.classes,
        plan.together,
        plan.patients,
        plan.seed,
    )
    return whole.where(kept, split.repeat + 1, split.fold + 1)


def train(tables: Tables, plan: Plan, fit: Fit, split: Split) -> Trained:
    """An ensemble's members are fitted here too. A run shares them instead, by the three tasks below."""
    training = prepare(training_part(tables, plan, fit, split), fit.preparation)
    if not fit.members:
        return Trained(fit, (fit_model(fit.model, training),))
    learners = tuple(fit_model(member.model, training) for member in fit.members)
    inner = [inner_piece(tables, plan, member, split) for member in fit.members if fit.learns_from_members]
    return Trained(fit, learners, _combined(plan, fit, split, inner, training.encoding.predictors))


def learner_piece(tables: Tables, plan: Plan, fit: Fit, split: Split) -> Piece:
    trained = train(tables, plan, fit, split)
    probabilities = trained.probabilities(
        tables.column, plan.predictions.rows[split.scores(plan.predictions)]
    )
    [learner] = trained.learners
    return Piece(probabilities, learner.notes, learner.describe() if split == FINAL else None)


def inner_piece(tables: Tables, plan: Plan, fit: Fit, split: Split) -> Piece:
    """The probabilities of the split's training rows, each from a fit that did not see it."""
    part = training_part(tables, plan, fit, split)
    probabilities = np.full((len(part.truth), len(part.classes)), np.nan)
    for held_out, inner in inner_splits(part, fit.preparation):
        probabilities[held_out] = fit_model(fit.model, inner.training).probabilities(inner.matrix)
    return Piece(probabilities)


def ensemble_piece(
    plan: Plan, fit: Fit, split: Split, members: Sequence[Piece], inner: Sequence[Piece]
) -> Piece:
    predictors = members[0].description.predictors if members[0].description else fit.predictors
    combined = _combined(plan, fit, split, inner, predictors)
    probabilities = combined.probabilities([member.probabilities for member in members])
    return Piece(probabilities, description=combined.describe() if split == FINAL else None)


def _combined(
    plan: Plan, fit: Fit, split: Split, inner: Sequence[Piece], predictors: tuple[str, ...]
) -> Combined:
    predictions = plan.predictions
    scores = MemberScores(
        tuple(candidate_name(member.model) for member in fit.members),
        tuple(piece.probabilities for piece in inner),
        predictions.truth[split.trains_on(predictions)],
        predictions.classes,
        predictors,
        plan.seed,
    )
    return combine_members(fit.model, scores)


def _model_columns(fit: Fit, lookup: Lookup, names: tuple[str, ...]) -> tuple[Column, ...]:
    columns = tuple(map(lookup, names))
    return (fit.recalibrates.as_predictor(columns[0]),) if fit.recalibrates else columns


def _varies(column: Column, positions: Ints) -> bool:
    values = column.values[positions][~column.missing[positions]]
    return bool(len(values) and (values != values[0]).any())
