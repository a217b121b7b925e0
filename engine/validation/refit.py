"""Fits a finished run's candidate again from the seed. Estimators are a disposable cache in each worker."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from engine.arrays import Floats, Ints
from engine.jobs import Job
from engine.models.linear.nested import NestedTest, likelihood_ratio
from engine.notes import FourfoldError, Note, Severity
from engine.predictions import Predictions
from engine.run import Inputs
from engine.study import Imbalance
from engine.validation.assembly import as_stored
from engine.validation.fits import FINAL, Fit, fit_of
from engine.validation.plan import Plan, Protocol, make_plan, training_mask
from engine.validation.preparation import prepare
from engine.validation.roles import candidate_for, is_trained
from engine.validation.tables import Tables, shared_tables
from engine.validation.training import Trained, train, training_part
from engine.wording import quoted, significant

_MOST_MODELS = 2
_ROWS_CHECKED = 200
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Refit:
    """All that a worker needs, beside the tables, to make one candidate's model."""

    protocol: Protocol
    fit: Fit

    @classmethod
    def of(cls, inputs: Inputs, key: str) -> "Refit":
        candidate = candidate_for(inputs.study, key)
        if not is_trained(candidate):
            raise FourfoldError(
                f"{quoted(key)} is an existing column, and not a model that was trained here."
            )
        return cls(Protocol.of(inputs.table, inputs.study), fit_of(inputs.table, inputs.study, candidate))

    def plan(self, tables: Tables) -> Plan:
        kept = _kept.setdefault(tables, _Kept())
        if self.protocol not in kept.plans:
            kept.plans = {self.protocol: make_plan(tables, self.protocol)}
        return kept.plans[self.protocol]

    def model(self, tables: Tables) -> Trained:
        """The model of all training rows."""
        plan, models = self.plan(tables), _kept[tables].models
        if self not in models:
            for oldest in list(models)[: 1 - _MOST_MODELS]:
                del models[oldest]
            models[self] = train(tables, plan, self.fit, FINAL)
        return models[self]


@dataclass(eq=False)
class _Kept:
    plans: dict[Protocol, Plan] = field(default_factory=dict)
    models: dict[Refit, Trained] = field(default_factory=dict)


_kept: WeakKeyDictionary[Tables, _Kept] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Witness:
    """Some training rows of the table with their stored scores, which a refitted model must reproduce."""

    name: str
    rows: Ints
    scores: Floats

    @classmethod
    def of(cls, predictions: Predictions, key: str) -> "Witness":
        scores = predictions.scores[key]
        assert scores.training is not None
        training = np.flatnonzero(training_mask(predictions))
        some = training[:: 1 + len(training) // _ROWS_CHECKED]
        return cls(scores.name, predictions.rows[some], scores.training[some])

    def notes(self, tables: Tables, model: Trained) -> tuple[Note, ...]:
        gap = np.fmax.reduce(
            np.abs(as_stored(model.probabilities(tables.column, self.rows)) - self.scores), None, initial=0
        )
        if gap <= _TOLERANCE:
            return ()
        text = (
            f"Fitted again, {self.name} gives probabilities that differ from the saved ones by up to "
            f"{significant(float(gap), 2)}, probably because a library has changed. Run the study again "
            "to measure the model that is now used."
        )
        return (Note("refit-differs", Severity.CAUTION, text),)


def likelihood_ratio_test(job: Job, inputs: Inputs, smaller_key: str, larger_key: str) -> NestedTest:
    """For two `logistic` candidates, on the training rows as they are, without any balancing."""
    smaller, larger = (Refit.of(inputs, key) for key in (smaller_key, larger_key))
    if any(each.fit.model.model != "logistic" or each.fit.recalibrates for each in (smaller, larger)):
        raise FourfoldError("The likelihood-ratio test compares two plain logistic regressions.")
    return job.call(_nested_test, shared_tables(inputs), smaller, larger)


def _nested_test(tables: Tables, smaller: Refit, larger: Refit) -> NestedTest:
    plan = smaller.plan(tables)
    few, many = (
        prepare(training_part(tables, plan, fit, FINAL), replace(fit.preparation, imbalance=Imbalance.NONE))
        for fit in (smaller.fit, larger.fit)
    )
    return likelihood_ratio(few, many)
