"""What goes into a run and what comes out of it."""

from dataclasses import dataclass

from engine.descriptions import Description
from engine.notes import Note
from engine.predictions import Predictions
from engine.study import Study
from engine.table import Table


@dataclass(frozen=True, eq=False)
class Inputs:
    table: Table
    study: Study
    test_table: Table | None = None


@dataclass(frozen=True)
class Exclusion:
    """Rows left out on the way from the file to the analysis. `reason` reads on from "12 rows"."""

    reason: str
    count: int
    in_test_file: bool = False


@dataclass(frozen=True, eq=False)
class Run:
    """`descriptions` and `failures` are by candidate key; a failure says why there are no scores.

    `validation` words the split that was really made, such as "10-fold cross-validation, by patient".
    """

    predictions: Predictions
    descriptions: dict[str, Description]
    failures: dict[str, str]
    validation: str
    exclusions: tuple[Exclusion, ...]
    notes: tuple[Note, ...]
