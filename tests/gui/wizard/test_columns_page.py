import numpy as np
from PySide6.QtCore import Qt

from engine.recipe import Kind
from tests.gui.user import click, click_line, click_row, field_named, pick, press, shown_text, type_in

MEASURED = np.random.default_rng(1).integers(70, 130, 90)
FEW = np.arange(90) % 11 == 4
STAGES = ["early", "late", "middle", "early", "late"] * 18


def select(user, name):
    click_line(user.turn_to("Columns").columns.view, name)
    return user.columns.details


def test_a_typing_slip_is_corrected_and_the_file_stays_as_it_was(drive, saved):
    path = saved(pulse=[*MEASURED[:13], "8o", *MEASURED[14:]])
    before = path.read_bytes()
    user = drive(path)
    assert "Some values in 'pulse'" in shown_text(user.turn_to("Question").question)
    press(user.question, "Review")
    user.settle()
    type_in(field_named(user.columns, "Row 14 of pulse"), "80")
    assert user.finish().table.column("pulse").values[13] == 80
    assert path.read_bytes() == before


def test_one_click_declares_a_missing_code_in_every_column(drive, saved):
    user = drive(saved(pulse=np.where(FEW, -9, MEASURED), glucose=np.where(FEW, -9, MEASURED[::-1])))
    press(select(user, "pulse"), "Do so in all 2 columns where it stands out")
    table = user.finish().table
    assert [table.column(name).profile.missing for name in ("pulse", "glucose")] == [FEW.sum()] * 2


def test_columns_are_searched_and_changed_together(drive, saved):
    user = drive(saved(**{f"gene {n}": np.roll(MEASURED, n) for n in range(40)})).turn_to("Columns")
    type_in(user.columns.search, "GENE")
    assert "40 of 43 columns" in shown_text(user.columns)
    press(user.columns, "Select all")
    pick(user.columns.details.role, "Not used")
    assert user.finish().study.predictors == ("age", "crp")


def test_a_number_becomes_a_category_with_a_chosen_reference(drive, saved):
    user = drive(saved(ward=MEASURED % 4))
    pick(select(user, "ward").kind, "Category")
    user.settle()
    pick(user.columns.details.reference, "2")
    ward = user.finish().table.column("ward")
    assert (ward.kind, ward.levels[0]) == (Kind.CATEGORY, "2")


def test_classes_are_merged_and_separated_again(drive, saved):
    user = drive(saved(stage=STAGES))
    editor = select(user, "stage").classes
    click_row(editor.list, 1)
    click_row(editor.list, 2, Qt.KeyboardModifier.ControlModifier)
    press(editor, "Merge selected")
    user.settle()
    assert editor.list.item(1).text() == "late or middle  ·  54 rows"
    press(editor, "Separate")
    assert user.finish().table.column("stage").levels == ("early", "late", "middle")


def test_classes_are_put_in_order(drive, saved):
    user = drive(saved(stage=STAGES))
    editor = select(user, "stage").classes
    click(editor.ordered)
    user.settle()
    click_line(editor.list, "middle")
    click(editor.up)
    stage = user.finish().table.column("stage")
    assert (stage.ordered, stage.levels) == (True, ("early", "middle", "late"))


def test_a_condition_keeps_rows_and_one_that_keeps_none_is_taken_back(drive, saved):
    user = drive(saved(stage=STAGES)).turn_to("Columns")
    field = user.columns.row_filter.field
    pick(field.column, "stage")
    for value in ("late", "unheard of"):
        type_in(field.value, value, enter=False)
        field.value.completer().popup().hide()
        press(user.columns, "Apply")
        user.settle()
        assert "36 of 90 rows kept" in shown_text(user.columns)
    assert "No row" in shown_text(user.wizard.errors)
    assert user.finish().table.row_count == 36


def test_a_file_that_changed_meanwhile_is_not_taken_in_silently(drive, saved):
    user = drive(saved(pulse=MEASURED))
    saved(pulse=MEASURED + 1)
    type_in(select(user, "pulse").missing_codes, "999")
    user.settle()
    assert "clinic.csv has changed since it was read" in shown_text(user.wizard.errors)
    assert user.finish().table.column("pulse").values[0] == MEASURED[0]
