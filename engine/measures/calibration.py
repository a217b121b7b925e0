"""Whether predicted risks can be believed: scoring rules, the calibration line and the smooth curve."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import special

from engine.arrays import Floats, Mask
from engine.estimate import Estimate
from engine.measures.curves import Band, Calibration, Curve, RiskGroup
from engine.measures.intervals import critical_value, on_log_scale, proportion, wald
from engine.measures.prevalence import shift_estimate, shift_risk
from engine.measures.regression import LogisticFit, fit_logistic
from engine.measures.sample import Sample, Weighted

_SMALLEST_PROBABILITY = 1e-15
_EDGES = np.linspace(0, 1, 51)
_SEPARATED = Estimate.undefined("The risks do not vary, or those of the two classes do not overlap.")


class _Risks(Weighted):
    @cached_property
    def outcome(self) -> Floats:
        return self.sample.positive.astype(float)

    @cached_property
    def logits(self) -> Floats:
        """A risk of exactly 0 or 1 is moved to 0.001 from it, or nearer if other risks lie there."""
        risk = self.sample.score
        room = np.minimum(risk, 1 - risk)
        edge = max(min(0.001, room.min(where=room > 0, initial=1.0) / 2), _SMALLEST_PROBABILITY)
        return np.asarray(special.logit(np.where(room > 0, risk, np.clip(risk, edge, 1 - edge))))

    def fit(self, terms: Floats, offset: Floats | None = None, ridge: float = 0.0) -> LogisticFit | None:
        offset = np.zeros(len(self.outcome)) if offset is None else offset
        fit = fit_logistic(terms, self.outcome, self.weights, offset, ridge)
        if not fit or not (self.prevalence or self.sample.clustered):
            return fit
        sandwich = fit.covariance @ self.spread(terms * (self.outcome - fit.fitted)) @ fit.covariance
        return replace(fit, covariance=sandwich)


def calibration(
    sample: Sample, prevalence: float | None = None, learnt_here: bool = False
) -> tuple[Calibration, dict[str, Estimate]]:
    """Both classes must have rows. With a `prevalence`, risks `learnt_here` are first carried over to it."""
    if prevalence and learnt_here:
        sample = replace(sample, score=shift_risk(sample.score, sample.positive.mean(), prevalence))
    risks = _Risks(sample, prevalence)
    risk, degrees = sample.score, sample.degrees_of_freedom
    happened = np.where(sample.positive, risk, 1 - risk)
    overlap = _overlap(risks.logits, sample.positive)
    measures = {
        "brier": wald(*risks.mean((1 - happened) ** 2), degrees, (0, 1)),
        "log_loss": _log_loss(happened, wald(*risks.mean(_surprise(happened)), degrees, (0, math.inf))),
        "observed_expected": _observed_expected(risks),
        **_line(risks, overlap),
    }
    smooth, band = _smooth(risks) if overlap else (None, None)
    bins = np.minimum(risk * (len(_EDGES) - 1), len(_EDGES) - 2).astype(np.intp)
    negatives, positives = (
        np.bincount(2 * bins + sample.truth, minlength=2 * len(_EDGES) - 2).reshape(-1, 2).T
    )
    groups = _groups(risks)
    return Calibration(
        smooth, band, groups, _EDGES, negatives / sample.repeats, positives / sample.repeats
    ), measures


def class_scoring_rules(sample: Sample) -> dict[str, Estimate]:
    """For three or more classes. The Brier score sums the squared gaps over them, so it runs to 2."""

    def mean(values: Floats, most: float) -> Estimate:
        se = math.sqrt(sample.variance_of_sum(values - values.mean()) * sample.refitting) / len(values)
        return wald(float(values.mean()), se, sample.degrees_of_freedom, (0, most))

    happened = sample.score[np.arange(len(sample.truth)), sample.truth]
    return {
        "brier": mean(np.einsum("ij,ij->i", sample.score, sample.score) - 2 * happened + 1, 2),
        "log_loss": _log_loss(happened, mean(_surprise(happened), math.inf)),
    }


def _surprise(happened: Floats) -> Floats:
    return -np.log(np.maximum(happened, _SMALLEST_PROBABILITY))


def _log_loss(happened: Floats, estimate: Estimate) -> Estimate:
    remark = "What happened was sometimes given a probability of 0, which counts here as 1e-15."
    return replace(estimate, remark=remark) if happened.min() <= 0 else estimate


def _observed_expected(risks: _Risks) -> Estimate:
    observed, expected = risks.weights @ risks.outcome, risks.weights @ risks.sample.score
    if expected < _SMALLEST_PROBABILITY:
        return Estimate.undefined("Every predicted risk is 0.")
    variance = risks.spread((risks.outcome / observed - risks.sample.score / expected)[None])[0, 0]
    return on_log_scale(float(observed / expected), math.sqrt(variance), risks.sample.degrees_of_freedom)


def _overlap(logits: Floats, positive: Mask) -> bool:
    cases, controls = logits[positive], logits[~positive]
    return bool(cases.min() < controls.max() and controls.min() < cases.max())


def _line(risks: _Risks, overlap: bool) -> dict[str, Estimate]:
    ones = np.ones(len(risks.logits))
    certain = risks.sample.score.min() <= 0 or risks.sample.score.max() >= 1
    remark = "Risks of exactly 0 or 1 were moved just inside that range." if certain else ""

    def last_coefficient(fit: LogisticFit | None) -> Estimate:
        if not fit:
            return _SEPARATED
        estimate = wald(
            fit.coefficients[-1], math.sqrt(fit.covariance[-1, -1]), risks.sample.degrees_of_freedom
        )
        return replace(estimate, remark=remark)

    return {
        "calibration_intercept": last_coefficient(risks.fit(ones[None], risks.logits)),
        "calibration_slope": last_coefficient(risks.fit(np.array([ones, risks.logits])) if overlap else None),
    }


def _smooth(risks: _Risks) -> tuple[Curve | None, Band | None]:
    """A logistic regression on a restricted cubic spline of the logit, with Harrell's knots."""
    # Risks within 0.1% of an end look alike on the plot, and must not bend the rest of the curve.
    lowest = min(0.001, float(np.median(risks.sample.score)) / 100) + 1e-12
    logits = np.clip(risks.logits, special.logit(lowest), special.logit(0.999))
    some = logits[:: len(logits) // 100_000 + 1]
    rarer = min(risks.outcome.sum(), (1 - risks.outcome).sum()) / risks.sample.repeats
    if len(np.unique(some)) < 5 or rarer < 5:
        return None, None
    knots = np.unique(np.quantile(some, [0.05, 0.35, 0.65, 0.95] if rarer >= 50 else [0.1, 0.5, 0.9]))
    fit = risks.fit(_spline_terms(logits, knots), ridge=0.01)
    if not fit:
        return None, None
    x = np.linspace(special.expit(logits.min()), special.expit(logits.max()), 200)
    terms = _spline_terms(special.logit(x), knots)
    line = fit.coefficients @ terms
    se = np.sqrt(np.maximum(np.einsum("in,ij,jn->n", terms, fit.covariance, terms), 0))
    margin = critical_value(risks.sample.degrees_of_freedom) * se
    return Curve(x, special.expit(line)), Band(x, special.expit(line - margin), special.expit(line + margin))


def _spline_terms(x: Floats, knots: Floats) -> Floats:
    def cube(knot: float) -> Floats:
        beyond = np.maximum(x - knot, 0)
        return np.asarray(beyond * beyond * beyond)

    terms = [np.ones(len(x)), x]
    if len(knots) > 2:
        near, far = knots[-2:]
        at_near, at_far = cube(near), cube(far)
        for knot in knots[:-2]:
            tails = (at_far * (near - knot) - at_near * (far - knot)) / (far - near)
            terms.append((cube(knot) + tails) / (far - knots[0]) ** 2)
    return np.array(terms)


def _groups(risks: _Risks) -> tuple[RiskGroup, ...]:
    """Up to ten groups of equal size, of at least 15 rows. Equal risks stay together."""
    sample = risks.sample
    wanted = int(np.clip(len(sample.score) / sample.repeats // 15, 2, 10))
    ordered = np.sort(sample.score)
    edges = np.unique(ordered[np.arange(1, wanted) * len(ordered) // wanted])
    groups = []
    for low, high in pairwise([-1.0, *edges, 2.0]):
        members = np.flatnonzero((sample.score >= low) & (sample.score < high))
        if len(members):
            group, weights = sample.where(members), risks.weights[members]
            observed = _observed_share(group)
            if risks.prevalence:
                observed = shift_estimate(observed, risks.outcome.mean(), risks.prevalence)
            predicted = float(weights @ group.score / weights.sum())
            groups.append(RiskGroup(round(len(members) / sample.repeats), predicted, observed))
    return tuple(groups)


def _observed_share(group: Sample) -> Estimate:
    share, rows = float(group.positive.mean()), len(group.truth) / group.repeats
    if group.clustered:
        variance = group.variance_of_sum(group.positive - share) / len(group.truth) ** 2
        fewest = group.fewest_independent(np.ones(len(group.truth), bool))
        rows = min(rows, max(share * (1 - share) / variance if variance > 0 else 0, fewest))
    return proportion(share, rows)
