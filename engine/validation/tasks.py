"""The tasks that a run still needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.jobs import Shared
from engine.models.base import Size
from engine.notes import FourfoldError
from engine.study import LabelCandidate, ScoreCandidate
from engine.validation.cache import Pieces, Result, Shelf, Wanted
from engine.validation.cost import inner_seconds, matrix_width, one_fit_seconds
from engine.validation.fits import Fit, Split, splits_of
from engine.validation.label_columns import label_column
from engine.validation.plan import Plan, training_mask
from engine.validation.score_columns import score_column
from engine.validation.tables import Tables
from engine.validation.training import ensemble_piece, inner_piece, learner_piece

_SECONDS_PER_ROW_OF_A_COLUMN = 2e-7


@dataclass(frozen=True, eq=False)
class Task:
    """`call` gives a function and its arguments once the tasks in `after` are done.

    The result belongs in `store[place]`.
    """

    call: Callable[[], tuple[Any, ...]]
    store: dict[Any, Any]
    place: object
    seconds: float
    after: tuple["Task", ...] = ()

    @property
    def done(self) -> bool:
        return self.place in self.store


@dataclass(frozen=True)
class Failure:
    reason: str


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """Whatever goes wrong with one candidate must not end the run for the others."""
    try:
        return function(*arguments)
    except FourfoldError as error:
        return Failure(str(error))
    except MemoryError:
        return Failure("Memory ran out. Close other programs, or use fewer rows or predictors.")
    except Exception as error:
        return Failure(f"It could not be fitted to these data ({type(error).__name__}: {error}).")


class TaskList:
    """Hands out one task for each piece, however many candidates need it."""

    def __init__(self, shelf: Shelf, plan: Shared[Plan]) -> None:
        self._shelf, self._plan = shelf, plan
        self._splits = splits_of(plan.value.predictions)
        self._made: dict[tuple[Fit, bool], list[Task]] = {}

    def needed_by(self, wanted: Wanted) -> list[Task]:
        """Those that are not done, each after the ones it waits for."""
        if wanted in self._shelf.results:
            return []
        if wanted.fit is None:
            seconds = _SECONDS_PER_ROW_OF_A_COLUMN * len(self._plan.value.predictions.rows)
            call = (_existing_column, self._shelf.tables, self._plan, wanted)
            return [Task(lambda: call, self._shelf.results, wanted, seconds)]
        own = [task for task in self._tasks(wanted.fit) if not task.done]
        return [*(earlier for task in own for earlier in task.after if not earlier.done), *own]

    def _tasks(self, fit: Fit, inner: bool = False) -> list[Task]:
        if (fit, inner) not in self._made:
            self._made[fit, inner] = list(self._new_tasks(fit, inner))
        return self._made[fit, inner]

    def _new_tasks(self, fit: Fit, inner: bool) -> Iterator[Task]:
        shelf, predictions = self._shelf, self._plan.value.predictions
        pieces = shelf.pieces.setdefault(fit, Pieces())
        rows = int(training_mask(predictions).sum())
        size = Size(rows, matrix_width(shelf.tables.value.first, fit), len(predictions.classes))
        seconds = (inner_seconds if inner else one_fit_seconds)(fit, size)
        outer = [self._tasks(member) for member in fit.members]
        learnt = [self._tasks(member, inner=True) for member in fit.members if fit.learns_from_members]
        for at, split in enumerate(self._splits):
            if outer:
                members, inners = [each[at] for each in outer], [each[at] for each in learnt]
                call = partial(self._combine, fit, split, members, inners)
                yield Task(call, pieces.outer, split, seconds, (*inners, *members))
            else:
                call = partial(self._learn, fit, split, inner)
                yield Task(call, pieces.inner if inner else pieces.outer, split, seconds)

    def _learn(self, fit: Fit, split: Split, inner: bool) -> tuple[Any, ...]:
        return inner_piece if inner else learner_piece, self._shelf.tables, self._plan, fit, split

    def _combine(self, fit: Fit, split: Split, members: list[Task], inners: list[Task]) -> tuple[Any, ...]:
        outer, inner = ([task.store[task.place] for task in tasks] for tasks in (members, inners))
        return ensemble_piece, self._plan, fit, split, outer, inner


def _existing_column(tables: Tables, plan: Plan, wanted: Wanted) -> Result:
    candidate = wanted.candidate
    if isinstance(candidate, ScoreCandidate):
        scores, notes = score_column(tables, plan.predictions, candidate, wanted.name)
    else:
        assert isinstance(candidate, LabelCandidate)
        scores, notes = label_column(tables, plan, candidate, wanted.name)
    return Result(scores, None, notes)
