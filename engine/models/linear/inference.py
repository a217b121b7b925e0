"""The coefficient table and fit statistics of `logistic`, from rows that can honestly carry them."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.descriptions import Coefficient
from engine.estimate import Estimate
from engine.models.base import Training
from engine.models.encoding import Encoding, Rows
from engine.models.linear.estimation import Solution, estimate
from engine.models.linear.fitted import coefficient
from engine.models.linear.likelihood import Problem
from engine.models.linear.uncertainty import (
    drop_in_deviance,
    profiles,
    repeated_patients,
    robust_covariance,
    standard_errors,
)
from engine.wording import counted


def complete_rows(training: Training, columns: Ints) -> Mask:
    """The real rows in which the predictors behind these columns were all observed."""
    used = np.unique(training.encoding.owners[columns])
    return Rows(tuple(training.rows.columns[at] for at in used), training.rows.positions).complete()


def estimate_on(training: Training, rows: Mask, columns: Ints) -> Solution | None:
    """The unweighted estimate from some real rows, or None if they lack a class or are too few."""
    matrix, truth = training.matrix[: len(rows)], training.truth[: len(rows)][rows]
    if len(truth) <= len(columns) or len(np.unique(truth)) < len(training.classes):
        return None
    return estimate(matrix if rows.all() else matrix[rows], columns, truth, len(training.classes))


def fit_statistics(training: Training, solution: Solution) -> dict[str, float]:
    """The χ² test takes rows to be independent and predictors to be chosen beforehand, or has no p."""
    from scipy.special import chdtrc

    problem, deviance = solution.problem, -2 * solution.point.log_likelihood
    rows, counts = len(problem.truth), np.bincount(problem.truth)
    null_deviance = -2 * float(counts @ np.log(counts / rows))
    explained = max(0.0, null_deviance - deviance)
    slopes = np.flatnonzero(np.arange(problem.size) % problem.shape[1])
    chi_squared = explained
    if solution.firth:
        chi_squared = drop_in_deviance(solution, np.eye(problem.size)[slopes])
    statistics = {
        "log_likelihood": -deviance / 2,
        "deviance": deviance,
        "null_deviance": null_deviance,
        "aic": deviance + 2 * problem.size,
        "mcfadden_r2": explained / null_deviance,
        "nagelkerke_r2": math.expm1(-explained / rows) / math.expm1(-null_deviance / rows),
        "lr_chi2": chi_squared,
        "lr_df": len(slopes),
    }
    if len(slopes) and not training.selected and repeated_patients(training.patient) is None:
        statistics["lr_p"] = float(chdtrc(len(slopes), chi_squared))
    return statistics


def infer(training: Training, plain: Solution) -> tuple[tuple[Coefficient, ...], str]:
    """The coefficients with intervals, or none, and a sentence on either.

    `plain` is the unweighted estimate from all real rows, with missing values filled in.
    """
    if training.selected:
        return (), "The predictors were picked from these rows, so intervals and p-values would mislead."
    columns = plain.problem.columns
    rows = complete_rows(training, columns)
    count = int(rows.sum())
    solution = plain if rows.all() else estimate_on(training, rows, columns)
    if solution is None:
        return (), (
            f"Only {count:,} of the {len(rows):,} training rows are complete, which is too few for "
            "intervals and p-values. These coefficients rest on filled-in values."
        )
    patient = repeated_patients(None if training.patient is None else training.patient[rows])
    if patient is not None and patient.max() < solution.problem.size:
        return (), (
            f"{counted(int(patient.max()) + 1, 'patient')} cannot support intervals or p-values for "
            f"{solution.problem.size:,} coefficients. Use fewer predictors."
        )
    table, profiled = _table(training, solution, patient, columns)
    method = "Wald intervals and p-values"
    if profiled:
        method = "Intervals and p-values by profile penalised likelihood"
        if profiled < solution.problem.size:
            method += (
                f" for the {profiled:,} that Firth’s penalty moves most and by Wald’s method for the rest"
            )
    source = f"all {count:,} training rows" if rows.all() else f"the {count:,} complete rows of {len(rows):,}"
    sentences = [f"{method}, from {'Firth’s estimate on ' if solution.firth else ''}{source}."]
    if patient is not None:
        sentences.append(f"They are cluster-robust, for {counted(int(patient.max()) + 1, 'patient')}.")
    if not rows.all():
        sentences.append(
            "The equation and the fit statistics use every row, with missing values filled in, so the "
            "equation’s weights differ."
        )
    if training.class_factors is not None:
        sentences.append("They are from the rows as they are; the equation was fitted to balanced classes.")
    return table, " ".join(sentences)


def _table(
    training: Training, solution: Solution, patient: Ints | None, wanted: Ints
) -> tuple[tuple[Coefficient, ...], int]:
    from scipy.special import ndtr, ndtri, stdtr, stdtrit

    problem, point, encoding = solution.problem, solution.point, training.encoding
    contrasts = np.kron(np.eye(problem.shape[0]), _uncentring(encoding, problem))
    scales = np.tile(np.append(1, encoding.scale[problem.columns]), problem.shape[0])
    values, errors = contrasts @ point.parameters, standard_errors(contrasts, point.covariance)
    widening, critical = np.ones(problem.size), float(ndtri(0.975))
    if patient is not None:
        widening = standard_errors(contrasts, robust_covariance(solution, patient)) / errors
        # Separation leaves residuals near zero, from which the sandwich would claim false precision.
        widening = np.maximum(widening, 1) if solution.firth else widening
        critical = float(stdtrit(patient.max(), 0.975))
    profiled = profiles(solution, contrasts, critical * widening) if solution.firth else {}

    def entry(at: int, blank: Coefficient) -> Coefficient:
        value, se = float(values[at]), float(errors[at] * widening[at])
        z, low, high, remark = value / se, value - critical * se, value + critical * se, ""
        if at in profiled:
            z = math.copysign(profiled[at].root / widening[at], value)
            low, high = profiled[at].low, profiled[at].high
        elif profiled:
            remark = "Wald interval."
        unit = float(scales[at])
        found = Estimate(value / unit, low / unit, high / unit, se / unit, remark)
        tail = ndtr(-abs(z)) if patient is None else stdtr(patient.max(), -abs(z))
        return replace(blank, estimate=found, z=z, p=2 * float(tail))

    place = {column: at for at, column in enumerate([None, *problem.columns.tolist()])}
    unknown = _unidentified(encoding, solution, wanted)
    undefined = Estimate.undefined("The complete rows cannot tell this term from the others.")
    table = []
    for line, name in enumerate(training.classes[1:]):
        for column in [None, *wanted.tolist()]:
            blank = coefficient(encoding, column, undefined, name if problem.shape[0] > 1 else None)
            table.append(
                blank if column in unknown else entry(line * problem.shape[1] + place[column], blank)
            )
    return tuple(table), len(profiled)


def _unidentified(encoding: Encoding, solution: Solution, wanted: Ints) -> set[int]:
    """The columns lost in the complete rows.

    One that still varies there takes its predictor's other terms along: that happens when the reference
    level has no complete row, and they would silently be set against another level.
    """
    lost = np.setdiff1d(wanted, solution.problem.columns)
    varying = lost[np.ptp(solution.problem.matrix[:, lost], axis=0) > 0]
    return {*lost.tolist(), *wanted[np.isin(encoding.owners[wanted], encoding.owners[varying])].tolist()}


def _uncentring(encoding: Encoding, problem: Problem) -> Floats:
    """The matrix that moves the intercept to where every raw term is zero, and keeps the slopes."""
    conversion = np.eye(problem.shape[1])
    conversion[0, 1:] = -(encoding.centre / encoding.scale)[problem.columns] - problem.origin
    return conversion
