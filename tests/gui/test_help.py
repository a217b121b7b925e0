import re

from PySide6.QtWidgets import QPlainTextEdit

from engine.measures.catalogue import MEASURES
from gui.about_dialog import AboutDialog
from gui.help_window import FOLDER, PAGES, HelpWindow
from gui.system_libraries import what_is_lacking
from tests.gui.user import click_line, type_in


def test_the_glossary_holds_every_hover_text(app):
    app.menu("Glossary")
    window = app.window.findChild(HelpWindow)
    text = window.page.toPlainText()
    assert all(measure.explanation in text for measure in MEASURES.values())
    type_in(window.search, "brier", enter=False)
    assert window.page.textCursor().selectedText() == "Brier"


def test_every_page_opens_and_its_pictures_and_links_exist(app):
    app.menu("Fourfold help")
    window = app.window.findChild(HelpWindow)
    for title in PAGES.values():
        click_line(window.contents, title)
        assert window.page.toPlainText().startswith(title)
    targets = [
        name for page in FOLDER.glob("*.md") for name in re.findall(r"]\((.+?)\)", page.read_text("utf-8"))
    ]
    assert len(targets) > 6
    assert [name for name in targets if not (FOLDER / name).exists()] == []


def test_about_gives_the_licences(app):
    app.menu("About Fourfold")
    about = app.window.findChild(AboutDialog)
    click_line(about.names, "scikit-learn")
    assert "BSD" in about.findChild(QPlainTextEdit).toPlainText()


def test_a_missing_system_library_is_named_by_its_package(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("gui.system_libraries._loads", lambda library: "cursor" not in library)
    assert "sudo apt install libxcb-cursor0\n" in what_is_lacking()
