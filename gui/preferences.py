"""What is remembered between launches: the theme, recent projects and the last folder."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from gui.theme import THEME, system_is_dark

THEMES = {"system": "Same as the &system", "light": "&Light", "dark": "&Dark"}
_MOST_RECENT = 8


def theme_name() -> str:
    return str(QSettings().value("theme", "system"))


def apply_theme(name: str = "") -> None:
    if name:
        QSettings().setValue("theme", name)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    THEME.apply(application, {"light": False, "dark": True}.get(theme_name(), system_is_dark()))


def recent_projects() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(path) for path in stored] if isinstance(stored, list) else []


def remember_project(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_projects()])
    QSettings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def forget_projects() -> None:
    QSettings().remove("recent")


def last_folder() -> Path:
    return Path(str(QSettings().value("folder", str(Path.home()))))


def remember_folder(folder: Path) -> None:
    QSettings().setValue("folder", str(folder))
