from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QLineEdit, QMessageBox, QPushButton, QWidget

from engine.export.exhibits import build_exhibits, exhibits_of
from engine.jobs import Job
from gui.export import actions
from gui.export.frame import ExportDialog
from gui.export.progress import Confirmation, ExportProgress
from tests.engine.export import exported
from tests.tables import make_column

PATIENCE = 60_000


@pytest.fixture
def window(qtbot, jobs):
    made = QWidget()
    qtbot.addWidget(made)
    made.resize(1366, 768)
    made.show()
    return made


def content(name):
    analysis = exported.markers()
    exhibit = next(each for each in exhibits_of(analysis) if each.view.name == name)
    return build_exhibits(Job(), analysis, [exhibit])[0].content


def finished(jobs, analysis):
    return SimpleNamespace(analysis=analysis, complete=True, jobs=jobs)


def showing(parent, kind):
    return next((each for each in parent.findChildren(kind) if each.isVisible()), None)


def field(parent, name):
    return next(each for each in parent.findChildren(QWidget) if each.accessibleName() == name)


def press(parent, text):
    buttons = [each for each in parent.findChildren(QPushButton) if each.isVisible()]
    QTest.mouseClick(next(each for each in buttons if each.text().replace("&", "") == text), Qt.LeftButton)


def pick(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def name_the_file(parent, path):
    dialog = showing(parent, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def wait_for(qtbot, window, kind):
    qtbot.waitUntil(lambda: showing(window, kind) is not None, timeout=PATIENCE)
    return showing(window, kind)


def wait_for_label(qtbot, dialog, words):
    qtbot.waitUntil(
        lambda: any(words in each.text() for each in dialog.findChildren(QLabel)), timeout=PATIENCE
    )


def test_the_preview_follows_the_options_and_the_file_is_what_it_promised(qtbot, window, jobs, tmp_path):
    actions.save_content(window, jobs, content("roc-curve"))
    dialog = showing(window, ExportDialog)
    wait_for_label(qtbot, dialog, "2126 ×")
    assert field(dialog, "X axis").placeholderText() == "1 − specificity"
    assert not dialog.preview.image.allGray()
    pick(field(dialog, "Format"), "TIFF")
    pick(field(dialog, "Colours"), "Greyscale")
    pick(field(dialog, "Size"), "One column")
    wait_for_label(qtbot, dialog, "1004 ×")
    assert dialog.preview.image.allGray()
    press(dialog, "Save…")
    name_the_file(dialog, tmp_path / "figure")
    assert wait_for(qtbot, window, Confirmation).accessibleName() == "Saved figure.tiff"
    with Image.open(tmp_path / "figure.tiff") as image:
        assert (image.width, image.mode) == (1004, "L")

    actions.save_content(window, jobs, content("measures"))
    again = showing(window, ExportDialog)
    assert (field(again, "Size").currentText(), field(again, "Title").text()) == (
        "One column (85 mm)",
        "Measures: crp",
    )


def test_options_that_leave_no_room_are_explained_in_the_preview(qtbot, window, jobs):
    actions.save_content(window, jobs, content("roc-curve"))
    dialog = showing(window, ExportDialog)
    for name, value in (("Width", 40), ("Height", 40), ("Font size", 36)):
        field(dialog, name).setValue(value)
    qtbot.waitUntil(lambda: "no room" in dialog.preview.message, timeout=PATIENCE)
    assert field(dialog, "Size").currentText() == "Custom"


def test_a_figure_is_copied_as_an_image_and_a_table_as_a_table(qtbot, window, jobs):
    clipboard = QGuiApplication.clipboard()
    actions.copy_content(window, jobs, content("roc-curve"))
    qtbot.waitUntil(lambda: clipboard.image().width() == 2126, timeout=PATIENCE)
    actions.copy_content(window, jobs, content("measures"))
    qtbot.waitUntil(lambda: clipboard.text().startswith("Measure\t"), timeout=PATIENCE)
    assert "<table" in clipboard.mimeData().html()
    clipboard.clear()


def test_panels_can_be_removed_added_and_moved(qtbot, window, jobs, tmp_path):
    actions.export_panels(window, finished(jobs, exported.markers()))
    dialog = showing(window, ExportDialog)
    field(dialog, "Panels").setCurrentRow(1)
    for _ in range(3):
        press(dialog, "Remove")
    pick(field(dialog, "Add a panel"), "Compare: Ranking")
    QTest.mouseClick(field(dialog, "Move earlier"), Qt.LeftButton)
    caption = field(dialog, "Caption")
    qtbot.waitUntil(lambda: "(B) ROC curve" in caption.toPlainText(), timeout=PATIENCE)
    assert "(C)" not in caption.toPlainText()
    press(dialog, "Save numbers…")
    name_the_file(dialog, tmp_path / "numbers.xlsx")
    wait_for(qtbot, dialog, Confirmation)
    assert [name[0] for name in openpyxl.load_workbook(tmp_path / "numbers.xlsx").sheetnames] == ["A", "B"]


def test_the_report_has_the_title_and_the_views_that_were_ticked(qtbot, window, jobs, tmp_path):
    actions.export_report(window, finished(jobs, exported.markers()))
    dialog = showing(window, ExportDialog)
    field(dialog, "Title").selectAll()
    QTest.keyClicks(field(dialog, "Title"), "R&D <b> study")
    pick(field(dialog, "Format"), "Excel")
    views = field(dialog, "Figures and tables")
    for name in ("Grey zone", "All measures"):
        views.setCurrentItem(views.findItems(name, Qt.MatchRecursive)[0])
        QTest.keyClick(views, Qt.Key_Space)
    press(dialog, "Save report…")
    name_the_file(dialog, tmp_path / "study")
    wait_for(qtbot, window, Confirmation)
    text = exported.text_of(tmp_path / "study.xlsx")
    assert text.startswith("R&D <b> study")
    assert "grey zone: crp" in text
    assert "Measures: crp" not in text


def test_a_folders_files_are_replaced_only_after_a_yes(qtbot, window, jobs, tmp_path):
    folder = tmp_path / "images"
    folder.mkdir()
    (folder / "captions.txt").write_text("mine")
    actions.export_all(window, finished(jobs, exported.typed()))
    dialog = showing(window, ExportDialog)
    pick(field(dialog, "Format"), "SVG")
    for answer in ("Cancel", "Replace"):
        assert [each.read_text() for each in folder.iterdir()] == ["mine"]
        press(dialog, "Choose folder…")
        name_the_file(dialog, folder)
        press(showing(dialog, QMessageBox), answer)
        assert jobs.busy == (answer == "Replace")
    wait_for(qtbot, window, Confirmation)
    assert len(list(folder.glob("*.svg"))) == len(exhibits_of(exported.typed()))


def test_rows_are_saved_as_they_are_on_display(qtbot, window, jobs, tmp_path):
    actions.save_rows(window, jobs, "Cases", [make_column("Row", [1, 2, 3])], np.array([2, 0]))
    name_the_file(window, tmp_path / "cases.csv")
    wait_for(qtbot, window, Confirmation)
    assert (tmp_path / "cases.csv").read_text().split() == ['"Row"', "3", "1"]


def test_a_failed_export_says_why(qtbot, window, jobs, tmp_path):
    actions.save_rows(window, jobs, "Cases", [make_column("Row", [1])])
    name_the_file(window, tmp_path / "cases.doc")
    assert "End the name in .csv or .xlsx" in wait_for(qtbot, window, QMessageBox).text()


def test_stop_ends_the_job_without_a_word_of_success(qtbot, window, jobs):
    def endless(job):
        while True:
            job.progress(0.5, "Drawing")
            QTest.qSleep(20)

    ExportProgress(window, jobs, "Saving", endless, done=pytest.fail)
    press(wait_for(qtbot, window, ExportProgress), "Stop")
    assert not jobs.busy
    assert showing(window, QDialog) is None


@pytest.mark.parametrize("export", [actions.export_all, actions.export_panels, actions.export_report])
def test_stale_results_cannot_be_exported(window, export):
    export(window, SimpleNamespace(analysis=exported.typed(), complete=False, running=False, stale=True))
    assert "no longer match" in showing(window, QMessageBox).text()
    assert showing(window, ExportDialog) is None
