"""An analysis as JSON's types: what the command line prints with `--json`. Undefined is None."""

import math
from typing import Any

from engine.analysis import Analysis, answered
from engine.descriptions import Coefficient, Description, Form, odds_ratio
from engine.estimate import Estimate
from engine.evaluation.results import CandidateResult, Comparison
from engine.jobs import Job
from engine.measures.catalogue import kappa_band
from engine.measures.net_benefit import USUAL_RISKS
from engine.queries.added_value import Addition, added_value_requests
from engine.queries.comparing import ErrorComparison, errors_request
from engine.queries.operating import (
    OperatingPoint,
    bootstrap_requests,
    fold_results,
    operating_point,
    youden_point,
)
from engine.queries.subgroups import Subgroup, SubgroupResults, subgroups_request
from engine.queries.threshold_table import grey_zone
from engine.queries.usefulness import decision_curve, predictive_values
from engine.study import Scale

Record = dict[str, Any]


def result_record(job: Job, analysis: Analysis) -> Record:
    """The headline is always of the held-out rows, whichever the window was showing."""
    analysis = analysis.choosing(training_rows=False)
    predictions, evaluation = analysis.predictions, analysis.evaluation
    errors, additions = errors_request(analysis), added_value_requests(analysis)
    bootstraps = [request for key in evaluation.candidates for request in bootstrap_requests(analysis, key)]
    analysis = answered(job, analysis, [*bootstraps, errors, *additions])
    tables = filter(None, (analysis.inputs.table, analysis.inputs.test_table))
    record = {
        "rows": {
            "read": sum(table.source.rows_in_file or table.row_count for table in tables),
            "evaluated": sum(evaluation.class_rows),
            "excluded": [vars(exclusion) for exclusion in analysis.run.exclusions],
        },
        "outcome": predictions.outcome,
        "classes": predictions.classes,
        "positive": predictions.classes[1] if predictions.two_classes else None,
        "validation": analysis.run.validation,
        "results": {key: _result(job, analysis, key) for key in evaluation.candidates},
        "failures": analysis.run.failures,
        "comparisons": list(map(_comparison, evaluation.comparisons, analysis.answers[errors])),
        "added_value": [_addition(analysis.answers[request]) for request in additions],
        "notes": [note.record() for note in analysis.notes],
    }
    return {key: _plain(value) for key, value in record.items()}


def _plain(value: Any) -> Any:
    match value:
        case Estimate():
            extras = {"se": value.se, "remark": value.remark or None}
            given = {key: extra for key, extra in extras.items() if extra is not None}
            return _plain({"value": value.value, "low": value.low, "high": value.high} | given)
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case float():
            return float(value) if math.isfinite(value) else None
        case str():
            return str(value)
    return _plain(value.tolist()) if hasattr(value, "tolist") else value


def _result(job: Job, analysis: Analysis, key: str) -> Record:
    result, point = analysis.evaluation.candidates[key], operating_point(analysis, key)
    kappa = point.measures["kappa"].value
    record = {
        **_candidate(result),
        **_threshold(point),
        "confusion": point.confusion,
        "measures": point.measures,
        "kappa_band": None if kappa is None else kappa_band(kappa),
        "per_class": {one.name: {"rows": one.rows, **one.measures} for one in point.per_class},
        **{name: [one.measures[name].value for one in point.per_class] for name in ("precision", "recall")},
        "folds": [vars(fold) for fold in fold_results(analysis, key)],
        **_usefulness(analysis, key),
    }
    if result.training:
        training = operating_point(analysis.choosing(training_rows=True), key)
        record |= {"training_confusion": training.confusion, "training_measures": training.measures}
    if description := analysis.run.descriptions.get(key):
        record |= _model(description, analysis.choices.steps)
    if analysis.choices.subgroup and (request := subgroups_request(analysis, key)):
        record["subgroups"] = _subgroups(answered(job, analysis, [request]).answers[request])
    return record


def _candidate(result: CandidateResult) -> Record:
    return {
        "name": result.scores.name,
        "scale": result.scores.scale,
        "higher_is_positive": result.scores.higher_is_positive,
        "rows": result.held_out.rows,
        "patients": result.held_out.patients,
        "missing": result.missing,
        "indeterminate": result.indeterminate,
        "auc_method": result.held_out.method,
    }


def _threshold(point: OperatingPoint) -> Record:
    if not point.rule:
        return {"threshold": None}
    return {
        "threshold": point.threshold,
        "threshold_rule": {"rule": point.rule.rule, "value": point.rule.value},
        "threshold_origin": point.origin,
        "threshold_interval": point.threshold_interval,
        "threshold_remark": point.remark or None,
    }


def _rates(point: OperatingPoint) -> Record:
    rates = {name: point.measures[name].value for name in ("sensitivity", "specificity")}
    return {"threshold": point.threshold, **rates}


def _usefulness(analysis: Analysis, key: str) -> Record:
    record: Record = {}
    if youden := youden_point(analysis, key):
        record["youden"] = _rates(youden)
    if zones := grey_zone(analysis, key):
        record["grey_zone"] = {
            "rule_out": _rates(zones.rule_out),
            "rule_in": _rates(zones.rule_in),
            **{name: vars(getattr(zones, name)) for name in ("ruled_out", "grey", "ruled_in")},
        }
    if (values := predictive_values(analysis, key)) and values.typed:
        names = ("prevalence", "ppv", "npv", "of_thousand")
        record["at_prevalence"] = {name: getattr(values, name) for name in names}
    if analysis.predictions.scores[key].scale is Scale.PROBABILITY and (
        curve := decision_curve(analysis, key)
    ):
        for name, benefits in (("net_benefit", curve.net_benefit), ("treat_all", curve.treat_all)):
            by_risk = dict(zip(curve.risks.tolist(), benefits, strict=True))
            record[name] = {str(risk): by_risk[risk] for risk in USUAL_RISKS}
    return record


def _model(description: Description, steps: dict[str, float]) -> Record:
    fit: Record = dict(description.fit)
    coefficients: Record = {}
    for each in description.coefficients:
        name = _coefficient_name(each)
        # Two predictors' names and levels can run together into one spelling.
        while name in coefficients:
            name += "'"
        coefficients[name] = _plain(each.estimate) | {"se": each.estimate.se, "z": each.z, "p": each.p}
        if each.predictor is not None:
            coefficients[name]["odds_ratio"] = odds_ratio(each, steps.get(each.predictor))
    if coefficients:
        fit["coefficients"] = coefficients
    record: Record = {"method": description.method, "fit": fit, "inference": description.inference or None}
    if description.tuning:
        record["tuning"] = vars(description.tuning)
    if description.members:
        record["members"] = [vars(member) for member in description.members]
    return record


def _coefficient_name(coefficient: Coefficient) -> str:
    """As R names them: `(Intercept)`, `genderMale`, and with three or more classes `class:term`."""
    name = coefficient.term
    if coefficient.predictor is None:
        name = "(Intercept)"
    elif coefficient.form is Form.LEVEL:
        name = coefficient.predictor + coefficient.level
    return f"{coefficient.against_reference}:{name}" if coefficient.against_reference else name


def _subgroups(results: SubgroupResults) -> Record:
    def group(one: Subgroup) -> Record:
        return {"rows": one.rows, "class_rows": one.class_rows, "measures": one.measures}

    groups = {one.name: group(one) for one in results.groups}
    return {"column": results.column, "groups": groups, "rows_without": results.rows_without, "p": results.p}


def _comparison(aucs: Comparison, errors: ErrorComparison) -> Record:
    record = {"auc_difference" if key == "difference" else key: value for key, value in vars(aucs).items()}
    mcnemar = {key: value for key, value in vars(errors).items() if key not in ("a", "b", "rows")}
    return record | {"mcnemar": mcnemar}


def _addition(addition: Addition) -> Record:
    record = {key: value for key, value in vars(addition).items() if key != "auc"}
    gains = {str(risk): gain for risk, gain in addition.net_benefit_gain}
    return record | {"auc_gain": addition.auc.difference, "net_benefit_gain": gains}
