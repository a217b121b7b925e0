"""Which columns can be judged as they are, and how a candidate joins those of a study."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import TypeVar

from engine.recipe import Kind
from engine.study import Candidate, LabelCandidate, ModelCandidate, ScoreCandidate, Study
from engine.suggestions.outcome import MOST_CLASSES
from engine.table import Column, Table

C = TypeVar("C", bound=Candidate)


def can_be_score(column: Column) -> bool:
    return (column.kind is Kind.NUMBER or column.ordered) and column.profile.distinct > 1


def can_be_verdict(column: Column) -> bool:
    return column.kind is not Kind.DATE and 1 <= column.profile.distinct <= MOST_CLASSES


def existing_candidate(column: Column, two_classes: bool) -> ScoreCandidate | LabelCandidate | None:
    """How a column is judged unless the user says otherwise. One score cannot tell three classes apart."""
    if two_classes and can_be_score(column) and column.profile.distinct > 2:
        return ScoreCandidate(column.name, column.name)
    return LabelCandidate(column.name, column.name) if can_be_verdict(column) else None


def with_own_key(candidate: C, others: Iterable[Candidate]) -> C:
    taken = {other.key for other in others}
    keys = chain([candidate.key], (f"{candidate.key} ({number})" for number in count(2)))
    return replace(candidate, key=next(key for key in keys if key not in taken))


def carried_over(earlier: Study, table: Table, same_question: bool) -> tuple[Candidate, ...]:
    """An earlier study's candidates, without what the table lacks or another question makes untrue."""
    names = table.by_name
    kept: list[Candidate] = []
    for candidate in earlier.candidates:
        if isinstance(candidate, ModelCandidate):
            own = tuple(name for name in candidate.predictors or () if name in names)
            shapes = tuple(
                (name, shape)
                for name, shape in candidate.transforms
                if name in names and names[name].kind is Kind.NUMBER
            )
            kept.append(replace(candidate, predictors=own or None, transforms=shapes))
        elif candidate.column not in names:
            continue
        elif same_question:
            kept.append(candidate)
        elif isinstance(candidate, ScoreCandidate):
            kept.append(replace(candidate, higher_is_positive=None))
        else:
            kept.append(replace(candidate, meanings=()))
    return tuple(kept)
