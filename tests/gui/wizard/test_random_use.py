import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QWidget

from tests.gui.user import click, click_row, pick, type_in

TEXTS = ("", "1", "9,5", "-9", "_", "yes", "<b>&")
LEAVING = ("Cancel", "Finish", "Choose…", "Stop")


def act(chance, wizard):
    kinds = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)
    usable = [
        w for w in wizard.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible() and w.isEnabled()
    ]
    widget = chance.choice([w for w in usable if not isinstance(w.parent(), kinds)])
    if isinstance(widget, QComboBox):
        pick(widget, widget.itemText(chance.randrange(widget.count())))
    elif isinstance(widget, QLineEdit):
        type_in(widget, chance.choice(TEXTS))
    elif isinstance(widget, QAbstractButton):
        if widget.text() not in LEAVING:
            click(widget)
    elif rows := widget.model().rowCount():
        modifier = chance.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier])
        click_row(widget, chance.randrange(rows), modifier)


@pytest.mark.parametrize("seed", [5, 8, 14])
def test_hasty_clicking_raises_nothing_and_finishes_with_what_is_shown(drive, saved, qtbot, seed):
    rows = np.arange(90)
    path = saved(
        visit=[f"P{row // 3}_{row % 3}" for row in rows],
        stage=np.array(["I", "II", "III", ""])[rows % 4],
        grade=rows % 5,
        pulse=["8o", *(60 + rows[1:] % 37)],
    )
    user, chance = drive(path), random.Random(seed)
    for _ in range(10):
        user.turn_to(chance.choice(["Columns", "Question"]))
        for _ in range(8):
            act(chance, user.wizard)
            if chance.random() < 0.5:
                user.settle()
        if not user.wizard.steps[1].isEnabled():
            user.settle()
        if not user.wizard.steps[1].isEnabled():
            click(user.file.layout_bar.guess)
    user.turn_to("Question")
    if user.wizard.next_button.isEnabled():
        outcome = user.question.outcome
        ticked = tuple(name for name, choice in outcome.class_buttons.items() if choice.isChecked())
        study = user.finish().study
        assert (study.outcome, study.positive) == (outcome.outcome.currentText(), ticked)
    else:
        assert user.wizard.waiting_for.text()
