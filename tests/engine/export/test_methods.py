"""The Methods recognise some of what was done by the models' own words. These tests hold the two together."""

from dataclasses import replace

import numpy as np
import pytest

from engine.choices import Rule, Threshold
from engine.export.methods.paragraphs import methods_paragraphs
from engine.export.methods.references import Citations
from engine.models.catalogue import MODELS, parse_candidate
from engine.recipe import ColumnRule, Merge, Recipe
from engine.study import HoldOut, LeaveSiteOut, ScoreCandidate
from engine.validation import preparation
from tests.engine.export import exported
from tests.engine.export.exported import LOGISTIC, analysed, clinic


def written(analysis, *views):
    cite = Citations()
    text = " ".join(paragraph.text for paragraph in methods_paragraphs(analysis, views, cite))
    return text, " ".join(cite.cited())


def separated():
    columns = clinic()
    return columns | {"albumin": columns["albumin"] + 100 * np.equal(columns["sepsis"], "yes")}


@pytest.mark.parametrize("name", MODELS)
def test_inner_folds_are_described_exactly_when_a_model_uses_them(name, monkeypatch):
    used, deal = [], preparation.stratified_folds
    monkeypatch.setattr(preparation, "stratified_folds", lambda *given: used.append(1) or deal(*given))
    text, _ = written(analysed(parse_candidate(name), columns=clinic(80), validation=HoldOut(0.3)))
    assert ("Inner cross-validation used" in text or "in inner folds" in text) == bool(used)


def test_firth_is_cited_exactly_when_the_classes_are_separated():
    text, sources = written(analysed(LOGISTIC, columns=separated()), "odds-ratios")
    assert "Firth D." in sources
    assert "we used intervals and p-values by profile penalised likelihood" in text
    assert "Firth" not in " ".join(written(analysed(LOGISTIC), "odds-ratios"))


def test_odds_ratios_are_called_robust_exactly_with_repeated_patients():
    complete = np.isfinite(clinic()["crp"][3:]).sum()
    plain = (
        f"For the odds ratios we used Wald intervals and p-values, from the {complete} complete rows of 157"
    )
    assert f"{plain}, made cluster-robust." in written(exported.model(), "odds-ratios")[0]
    assert f"{plain}." in written(analysed(LOGISTIC), "odds-ratios")[0]


def test_newcombe_is_cited_exactly_when_an_interval_was_widened():
    assert "Newcombe" in written(analysed(ScoreCandidate("albumin", "albumin"), columns=separated()))[1]
    assert "Newcombe" not in written(exported.markers())[1]


@pytest.mark.parametrize(("share", "assured"), [(0.8, True), (0.99, False)])
def test_a_sensitivity_is_called_assured_only_with_enough_cases(share, assured):
    rule = Threshold(Rule.ASSURED_SENSITIVITY, share)
    text, _ = written(exported.markers().choosing(thresholds={"albumin": rule}))
    assert ("with 95% confidence" in text) == assured
    assert ("too few to assure" in text) != assured


def test_the_mean_over_sites_is_said_to_be_weighted():
    assert "small sites weighed less" in written(analysed(LOGISTIC, validation=LeaveSiteOut("sex")))[0]
    assert "sites" not in written(exported.model())[0]


@pytest.mark.parametrize("levels", [("m",), ("m", "M")])
def test_naming_a_class_is_not_called_merging(levels):
    analysis, recipe = exported.markers(), Recipe(rules=(ColumnRule("sex", merges=(Merge("male", levels),)),))
    inputs = replace(analysis.inputs, table=replace(analysis.inputs.table, recipe=recipe))
    assert ("were merged" in written(replace(analysis, inputs=inputs))[0]) == (len(levels) > 1)
