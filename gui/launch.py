"""Opens the window. Only Qt is loaded before it is on screen."""

import sys
from pathlib import Path

from gui.system_libraries import what_is_lacking


def open_window(file: Path | None) -> int:
    if lacking := what_is_lacking():
        sys.stderr.write(f"{lacking}\n")
        return 2
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from engine import VERSION
    from gui.background import Background
    from gui.error_dialog import show_unexpected
    from gui.main_window import MainWindow
    from gui.preferences import apply_theme
    from resources import RESOURCES

    application = QApplication(sys.argv[:1])
    application.setOrganizationName("Fourfold")
    application.setApplicationName("Fourfold")
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName("fourfold")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "fourfold.svg")))
    apply_theme()
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme())
    background = Background()
    window = MainWindow(background, file)
    if sys.platform == "darwin":
        # Finder hands over a double-clicked file as an event of the application.
        application.installEventFilter(window)
    sys.excepthook = lambda _, error, __: show_unexpected(window, error, window.menus.save)
    window.show()
    try:
        return application.exec()
    finally:
        background.close()
