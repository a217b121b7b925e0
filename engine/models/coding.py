"""How one predictor becomes terms: a category's indicators, a logarithm or a restricted cubic spline."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Coding, Form, Term
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.study import Transform
from engine.table import Column, folded
from engine.wording import quoted

# Harrell's default quantiles: three knots in a small sample, otherwise four.
THREE_KNOTS = (0.1, 0.5, 0.9)
FOUR_KNOTS = (0.05, 0.35, 0.65, 0.95)
ROWS_FOR_FOUR_KNOTS = 100


def _unit_of(column: Column) -> str:
    return "days since 1970" if column.kind is Kind.DATE else column.unit


def numbers(column: Column, positions: Ints) -> Floats:
    values: Floats = column.values[positions]
    if column.kind is Kind.DATE:
        values = (column.values[positions] - np.datetime64(0, "s")) / np.timedelta64(1, "D")
    return values


def learn_coding(column: Column, positions: Ints, transform: Transform | None) -> Coding:
    if column.has_levels:
        counts = np.bincount(column.values[positions] + 1, minlength=len(column.levels) + 1)[1:]
        levels = tuple(column.levels[code] for code in np.flatnonzero(counts))
        commonest = column.levels[counts.argmax()] if levels else ""
        return Coding(column.name, Form.LEVEL, levels=levels, fill_level=commonest)
    values = numbers(column, positions)
    values = values[np.isfinite(values)]
    fill = float(np.median(values)) if len(values) else 0.0
    if transform is Transform.LOG and values.any():
        floor = float(values.min())
        if floor < 0:
            raise FourfoldError(
                f"{quoted(column.name)} has negative values, which have no logarithm. "
                "Let it enter as it is, or as a spline."
            )
        shift = float(values[values > 0].min()) / 2 if floor == 0 else 0.0
        return Coding(column.name, Form.LOG, _unit_of(column), fill, shift=shift, floor=floor)
    if transform is Transform.SPLINE and len(values):
        shares = FOUR_KNOTS if len(values) >= ROWS_FOR_FOUR_KNOTS else THREE_KNOTS
        knots = np.unique(np.quantile(values, shares))
        if len(knots) < 3:
            # One value fills most rows, as 0 does for cigarettes a day.
            knots = np.unique(np.quantile(np.unique(values), THREE_KNOTS))
        if len(np.unique(values)) > len(knots) >= 3:
            return Coding(column.name, Form.SPLINE, _unit_of(column), fill, knots=tuple(knots.tolist()))
    return Coding(column.name, Form.VALUE, _unit_of(column), fill)


def width(coding: Coding) -> int:
    if coding.form is Form.LEVEL:
        return len(coding.levels) if len(coding.levels) > 2 else 1
    return len(coding.knots) - 1 if coding.form is Form.SPLINE else 1


def coded(coding: Coding, column: Column, positions: Ints) -> Floats:
    """The predictor's terms, of shape (terms, rows)."""
    if coding.form is Form.LEVEL:
        return _indicators(coding, column, positions)
    values = numbers(column, positions)
    values = np.where(np.isfinite(values), values, coding.fill)
    if coding.form is Form.LOG:
        return np.log(np.where(values + coding.shift > 0, values, coding.floor) + coding.shift)[None]
    if coding.form is Form.VALUE:
        return values[None]
    knots = np.array(coding.knots)
    cubes = np.maximum(values - knots[:, None], 0) ** 3
    before, last = _spline_factors(coding)
    curves = cubes[:-2] - before[:, None] * cubes[-2] + last[:, None] * cubes[-1]
    return np.vstack([values, curves / (knots[-1] - knots[0]) ** 2])


def terms_of(coding: Coding) -> list[Term]:
    name = coding.predictor
    if coding.form is Form.LEVEL:
        return [
            Term(f"{name}: {level}", name, Form.LEVEL, f"1 if {name} is {quoted(level)}, otherwise 0", level)
            for level in (coding.levels or ("",))[-width(coding) :]
        ]
    if coding.form is Form.LOG:
        logarithm = f"ln({name} + {_exact(coding.shift)})" if coding.shift else f"ln({name})"
        return [Term(logarithm, name, Form.LOG, f"the natural logarithm {logarithm}")]
    terms = [Term(name, name, coding.form)]
    if coding.form is Form.SPLINE:
        cubes = [f"max({name} {'−' if k >= 0 else '+'} {_exact(abs(k))}, 0)³" for k in coding.knots]
        span = _exact((coding.knots[-1] - coding.knots[0]) ** 2)
        for at, (before, last) in enumerate(zip(*_spline_factors(coding), strict=True)):
            formula = (
                f"({cubes[at]} − {_exact(before)} × {cubes[-2]} + {_exact(last)} × {cubes[-1]}) / {span}"
            )
            terms.append(Term(name + "′" * (at + 1), name, Form.SPLINE, formula, knot=at))
    return terms


def _spline_factors(coding: Coding) -> tuple[Floats, Floats]:
    """The multiples of the last two cubes that make each curve straight beyond the last knot."""
    knots = np.array(coding.knots)
    gap = knots[-1] - knots[-2]
    return (knots[-1] - knots[:-2]) / gap, (knots[-2] - knots[:-2]) / gap


def _indicators(coding: Coding, column: Column, positions: Ints) -> Floats:
    if len(coding.levels) < 2:
        return np.zeros((1, len(positions)))
    exact = {level: code for code, level in enumerate(coding.levels)}
    loose = {folded(level): code for level, code in exact.items()}
    fill = exact[coding.fill_level]
    known = [exact.get(level, loose.get(folded(level), fill)) for level in column.levels]
    codes = np.array([*known, fill])[column.values[positions]]
    return np.asarray(np.arange(len(coding.levels))[-width(coding) :, None] == codes, float)


def _exact(value: float) -> str:
    return f"{value:.10g}"
