from dataclasses import replace

import pytest

from engine.choices import Rule, Threshold
from engine.notes import FourfoldError
from engine.queries.operating import operating_point
from engine.queries.settings import typed_threshold
from engine.study import ScoreCandidate
from tests.engine.validation.studies import analysis_of, inputs_of

COLUMNS = {
    "risk %": [5, 12.3, 20, 80],
    "risk": [0.05, 0.123, 0.2, 0.8],
    "survival probability": [0.95, 0.877, 0.8, 0.2],
    "hba1c": [5.0, 6.1, 6.5, 9.0],
    "share of blasts": [0.01, 0.05, 0.2, 0.4],
    "y": ["no", "no", "yes", "yes"],
}
SCORES = [ScoreCandidate(name, name) for name in COLUMNS if name != "y"]


@pytest.mark.parametrize(
    ("key", "typed", "sign", "meant"),
    [
        ("risk %", 20, False, 0.2),
        ("risk %", 1.5, False, 0.015),
        ("risk %", 0.5, True, 0.005),
        ("risk %", 0.2, False, 0.2),
        ("risk", 12.3, True, 0.123),
        ("logistic", 20, True, 0.2),
        ("hba1c", 6.5, True, 6.5),
        ("hba1c", 6.5, False, 6.5),
        ("share of blasts", 20, True, 0.2),
    ],
)
def test_a_threshold_is_typed_in_the_columns_own_units(key, typed, sign, meant):
    assert typed_threshold(inputs_of(COLUMNS, *SCORES, "logistic"), key, typed, sign) == meant


@pytest.mark.parametrize(("key", "typed"), [("risk", 20), ("logistic", 20), ("risk %", 120), ("risk", -1)])
def test_a_threshold_that_no_probability_can_reach_is_refused(key, typed):
    with pytest.raises(FourfoldError, match="from 0 to 1"):
        typed_threshold(inputs_of(COLUMNS, *SCORES, "logistic"), key, typed, False)


@pytest.mark.parametrize(("threshold", "called"), [(0.123, 3), (0.2, 2)])
def test_a_risk_at_the_threshold_is_positive_however_it_is_written(threshold, called):
    analysis = analysis_of(COLUMNS, *SCORES[:2], replace(SCORES[2], higher_is_positive=False))
    for key in analysis.predictions.scores:
        point = operating_point(analysis, key, Threshold(Rule.FIXED, threshold))
        assert point.tp + point.fp == called, key
