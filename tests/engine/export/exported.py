"""Small simulated analyses, and the text of exported files as a reader would find it."""

import re
import zipfile
from dataclasses import replace
from functools import cache

import docx
import numpy as np
import openpyxl
import pypdf

from engine.evaluation.counts import counts_inputs
from engine.jobs import Job
from engine.pipeline import analyse
from engine.run import Inputs
from engine.study import CrossValidation, ModelCandidate, ScoreCandidate, SecondFile, Study
from tests.tables import make_table

MARKUP = ("=1+1", "<b>", "$x_$", "#x", "R&D", "<r>&</r>")
ALPHABETS = ("Żółć", "Привет", "αβγ")
LOGISTIC = ModelCandidate("logistic", "logistic")
CHECKSUM = "0123456789abcdef" * 4


def clinic(rows=160, seed=1):
    random = np.random.default_rng(seed)
    ill = random.random(rows) < 0.4
    return {
        "patient": [f"PT-{7000 + row // 2}" for row in range(rows)],
        "name": [f"Surname{row:03}" for row in range(rows)],
        "sepsis": [None] * 3 + np.where(ill, "yes", "no").tolist()[3:],
        "crp": np.where(random.random(rows) < 0.1, np.nan, np.exp(random.normal(3 + ill))),
        "albumin": random.normal(40 - 4 * ill, 5),
        "smoker": random.random(rows) < 0.3,
        "sex": random.choice(["female", "male"], rows).tolist(),
    }


def analysed(*candidates, columns=None, second=None, **changes):
    study = Study("sepsis", ("yes",), ("crp", "albumin", "smoker", "sex"), candidates, CrossValidation(4))
    table = make_table(columns or clinic(), "clinic.csv")
    table = replace(table, source=replace(table.source, sha256=CHECKSUM))
    return analyse(
        Job(), Inputs(table, replace(study, **changes), second and make_table(second, "other.csv"))
    )


@cache
def markers():
    return analysed(ScoreCandidate("crp", "crp"), ScoreCandidate("albumin", "albumin"))


@cache
def model():
    return analysed(LOGISTIC, patient="patient")


@cache
def second_file():
    return analysed(LOGISTIC, second=clinic(90, 2), validation=SecondFile())


@cache
def three_classes():
    random = np.random.default_rng(3)
    level = np.arange(120) % 3
    columns = {"grade": np.array(["low", "middle", "high"])[level].tolist(), "size": random.normal(level)}
    return analysed(
        ModelCandidate("lda", "lda"), columns=columns, outcome="grade", positive=(), predictors=("size",)
    )


@cache
def typed():
    return analyse(Job(), counts_inputs(90, 30, 10, 170))


@cache
def marked_up():
    """Its outcome, classes, score and predictors have names that some format would take for markup."""
    random = np.random.default_rng(4)
    ill = random.random(100) < 0.5
    outcome, positive, negative, *names = (*MARKUP, *ALPHABETS)
    columns = {name: random.normal(0.5 * ill) for name in names}
    columns[outcome] = np.where(ill, positive, negative).tolist()
    return analysed(LOGISTIC, columns=columns, outcome=outcome, positive=(positive,), predictors=tuple(names))


def squeezed(text):
    """Without white space, since each format breaks its lines elsewhere."""
    return re.sub(r"\s+", "", text)


def word_tables(path):
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in docx.Document(path).tables]


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    if path.suffix == ".docx":
        rows = [" ".join(row) for table in word_tables(path) for row in table]
        return "\n".join([*(paragraph.text for paragraph in docx.Document(path).paragraphs), *rows])
    rows = [row for sheet in openpyxl.load_workbook(path) for row in sheet.values]
    return "\n".join(" ".join(str(value) for value in row if value is not None) for row in rows)


def all_inside(path):
    """The text, and also the metadata and everything else that the file holds."""
    if path.suffix == ".pdf":
        return text_of(path) + str(pypdf.PdfReader(path).metadata) + path.read_bytes().decode("latin-1")
    with zipfile.ZipFile(path) as archive:
        return text_of(path) + "".join(archive.read(name).decode("latin-1") for name in archive.namelist())
