import csv
from pathlib import Path

import pytest


@pytest.fixture
def saved(fourfold, clinic):
    options = ("--outcome", "sepsis", "--model", "logistic", "--score", "CRP", "--folds", 3)
    return fourfold.json("evaluate", clinic, *options, "--save", "study.fourfold")


def test_report_gives_what_evaluate_gave(fourfold, saved):
    assert fourfold.json("report", "study.fourfold") == saved


def test_predict_applies_the_saved_threshold_to_a_file_in_another_order(fourfold, saved):
    threshold = saved["results"]["CRP"]["threshold"]
    Path("new.csv").write_text(f"bed;crp\nA;{int(threshold) - 1}\nB;{int(threshold) + 1}\nC;\n")
    assert "3 rows" in fourfold.text(
        "predict", "study.fourfold", "new.csv", "--model", "crp", "--out", "out.csv"
    )
    rows = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert [(row["bed"], row["Predicted class"]) for row in rows] == [("A", "no"), ("B", "yes"), ("C", "")]


@pytest.mark.usefixtures("saved")
def test_predict_refuses_by_name(fourfold):
    Path("new.csv").write_text("bed,CRP\nA,12\nB,140\n")
    words = ("predict", "study.fourfold", "new.csv", "--out", "out.csv")
    assert "'logistic' or 'CRP'" in fourfold.refusal(*words)
    assert "no result for 'forest'" in fourfold.refusal(*words, "--model", "forest")
    assert "'age'" in fourfold.refusal(*words, "--model", "logistic")
    assert not Path("out.csv").exists()


def test_a_new_file_is_judged_at_the_saved_threshold(fourfold, saved, clinic):
    Path("new.csv").write_text("".join(clinic.read_text().splitlines(keepends=True)[:101]))
    answer = fourfold.json("report", "study.fourfold", "--test-file", "new.csv")
    assert answer["rows"]["evaluated"] == 100
    assert answer["results"]["CRP"]["threshold"] == saved["results"]["CRP"]["threshold"]
