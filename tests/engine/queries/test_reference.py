"""R's answers on public data, through the whole engine, to six significant digits."""

import json
import math
from dataclasses import replace

import pytest

from engine.jobs import Job
from engine.pipeline import analyse
from engine.queries.record import result_record
from engine.reading.read import read_table
from engine.recipe import Condition, Recipe
from engine.run import Inputs
from engine.study import CrossValidation, ModelCandidate, RowsWhere, ScoreCandidate
from engine.suggestions.study import suggest_study
from tests.engine.evaluation.analyses import from_matrix


def record_of(path, outcome, positive, candidates, validation=CrossValidation(), subgroup=None):
    table = read_table(Job(), path, Recipe())
    study = suggest_study(table, outcome, [positive], candidates, validation)
    analysis = analyse(Job(), Inputs(table, study))
    return json.loads(json.dumps(result_record(Job(), analysis.choosing(subgroup=subgroup)), allow_nan=False))


def scores(*names):
    return [ScoreCandidate(name, name) for name in names]


def assert_holds(ours, theirs, path=""):
    """Everything in theirs is in ours."""
    if isinstance(theirs, dict):
        for key in theirs.keys() - {"about"}:
            assert_holds(ours[key], theirs[key], f"{path}/{key}")
    elif isinstance(theirs, list):
        for one, other in zip(ours, theirs, strict=True):
            assert_holds(one, other, path)
    else:
        digits = 3 if "smoothed" in path else 6
        last_place = 10 ** (math.floor(math.log10(abs(theirs) or 1e-300)) + 1 - digits)
        assert ours == pytest.approx(theirs, abs=last_place / 2), path


def test_spam(data, reference):
    split = RowsWhere(Condition("rgroup", "<", "10"))
    record = record_of(data / "spamD.tsv", "spam", "spam", [], split)
    assert_holds(record["rows"], {"read": 4601, "evaluated": 458})
    assert (record["classes"], record["positive"]) == (["non-spam", "spam"], "spam")
    assert_holds(record["results"]["logistic"], reference["spam"] | {"threshold": 0.5})


def test_asah_markers(data, reference):
    expected = reference["asah"]
    record = record_of(data / "asah.csv", "outcome", "Poor", scores(*expected["scores"]), subgroup="gender")
    for name, theirs in expected["scores"].items():
        ours = record["results"][name]
        assert_holds(ours["measures"] | {"youden": ours["youden"]}, theirs)
        assert ours["threshold"] == pytest.approx(theirs["youden"]["threshold"])
    p = {f"{each['a']}_{each['b']}": each["p"] for each in record["comparisons"]}
    assert_holds(p, expected["paired_delong_p"])
    groups = record["results"]["s100b"]["subgroups"]["groups"]
    assert_holds({sex: groups[sex]["measures"]["auc"] for sex in groups}, expected["s100b_auc_by_gender"])


def test_asah_model(data, reference):
    full = ModelCandidate("full", "logistic", predictors=("gender", "age", "s100b"))
    record = record_of(
        data / "asah.csv", "outcome", "Poor", [full, replace(full, key="age", predictors=("age",))]
    )
    assert_holds(record["results"]["full"]["fit"], reference["asah"]["fit"])
    [addition] = record["added_value"]
    drop = record["results"]["age"]["fit"]["deviance"] - reference["asah"]["fit"]["deviance"]
    assert (addition["added"], addition["df"]) == (["gender", "s100b"], 2)
    assert addition["chi2"] == pytest.approx(drop)


def test_risk(data, reference):
    record = record_of(data / "framingham_risk.csv", "chd", "1", scores("risk"))
    assert_holds(record["results"]["risk"], reference["risk"])


def test_graded(reference):
    expected = reference["graded"]
    result = result_record(Job(), from_matrix(expected["confusion"], ordered=True))["results"]["a"]
    assert_holds(result, expected)
    kappa = result["measures"]["weighted_kappa"]
    assert (round(kappa["low"], 4), round(kappa["high"], 4)) == (0.6394, 0.7879)


def test_ovarian_markers(data):
    record = record_of(data / "ovarian_markers.xlsx", "TYPE", "0", scores("CA125", "HE4"))
    found = {
        key: (one["rows"], round(one["measures"]["auc"]["value"], 4))
        for key, one in record["results"].items()
    }
    assert found == {"CA125": (330, 0.8313), "HE4": (329, 0.8957)}
    assert round(record["results"]["HE4"]["measures"]["sensitivity"]["value"], 2) == 0.71
    assert record["comparisons"][0]["rows"] < 329
