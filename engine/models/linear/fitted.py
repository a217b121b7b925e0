"""A fitted model whose log-odds are linear, and the way back from its matrix to the user's units."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Coefficient, Contribution, Description, Equation, Form, Line, Link, Reason
from engine.estimate import Estimate
from engine.models.base import Fitted, Training
from engine.models.calibration import softmax
from engine.models.encoding import Encoding
from engine.notes import Note

INTERCEPT = "Intercept"


class Linear(Fitted):
    """`intercepts` and `slopes` have a line for every class, on all the matrix's columns.

    The probabilities are their softmax, or with `against_rest` each line's logistic function, scaled to sum
    to 1. `finish` adds what is particular to the model to the description.
    """

    def __init__(
        self,
        training: Training,
        intercepts: Floats,
        slopes: Floats,
        finish: "Callable[[Linear], Description]",
        notes: tuple[Note, ...] = (),
        against_rest: bool = False,
    ) -> None:
        self.training, self.notes, self.finish, self.against_rest = training, notes, finish, against_rest
        intercepts = intercepts + self._prevalence_shift()
        self.intercepts = intercepts if against_rest else intercepts - intercepts[0]
        self.slopes = slopes if against_rest else slopes - slopes[0]

    def probabilities(self, matrix: Floats) -> Floats:
        values = (self.slopes @ matrix.T).T + self.intercepts
        return softmax(-np.logaddexp(0, -values) if self.against_rest else values)

    def describe(self) -> Description:
        return self.finish(self)

    def reason(self, case: Floats) -> Reason:
        classes, encoding = self.training.classes, self.training.encoding
        ranked = np.argsort(-self.probabilities(case[None])[0], kind="stable")
        winner, rival = (1, 0) if len(classes) == 2 else ranked[:2]
        slopes, baseline, against = self.slopes[winner], self.intercepts[winner], "the rest"
        if not self.against_rest:
            slopes, baseline = slopes - self.slopes[rival], baseline - self.intercepts[rival]
            against = classes[rival]
        amounts = np.bincount(encoding.owners, slopes * case)
        used = np.bincount(encoding.owners, slopes != 0) > 0
        contributions = tuple(
            Contribution(encoding.predictors[at], float(amounts[at]))
            for at in np.argsort(-np.abs(amounts), kind="stable")
            if used[at]
        )
        return Reason((), (), contributions, float(baseline), classes[winner], against)

    def description(self, method: str, inference: str) -> Description:
        """The equation, and its weights as coefficients without intervals."""
        training, equation, used = self.training, self._equation(), self._used_columns()
        several = len(training.classes) > 2
        coefficients = tuple(
            coefficient(training.encoding, column, Estimate(weight), line.for_class if several else None)
            for line in equation.lines[equation.link is Link.SOFTMAX :]
            for column, weight in zip([None, *used.tolist()], [line.intercept, *line.weights], strict=True)
        )
        real = training.real_count
        probabilities = self.probabilities(training.matrix[:real])
        called = probabilities.argmax(axis=1) if several else probabilities[:, 1] >= 0.5
        return Description(
            method,
            training.encoding.predictors,
            coefficients,
            {"rows": real, "correct": int((called == training.truth[:real]).sum())},
            inference=inference,
            reference_class=("the rest" if self.against_rest else training.classes[0]) if several else "",
            equation=equation,
        )

    def _used_columns(self) -> Ints:
        return np.flatnonzero(self.slopes.any(axis=0))

    def _equation(self) -> Equation:
        encoding, classes, used = self.training.encoding, self.training.classes, self._used_columns()
        weights = self.slopes / encoding.scale
        intercepts = self.intercepts - weights @ encoding.centre
        lines = tuple(
            Line(name, float(intercept), tuple(row[used].tolist()))
            for name, intercept, row in zip(classes, intercepts, weights, strict=True)
        )
        terms = tuple(encoding.terms[column] for column in used)
        codings = tuple(encoding.coding(at) for at in np.unique(encoding.owners[used]).tolist())
        if len(classes) == 2:
            return Equation(Link.LOGISTIC, terms, lines[1:], codings)
        return Equation(Link.ONE_AGAINST_REST if self.against_rest else Link.SOFTMAX, terms, lines, codings)

    def _prevalence_shift(self) -> Floats:
        training, factors = self.training, self.training.class_factors
        if factors is None:
            return np.zeros(len(training.classes))
        if not self.against_rest:
            return np.log(factors)
        trained = np.bincount(training.truth, training.weights)
        real = trained * factors
        return np.asarray(np.log(factors * (trained.sum() - trained) / (real.sum() - real)))


def coefficient(
    encoding: Encoding, column: int | None, estimate: Estimate, for_class: str | None
) -> Coefficient:
    """The coefficient of a column of the matrix, or with None the intercept."""
    if column is None:
        return Coefficient(INTERCEPT, None, estimate, against_reference=for_class)
    term, coding = encoding.terms[column], encoding.coding(int(encoding.owners[column]))
    return Coefficient(
        term.name,
        term.predictor,
        estimate,
        against_reference=for_class,
        form=term.form,
        unit=coding.unit,
        level=term.level,
        reference=coding.levels[0] if term.form is Form.LEVEL and coding.levels else "",
    )
