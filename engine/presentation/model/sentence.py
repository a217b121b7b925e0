"""What the model on display is, and the one thing about it most worth knowing."""

from engine.analysis import Analysis
from engine.descriptions import Description, Form
from engine.measures.intervals import ALPHA
from engine.presentation.measure_text import with_ci
from engine.presentation.model.coefficients import ratio_writer
from engine.presentation.model.described import described
from engine.presentation.model.odds_ratios import with_ratios
from engine.presentation.model.steps import steps_of
from engine.presentation.phrases import condition, joined
from engine.wording import counted, listed, percent

# How many times its lower end an interval reaches.
_VAST = 1e6


def model_sentence(analysis: Analysis) -> str:
    description = described(analysis)
    own = _clearest_ratio(analysis, description) or _first_question(description) or _members(description)
    return joined(method_sentence(analysis), own, _unstable(analysis, description))


def method_sentence(analysis: Analysis) -> str:
    description, predictions = described(analysis), analysis.predictions
    outcome = condition(analysis) if predictions.two_classes else predictions.outcome
    return (
        f"The model is {description.method}. It predicts {outcome} from "
        f"{counted(len(description.predictors), 'predictor')}."
    )


def _clearest_ratio(analysis: Analysis, description: Description) -> str:
    tested = [each for each in with_ratios(description) if each.p is not None]
    if not tested or not analysis.predictions.two_classes:
        return ""
    clearest = min(tested, key=lambda each: (each.p, -abs(each.z or 0)))
    steps = steps_of(analysis)
    ratio, change = steps.ratio(clearest), steps.per(clearest)
    if ratio.low is None or ratio.high is None:
        return ""
    if ratio.low <= 1 <= ratio.high:
        return "The clearest odds ratio has an interval that includes 1, so no predictor stands out."
    name = clearest.predictor if clearest.form is Form.LOG else clearest.term
    size = joined(with_ci(ratio, ratio_writer(ratio)), "for" * (" against " in change), change)
    lucky = (clearest.p or 0) * len(tested) >= ALPHA
    return joined(
        f"The clearest association is with {name}: an odds ratio of {size}.",
        f"As the best of {len(tested)} terms, that could be chance." * (lucky and len(tested) > 1),
    )


def _unstable(analysis: Analysis, description: Description) -> str:
    steps = steps_of(analysis)
    ratios = (
        (each.predictor or "", steps.ratio(each))
        for each in with_ratios(description)
        if each.estimate.low is not None
    )
    vague = (name for name, ratio in ratios if (ratio.high or 0) > _VAST * (ratio.low or 0))
    names = list(dict.fromkeys(vague))
    return (
        f"For {listed(names, most=3)} the interval is too wide to mean anything, as happens when predictors "
        "nearly repeat each other or a class is rare."
    ) * bool(names)


def _first_question(description: Description) -> str:
    if not description.tree:
        return ""
    if len(description.tree) == 1:
        return "Pruning left no question, because none helped on held-out rows."
    return f"Its first question is whether {description.tree[0].question.removesuffix('?')}."


def _members(description: Description) -> str:
    if len({member.share for member in description.members}) < 2:
        return ""
    most = max(description.members, key=lambda member: member.share)
    return f"{most.member} has the most weight, {percent(most.share)}."
