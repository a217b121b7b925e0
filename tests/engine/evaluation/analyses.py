"""Analyses made straight from scores, so that these tests depend on no model and no reader."""

import numpy as np

from engine.analysis import Analysis, answered
from engine.choices import Choices
from engine.evaluation.evaluate import evaluate
from engine.jobs import Job
from engine.predictions import Design, Predictions, Scores
from engine.queries.operating import bootstrap_requests, operating_point
from engine.run import Inputs, Run
from engine.study import Scale, Study
from tests.tables import make_table


def marker(values, key="a", **fields):
    return Scores(key, key, Scale.MARKER, False, np.asarray(values, float)[None], **fields)


def risk(values, key="a"):
    return Scores(key, key, Scale.PROBABILITY, False, np.asarray(values, float)[None])


def label(values, key="a", **fields):
    return Scores(key, key, Scale.LABEL, False, np.asarray(values, float)[None], **fields)


def model(held_out, key="a", training=None):
    """`held_out` has a row for each repeat."""
    return Scores(key, key, Scale.PROBABILITY, True, np.asarray(held_out, float), training)


def analysis_of(truth, *scores, patient=None, folds=None, design=None, columns=None, ordered=False, **study):
    truth = np.asarray(truth, np.int32)
    shape = scores[0].held_out.shape
    classes = ("no", "yes") if len(shape) == 2 else tuple("ABCDEFGH"[: shape[2]])
    design = design or (Design.ALL_ROWS if folds is None else Design.CROSS_VALIDATION)
    folds = np.zeros((1, len(truth)), int) if folds is None else np.atleast_2d(folds)
    names = tuple(f"Fold {fold + 1}" for fold in range(folds.max() + 1))
    by_key = {each.key: each for each in scores}
    rows = np.arange(len(truth))
    predictions = Predictions("outcome", classes, ordered, truth, rows, patient, design, folds, names, by_key)
    asked = Study("outcome", ("yes",) * (len(classes) == 2), (), (), **study)
    run = Run(predictions, {}, {}, "", (), ())
    table = make_table({"outcome": truth} | (columns or {}))
    return Analysis(Inputs(table, asked), run, evaluate(Job(), run, asked), Choices())


def from_matrix(matrix, **options):
    """Verdicts that give this matrix, whose truth is in its rows."""
    matrix = np.array(matrix)
    truth, called = np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))
    return analysis_of(truth, label(called if len(matrix) == 2 else np.eye(len(matrix))[called]), **options)


def settled(analysis, rule=None, key="a"):
    """The operating point once its bootstraps are in."""
    analysis = analysis.choosing(thresholds={key: rule}) if rule else analysis
    return operating_point(answered(Job(), analysis, bootstrap_requests(analysis, key)), key)


def normal_scores(cases, controls, shift=1.0, seed=0):
    truth = np.repeat([0, 1], [controls, cases])
    return truth, np.random.default_rng(seed).normal(shift * truth)


def numbers(estimate):
    return estimate.value, estimate.low, estimate.high


def width(estimate):
    return estimate.high - estimate.low
