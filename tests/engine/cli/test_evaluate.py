import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

MAIN = Path(__file__).parents[3] / "main.py"


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_spam_split_gives_the_published_figures(fourfold, data):
    answer = fourfold.json("evaluate", data / "spamD.tsv", "--outcome", "spam", "--test-where", "rgroup<10")
    result = answer["results"]["logistic"]
    assert (answer["rows"]["read"], answer["rows"]["evaluated"]) == (4601, 458)
    assert (answer["classes"], answer["positive"]) == (["non-spam", "spam"], "spam")
    assert (result["threshold"], result["confusion"]) == (0.5, [[264, 14], [22, 158]])
    assert result["measures"]["auc"]["value"] == pytest.approx(0.966, abs=5e-4)
    assert result["fit"]["log_likelihood"] == pytest.approx(-807.03, abs=5e-3)


def test_inspect_gives_kinds_means_and_levels(fourfold, clinic):
    answer, rows = fourfold.json("inspect", clinic), rows_of(clinic)
    columns = {column["name"]: column for column in answer["columns"]}
    assert answer["rows"] == len(rows)
    assert columns["age"]["mean"] == pytest.approx(sum(int(row["age"]) for row in rows) / len(rows))
    assert columns["sepsis"]["levels"]["yes"] == sum(row["sepsis"] == "yes" for row in rows)
    assert columns["lactate"]["missing"] == sum(not row["lactate"] for row in rows)
    assert "heart rate" in fourfold.text("inspect", clinic)


def test_the_predictions_file_gives_the_printed_results(fourfold, clinic):
    options = ("--outcome", "sepsis", "--holdout", "0.3", "--predictions", "cases.csv")
    result = fourfold.json("evaluate", clinic, *options)["results"]["logistic"]
    rows, source = rows_of("cases.csv"), rows_of(clinic)
    truth = [source[int(row["Row"]) - 1]["sepsis"] == "yes" for row in rows]
    scores = [float(row["Probability of yes"]) for row in rows]
    assert result["measures"]["auc"]["value"] == pytest.approx(roc_auc_score(truth, scores))
    assert result["confusion"][1][1] == sum(row["Result"] == "true positive" for row in rows)


def test_the_text_names_the_positive_class_and_gives_the_auc(fourfold, clinic):
    words = ("evaluate", clinic, "--outcome", "sepsis", "--score", "CRP", "procalcitonin")
    text, answer = " ".join(fourfold.text(*words).split()), fourfold.json(*words)
    assert "sepsis = yes" in text
    for result in answer["results"].values():
        assert f"{result['measures']['auc']['value']:.3f}" in text


def test_a_bare_code_is_announced_first_or_asked_for(fourfold):
    for name, codes in (("a.csv", "01"), ("b.csv", "24")):
        Path(name).write_text("marker,y\n" + "".join(f"{i * 1.5},{codes[i % 3 == 0]}\n" for i in range(30)))
    assert (
        "'1'" in fourfold.json("evaluate", "a.csv", "--outcome", "y", "--score", "marker")["notes"][0]["text"]
    )
    assert "--positive" in fourfold.refusal("evaluate", "b.csv", "--outcome", "y", "--score", "marker")


def test_a_threshold_is_typed_in_its_columns_units(fourfold):
    rows = "".join(f"{i * 3}%,{4 + i / 5:.1f}%,{'yes' if i > 9 else 'no'}\n" for i in range(30))
    Path("a.csv").write_text(f"risk,HbA1c,diabetes\n{rows}")
    words = ("evaluate", "a.csv", "--outcome", "diabetes")
    for options in ("--probability risk --threshold 30", "--score HbA1c --threshold 6%"):
        [result] = fourfold.json(*words, *options.split())["results"].values()
        assert result["confusion"] == [[10, 0], [0, 20]]


def test_counts_gives_the_measures_of_a_typed_table(fourfold):
    answer = fourfold.json("counts", "--tp", 90, "--fp", 20, "--fn", 10, "--tn", 80, "--prevalence", "2%")
    [result] = answer["results"].values()
    assert result["confusion"] == [[80, 20], [10, 90]]
    assert result["measures"]["ppv"]["value"] == pytest.approx(0.9 * 0.02 / (0.9 * 0.02 + 0.2 * 0.98))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--outcome nothing", "no column 'nothing'"),
        ("--outcome sepsis --positive maybe", "no class 'maybe'"),
        ("--outcome sepsis --model nonsense", "no model 'nonsense'"),
        ("--outcome sepsis --model knn:k=0", "'k' must be"),
        ("--outcome sepsis --folds 1", "fold"),
        ("--outcome sepsis --repeats 0", "repeat"),
        ("--outcome sepsis --seed -1", "seed"),
        ("--outcome sepsis --holdout 0", "hold"),
        ("--outcome sepsis --holdout 0.3 --folds 5", "not allowed with"),
        ("--outcome sepsis --test-where age", "age"),
        ("--outcome sepsis --threshold high", "not a threshold"),
        ("--outcome sepsis --threshold sensitivity:95", "0.95"),
        ("--outcome sepsis --threshold 20", "cannot be its threshold"),
        ("--outcome sepsis --threshold-of forest 0.2", "no candidate 'forest'"),
        ("--outcome sepsis --prevalence 2", "0.02 or 2%"),
        ("--outcome sepsis --report report.txt", ".docx, .pdf or .xlsx"),
        ("--outcome sepsis --save absent/study.fourfold", "does not exist"),
        ("--outcome sepsis --recipe {", "--recipe cannot be read"),
        ("--outcome sepsis --where sepsis=yes", "only one class"),
        ("--outcome sepsis --predictor patient --ignore patient", "no usable predictor"),
        ("--outcome age", "Cut it at a value"),
        ("", "--outcome"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(fourfold, clinic, options, cause):
    assert cause.casefold() in fourfold.refusal("evaluate", clinic, *options.split()).casefold()


def test_nothing_is_overwritten_unasked_and_the_data_never(fourfold, clinic):
    Path("data.csv").write_bytes(clinic.read_bytes())
    Path("cases.csv").write_text("mine")
    words = ("evaluate", "data.csv", "--outcome", "sepsis", "--score", "CRP", "--predictions")
    assert "--overwrite" in fourfold.refusal(*words, "cases.csv")
    assert Path("cases.csv").read_text() == "mine"
    assert "never written to" in fourfold.refusal(*words, "data.csv", "--overwrite")
    fourfold.text(*words, "cases.csv", "--overwrite")
    assert len(rows_of("cases.csv")) == len(rows_of(clinic))


def test_the_command_line_draws_images_without_qt(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise SystemExit('Qt was imported')")
    words = ["counts", "--tp", "9", "--fp", "2", "--fn", "1", "--tn", "8", "--images", tmp_path / "images"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, MAIN, *words], capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "images" / "confusion-matrix.png").read_bytes().startswith(b"\x89PNG")
