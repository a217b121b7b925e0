"""Makes a training set from some rows. All that it learns, it learns from those rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.models.base import INNER_FOLDS, InnerSplit, Training
from engine.models.encoding import Rows, learn_encoding
from engine.study import Imbalance, Transform
from engine.table import Column
from engine.validation.folds import by_first_appearance, stratified_folds
from engine.validation.imbalance import balanced
from engine.validation.selection import best_predictors


@dataclass(frozen=True)
class Preparation:
    transforms: tuple[tuple[str, Transform], ...] = ()
    select_best: int | None = None
    imbalance: Imbalance = Imbalance.NONE


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows of the predictors as they were read, at `positions` in the columns.

    `together` numbers the rows that stay on one side of a split, and `patient` those of one patient.
    """

    columns: tuple[Column, ...]
    positions: Ints
    truth: Ints
    classes: tuple[str, ...]
    together: Ints | None
    patient: Ints | None
    seed: int

    def where(self, kept: Mask, *label: int) -> "Part":
        """A `label` gives the smaller part a seed of its own."""
        seed = int(np.random.SeedSequence(self.seed, spawn_key=label).generate_state(1)[0] >> 1)
        return replace(
            self,
            positions=self.positions[kept],
            truth=self.truth[kept],
            together=None if self.together is None else self.together[kept],
            patient=None if self.patient is None else self.patient[kept],
            seed=seed if label else self.seed,
        )


def prepare(part: Part, preparation: Preparation) -> Training:
    transforms = dict(preparation.transforms)
    rows = Rows(part.columns, part.positions)
    encoding, matrix = learn_encoding(rows, transforms)
    count = preparation.select_best or len(part.columns)
    if selected := count < len(part.columns):
        best = best_predictors(encoding, matrix, part.truth, count)
        del matrix
        rows = Rows(tuple(part.columns[at] for at in best), part.positions)
        encoding, matrix = learn_encoding(rows, transforms)
    training = Training(
        matrix,
        part.truth,
        part.classes,
        encoding,
        rows,
        part.seed,
        lambda: (split for _, split in inner_splits(part, preparation)),
        None if part.patient is None else by_first_appearance(part.patient),
        selected=selected,
    )
    return balanced(training, preparation.imbalance)


def encoded(training: Training, positions: Ints) -> Floats:
    """Other rows of the columns that the training set was made from."""
    return training.encoding.matrix(Rows(training.rows.columns, positions))


def inner_splits(part: Part, preparation: Preparation) -> Iterator[tuple[Mask, InnerSplit]]:
    """Each with the rows that it holds out. They depend on the part alone, so all models share them."""
    folds = stratified_folds(part.truth, part.together, INNER_FOLDS, np.random.default_rng(part.seed))
    for fold in range(int(folds.max()) + 1):
        held_out = folds == fold
        if np.count_nonzero(np.bincount(part.truth[~held_out])) > 1:
            training = prepare(part.where(~held_out, fold), preparation)
            yield (
                held_out,
                InnerSplit(training, encoded(training, part.positions[held_out]), part.truth[held_out]),
            )
            del training
