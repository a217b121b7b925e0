"""Finds whose row each is, in a table that has several rows per patient."""

import re

import numpy as np

from engine.parts import part_of, with_part
from engine.recipe import Kind, PartOfColumn
from engine.suggestions.identifiers import may_name_a_patient, names_a_patient, names_an_identifier
from engine.suggestions.words import words_of
from engine.table import Column, Table

FEWEST_PATIENTS = 4
FEWEST_UNNAMED_PATIENTS = 8
# Fewer codes that go with the outcome are more likely diagnoses or grades.
FEWEST_UNNAMED_CODES = 15
MOST_USUAL_VISITS = 12
CODE = re.compile(r"\S*\d\S*")


def suggest_patient(table: Table, outcome: str | None = None) -> str | PartOfColumn | None:
    """None when each row seems to be a patient of its own."""
    truth = table.column(outcome) if outcome else None
    columns = [column for column in table.columns if column is not truth and column.kind is not Kind.DATE]
    derived = {part.name for part in table.recipe.derived}
    named = [column for column in columns if column.name in derived or names_a_patient(column.name)]
    numbered = [column for column in columns if may_name_a_patient(column.name)]
    named = [column for column in named if not _holds_kinds(column)]
    for column in named or numbered:
        if _repeats(column, FEWEST_PATIENTS if named else FEWEST_UNNAMED_PATIENTS):
            return column.name
    coded = [column for column in columns if _holds_codes(column)]
    for column in [*coded, *filter(_comes_in_runs, columns[:1])]:
        if not named and _repeats(column, FEWEST_UNNAMED_CODES) and _keeps_outcome(column, truth):
            return column.name
    for column in coded:
        if (not named or column in named) and (part := _patient_part(table, column, truth)):
            return part
    return None


def with_suggested_patient(table: Table, outcome: str | None = None) -> Table:
    """Adds the patient as a column of its own where it is part of another."""
    patient = suggest_patient(table, outcome)
    return with_part(table, patient) if isinstance(patient, PartOfColumn) else table


def _holds_kinds(column: Column) -> bool:
    """'Patient' with yes and no, or 'donor' with sibling, unrelated and the like, names nobody."""
    if column.profile.distinct < FEWEST_PATIENTS:
        return True
    if not 0 < len(column.levels) < FEWEST_UNNAMED_PATIENTS or len(words_of(column.name)) > 1:
        return False
    return sum(len(level) > 2 and not CODE.search(level) for level in column.levels) > len(column.levels) / 2


def _comes_in_runs(column: Column) -> bool:
    """Whether each value's rows follow one another."""
    return 1 + int(np.count_nonzero(np.diff(column.values))) == column.profile.distinct


def _repeats(column: Column, fewest: int) -> bool:
    profile = column.profile
    present = len(column.values) - profile.missing
    whole = column.has_levels or not np.any(column.values % 1 > 0)
    return fewest <= profile.distinct < present and present > profile.missing and whole


def _holds_codes(column: Column) -> bool:
    return len(column.levels) >= FEWEST_UNNAMED_PATIENTS and all(map(CODE.fullmatch, column.levels[:200]))


def _keeps_outcome(groups: Column, truth: Column | None) -> bool:
    """Whether the outcome stays the same within groups, far more often than it would by chance."""
    if truth is None:
        return False
    classes = truth.as_classes()[0]
    rows = (classes >= 0) & ~groups.missing
    if not rows.any():
        return False
    classes, group = classes[rows], groups.as_classes()[0][rows].astype(np.int64)
    sizes, width = np.bincount(group), int(classes.max()) + 1
    cells, counts = np.unique(group * width + classes, return_counts=True)
    # Gini's impurity within the groups, which does not depend on how the file is sorted.
    mixed = len(group) - np.sum(counts**2 / sizes[cells // width])
    by_chance = 1 - np.sum((np.bincount(classes) / len(group)) ** 2)
    expected = by_chance * (len(group) - np.count_nonzero(sizes))
    return bool(expected >= 5 and mixed <= 0.1 * expected)


def _patient_part(table: Table, column: Column, truth: Column | None) -> PartOfColumn | None:
    """Codes such as S01_1, S01_2 and S02_1, whose last piece counts the visits of each patient."""
    for separator in "_-./:":
        if not all(separator in level for level in column.levels[:200]):
            continue
        name = "patient" if "patient" not in map(str.casefold, table.by_name) else f"patient in {column.name}"
        part = PartOfColumn(name, column.name, separator, -1)
        endings = {level.rpartition(separator)[2] for level in column.levels}
        if 4 * len(endings) > len(column.levels):
            continue
        groups = part_of(column, part)
        if not _repeats(groups, FEWEST_UNNAMED_PATIENTS) or len(groups.levels) == len(column.levels):
            continue
        if _counts_visits(column, endings) or _keeps_outcome(groups, truth):
            return part
    return None


def _counts_visits(column: Column, endings: set[str]) -> bool:
    """Not so in a diagnosis (I21.4), which repeats, nor in 120/80 or 17/2023, whose endings start high."""
    present = len(column.values) - column.profile.missing
    own_codes = column.profile.distinct >= 0.9 * present or names_an_identifier(column.name)
    high = all(ending.isdecimal() and float(ending) > MOST_USUAL_VISITS for ending in endings)
    return own_codes and not high and len(endings) <= MOST_USUAL_VISITS
