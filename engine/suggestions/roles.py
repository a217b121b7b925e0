"""What each column is for, and why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.recipe import Kind
from engine.suggestions.giveaway import Giveaway, find_giveaways
from engine.suggestions.identifiers import may_name_a_measurement, names_an_identifier
from engine.suggestions.words import vocabulary, words_of
from engine.table import Column, Table

MOST_PREDICTOR_CLASSES = 100
# The reasons that mean a cell may tell who the patient is.
IDENTIFYING = ("an identifier", "a row counter", "free text", "a date")
# Fewer consecutive whole numbers may well be doses or ages.
_FEWEST_COUNTED = 12
_FEWEST_FILLED = 10
# A blood pressure, or the weeks and days of a pregnancy.
_TWO_NUMBERS = re.compile(r"\d{2,3} ?/ ?1?\d\d|\d\d ?\+ ?[0-6]")
_DATES = vocabulary("date dt dob birthdate datum geburtsdatum fecha дата")
_SPLITS = vocabulary("train training test testing val valid validation dev development holdout")


class Role(StrEnum):
    OUTCOME = "outcome"
    PATIENT = "patient"
    PREDICTOR = "predictor"
    IGNORED = "ignored"


@dataclass(frozen=True)
class SuggestedRole:
    """`reason` is a short phrase, such as "a row counter". A plain predictor has none."""

    role: Role
    reason: str = ""
    giveaway: Giveaway | None = None


def suggest_roles(
    table: Table, outcome: str | None, positive: Sequence[str] = (), patient: str | None = None
) -> dict[str, SuggestedRole]:
    annotations = set(table.source.annotations)
    split = {name for part in table.recipe.derived for name in (part.name, part.column)}
    roles, plain = {}, SuggestedRole(Role.PREDICTOR)
    for column in table.columns:
        reason = (
            why_no_predictor(column)
            or ("an identifier" if column.name in split else "")
            or ("marked in the file as not for modelling" if column.name in annotations else "")
        )
        roles[column.name] = SuggestedRole(Role.IGNORED, reason) if reason else plain
    if patient:
        roles[table.column(patient).name] = SuggestedRole(Role.PATIENT, "says whose row it is")
    if outcome:
        roles[table.column(outcome).name] = SuggestedRole(Role.OUTCOME)
        predictors = [name for name, suggested in roles.items() if suggested.role is Role.PREDICTOR]
        for name, giveaway in find_giveaways(table, outcome, predictors, positive).items():
            roles[name] = (
                SuggestedRole(Role.IGNORED, "gives the outcome away", giveaway)
                if giveaway.certain
                else SuggestedRole(Role.PREDICTOR, "may give the outcome away", giveaway)
            )
    return roles


def why_no_predictor(column: Column) -> str:
    """Empty for a column that can be a predictor."""
    distinct, present = column.profile.distinct, len(column.values) - column.profile.missing
    if distinct < 2:
        return "the same in every row" if distinct else "empty"
    if column.kind is Kind.DATE or _is_numbered_date(column):
        return "a date"
    if _marks_a_split(column):
        return "marks a split"
    almost_empty = "almost empty" if present < min(_FEWEST_FILLED, len(column.values) / 10) else ""
    if column.kind is Kind.NUMBER:
        return _why_no_measurement(column, distinct, present) or almost_empty
    if names_an_identifier(column.name) and (distinct > 10 or 2 * distinct > present):
        return "an identifier"
    if column.kind is Kind.TEXT and all(map(_TWO_NUMBERS.fullmatch, column.levels[:50])):
        return "two numbers in each cell"
    if column.kind is Kind.TEXT or (distinct == present and present > 3 and not column.ordered):
        return "free text" if any(" " in level for level in column.levels[:50]) else "an identifier"
    if distinct > MOST_PREDICTOR_CLASSES and 20 * distinct > present:
        return "too many classes"
    return almost_empty


def _is_numbered_date(column: Column) -> bool:
    """Written as 20240131, or as a spreadsheet's count of days."""
    low, high = column.profile.low, column.profile.high
    in_range = (low >= 19_000_101 and high <= 21_001_231) or (low >= 3_000 and 15_000 <= high <= 60_000)
    return in_range and not _DATES.isdisjoint(words_of(column.name))


def _marks_a_split(column: Column) -> bool:
    if words_of(column.name) == ("fold",) and all(len(words_of(level)) <= 1 for level in column.levels):
        return True
    return bool(column.levels) and all(level.casefold() in _SPLITS for level in column.levels)


def _why_no_measurement(column: Column, distinct: int, present: int) -> str:
    profile = column.profile
    if not (profile.low.is_integer() and profile.high.is_integer()):
        return ""
    named, mostly_unique = names_an_identifier(column.name), distinct >= 0.8 * present
    if not (named or mostly_unique):
        return ""
    values = column.values[~column.missing]
    if np.any(values % 1):
        return ""
    steps = np.diff(values)
    unique = distinct == present
    in_order = present >= _FEWEST_COUNTED and unique and max(np.mean(steps == 1), np.mean(steps == -1)) >= 0.7
    # A counter stays one when the rows are shuffled or a few are taken out.
    dense = present >= 30 and unique and profile.high - profile.low < 1.5 * present
    if in_order or dense:
        return "a row counter"
    if named and (unique or not may_name_a_measurement(column.name)):
        return "an identifier" if distinct > 10 or 2 * distinct > present else ""
    if present < 30:
        return ""
    # Serial numbers are handed out in turn, so they rise down the file as no measurement does.
    rising = np.mean(steps >= 0)
    serial = (rising >= 0.8 and profile.low >= 10_000) or (rising == 1 and unique and present >= 100)
    long_code = unique and profile.low >= 1e8 and len(f"{profile.low:.0f}") == len(f"{profile.high:.0f}")
    return "an identifier" if serial or long_code else ""
