import numpy as np
import pytest

from gui.wizard.wizard import ImportWizard
from tests.gui.user import click


class Driver:
    """Waits, as a user does, for the wizard to have taken in each step."""

    file = property(lambda self: self.wizard.file_page)
    columns = property(lambda self: self.wizard.columns_page)
    question = property(lambda self: self.wizard.question_page)

    def __init__(self, qtbot, jobs, source, inputs):
        self._qtbot, self._jobs = qtbot, jobs
        self.wizard = ImportWizard(jobs, source, inputs=inputs)
        qtbot.addWidget(self.wizard)
        with qtbot.waitActive(self.wizard):
            self.wizard.show()
        self.settle()

    def settle(self):
        self._qtbot.waitUntil(lambda: not self._jobs.busy, timeout=60_000)
        self._qtbot.wait(1)

    def turn_to(self, page):
        self.settle()
        click(self.wizard.steps[("File", "Columns", "Question").index(page)])
        self.settle()
        return self

    def finish(self):
        self.turn_to("Question")
        with self._qtbot.waitSignal(self.wizard.accepted, timeout=60_000):
            click(self.wizard.next_button)
        return self.wizard.inputs()


@pytest.fixture
def drive(qtbot, jobs):
    return lambda source, inputs=None: Driver(qtbot, jobs, source, inputs)


@pytest.fixture
def saved(tmp_path):
    """Saves 90 rows: an age, a marker, these columns and, unless it is among them, the outcome."""

    def save(name="clinic.csv", **columns):
        ill = np.arange(90) % 3 == 0
        random = np.random.default_rng(0)
        usual = {"age": random.integers(30, 80, 90), "crp": (random.normal(9, 1, 90) + ill).round(2)}
        table = {**usual, **columns, "outcome": columns.get("outcome", np.where(ill, "yes", "no"))}
        rows = [list(table), *zip(*table.values(), strict=True)]
        (tmp_path / name).write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
        return tmp_path / name

    return save
