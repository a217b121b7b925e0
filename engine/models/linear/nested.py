"""Does a larger logistic model fit better than a smaller one that it contains?"""

from dataclasses import dataclass

import numpy as np

from engine.models.axes import independent_columns
from engine.models.base import Training
from engine.models.linear.estimation import estimate
from engine.models.linear.inference import complete_rows
from engine.models.linear.uncertainty import drop_in_deviance, repeated_patients, robust_covariance
from engine.notes import FourfoldError


@dataclass(frozen=True)
class NestedTest:
    """`rows` counts the complete rows that it used, and `method` names the test."""

    chi_squared: float
    degrees_of_freedom: int
    p: float
    rows: int
    method: str


def likelihood_ratio(smaller: Training, larger: Training) -> NestedTest:
    """Both must be prepared from the same rows. It uses those that are complete for the larger model.

    Separated classes get the penalised likelihood ratio. Repeated patients break the likelihood, so they
    get the cluster-robust Wald test instead, referred to an F distribution.
    """
    from scipy.special import chdtrc, fdtrc

    if not np.array_equal(smaller.rows.positions, larger.rows.positions):
        raise FourfoldError(
            "The two models were trained on different rows, so their fits cannot be compared."
        )
    if smaller.selected or larger.selected:
        raise FourfoldError("The predictors were picked from the data, so this test would mislead.")
    rows = np.flatnonzero(complete_rows(larger, np.flatnonzero(larger.matrix.any(axis=0))))
    classes, truth = np.unique(larger.truth[rows], return_inverse=True)
    if len(classes) < 2 or len(rows) <= len(larger.encoding.contrasts) + 1:
        raise FourfoldError("There are too few complete rows for this many predictors to make the test.")
    few, many = (t.matrix[np.ix_(rows, t.encoding.contrasts)] for t in (smaller, larger))
    both = np.hstack([few, many])
    solution = estimate(both, np.arange(both.shape[1]), truth, len(classes))
    problem = solution.problem
    if len(problem.columns) > len(independent_columns(many, np.arange(many.shape[1]))):
        raise FourfoldError("The larger model must contain every predictor of the smaller, in the same form.")
    added = np.flatnonzero(np.tile(np.append(False, problem.columns >= few.shape[1]), problem.shape[0]))
    if not len(added):
        raise FourfoldError("The larger model adds nothing that the smaller one's predictors do not hold.")
    chi_squared = drop_in_deviance(solution, np.eye(problem.size)[added])
    patient = repeated_patients(None if larger.patient is None else larger.patient[rows])
    if patient is None:
        method = "penalised likelihood-ratio test" if solution.firth else "likelihood-ratio test"
        return NestedTest(chi_squared, len(added), float(chdtrc(len(added), chi_squared)), len(rows), method)
    patients = int(patient.max()) + 1
    if patients <= problem.size:
        raise FourfoldError("There are too few patients for this many predictors to make the test.")
    values, covariance = solution.point.parameters[added], robust_covariance(solution, patient)
    wald = float(values @ np.linalg.lstsq(covariance[np.ix_(added, added)], values)[0])
    # Under separation the sandwich is too small, and repeated rows cannot be worth more than separate ones.
    wald = min(wald, chi_squared) if solution.firth else wald
    ratio = wald * (patients - len(added)) / (len(added) * (patients - 1))
    p = float(fdtrc(len(added), patients - len(added), ratio))
    return NestedTest(wald, len(added), p, len(rows), "cluster-robust Wald test")
