import csv

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtWidgets import QApplication

from engine.jobs import Job
from engine.reading.read import read_table
from engine.run import Inputs
from engine.study import CrossValidation, HoldOut, ModelCandidate, Study
from tests.gui.results.pane_user import column_of, rows_of
from tests.gui.results.studies import COLUMNS, ILL, MARKER, counts_at, markers, models
from tests.gui.user import field_named, pick, press, type_in
from tests.tables import make_table

WINE = {
    "fixed acidity": "6.272519",
    "volatile acidity": "0.320575",
    "citric acid": "0.337822",
    "residual sugar": "1.826563",
    "chlorides": "0.04905",
    "free sulfur dioxide": "14.049163",
    "total sulfur dioxide": "131.985948",
    "density": "0.993997",
    "pH": "3.298497",
    "sulphates": "0.59256",
    "alcohol": "9.505158",
}
DESIGN = np.column_stack([np.ones(len(ILL)), MARKER, COLUMNS["age"], COLUMNS["sex"] == "male"])


@pytest.fixture(scope="module")
def logit():
    return sm.Logit(ILL, DESIGN).fit(disp=False)


def classify(user, **values):
    part = user.show("Classify").part
    for name, text in values.items():
        field = field_named(part, name)
        pick(field, text) if name == "sex" else type_in(field, text, enter=False)
    press(part, "Classify")
    user.settle()
    return part


def classify_file(user, path, columns):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    part = user.show("Classify", "A whole file").part
    press(part, "Choose…")
    user.choose_file(path)
    return part


def test_the_published_wine_has_its_three_neighbours_and_is_classed_as_6(user, data):
    table = read_table(Job(), data / "winequality-white.csv")
    knn = ModelCandidate("knn", "knn", (("k", 3),))
    user.run(Inputs(table, Study("quality", (), tuple(WINE), (knn,), CrossValidation(2))))
    view = classify(user, **WINE).view
    assert view.called.text() == "quality = 6"
    assert [row[:2] for row in rows_of(view.grid.tables[0])] == [["2", "6"], ["9", "6"], ["2077", "5"]]


def test_a_case_gets_the_probability_that_statsmodels_gives_and_its_parts(user, logit):
    user.run(models())
    part = classify(user, marker="66,5", age="70", sex="male")
    [expected] = logit.predict([[1, 66.5, 70, 1]])
    assert part.view.called.text() == "outcome = yes"
    assert f"{100 * expected:.1f}%" in user.text()
    parts = {row[0]: row[-1] for row in rows_of(part.view.grid.tables[0])}
    assert parts.keys() >= {"marker", "age", "sex"}
    assert parts["This case"] == f"{np.log(expected / (1 - expected)):.2f}"
    press(part, "Copy")
    user.settle()
    assert f"yes: {100 * expected:.1f}%" in QApplication.clipboard().text()


def test_a_verdict_follows_the_threshold_and_the_model_and_goes_when_a_value_changes(user):
    user.run(models("logistic", "tree"))
    part = classify(user, marker="66.5", age="70", sex="male")
    type_in(user.bar.number, "0.99")
    user.settle()
    assert part.view.called.text() == "outcome = no"
    pick(user.bar.candidate, "Decision tree")
    user.settle()
    assert "marker" in rows_of(part.view.grid.tables[0])[0][1]
    assert "Decision tree classes" in user.text()
    type_in(field_named(part, "age"), "30", enter=False)
    assert not part.view.isVisible()
    assert not part.copy_button.isEnabled()


def test_an_unusual_or_empty_value_is_pointed_out_and_a_wrong_one_refused(user):
    user.run(models())
    classify(user, marker="665", sex="female")
    assert "'marker' is outside the range" in user.text()
    assert "'age' is empty" in user.text()
    part = classify(user, marker="6x")
    assert "'6x' is not a number" in user.text()
    assert field_named(part, "marker").text() == "6x"


def test_a_marker_is_set_against_its_threshold(user):
    user.run(markers())
    type_in(user.bar.number, "55")
    assert classify(user, marker="55").view.called.text() == "outcome = yes"
    assert classify(user, marker="54.9").view.called.text() == "outcome = no"


def test_what_is_typed_outlasts_other_tabs_but_not_other_data(user):
    user.run(models())
    classify(user, marker="66.5")
    user.show("ROC")
    type_in(user.bar.number, "0.2")
    assert field_named(user.show("Classify"), "marker").text() == "66.5"
    assert "probability ≥ 0.2" in user.page.part.view.rule.text()
    user.run(models())
    assert field_named(user.show("Classify"), "marker").text() == ""


def test_the_fields_of_a_wide_table_come_a_page_at_a_time_and_all_count(user):
    noise = {f"x{at}": values for at, values in enumerate(np.random.default_rng(1).normal(size=(30, 160)))}
    study = Study("outcome", ("yes",), tuple(noise), (ModelCandidate("lda", "lda"),), CrossValidation(2))
    user.run(Inputs(make_table(COLUMNS | noise), study))
    part = user.show("Classify").part
    type_in(field_named(part, "x0"), "100", enter=False)
    press(part, "Next")
    classify(user, x29="-100")
    assert "'x0' is outside" in user.text()
    assert "'x29' is outside" in user.text()


def test_a_file_is_classified_whatever_its_columns_order_and_case_and_can_be_saved(user, logit, tmp_path):
    user.run(models())
    new = {"SEX": COLUMNS["sex"], "ward": ["=1+1"] * len(ILL), "Age": COLUMNS["age"], "marker": MARKER}
    part = classify_file(user, tmp_path / "new.csv", new)
    shown = [float(text) for text in column_of(part.table, "Probability of yes")]
    assert shown == pytest.approx(logit.predict(DESIGN), abs=1e-4)
    assert not part.evaluate_button.isVisible()
    type_in(user.bar.number, "0.2")
    user.settle()
    press(part, "Save rows")
    user.choose_file(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        saved = [row["Predicted class"] for row in csv.DictReader(file)]
    assert saved == np.where(logit.predict(DESIGN) >= 0.2, "yes", "no").tolist()


def test_a_missing_column_is_refused_by_name_and_an_unseen_category_reported(user, tmp_path):
    user.run(models())
    part = classify_file(user, tmp_path / "a.csv", {"marker": [50, 60.5], "sex": ["male", "female"]})
    assert "'age'" in user.text()
    assert not part.save_button.isEnabled()
    classify_file(user, tmp_path / "b.csv", {"marker": [50, 60.5], "sex": ["male", "other"], "age": [60, 61]})
    assert column_of(part.table, "Remarks") == ["", "unseen category"]


def test_a_file_with_the_outcome_is_evaluated_at_the_frozen_threshold_and_undo_goes_back(user, tmp_path):
    inputs = markers()
    user.run(inputs)
    threshold = float(user.bar.number.text())
    shifted = COLUMNS | {"marker": (MARKER + 5).round(1)}
    press(classify_file(user, tmp_path / "second.csv", shifted), "Evaluate on this file")
    user.settle()
    assert user.pane.tabs.current == "summary"
    assert "rows of the test file" in user.text()
    table = user.show("Confusion matrix", "Table").frame.grid.tables[0]
    assert [int(cell) for row in rows_of(table)[:2] for cell in row[1:3]] == counts_at(threshold - 5)
    user.session.undo()
    assert user.session.inputs is inputs
    assert not user.session.choices.thresholds


def test_evaluating_keeps_the_model_that_classified_the_file(user, tmp_path):
    user.run(models(validation=HoldOut()))
    part = classify_file(user, tmp_path / "second.csv", COLUMNS)
    classified = column_of(part.table, "Probability of yes")
    press(part, "Evaluate on this file")
    user.settle()
    assert "by the user" not in user.text()
    assert "beforehand" in user.text()
    assert column_of(user.show("Cases").table, "Probability of yes") == classified
