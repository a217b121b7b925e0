"""The question as it stands. Each answer, and each new table, brings fresh advice from a worker."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.jobs import Job, Shared
from engine.recipe import ColumnRule, PartOfColumn
from engine.study import Study
from engine.table import Table
from gui.jobs import Jobs, Task
from gui.wizard.advice import Advice, Answers, advise, earlier_answers
from gui.wizard.reading import Reading


class Draft(QObject):
    """`advice` is about `table`, which lags behind the reading's while the advice is worked out."""

    changed = Signal()

    def __init__(self, jobs: Jobs, reading: Reading, earlier: Study | None) -> None:
        super().__init__(reading)
        self.reading = reading
        self.answers = earlier_answers(earlier) if earlier else Answers()
        self.advice: Advice | None = None
        self.table: Table | None = None
        self.error = ""
        self._jobs, self._earlier = jobs, earlier
        self._restoring = earlier is not None
        self._shared: Shared[Table] | None = None
        self._task: Task | None = None
        self._outdated = False
        reading.changed.connect(self.follow_reading)

    @property
    def busy(self) -> bool:
        return self._task is not None or self.reading.busy

    def answer(self, **changes: Any) -> None:
        self.answers = replace(self.answers, **changes)
        self._ask()

    def choose_outcome(self, name: str) -> None:
        """A number that was cut to be the outcome becomes a number again."""
        earlier = self.advice.answers.outcome if self.advice else None
        if name != earlier:
            self.answer(outcome=name, positive=None, merging=False)
            if earlier:
                self.reading.change_rules([earlier], cut=None)

    def cut_outcome(self, name: str, value: float | None) -> None:
        if value != self.reading.rule(name).cut:
            self.answers = replace(self.answers, positive=None, merging=False)
            self.reading.change_rules([name], cut=value, merges=(), order=(), reference=None)

    def name_classes(self, names: dict[str, str], rule: ColumnRule) -> None:
        """The class that was the condition stays so under its new name."""
        known = self.advice.answers if self.advice else self.answers
        if rule.column == known.outcome and known.positive:
            positive = tuple(dict.fromkeys(names[old] for old in known.positive))
            self.answers = replace(self.answers, positive=positive)
        self.reading.set_rules([rule])

    def choose_patient(self, patient: str | PartOfColumn) -> None:
        if isinstance(patient, PartOfColumn):
            self.answers = replace(self.answers, patient=patient.name)
            self.reading.derive(patient)
            if not self.reading.busy:
                self._ask()
        else:
            self.answer(patient=patient)

    def use(self, names: Iterable[str], used: bool) -> None:
        self.answer(uses=self.answers.uses | dict.fromkeys(names, used))

    def close(self) -> None:
        self.reading.close()
        if self._task:
            self._task.stop()

    def follow_reading(self) -> None:
        table = self.reading.table
        if table is not (self._shared.value if self._shared else None):
            self._shared = Shared(table) if table else None
            if not table:
                self.advice = self.table = None
            self._ask()

    def _ask(self) -> None:
        # Stopping a job costs its worker, so advice under way is left to end and is then asked for again.
        self._outdated = self._task is not None
        if self._shared and not self._task:
            table = self._shared.value
            self._task = self._jobs.start(
                _advise,
                self._shared,
                self.answers,
                self._earlier,
                self._restoring,
                done=lambda advice: self._take(table, advice, ""),
                failed=lambda message: self._take(table, None, message),
                owner=self,
            )
        self.changed.emit()

    def _take(self, table: Table, advice: Advice | None, error: str) -> None:
        self._task = None
        if self._outdated:
            self._ask()
            return
        self.table, self.advice, self.error = table, advice, error
        if advice:
            # Once the user has settled the classes of a suggested outcome, it must not change under them.
            self.answers = replace(self.answers, uses=advice.answers.uses, outcome=advice.answers.outcome)
            self._restoring = False
            if advice.patient_part and not self.reading.busy:
                self.choose_patient(advice.patient_part)
        self.changed.emit()


def _advise(
    job: Job, table: Shared[Table], answers: Answers, earlier: Study | None, restoring: bool
) -> Advice:
    return job.call(advise, table, answers, earlier, restoring)
