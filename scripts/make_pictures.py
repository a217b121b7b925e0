"""Drives the window through the help's walk-throughs and saves their pictures, which the README uses too.

xvfb-run -a -s "-screen 0 1366x768x24" uv run scripts/make_pictures.py
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from engine.examples import EXAMPLES
from engine.jobs.workers import Workers
from gui.help_window import FOLDER
from gui.theme import THEME
from tests.gui.application import Application
from tests.gui.user import click, click_line, field_named, pick, press

CLINIC, BREAST_CANCER = EXAMPLES[0].path, EXAMPLES[1].path


def photograph(app: Application, name: str) -> None:
    app.settle()
    # Painting once lets wrapped text find its height.
    (app.dialog or app.window).grab()
    app.settle()
    path = FOLDER / f"{name}.png"
    (app.dialog or app.window).grab().save(str(path))
    with Image.open(path) as picture:
        framed = ImageOps.expand(picture.convert("RGB"), 2, THEME.colours.outline)
    framed.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def judge(app: Application, *columns: str) -> None:
    """Turns the tick of each of these columns on or off."""
    listing = app.dialog.question_page.purpose.columns.view
    for column in columns:
        click_line(listing, column)
        app.settle()


def biomarker(app: Application, _: Path) -> None:
    wizard = app.to_question(CLINIC)
    press(wizard, "Build a model")
    judge(app, "risk score", "CRP", "procalcitonin")
    photograph(app, "question")
    app.finish()
    pick(app.results.bar.candidate, "procalcitonin")
    pick(app.results.bar.rules, "Miss at most 5% of cases in")
    app.show("Density")
    photograph(app, "threshold")
    app.show("Compare", "ROC curves")
    photograph(app, "markers-compared")


def models(app: Application, _: Path) -> None:
    app.analyse(BREAST_CANCER)
    click(app.panel.add_button)
    photograph(app, "add-models")
    app.answer("Add a sensible set to compare")
    app.settle()
    app.show("Compare")
    photograph(app, "ranking")
    app.show("Model", "Importance")
    photograph(app, "importance")


def second_hospital(app: Application, folder: Path) -> None:
    header, *rows = CLINIC.read_text(encoding="utf-8").splitlines(keepends=True)
    for name, south in (("our hospital.csv", False), ("their hospital.csv", True)):
        lines = [header, *(row for row in rows if (",South," in row) == south)]
        cells = [line.split(",") for line in lines]
        (folder / name).write_text("".join(",".join([row[0], *row[2:]]) for row in cells), encoding="utf-8")
    wizard = app.to_question(folder / "our hospital.csv")
    judge(app, "risk score")
    pick(field_named(wizard, "How to validate"), "A second file")
    click(field_named(wizard, "Choose the file to test on"))
    app.choose_file(folder / "their hospital.csv")
    photograph(app, "second-file")
    app.finish()
    app.show("Calibration")
    photograph(app, "calibration")


def summary(app: Application, _: Path) -> None:
    app.analyse(CLINIC)
    photograph(app, "summary")


if __name__ == "__main__":
    application = QApplication([])
    THEME.apply(application, dark=False)
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    with Workers() as workers, tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        for walk in (biomarker, models, second_hospital, summary):
            app = Application(workers)
            walk(app, Path(scratch))
            app.window.work.end()
            app.throw_away()
