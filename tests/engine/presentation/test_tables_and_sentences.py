import numpy as np
import pytest

from engine.choices import Rule, Shares, Threshold
from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES
from engine.presentation.summary import essential_views, headline, paragraph, separation_words
from engine.presentation.tabs import TABS
from engine.queries.operating import operating_point
from engine.wording import DASH
from tests.engine.presentation import studies
from tests.engine.presentation.studies import built, sentence, texts


def tabs_of(analysis):
    return [tab.name for tab in TABS if tab.views_of(analysis) and tab.name != "model"]


def words(analysis):
    return " ".join(built(analysis, "summary").paragraphs)


def test_view_names_are_unique():
    assert len(studies.VIEWS) == sum(len(tab.views) for tab in TABS)


def test_tabs_that_do_not_apply_are_hidden():
    assert tabs_of(studies.typed()) == ["summary", "confusion", "metrics", "calibration"]
    assert tabs_of(studies.many_classes()) == ["summary", "confusion", "metrics", "roc", "density", "compare"]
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
    assert "prevalence of 2%, 165 would test positive, and 18 of those" in grid.caption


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
    assert "chosen from these same rows" in words(chosen)
    assert "expect a sensitivity of about" in words(chosen)
    assert built(chosen, "threshold").header[-1] == "Expected in new patients"
    assert "falling ≤ 45, a threshold set by hand" in words(typed)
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
    assert f"no usable result for {unclear} further rows" in sentence(analysis, "metrics")


def test_a_leader_is_called_ahead_only_if_the_tests_show_it():
    assert "perfect has the highest AUC, 1.000, and is ahead" in sentence(studies.markers(), "compare")
    assert "do not show that it is better" in sentence(studies.twelve_long_names(), "compare")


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
