"""Which class of the outcome is the condition."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from engine.notes import FourfoldError, Note, Severity
from engine.recipe import Kind
from engine.suggestions.outcome import MOST_CLASSES
from engine.suggestions.polarity import polarities, polarity
from engine.suggestions.words import words_of
from engine.table import Column, class_key
from engine.wording import listed, quoted


class Basis(Enum):
    """What a suggestion rests on. The wizard asks where that is only `CUSTOM`."""

    WORDS = "words"
    RARITY = "rarity"
    CUSTOM = "custom"


@dataclass(frozen=True)
class PositiveSuggestion:
    """`positive` is empty when nothing can be suggested, and when three or more classes are each kept."""

    positive: tuple[str, ...]
    basis: Basis | None
    reason: str


def suggest_positive(column: Column) -> PositiveSuggestion:
    codes, classes = column.as_classes()
    if len(classes) != 2:
        return PositiveSuggestion((), None, "Each class is kept as its own.")
    above = tuple(name for name in classes if name.startswith(("≥", ">")))
    if len(above) == 1:
        return PositiveSuggestion(above, Basis.CUSTOM, "It is the class above the cut.")
    keys = [class_key(name) for name in classes]
    # N0 and N1, or 'class 0' and 'class 1', are 0 and 1 too.
    if keys[0][:-1] == keys[1][:-1] and words_of(keys[0]) and not keys[0][:-1][-1:].isdigit():
        keys = [key[-1] for key in keys]
    if set(keys) == {"0", "1"}:
        return PositiveSuggestion((classes[keys.index("1")],), Basis.CUSTOM, "Of 0 and 1, it is usually 1.")
    first, second = polarities(*classes)
    if first != second:
        return PositiveSuggestion((classes[second > first],), Basis.WORDS, "Its name says so.")
    # Merged codes read "1 or 2".
    one, other = (set(words_of(name)) - {"or"} for name in classes)
    if not one and not other:
        return PositiveSuggestion((), None, "Bare codes do not say which one is the condition.")
    counts = np.bincount(codes[codes >= 0])
    if counts[0] == counts[1]:
        return PositiveSuggestion((), None, "Neither the names nor the counts say which is the condition.")
    # 'Group A' and 'group B' are codes too.
    basis = Basis.CUSTOM if all(len(word) == 1 and word.isascii() for word in one ^ other) else Basis.RARITY
    return PositiveSuggestion((classes[int(counts.argmin())],), basis, "It is the rarer class.")


def against_the_rest(classes: Sequence[str]) -> tuple[str, ...]:
    """Of three or more classes, all but the one that means no condition. Empty if none plainly does."""
    absent = [name for name in classes if class_key(name) == "0" or polarity(name) < 0]
    return tuple(name for name in classes if name not in absent) if len(absent) == 1 else ()


def positive_note(column: Column) -> Note | None:
    """What to tell someone who was not asked, when the positive class is a guess."""
    suggestion = suggest_positive(column)
    if suggestion.basis in (Basis.WORDS, None):
        return None
    text = (
        f"{quoted(suggestion.positive[0])} was taken as the positive class of {quoted(column.name)}. "
        f"{suggestion.reason} If the other class is the condition, name it as positive."
    )
    return Note("positive-assumed", Severity.CAUTION, text, column=column.name)


def positive_classes(truth: Column, typed: Sequence[str] | None) -> tuple[str, ...]:
    """The typed classes as the table spells them, or else the suggested one. Refuses what is no outcome."""
    name, distinct = quoted(truth.name), truth.profile.distinct
    if distinct > MOST_CLASSES and not (typed and truth.kind is Kind.CATEGORY):
        advice = "Cut it at a value" if truth.kind is Kind.NUMBER else "Merge its classes"
        raise FourfoldError(
            f"{name} has {distinct:,} different values, and an outcome can have at most {MOST_CLASSES} "
            f"classes. {advice}, or choose another outcome."
        )
    classes = truth.as_classes()[1]
    shown = listed([quoted(level) for level in classes], most=MOST_CLASSES)
    if distinct < 2:
        found = f"only one class, {shown}" if classes else "no values"
        advice = " If its empty cells mean no, say so on the Columns page." if truth.suggested_blank else ""
        raise FourfoldError(f"The outcome {name} has {found}. It needs at least two classes.{advice}")
    if not typed:
        suggestion = suggest_positive(truth)
        if distinct == 2 and not suggestion.positive:
            raise FourfoldError(
                f"Say which class of {name} is positive, of {shown} (--positive). {suggestion.reason}"
            )
        return suggestion.positive
    by_key = {class_key(level): level for level in classes}
    for value in typed:
        if class_key(value) not in by_key:
            raise FourfoldError(f"{name} has no class {quoted(value)}. Its classes are {shown}.")
    chosen = {value if value in classes else by_key[class_key(value)] for value in typed}
    if len(chosen) == distinct:
        raise FourfoldError(f"Every class of {name} is named as positive. At least one must be negative.")
    return tuple(level for level in classes if level in chosen)
