"""Which models were trained, on what, and how they were validated."""

from collections.abc import Iterator

from engine.analysis import Analysis
from engine.export.methods.references import Citations
from engine.models.base import INNER_FOLDS
from engine.models.catalogue import members_of
from engine.predictions import Design
from engine.study import HoldOut, Imbalance, ModelCandidate, Transform
from engine.validation.plan import has_test_set, training_mask
from engine.validation.roles import candidate_for, predictors_of
from engine.validation.splits import is_random
from engine.wording import counted, listed, quoted

_MOST_PREDICTORS_NAMED = 20
_TRANSFORMS = {Transform.LOG: "on the logarithmic scale", Transform.SPLINE: "as a restricted cubic spline"}
_BALANCING = {
    Imbalance.WEIGHTS: "weighting",
    Imbalance.SMOTE: "SMOTE",
    Imbalance.BORDERLINE_SMOTE: "Borderline-SMOTE",
}


def modelling_sentences(analysis: Analysis, cite: Citations) -> Iterator[str]:
    study, scores = analysis.inputs.study, analysis.predictions.scores
    trained = [candidate_for(study, key) for key, each in scores.items() if each.trained]
    models = [each for each in trained if isinstance(each, ModelCandidate)]
    if models:
        yield from _models(analysis, models, cite)
        yield from _preparation(analysis, models, cite)
    if recalibrated := [quoted(each.column) for each in trained if not isinstance(each, ModelCandidate)]:
        yield f"We recalibrated {listed(recalibrated)} by logistic regression on the training rows."
    if failed := len(analysis.run.failures):
        yield f"{counted(failed, 'further candidate')} gave no result."
    yield from _validation(analysis, bool(trained))
    if any(note.code == "sample-size" for note in analysis.notes):
        yield f"The sample size was checked against the criteria of Riley and colleagues{cite('riley')}."


def _models(analysis: Analysis, models: list[ModelCandidate], cite: Citations) -> Iterator[str]:
    table, study = analysis.inputs.table, analysis.inputs.study
    if any(model.predictors is None for model in models):
        names = predictors_of(table, study)
        if len(names) == 1:
            yield f"The only candidate predictor was {quoted(names[0])}."
        elif len(names) <= _MOST_PREDICTORS_NAMED:
            yield f"The {len(names)} candidate predictors were {_named(names)}."
        else:
            yield f"There were {len(names):,} candidate predictors."
    described = []
    for model in models:
        method = analysis.run.descriptions[model.key].method
        words = method + cite.of_model(model.model) + (cite("firth") if "Firth" in method else "")
        if model.predictors is not None:
            words += f" on {_named(predictors_of(table, study, model))}"
        if entered := [f"{quoted(name)} {_TRANSFORMS[transform]}" for name, transform in model.transforms]:
            words += f", with {listed(entered)}"
        described.append(words)
    if len(described) == 1:
        yield f"The model was {described[0]}."
    else:
        yield f"We fitted {len(described)} models: {'; '.join(described[:-1])}; and {described[-1]}."
    if any("inner" in words for words in described):
        yield (
            f"Inner cross-validation used up to {INNER_FOLDS} folds of each training set; the settings given "
            "here are those of the final model."
        )
    if any(map(members_of, models)):
        yield "An ensemble's members had their default settings, with any tuning done in inner folds."


def _named(predictors: tuple[str, ...]) -> str:
    if len(predictors) > _MOST_PREDICTORS_NAMED:
        return counted(len(predictors), "predictor")
    return listed([quoted(name) for name in predictors], _MOST_PREDICTORS_NAMED)


def _preparation(analysis: Analysis, models: list[ModelCandidate], cite: Citations) -> Iterator[str]:
    table, study = analysis.inputs.table, analysis.inputs.study
    yield "Numeric predictors were standardised for fitting, and categories entered as indicators."
    if any(note.code == "values-filled" for note in analysis.notes):
        yield "Missing values were replaced by the median or commonest category of the training rows."
    elif study.complete_rows:
        yield "Only complete rows were used."
    else:
        yield "No predictor value was missing."
    if study.select_best and any(study.select_best < len(predictors_of(table, study, m)) for m in models):
        yield (
            f"In each training set we kept the {counted(study.select_best, 'predictor')} most strongly "
            "associated with the outcome, by analysis of variance for numbers and χ² for categories."
        )
    if study.imbalance is Imbalance.NONE:
        yield "The classes were not rebalanced."
    else:
        source = "" if study.imbalance is Imbalance.WEIGHTS else cite(study.imbalance.value)
        yield (
            f"The classes of each training set were balanced by {_BALANCING[study.imbalance]}{source}, and "
            "predicted probabilities were corrected back to the observed prevalence."
        )


def _validation(analysis: Analysis, trained: bool) -> Iterator[str]:
    study, predictions = analysis.inputs.study, analysis.predictions
    if predictions.design is Design.ALL_ROWS:
        return
    how = analysis.run.validation
    if predictions.design is Design.SECOND_FILE:
        yield f"Performance was measured on the second data set{', after training on the first' * trained}."
    elif has_test_set(predictions):
        learnt = int(training_mask(predictions).sum())
        rest = f"; the other {counted(learnt, 'row')} served for training" * trained
        drawn = ", stratified by outcome" * isinstance(study.validation, HoldOut)
        yield f"Performance was measured on {how}{drawn}{rest}."
    else:
        yield f"Performance was estimated by {how}{', stratified by outcome' * is_random(study.validation)}."
    if is_random(study.validation):
        copies = study.keep_copies_together and any(note.code == "copies" for note in analysis.notes)
        if together := ["each patient's rows"] * bool(study.patient) + ["duplicate rows"] * copies:
            yield f"{listed(together).capitalize()} were kept on the same side of every split."
    if trained:
        shared = ", and all candidates were tested on the same splits" * (len(predictions.scores) > 1)
        yield f"Every step of building a model used training rows only{shared}."
        if not has_test_set(predictions):
            yield "Final models were then fitted to all rows."
