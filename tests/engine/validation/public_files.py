"""The public files, each studied with the defaults that a user gets."""

from dataclasses import replace

from engine.jobs import Job
from engine.models.catalogue import parse_candidate
from engine.reading.read import read_table
from engine.recipe import Recipe
from engine.run import Inputs
from engine.suggestions.patient import with_suggested_patient
from engine.suggestions.study import suggest_study

HEART_DISEASE = ("column 14", ("1", "2", "3", "4"))
QUESTIONS = {
    "spamD.tsv": ("spam", ("spam",)),
    "asah.csv": ("outcome", ("Poor",)),
    "framingham_risk.csv": ("chd", ("1",)),
    "breast-cancer-wisconsin.data": ("column 11", ("4",)),
    "winequality-white.csv": ("quality", ()),
    "framingham.csv": ("TenYearCHD", ("1",)),
    "mammography.csv": ("column 7", ("1",)),
    "parkinsons.data": ("status", ("1",)),
    "geo-gds360_wide.tab": ("disease state", ()),
    "dermatology.tab": ("type", ()),
    "hypothyroid.arff": ("Class", ()),
    "processed.cleveland.data": HEART_DISEASE,
    "processed.switzerland.data": HEART_DISEASE,
    "pima-indians-diabetes.csv": ("column 9", ("1",)),
    "hcvdat0.csv": ("Category", ()),
}


def public_inputs(path, *models, **changes):
    outcome, positive = QUESTIONS[path.name]
    table = with_suggested_patient(read_table(Job(), path, Recipe()), outcome)
    study = suggest_study(table, outcome, positive, [*map(parse_candidate, models)])
    return Inputs(table, replace(study, **changes))
