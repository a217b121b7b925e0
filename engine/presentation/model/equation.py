"""The model written out, so that its probabilities can be had from raw values by hand."""

from functools import partial

from engine.analysis import Analysis
from engine.descriptions import Coding, Equation, Form, Line, Link
from engine.presentation.content import Cell, Grid, Prose
from engine.presentation.lazy_rows import LazyRows
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import condition
from engine.wording import quoted

# Beyond this a written sum is unreadable, and a table can go into a spreadsheet.
_MOST_WEIGHTS_IN_PROSE = 400


def exact(value: float) -> str:
    """Enough digits for terms that nearly cancel, as those of a spline do."""
    return f"{value:z.10g}".replace("-", "−")


def full_equation(analysis: Analysis) -> Prose | Grid:
    equation = described(analysis).equation
    assert equation
    title = f"Equation: {analysis.shown.name}"
    if len(equation.terms) * len(equation.lines) > _MOST_WEIGHTS_IN_PROSE:
        return _as_table(title, analysis, equation)
    used = [term for at, term in enumerate(equation.terms) if any(ln.weights[at] for ln in equation.lines)]
    definitions = [f"[{term.name}] is {term.definition}." for term in used if term.definition]
    predictors = {term.predictor for term in used}
    codings = [coding for coding in equation.codings if coding.predictor in predictors]
    units = [f"{coding.predictor} is in {coding.unit}." for coding in codings if coding.unit]
    paragraphs = (
        _link(analysis, equation),
        *(_sum(equation, line) for line in equation.lines),
        "\n".join(definitions + units),
        "A missing value counts as: " + "; ".join(f"{c.predictor} {_fill(c)}" for c in codings) + "."
        if codings
        else "",
        fitted_on(analysis),
    )
    return Prose(title, tuple(filter(None, paragraphs)))


def _link(analysis: Analysis, equation: Equation) -> str:
    if equation.link is Link.LOGISTIC:
        return f"The probability of {condition(analysis)} is 1 / (1 + exp(−z))."
    share = "exp(z)" if equation.link is Link.SOFTMAX else "1 / (1 + exp(−z))"
    return (
        f"Each class of {analysis.predictions.outcome} has its own z. Its probability is {share}, "
        f"divided by the sum of {share} over all classes."
    )


def _name(equation: Equation, line: Line) -> str:
    return "z" if equation.link is Link.LOGISTIC else f"z for {line.for_class}"


def _sum(equation: Equation, line: Line) -> str:
    products = (
        f"    {'−' if weight < 0 else '+'} {exact(abs(weight))} × [{term.name}]"
        for term, weight in zip(equation.terms, line.weights, strict=True)
        if weight
    )
    return "\n".join([f"{_name(equation, line)} = {exact(line.intercept)}", *products])


def _fill(coding: Coding) -> str:
    return quoted(coding.fill_level) if coding.form is Form.LEVEL else exact(coding.fill)


def _as_table(title: str, analysis: Analysis, equation: Equation) -> Grid:
    codings = {coding.predictor: coding for coding in equation.codings}
    how = f"{_link(analysis, equation)} z is the intercept plus each term times its weight."
    return Grid(
        title,
        f"The weights of the model's equation. {fitted_on(analysis)}",
        ("Term", "Definition", "If missing", *(f"Weight in {_name(equation, ln)}" for ln in equation.lines)),
        LazyRows(range(-1, len(equation.terms)), partial(_row, equation, codings)),
        text_columns=3,
        footnotes=(how,),
    )


def _row(equation: Equation, codings: dict[str, Coding], at: int) -> tuple[Cell, ...]:
    """The intercept is at −1."""
    weights = [line.intercept if at < 0 else line.weights[at] for line in equation.lines]
    words = ("Intercept", "", "")
    if at >= 0:
        term = equation.terms[at]
        coding = codings[term.predictor]
        words = (
            term.name,
            term.definition or f"the value {coding.unit and f'in {coding.unit}'}",
            _fill(coding),
        )
    return (*(Cell(word.strip()) for word in words), *(Cell(exact(weight), weight) for weight in weights))
