"""The part of the results that no threshold affects."""

from dataclasses import dataclass

from engine.notes import Note


@dataclass(frozen=True, eq=False)
class Evaluation:
    notes: tuple[Note, ...]
