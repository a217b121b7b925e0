import pytest

from engine.evaluation.counts import counts_inputs, typed_counts
from gui.counts_dialog import CountsDialog
from tests.gui.user import field_named, press, shown_text, type_in, unnamed_controls

CELLS = ("True positives", "False positives", "False negatives", "True negatives")


@pytest.fixture
def typed(qtbot):
    def type_counts(*texts):
        dialog = CountsDialog()
        qtbot.addWidget(dialog)
        dialog.show()
        for name, text in zip(CELLS, texts, strict=True):
            type_in(field_named(dialog, name), text, enter=False)
        return dialog

    return type_counts


def test_each_count_lands_in_its_cell_however_thousands_are_grouped(typed):
    dialog = typed("90", "1,200", "10", "8 700")
    assert unnamed_controls(dialog) == []
    assert dialog.total.text() == "10,000"
    type_in(field_named(dialog, "Prevalence in per cent"), "2,5")
    assert (typed_counts(dialog.inputs()), dialog.prevalence()) == ((90, 1200, 10, 8700), 0.025)


@pytest.mark.parametrize("text", ["-1", "2.5", "ten"])
def test_what_is_no_count_is_named(typed, text):
    dialog = typed("5", "5", text, "5")
    assert "False negatives must be a whole number" in shown_text(dialog)
    assert not dialog.accept_button.isEnabled()


def test_a_table_without_cases_stays_open_and_says_why(typed):
    dialog = typed("0", "5", "0", "5")
    press(dialog, "Show results")
    assert "Nobody has the condition" in shown_text(dialog)


def test_earlier_counts_are_filled_in_to_be_corrected(qtbot):
    dialog = CountsDialog(earlier=counts_inputs(1, 2, 3, 4, 0.07))
    qtbot.addWidget(dialog)
    dialog.show()
    type_in(field_named(dialog, "False negatives"), "30")
    assert (typed_counts(dialog.inputs()), dialog.prevalence()) == ((1, 2, 30, 4), 0.07)
