"""Permutation importance: how far the held-out AUC falls when one predictor's values are shuffled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Floats, Ints
from engine.jobs import Job
from engine.measures.auc import area
from engine.measures.counts import count_thresholds
from engine.measures.sample import Sample
from engine.models.encoding import Rows
from engine.notes import FourfoldError
from engine.validation.cost import workers_that_fit
from engine.validation.fits import FINAL, Split, splits_of
from engine.validation.plan import has_test_set
from engine.validation.refit import Refit
from engine.validation.selection import best_predictors
from engine.validation.tables import Tables, shared_tables
from engine.validation.training import Trained, train
from engine.wording import counted

_MOST_PREDICTORS = 100
_MOST_ROWS_PER_CLASS = 1_000
_SHUFFLES_PER_FOLD = 3
_SHUFFLES_OF_A_TEST_SET = 20
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class PredictorImportance:
    """The mean `drop` in AUC, and its standard deviation over the folds or the shuffles."""

    predictor: str
    drop: float
    spread: float


@dataclass(frozen=True)
class Importances:
    """`predictors` are the largest first, and leave out those that were never shuffled.

    `auc` is what the drops are from; with three or more classes, the mean of each against the rest.
    `spread_over` reads on from "over", as in "10 folds". `remark` tells of any short cut that was taken.
    """

    predictors: tuple[PredictorImportance, ...]
    auc: float
    rows: int
    spread_over: str
    remark: str = ""


@dataclass(frozen=True, eq=False)
class _Drops:
    auc: float
    rows: int
    by_predictor: dict[str, Floats]
    screened: bool


@dataclass(frozen=True)
class Importance(Request[Importances]):
    key: str

    def compute(self, job: Job, analysis: Analysis) -> Importances:
        refit, tables = Refit.of(analysis.inputs, self.key), shared_tables(analysis.inputs)
        splits = [split for split in splits_of(analysis.predictions) if split.repeat == 0]
        splits = [FINAL] if has_test_set(analysis.predictions) else splits
        job.progress(0, "Shuffling predictors")
        found: dict[int, _Drops | None] = {}
        at_once = workers_that_fit(analysis.inputs.table, [refit.fit], job.worker_count)
        for position, drops in job.map(_drops, [(tables, refit, split) for split in splits], at_once):
            found[position] = drops
            job.progress(len(found) / len(splits), "Shuffling predictors")
        parts = [part for _, part in sorted(found.items()) if part]
        if not parts:
            raise FourfoldError("Importance is a fall in AUC, which needs test rows of at least two classes.")
        return _summary(parts)


def _summary(parts: list[_Drops]) -> Importances:
    """A predictor that a fold's model does not use changes nothing there."""
    ranked = []
    for name in dict.fromkeys(name for part in parts for name in part.by_predictor):
        each = [part.by_predictor.get(name, np.zeros(1)) for part in parts]
        drops = each[0] if len(parts) == 1 else np.array([values.mean() for values in each])
        ranked.append(PredictorImportance(name, float(drops.mean()), float(drops.std(ddof=1))))
    remark = ""
    if any(part.screened for part in parts):
        remark = (
            f"Only the {_MOST_PREDICTORS} predictors most related to the outcome in each training set "
            "were shuffled; the others count as 0 there."
        )
    return Importances(
        tuple(sorted(ranked, key=lambda each: -each.drop)),
        float(np.mean([part.auc for part in parts])),
        sum(part.rows for part in parts),
        counted(len(drops), "shuffle" if len(parts) == 1 else "fold"),
        remark,
    )


def _drops(tables: Tables, refit: Refit, split: Split) -> _Drops | None:
    plan = refit.plan(tables)
    predictions = plan.predictions
    held_out = np.flatnonzero(~split.trains_on(predictions))
    by_class = [
        held_out[predictions.truth[held_out] == each] for each in np.unique(predictions.truth[held_out])
    ]
    if len(by_class) < 2:
        return None
    model = refit.model(tables) if split == FINAL else train(tables, plan, refit.fit, split)
    random = np.random.default_rng([plan.seed, split.fold + 1])
    # The AUC does not depend on the classes' shares, so only large classes are sampled.
    scored = np.concatenate([random.permutation(rows)[:_MOST_ROWS_PER_CLASS] for rows in by_class])
    columns = model.rows(tables.column, scored).columns
    matrix = model.matrix(Rows(columns, predictions.rows[scored]))
    donors = model.matrix(Rows(columns, predictions.rows[random.permutation(held_out)[: len(scored)]]))
    truth = predictions.truth[scored]
    auc = _auc(truth, model.of_matrix(matrix))
    shuffles = _SHUFFLES_OF_A_TEST_SET if split == FINAL else _SHUFFLES_PER_FOLD
    orders = [random.permutation(len(scored)) for _ in range(shuffles)]
    examined = _worth_shuffling(model)
    starts = model.learners[0].training.encoding.starts
    trials = [(slice(starts[at], starts[at + 1]), order) for at in examined for order in orders]
    drops = np.reshape(
        [auc - _auc(truth, each) for each in _shuffled(model, matrix, donors, trials)], (-1, shuffles)
    )
    by_predictor = {model.predictors[at]: row for at, row in zip(examined, drops, strict=True)}
    return _Drops(auc, len(scored), by_predictor, len(examined) < len(model.predictors))


def _worth_shuffling(model: Trained) -> Ints:
    """Picked on the training rows, so that the held-out rows still judge fairly."""
    if len(model.predictors) <= _MOST_PREDICTORS:
        return np.arange(len(model.predictors))
    training = model.learners[0].training
    real = slice(training.real_count)
    return best_predictors(training.encoding, training.matrix[real], training.truth[real], _MOST_PREDICTORS)


def _shuffled(
    model: Trained, matrix: Floats, donors: Floats, trials: Sequence[tuple[slice, Ints]]
) -> Iterator[Floats]:
    """Each trial's probabilities. Many go in one call, since a forest's overhead per call is large."""
    size = max(1, min(len(trials), _CELLS_AT_ONCE // matrix.size))
    stack = np.tile(matrix, (size, 1, 1))
    for start in range(0, len(trials), size):
        batch = trials[start : start + size]
        for copy, (terms, order) in zip(stack, batch, strict=False):
            copy[:, terms] = donors[order, terms]
        yield from np.split(model.of_matrix(stack[: len(batch)].reshape(-1, matrix.shape[1])), len(batch))
        for copy, (terms, _) in zip(stack, batch, strict=False):
            copy[:, terms] = matrix[:, terms]


def _auc(truth: Ints, probabilities: Floats) -> float:
    """Rounded first, so that rows which tie stay tied however the sums were batched."""
    sample = Sample(truth, probabilities.round(12))
    classes = [1] if probabilities.shape[1] == 2 else np.unique(truth).tolist()
    return float(np.mean([area(count_thresholds(sample.against_rest(each))[0]) for each in classes]))
