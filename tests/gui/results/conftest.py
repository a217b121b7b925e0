import pytest

from tests.gui.results.pane_user import PaneUser


@pytest.fixture
def user(session, qtbot):
    made = PaneUser(session)
    qtbot.addWidget(made.pane, before_close_func=lambda _: session.jobs.stop_all())
    return made
