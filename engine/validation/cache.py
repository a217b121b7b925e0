"""Finished scores, kept outside the workers so that a run computes only what is new."""

import threading
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.descriptions import Description
from engine.jobs import Shared
from engine.notes import Note
from engine.predictions import Predictions, Scores
from engine.run import Inputs, Run
from engine.study import Candidate
from engine.validation.data_notes import Findings, Subject
from engine.validation.fits import Fit, Split, fit_of
from engine.validation.naming import candidate_names
from engine.validation.plan import Plan, Protocol
from engine.validation.roles import is_trained
from engine.validation.tables import Tables, shared_tables
from engine.validation.training import Piece

_MOST_SHELVES = 3
_MOST_SPARE_ITEMS = 24
_MOST_SPARE_BYTES = 100_000_000


class Wanted(NamedTuple):
    """A candidate as results are filed. An existing column has no `fit`."""

    candidate: Candidate
    name: str
    fit: Fit | None


@dataclass(frozen=True, eq=False)
class Result:
    scores: Scores
    description: Description | None
    notes: tuple[Note, ...]

    @property
    def size(self) -> int:
        arrays = (self.scores.held_out, self.scores.training, self.scores.unseen)
        return sum(each.nbytes for each in arrays if each is not None)


@dataclass(eq=False)
class Pieces:
    """One fit's finished splits, and its inner held-out scores on each."""

    outer: dict[Split, Piece] = field(default_factory=dict)
    inner: dict[Split, Piece] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(piece.probabilities.nbytes for piece in (*self.outer.values(), *self.inner.values()))


@dataclass(eq=False)
class Shelf:
    """All that is known for one protocol on one pair of tables.

    `reopened` holds the rows and folds of a project's results, until a plan is made that confirms them.
    """

    tables: Shared[Tables]
    protocol: Protocol
    plan: Shared[Plan] | None = None
    reopened: Predictions | None = None
    findings: dict[Subject, Findings] = field(default_factory=dict)
    results: dict[Wanted, Result] = field(default_factory=dict)
    pieces: dict[Fit, Pieces] = field(default_factory=dict)


class ScoreCache:
    """Keeps what the last run used, and a bounded stock of what earlier runs on the same table did."""

    def __init__(self) -> None:
        self._shelves: list[Shelf] = []
        self._lock = threading.Lock()

    def shelf(self, inputs: Inputs) -> Shelf:
        tables, protocol = shared_tables(inputs), Protocol.of(inputs.table, inputs.study)
        with self._lock:
            same = (each for each in self._shelves if each.tables is tables and each.protocol == protocol)
            shelf = next(same, None) or Shelf(tables, protocol)
            others = [
                each
                for each in self._shelves
                if each is not shelf and each.tables.value.first is inputs.table
            ]
            self._shelves = [shelf, *others][:_MOST_SHELVES]
        return shelf

    def prime(self, inputs: Inputs, run: Run) -> None:
        """Takes over a reopened project's results, so that only further candidates are fitted."""
        shelf, names = self.shelf(inputs), candidate_names(inputs.study)
        shelf.plan, shelf.reopened = None, run.predictions
        for candidate in filter(is_trained, inputs.study.candidates):
            if scores := run.predictions.scores.get(candidate.key):
                wanted = Wanted(
                    candidate, names[candidate.key], fit_of(inputs.table, inputs.study, candidate)
                )
                notes = tuple(note for note in run.notes if note.text.startswith(f"{wanted.name}: "))
                shelf.results[wanted] = Result(scores, run.descriptions.get(candidate.key), notes)

    def trim(self, current: Shelf, wanted: set[Wanted], fits: set[Fit]) -> None:
        """Of what is not in use, the newest stays."""
        with self._lock:
            room, places = _MOST_SPARE_BYTES, _MOST_SPARE_ITEMS
            for shelf in self._shelves:
                results = [(key, shelf.results, key in wanted) for key in reversed([*shelf.results])]
                pieces = [(key, shelf.pieces, key in fits) for key in reversed([*shelf.pieces])]
                stock: list[tuple[Any, dict[Any, Any], bool]] = [*results, *pieces]
                for key, store, used in stock:
                    if not (used and shelf is current):
                        room, places = room - store[key].size, places - 1
                        if room < 0 or places < 0:
                            del store[key]
