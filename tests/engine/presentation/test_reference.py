"""What the views say about public data, against R's answers."""

import pytest

from engine.conditions import parse_condition
from engine.jobs import Job
from engine.measures.catalogue import MEASURES
from engine.pipeline import analyse
from engine.reading.read import read_table
from engine.run import Inputs
from engine.study import RowsWhere
from engine.suggestions.study import suggest_study
from tests.engine.presentation.studies import built, scores, sentence, texts


def analysed(path, outcome, positive, **plan):
    table = read_table(Job(), path)
    return analyse(Job(), Inputs(table, suggest_study(table, outcome, [positive], **plan)))


@pytest.fixture(scope="module")
def spam(data):
    return analysed(data / "spamD.tsv", "spam", "spam", validation=RowsWhere(parse_condition("rgroup<10")))


@pytest.fixture(scope="module")
def asah(data):
    return analysed(data / "asah.csv", "outcome", "Poor", candidates=scores("s100b", "ndka", "wfns"))


def test_the_table_of_measures_carries_the_numbers_of_r(spam, reference):
    rows = {row[0].hover: row for row in built(spam, "measures").rows}
    for key, expected in reference["spam"]["measures"].items():
        _, value, interval, _ = rows[MEASURES[key].explanation]
        assert value.value == pytest.approx(expected["value"], rel=1e-3 if key == "smoothed_auc" else 1e-6), (
            key
        )
        if "low" in expected:
            assert (interval.low, interval.high) == pytest.approx(
                (expected["low"], expected["high"]), rel=1e-6
            )


def test_the_spam_results_read_as_published(spam):
    measures = texts(built(spam, "measures"))
    assert measures["Accuracy"][:2] == ["0.9214", "0.8928 to 0.9443"]
    assert measures["Cohen's kappa (almost perfect)"][0] == "0.834"
    assert measures["p, McNemar's test"][0] == "0.2433"
    assert measures["Entropy given the prediction (bits)"][0] == "0.3972"
    assert measures["AUC"][:2] == ["0.966", "0.945 to 0.979"]
    assert "finds 158 and misses 22; of 278 without, it clears 264" in sentence(spam, "confusion-matrix")
    assert "Youden point, 0.382, has sensitivity 92.2% and specificity 93.2%" in sentence(spam, "roc-curve")


def test_the_summary_of_a_marker_claims_no_more_than_its_interval(asah):
    first, second = built(asah, "summary").paragraphs[:2]
    assert "0.731 (95% CI 0.619 to 0.820)" in first
    assert "anywhere from weak to good" in first
    assert "s100b ≥ 0.205" in second
    assert "do not show that it beats guessing" in built(asah.choosing(shown="ndka"), "summary").paragraphs[0]


def test_paired_tests_and_subgroups_show_the_numbers_of_r(asah, reference):
    shown = {frozenset((row[0].text, row[1].text)): row[6].text for row in built(asah, "paired-auc").rows}
    for pair, p in reference["asah"]["paired_delong_p"].items():
        assert shown[frozenset(pair.split("_"))] == f"{p:.4f}"
    groups = texts(built(asah.choosing(subgroup="gender"), "subgroups"))
    for name, auc in reference["asah"]["s100b_auc_by_gender"].items():
        assert groups[name][2] == "{value:.3f} ({low:.3f} to {high:.3f})".format(**auc)


def test_risks_that_run_high_are_called_too_high(data):
    analysis = analysed(data / "framingham_risk.csv", "chd", "1", candidates=scores("risk"))
    assert "too high overall and too extreme: observed/expected is 0.76" in sentence(analysis, "calibration")
    assert (
        "intercept −0.42 (95% CI −0.54 to −0.30), slope 0.84 (95% CI 0.68 to 0.99)"
        in built(analysis, "calibration").caption
    )
