"""The menu bar, with its shortcuts and when each entry can be used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from engine.examples import EXAMPLES
from gui.preferences import THEMES, apply_theme, forget_projects, recent_projects, theme_name
from gui.widgets import literal

if TYPE_CHECKING:
    from gui.main_window import MainWindow
    from gui.session import Session

Key = QKeySequence.StandardKey
Usable = Callable[["Session"], bool]


def _has_data(session: "Session") -> bool:
    return session.inputs is not None


def _has_results(session: "Session") -> bool:
    return session.complete


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._usable: dict[QAction, Usable] = {}
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_analysis(bar.addMenu("&Analysis"))
        self._fill_export(bar.addMenu("E&xport"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def follow(self, session: "Session") -> None:
        for action, usable in self._usable.items():
            action.setEnabled(usable(session))

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        key: Key | str = "",
        usable: Usable | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)])
        action.triggered.connect(lambda: act())
        if usable:
            action.setEnabled(False)
            self._usable[action] = usable
        return action

    def _fill_file(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Open…", lambda: window.work.opening.choose_file(), Key.Open)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(lambda: self._fill_recent(recent))
        examples = menu.addMenu("Open an &example")
        for example in EXAMPLES:
            self._add(examples, literal(example.title), partial(window.open_file, example.path))
        add("&Paste a table…", lambda: window.work.opening.paste(), "Ctrl+Shift+V")
        add("&Type in a 2×2 table…", lambda: window.work.opening.type_counts(), Key.New)
        menu.addSeparator()
        self.save = add("&Save project", lambda: window.work.saving.save(), Key.Save, _has_data)
        add("Save project &as…", lambda: window.work.saving.save_as(), "Ctrl+Shift+S", _has_data)
        menu.addSeparator()
        add("&Close", window.close_work, Key.Close, _has_data)
        add("&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self, menu: QMenu) -> None:
        def forget() -> None:
            forget_projects()
            self._window.start_page.show_recent()

        menu.clear()
        for path in recent_projects():
            self._add(menu, literal(path.name), partial(self._window.open_file, path))
        menu.addSeparator()
        self._add(menu, "Clear this list", forget).setEnabled(bool(recent_projects()))

    def _fill_edit(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Undo", lambda: window.work.session.undo(), Key.Undo, lambda s: s.history.can_go_back)
        add("&Redo", lambda: window.work.session.redo(), Key.Redo, lambda s: s.history.can_go_forward)
        menu.addSeparator()
        copy = "&Copy this figure or table"
        add(copy, lambda: window.work.space.results.copy_current(), "Ctrl+Shift+C", _has_results)

    def _fill_analysis(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Run", lambda: window.work.space.panel.run(), "Ctrl+R", lambda s: _has_data(s) and not s.running)
        add("&Stop", lambda: window.work.session.stop(), "Ctrl+.", lambda s: s.running)
        menu.addSeparator()
        add("&Change the data or question…", lambda: window.work.opening.change_data(), "Ctrl+D", _has_data)
        add("&Update from file…", lambda: window.work.opening.choose_update(), "", lambda s: s.from_file)

    def _fill_export(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu, usable=_has_results)
        add("&Report…", lambda: window.work.export_report(), "Ctrl+Shift+R")
        add("&This figure or table…", lambda: window.work.space.results.save_current(), "Ctrl+E")
        add("Figure of several &panels…", lambda: window.work.export_panels())
        add("&All figures and tables…", lambda: window.work.export_all(), "Ctrl+Shift+E")

    def _fill_view(self, menu: QMenu) -> None:
        themes = QActionGroup(menu)
        for name, text in THEMES.items():
            action = themes.addAction(self._add(menu, text, partial(apply_theme, name)))
            action.setCheckable(True)
            action.setChecked(name == theme_name())

    def _fill_help(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("Fourfold &help", window.show_help, "F1")
        add("&Glossary", lambda: window.show_help("glossary"))
        menu.addSeparator()
        add("&About Fourfold", window.show_about).setMenuRole(QAction.MenuRole.AboutRole)
