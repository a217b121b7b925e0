"""The answers that the wizard starts from, on real files."""

import pytest

from engine.examples import EXAMPLES
from engine.jobs import Job
from engine.reading.read import read_table
from engine.suggestions.patient import with_suggested_patient
from engine.suggestions.roles import Role
from engine.suggestions.study import inspection_notes
from gui.wizard.advice import Answers, advise

ASKS, EACH = None, ()


def advice_on(path, outcome=None):
    return advise(with_suggested_patient(read_table(Job(), path), outcome), Answers(outcome), None, False)


def left_out(advice):
    return [name for name, role in advice.roles.items() if role.role is Role.IGNORED]


@pytest.mark.parametrize(
    ("name", "outcome", "positive", "unused"),
    [
        ("spamD.tsv", "spam", ("spam",), []),
        ("asah.csv", "outcome", ("Poor",), ["gos6"]),
        ("framingham.csv", "TenYearCHD", ASKS, []),
        ("framingham_risk.csv", "chd", ASKS, []),
        ("breast-cancer-wisconsin.data", "column 11", ASKS, ["column 1"]),
        ("winequality-white.csv", "quality", EACH, []),
        ("mammography.csv", "column 7", ASKS, []),
        ("parkinsons.data", "status", ASKS, ["name"]),
        ("dermatology.tab", "type", EACH, []),
        ("hypothyroid.arff", "Class", EACH, ["TBG measured", "TBG"]),
        ("processed.cleveland.data", "column 14", EACH, []),
        ("pima-indians-diabetes.csv", "column 9", ASKS, []),
        ("hcvdat0.csv", "Category", EACH, ["column 1"]),
        ("ovarian_markers.xlsx", "TYPE", ASKS, ["SUBJECT_ID"]),
        ("chronic_kidney_disease.arff", "class", ("ckd",), []),
        ("BreastTissue.xls", "Class", EACH, ["Case #"]),
        ("polish_blood_semicolon.csv", "grupa", EACH, []),
        ("electric.sav", "CHD", ASKS, ["CASEID", "FIRSTCHD", "DAYOFWK", "VITAL10"]),
        ("datasets.ods", "Species", EACH, []),
        ("bank-full.parquet", "y", ("yes",), []),
    ],
)
def test_every_answer_is_right_but_what_a_bare_code_means(data, name, outcome, positive, unused):
    advice = advice_on(data / name)
    assert (advice.answers.outcome, advice.answers.positive, left_out(advice)) == (outcome, positive, unused)
    assert advice.doubts == ()
    assert bool(advice.answers.patient) is (name == "parkinsons.data")


def test_death_is_predicted_only_from_what_was_known_at_entry(data):
    advice = advice_on(data / "electric.sav", "VITAL10")
    assert (advice.study.positive, left_out(advice)) == (("DEAD",), ["CASEID", "FIRSTCHD", "DAYOFWK", "CHD"])


def test_inspecting_a_file_names_the_column_that_gives_its_outcome_away(data):
    note = inspection_notes(read_table(Job(), data / "electric.sav"))[0]
    assert (note.code, note.column) == ("gives-outcome-away", "FIRSTCHD")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_an_example_needs_no_answer(example):
    advice = advice_on(example.path)
    assert (advice.study.outcome, advice.warnings, advice.unsettled) == (example.outcome, (), ())
