"""Small simulated analyses of each kind, and ways to read their views."""

from dataclasses import replace
from functools import cache

import numpy as np

from engine.analysis import answered
from engine.evaluation.counts import counts_inputs
from engine.jobs import Job
from engine.pipeline import analyse
from engine.presentation.tabs import TABS
from engine.run import Inputs
from engine.study import (
    CrossValidation,
    HoldOut,
    LabelCandidate,
    ModelCandidate,
    ScoreCandidate,
    SecondFile,
    Study,
    Transform,
)
from tests.tables import make_table

VIEWS = {view.name: view for tab in TABS for view in tab.views}
AWKWARD = ("_first", "$x_$ and $10_to_$20", "Żółć Привет αβγ", "肿瘤标志物")


def long_name(number):
    return f"Serum concentration of the marker at the first visit, run {number:02}"


def analysed(
    columns, candidates, positive=("yes",), outcome="outcome", predictors=(), ordered=False, test=None, **plan
):
    table = make_table(columns)
    marked = tuple(replace(each, ordered=ordered and each.name == outcome) for each in table.columns)
    study = Study(outcome, positive, predictors, tuple(candidates), **plan)
    return analyse(Job(), Inputs(replace(table, columns=marked), study, test and make_table(test)))


def scores(*names):
    return [ScoreCandidate(name, name) for name in names]


def with_answers(analysis, view):
    return answered(Job(), analysis, [*view.needs(analysis), *view.wants(analysis)])


def built(analysis, name):
    assert VIEWS[name].applies(analysis)
    return VIEWS[name].build(with_answers(analysis, VIEWS[name]))


def contents(analysis):
    """Every view that applies, by name."""
    views = [view for tab in TABS for view in tab.views_of(analysis)]
    for view in views:
        analysis = with_answers(analysis, view)
    return {view.name: view.build(analysis) for view in views}


def sentence(analysis, name):
    """What the window says below this view."""
    view = VIEWS[name]
    tab = next(tab for tab in TABS if view in tab.views)
    return tab.sentence_of(view, with_answers(analysis, view))


def texts(grid):
    """The cells after the first, by the first."""
    return {row[0].text: [cell.text for cell in row[1:]] for row in grid.rows}


def clinic(rows=200, seed=1):
    random = np.random.default_rng(seed)
    ill = random.random(rows) < 0.35
    return {
        "outcome": np.where(ill, "yes", "no"),
        "skewed": np.where(random.random(rows) < 0.05, np.nan, np.exp(2 * random.normal(2 + ill))),
        "falling": random.normal(50 - 8 * ill, 8),
        "grade": random.binomial(4, 0.3 + 0.3 * ill) + 1.0,
        "verdict": np.where(
            random.random(rows) < 0.1, "unclear", np.where(ill ^ (random.random(rows) < 0.2), "yes", "no")
        ),
        "sex": random.choice(["female", "male"], rows),
        "constant": np.full(rows, 3.0),
        "perfect": 10.0 * ill + random.random(rows),
    }


@cache
def markers():
    verdict = LabelCandidate("verdict", "verdict", (("yes", "yes"), ("no", "no")))
    return analysed(clinic(), [*scores("skewed", "falling", "grade", "constant", "perfect"), verdict])


@cache
def models():
    smaller = ModelCandidate("small", "logistic", predictors=("falling",))
    candidates = [ModelCandidate("logistic", "logistic"), smaller]
    return analysed(clinic(), candidates, predictors=("falling", "grade"), validation=CrossValidation(5))


@cache
def case_control(prevalence=None):
    candidates = [ModelCandidate("logistic", "logistic")]
    return analysed(
        clinic(),
        candidates,
        predictors=("falling",),
        validation=HoldOut(),
        case_control=True,
        prevalence=prevalence,
    )


@cache
def explained():
    """A model of each kind that has views of its own."""
    shaped = ModelCandidate(
        "shaped", "logistic", transforms=(("skewed", Transform.LOG), ("falling", Transform.SPLINE))
    )
    plain = [
        ModelCandidate(name, name) for name in ("logistic", "logistic-lp", "tree", "knn", "stack-logistic")
    ]
    predictors = ("falling", "skewed", "grade", "sex")
    return analysed(clinic(), [*plain, shaped], predictors=predictors, validation=HoldOut())


@cache
def second_file():
    """The marker runs higher in the second hospital."""
    test = clinic(150, seed=2)
    test["falling"] = test["falling"] + 12
    candidates = [*scores("falling"), ModelCandidate("logistic", "logistic")]
    return analysed(clinic(), candidates, predictors=("falling",), test=test, validation=SecondFile())


@cache
def typed(tp=90, fp=30, fn=10, tn=170):
    return analyse(Job(), counts_inputs(tp, fp, fn, tn))


@cache
def twelve_long_names():
    random = np.random.default_rng(2)
    ill = random.random(150) < 0.4
    names = [*AWKWARD, *map(long_name, range(7))]
    columns = {name: random.normal(ill * (0.5 + at / 8)) for at, name in enumerate(names)}
    columns[long_name(90)] = np.where(ill, long_name(91), long_name(92))
    columns[long_name(93)] = random.choice([long_name(94), long_name(95), AWKWARD[1]], 150)
    candidates = [*scores(*reversed(names)), ModelCandidate("logistic", "logistic")]
    return analysed(
        columns, candidates, (long_name(91),), long_name(90), tuple(names[:2]), validation=CrossValidation(4)
    )


@cache
def many_classes(count=20, named=long_name):
    random = np.random.default_rng(3)
    level = np.arange(15 * count) % count
    columns = {"outcome": [named(each) for each in level], "x": random.normal(level, 0.8)}
    candidates = [ModelCandidate("lda", "lda"), ModelCandidate("naive-bayes", "naive-bayes")]
    return analysed(columns, candidates, (), predictors=("x",), ordered=True, validation=CrossValidation(3))
