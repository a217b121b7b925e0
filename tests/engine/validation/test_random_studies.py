"""Small, awkward tables under random options: each step gives an answer or one of our own messages."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from engine.classifying.cases import case_list
from engine.classifying.form import case_fields
from engine.classifying.frozen import frozen_inputs
from engine.classifying.many import classify_table
from engine.classifying.one import classify_case
from engine.explaining.effect import Effect
from engine.explaining.importance import Importance
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.pipeline import analyse
from engine.recipe import Condition, Kind
from engine.study import (
    CrossValidation,
    HoldOut,
    Imbalance,
    LabelCandidate,
    LeaveSiteOut,
    ModelCandidate,
    RowsWhere,
    ScoreCandidate,
    SecondFile,
    Transform,
)
from engine.table import Column
from tests.engine.validation.studies import inputs_of

VALIDATIONS = (
    CrossValidation(3),
    CrossValidation(2, 2),
    HoldOut(),
    LeaveSiteOut("site"),
    RowsWhere(Condition("site", "=", "north")),
    SecondFile(),
)
CANDIDATES = (
    "logistic",
    "knn",
    "tree",
    "svm",
    "qda",
    "stack-logistic:members=lda+naive-bayes",
    ModelCandidate("shaped", "lda", transforms=(("dose", Transform.LOG), ("marker", Transform.SPLINE))),
    ScoreCandidate("marker", "marker"),
    ScoreCandidate("recalibrated", "marker", recalibrate=True),
    LabelCandidate("reader", "reader"),
)


def awkward(random, classes):
    rows, gaps = random.choice([6, 15, 60]), random.choice([0, 0.1, 0.6])

    def gappy(values, gap):
        return np.where(random.random(rows) < gaps, gap, values)

    return {
        "marker": gappy(random.normal(size=rows), np.nan),
        "dose": gappy(random.integers(3, size=rows), np.nan),
        "ward": gappy(random.choice([*"pqrs"], rows, p=[0.6, 0.3, 0.05, 0.05]), ""),
        "day": gappy(random.integers(19_000, 19_400, rows), np.nan),
        "site": gappy(random.choice(["north", "south", "west"], rows), ""),
        "who": gappy(random.integers(rows // 2, size=rows), np.nan),
        "reader": gappy(random.choice([*classes, "?"], rows), ""),
        "y": gappy(random.choice(classes, rows, p=random.dirichlet([2] * len(classes))), ""),
    }


def with_dates(table):
    dates = Column(
        "day", Kind.DATE, table.column("day").values.astype("datetime64[D]").astype("datetime64[s]")
    )
    return replace(table, columns=tuple(dates if each.name == "day" else each for each in table.columns))


def random_inputs(seed):
    random = np.random.default_rng(seed)
    classes = [["no", "yes"], ["no", "yes"], [*"abc"]][random.integers(3)]
    inputs = inputs_of(
        awkward(random, classes),
        *(CANDIDATES[at] for at in random.permutation(len(CANDIDATES))[:2]),
        test=awkward(random, classes),
        predictors=("marker", "dose", "ward", "day"),
        validation=VALIDATIONS[random.integers(len(VALIDATIONS))],
        patient=[None, "who"][random.integers(2)],
        complete_rows=random.random() < 0.2,
        imbalance=list(Imbalance)[random.integers(4)],
        select_best=[None, None, 2][random.integers(3)],
    )
    return replace(inputs, table=with_dates(inputs.table), test_table=with_dates(inputs.test_table))


def use(analysis, key, new):
    fields = case_fields(analysis, key)
    typed = {field.name: new.column(field.name).text(0) for field in fields}
    for step in (
        lambda: Importance(key).compute(Job(), analysis),
        lambda: Effect(key, fields[-1].name).compute(Job(), analysis),
        lambda: classify_case(Job(), analysis, key, typed),
        lambda: analyse(Job(), *frozen_inputs(analysis, key, new)),
    ):
        with suppress(FourfoldError):
            step()
    classified = classify_table(Job(), analysis, key, new)
    assert len(classified.called) == new.row_count
    assert "refit-differs" not in [note.code for note in classified.notes]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_study_ends_in_results_or_a_clear_reason(seed):
    inputs = random_inputs(seed)
    try:
        analysis = analyse(Job(), inputs)
        reasons = list(analysis.run.failures.values())
    except FourfoldError as error:
        analysis, reasons = None, [str(error)]
    assert not [reason for reason in reasons if "could not be fitted" in reason]
    if analysis:
        assert len(case_list(analysis)) >= sum(analysis.evaluation.class_rows)
        for key in analysis.predictions.scores:
            use(analysis, key, inputs.test_table)
