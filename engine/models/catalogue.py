"""Every model by name, and how a candidate is written, named and costed. It imports no scikit-learn."""

from dataclasses import replace

from engine.models.base import Ensemble, Learner, Model, Size
from engine.models.discriminants import LDA, QDA
from engine.models.ensembles import STACK_FOREST, STACK_LOGISTIC, VOTE
from engine.models.knn import KNN
from engine.models.linear.logistic import LOGISTIC
from engine.models.linear.lp import LOGISTIC_LP
from engine.models.linear.penalised import LOGISTIC_PENALISED
from engine.models.naive_bayes import NAIVE_BAYES
from engine.models.neural_net import NEURAL_NET
from engine.models.settings import Choice, Members, Setting, Settings
from engine.models.svm import SVM
from engine.models.trees.boosting import ADABOOST, BOOSTING
from engine.models.trees.forest import BAGGING, FOREST
from engine.models.trees.tree import TREE
from engine.notes import FourfoldError
from engine.study import ModelCandidate, SettingValue
from engine.wording import listed, quoted

MODELS: dict[str, Model] = {
    model.name: model
    for group in (
        (LOGISTIC, LOGISTIC_PENALISED, LOGISTIC_LP),
        (KNN, LDA, QDA, NAIVE_BAYES, SVM, NEURAL_NET),
        (TREE, BAGGING, FOREST, ADABOOST, BOOSTING),
        (VOTE, STACK_LOGISTIC, STACK_FOREST),
    )
    for model in group
}

SENSIBLE_SET = ("logistic", "logistic-penalised", "knn", "tree", "forest", "boosting")


def model_of(candidate: ModelCandidate) -> Model:
    if candidate.model not in MODELS:
        names = listed(list(MODELS), most=len(MODELS))
        raise FourfoldError(f"There is no model {quoted(candidate.model)}. The models are {names}.")
    return MODELS[candidate.model]


def settings_of(candidate: ModelCandidate) -> Settings:
    """Every setting of the model, checked, with the defaults filled in."""
    model = model_of(candidate)
    declared = {setting.name: setting for setting in model.settings}
    values: dict[str, SettingValue] = {name: setting.default for name, setting in declared.items()}
    for name, value in candidate.settings:
        if name not in declared:
            has = f"It has {listed([quoted(known) for known in declared])}." if declared else "It has none."
            raise FourfoldError(f"{quoted(model.name)} has no setting {quoted(name)}. {has}")
        values[name] = declared[name].checked(value)
    return values


def with_settings(candidate: ModelCandidate, values: Settings) -> ModelCandidate:
    """The candidate with these settings, checked, keeping only those that differ from the defaults."""
    checked = settings_of(replace(candidate, settings=tuple(values.items())))
    changed = [
        setting.name for setting in model_of(candidate).settings if checked[setting.name] != setting.default
    ]
    candidate = replace(candidate, settings=tuple((name, checked[name]) for name in changed))
    members_of(candidate)
    return candidate


def members_of(candidate: ModelCandidate) -> tuple[ModelCandidate, ...]:
    """An ensemble's members, keyed by model name, on its predictors and transforms. Others have none."""
    if not isinstance(model_of(candidate), Ensemble):
        return ()
    names = str(settings_of(candidate)["members"]).split("+")
    members = tuple(replace(candidate, key=name, model=name, settings=()) for name in names)
    for member in members:
        if not isinstance(model_of(member), Learner):
            raise FourfoldError(f"{quoted(member.model)} combines models itself, so it cannot be a member.")
    return members


def parse_candidate(text: str) -> ModelCandidate:
    """Reads `NAME[:key=value,…]`. The candidate's key is the text as typed."""
    name, _, options = text.partition(":")
    values: dict[str, SettingValue] = {}
    for option in filter(str.strip, options.split(",")):
        key, equals, value = option.partition("=")
        if not equals:
            raise FourfoldError(f"Write each setting in {quoted(text)} as name=value, as in 'knn:k=3'.")
        key = key.strip().casefold()
        if key in values:
            raise FourfoldError(f"The setting {quoted(key)} is given twice in {quoted(text)}.")
        values[key] = value.strip()
    return with_settings(ModelCandidate(text, name.strip().casefold()), values)


def candidate_text(candidate: ModelCandidate) -> str:
    options = ",".join(f"{name}={_written(value)}" for name, value in candidate.settings)
    return f"{candidate.model}:{options}" if options else candidate.model


def candidate_name(candidate: ModelCandidate) -> str:
    """The model's title, with the settings that differ from the defaults."""
    model, values = model_of(candidate), settings_of(candidate)
    changed = [_worded(s, values[s.name]) for s in model.settings if values[s.name] != s.default]
    return f"{model.title} ({', '.join(changed)})" if changed else model.title


def fit_seconds(candidate: ModelCandidate, size: Size) -> float:
    """A rough time for one fit on one core, with its tuning and without any members."""
    return model_of(candidate).seconds(size, settings_of(candidate))


def _written(value: SettingValue) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _worded(setting: Setting, value: SettingValue) -> str:
    if isinstance(setting, Choice):
        return dict(setting.options)[str(value)]
    if isinstance(setting, Members):
        return str(value).replace("+", " + ")
    return f"{setting.name} = {_written(value)}"
