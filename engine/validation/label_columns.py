"""An existing column of verdicts as scores."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.notes import FourfoldError, Note, Severity
from engine.predictions import Scores
from engine.study import LabelCandidate, Scale
from engine.suggestions.labels import match_labels
from engine.table import Column, class_key
from engine.validation.plan import Plan
from engine.validation.score_columns import existing_scores
from engine.validation.tables import Tables
from engine.wording import counted, listed, quoted

NO_RESULT = -1
INDETERMINATE = -2
_MOST_VERDICTS = 50


def meanings_of(
    first: Column,
    column: Column,
    candidate: LabelCandidate,
    classes: tuple[str, ...],
    class_of: dict[str, int],
) -> dict[str, int]:
    """The class that each value of `column` calls. `class_of` has the outcome's values before any merging.

    Values mean what they do in the `first` file. A column that is spelt otherwise is matched by itself.
    """
    values, earlier = column.as_classes()[1], first.as_classes()[1]
    if set(map(class_key, values)) <= set(map(class_key, earlier)):
        known = {class_key(v): place for v, place in _matched(earlier, candidate, classes, class_of).items()}
        return {value: known[class_key(value)] for value in values if class_key(value) in known}
    return _matched(values, candidate, classes, class_of)


def _matched(
    values: tuple[str, ...], candidate: LabelCandidate, classes: tuple[str, ...], class_of: dict[str, int]
) -> dict[str, int]:
    named = {name: position for position, name in enumerate(classes)} | class_of
    if candidate.meanings:
        places = {class_key(name): position for name, position in named.items()}
        given = {class_key(value): places.get(class_key(meaning)) for value, meaning in candidate.meanings}
        return {value: place for value in values if (place := given.get(class_key(value))) is not None}
    matched = match_labels(values, classes, classes[1:]) if len(classes) == 2 else {}
    if len(class_of) > 2:
        matched |= match_labels(values, tuple(class_of))
    return {value: named[meaning] for value, meaning in matched.items()}


def verdicts(column: Column, meanings: dict[str, int]) -> Ints:
    """Each row's class, or NO_RESULT or INDETERMINATE."""
    codes, values = column.as_classes()
    return np.array([*(meanings.get(value, INDETERMINATE) for value in values), NO_RESULT], np.int32)[codes]


def as_scores(called: Ints, class_count: int) -> Floats:
    ones = np.equal(called[:, None], np.arange(class_count)).astype(float)
    ones[called < 0] = np.nan
    return ones[:, 1].copy() if class_count == 2 else ones


def label_column(
    tables: Tables, plan: Plan, candidate: LabelCandidate, name: str
) -> tuple[Scores, tuple[Note, ...]]:
    predictions, column = plan.predictions, tables.first.column(candidate.column)
    called, meanings, odd = [], dict[str, int](), []
    for table in filter(None, (tables.first, tables.second)):
        own = table.column(column.name)
        if own.profile.distinct > _MOST_VERDICTS:
            raise FourfoldError(
                f"{quoted(column.name)} has {own.profile.distinct:,} different values, so it holds no "
                "verdicts. Add it as a score."
            )
        values = own.as_classes()[1]
        found = meanings_of(column, own, candidate, predictions.classes, plan.class_of)
        if values and not found:
            raise FourfoldError(
                f"The values of {quoted(column.name)} ({listed([quoted(value) for value in values])}) do not "
                f"say which of {listed([quoted(each) for each in predictions.classes])} they mean. "
                "Pair them with the classes, or add the column as a score."
            )
        called.append(verdicts(own, found))
        meanings |= found
        odd += [value for value in values if value not in found]
    calls = np.concatenate(called)[predictions.rows]
    scores = existing_scores(
        candidate.key, name, Scale.LABEL, as_scores(calls, len(predictions.classes)), predictions
    )
    unclear = np.flatnonzero(calls == INDETERMINATE)
    notes = (
        *_matching_notes(column.name, meanings, predictions.classes),
        *_unclear_notes(column.name, len(unclear), odd),
    )
    return replace(scores, indeterminate=unclear if len(unclear) else None), notes


def _matching_notes(column: str, meanings: dict[str, int], classes: tuple[str, ...]) -> Iterator[Note]:
    if pairs := [
        f"{quoted(value)} as {quoted(classes[place])}"
        for value, place in meanings.items()
        if class_key(value) != class_key(classes[place])
    ]:
        text = f"In {quoted(column)}, the results are read thus: {listed(pairs)}."
        yield Note("labels-matched", Severity.INFO, text, column=column)


def _unclear_notes(column: str, rows: int, values: list[str]) -> Iterator[Note]:
    if rows:
        yield Note(
            "indeterminate-results",
            Severity.CAUTION,
            f"In {counted(rows, 'row')}, {quoted(column)} names none of the classes. These results "
            "count as indeterminate and are not in the measures, which may flatter the test.",
            f"They read {listed([*map(quoted, dict.fromkeys(values))], last='or')}.",
            column,
        )
