"""Brings a second file into the terms of the first: its names, kinds, classes and recipe."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.notes import Note, Severity
from engine.reading.cells.classes import level_key
from engine.reading.cells.synonyms import counterparts
from engine.reading.recode import as_category, with_levels
from engine.recipe import ColumnRule, Kind
from engine.table import Column, Table, folded
from engine.wording import listed, quoted


def _bare(name: str) -> str:
    """Without spaces and punctuation, but with the signs that tell BASO# from BASO% and CD4+ from CD4-."""
    return re.sub(r"[\s_.,:;()\[\]/]|-(?=\w)", "", name.casefold())


def matched_names(names: Sequence[str], first: Table) -> list[str]:
    """Each name as the first file spells it, where exactly one of its columns is meant."""
    matched = list(names)
    for key in (folded, _bare):
        taken = set(matched)
        free = [name for name in first.by_name if name not in taken]
        uses = Counter(map(key, free)) + Counter(key(name) for name in matched if name not in first.by_name)
        meant = {key(name): name for name in free if uses[key(name)] == 2}
        matched = [name if name in first.by_name else meant.get(key(name), name) for name in matched]
    return matched


def in_words_of(column: Column, model: Column, rule: ColumnRule) -> tuple[Column, list[Note]]:
    """Spells the column's classes as `model` does, so that M is Male and yes is 1."""
    if Kind.DATE in (column.kind, model.kind) or not (column.has_levels or model.has_levels):
        return column, []
    if not model.has_levels and model.profile.distinct > 2:
        return column, []
    merged = [level for merge in rule.merges for level in merge.levels]
    known = {level_key(level): level for level in (*model.as_classes()[1], *merged)}
    classes = as_category(column)
    keys = [level_key(level) for level in classes.levels]
    same = counterparts(keys, known) if len(known) <= 10 and len(keys) <= 10 else {}
    if not column.has_levels and not same:
        return column, []
    by_letters = {_bare(key): key for key in known if key[:1].isalpha()}
    if len(by_letters) == sum(key[:1].isalpha() for key in known):
        same |= {key: by_letters[_bare(key)] for key in keys if key not in known and _bare(key) in by_letters}
    names = (
        [
            level if level in model.levels else known.get(same.get(key, key), level)
            for key, level in zip(keys, classes.levels, strict=True)
        ]
        if len(known) <= 1000
        else list(classes.levels)
    )
    pairs = [
        f"{quoted(old)} as {quoted(new)}"
        for key, old, new in zip(keys, classes.levels, names, strict=True)
        if key in same
    ]
    text = f"The second file words the classes of {quoted(column.name)} differently. They were matched."
    notes = (
        [Note("classes-matched", Severity.INFO, text, f"Read {listed(pairs)}.", column.name)] if same else []
    )
    column = with_levels(classes, names, model.levels)
    if not model.has_levels and set(names) <= set(known.values()):
        values = np.array([*map(float, column.levels), np.nan])[column.values]
        return replace(column, kind=Kind.NUMBER, values=values, levels=()), notes
    return column, notes
