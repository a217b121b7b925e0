"""A tree's splits as questions about the user's own columns, in their own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.descriptions import Coding, Form
from engine.models.encoding import Encoding
from engine.wording import listed, quoted


@dataclass(frozen=True)
class Question:
    """Is the number at most `limit`, or is the category anything but `level`? If so, the row goes left.

    `cut` is the same limit on `column` of the matrix.
    """

    coding: Coding
    column: int
    cut: float
    limit: float = 0.0
    level: str | None = None


def question_between(encoding: Encoding, column: int, below: float, above: float) -> Question:
    """The limit lies midway between two values of the matrix, in the user's units.

    It is rounded to be readable, and the cut is made from it, so the tree does what it says.
    """
    coding = encoding.coding(int(encoding.owners[column]))
    centre, scale = float(encoding.centre[column]), float(encoding.scale[column])
    if coding.form is Form.LEVEL:
        level = coding.levels[column - encoding.starts[encoding.owners[column] + 1]]
        return Question(coding, column, (0.5 - centre) / scale, level=level)
    low, high = below * scale + centre, above * scale + centre
    if coding.form is Form.LOG:
        low, high = math.exp(low) - coding.shift, math.exp(high) - coding.shift
    limit = round((low + high) / 2, -math.floor(math.log10(max(high - low, 1e-300) / 50)))
    term = math.log(limit + coding.shift) if coding.form is Form.LOG else limit
    return Question(coding, column, (term - centre) / scale + (above - below) * 1e-6, limit)


def conditions(answers: Sequence[tuple[Question, bool]]) -> tuple[str, ...]:
    """Words the answers, True for left, as one condition for each predictor."""
    grouped: dict[str, list[tuple[Question, bool]]] = {}
    for question, left in answers:
        grouped.setdefault(question.coding.predictor, []).append((question, left))
    return tuple(_condition(name, group) for name, group in grouped.items())


def _condition(name: str, answers: list[tuple[Question, bool]]) -> str:
    coding = answers[0][0].coding
    if coding.form is Form.LEVEL:
        kept = [quoted(v) for v in coding.levels if all((v != q.level) == left for q, left in answers)]
        others = [quoted(v) for v in coding.levels if quoted(v) not in kept]
        if len(kept) <= len(others):
            return f"{name} is {listed(kept, len(kept), 'or')}"
        return f"{name} is not {listed(others, len(others), 'or')}"
    unit = f" {coding.unit}" if coding.unit else ""
    high = min((question.limit for question, left in answers if left), default=None)
    low = max((question.limit for question, left in answers if not left), default=None)
    if low is None:
        return f"{name} ≤ {_written(high)}{unit}"
    if high is None:
        return f"{name} > {_written(low)}{unit}"
    return f"{_written(low)} < {name} ≤ {_written(high)}{unit}"


def _written(value: float | None) -> str:
    return f"{value:z.15g}".replace("-", "−")
