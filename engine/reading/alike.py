"""Brings a second file into the terms of the first: its names, kinds, classes and recipe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.notes import Note, Severity
from engine.reading.cells.classes import level_key
from engine.reading.cells.synonyms import counterparts
from engine.reading.recode import as_category, with_levels
from engine.recipe import ColumnRule, Kind
from engine.table import Column, ColumnNames, Table
from engine.wording import listed, quoted

_MOST_CLASSES = 1000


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
    if not (pairs or column.has_levels):
        return column, []
    column = with_levels(classes, names, model.levels)
    if not model.has_levels and set(names) <= set(known) and not rule.merges:
        values = np.array([*map(float, column.levels), np.nan])[column.values]
        column = replace(column, kind=Kind.NUMBER, values=values, levels=())
    return column, notes if pairs else []


def _spelt_as(levels: Sequence[str], known: Sequence[str]) -> list[str]:
    by_key = {level_key(level): level for level in known}
    same = counterparts([*map(level_key, levels)], by_key)
    words = ColumnNames({level: None for level in known if level[:1].isalpha()}, "")
    spelt = []
    for level in levels:
        key = same.get(level_key(level), level_key(level))
        spelt.append(level if level in known else by_key.get(key) or words.get(level) or level)
    return spelt
