"""Brings a second file into the terms of the first: its names, kinds, classes and recipe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.notes import Note, Severity
from engine.reading.cells.classes import level_key
from engine.reading.cells.columns import Habits, Typed
from engine.reading.cells.synonyms import counterparts, without_accents
from engine.reading.recode import as_category, with_levels
from engine.recipe import ColumnRule, Kind
from engine.table import Column, ColumnNames, Table, bare, class_key
from engine.wording import listed, quoted

_MOST_CLASSES = 1000
_FEW_CLASSES = 10


def matched_names(names: Sequence[str], first: Table) -> list[str]:
    """Each name as the first file spells it, where it alone means one of that file's columns."""
    exact = set(names)
    free = ColumnNames({name: None for name in first.by_name if name not in exact}, first.source.name)
    meant = [None if name in first.by_name else free.get(name) for name in names]
    uses = Counter(meant)
    return [new if new and uses[new] == 1 else old for old, new in zip(names, meant, strict=True)]


def in_words_of(column: Column, model: Column, rule: ColumnRule) -> tuple[Column, list[Note]]:
    """Spells the column's classes as `model` does, so that M is Male and yes is 1."""
    comparable = all(
        each.kind is not Kind.DATE and each.profile.distinct <= (_MOST_CLASSES if each.has_levels else 2)
        for each in (column, model)
    )
    if not comparable or not (column.has_levels or model.has_levels):
        return column, []
    known = [*model.as_classes()[1], *(level for merge in rule.merges for level in merge.levels)]
    classes = as_category(column)
    names = _spelt_as(classes.levels, known)
    pairs = [
        f"{quoted(old)} as {quoted(new)}"
        for old, new in zip(classes.levels, names, strict=True)
        if level_key(old) != level_key(new)
    ]
    text = f"The second file words the classes of {quoted(column.name)} differently. They were matched."
    notes = [Note("classes-matched", Severity.INFO, text, f"Read {listed(pairs)}.", column.name)]
    if model.kind is Kind.CATEGORY and len(known) <= _FEW_CLASSES and names and not set(names) & set(known):
        text = (
            f"None of the second file's classes of {quoted(column.name)} is in the first file. "
            "Check that the two are coded alike."
        )
        return column, [Note("classes-differ", Severity.CAUTION, text, column=column.name)]
    if not (pairs or column.has_levels):
        return column, []
    column = with_levels(classes, names, model.levels)
    if not model.has_levels and set(names) <= set(known) and not rule.merges:
        values = np.array([*map(float, column.levels), np.nan])[column.values]
        column = replace(column, kind=Kind.NUMBER, values=values, levels=())
    return column, notes if pairs else []


def habits_like(habits: Habits, model: Column) -> Habits:
    """What the second file does not show is taken from the first."""
    lowest = model.profile.low if model.kind is Kind.NUMBER else np.nan
    stand_in = lowest / 2 if model.below_detection is None and lowest >= 0 else model.below_detection
    day_first = model.day_first if habits.day_first is None else habits.day_first
    return replace(habits, day_first=day_first, below_detection=stand_in)


def nearer_to(model: Column, readings: Sequence[Typed]) -> Typed | None:
    """Of 1.25 and 1250, the one that suits the first file's numbers, if only one does."""
    if any(each.kind is not Kind.NUMBER for each in (model, *(column for column, _ in readings))):
        return None
    sizes = np.abs(model.values[np.abs(model.values) > 0])
    low, high = (sizes.min() / 10, sizes.max() * 10) if len(sizes) else (0, np.inf)
    far = [np.count_nonzero((abs(each.values) < low) | (abs(each.values) > high)) for each, _ in readings]
    return readings[int(np.argmin(far))] if len(set(far)) > 1 else None


def on_scale_of(column: Column, model: Column) -> tuple[Column, list[Note]]:
    """A sheet stores 24% as 0.24, where a text file has 24 and a percent sign."""
    if not (column.kind is model.kind is Kind.NUMBER and {column.unit, model.unit} == {"", "%"}):
        return column, []
    percentages, shares = (column, model) if column.unit else (model, column)
    if not 0 < shares.profile.high <= 1 < percentages.profile.high / 2:
        return column, []
    text = (
        f"{quoted(column.name)} holds percentages in one file and shares of 1 in the other. "
        "The second file's were converted."
    )
    values = column.values / 100 if column.unit else column.values * 100
    converted = replace(column, values=values.round(12), unit=model.unit)
    return converted, [Note("percentages-converted", Severity.CAUTION, text, column=column.name)]


def _spelt_as(levels: Sequence[str], known: Sequence[str]) -> list[str]:
    by_key = {level_key(level): level for level in known}
    same = counterparts([*map(level_key, levels)], by_key)
    uses = Counter(map(_loose_key, known))
    loosely = {key: level for level in known if uses[key := _loose_key(level)] == 1}
    spelt = []
    for level in levels:
        key = same.get(level_key(level), level_key(level))
        spelt.append(level if level in known else by_key.get(key) or loosely.get(_loose_key(level), level))
    return spelt


def _loose_key(level: str) -> str:
    """A word without accents or punctuation, or a number without leading zeros."""
    if not level[:1].isalpha():
        return class_key(level)
    return bare(without_accents(level))
