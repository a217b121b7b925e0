"""Misuses the window at random. No action may raise, and no result on display may be stale unmarked.

FOURFOLD_SEEDS=1-50 tries more seeds than the usual few.
"""

import os

import pytest

from engine.examples import EXAMPLES
from engine.jobs import Job
from engine.pipeline import analyse
from engine.presentation.content import Grid, Plot
from engine.presentation.subject import subject
from gui.results.view_page import ViewPage
from tests.gui.application import wait_until
from tests.gui.misuser import Misuser
from tests.gui.user import click, field_named, type_in

FIRST, LAST = map(int, os.environ.get("FOURFOLD_SEEDS", "1-3").split("-"))
STEPS = 70


def assert_nothing_stale(app, fresh):
    """What is on display is marked as out of date, or is what a new run of the present settings gives."""
    session = app.session
    if not app.results.tabs.isVisible():
        return
    if session.stale:
        assert app.results.banner.isVisible()
        assert not app.menu_entry("Report…").isEnabled()
        return
    if session.inputs not in fresh:
        fresh[session.inputs] = analyse(Job(), session.inputs)
    key = app.results.bar.candidate.currentData()
    expected = subject(fresh[session.inputs].choosing(**vars(session.choices)), key)
    assert (subject(session.analysis, key).point.confusion == expected.point.confusion).all()
    assert session.analysis.choices == session.choices
    page = app.results.page
    if isinstance(page, ViewPage) and isinstance(page.frame.content, Plot | Grid):
        content = page.view.build(session.analysis)
        numbers = isinstance(content, Plot) and page.numbers_button.isChecked()
        assert page.frame.content.caption == (content.numbers() if numbers else content).caption


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_actions_raise_nothing_and_leave_nothing_stale(app, seed, tmp_path):
    app.analyse(EXAMPLES[seed % len(EXAMPLES)].path)
    misuser, fresh = Misuser(app, seed, tmp_path), {}
    for _ in range(STEPS):
        misuser.act()
        app.settle()
        if app.window.isHidden():
            return
        assert_nothing_stale(app, fresh)


@pytest.mark.parametrize("answer", ["Save", "Don't save"])
def test_quitting_in_the_middle_of_a_run_ends_it(app, clinic, tmp_path, answer):
    app.analyse(clinic)
    type_in(field_named(app.panel, "Repeats"), "100")
    click(app.panel.run_button)
    assert app.session.running
    app.menu("Quit")
    app.answer(answer)
    if answer == "Save":
        app.choose_file(tmp_path / "study.fourfold")
    wait_until(app.window.isHidden)
    assert not app.session.jobs.busy
    assert (tmp_path / "study.fourfold").exists() == (answer == "Save")
