import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from tests.gui.results.pane_user import LEFT, column_of, place_of, rows_of
from tests.gui.results.studies import ILL, counts_at, markers, models
from tests.gui.user import field_named, pick, type_in


def matrix(user):
    table = user.show("Confusion matrix", "Table").frame.grid.tables[0]
    return [int(cell) for row in rows_of(table)[:2] for cell in row[1:3]]


def test_a_typed_threshold_drives_every_tab_even_those_seen_before(user):
    user.run(markers())
    for tab in ("Confusion matrix", "Metrics", "Density", "Cases"):
        user.show(tab)
    type_in(user.bar.number, "47,5")
    user.settle()
    tn, fp, fn, tp = counts_at(47.5)
    assert column_of(user.page.table, "Result").count("false positive") == fp
    assert matrix(user) == [tn, fp, fn, tp]
    measures = {row[0]: row[1] for row in rows_of(user.show("Metrics").frame.grid.tables[0])}
    assert measures["Sensitivity"] == f"{tp / (tp + fn):.4f}"
    assert f"{fp} of {tn + fp}" in user.show("Density").sentence.text()
    user.show("Summary")
    assert f"{100 * tn / (tn + fp):.1f}%" in user.text()


def test_a_drag_on_the_density_moves_the_figure_at_once_and_is_one_step_to_undo(user):
    user.run(markers())
    before = user.bar.number.text()
    plot = user.show("Density").frame.plot
    picture, height = plot.picture, plot.picture.drawn.axes.get_ylim()[1] / 2
    QTest.mousePress(plot, LEFT, pos=place_of(plot, 45, height))
    pressed = plot.grab().toImage()
    QTest.mouseMove(plot, place_of(plot, 70, height))
    assert plot.picture is picture
    assert plot.grab().toImage() != pressed
    assert float(user.bar.number.text()) == pytest.approx(70, abs=0.3)
    QTest.mouseRelease(plot, LEFT, pos=place_of(plot, 70, height))
    assert matrix(user) == counts_at(float(user.bar.number.text()))
    user.session.undo()
    assert user.bar.number.text() == before


def test_a_click_on_the_roc_curve_takes_the_threshold_of_that_point(user):
    user.run(markers())
    tn, fp, fn, tp = counts_at(48)
    plot = user.show("ROC").frame.plot
    QTest.mouseClick(plot, LEFT, pos=place_of(plot, fp / (tn + fp), tp / (tp + fn)))
    assert matrix(user) == [tn, fp, fn, tp]


def test_the_slider_answers_to_the_mouse_and_the_arrow_keys(user):
    user.run(models())
    slider = user.bar.slider
    QTest.keyClick(slider, Qt.Key.Key_Right)
    assert user.bar.number.text() == "0.51"
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 4, slider.height() // 2))
    assert float(user.bar.number.text()) == pytest.approx(0.25, abs=0.03)
    assert f"probability ≥ {user.bar.number.text()}" in user.text()


def test_a_rule_meets_the_sensitivity_that_is_typed(user):
    user.run(markers())
    pick(user.bar.rules, "Miss at most")
    type_in(user.bar.rule_value, "80")
    assert "20%" in user.bar.rules.currentText()
    assert 0.8 <= matrix(user)[3] / ILL.sum() < 0.85


def test_each_candidate_keeps_its_own_threshold(user):
    user.run(markers())
    type_in(user.bar.number, "44")
    pick(user.bar.candidate, "age")
    assert user.bar.number.text() != "44"
    pick(user.bar.candidate, "marker")
    assert user.bar.number.text() == "44"


@pytest.mark.parametrize(
    ("inputs", "typed", "reason"),
    [(models, "30", "from 0 to 1"), (markers, "high", "a number"), (markers, "1,250", "two ways")],
)
def test_a_threshold_that_cannot_be_taken_is_refused_with_the_reason(user, inputs, typed, reason):
    user.run(inputs())
    before = user.bar.number.text()
    type_in(user.bar.number, typed)
    assert reason in QToolTip.text()
    assert user.bar.number.text() == before
    assert not user.session.choices.thresholds
    QToolTip.hideText()


def test_a_probability_can_be_typed_as_a_percentage(user):
    user.run(models())
    type_in(user.bar.number, "30%")
    assert user.bar.number.text() == "0.3"


def test_predictive_values_follow_a_typed_prevalence(user):
    user.run(markers())
    type_in(user.bar.number, "55")
    user.show("Usefulness")
    type_in(field_named(user.pane, "Prevalence in per cent"), "2")
    tn, fp, fn, tp = counts_at(55)
    found, false_alarms = 0.02 * tp / (tp + fn), 0.98 * fp / (tn + fp)
    shown = rows_of(user.page.frame.grid.tables[0])[0][-1]
    assert shown.startswith(f"{100 * found / (found + false_alarms):.1f}%")


@pytest.mark.parametrize("height", [0, 19])
def test_a_click_at_the_edge_of_the_slider_ends_its_drag(user, height):
    user.run(models())
    slider = user.bar.slider
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 4, height))
    assert not slider.isSliderDown()
    assert user.bar.number.text() != "0.5"
    user.session.undo()
    assert user.bar.number.text() == "0.5"


@pytest.mark.parametrize("ending", ["another tab", "release outside"])
def test_a_drag_that_ends_off_the_plot_is_kept_as_a_step(user, ending):
    user.run(markers())
    before = user.bar.number.text()
    plot = user.show("Density").frame.plot
    QTest.mousePress(plot, LEFT, pos=place_of(plot, 60, plot.picture.drawn.axes.get_ylim()[1] / 2))
    if ending == "another tab":
        user.pane.tabs.step(1)
    QTest.mouseRelease(plot, LEFT, pos=QPoint(-40, -40))
    user.settle()
    assert user.page.frame.content
    assert float(user.bar.number.text()) == pytest.approx(60, abs=0.3)
    user.session.undo()
    assert user.bar.number.text() == before
