import re
from dataclasses import replace

import numpy as np
import pytest

from engine.choices import Rule, Shares, Threshold
from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES
from engine.notes import Note, Severity
from engine.presentation.subject import subject
from engine.presentation.summary import essential_views, headline, paragraph, separation_words
from engine.presentation.tabs import TABS
from engine.presentation.threshold_words import threshold_text
from engine.queries.operating import operating_point
from engine.study import CrossValidation, ModelCandidate
from engine.wording import DASH, percent
from tests.engine.presentation import studies
from tests.engine.presentation.studies import built, sentence, texts


def tabs_of(analysis):
    return [tab.name for tab in TABS if tab.views_of(analysis) and tab.name != "model"]


def words(analysis):
    return " ".join(built(analysis, "summary").paragraphs)


def test_view_names_are_unique():
    assert len(studies.VIEWS) == sum(len(tab.views) for tab in TABS)


def test_tabs_that_do_not_apply_are_hidden():
    assert tabs_of(studies.typed()) == ["summary", "confusion", "metrics", "usefulness"]
    assert tabs_of(studies.many_classes()) == [
        "summary",
        "confusion",
        "metrics",
        "roc",
        "density",
        "subgroups",
        "compare",
    ]
    assert "calibration" not in tabs_of(studies.case_control())


def test_the_essential_plots_suit_the_scale():
    def names(analysis):
        return [view.name for view in essential_views(analysis)]

    assert names(studies.models()) == ["roc-curve", "score-density", "calibration", "decision-curve"]
    assert names(studies.markers()) == ["roc-curve", "score-density", "threshold-curves", "confusion-matrix"]
    assert names(studies.typed())[0] == "confusion-matrix"


def test_the_matrix_shows_counts_or_shares_with_totals():
    def table(**choices):
        return texts(built(studies.typed().choosing(**choices), "confusion-table"))

    assert table() == {
        "negative": ["170", "30", "200"],
        "positive": ["10", "90", "100"],
        "Total": ["180", "120", "300"],
    }
    assert table(shares=Shares.OF_ROW, totals=False) == {
        "negative": ["85.0%", "15.0%"],
        "positive": ["10.0%", "90.0%"],
    }
    assert table(shares=Shares.OF_COLUMN)["positive"] == ["5.6%", "75.0%", "100"]


def test_training_rows_show_in_the_matrix_when_asked_for_and_never_in_the_summary():
    held_out = studies.case_control()
    training = held_out.choosing(training_rows=True)
    assert "140 training rows" in built(training, "confusion-matrix").caption
    assert built(training, "confusion-matrix").counts.sum() == 140
    assert paragraph(training) == paragraph(held_out)
    assert headline(training) == headline(held_out)
    assert built(held_out, "measures").header == ("Measure", "Held-out rows", "95% CI", "Training rows")


def test_an_undefined_measure_is_a_dash_with_its_reason():
    grid = built(studies.typed(0, 0, 5, 5), "measures")
    [(name, value, _)] = [row for row in grid.rows if row[0].text == "Positive predictive value"]
    assert name.hover == MEASURES["ppv"].explanation
    assert value.text == DASH
    assert value.hover
    assert any(name.text in note and value.hover in note for note in grid.footnotes)


def test_predictive_values_are_told_as_counts_of_a_thousand():
    grid = built(studies.typed().choosing(prevalence=0.02), "predictive-values")
    assert texts(grid)["Test positive (PPV)"][:3] == ["18", "147", "165"]
    assert texts(grid)["Test positive (PPV)"][3].startswith("10.9% (")
    assert "prevalence of 2%, 165 of 1,000 such patients would test positive, and 18 of those" in grid.caption


def test_cases_and_controls_get_no_predictive_values_until_a_prevalence_is_typed():
    assert not built(studies.case_control(), "predictive-values").rows
    assert built(studies.case_control().choosing(prevalence=0.1), "predictive-values").rows


@pytest.mark.parametrize(
    ("auc", "claim"),
    [
        (Estimate(0.95, 0.45, 0.99), "do not show that it beats guessing"),
        (Estimate(0.95, 0.65, 0.99), "anywhere from weak to excellent"),
        (Estimate(0.95, 0.91, 0.99), "is excellent"),
        (Estimate(0.3, 0.2, 0.4), "worse than guessing"),
    ],
)
def test_an_auc_is_judged_by_its_interval(auc, claim):
    assert claim in separation_words(auc)


def test_a_chosen_threshold_is_called_chosen_and_gets_the_figures_expected_in_new_patients():
    chosen = studies.markers().choosing(shown="falling")
    typed = chosen.choosing(thresholds={"falling": Threshold(Rule.FIXED, 45)})
    assert "was chosen from these data" in words(chosen)
    assert "expect in new patients a sensitivity of" in words(chosen)
    assert built(chosen, "threshold").header[-1] == "Expected in new patients"
    assert "falling ≤ 45. This threshold was set by the user" in words(typed)
    assert "new patients" not in words(typed)


@pytest.mark.parametrize("key", ["skewed", "falling", "grade"])
def test_a_printed_threshold_gives_the_counts_printed_beside_it(key):
    analysis = studies.markers().choosing(shown=key)
    column, outcome = (analysis.inputs.table.column(name).values for name in (key, "outcome"))
    grid = built(analysis, "all-thresholds")
    for row in grid.rows:
        threshold = float(row[0].text.replace(",", "").replace("−", "-"))
        called = column >= threshold if "≥" in grid.header[0] else column <= threshold
        assert [row[-4].value, row[-3].value] == [
            np.sum(called & (outcome == 1)),
            np.sum(called & (outcome == 0)),
        ]


def test_missing_and_indeterminate_results_are_counted():
    analysis = studies.markers().choosing(shown="verdict")
    unclear = sum(analysis.inputs.table.column("verdict").text(row) == "unclear" for row in range(200))
    assert sum(row[4].value for row in built(analysis, "missing-results").rows) == unclear
    assert f"no usable result for {unclear} further rows" in sentence(analysis, "measures")


def test_a_leader_is_called_ahead_only_if_the_tests_show_it():
    assert "perfect has the highest AUC, 1.000, and is ahead" in sentence(studies.markers(), "ranking")
    assert "do not show that it is better" in sentence(studies.twelve_long_names(), "ranking")


def test_a_candidate_keeps_its_colour_whatever_its_rank():
    analysis = studies.markers().choosing(shown="perfect")
    assert built(analysis, "ranking").rows[0][0].series == 4
    assert {line.series for line in built(analysis, "roc-curves").lines if line.label == "perfect"} == {4}
    assert built(analysis, "roc-curve").lines[1].series == 4


def test_cross_validated_curves_state_their_own_area():
    plot = built(studies.models(), "roc-curve")
    assert f"its area is {np.trapezoid(plot.path.y, plot.path.x):.3f}" in plot.caption


def test_added_value_is_answered_in_words():
    assert (
        "Adding grade to Logistic regression on falling improves the fit by more than chance"
        in built(studies.models(), "added-value").caption
    )


def test_trust_in_a_predicted_class_counts_lower_and_higher_truths():
    analysis = studies.many_classes()
    matrix, plot = operating_point(analysis, "lda").confusion, built(analysis, "trust-in-predictions")
    counts = plot.counts[plot.labels.index(studies.long_name(7))]
    assert counts.tolist() == [matrix[:7, 7].sum(), matrix[7, 7], matrix[8:, 7].sum()]


def test_the_test_that_is_quoted_is_against_a_rival_that_is_not_beaten():
    said = sentence(studies.twelve_long_names(), "ranking")
    rival = re.search(r"\. Against (.+) the difference", said)[1]
    assert f"better than {rival}" in said


def test_a_threshold_near_one_is_not_rounded_to_one():
    columns = {"outcome": ["no", "yes"] * 20, "risk": np.tile([0.99991, 0.99999], 20)}
    column = subject(studies.analysed(columns, studies.scores("risk")))
    as_model = replace(column.result, scores=replace(column.scores, trained=True))
    evaluation = replace(column.analysis.evaluation, candidates={"risk": as_model})
    model = subject(replace(column.analysis, evaluation=evaluation))
    assert threshold_text(column, 0.9999512345) == threshold_text(model, 0.9999512345) == "0.99995"


def test_every_threshold_is_listed():
    grid = built(studies.markers().choosing(shown="falling"), "all-thresholds")
    assert len(grid.rows) == 201


def test_folds_are_numbered_by_repeat_only_when_there_are_repeats():
    assert built(studies.models(), "folds").rows[0][0].text == "Fold 1"
    repeated = studies.analysed(
        studies.clinic(),
        [ModelCandidate("lda", "lda")],
        predictors=("falling",),
        validation=CrossValidation(2, 2),
    )
    assert list(texts(built(repeated, "folds"))) == [
        "Repeat 1: Fold 1",
        "Repeat 1: Fold 2",
        "Repeat 2: Fold 1",
        "Repeat 2: Fold 2",
        "Mean",
    ]


def test_the_grey_zone_of_a_second_file_gives_what_was_reached_there():
    analysis = studies.second_file()
    ruled_out, grey, ruled_in = (row[3].value for row in built(analysis, "grey-zone").rows)
    reached = (grey + ruled_in) / (ruled_out + grey + ruled_in)
    assert reached < 0.8
    assert f"Chosen from the training data, that gives {100 * reached:.1f}%" in sentence(
        analysis, "grey-zone"
    )


def test_a_grey_zone_runs_from_low_to_high_for_a_falling_marker():
    low, high = texts(built(studies.markers().choosing(shown="falling"), "grey-zone"))["Grey zone"][0].split(
        " to "
    )
    assert float(low) < float(high)


@pytest.mark.parametrize(
    "name", ["calibration", "decision-curve", "precision-recall", "all-thresholds", "headline"]
)
def test_what_is_adjusted_to_a_prevalence_says_so(name):
    assert "adjusted to a prevalence of 5%" in built(studies.case_control(0.05), name).caption


def test_the_headline_of_cases_and_controls_has_ratios_in_place_of_what_is_withheld():
    assert list(texts(headline(studies.case_control())))[3:] == [
        "Positive likelihood ratio",
        "Negative likelihood ratio",
    ]


def test_the_summary_opens_with_a_predictor_that_gives_the_outcome_away():
    analysis = studies.models()
    note = Note("gives-outcome-away", Severity.SERIOUS, "", column="grade")
    noted = replace(analysis, run=replace(analysis.run, notes=(note,)))
    assert (
        paragraph(noted).paragraphs[0].startswith("These figures may be far too good: the model uses 'grade'")
    )
    assert "too good" not in words(noted.choosing(shown="small"))


def test_repeated_patients_are_counted_beside_the_rows():
    columns = studies.clinic() | {"id": [f"p{row // 4}" for row in range(200)]}
    assert "200 rows from 50 patients" in words(
        studies.analysed(columns, studies.scores("falling"), patient="id")
    )


def test_a_class_without_results_gets_no_sensitivity_in_the_summary():
    columns = studies.clinic()
    columns["falling"][columns["outcome"] == "yes"] = np.nan
    said = words(studies.analysed(columns, studies.scores("falling")))
    assert re.search(r"It clears \d+ of the 134 others", said)
    assert "sensitivity" not in said


def test_a_bare_code_is_drawn_with_its_outcome():
    columns = studies.clinic()
    columns["died"] = (columns["outcome"] == "yes") * 1.0
    analysis = studies.analysed(columns, [ModelCandidate("lda", "lda")], ("1",), "died", ("falling",))
    plot = built(analysis, "score-density")
    assert plot.axis_label == "Predicted probability of died = 1"
    assert plot.classes[0].startswith("died = 0")


def test_a_subgroups_sensitivity_counts_only_its_cases():
    analysis, columns = studies.markers().choosing(shown="falling", subgroup="sex"), studies.clinic()
    cases = [np.sum((columns["sex"] == sex) & (columns["outcome"] == "yes")) for sex in ("female", "male")]
    assert [row.rows for row in built(analysis, "subgroup-sensitivity").rows] == [*cases, sum(cases)]


def test_tied_votes_share_one_bar():
    level = np.arange(150) % 3
    columns = {"outcome": [f"class {each}" for each in level], "x": np.random.default_rng(0).normal(level, 2)}
    analysis = studies.analysed(columns, [ModelCandidate("knn", "knn", (("k", 3),))], (), predictors=("x",))
    density = built(analysis, "class-density").density
    assert density.x == pytest.approx([0, 1 / 3, 2 / 3, 1], abs=1e-4)
    assert density.positive.sum() == pytest.approx(1)


def test_every_view_has_a_whole_sentence():
    for analysis in (studies.models(), studies.markers(), studies.typed(), studies.many_classes()):
        for name in studies.contents(analysis):
            said = sentence(analysis, name)
            assert said.endswith("."), name
            assert not re.search(rf"\bnan\b|None|\s{DASH}|  ", said), said


def test_a_difference_on_fewer_rows_than_the_aucs_says_so():
    columns = studies.clinic()
    both = np.count_nonzero(~np.isnan(columns["skewed"]))
    gappy, whole = (studies.analysed(columns, studies.scores("falling", x)) for x in ("skewed", "grade"))
    assert f"on the {both} rows that both have" in sentence(gappy, "ranking")
    assert "both have" not in sentence(whole, "ranking")


def test_a_box_plot_speaks_of_its_own_measure():
    medians = [np.median(box.values) for box in built(studies.models(), "accuracy-by-fold").boxes]
    assert f"{max(medians):.3f} here" in sentence(studies.models(), "accuracy-by-fold")


def test_a_frozen_youden_point_is_said_to_be_the_first_files():
    for key in ("falling", "logistic"):
        plot = built(studies.second_file().choosing(shown=key), "roc-curve")
        assert plot.youden_label == "Youden point of the first file"
    assert built(studies.markers(), "roc-curve").youden_label == "Youden point"


def test_subgroups_that_are_bare_codes_carry_their_columns_name():
    columns = studies.clinic()
    analysis = studies.analysed(
        columns | {"sex": 1.0 * (columns["sex"] == "male")}, studies.scores("falling")
    )
    rows = built(analysis.choosing(subgroup="sex"), "subgroup-auc").rows
    assert [row.label for row in rows] == ["sex = 0", "sex = 1", "All rows"]


def test_beside_the_headline_the_paragraph_keeps_the_counts_and_drops_the_repeated_measures():
    brief = " ".join(paragraph(studies.models(), beside_headline=True).paragraphs)
    assert re.search(r"It finds \d+ of the \d+ cases and clears \d+ of the \d+ others\.", brief)
    assert "slope" not in brief
    assert "a sensitivity of" in words(studies.models())


def test_a_model_and_a_marker_are_said_to_be_compared_fold_by_fold():
    candidates = [ModelCandidate("logistic", "logistic"), *studies.scores("falling")]
    analysis = studies.analysed(studies.clinic(), candidates, predictors=("falling", "grade"))
    assert ", fold by fold, the difference" in sentence(analysis, "ranking")
    assert "fold by fold" not in sentence(studies.models(), "ranking")


def test_only_all_and_none_are_written_as_all_and_none():
    assert [percent(share) for share in (0, 0.005, 0.995, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert [percent(share, 1) for share in (0.0004, 0.9996)] == ["<0.1%", ">99.9%"]


def test_a_default_threshold_that_clears_few_is_set_beside_the_youden_point():
    columns = studies.clinic()
    columns["risk"] = 1 / (1 + np.exp((columns["falling"] - 70) / 8))
    said = words(studies.analysed(columns, studies.scores("risk")))
    assert "That is a false alarm in most of the others. The Youden point" in said
