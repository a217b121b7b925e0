"""From a data file to exported images, by mouse and keyboard."""

import pytest
from PIL import Image

from tests.gui.user import field_named, pick, press, type_in


def test_the_spam_study_shows_its_published_figures_and_exports_them(app, data, tmp_path):
    wizard = app.to_question(data / "spamD.tsv")
    pick(field_named(wizard, "How to validate"), "Test rows picked by a column")
    pick(field_named(wizard, "Column to test"), "rgroup")
    pick(field_named(wizard, "Comparison"), "<")
    type_in(field_named(wizard, "Value to compare with"), "10")
    app.finish()

    app.show("Confusion matrix", "Table")
    assert (app.rows()["non-spam"][:2], app.rows()["spam"][:2]) == (["264", "14"], ["22", "158"])

    app.show("Metrics")
    measures = app.rows()
    assert measures["Accuracy"][:2] == ["0.9214", "0.8928 to 0.9443"]
    assert measures["Cohen's kappa (almost perfect)"][0] == "0.834"
    assert measures["p, McNemar's test"][0] == "0.2433"
    assert measures["Entropy of the outcome (bits)"][0] == "0.9667"
    assert measures["Entropy given the prediction (bits)"][0] == "0.3972"
    assert measures["AUC"][0] == "0.966"

    app.show("Model", "Fit")
    assert app.rows()["Log-likelihood"][-1] == "−807.03"
    assert next(row for name, row in app.rows().items() if "McFadden" in name)[-1] == "0.7095"

    app.show("ROC")
    assert "AUC of 0.966" in app.text()
    pick(app.results.bar.rules, "Best balance")
    app.show("Metrics")
    assert app.results.bar.number.text() == "0.382"
    shares = [float(app.rows()[name][0]) for name in ("Sensitivity", "Specificity")]
    assert shares == pytest.approx([0.922, 0.932], abs=5e-4)

    folder = tmp_path / "images"
    folder.mkdir()
    app.menu("All figures and tables…")
    press(app.dialog, "&Choose folder…")
    app.choose_file(folder)
    app.settle()
    for name in ("confusion-matrix", "measures", "roc-curve", "score-density", "coefficients"):
        with Image.open(folder / f"{name}.png") as image:
            assert image.convert("L").getextrema()[0] < 100
    assert "0.966" in (folder / "captions.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"%PDF-1.7\n\x00\x01", "PDF"), (None, "There is no file")]
)
def test_a_file_that_cannot_be_read_says_why_and_the_work_stays(app, clinic, tmp_path, content, cause):
    app.analyse(clinic)
    before, bad = app.text(), tmp_path / "bad.csv"
    if content is not None:
        bad.write_bytes(content)
    app.window.open_file(bad)
    app.settle()
    assert cause in app.text()
    app.answer("Cancel")
    assert app.text() == before


def test_four_counts_give_results(app):
    app.menu("Type in a 2×2 table…")
    counts = {"True positives": 90, "False positives": 20, "False negatives": 10, "True negatives": 80}
    for name, count in counts.items():
        type_in(field_named(app.dialog, name), str(count), enter=False)
    app.answer("Show results")
    app.settle()
    app.show("Metrics")
    assert app.rows()["Positive likelihood ratio"][0] == "4.50"
    app.menu("Change the data or question…")
    type_in(field_named(app.dialog, "True negatives"), "180", enter=False)
    app.answer("Show results")
    app.settle()
    assert app.rows()["Positive likelihood ratio"][0] == "9.00"
