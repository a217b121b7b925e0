"""The user's work in progress. Widgets change it through its methods and redraw on its signals."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.analysis import Analysis, Request
from engine.choices import Choices, Threshold
from engine.evaluation.counts import are_counts
from engine.pipeline import analyse
from engine.run import Inputs
from engine.study import Study
from engine.table import Table
from engine.validation.cache import ScoreCache
from gui.history import History
from gui.jobs import Jobs, Task

_MOST_ANSWERS = 64


class _Step(NamedTuple):
    inputs: Inputs
    choices: Choices
    source: Path | str | None


class Session(QObject):
    # The table, the test table or the study changed, so the results may have become stale.
    inputs_changed = Signal()
    # Other results took the place of the last: a finished run, its first candidates, or none.
    analysis_changed = Signal()
    # The argument is False in the middle of a drag, and True when the choice is settled.
    choices_changed = Signal(bool)
    # A request was answered, or it failed.
    answers_changed = Signal()
    request_progressed = Signal(object, float)
    running_changed = Signal(bool)
    progressed = Signal(float, str)
    failed = Signal(str)
    # Something changed that a saved project would hold.
    edited = Signal()

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = jobs
        self.inputs: Inputs | None = None
        self.source: Path | str | None = None
        self.analysis: Analysis | None = None
        self.choices = Choices()
        self.error = ""
        self.history: History[_Step] = History()
        self.request_errors: dict[Request[Any], str] = {}
        self._cache = ScoreCache()
        self._run: Task | None = None
        self._requests: dict[Request[Any], Task] = {}

    @property
    def running(self) -> bool:
        return self._run is not None

    @property
    def from_file(self) -> bool:
        """Whether there is a table that was read or pasted, rather than four typed counts."""
        return self.inputs is not None and not are_counts(self.inputs)

    @property
    def stale(self) -> bool:
        """Whether the results on display were made with other data or settings than the present ones."""
        if not self.analysis or not self.inputs:
            return False
        made, now = self.analysis.inputs, self.inputs
        return made.table is not now.table or made.test_table is not now.test_table or made.study != now.study

    @property
    def complete(self) -> bool:
        """Whether every candidate of the present study has its result or the reason why not."""
        if not self.analysis or self.stale:
            return False
        ended = {*self.analysis.predictions.scores, *self.analysis.run.failures}
        return all(candidate.key in ended for candidate in self.analysis.inputs.study.candidates)

    def open(
        self,
        inputs: Inputs | None,
        source: Path | str | None = None,
        choices: Choices | None = None,
        analysis: Analysis | None = None,
    ) -> None:
        """Starts on other work, or none. `source` is the data's file or pasted text. Call `run` next."""
        self.stop()
        self.source, self.error = source, ""
        self.inputs, self.choices = inputs, choices or Choices()
        self._cache = ScoreCache()
        if analysis:
            self._cache.prime(analysis.inputs, analysis.run)
        self.history = History()
        self._record()
        self._show(analysis)
        self.inputs_changed.emit()
        self.edited.emit()

    def set_inputs(
        self, inputs: Inputs, source: Path | str | None = None, choices: Choices | None = None
    ) -> None:
        """Ends a run that is under way; what it has finished stays in the cache."""
        self._restore(_Step(inputs, choices or self.choices, source or self.source))
        self._record()
        self.edited.emit()

    def set_study(self, study: Study) -> None:
        if self.inputs and study != self.inputs.study:
            self.set_inputs(replace(self.inputs, study=study))

    def set_test_table(self, table: Table | None, study: Study) -> None:
        if self.inputs:
            self.set_inputs(replace(self.inputs, test_table=table, study=study))

    def choose(self, settled: bool = True, **changes: Any) -> None:
        """Changes fields of `Choices`. Only a settled choice is a step to undo."""
        self._set_choices(replace(self.choices, **changes), settled)
        if settled and self._record():
            self.edited.emit()

    def set_threshold(self, key: str, threshold: Threshold | None, settled: bool = True) -> None:
        """None brings back the candidate's default."""
        others = {other: value for other, value in self.choices.thresholds.items() if other != key}
        self.choose(settled, thresholds={**others, key: threshold} if threshold else others)

    def undo(self) -> None:
        self._travel(self.history.back())

    def redo(self) -> None:
        self._travel(self.history.forward())

    def run(self) -> None:
        if not self.inputs:
            return
        self.stop()
        self.error = ""
        self._run = self.jobs.start(
            analyse,
            self.inputs,
            self.choices,
            self._cache,
            True,
            done=self._finish,
            failed=self._fail,
            progress=self.progressed.emit,
            partial=self._show,
            owner=self,
        )
        self.running_changed.emit(True)

    def stop(self) -> None:
        if self._run:
            self._run.stop()
            self._run = None
            self.running_changed.emit(False)

    def request(self, requests: Iterable[Request[Any]]) -> None:
        """Has these answered. An unanswered request of the same type that is not among them is dropped."""
        if not self.analysis:
            return
        wanted = list(dict.fromkeys(requests))
        types = {type(request) for request in wanted}
        for old in [old for old in self._requests if type(old) in types and old not in wanted]:
            self._requests.pop(old).stop()
        for request in wanted:
            if not any(
                request in known for known in (self.analysis.answers, self._requests, self.request_errors)
            ):
                self._start_request(request, self.analysis)

    def _start_request(self, request: Request[Any], analysis: Analysis) -> None:
        def answer(value: object) -> None:
            del self._requests[request]
            if self.analysis:
                recent = list(self.analysis.answers.items())[-_MOST_ANSWERS:]
                self.analysis = replace(self.analysis, answers={**dict(recent), request: value})
            self.answers_changed.emit()

        def fail(message: str) -> None:
            del self._requests[request]
            self.request_errors[request] = message
            self.answers_changed.emit()

        self._requests[request] = self.jobs.start(
            request.compute,
            analysis,
            done=answer,
            failed=fail,
            progress=lambda share, _: self.request_progressed.emit(request, share),
            owner=self,
        )

    def _show(self, analysis: Analysis | None) -> None:
        while self._requests:
            self._requests.popitem()[1].stop()
        self.request_errors = {}
        self.analysis = replace(analysis, choices=self.choices) if analysis else None
        self.analysis_changed.emit()

    def _finish(self, analysis: Analysis) -> None:
        self._run = None
        self._show(analysis)
        self.running_changed.emit(False)
        self.edited.emit()

    def _fail(self, message: str) -> None:
        self._run, self.error = None, message
        self.running_changed.emit(False)
        self.failed.emit(message)

    def _set_choices(self, choices: Choices, settled: bool) -> None:
        self.choices = choices
        if self.analysis:
            self.analysis = replace(self.analysis, choices=choices)
        self.choices_changed.emit(settled)

    def _record(self) -> bool:
        return self.inputs is not None and self.history.record(_Step(self.inputs, self.choices, self.source))

    def _restore(self, step: _Step) -> None:
        inputs, choices, self.source = step
        if inputs is not self.inputs:
            self.stop()
            self.inputs, self.error = inputs, ""
            self.inputs_changed.emit()
        if choices != self.choices:
            self._set_choices(choices, True)

    def _travel(self, step: _Step | None) -> None:
        if step:
            self._restore(step)
            self.edited.emit()
