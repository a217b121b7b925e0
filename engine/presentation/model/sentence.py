"""What the model on display is, and the one thing about it most worth knowing."""

from engine.analysis import Analysis
from engine.descriptions import Description, Form
from engine.presentation.model.coefficients import per, ratio_interval, ratio_of, ratio_text
from engine.presentation.model.described import described
from engine.presentation.model.importance import importance_sentence
from engine.presentation.model.odds_ratios import with_ratios
from engine.presentation.phrases import condition, joined
from engine.wording import counted, percent


def model_sentence(analysis: Analysis) -> str:
    description, predictions = described(analysis), analysis.predictions
    outcome = condition(analysis) if predictions.two_classes else predictions.outcome
    what = (
        f"This model predicts {outcome} from {counted(len(description.predictors), 'predictor')} "
        f"by {description.method}."
    )
    own = _clearest_ratio(analysis, description) or _first_question(description) or _members(description)
    return joined(what, own, importance_sentence(analysis))


def _clearest_ratio(analysis: Analysis, description: Description) -> str:
    tested = [each for each in with_ratios(description) if each.p is not None]
    if not tested:
        return ""
    clearest = min(tested, key=lambda each: (each.p, -abs(each.z or 0)))
    ratio, change = ratio_of(clearest, analysis.choices.steps), per(clearest, analysis.choices.steps)
    if ratio.low is None or ratio.high is None:
        return ""
    if ratio.low <= 1 <= ratio.high:
        return "The interval of each odds ratio includes 1, so none of them stands out."
    name = clearest.predictor if clearest.form is Form.LOG else clearest.term
    versus = f" for {clearest.against_reference}" if clearest.against_reference is not None else ""
    return (
        f"The clearest association is with {name}: an odds ratio{versus} of {ratio_text(ratio.value)} "
        f"(95% CI {ratio_interval(ratio)}) {'per unit' if change == 'per 1' else change}".rstrip()
        + "."
    )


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
