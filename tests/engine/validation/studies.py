"""Small made-up studies, and ways to run them."""

import numpy as np

from engine.jobs import Job
from engine.models.catalogue import parse_candidate
from engine.pipeline import analyse
from engine.run import Inputs
from engine.study import Study
from engine.validation.runner import run_study
from tests.tables import make_table


def clinic(rows=120, seed=0):
    """`marker` and `ward` go with the outcome `y`, and `noise` does not."""
    random = np.random.default_rng(seed)
    ill = random.permutation(rows) < 0.4 * rows
    return {
        "marker": 10 + 2 * random.normal(size=rows) + 3 * ill,
        "noise": random.normal(size=rows),
        "ward": np.where(
            ill & (random.random(rows) < 0.4), "icu", random.choice(["day", "gen", "icu"], rows)
        ),
        "y": np.where(ill, "yes", "no"),
    }


def inputs_of(columns, *candidates, test=None, **options):
    """The outcome is `y`, and a model is written as on the command line."""
    if "positive" not in options:
        options["positive"] = ("yes",) if "yes" in list(columns["y"]) else ()
    options.setdefault("predictors", tuple(name for name in columns if name != "y"))
    made = tuple(
        parse_candidate(each) if isinstance(each, str) else each for each in candidates or ["logistic"]
    )
    study = Study("y", candidates=made, **options)
    return Inputs(make_table(columns), study, test and make_table(test, "second.csv"))


def run_of(columns, *candidates, **options):
    return run_study(Job(), inputs_of(columns, *candidates, **options))


def analysis_of(columns, *candidates, **options):
    return analyse(Job(), inputs_of(columns, *candidates, **options))


def note_of(result, code):
    return next((note for note in result.notes if note.code == code), None)


def fold_auc(run, key):
    """The mean over the folds of the share of pairs that are ranked rightly."""
    truth, folds, scores = run.predictions.truth, run.predictions.folds[0], run.predictions.scores[key]
    aucs = []
    for fold in range(folds.max() + 1):
        cases, others = (scores.held_out[0, (folds == fold) & (truth == each)] for each in (1, 0))
        aucs.append(np.mean(np.sign(cases[:, None] - others)) / 2 + 0.5)
    return np.mean(aucs)
