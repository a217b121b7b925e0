import pytest
from openpyxl import Workbook

from tests.gui.user import click, click_line, pick, press, shown_text, type_in, unnamed_controls


def test_an_ordinary_file_needs_only_next_next_and_finish(drive, saved, qtbot):
    wizard = drive(saved(id=range(90))).wizard
    assert "90 rows · 4 columns" in shown_text(wizard)
    for text in ("Next", "Next", "Finish"):
        assert unnamed_controls(wizard) == []
        press(wizard, text)
    qtbot.waitUntil(lambda: not wizard.isVisible())
    study = wizard.inputs().study
    assert (study.outcome, study.positive, study.predictors) == ("outcome", ("yes",), ("age", "crp"))
    assert [each.key for each in study.candidates] == ["logistic"]


def test_pasted_cells_are_previewed(drive):
    model = drive("dose\tcured\n1,5\tyes\n2,5\tno\n").file.preview.model()
    assert [model.index(1, place).data() for place in (0, 1)] == ["2.5", "no"]


def test_each_guess_about_the_layout_can_be_changed_and_made_again(drive, saved):
    user = drive(saved())
    bar = user.file.layout_bar
    pick(bar.header_rows, "None")
    user.settle()
    assert "91 rows" in shown_text(user.file)
    type_in(bar.header_line, "12")
    user.settle()
    assert "80 rows" in shown_text(user.file)
    click(bar.guess)
    user.settle()
    assert "90 rows" in shown_text(user.file)


def test_another_sheet_brings_its_own_question(drive, tmp_path):
    book = Workbook()
    for sheet, outcome in ((book.active, "sepsis"), (book.create_sheet("R&D"), "stroke")):
        for row in (["age", outcome], [50, "yes"], [61, "no"], [47, "no"], [58, "yes"]):
            sheet.append(row)
    book.save(tmp_path / "two.xlsx")
    user = drive(tmp_path / "two.xlsx")
    pick(user.file.layout_bar.sheet, "R&D")
    assert user.finish().study.outcome == "stroke"


def test_an_unreadable_file_names_the_cause_and_can_be_read_again(drive, saved, tmp_path):
    (tmp_path / "clinic.csv").touch()
    user = drive(tmp_path / "clinic.csv")
    assert "empty" in shown_text(user.wizard.errors)
    assert not user.wizard.next_button.isEnabled()
    saved()
    press(user.wizard, "Read it again")
    assert user.finish().table.row_count == 90


def test_stop_ends_the_reading_and_says_so(drive, saved):
    user = drive(saved())
    pick(user.file.layout_bar.header_rows, "None")
    press(user.wizard, "Stop")
    assert "Reading was stopped." in shown_text(user.wizard)
    assert not user.wizard.next_button.isEnabled()


@pytest.mark.parametrize(("field", "text", "kept"), [("header_rows", "None", 0), ("encoding", "Greek", 1)])
def test_choices_for_a_column_outlive_another_layout_only_if_the_column_does(drive, saved, field, text, kept):
    user = drive(saved()).turn_to("Columns")
    click_line(user.columns.view, "age")
    type_in(user.columns.details.missing_codes, "50")
    pick(getattr(user.turn_to("File").file.layout_bar, field), text)
    user.settle()
    assert user.wizard.next_button.isEnabled()
    assert len(user.wizard.reading.table.recipe.rules) == kept
