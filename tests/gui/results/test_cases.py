import csv
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.study import CrossValidation
from gui.results.row_table import RowTable
from tests.gui.results.pane_user import LEFT, column_of, rows_of
from tests.gui.results.studies import ILL, MARKER, markers, models
from tests.gui.user import field_named, pick, press, type_in
from tests.tables import make_column


def listed(user):
    user.settle()
    return [int(number) for number in column_of(user.page.table, "Row")]


def numbers_of(mask):
    return (np.flatnonzero(mask) + 1).tolist()


def click_heading(table, place):
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(place) + 20, 8))


def click_cell(plot, cell):
    places = (QPoint(x, y) for x in range(0, plot.width(), 9) for y in range(0, plot.height(), 9))
    QTest.mouseClick(plot, LEFT, pos=next(p for p in places if plot._cell_at(p.toPointF()) == cell))


@pytest.fixture
def cases(user):
    user.run(markers())
    type_in(user.bar.number, "55")
    return user.show("Cases")


def test_each_row_is_listed_with_its_truth_score_and_verdict(user, cases):
    assert listed(user) == list(range(1, len(ILL) + 1))
    assert column_of(cases.table, "True outcome") == np.where(ILL, "yes", "no").tolist()
    assert [float(text) for text in column_of(cases.table, "Score for yes")] == MARKER.tolist()
    assert column_of(cases.table, "Predicted class") == np.where(MARKER >= 55, "yes", "no").tolist()


def test_a_click_on_a_cell_of_the_matrix_lists_its_rows_whatever_was_filtered_before(user, cases):
    type_in(cases.filters.search, "true")
    click_cell(user.show("Confusion matrix").frame.plot, (1, 0))
    assert user.page is cases
    assert listed(user) == numbers_of(ILL & (MARKER < 55))
    press(cases, "Show all")
    assert len(listed(user)) == len(ILL)


def test_the_summary_matrix_leads_to_held_out_rows_even_after_training_rows_were_seen(user):
    inputs = models("knn")
    candidate = replace(inputs.study.candidates[0], settings=(("k", 1),))
    user.run(replace(inputs, study=replace(inputs.study, candidates=(candidate,))))
    user.show("Cases")
    pick(field_named(user.pane, "Rows"), "Training")
    press(user.page, "Mistakes only")
    assert listed(user) == []
    user.show("Summary").cell_clicked.emit(1, 0)
    assert len(listed(user)) > 0
    assert "held-out rows" in user.page.sentence.text()


def test_filters_narrow_the_list(user, cases):
    press(cases, "Mistakes only")
    assert listed(user) == numbers_of((MARKER >= 55) != ILL)
    pick(cases.filters.called, "yes")
    wrongly_flagged = numbers_of(~ILL & (MARKER >= 55))
    assert listed(user) == wrongly_flagged
    assert f"{len(wrongly_flagged)} of 160 rows" in cases.sentence.text()
    type_in(cases.filters.search, str(wrongly_flagged[-1]))
    assert listed(user) == wrongly_flagged[-1:]
    type_in(cases.filters.search, "nobody")
    assert listed(user) == []
    assert not cases.save_button.isEnabled()


def test_a_heading_sorts_both_ways_by_mouse_and_by_keyboard(user, cases):
    click_heading(cases.table, 2)
    assert listed(user) == (np.argsort(MARKER, kind="stable") + 1).tolist()
    assert not cases.table.selectionModel().hasSelection()
    cases.table.setCurrentIndex(cases.table.model().index(0, 2))
    QTest.keyClick(cases.table, Qt.Key.Key_Space)
    assert listed(user) == (np.argsort(-MARKER, kind="stable") + 1).tolist()


def test_the_rows_are_saved_as_they_are_listed(user, cases, tmp_path):
    press(cases, "Mistakes only")
    click_heading(cases.table, 2)
    shown = listed(user)
    press(cases, "Save rows")
    user.choose_file(tmp_path / "mistakes.csv")
    with (tmp_path / "mistakes.csv").open(newline="") as file:
        assert [int(row["Row"]) for row in csv.DictReader(file)] == shown


def test_selected_rows_are_copied_under_their_headings(cases):
    cases.table.setFocus()
    cases.table.selectRow(2)
    QTest.keyClick(cases.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    heading, line = QApplication.clipboard().text().splitlines()
    assert heading.startswith("Row\tTrue outcome")
    assert line.split("\t") == rows_of(cases.table)[2]


def test_repeated_validation_says_that_rows_are_listed_again(user):
    user.run(models(validation=CrossValidation(3, repeats=2)))
    assert "once for each repeat" in user.show("Cases").sentence.text()
    assert len(listed(user)) == 2 * len(ILL)


def test_a_million_rows_are_read_only_where_they_are_in_sight(qtbot, monkeypatch):
    table, asked = RowTable("Cases"), set()
    qtbot.addWidget(table)
    column = make_column("Row", np.arange(1, 1_000_001))
    table.show_rows([column], np.arange(1_000_000))
    text = table.rows.text
    monkeypatch.setattr(table.rows, "text", lambda row, place: asked.add(row) or text(row, place))
    table.show()
    table.selectAll()
    table.scrollToBottom()
    table.grab()
    assert 999_999 in asked
    assert len(asked) < 100


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([1234567, -2], ["1234567", "−2"]),
        ([0.5, 0.25, np.nan], ["0.50", "0.25", ""]),
        ([1 / 3, 1], ["0.3333", "1.0000"]),
        ([0.00001234, 0.002], ["0.00001234", "0.002000"]),
    ],
)
def test_numbers_line_up_and_small_ones_keep_their_digits(qtbot, values, texts):
    table = RowTable("Cases")
    qtbot.addWidget(table)
    table.show_rows([make_column("x", values)], np.arange(len(values)))
    assert column_of(table, "x") == texts
