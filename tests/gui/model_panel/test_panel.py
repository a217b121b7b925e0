from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.models.catalogue import MODELS, SENSIBLE_SET
from engine.run import Inputs
from engine.study import CrossValidation, HoldOut, Imbalance, LabelCandidate, ModelCandidate, Transform
from engine.suggestions.study import suggest_study
from gui.model_panel.model_dialog import ModelDialog
from gui.model_panel.panel import ModelPanel
from tests.gui.user import (
    click,
    click_line,
    field_named,
    open_dialog,
    pick,
    press,
    shown_text,
    type_in,
    unnamed_controls,
)
from tests.tables import make_table

ILL = np.arange(60) % 3 == 0
RANDOM = np.random.default_rng(0)
CRP = np.exp(RANDOM.normal(ILL, 1))
TABLE = make_table(
    {
        "crp": CRP,
        "age": RANDOM.integers(30, 80, 60),
        "dipstick": np.where(CRP > 1.5, "blue", "white"),
        "sepsis": np.where(ILL, "yes", "no"),
    }
)
INPUTS = Inputs(TABLE, suggest_study(TABLE, "sepsis", validation=CrossValidation(3)))


@pytest.fixture
def panel(qtbot, session):
    made = ModelPanel(session)
    qtbot.addWidget(made)
    session.open(INPUTS)
    made.resize(300, 700)
    with qtbot.waitActive(made):
        made.show()
    return made


@pytest.fixture
def finished(qtbot, session):
    return lambda: qtbot.waitUntil(lambda: not session.running, timeout=120_000)


def add(panel, *texts):
    click(panel.add_button)
    dialog = open_dialog(panel)
    for text in texts:
        press(dialog, text)


def keys(session):
    return [each.key for each in session.inputs.study.candidates]


def test_the_panel_states_the_question_and_each_result(panel, finished):
    assert "sepsis = yes (33%)\n60 rows · 3 predictors" in shown_text(panel)
    assert unnamed_controls(panel) == []
    press(panel, "Run")
    assert panel.progress.isVisible()
    finished()
    assert panel.candidates.rows["logistic"].result.text().startswith("AUC 0.")


def test_a_score_column_is_added_and_shown(panel, session, finished):
    add(panel, "Score or probability column…")
    click_line(open_dialog(panel).columns.view, "crp")
    press(open_dialog(panel), "Add")
    finished()
    click(panel.candidates.rows["crp"].button)
    assert session.analysis.shown.key == "crp"
    panel.candidates.rows["crp"].menu.actions()[0].trigger()
    dialog = open_dialog(panel)
    assert dialog.direction.currentText() == "Decide from the data: higher values"
    pick(dialog.direction, "Lower values")
    press(dialog, "Apply and run")
    finished()
    assert session.analysis.shown.higher_is_positive is False


def test_several_models_are_added_at_once(panel, session):
    add(panel, "Linear discriminant", "Decision tree", "Add 2 models")
    assert (keys(session), session.running) == (["logistic", "lda", "tree"], True)
    press(panel, "Stop")
    assert not session.running
    assert panel.candidates.rows["tree"].result.text() == "not run"


def test_one_click_adds_a_sensible_set(panel, session):
    add(panel, "Add a sensible set to compare")
    assert keys(session) == list(SENSIBLE_SET)


def test_a_second_model_of_a_kind_asks_for_its_own_predictors(panel, session, finished):
    add(panel, "Logistic regression", "Add 1 model")
    form = open_dialog(panel).predictors
    click_line(form.list.view, "dipstick")
    pick(form.shape, "as its logarithm")
    press(open_dialog(panel), "Apply and run")
    second = session.inputs.study.candidates[1]
    assert (second.predictors, second.transforms) == (("crp", "age"), (("crp", Transform.LOG),))
    finished()
    assert len({row.name.text() for row in panel.candidates.rows.values()}) == 2


def test_a_setting_out_of_range_is_refused_in_the_dialog(panel, session):
    add(panel, "Nearest neighbours", "Add 1 model")
    panel.candidates.rows["knn"].menu.actions()[0].trigger()
    dialog = open_dialog(panel)
    type_in(field_named(dialog, "Neighbours (k)"), "0")
    assert "must be a whole number" in shown_text(dialog)
    type_in(field_named(dialog, "Neighbours (k)"), "3")
    assert keys(session) == ["logistic", "knn:k=3"]


@pytest.mark.parametrize("name", MODELS)
def test_an_untouched_settings_dialog_changes_nothing(qtbot, name):
    dialog = ModelDialog(None, INPUTS, ModelCandidate(name, name))
    qtbot.addWidget(dialog)
    dialog.show()
    assert unnamed_controls(dialog) == []
    press(dialog, "Apply and run")
    assert (dialog.isVisible(), dialog.candidate) == (False, ModelCandidate(name, name))


def test_verdicts_that_mean_nothing_by_themselves_are_asked_about(panel, session):
    add(panel, "Verdict column…")
    click_line(open_dialog(panel).columns.view, "dipstick")
    press(open_dialog(panel), "Add")
    dialog = open_dialog(panel)
    pick(dialog.meanings["blue"], "yes")
    pick(dialog.meanings["white"], "no")
    press(dialog, "Apply and run")
    assert session.inputs.study.candidates[1].meanings == (("blue", "yes"), ("white", "no"))


def test_a_failed_candidate_says_why_and_the_delete_key_removes_it(panel, session, finished):
    candidates = (*INPUTS.study.candidates, LabelCandidate("dipstick", "dipstick"))
    session.set_study(replace(INPUTS.study, candidates=candidates))
    press(panel, "Run")
    finished()
    row = panel.candidates.rows["dipstick"]
    assert "'blue' and 'white'" in shown_text(row)
    row.button.setFocus()
    QTest.keyClick(row.button, Qt.Key.Key_Delete)
    assert keys(session) == ["logistic"]


def test_other_validation_makes_results_stale_until_it_is_undone(panel, session, finished):
    press(panel, "Run")
    finished()
    pick(panel.validation.method, "Random hold-out")
    pick(panel.validation.unit, "rows")
    assert session.inputs.study.validation == HoldOut(18)
    assert "The settings have changed" in shown_text(panel)
    session.undo()
    session.undo()
    assert panel.validation.method.currentText() == "Cross-validation"
    assert "The settings have changed" not in shown_text(panel)


def test_run_waits_for_a_complete_validation(panel):
    pick(panel.validation.method, "Leave out one site")
    assert not panel.run_button.isEnabled()
    pick(panel.validation.site, "dipstick")
    assert panel.run_button.isEnabled()
    assert "2 predictors" in shown_text(panel)


def test_the_options_reach_the_study(panel, session):
    press(panel, "More options")
    for text in ("Keep copies of a row together", "Use complete rows only", "Best predictors only"):
        press(panel, text)
    type_in(panel.options.best, "2")
    type_in(panel.options.seed, "5")
    pick(panel.options.imbalance, "Give the rare class")
    changes = {"keep_copies_together": False, "complete_rows": True, "select_best": 2, "seed": 5}
    assert session.inputs.study == replace(INPUTS.study, imbalance=Imbalance.WEIGHTS, **changes)


def test_tab_goes_down_the_panel(panel, qtbot):
    add(panel, "Decision tree", "Add 1 model")
    press(panel, "Stop")
    qtbot.wait(1)
    panel.change_button.setFocus()
    stops = []
    for _ in range(10):
        panel.focusNextChild()
        stops.append(panel.focusWidget())
    rows = [part for row in panel.candidates.rows.values() for part in (row.button, row.more)]
    form = panel.validation
    assert stops == [
        panel.add_button,
        *rows,
        form.method,
        form.folds,
        form.repeats,
        panel.more_button,
        panel.run_button,
    ]
