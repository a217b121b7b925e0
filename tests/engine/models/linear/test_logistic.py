import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from engine.descriptions import odds_ratio
from engine.models.linear import estimation
from engine.models.linear.nested import likelihood_ratio
from engine.notes import FourfoldError
from engine.study import Transform


def design(columns):
    return sm.add_constant(np.column_stack(list(columns.values())))


def table(description):
    """Values, standard errors, p-values and both limits."""
    return np.array(
        [
            (c.estimate.value, c.estimate.se, c.p, c.estimate.low, c.estimate.high)
            for c in description.coefficients
        ]
    )


def table_of(oracle):
    return np.column_stack([oracle.params, oracle.bse, oracle.pvalues, oracle.conf_int()])


def assert_as_in_r(description, expected):
    expected = dict(expected)
    for ours, (name, theirs) in zip(
        description.coefficients, expected.pop("coefficients").items(), strict=True
    ):
        assert name == (f"{ours.predictor}{ours.level}" if ours.predictor else "(Intercept)")
        found = ours.estimate.value, ours.estimate.se
        assert found == pytest.approx((theirs["value"], theirs["se"]), rel=1e-6, abs=0), name
        # Six significant digits. A p-value magnifies the last digits of R's standard error.
        assert ours.p == pytest.approx(theirs["p"], rel=5e-6, abs=0), name
    assert {key: description.fit[key] for key in expected} == pytest.approx(expected, rel=1e-6)


def test_spam_matches_r_and_is_not_taken_for_separated(spam, reference, fit):
    fitted = fit("logistic", *spam)
    assert_as_in_r(fitted.describe(), reference["spam"]["fit"])
    assert fitted.describe().fit["correct"] == np.trace(reference["spam"]["training_confusion"])
    assert not fitted.notes


def test_asah_with_a_category_matches_r(data, reference, fit):
    asah = pd.read_csv(data / "asah.csv")
    fitted = fit("logistic", dict(asah[["gender", "age", "s100b"]].items()), asah.outcome == "Poor")
    assert_as_in_r(fitted.describe(), reference["asah"]["fit"])


def test_two_classes_match_statsmodels(fit, simulate):
    columns, truth = simulate()
    description, oracle = (
        fit("logistic", columns, truth).describe(),
        sm.Logit(truth, design(columns)).fit(disp=0),
    )
    assert table(description) == pytest.approx(table_of(oracle), rel=1e-6)
    statistics = [description.fit[key] for key in ("log_likelihood", "aic", "mcfadden_r2", "lr_chi2", "lr_p")]
    assert statistics == pytest.approx(
        [oracle.llf, oracle.aic, oracle.prsquared, oracle.llr, oracle.llr_pvalue]
    )


def test_four_classes_match_statsmodels(fit, simulate):
    columns, truth = simulate(400, classes=4)
    fitted, oracle = fit("logistic", columns, truth), sm.MNLogit(truth, design(columns)).fit(disp=0)
    description = fitted.describe()
    expected = np.column_stack([part.T.ravel() for part in (oracle.params, oracle.bse, oracle.pvalues)])
    assert table(description)[:, :3] == pytest.approx(expected, rel=1e-5)
    assert fitted.probabilities(fitted.training.matrix) == pytest.approx(oracle.predict())
    assert [c.against_reference for c in description.coefficients[::5]] == ["1", "2", "3"]
    assert (description.fit["aic"], description.fit["lr_df"]) == pytest.approx((oracle.aic, 12))


def test_intervals_rest_on_the_complete_rows_and_say_so(fit, clinic):
    columns, truth = clinic()
    frame = pd.DataFrame(columns | {"truth": truth}).replace("", None).dropna()
    oracle = sm.formula.logit("truth ~ age + np.log(crp + 0.3) + sex + site", frame).fit(disp=0)
    columns["crp"] = columns["crp"] + 0.3
    description = fit("logistic", columns, truth, transforms={"crp": Transform.LOG}).describe()
    assert table(description) == pytest.approx(table_of(oracle)[[0, 4, 5, 1, 2, 3]], rel=1e-6)
    assert f"the {int(oracle.nobs)} complete rows of 300" in description.inference
    age, crp, sex = description.coefficients[1:4]
    assert odds_ratio(age, 10).low == pytest.approx(math.exp(10 * age.estimate.low))
    assert odds_ratio(age, -10).low == pytest.approx(math.exp(-10 * age.estimate.high))
    assert odds_ratio(crp).value == pytest.approx(2**crp.estimate.value)
    assert (sex.level, sex.reference, odds_ratio(sex, 10).value) == ("m", "f", math.exp(sex.estimate.value))


def test_too_few_complete_rows_give_no_intervals(fit, simulate):
    columns, truth = simulate()
    columns["x0"][:100], columns["x1"][100:] = np.nan, np.nan
    description = fit("logistic", columns, truth).describe()
    assert {(c.p, c.estimate.low) for c in description.coefficients} == {(None, None)}
    assert "Only 0 of the 200" in description.inference


def test_levels_are_not_silently_set_against_another_reference(fit, simulate):
    columns, truth = simulate()
    columns["site"], columns["x0"][::3] = ["abc"[row % 3] for row in range(200)], np.nan
    description = fit("logistic", columns, truth).describe()
    assert [c.estimate.value for c in description.coefficients if c.predictor == "site"] == [None, None]


def test_repeated_patients_get_cluster_robust_errors(fit, simulate):
    columns, truth = simulate(100)
    patient = np.repeat(np.arange(100), np.arange(100) % 4 + 1)
    columns, truth = {name: values[patient] for name, values in columns.items()}, truth[patient]
    description = fit("logistic", columns, truth, patient=patient).describe()
    options = {"groups": patient, "use_correction": False}
    oracle = sm.Logit(truth, design(columns)).fit(disp=0, cov_type="cluster", cov_kwds=options)
    assert table(description)[:, 1] == pytest.approx(oracle.bse * math.sqrt(100 / 99), rel=1e-6)
    assert "cluster-robust, for 100 patients" in description.inference
    assert "lr_p" not in description.fit


def test_selected_predictors_get_no_p_values(fit, simulate):
    description = fit("logistic", *simulate(), best=2).describe()
    assert [(c.p, c.estimate.low) for c in description.coefficients] == [(None, None)] * 3
    assert "lr_p" not in description.fit


def test_class_weights_enter_the_equation_but_not_the_intervals(fit, simulate):
    columns, truth = simulate(offset=-2)
    fitted = fit("logistic", columns, truth, imbalance="weights")
    oracle = sm.GLM(truth, design(columns), sm.families.Binomial(), var_weights=fitted.training.weights).fit()
    [line] = fitted.describe().equation.lines
    assert line.weights == pytest.approx(oracle.params[1:])
    assert line.intercept == pytest.approx(oracle.params[0] + math.log(truth.mean() / (1 - truth.mean())))
    assert table(fitted.describe()) == pytest.approx(table(fit("logistic", columns, truth).describe()))


def test_collinear_columns_are_dropped_by_name(fit, simulate):
    columns, truth = simulate()
    fitted = fit("logistic", columns | {"sum": columns["x0"] + columns["x1"], "same": np.ones(200)}, truth)
    assert fitted.describe().dropped == ("sum", "same")
    assert "sum" in fitted.notes[0].text
    assert fitted.describe().fit == pytest.approx(fit("logistic", columns, truth).describe().fit)


@pytest.mark.parametrize(("columns", "classes"), [(30, 2), (15, 3)])
def test_more_parameters_than_rows_lead_to_the_penalised_model(columns, classes, fit, simulate):
    fitted = fit("logistic", *simulate(30, columns, classes))
    assert [note.code for note in fitted.notes] == ["more-parameters-than-rows"]
    assert fitted.describe().method.startswith("ridge")


def test_starting_from_a_subsample_ends_at_the_same_estimate(fit, simulate, monkeypatch):
    whole = fit("logistic", *simulate(3000, classes=3)).describe()
    monkeypatch.setattr(estimation, "SUBSAMPLE_ROWS", 300)
    assert table(fit("logistic", *simulate(3000, classes=3)).describe()) == pytest.approx(table(whole))


def test_nested_models_get_the_likelihood_ratio_test_on_the_complete_rows(train, simulate):
    columns, truth = simulate(strength=0.3)
    columns["x1"][:20] = np.nan
    few = {"x0": columns["x0"]}
    small, large = (sm.Logit(truth[20:], design(each)[20:]).fit(disp=0) for each in (few, columns))
    test = likelihood_ratio(train(few, truth), train(columns, truth))
    assert (test.chi_squared, test.degrees_of_freedom) == pytest.approx((2 * (large.llf - small.llf), 3))
    assert test.rows == 180


def test_nested_models_of_repeated_patients_are_not_made_surer_by_copies(train, simulate):
    columns, truth = simulate(strength=0.3)
    tests = []
    for patient in (np.repeat(np.arange(200), 2), np.repeat(np.arange(200), 6)):
        many = {name: values[patient] for name, values in columns.items()}
        tests.append(
            likelihood_ratio(*(train(c, truth[patient], patient=patient) for c in ({"x0": many["x0"]}, many)))
        )
    wald = sm.Logit(truth, design(columns)).fit(disp=0, cov_type="HC0").wald_test(np.eye(5)[2:], scalar=True)
    assert [test.chi_squared for test in tests] == pytest.approx([wald.statistic * 199 / 200] * 2)


def test_models_that_are_not_nested_are_refused(train, simulate):
    columns, truth = simulate()
    first, second = (train({name: columns[name]}, truth) for name in ("x0", "x1"))
    with pytest.raises(FourfoldError, match="must contain every predictor"):
        likelihood_ratio(first, second)
    with pytest.raises(FourfoldError, match="adds nothing"):
        likelihood_ratio(first, first)
