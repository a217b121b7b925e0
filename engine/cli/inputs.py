"""From the options of `inspect` and `evaluate` to a recipe, a study and the choices."""

import json
from argparse import ArgumentTypeError, Namespace
from dataclasses import replace
from typing import Any

from engine.choices import Choices, Rule, Threshold
from engine.cli.arguments import number
from engine.conditions import parse_condition
from engine.evaluation.evaluate import check_sampling
from engine.jobs import Job
from engine.models.catalogue import parse_candidate
from engine.notes import FourfoldError
from engine.queries.settings import check_subgroup, typed_threshold
from engine.reading.read import read_like, read_table
from engine.recipe import ColumnRule, Kind, Recipe
from engine.run import Inputs
from engine.study import (
    Candidate,
    CrossValidation,
    HoldOut,
    Imbalance,
    LabelCandidate,
    LeaveSiteOut,
    RowsWhere,
    Scale,
    ScoreCandidate,
    SecondFile,
    Study,
    Transform,
    Validation,
)
from engine.suggestions.candidates import with_own_key
from engine.suggestions.patient import with_suggested_patient
from engine.suggestions.study import DEFAULT_CANDIDATE, suggest_study
from engine.table import Table
from engine.wording import listed, quoted


def recipe_from(options: Namespace) -> Recipe:
    recipe: Recipe = _from_json(options.recipe, Recipe, "--recipe") if options.recipe else Recipe()
    rules = {rule.column: rule for rule in recipe.rules}

    def rule_for(column: str) -> ColumnRule:
        return rules.get(column, ColumnRule(column))

    def change(columns: list[str], **changes: Any) -> None:
        rules.update({column: replace(rule_for(column), **changes) for column in columns})

    for pair in options.missing:
        column, equals, code = pair.rpartition("=")
        if not equals:
            raise FourfoldError(f"Write --missing as COLUMN=CODE, such as glucose=0, not {quoted(pair)}.")
        change([column], missing_codes=(*rule_for(column).missing_codes, code))
    change(options.category, kind=Kind.CATEGORY)
    change(options.number, kind=Kind.NUMBER)
    change(options.day_first, day_first=True)
    change(options.month_first, day_first=False)
    change(options.decimal_comma, decimal_mark=",")
    change(options.decimal_point, decimal_mark=".")
    if getattr(options, "cut", None) is not None:
        change([options.outcome], cut=options.cut)
    if getattr(options, "order", None):
        change([options.outcome], order=tuple(options.order))
    typed = {name: getattr(options, name) for name in vars(recipe.layout)}
    if typed["separator"] in ("tab", "\\t"):
        typed["separator"] = "\t"
    return replace(
        recipe,
        layout=replace(recipe.layout, **{name: value for name, value in typed.items() if value is not None}),
        rules=tuple(rules.values()),
        keep_where=(*recipe.keep_where, *map(parse_condition, options.where)),
    )


def inputs_from(job: Job, options: Namespace) -> Inputs:
    table = read_table(job, options.data, recipe_from(options))
    if options.group is None:
        table = with_suggested_patient(table, table.column(options.outcome).name)
    study = _study(options, table)
    check_sampling(study)
    return Inputs(table, study, read_like(job, options.test_file, table) if options.test_file else None)


def choices_from(options: Namespace, inputs: Inputs) -> Choices:
    keys = [candidate.key for candidate in inputs.study.candidates]
    rules = dict.fromkeys(keys if options.threshold else (), options.threshold) | dict(options.threshold_of)
    for key in rules.keys() - keys:
        raise FourfoldError(f"There is no candidate {quoted(key)}, only {listed([*map(quoted, keys)])}.")
    thresholds = {key: _threshold(rule, inputs, key) for key, rule in rules.items()}
    subgroup = inputs.table.column(options.subgroup).name if options.subgroup else None
    if subgroup:
        check_subgroup(inputs, subgroup)
    return Choices(thresholds=thresholds, prevalence=options.prevalence, subgroup=subgroup)


def _study(options: Namespace, table: Table) -> Study:
    only = {table.column(name).name for name in options.predictor}
    others = [name for name in table.by_name if name not in only] if only else []
    typed = dict.fromkeys(options.candidates or [("model", DEFAULT_CANDIDATE.key)])
    candidates: list[Candidate] = []
    for kind, text in typed:
        candidates.append(with_own_key(_candidate(kind, text, options, table), candidates))
    study = suggest_study(
        table,
        options.outcome,
        options.positive,
        candidates,
        _validation(options),
        options.group,
        ignore=[*options.ignore, *others],
        include=[*table.by_name] if options.all_columns else [*options.include, *only],
    )
    return replace(
        study,
        seed=options.seed,
        complete_rows=options.complete_rows,
        imbalance=Imbalance(options.imbalance),
        keep_copies_together=not options.split_copies,
        select_best=options.select_best,
        case_control=options.case_control,
        prevalence=options.prevalence if options.case_control else None,
    )


def _candidate(kind: str, text: str, options: Namespace, table: Table) -> Candidate:
    def named(columns: list[str]) -> list[str]:
        return [table.column(name).name for name in columns]

    if kind == "candidate":
        candidate: Candidate = _from_json(text, Candidate, "--candidate")
        return candidate
    if kind == "model":
        transforms = [(name, each) for each in Transform for name in named(getattr(options, each.value))]
        return replace(parse_candidate(text), transforms=tuple(transforms))
    column = table.column(text).name
    if kind == "label":
        return LabelCandidate(text, column)
    directions = dict.fromkeys(named(options.higher_is_positive), True)
    directions |= dict.fromkeys(named(options.lower_is_positive), False)
    scale = Scale.PROBABILITY if kind == "probability" else None
    return ScoreCandidate(text, column, scale, directions.get(column), column in named(options.recalibrate))


def _validation(options: Namespace) -> Validation:
    plan: Validation
    if options.holdout is not None:
        plan = HoldOut(options.holdout)
    elif options.test_where:
        plan = RowsWhere(parse_condition(options.test_where))
    elif options.test_file:
        plan = SecondFile()
    elif options.leave_out:
        plan = LeaveSiteOut(options.leave_out)
    else:
        typed = {name: getattr(options, name) for name in ("folds", "repeats")}
        return CrossValidation(**{name: value for name, value in typed.items() if value is not None})
    if options.repeats is not None:
        raise FourfoldError("--repeats goes with cross-validation only.")
    return plan


def _threshold(text: str, inputs: Inputs, key: str) -> Threshold:
    rule_text = text.strip().casefold().removeprefix("exploratory-")
    name, colon, value = rule_text.partition(":")
    try:
        if name not in list(Rule):
            typed = number(name.removesuffix("%") + colon)
            return Threshold(Rule.FIXED, typed_threshold(inputs, key, typed, name.endswith("%")))
        rule = Rule(name)
        if bool(colon) == (rule in (Rule.YOUDEN, Rule.CORNER)):
            raise ArgumentTypeError
        threshold = Threshold(rule, number(value) if colon else None, rule_text != text.strip().casefold())
    except ArgumentTypeError:
        raise FourfoldError(
            f"{quoted(text)} is not a threshold. Give a number, youden, corner, or a rule with its value: "
            "sensitivity:0.95, assured-sensitivity:0.95, specificity:0.9 or cost:4."
        ) from None
    highest = float("inf") if rule is Rule.COST else 1
    if rule is not Rule.FIXED and threshold.value is not None and not 0 < threshold.value <= highest:
        raise FourfoldError(f"The value in {quoted(text)} is out of range. Write 95% as 0.95.")
    return threshold


def _from_json(text: str, shape: Any, option: str) -> Any:
    from cattrs import BaseValidationError, ForbiddenExtraKeysError

    from engine.plain_data import json_converter

    try:
        return json_converter().structure(json.loads(text), shape)
    except (ValueError, LookupError, TypeError, AttributeError, BaseValidationError, ForbiddenExtraKeysError):
        raise FourfoldError(f"{option} cannot be read. Copy it whole from the report's command.") from None
