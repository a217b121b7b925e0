import math
import re
from dataclasses import replace

import numpy as np
import pytest

from engine.descriptions import Contribution, Neighbour, Reason
from engine.estimate import Estimate
from engine.presentation.cells import stated
from engine.presentation.content import Plot
from engine.presentation.look import Look
from engine.presentation.model.coefficients import ratio_writer
from engine.presentation.model.effect import effect_predictor
from engine.presentation.model.reason import why
from engine.presentation.model.tab import MODEL_TAB
from engine.study import HoldOut, ModelCandidate
from tests.engine.presentation import studies
from tests.engine.presentation.extents import drawn, faults, shown_texts
from tests.engine.presentation.studies import built, sentence, texts


def showing(key, **choices):
    return studies.explained().choosing(shown=key, **choices)


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(
    ("key", "own"),
    [
        ("logistic", ["odds-ratios", "coefficients", "model-fit", "equation", "lp-beside-logistic"]),
        ("tree", ["tree", "rules", "tuning"]),
        ("knn", ["tuning"]),
        ("stack-logistic", ["members"]),
    ],
)
def test_the_tab_suits_the_model_and_its_plots_fit_one_column(key, own):
    names = [view.name for view in MODEL_TAB.views_of(showing(key))]
    assert names == [*own, "importance", "effect"]
    for name in names:
        if isinstance(plot := built(showing(key), name), Plot):
            assert faults(drawn(plot, 85 / 25.4, Look(8), title=plot.title)[0]) == [], name


def test_an_existing_column_has_no_model_tab():
    assert MODEL_TAB.views_of(studies.markers()) == ()


def test_the_printed_equation_gives_the_models_probabilities_from_raw_values():
    analysis, columns = showing("logistic"), studies.clinic()
    text = "\n".join(built(analysis, "equation").paragraphs)
    fill = number(re.search(r"counts as:.* skewed ([\d.]+)", text)[1])
    terms = columns | {
        "sex: male": columns["sex"] == "male",
        "skewed": np.nan_to_num(columns["skewed"], nan=fill),
    }
    z = number(re.search(r"z = (\S+)", text)[1]) + sum(
        number(sign + weight) * terms[term]
        for sign, weight, term in re.findall(r"([+−]) (\S+) × \[(.+)\]", text)
    )
    scores = analysis.shown.held_out[0]
    tested = ~np.isnan(scores)
    assert 1 / (1 + np.exp(-z[tested])) == pytest.approx(scores[tested], abs=1e-8)


def test_an_odds_ratio_is_per_the_step_that_was_set():
    [row] = [
        r
        for r in built(showing("logistic", steps={"falling": 10}), "coefficients").rows
        if r[0].text == "falling"
    ]
    assert row[1].text == "per 10"
    assert row[2].value == pytest.approx(math.exp(10 * row[4].value))


def test_an_odds_ratio_is_per_a_round_step_where_one_unit_makes_no_sense():
    columns = studies.clinic()
    random = np.random.default_rng(0)
    added = {
        "tiny": random.uniform(0.99, 1.04, 200),
        "huge": random.uniform(0, 400_000, 200),
        "outlying": np.append(random.uniform(20, 90, 199), 50_000),
        "male": 1.0 * (columns["sex"] == "male"),
    }
    logistic = [ModelCandidate("logistic", "logistic")]
    analysis = studies.analysed(
        columns | added, logistic, predictors=("falling", *added), validation=HoldOut()
    )
    rows = built(analysis, "coefficients").rows[1:]
    assert [row[1].text for row in rows] == ["per unit", "per 0.01", "per 100,000", "per unit", "1 against 0"]
    for row, step in zip(rows, (1, 0.01, 100_000, 1, 1), strict=True):
        assert row[2].value == pytest.approx(math.exp(step * row[4].value))
    assert built(analysis, "odds-ratios").rows[1].label == "tiny, per 0.01"


def test_predictors_that_nearly_repeat_each_other_are_named():
    columns = studies.clinic()
    columns["twin"] = columns["falling"] + np.random.default_rng(0).normal(0, 0.001, 200)
    logistic = [ModelCandidate("logistic", "logistic")]
    analysis = studies.analysed(
        columns, logistic, predictors=("falling", "twin", "grade"), validation=HoldOut()
    )
    assert "For falling and twin the interval is too wide" in sentence(analysis, "odds-ratios")
    assert "too wide" not in sentence(showing("logistic"), "odds-ratios")


def test_a_logarithm_is_per_doubling_and_a_spline_has_no_odds_ratio():
    labels = [row.label for row in built(showing("shaped"), "odds-ratios").rows]
    assert labels == ["skewed, per doubling", "grade, per unit", "sex: male vs female"]


@pytest.mark.parametrize(
    ("ratio", "text"),
    [
        (Estimate(3.8512, 1.4301, 10.34), "3.85 (1.43 to 10.3)"),
        (Estimate(1.00232, 1.00012, 1.00461), "1.0023 (1.0001 to 1.0046)"),
        (Estimate(2e-7, 0.0, math.inf), "2.00e−07 (<1e−99 to >1e+99)"),
    ],
)
def test_a_ratio_and_its_bounds_have_the_digits_that_they_need(ratio, text):
    assert stated(ratio, ratio_writer(ratio)) == text


def test_the_rules_cover_every_training_row_once():
    assert sum(row[-1].value for row in built(showing("tree"), "rules").rows) == 140


@pytest.mark.parametrize("width", [2.5, 9])
def test_a_drawn_tree_shows_every_question_and_leaf(width):
    plot = built(showing("tree"), "tree")
    figure, _ = drawn(plot, width, Look(8))
    written = [" ".join(text.get_text().split()) for text in shown_texts(figure)]
    assert len(plot.boxes) == len(showing("tree").run.descriptions["tree"].tree) > 1
    assert all(any(box.text in text for text in written) for box in plot.boxes)
    assert faults(figure) == []


def test_neighbours_show_training_and_held_out_accuracy_against_k():
    held_out, training = built(showing("knn"), "tuning").lines
    assert held_out.x.tolist() == list(range(1, 16))
    assert training.y[0] == 1 > held_out.y[0]


def test_both_estimates_count_the_rows_that_they_get_right():
    rows = texts(built(showing("logistic-lp"), "lp-beside-logistic"))
    right = np.trace(built(showing("logistic-lp"), "confusion-matrix").counts)
    assert rows["Held-out rows"][1].startswith(f"{right} of 60")


def test_importance_puts_a_useless_predictor_last_and_shows_its_spread():
    bars = built(showing("logistic"), "importance").bars
    assert bars[0].label in {"falling", "grade"}
    assert bars[0].estimate.low < bars[0].estimate.value < bars[0].estimate.high
    assert {bar.label: bar.estimate.value for bar in bars}["sex"] < 0.02
    said = sentence(showing("logistic"), "importance")
    assert f"relies most on {bars[0].label}" in said
    assert "odds ratio" not in said


def test_the_effect_of_a_number_is_a_curve_in_its_own_units():
    analysis = showing("logistic", effect_predictor="falling")
    [line] = built(analysis, "effect").lines
    assert 20 < line.x[0] < line.x[-1] < 80
    assert np.all(np.diff(line.y) < 0)
    assert f"to {100 * line.y[0]:.1f}% at {line.x[0]:.4g}" in sentence(analysis, "effect")


def test_the_effect_of_a_category_has_a_row_for_each_level_and_claims_no_interval():
    plot = built(showing("logistic", effect_predictor="sex"), "effect")
    assert [row.label for row in plot.rows] == ["female", "male"]
    assert "CI" not in " ".join(plot.numbers().header)


def test_a_predictor_that_the_model_lacks_gives_way_to_one_that_it_has():
    assert effect_predictor(studies.models().choosing(shown="small", effect_predictor="grade")) == "falling"


def test_the_best_of_many_noise_predictors_is_not_called_a_finding():
    random = np.random.default_rng(0)
    noise = {f"x{at}": random.normal(size=600) for at in range(40)}
    columns = noise | {"outcome": random.choice(["no", "yes"], 600)}
    analysis = studies.analysed(
        columns, [ModelCandidate("logistic", "logistic")], predictors=tuple(noise), validation=HoldOut()
    )
    assert re.search("could be chance|no predictor stands out", sentence(analysis, "coefficients"))


def test_a_wide_model_draws_forty_ratios_and_lists_them_all():
    analysis = showing("logistic")
    description = analysis.run.descriptions["logistic"]
    many = tuple(replace(description.coefficients[1], term=f"gene {at}", z=at) for at in range(20_000))
    run = replace(analysis.run, descriptions={"logistic": replace(description, coefficients=many)})
    wide = replace(analysis, run=run)
    assert [row.label for row in built(wide, "odds-ratios").rows] == [
        f"gene {at}" for at in range(19_960, 20_000)
    ]
    assert built(wide, "coefficients").rows[19_999][0].text == "gene 19999"


def test_neighbours_are_named_by_their_row_in_the_file():
    reason = Reason(neighbours=(Neighbour(1, 0.5, "yes"), Neighbour(8, 0.75, "no")))
    assert "rows 2 and 9 of the data, with outcome yes and no" in why(showing("knn"), reason).sentence


def test_many_neighbours_are_counted_by_class():
    reason = Reason(neighbours=tuple(Neighbour(at, 1.0, "no" if at % 3 else "yes") for at in range(9)))
    assert why(showing("knn"), reason).sentence.endswith("outcome is no in 6 and yes in 3.")


def test_contributions_add_up_to_the_case():
    parts = (Contribution("grade", 1.5), Contribution("sex", -0.25))
    found = why(
        showing("logistic"), Reason(contributions=parts, baseline=-1, for_class="yes", against_class="no")
    )
    assert found.sentence == "Pointing most to yes: grade. Pointing most to no: sex."
    assert [row[-1].text for row in found.table.rows] == ["−1.00", "+1.50", "−0.25", "0.25"]


def test_the_effect_starts_on_a_predictor_that_matters_and_then_stays():
    tree, neighbours = showing("tree"), showing("knn")
    assert built(tree, "tree").boxes[0].text.startswith(effect_predictor(tree))
    importance, effect = studies.VIEWS["importance"], studies.VIEWS["effect"]
    ranked = studies.with_answers(neighbours, importance)
    assert effect_predictor(ranked) == importance.build(ranked).bars[0].label
    seen = studies.with_answers(neighbours.choosing(effect_predictor="sex"), effect).choosing(
        effect_predictor=None
    )
    assert effect_predictor(studies.with_answers(seen, importance)) == "sex"
