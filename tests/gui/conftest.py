import pytest
from PySide6.QtCore import QSettings

from engine.jobs.workers import Workers
from gui.jobs import Jobs
from gui.theme import THEME


@pytest.fixture(scope="session")
def workers():
    with Workers(2) as started:
        yield started


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    qapp.setOrganizationName("Fourfold")
    qapp.setApplicationName("Fourfold")
    THEME.apply(qapp, dark=False)


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    monkeypatch.setattr("gui.recovery.recovery_folder", lambda: tmp_path / "recovery")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))


@pytest.fixture
def jobs(qapp, workers):
    made = Jobs(lambda: workers)
    yield made
    made.stop_all()


@pytest.fixture
def session(jobs):
    from gui.session import Session

    return Session(jobs)


@pytest.fixture
def launch(qapp, workers):
    """Opens a main window. Each is thrown away afterwards, whatever it was doing."""
    from tests.gui.application import Application

    opened = []

    def open_window(file=None):
        opened.append(Application(workers, file))
        return opened[-1]

    yield open_window
    for application in opened:
        application.throw_away()


@pytest.fixture
def app(launch):
    return launch()
