"""Which column is the truth, and which of its classes is the condition."""

from dataclasses import dataclass

import numpy as np

from engine.notes import Note, Severity
from engine.recipe import Kind
from engine.suggestions.words import POSITIVE, polarities, vocabulary, words_of
from engine.table import Column, Table, class_key
from engine.wording import quoted

MOST_CLASSES = 20
OUTCOME_NAMES = vocabulary("outcome target class label diagnosis dx truth gold reference y response endpoint")
LIKELY_NAMES = POSITIVE - vocabulary("t high patient") | vocabulary(
    "status result group category type mortality vital survived survival quality species chd sepsis "
    "malignancy pathology histology biopsy readmitted churn diagnose klasse gruppe grupa grupo groupe"
)
UNLIKELY_NAMES = vocabulary(
    "sex gender male female site centre center hospital race ethnicity fold split set smoker smoking marital "
    "predicted prediction pred history id age arm"
)


@dataclass(frozen=True)
class PositiveSuggestion:
    """`positive` is empty when nothing can be suggested, and when three or more classes are each kept.

    Unless it is `sure`, the wizard asks.
    """

    positive: tuple[str, ...]
    sure: bool
    reason: str


def possible_outcomes(table: Table) -> tuple[str, ...]:
    return tuple(
        column.name
        for column in table.columns
        if column.kind is not Kind.DATE and 2 <= column.profile.distinct <= MOST_CLASSES
    )


def suggest_outcome(table: Table) -> str | None:
    possible = possible_outcomes(table)
    if table.source.outcome in possible:
        return table.source.outcome
    derived = {part.name for part in table.recipe.derived}
    last = [column for column in table.columns if column.name not in derived][-1]

    def promise(name: str) -> float:
        column, words = table.by_name[name], set(words_of(name))
        profile = column.profile
        return (
            5 * bool(words & OUTCOME_NAMES and words <= OUTCOME_NAMES | LIKELY_NAMES)
            + 3 * bool(words & (OUTCOME_NAMES | LIKELY_NAMES))
            - 5 * bool(words & UNLIKELY_NAMES)
            + 3.25 * (column is last)
            + 0.5 * (column is table.columns[0])
            + 1.5 * (profile.distinct == 2)
            + 0.75 * column.has_levels
            - 4 * (profile.distinct > table.row_count / 2)
            - 4 * profile.missing / table.row_count
        )

    return max(reversed(possible), key=promise, default=None)


def suggest_positive(column: Column) -> PositiveSuggestion:
    codes, classes = column.as_classes()
    if len(classes) != 2:
        return PositiveSuggestion((), len(classes) > 2, "Each class is kept as its own.")
    if column.ordered and classes[1].startswith("≥"):
        return PositiveSuggestion(classes[1:], False, "It is the class above the cut.")
    keys = [class_key(name) for name in classes]
    if set(keys) == {"0", "1"}:
        return PositiveSuggestion((classes[keys.index("1")],), False, "Of 0 and 1, it is usually 1.")
    if all(key.lstrip("-").replace(".", "").isdigit() for key in keys):
        return PositiveSuggestion((), False, "Bare codes do not say which one is the condition.")
    first, second = polarities(*classes)
    if first != second:
        return PositiveSuggestion((classes[second > first],), True, "Its name says that it is the condition.")
    counts = np.bincount(codes[codes >= 0])
    if counts[0] == counts[1]:
        return PositiveSuggestion((), False, "Neither the names nor the counts say which is the condition.")
    return PositiveSuggestion((classes[int(counts.argmin())],), False, "It is the rarer class.")


def positive_note(column: Column) -> Note | None:
    """What to tell someone who was not asked, when the positive class is a guess."""
    suggestion = suggest_positive(column)
    if suggestion.sure or not suggestion.positive:
        return None
    text = (
        f"{quoted(suggestion.positive[0])} was taken as the positive class of {quoted(column.name)}. "
        f"{suggestion.reason} If the other class is the condition, name it as positive."
    )
    return Note("positive-assumed", Severity.CAUTION, text, column=column.name)
