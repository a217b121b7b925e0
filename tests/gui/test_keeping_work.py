import stat

import pytest
from PySide6.QtWidgets import QApplication

from gui.error_dialog import show_unexpected
from gui.preferences import recent_projects
from tests.gui.application import wait_until
from tests.gui.user import field_named, press, type_in


@pytest.fixture
def worked(app, clinic, tmp_path):
    source = tmp_path / "clinic.csv"
    source.write_bytes(clinic.read_bytes())
    app.analyse(source)
    type_in(app.results.bar.number, "0.3")
    app.settle()
    return app


def measures(app):
    app.show("Metrics")
    return app.rows()


def test_a_project_reopens_with_the_same_numbers_without_its_source(worked, launch, tmp_path):
    worked.menu("Save project")
    assert "patients' data" in worked.dialog.windowTitle()
    worked.choose_file(tmp_path / "study")
    worked.settle()
    assert worked.window.windowTitle() == "study – Fourfold"
    assert recent_projects() == [tmp_path / "study.fourfold"]
    (tmp_path / "clinic.csv").unlink()
    again, runs = launch(), []
    again.session.running_changed.connect(runs.append)
    press(again.window, "study")
    again.settle()
    assert again.results.bar.number.text() == "0.3"
    assert measures(again) == measures(worked)
    assert not runs


def test_quitting_asks_about_unsaved_work(worked, tmp_path):
    worked.menu("Quit")
    worked.answer("Cancel")
    assert worked.window.isVisible()
    worked.menu("Quit")
    worked.answer("Save")
    worked.choose_file(tmp_path / "study.fourfold")
    wait_until(worked.window.isHidden)
    assert (tmp_path / "study.fourfold").exists()


def test_other_data_replaces_unsaved_work_only_when_the_user_agrees(worked, clinic):
    worked.to_question(clinic)
    worked.finish()
    assert "not saved" in worked.text()
    assert worked.session.inputs.table.source.name == "clinic.csv"
    worked.answer("Don't save")
    worked.settle()
    assert clinic.name in worked.text()


def test_a_save_that_fails_says_so_and_keeps_the_work(worked, tmp_path):
    (tmp_path / "gone").mkdir()
    worked.save_as(tmp_path / "gone" / "study.fourfold")
    (tmp_path / "gone").rename(tmp_path / "moved")
    type_in(worked.results.bar.number, "0.4")
    worked.menu("Quit")
    worked.answer("Save")
    worked.settle()
    assert "folder does not exist" in worked.text()
    assert worked.window.isVisible()
    assert worked.saving.unsaved


def test_a_damaged_project_leaves_the_open_work_alone(worked, tmp_path):
    (tmp_path / "bad.fourfold").write_bytes(b"PK half of it")
    before = measures(worked)
    worked.open(tmp_path / "bad.fourfold")
    worked.answer("Don't save")
    worked.settle()
    assert "is damaged" in worked.text()
    worked.answer("OK")
    assert measures(worked) == before


def test_undo_and_redo_move_the_threshold_and_the_settings(worked):
    at_first = measures(worked)
    type_in(field_named(worked.panel, "Folds"), "5")
    assert "no longer match" in worked.text()
    assert not worked.menu_entry("Report…").isEnabled()
    worked.menu("Undo")
    assert "no longer match" not in worked.text()
    worked.menu("Undo")
    assert worked.results.bar.number.text() == "0.5"
    worked.menu("Redo")
    assert measures(worked) == at_first


def test_work_is_recovered_after_a_crash_and_the_copy_goes_on_a_clean_exit(worked, launch, tmp_path):
    before = measures(worked)
    worked.saving.copy_timer.start(0)
    wait_until(lambda: not worked.saving.copy_timer.isActive() and not worked.session.jobs.busy)
    [copy] = (tmp_path / "recovery").glob("*/work.fourfold")
    assert (stat.S_IMODE(copy.stat().st_mode), stat.S_IMODE(copy.parent.stat().st_mode)) == (0o600, 0o700)
    assert "did not close properly" not in launch().text()
    # A crash leaves the lock without a process that holds it.
    (copy.parent / "lock").unlink()
    again = launch()
    press(again.window, "Recover it")
    again.settle()
    assert measures(again) == before
    again.menu("Quit")
    again.answer("Don't save")
    wait_until(again.window.isHidden)
    assert not list((tmp_path / "recovery").iterdir())


def test_update_from_file_reruns_the_study_on_newer_rows(worked, clinic, tmp_path):
    (tmp_path / "newer.csv").write_text("".join(clinic.read_text().splitlines(keepends=True)[:301]))
    worked.menu("Update from file…")
    worked.choose_file(tmp_path / "newer.csv")
    worked.settle()
    assert "300 rows" in worked.text()
    assert worked.session.complete
    assert worked.results.bar.number.text() == "0.3"


def test_a_newer_file_without_the_studys_columns_is_refused_by_name(worked, tmp_path):
    (tmp_path / "other.csv").write_text("age,CRP\n50,12\n61,140\n")
    before = measures(worked)
    worked.menu("Update from file…")
    worked.choose_file(tmp_path / "other.csv")
    worked.settle()
    assert "lacks the columns 'sepsis'" in worked.text()
    worked.answer("OK")
    assert worked.session.complete
    assert measures(worked) == before


def test_an_unexpected_error_quotes_no_cell_and_the_work_can_be_saved(worked, tmp_path):
    cell = "Patient " + "Q"
    try:
        float(cell)
    except ValueError as error:
        show_unexpected(worked.window, error, worked.window.menus.save)
    worked.answer("Copy details")
    assert "ValueError" in QApplication.clipboard().text()
    assert cell not in QApplication.clipboard().text()
    worked.answer("Save project")
    worked.choose_file(tmp_path / "study.fourfold")
    worked.settle()
    assert (tmp_path / "study.fourfold").exists()
