"""Which cases are on display, and in what order. A million take a while, so this runs as a job."""

from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Ints, Mask
from engine.classifying.cases import CaseList, case_list
from engine.jobs import Job


@dataclass(frozen=True)
class Wanted:
    """`truth` and `called` index the classes. The column `sorted_by` is named, since columns come and go."""

    truth: int | None = None
    called: int | None = None
    wrong: bool = False
    text: str = ""
    sorted_by: str = ""
    descending: bool = False


@dataclass(frozen=True, eq=False)
class Listing:
    """`positions` are the cases on display, and `wrong` marks the mistakes among all cases."""

    cases: CaseList
    positions: Ints
    wrong: Mask
    sorted_column: int | None


def list_cases(_: Job, analysis: Analysis, wanted: Wanted) -> Listing:
    key = analysis.shown.key
    cases = case_list(analysis, [key])
    positions = cases.matching(key, wanted.truth, wanted.called, wanted.wrong, wanted.text)
    column = next((at for at, each in enumerate(cases.columns) if each.name == wanted.sorted_by), None)
    if column is not None:
        positions = cases.in_order(positions, column, wanted.descending)
    wrong = np.zeros(len(cases), bool)
    wrong[cases.matching(key, wrong=True)] = True
    return Listing(cases, positions, wrong, column)
