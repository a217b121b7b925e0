from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from engine.recipe import Condition
from engine.study import HoldOut, LabelCandidate, ModelCandidate, RowsWhere, ScoreCandidate, SecondFile
from engine.suggestions.classes import class_rows
from gui.forms.verdicts import following_names
from tests.gui.user import click, click_line, open_dialog, pick, press, shown_text, type_in

ILL = np.arange(90) % 3 == 0
GRADES = np.arange(90) % 4


def test_a_bare_code_is_asked_and_can_be_answered_by_keyboard(drive, saved, qtbot):
    user = drive(saved(outcome=ILL.astype(int))).turn_to("Question")
    assert not user.wizard.next_button.isEnabled()
    assert "Say which class of 'outcome' is the condition." in shown_text(user.wizard)
    assert user.wizard.focusWidget().accessibleName() == "0, 60 rows (67%)"
    QTest.keyClick(user.wizard.focusWidget(), Qt.Key.Key_Space)
    with qtbot.waitSignal(user.wizard.accepted, timeout=60_000):
        QTest.keyClick(user.wizard.focusWidget(), Qt.Key.Key_Return)
    assert user.wizard.inputs().study.positive == ("0",)


def test_the_rarer_class_is_filled_in_and_said_to_be_a_guess(drive, saved):
    user = drive(saved(outcome=np.where(ILL, "squamous", "adeno"))).turn_to("Question")
    assert "The rarer class is suggested." in shown_text(user.question)
    assert user.finish().study.positive == ("squamous",)


def test_grades_are_set_against_none(drive, saved):
    user = drive(saved(outcome=GRADES)).turn_to("Question")
    press(user.question, "Some classes against the rest")
    user.settle()
    click(user.question.outcome.class_buttons["1"])
    assert user.finish().study.positive == ("2", "3")


def test_numbered_classes_can_be_declared_to_have_no_order(drive, saved):
    user = drive(saved(outcome=GRADES)).turn_to("Question")
    assert user.question.outcome.editor.ordered.isChecked()
    click(user.question.outcome.editor.ordered)
    outcome = user.finish().table.column("outcome")
    assert (outcome.levels, outcome.ordered) == (("0", "1", "2", "3"), False)


def test_a_number_is_cut_into_an_outcome(drive, saved):
    user = drive(saved()).turn_to("Question")
    form = user.question.outcome
    pick(form.outcome, "crp")
    user.settle()
    assert "Cut it at a value" in shown_text(user.wizard)
    type_in(form.cut, "9,5")
    user.settle()
    click(form.class_buttons["≥ 9.5"])
    study = user.finish().study
    assert (study.outcome, study.positive) == ("crp", ("≥ 9.5",))


def test_a_copy_of_the_outcome_is_left_out(drive, saved):
    user = drive(saved(treated=ILL.astype(int))).turn_to("Question")
    assert "'treated' would give 'outcome' away and is left out" in shown_text(user.question)
    assert user.finish().study.predictors == ("age", "crp")


@pytest.mark.parametrize(("answer", "kept"), [("No, leave out", False), ("Yes, keep", True)])
def test_finish_waits_for_a_word_on_a_measurement_that_separates_the_classes(drive, saved, answer, kept):
    user = drive(saved(culture=10 * ILL + np.arange(90) / 100)).turn_to("Question")
    assert not user.wizard.next_button.isEnabled()
    press(user.question, answer)
    assert ("culture" in user.finish().study.predictors) is kept


def test_the_patient_is_taken_from_part_of_a_code_unless_the_user_says_no(drive, saved):
    path = saved(visit=[f"P{row // 3:02}-{row % 3}" for row in range(90)])
    inputs = drive(path).finish()
    assert inputs.table.column(inputs.study.patient).profile.distinct == 30
    user = drive(path, inputs)
    assert "'P00-0' becomes 'P00'" in shown_text(user.question)
    pick(user.question.patient.column, "No, each row")
    study = user.finish().study
    assert (study.patient, study.predictors) == (None, ("age", "crp"))


def test_a_marker_is_judged_in_cases_and_controls_without_a_model(drive, saved):
    user = drive(saved()).turn_to("Question")
    click(user.question.purpose.judge)
    click_line(user.question.purpose.columns.view, "crp")
    click(user.question.purpose.build)
    click(user.question.sampling.case_control)
    user.settle()
    assert "Nothing is trained" in shown_text(user.question)
    type_in(user.question.sampling.prevalence, "120")
    assert not user.wizard.next_button.isEnabled()
    type_in(user.question.sampling.prevalence, "2")
    study = user.finish().study
    assert (study.candidates, study.case_control, study.prevalence) == (
        (ScoreCandidate("crp", "crp"),),
        True,
        0.02,
    )


def test_test_rows_are_picked_by_a_column(drive, saved):
    user = drive(saved(lot=GRADES)).turn_to("Question")
    form = user.question.validation
    pick(form.method, "Test rows")
    pick(form.condition.column, "lot")
    pick(form.condition.operator, "<")
    type_in(form.condition.value, "0")
    assert "No row meets it" in shown_text(form)
    type_in(form.condition.value, "1")
    assert "23 rows for testing, 67 for training." in shown_text(form)
    assert user.question.purpose.predictors.text() == "from 2 predictors"
    assert user.finish().study.validation == RowsWhere(Condition("lot", "<", "1"))


def test_a_second_file_follows_later_choices_for_the_first(drive, saved):
    user = drive(saved(pulse=70 + GRADES)).turn_to("Question")
    pick(user.question.validation.method, "A second file")
    user.question.validation.second_file.load(saved("other.csv", pulse=70 + GRADES % 2))
    click_line(user.turn_to("Columns").columns.view, "pulse")
    type_in(user.columns.details.missing_codes, "71")
    inputs = user.finish()
    assert inputs.study.validation == SecondFile()
    assert inputs.test_table.column("pulse").profile.missing == 45


@pytest.mark.parametrize("file_is_there", [True, False])
def test_coming_back_and_changing_nothing_keeps_the_whole_study(drive, saved, file_is_there):
    path = saved(id=range(90))
    first = drive(path).finish()
    candidates = (ModelCandidate("knn:k=3", "knn", (("k", 3),)), ScoreCandidate("crp", "crp", None, False))
    study = replace(
        first.study, predictors=("crp", "id"), candidates=candidates, validation=HoldOut(20), seed=7
    )
    again = drive(path if file_is_there else None, replace(first, study=study)).finish()
    assert (again.study, again.table) == (study, first.table)


def test_names_and_classes_stay_plain_text(drive, saved):
    user = drive(saved(outcome=np.where(ILL, "R&D", "<b>x"), **{"<i>copy": ILL.astype(int)}))
    for page in ("Columns", "Question"):
        labels = user.turn_to(page).wizard.findChildren(QLabel)
        assert {each.textFormat() for each in labels if "<" in each.text()} == {Qt.TextFormat.PlainText}
    buttons = user.question.outcome.class_buttons
    assert buttons["R&D"].shortcut().isEmpty()
    assert "&lt;b&gt;x" in buttons["<b>x"].toolTip()


def test_tab_goes_through_the_questions_in_the_order_they_are_read(drive, saved):
    wizard = drive(saved()).turn_to("Question").wizard
    wizard.question_page.outcome.outcome.setFocus()
    stops = []
    while wizard.focusNextChild() and wizard.focusWidget() is not wizard.steps[0] and len(stops) < 20:
        stops.append(wizard.focusWidget().accessibleName() or wizard.focusWidget().text())
    assert stops[:4] == [
        "Name the classes…",
        "yes, 30 rows (33%)",
        "As they came, before the outcome was known",
        "Column that names the patient",
    ]
    assert stops[-5:] == ["Folds", "Repeats", "Cancel", "Back", "Finish"]


def test_an_answer_given_with_the_arrow_keys_counts(drive, saved):
    user = drive(saved()).turn_to("Question")
    user.question.outcome.class_buttons["yes"].setFocus()
    QTest.keyClick(user.wizard.focusWidget(), Qt.Key.Key_Up)
    assert user.finish().study.positive == ("no",)
    user = drive(saved(outcome=GRADES)).turn_to("Question")
    user.question.outcome.keep_each.setFocus()
    QTest.keyClick(user.wizard.focusWidget(), Qt.Key.Key_Right)
    assert user.finish().study.positive == ("1", "2", "3")


def test_a_missing_code_declared_on_coming_back_reaches_the_second_file(drive, saved):
    path = saved(cholesterol=200 + GRADES)
    user = drive(path).turn_to("Question")
    pick(user.question.validation.method, "A second file")
    user.question.validation.second_file.load(saved("other.csv", cholesterol=0 * GRADES))
    user = drive(path, user.finish())
    click_line(user.turn_to("Columns").columns.view, "cholesterol")
    type_in(user.columns.details.missing_codes, "0")
    user.turn_to("Question")
    assert user.wizard.waiting_for.text() == ""
    assert user.finish().test_table.column("cholesterol").profile.missing == 90


def name_classes(user, names):
    user.settle()
    press(user.question, "Name the classes…")
    dialog = open_dialog(user.wizard)
    for old, new in names.items():
        type_in(dialog.fields[old], new, enter=False)
    click(dialog.apply_button)
    user.settle()
    return dialog


def test_codes_are_given_names_and_the_condition_and_verdicts_follow(drive, saved):
    called = np.where(np.arange(90) % 10 == 0, ILL, ~ILL).astype(int)
    user = drive(saved(reader=called, outcome=(~ILL).astype(int))).turn_to("Question")
    click(user.question.outcome.class_buttons["0"])
    name_classes(user, {"0": "tumour", "1": "benign"})
    name_classes(user, {"tumour": "cancer"})
    inputs = user.finish()
    assert inputs.study.positive == ("cancer",)
    assert [inputs.table.column("outcome").text(row) for row in (0, 1)] == ["cancer", "benign"]
    verdicts = following_names(LabelCandidate("reader", "reader"), inputs.table, "outcome", ("cancer",))
    assert dict(verdicts.meanings) == {"0": "cancer", "1": "benign"}


def test_a_class_cannot_take_the_name_of_another(drive, saved):
    user = drive(saved()).turn_to("Question")
    dialog = name_classes(user, {"yes": "No", "no": "yes"})
    assert "already stands for another class" in shown_text(dialog)
    dialog.reject()
    assert user.finish().table.recipe.rules == ()


def test_the_judged_markers_are_combined_in_one_model(drive, saved):
    user = drive(saved(lactate=np.arange(90) % 11 / 2)).turn_to("Question")
    form = user.question.purpose
    click(form.judge)
    for name in ("crp", "lactate"):
        click_line(form.columns.view, name)
        user.settle()
    click(form.combine)
    study = user.finish().study
    assert study.predictors == ("crp", "lactate")
    assert [each.key for each in study.candidates] == ["logistic", "crp", "lactate"]


def test_classes_with_one_name_become_one(drive, saved):
    user = drive(saved(outcome=GRADES)).turn_to("Question")
    press(user.question, "Some classes against the rest")
    name_classes(user, {"0": "none", "1": "disease", "2": "Disease", "3": "disease"})
    inputs = user.finish()
    assert inputs.study.positive == ("disease",)
    assert class_rows(inputs.table.column("outcome")) == {"none": 23, "disease": 67}
