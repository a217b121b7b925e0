import re
from dataclasses import replace

import numpy as np
import pytest

from engine.choices import Rule, Threshold
from engine.export.composition import compose
from engine.export.document import Items, NumberedFigure, NumberedTable, Paragraph
from engine.export.report_options import optional_exhibits, usual_options
from engine.jobs import Job
from engine.recipe import Condition
from engine.study import CrossValidation, Imbalance, LeaveSiteOut, ModelCandidate, RowsWhere, ScoreCandidate
from tests.engine.export import exported
from tests.engine.export.exported import LOGISTIC, analysed, clinic


def blocks(analysis, every_view=False, **changes):
    exhibits = optional_exhibits(analysis)
    if every_view:
        changes["views"] = tuple(each.view.name for each in exhibits)
    return compose(Job(), analysis, replace(usual_options(analysis, exhibits), **changes), 1).blocks


def methods(analysis):
    leads = ("Data.", "Validation.", "Models and validation.", "Statistical analysis.")
    text = " ".join(b.text for b in blocks(analysis) if isinstance(b, Paragraph) and b.lead in leads)
    return text.replace("\N{NO-BREAK SPACE}", " ")


def grids(found):
    numbered = [block for block in found if isinstance(block, NumberedTable | NumberedFigure)]
    return [block.grid if isinstance(block, NumberedTable) else block.plot.numbers() for block in numbered]


def rows(found, title):
    grid = next(grid for grid in grids(found) if grid.title.startswith(title))
    return [(row[0].text.strip(), *row[1:]) for row in grid.rows]


def test_methods_of_markers_speak_of_no_training():
    text = methods(exported.markers())
    assert "160 rows; after excluding 3 without an outcome, 157 were analysed" in text
    assert "'crp' with higher values" in text
    assert "'albumin' with lower values" in text
    assert "DeLong" in text
    assert "Youden" in text
    assert not re.search("cross-valid|training|Holm|scikit|Calibration", text)


def test_methods_of_a_cross_validated_model_name_its_own_tests():
    text = methods(exported.model())
    for words in (
        "4-fold cross-validation",
        "ach patient's rows",
        "corrected resampled t",
        "median",
        "set beforehand",
    ):
        assert words in text
    assert not re.search("DeLong|Youden|compared", text)


def test_methods_give_the_folds_that_were_made_and_not_those_asked_for():
    columns = clinic() | {"sepsis": ["yes"] * 3 + ["no"] * 157}
    text = methods(analysed(LOGISTIC, columns=columns, validation=CrossValidation(10)))
    assert "3-fold" in text
    assert "10-fold" not in text


def test_methods_tell_of_balancing_selection_and_complete_rows():
    text = methods(analysed(LOGISTIC, imbalance=Imbalance.SMOTE, select_best=2, complete_rows=True))
    for words in (
        "balanced by SMOTE [",
        "kept the 2 predictors",
        "Only complete rows",
        "with a missing value",
    ):
        assert words in text
    assert "median" not in text


@pytest.mark.parametrize(
    ("threshold", "words", "corrected"),
    [
        (Threshold(Rule.FIXED, 0.25), "set by the analyst at 0.25", False),
        (
            Threshold(Rule.SENSITIVITY, 0.9),
            "within the first data set to reach a sensitivity of at least 90%",
            False,
        ),
        (Threshold(Rule.COST, 3, exploratory=True), "as an exploratory analysis, to minimise the cost", True),
    ],
)
def test_methods_say_where_the_threshold_came_from(threshold, words, corrected):
    text = methods(exported.second_file().choosing(thresholds={"logistic": threshold}))
    assert words in text
    assert ("optimistic" in text) == corrected


def test_methods_of_a_case_control_study_promise_no_risks():
    text = methods(analysed(LOGISTIC, case_control=True))
    assert "were not estimated" in text
    assert "decision curve" not in text


@pytest.mark.parametrize("study", ["markers", "model", "second_file", "three_classes", "typed"])
def test_references_are_numbered_as_first_cited_and_all_are_cited(study):
    found = blocks(getattr(exported, study)())
    texts = [
        b.text if isinstance(b, Paragraph) else b.grid.caption
        for b in found
        if isinstance(b, Paragraph | NumberedTable)
    ]
    cited = dict.fromkeys(map(int, re.findall(r"\xa0\[(\d+)\]", " ".join(texts))))
    assert isinstance(found[-1], Items)
    assert list(cited) == list(range(1, len(found[-1].items) + 1))


def test_the_flow_accounts_for_every_row_of_the_file():
    counts = {row[0]: row[2].value for row in rows(blocks(exported.markers()), "Flow")}
    assert (counts["Data"], counts["Left out"], counts["Analysed"]) == (160, 3, 157)
    assert counts["No result"] == np.isnan(clinic()["crp"][3:]).sum()
    assert counts["Test positive"] + counts["Test negative"] + counts["No result"] == 157


def test_characteristics_are_those_of_the_rows_in_each_class():
    data, found = clinic(), rows(blocks(exported.markers()), "Characteristics by")
    ill = np.array(data["sepsis"]) == "yes"
    cases = {row[0]: row[2] for row in found}
    crp = cases["crp"]
    assert (crp.low, crp.value, crp.high) == pytest.approx(np.nanpercentile(data["crp"][ill], [25, 50, 75]))
    assert cases["Missing"].value == np.isnan(data["crp"][ill]).sum()
    assert cases["smoker = 1"].text == f"{data['smoker'][ill].sum()} ({data['smoker'][ill].mean():.1%})"
    assert cases["male"].value == (np.array(data["sex"])[ill] == "male").sum()


def test_a_class_of_two_patients_shows_none_of_their_values():
    columns = clinic() | {"sepsis": ["yes"] * 2 + ["no"] * 158}
    found = rows(
        blocks(analysed(ScoreCandidate("albumin", "albumin"), columns=columns)), "Characteristics by"
    )
    assert {row[2].text for row in found if row[0] in ("albumin", "smoker = 1", "male")} == {"–"}


def test_a_second_file_needs_only_the_columns_that_are_evaluated():
    second = {"sepsis": clinic(60, 2)["sepsis"], "crp": clinic(60, 2)["crp"], "albumin": ["high", "low"] * 30}
    analysis = analysed(ScoreCandidate("crp", "crp"), second=second, validation=exported.SecondFile())
    assert [row[0] for row in rows(blocks(analysis), "Characteristics of the test set")] == ["crp", "Missing"]


@pytest.mark.parametrize(
    "changes",
    [
        {"predictors": ("albumin", "patient")},
        {
            "validation": RowsWhere(Condition("patient", "!=", "PT-7003")),
            "candidates": (ScoreCandidate("crp", "crp"),),
        },
        {"validation": LeaveSiteOut("patient"), "predictors": ("albumin",)},
    ],
)
def test_identifiers_stay_out_even_where_the_study_uses_them(changes):
    candidates = changes.pop("candidates", (ModelCandidate("lda", "lda"),))
    found = blocks(analysed(*candidates, columns=clinic(40), **changes), every_view=True)
    said = repr([block for block in found if not isinstance(block, NumberedFigure)])
    assert "PT-70" not in said + repr([(grid.caption, list(grid.rows)) for grid in grids(found)])


def test_training_rows_on_display_do_not_become_the_reports_results():
    analysis = exported.second_file()
    assert rows(blocks(analysis.choosing(training_rows=True)), "Confusion") == rows(
        blocks(analysis), "Confusion"
    )


def test_only_the_chosen_views_and_candidates_are_in_it():
    found = blocks(exported.markers(), views=("grey-zone",), candidates=("albumin",))
    titles = [grid.title for grid in grids(found)]
    assert [title.split(": ")[1] for title in titles if "grey zone" in title] == ["albumin"]
    assert not [title for title in titles if "ROC" in title or "Measures" in title]


def test_the_checklist_claims_only_what_the_report_has():
    def covered(analysis, **changes):
        return {row[0] for row in rows(blocks(analysis, **changes), "STARD 2015 items that")}

    assert {"12a", "16", "20", "23"} <= covered(exported.markers())
    assert "23" not in covered(exported.markers(), views=())
    assert not {"12a", "16", "20"} & covered(exported.typed())


def test_methods_name_the_widening_of_intervals_only_where_it_was_used():
    data = clinic()
    perfect = data | {"albumin": data["albumin"] + 100 * (np.array(data["sepsis"]) == "yes")}
    assert "score interval" in methods(analysed(ScoreCandidate("albumin", "albumin"), columns=perfect))
    assert not re.search("score interval|inflated", methods(exported.markers()))
    unstable = analysed(ModelCandidate("knn", "knn", (("k", 1),)))
    factor = unstable.evaluation.candidates["knn"].held_out.refitting
    assert f"inflated by a factor of up to {factor:.2f}" in methods(unstable)
