"""Runs a study: plans the splits, spreads the fits over the workers and gathers the scores."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from engine.jobs import Job, Shared
from engine.notes import FourfoldError, Note, Severity, most_serious_first
from engine.run import Inputs, Run
from engine.validation.assembly import assemble
from engine.validation.cache import Result, ScoreCache, Shelf, Wanted
from engine.validation.cost import workers_that_fit
from engine.validation.data_notes import Subject, examine
from engine.validation.fits import Fit, fit_of
from engine.validation.naming import candidate_names
from engine.validation.plan import Plan, make_plan
from engine.validation.roles import columns_of, is_trained
from engine.validation.sample_size import sample_size_notes
from engine.validation.schedule import Schedule
from engine.validation.tables import require_columns
from engine.validation.tasks import Failure, Task, TaskList, attempt
from engine.wording import quoted

_SECONDS_PER_CELL_EXAMINED = 5e-8


def run_study(
    job: Job, inputs: Inputs, cache: ScoreCache | None = None, on_partial: Callable[[Run], None] | None = None
) -> Run:
    """A candidate that fails is in `Run.failures`; if all do, that is an error.

    `on_partial` gets the run so far whenever a candidate ends before the last. With several workers it
    is called on another thread, in order, so that fitting goes on meanwhile.
    """
    keys = [candidate.key for candidate in inputs.study.candidates]
    if not keys:
        raise FourfoldError("There is nothing to evaluate. Add a model, a score or a column of verdicts.")
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise FourfoldError(f"The candidate {quoted(twice)} is named twice.")
    cache = cache or ScoreCache()
    job.progress(0, "Splitting the rows")
    shelf = cache.shelf(inputs)
    _check_columns(inputs, shelf)
    running = _Running(inputs, shelf, _planned(job, shelf), job.worker_count)
    cache.trim(shelf, set(running.wanted.values()), running.fits)
    with _publisher(job, on_partial) as publish:
        for _ in running.advance(job):
            if on_partial:
                publish(running.run())
    if not running.results:
        reasons = set(running.failures.values())
        named = (f"{running.names[key]}: {running.failures[key]}" for key in keys)
        raise FourfoldError(reasons.pop() if len(reasons) == 1 else " ".join(named))
    return running.run()


def _check_columns(inputs: Inputs, shelf: Shelf) -> None:
    """A column that is not there is a mistake in the study, and not one candidate's failure."""
    used = columns_of(inputs.table, inputs.study, inputs.study.candidates)
    if shelf.tables.value.second:
        require_columns(shelf.tables.value.second, (inputs.study.outcome, *used))


def _planned(job: Job, shelf: Shelf) -> Shared[Plan]:
    if shelf.plan is None:
        plan = job.call(make_plan, shelf.tables, shelf.protocol)
        stored, made = shelf.reopened, plan.predictions
        if stored and not (
            np.array_equal(stored.rows, made.rows) and np.array_equal(stored.folds, made.folds)
        ):
            shelf.results.clear()
        shelf.plan, shelf.reopened = Shared(plan), None
    return shelf.plan


@contextmanager
def _publisher(job: Job, on_partial: Callable[[Run], None] | None) -> Iterator[Callable[[Run], None]]:
    if on_partial is None or job.worker_count == 1:
        yield on_partial or (lambda _: None)
        return
    published: list[Future[None]] = []
    with ThreadPoolExecutor(1) as thread:
        yield lambda run: published.append(thread.submit(on_partial, run))
    for future in published:
        future.result()


class _Running:
    def __init__(self, inputs: Inputs, shelf: Shelf, plan: Shared[Plan], workers: int) -> None:
        self._shelf, self._plan = shelf, plan.value
        self.names = candidate_names(inputs.study)
        self.wanted: dict[str, Wanted] = {}
        self.results: dict[str, Result] = {}
        self.failures: dict[str, str] = {}
        for candidate in inputs.study.candidates:
            try:
                fit = fit_of(inputs.table, inputs.study, candidate) if is_trained(candidate) else None
                self.wanted[candidate.key] = Wanted(candidate, self.names[candidate.key], fit)
            except FourfoldError as error:
                self.failures[candidate.key] = str(error)
        subject = Subject.of(inputs.table, inputs.study)
        if subject not in shelf.findings:
            shelf.findings = {}
        seconds = _SECONDS_PER_CELL_EXAMINED * inputs.table.row_count * len(inputs.table.columns)
        self._examining = Task(
            lambda: (examine, shelf.tables, plan, subject), shelf.findings, subject, seconds
        )
        tasks = TaskList(shelf, plan)
        needs = {key: tasks.needed_by(wanted) for key, wanted in self.wanted.items()}
        self._workers = workers_that_fit(inputs.table, self.fits, workers)
        self._schedule = Schedule(needs, self._examining, self._workers)

    @property
    def fits(self) -> set[Fit]:
        return {each for one in self.wanted.values() if one.fit for each in (one.fit, *one.fit.members)}

    def advance(self, job: Job) -> Iterator[None]:
        """Does the work, and yields whenever a candidate has ended and another has not."""
        shown = 0
        for _ in self._steps(job):
            self._gather()
            # The notes on the data come with the first results, since they may call those in doubt.
            if len(self.results) > shown and self._schedule.current is not None and self._examining.done:
                shown = len(self.results)
                yield
            job.progress(self._schedule.share_done, self._activity())

    def run(self) -> Run:
        results = {key: self.results[key] for key in self.names if key in self.results}
        failures = {key: self.failures[key] for key in self.names if key in self.failures}
        predictions = replace(
            self._plan.predictions, scores={key: each.scores for key, each in results.items()}
        )
        findings = self._examining.store.get(self._examining.place)
        ended = self._schedule.current is None
        notes = [
            *(findings.notes if findings else ()),
            *self._plan.notes,
            *(sample_size_notes(predictions, findings.parameters) if findings and ended else ()),
            *(note for each in results.values() for note in each.notes),
            *(
                Note("candidate-failed", Severity.CAUTION, f"{self.names[key]} has no result.", why)
                for key, why in failures.items()
            ),
        ]
        descriptions = {key: each.description for key, each in results.items() if each.description}
        return Run(
            predictions,
            descriptions,
            failures,
            self._plan.wording,
            self._plan.exclusions,
            most_serious_first(notes),
        )

    def _steps(self, job: Job) -> Iterator[None]:
        """Yields at the start, and after each task."""
        yield
        while self._schedule.waiting:
            started: list[Task] = []
            for position, result in job.map(attempt, self._calls(started), self._workers):
                task = started[position]
                if not isinstance(result, Failure):
                    task.store[task.place] = result
                    self._schedule.finish(task)
                elif task is self._examining:
                    raise FourfoldError(result.reason)
                else:
                    self.failures |= dict.fromkeys(self._schedule.fail(task), result.reason)
                yield

    def _calls(self, started: list[Task]) -> Iterator[tuple[Any, ...]]:
        for task in self._schedule.startable():
            started.append(task)
            yield task.call()

    def _gather(self) -> None:
        for key in self._schedule.completed():
            wanted, shelf = self.wanted[key], self._shelf
            if wanted.fit and wanted not in shelf.results:
                pieces = shelf.pieces[wanted.fit].outer
                shelf.results[wanted] = assemble(wanted, pieces, self._plan.predictions)
            self.results[key] = shelf.results[wanted]

    def _activity(self) -> str:
        if (key := self._schedule.current) is None:
            return "Looking over the data"
        return f"{'Fitting' if self.wanted[key].fit else 'Reading'} {self.names[key]}"
