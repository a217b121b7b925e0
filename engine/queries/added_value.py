"""Does a marker add anything? Asked of each two logistic models of which one contains the other."""

from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from engine.analysis import Analysis, Request
from engine.estimate import Estimate
from engine.evaluation.refitting import training_overlap
from engine.evaluation.results import Comparison
from engine.evaluation.samples import held_out_sample, off_thread, tested
from engine.jobs import Job
from engine.measures.intervals import wald
from engine.measures.net_benefit import risks_around
from engine.measures.sample import Weighted
from engine.notes import FourfoldError
from engine.predictions import Predictions, Scores
from engine.queries.comparing import comparison_of
from engine.queries.settings import population_prevalence, risks_withheld
from engine.queries.usefulness import on_score_scale
from engine.study import ModelCandidate, Transform
from engine.validation.roles import predictors_of

_Terms = dict[str, Transform | None]
_Gains = tuple[tuple[float, Estimate], ...]


@dataclass(frozen=True)
class Addition:
    """The test is of the fit to the training rows, and `remark` names it or says why there is none.

    The gains are in held-out rows, the larger model less the smaller. Net benefit's are by the risk at
    which one would act.
    """

    smaller: str
    larger: str
    added: tuple[str, ...]
    auc: Comparison
    net_benefit_gain: _Gains
    chi2: float | None
    df: int | None
    p: float | None
    remark: str


@dataclass(frozen=True)
class AddedValue(Request[Addition]):
    smaller: str
    larger: str
    added: tuple[str, ...]

    def compute(self, job: Job, analysis: Analysis) -> Addition:
        # Imported here, since it brings in the models, which a study of existing columns never needs.
        from engine.validation.refit import likelihood_ratio_test

        predictions = analysis.predictions
        gains: _Gains = ()
        if predictions.two_classes and not risks_withheld(analysis):
            pair = predictions.scores[self.smaller], predictions.scores[self.larger]
            gains = off_thread(job, _net_benefit_gains, predictions, *pair, population_prevalence(analysis))
        auc = comparison_of(analysis, self.larger, self.smaller)
        held_out = (self.smaller, self.larger, self.added, auc, gains)
        try:
            test = likelihood_ratio_test(job, analysis.inputs, self.smaller, self.larger)
        except FourfoldError as error:
            return Addition(*held_out, None, None, None, str(error))
        remark = f"By the {test.method}, on {test.rows:,} complete training rows."
        return Addition(*held_out, test.chi_squared, test.degrees_of_freedom, test.p, remark)


def added_value_requests(analysis: Analysis) -> tuple[AddedValue, ...]:
    """Those that add the fewest predictors come first."""
    table, study = analysis.inputs.table, analysis.inputs.study
    models = [
        model
        for model in study.candidates
        if isinstance(model, ModelCandidate)
        and model.model == "logistic"
        and model.key in analysis.evaluation.candidates
    ]
    if len(models) < 2:
        return ()
    terms: dict[str, _Terms] = {}
    for model in models:
        transforms = {table.column(name).name: transform for name, transform in model.transforms}
        terms[model.key] = {name: transforms.get(name) for name in predictors_of(table, study, model)}
    requests = [
        AddedValue(smaller, larger, added)
        for smaller, larger in permutations(terms, 2)
        if (added := _added(terms[smaller], terms[larger]))
    ]
    return tuple(sorted(requests, key=lambda request: len(request.added)))


def _added(smaller: _Terms, larger: _Terms) -> tuple[str, ...]:
    """Empty unless the larger contains the smaller. A spline contains its own straight line."""
    if not smaller.keys() <= larger.keys():
        return ()
    changed = [name for name in smaller if smaller[name] is not larger[name]]
    if any(smaller[name] or larger[name] is not Transform.SPLINE for name in changed):
        return ()
    return (*(name for name in larger if name not in smaller), *(f"a spline of {name}" for name in changed))


def _net_benefit_gains(
    predictions: Predictions, smaller: Scores, larger: Scores, population: float | None
) -> _Gains:
    kept = tested(predictions, smaller, larger)
    before, after = (held_out_sample(predictions, scores, kept) for scores in (smaller, larger))
    if not 0 < np.count_nonzero(after.positive) < len(after.truth):
        return ()
    overlap = training_overlap(predictions, smaller, larger)
    rows, in_sample = Weighted(replace(after, refitting=overlap), population), float(after.positive.mean())

    def gain(risk: float) -> Estimate:
        threshold = on_score_scale(np.array(risk), in_sample, population)
        newly_treated = (after.score >= threshold).astype(float) - (before.score >= threshold)
        value, se = rows.mean(newly_treated * np.where(after.positive, 1, -risk / (1 - risk)))
        return wald(value, se, after.degrees_of_freedom) if se else Estimate(value)

    return tuple((risk, gain(risk)) for risk in risks_around(population or in_sample))
