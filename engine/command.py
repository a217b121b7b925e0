"""The command that repeats an analysis. It goes into reports, so it names no folder, cell or patient."""

import json
import shlex
from dataclasses import replace
from typing import Any

from engine.analysis import Analysis
from engine.choices import Rule, Threshold
from engine.evaluation.counts import typed_counts
from engine.models.catalogue import candidate_text
from engine.plain_data import json_converter
from engine.reading.offers import PASTED_FORMAT
from engine.recipe import Recipe
from engine.run import Inputs
from engine.study import (
    Candidate,
    CrossValidation,
    HoldOut,
    Imbalance,
    LabelCandidate,
    LeaveSiteOut,
    ModelCandidate,
    RowsWhere,
    ScoreCandidate,
    SecondFile,
)
from engine.suggestions.roles import why_no_predictor
from engine.table import number_text


def command_line(analysis: Analysis) -> str:
    inputs, choices = analysis.inputs, analysis.choices
    prevalence = inputs.study.prevalence or choices.prevalence
    if counts := typed_counts(inputs):
        words = "counts --tp {} --fp {} --fn {} --tn {}".format(*counts).split()
    elif _needs_project(inputs):
        return "fourfold report PROJECT.fourfold"
    else:
        words = ["evaluate", inputs.table.source.name, *_reading(inputs.table.recipe), *_question(inputs)]
        words += [word for candidate in inputs.study.candidates for word in _candidate(candidate)]
        words += _validation(inputs)
        for key, threshold in choices.thresholds.items():
            if key in analysis.predictions.scores:
                words += ["--threshold-of", key, _rule(threshold)]
        words += _option("subgroup", choices.subgroup)
    return shlex.join(["fourfold", *words, *_option("prevalence", prevalence and repr(prevalence))])


def _needs_project(inputs: Inputs) -> bool:
    """Pasted cells have no file, and corrections or a condition on an identifier would quote patients."""
    table, plan = inputs.table, inputs.study.validation
    conditions = [*table.recipe.keep_where, *([plan.condition] if isinstance(plan, RowsWhere) else [])]
    quoting = [table.column(each.column) for each in conditions if each.operator in ("=", "!=")]
    identifying = any(column.name == inputs.study.patient or why_no_predictor(column) for column in quoting)
    return identifying or bool(table.recipe.corrections) or table.source.file_format == PASTED_FORMAT


def _reading(recipe: Recipe) -> list[str]:
    rest = replace(recipe, layout=replace(recipe.layout, sheet=None))
    return _option("sheet", recipe.layout.sheet) + _option("recipe", rest != Recipe() and _json(rest, Recipe))


def _question(inputs: Inputs) -> list[str]:
    study = inputs.study
    words = _option("outcome", study.outcome) + _option("positive", *study.positive)
    if any(isinstance(candidate, ModelCandidate) for candidate in study.candidates):
        used = {*study.predictors, study.outcome, study.patient}
        ignored = [name for name in inputs.table.by_name if name not in used]
        if len(ignored) < len(study.predictors):
            words += ["--all-columns", *_option("ignore", *ignored)]
        else:
            words += _option("predictor", *study.predictors)
    return [*words, "--group", study.patient or "", *(["--case-control"] if study.case_control else [])]


def _candidate(candidate: Candidate) -> list[str]:
    key = candidate.key
    if isinstance(candidate, ModelCandidate):
        if candidate == ModelCandidate(candidate_text(candidate), candidate.model, candidate.settings):
            return _option("model", key)
    elif candidate in (ScoreCandidate(key, key), LabelCandidate(key, key)):
        return _option("score" if isinstance(candidate, ScoreCandidate) else "label", key)
    return _option("candidate", _json(candidate, Candidate))


def _validation(inputs: Inputs) -> list[str]:
    study = inputs.study
    match study.validation:
        case CrossValidation(folds, repeats):
            words = _option("folds", str(folds)) + _option("repeats", repeats > 1 and str(repeats))
        case HoldOut(size):
            words = _option("holdout", number_text(size))
        case RowsWhere(condition):
            words = _option("test-where", str(condition))
        case LeaveSiteOut(column):
            words = _option("leave-out", column)
        case SecondFile():
            words = _option("test-file", inputs.test_table and inputs.test_table.source.name)
    switches = {"--complete-rows": study.complete_rows, "--split-copies": not study.keep_copies_together}
    return [
        *words,
        *_option("seed", str(study.seed)),
        *_option("imbalance", study.imbalance is not Imbalance.NONE and study.imbalance.value),
        *_option("select-best", study.select_best and str(study.select_best)),
        *(switch for switch, on in switches.items() if on),
    ]


def _rule(threshold: Threshold) -> str:
    name = f"exploratory-{threshold.rule}" if threshold.exploratory else str(threshold.rule)
    return name if threshold.rule in (Rule.YOUDEN, Rule.CORNER) else f"{name}:{threshold.value!r}"


def _option(name: str, *values: object) -> list[str]:
    """Nothing unless there is a value. One that starts with a dash is tied on, or it would be an option."""
    words = [value for value in values if isinstance(value, str)]
    if any(word.startswith("-") for word in words):
        return [f"--{name}={word}" for word in words]
    return [f"--{name}", *words] if words else []


def _json(value: object, shape: Any) -> str:
    return json.dumps(json_converter(omit_defaults=True).unstructure(value, shape), ensure_ascii=False)
