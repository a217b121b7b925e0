import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea

from engine.evaluation.counts import counts_inputs
from engine.run import Inputs
from engine.study import ScoreCandidate, Study
from gui.theme import THEME
from tests.gui.results.pane_user import rows_of
from tests.gui.results.studies import COLUMNS, ILL, MARKER, markers, models, three_classes
from tests.gui.user import click, field_named, open_dialog, pick, press, unnamed_controls
from tests.tables import make_table

CONTROL = Qt.KeyboardModifier.ControlModifier


def clipped(pane):
    """The controls outside scroll areas that are squeezed, or stick out of the pane."""
    scrolled = {
        part for area in pane.findChildren(QScrollArea) for part in area.findChildren(QAbstractButton)
    }
    return [
        button.text()
        for button in set(pane.findChildren(QAbstractButton)) - scrolled
        if button.isVisible()
        and button.text()
        and not (
            button.width() >= button.sizeHint().width()
            and pane.rect().contains(QRect(button.mapTo(pane, QPoint()), button.size()))
        )
    ]


@pytest.mark.parametrize(
    ("inputs", "present", "absent"),
    [
        (markers, {"ROC", "Thresholds", "Compare", "Cases"}, {"Model", "Calibration"}),
        (lambda: models("logistic", "tree"), {"Calibration", "Compare", "Model", "Classify"}, set()),
        (three_classes, {"ROC", "Density", "Model"}, {"Thresholds", "Compare"}),
        (lambda: counts_inputs(90, 30, 10, 170), {"Metrics", "Usefulness"}, {"ROC", "Cases", "Classify"}),
    ],
    ids=["markers", "models", "three classes", "counts"],
)
def test_every_view_that_applies_opens_whole_with_named_controls(user, inputs, present, absent):
    user.run(inputs())
    tabs = set(user.pane.tabs.labels.values())
    assert present <= tabs
    assert not absent & tabs
    for tab in user.pane.tabs.labels.values():
        page = user.show(tab)
        views = list(page.picker.labels.values()) if hasattr(page, "picker") else []
        for view in views if len(views) > 1 else [None]:
            user.show(tab, view)
            members = list(page.members.labels.values()) if hasattr(page, "members") else []
            for member in members if len(members) > 1 else [None]:
                if member:
                    press(page.members, member)
                    user.settle()
                    assert page.view.label == member
                if hasattr(page, "frame"):
                    assert page.frame.content, (tab, view)
                    assert page.sentence.text(), (tab, view)
                assert not unnamed_controls(user.pane), (tab, view)
                assert not clipped(user.pane), (tab, view)
                assert user.pane.size().toTuple() == (1066, 670), (tab, view)


def test_results_that_no_longer_match_say_so_and_cannot_be_copied_or_saved(user):
    inputs = markers()
    user.run(inputs)
    user.show("Cases")
    user.session.set_study(replace(inputs.study, candidates=inputs.study.candidates[:1]))
    QApplication.clipboard().setText("before")
    for tab in ("Cases", "Summary", "Metrics"):
        page = user.show(tab)
        assert "no longer match" in user.text()
        assert not page.copy_button.isEnabled()
        assert not page.save_button.isEnabled()
    table = page.frame.grid.tables[0]
    table.setFocus()
    table.selectRow(1)
    QTest.keyClick(table, Qt.Key.Key_C, CONTROL)
    assert "out of date" in open_dialog(user.pane).text()
    open_dialog(user.pane).close()
    assert QApplication.clipboard().text() == "before"
    user.session.undo()
    assert "no longer match" not in user.text()
    press(page, "Copy")
    user.settle()
    assert "Sensitivity" in QApplication.clipboard().text()


def test_a_run_that_fails_says_why_in_place_of_results(user):
    user.session.open(replace(markers(), table=make_table(COLUMNS | {"outcome": ["yes"] * len(ILL)})))
    assert "No results yet" in user.text()
    user.session.run()
    user.settle()
    assert user.session.error
    assert user.session.error in user.text()


def test_the_keyboard_reaches_the_tabs_and_then_each_control_from_the_top_down(user):
    user.run(markers())
    user.show("Metrics")
    user.pane.tabs.bar.setFocus()
    QTest.keyClick(user.pane.tabs.bar, Qt.Key.Key_Right)
    assert user.pane.tabs.current == "roc"
    user.settle()
    names = []
    while "Save image" not in names and len(names) < 30:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        focused = QApplication.focusWidget()
        names.append(focused.accessibleName() or focused.text())
    wanted = ["Model or test shown", "Threshold", "Threshold value", "ROC curve", "Smoothed curve", "Copy"]
    assert [name for name in names if name in wanted] == wanted
    first = user.page.picker.buttons["roc-curve"]
    first.setFocus()
    QTest.keyClick(first, Qt.Key.Key_Right)
    assert user.page.picker.current == "precision-recall"
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab, CONTROL)
    assert user.pane.tabs.current == "density"


def test_in_a_narrow_window_a_list_takes_the_place_of_the_tabs(user):
    user.run(models("logistic", "lda"))
    user.pane.resize(640, 670)
    user.settle()
    pick(user.pane.tabs.list, "Compare")
    user.settle()
    pills = user.page.picker.buttons.values()
    assert all(user.page.picker.rect().contains(pill.geometry()) for pill in pills)
    assert len({pill.y() for pill in pills}) > 1


def test_the_views_of_compare_fit_one_line(user):
    user.run(models("logistic", "lda"))
    picker = user.show("Compare").picker
    assert "Box plots" in picker.labels
    assert {pill.y() for pill in picker.buttons.values()} == {0}


def test_other_data_start_on_the_summary_and_a_rerun_stays_on_its_tab(user):
    user.run(markers())
    user.show("Metrics")
    user.session.run()
    user.settle()
    assert user.pane.tabs.current == "metrics"
    user.run(counts_inputs(9, 3, 1, 17))
    assert user.pane.tabs.current == "summary"


def test_each_measure_explains_itself_on_hover(user):
    user.run(markers())
    for table in user.show("Metrics").frame.grid.tables:
        for row, cells in enumerate(rows_of(table)):
            if cells[1] is not None:
                assert len(table.model().index(row, 0).data(Qt.ItemDataRole.ToolTipRole)) > 30, cells[0]


def test_names_that_look_like_markup_are_shown_as_they_are(user):
    name, positive = "<b>R&D</b> $x_$", "<i>ill"
    table = make_table({"outcome": np.where(ILL, positive, "well"), name: MARKER})
    user.run(Inputs(table, Study("outcome", (positive,), (), (ScoreCandidate(name, name),))))
    assert name in user.text()
    assert name in QTextDocumentFragment.fromHtml(user.bar.candidate.toolTip()).toPlainText()
    for tab in ("Summary", "ROC", "Cases", "Classify"):
        user.show(tab)
        labels = [label for label in user.pane.findChildren(QLabel) if "<" in label.text()]
        assert labels
        assert all(label.textFormat() is Qt.TextFormat.PlainText for label in labels)


def test_a_serious_note_is_read_before_the_summary_and_on_every_other_tab(user):
    inputs = models()
    user.run(replace(inputs, table=make_table(COLUMNS | {"age": 10.0 * ILL + MARKER / 100})))
    note = next(note for note in user.session.analysis.notes if note.code == "gives-outcome-away")
    [label] = [each for each in user.page.findChildren(QLabel) if each.text() == note.full_text]
    assert label.mapTo(user.pane, QPoint()).y() < user.page.paragraph.mapTo(user.pane, QPoint()).y()
    user.show("Metrics")
    click(user.pane.notes.toggle)
    user.settle()
    assert note.full_text in user.text()


def test_a_view_names_the_positive_class_and_the_rows_it_shows(user):
    user.run(models())
    user.show("Confusion matrix")
    assert "outcome = yes. Measured on 160 held-out rows" in user.page.context.text()
    pick(field_named(user.pane, "Rows"), "Training")
    assert "160 training rows" in user.page.context.text()
    assert "160 held-out rows" in user.show("ROC").context.text()


def test_the_title_of_a_summary_figure_opens_it_on_its_tab(user):
    user.run(models())
    press(user.page, "Decision curve")
    assert (user.pane.tabs.current, user.page.picker.current) == ("usefulness", "decision-curve")


def test_a_figure_follows_the_theme_even_while_it_is_hidden(user, qapp):
    user.run(markers())
    plot = user.show("ROC").frame.plot
    user.show("Metrics")
    try:
        THEME.apply(qapp, dark=True)
        user.show("ROC")
        assert plot.grab().toImage().pixelColor(1, 1).name() == THEME.colours.surface
    finally:
        THEME.apply(qapp, dark=False)


def test_nothing_of_an_earlier_run_is_kept(user):
    user.run(models())
    for tab in ("ROC", "Metrics", "Thresholds", "Cases", "Classify", "Model", "Summary"):
        user.show(tab)
    earlier = weakref.ref(user.session.analysis.run), weakref.ref(user.session.analysis.inputs.table)
    user.run(markers())
    gc.collect()
    assert [each() for each in earlier] == [None, None]
