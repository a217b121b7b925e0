"""The Model tab: the views that suit the model on display."""

from engine.presentation.model.coefficients import coefficient_table
from engine.presentation.model.described import has
from engine.presentation.model.effect import effect_plot, effect_requests, effect_sentence
from engine.presentation.model.equation import full_equation
from engine.presentation.model.estimators import estimator_keys, estimators_table
from engine.presentation.model.fit import STATISTICS, fit_table
from engine.presentation.model.importance import importance_plot, importance_requests, importance_sentence
from engine.presentation.model.members import members_plot
from engine.presentation.model.odds_ratios import odds_ratio_plot, with_ratios
from engine.presentation.model.rules import rules_table
from engine.presentation.model.sentence import method_sentence, model_sentence
from engine.presentation.model.tree import tree_plot
from engine.presentation.model.tuning import tuning_plot, tuning_sentence
from engine.presentation.view import Tab, View

_STEPS = ("steps",)

MODEL_TAB = Tab(
    "model",
    "Model",
    (
        View(
            "odds-ratios",
            "Odds ratios",
            odds_ratio_plot,
            has(with_ratios),
            controls=_STEPS,
            sentence=model_sentence,
        ),
        View(
            "coefficients",
            "Coefficients",
            coefficient_table,
            has(lambda d: d.coefficients),
            controls=_STEPS,
            sentence=model_sentence,
        ),
        View("model-fit", "Fit", fit_table, has(lambda d: d.fit.keys() & STATISTICS)),
        View("equation", "Equation", full_equation, has(lambda d: d.equation)),
        View(
            "lp-beside-logistic",
            "Both estimates",
            estimators_table,
            lambda analysis: bool(estimator_keys(analysis)),
            per_candidate=False,
            follows_threshold=True,
        ),
        View("tree", "Tree", tree_plot, has(lambda d: d.tree), sentence=model_sentence),
        View("rules", "Rules", rules_table, has(lambda d: d.rules), sentence=model_sentence),
        View("tuning", "Tuning", tuning_plot, has(lambda d: d.tuning), sentence=tuning_sentence),
        View("members", "Members", members_plot, has(lambda d: d.members), sentence=model_sentence),
        View(
            "importance",
            "Importance",
            importance_plot,
            has(lambda d: d.predictors),
            needs=importance_requests,
            sentence=importance_sentence,
        ),
        View(
            "effect",
            "Effect of a predictor",
            effect_plot,
            has(lambda d: d.predictors),
            controls=("effect_predictor",),
            needs=effect_requests,
            sentence=effect_sentence,
        ),
    ),
    method_sentence,
)
