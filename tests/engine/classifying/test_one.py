import math
from dataclasses import replace

import numpy as np
import pytest

from engine.choices import Rule, Threshold
from engine.classifying.form import case_fields
from engine.classifying.one import classify_case
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.recipe import Condition
from engine.study import CrossValidation, Imbalance, LabelCandidate, RowsWhere, ScoreCandidate
from tests.engine.validation.studies import analysis_of, clinic, note_of

CASE = {"marker": "12.5", "noise": "-0.3", "ward": "icu"}


@pytest.fixture(scope="module")
def analysis():
    return analysis_of(clinic(), "logistic", "knn:k=3", "tree", "vote", validation=CrossValidation(2))


def verdict(analysis, key="logistic", **changes):
    return classify_case(Job(), analysis, key, CASE | changes)


@pytest.mark.parametrize("imbalance", [Imbalance.NONE, Imbalance.SMOTE])
@pytest.mark.parametrize("model", ["logistic", "logistic-penalised", "logistic-lp"])
def test_the_equation_applied_by_hand_to_raw_values_gives_the_probability(model, imbalance):
    analysis = analysis_of(clinic(), model, imbalance=imbalance, validation=CrossValidation(2))
    equation = analysis.run.descriptions[model].equation
    [line] = equation.lines
    values = [CASE[t.predictor] == t.level if t.level else float(CASE[t.predictor]) for t in equation.terms]
    z = line.intercept + sum(weight * value for weight, value in zip(line.weights, values, strict=True))
    found = verdict(analysis, model)
    assert dict(found.probabilities)["yes"] == pytest.approx(1 / (1 + math.exp(-z)))
    assert found.reason.baseline + sum(each.log_odds for each in found.reason.contributions) == pytest.approx(
        z
    )


def test_the_neighbours_are_named_by_their_rows_in_the_file():
    columns = clinic()
    columns["y"][:10] = ""
    found = verdict(analysis_of(columns, "knn:k=3", predictors=("marker", "noise")), "knn:k=3")
    known = np.column_stack([columns["marker"], columns["noise"]])[10:]
    distances = np.linalg.norm((known - [12.5, -0.3]) / known.std(axis=0), axis=1)
    assert list(found.neighbour_rows) == list(distances.argsort()[:3] + 11)
    assert [each.distance for each in found.reason.neighbours] == pytest.approx(
        np.sort(distances)[:3], rel=1e-5
    )
    assert [each.of_class for each in found.reason.neighbours] == list(
        columns["y"][distances.argsort()[:3] + 10]
    )


def test_a_tree_gives_its_path_and_a_vote_its_members(analysis):
    assert any("marker" in condition for condition in verdict(analysis, "tree").reason.path)
    vote = verdict(analysis, "vote")
    assert np.mean([each for _, each in vote.members]) == pytest.approx(dict(vote.probabilities)[vote.called])


def test_the_class_follows_the_users_threshold(analysis):
    score = verdict(analysis).score
    at, above = (
        analysis.choosing(thresholds={"logistic": Threshold(Rule.FIXED, t)}) for t in (score, score + 1e-6)
    )
    assert (verdict(at).called, verdict(above).called) == ("yes", "no")


def test_values_are_read_as_people_type_them(analysis):
    typed = classify_case(Job(), analysis, "logistic", {"Marker": " 12,5 ", "NOISE": "−0.3", "ward": "ICU "})
    assert typed == verdict(analysis)
    assert typed.remarks == typed.notes == ()


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("marker", "125", "outside the range"),
        ("marker", "", "the median"),
        ("ward", "lab", "No training row"),
    ],
)
def test_a_doubtful_value_is_pointed_out(analysis, name, text, said):
    [(field, remark)] = verdict(analysis, **{name: text}).remarks
    assert field == name
    assert said in remark


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"marker": "high"}, "'high' is not a number. Correct 'marker'"),
        ({"marker": "1,250"}, "two ways"),
        (dict.fromkeys(CASE, ""), "at least one value"),
    ],
)
def test_a_value_that_cannot_be_read_is_refused(analysis, changes, message):
    with pytest.raises(FourfoldError, match=message):
        verdict(analysis, **changes)


def test_the_form_has_the_selected_predictors_with_the_training_rows_ranges():
    columns = clinic() | {"set": np.arange(120) < 20}
    columns["marker"][0], columns["ward"][1] = 99, "lab"
    analysis = analysis_of(columns, select_best=2, validation=RowsWhere(Condition("set", "=", "1")))
    marker, ward = case_fields(analysis, "logistic")
    assert (marker.low, marker.high) == (columns["marker"][20:].min(), columns["marker"][20:].max())
    assert ward.levels == ("day", "gen", "icu")


def test_cases_and_controls_give_a_risk_only_at_a_prevalence(analysis):
    assert verdict(analysis_of(clinic(), case_control=True)).probabilities == ()
    score = verdict(analysis).score
    odds = score / (1 - score) * (0.02 / 0.98) / (0.4 / 0.6)
    found = verdict(analysis_of(clinic(), case_control=True, prevalence=0.02))
    assert dict(found.probabilities)["yes"] == pytest.approx(odds / (1 + odds))


def test_an_existing_marker_classifies_in_its_own_direction():
    columns = clinic()
    analysis = analysis_of(columns | {"marker": -columns["marker"]}, ScoreCandidate("m", "marker"))
    assert [verdict(analysis, "m", marker=text).called for text in ("-20", "-5")] == ["yes", "no"]


def test_a_typed_verdict_means_what_it_did_in_the_file():
    analysis = analysis_of({"y": ["yes", "no", "yes", "no"], "call": [*"PNPP"]}, LabelCandidate("c", "call"))
    assert [verdict(analysis, "c", call=text).called for text in "pN"] == ["yes", "no"]
    with pytest.raises(FourfoldError, match="'unsure' is not a result"):
        verdict(analysis, "c", call="unsure")


def test_a_refit_that_differs_from_the_saved_scores_is_said_to(analysis):
    scores = analysis.predictions.scores["logistic"]
    saved = replace(
        analysis.predictions, scores={"logistic": replace(scores, training=scores.training + 0.004)}
    )
    found = verdict(replace(analysis, run=replace(analysis.run, predictions=saved)))
    assert "by up to 0.0040" in note_of(found, "refit-differs").text
