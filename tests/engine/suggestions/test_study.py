from dataclasses import replace

import numpy as np
import pytest

from engine.notes import FourfoldError, Severity
from engine.recipe import Condition, Kind
from engine.study import RowsWhere, ScoreCandidate
from engine.suggestions.existing import suggest_existing
from engine.suggestions.outcome import suggest_outcome
from engine.suggestions.patient import suggest_patient, with_suggested_patient
from engine.suggestions.roles import why_no_predictor
from engine.suggestions.study import study_notes, suggest_study
from tests.tables import make_column, make_table

ROWS = 120
RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=ROWS)
WHOLE = RANDOM.integers(10, 40, ROWS)
COIN = RANDOM.integers(0, 2, ROWS)
PERSON = np.arange(ROWS) // 4
ILL = np.where(PERSON % 3 == 0, "yes", "no")


@pytest.mark.parametrize(
    "name",
    ["Outcome", "DEATH_EVENT", "Diagnose", "diagnóstico", "Rozpoznanie", "Исход", "诊断", "gold standard"],
)
def test_the_outcome_is_found_by_its_name_wherever_it_stands(name):
    table = make_table({"sex": COIN, name: ILL, "blood group": WHOLE % 4, "crp": NOISE, "fever": COIN})
    assert suggest_outcome(table) == name


def test_without_a_telling_name_the_outcome_is_the_last_column_of_few_values():
    assert suggest_outcome(make_table({"a": COIN, "b": ILL, "c": NOISE})) == "b"
    assert suggest_outcome(make_table({"a": NOISE})) is None


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("column 1", np.arange(ROWS), "a row counter"),
        ("column 1", RANDOM.permutation(ROWS), "a row counter"),
        ("Patienten-Nr.", WHOLE, "an identifier"),
        ("código", [f"A{n}" for n in range(ROWS)], "an identifier"),
        ("column 1", 100_000 + 37 * np.arange(ROWS), "an identifier"),
        ("notes", [f"seen on day {n}" for n in range(ROWS)], "free text"),
        ("unit", ["mg"] * ROWS, "the same in every row"),
        ("part", np.where(COIN, "train", "test"), "marks a split"),
        ("x", [1, 2, 3, 4, 5, 6], ""),
        ("age", np.sort(WHOLE), ""),
        ("PT", WHOLE, ""),
        ("NO2", WHOLE, ""),
        ("NO", WHOLE, ""),
        ("column 9", ["check", "ask", "check"] + [""] * ROWS, "almost empty"),
        ("rare assay", np.where(PERSON < 3, NOISE, np.nan), ""),
        ("index", WHOLE, ""),
        ("no", 7 * RANDOM.permutation(ROWS), "an identifier"),
        ("fold", WHOLE % 5, "marks a split"),
        ("fold", np.where(COIN, "left on right", "right on left"), ""),
        ("visit date", 20_240_100 + WHOLE % 28, "a date"),
        ("visit date", 45_000 + WHOLE, "a date"),
        ("cost to date", 100 * WHOLE, ""),
        ("lipid", WHOLE, ""),
        ("number of children", WHOLE, ""),
        ("platelets", RANDOM.choice(300_000, ROWS, replace=False) + 100_000, ""),
    ],
)
def test_only_what_measures_something_is_a_predictor(name, values, reason):
    assert why_no_predictor(make_column(name, values)) == reason


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Patient ID", PERSON),
        ("id", PERSON),
        ("RANDID", PERSON),
        ("Patient ID (anonymised)", PERSON),
        ("donor", [f"D{n % 5}" for n in PERSON]),
        ("nr pacjenta", PERSON),
        ("Пациент", PERSON),
        ("column 1", 500 + 3 * PERSON),
        ("tube", [f"K{n}" for n in PERSON]),
    ],
)
def test_the_patient_is_found_where_rows_repeat(name, values):
    assert suggest_patient(make_table({name: values, "x": NOISE, "y": ILL}), "y") == name


@pytest.mark.parametrize(
    ("name", "values"),
    [("patient", np.arange(ROWS)), ("PT", WHOLE), ("age", np.sort(WHOLE)), ("hospital code", WHOLE)],
)
def test_what_merely_repeats_is_no_patient(name, values):
    assert suggest_patient(make_table({name: values, "y": COIN}), "y") is None


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("donor", [("sibling", "unrelated", "cord blood", "haploidentical")[n % 4] for n in range(600)]),
        ("ward", [f"W{n % 16}" for n in range(600)]),
        ("pressure", [f"{100 + 5 * (n % 17)}/{60 + 10 * (n % 4)}" for n in range(600)]),
        ("diagnosis", [f"I{n % 23}.{n % 5}" for n in range(600)]),
        ("biopsy no", [f"{n // 3}/{2021 + n % 3}" for n in np.random.default_rng(0).permutation(600)]),
    ],
)
def test_kinds_and_codes_are_no_patient_though_the_file_is_sorted_by_the_outcome(name, values):
    assert suggest_patient(make_table({name: values, "y": np.arange(600) // 300}), "y") is None


def test_a_blood_pressure_is_not_called_an_identifier():
    column = replace(make_column("BP", [f"{100 + n}/{60 + n % 50}" for n in range(ROWS)]), kind=Kind.TEXT)
    assert why_no_predictor(column) == "two numbers in each cell"


def test_a_class_of_the_patient_or_a_count_is_not_taken_for_the_outcome():
    table = make_table({"kyphosis": ILL, "NYHA class": WHOLE % 4, "crp": NOISE, "vertebra": WHOLE % 15})
    assert suggest_outcome(table) == "kyphosis"


def test_the_patient_is_taken_from_part_of_a_code():
    codes = [f"S{row // 4:02}_{row % 4}" for row in range(ROWS)]
    table = with_suggested_patient(make_table({"recording": codes, "x": NOISE, "y": ILL}), "y")
    study = suggest_study(table, "y")
    assert (study.predictors, table.column(study.patient).profile.distinct) == (("x",), 30)


def test_repeated_patients_that_the_user_waves_away_get_a_serious_note():
    table = make_table({"patient": PERSON, "x": NOISE, "y": ILL})
    notes = {note.code: note.severity for note in study_notes(table, suggest_study(table, "y", patient=""))}
    assert notes["patients-not-set"] is Severity.SERIOUS


def test_a_giveaway_is_left_out_unless_included_and_is_noted_either_way():
    table = make_table({"x": NOISE, "treated": (ILL == "yes").astype(int), "y": ILL})
    for include, predictors, words in (
        ((), ("x",), "not used"),
        (["treated"], ("x", "treated"), "leave it out"),
    ):
        study = suggest_study(table, "y", include=include)
        [note] = study_notes(table, study)
        assert (study.predictors, note.code) == (predictors, "gives-outcome-away")
        assert words in note.text
        assert (note.severity is Severity.SERIOUS) == bool(include)


def test_the_column_that_picks_the_test_rows_is_no_predictor():
    table = make_table({"x": NOISE, "lot": WHOLE, "y": ILL})
    assert suggest_study(table, "y", validation=RowsWhere(Condition("LOT", "<", "20"))).predictors == ("x",)


def test_only_a_model_needs_a_usable_predictor():
    table = make_table({"n": np.arange(ROWS), "y": COIN})
    with pytest.raises(FourfoldError, match=r"no usable predictor of 'y'.*'n' \(a row counter\)"):
        suggest_study(table, "y")
    assert suggest_study(table, "y", candidates=[ScoreCandidate("n", "n")]).predictors == ()


def test_scores_and_verdicts_are_found_by_name():
    columns = {"age": WHOLE, "risk score": NOISE, "rapid test": np.where(COIN, "pos", "neg"), "y": ILL}
    assert suggest_existing(make_table(columns), "y") == ("risk score", "rapid test")
