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


def question_of(encoding: Encoding, column: int, threshold: float) -> Question:
    """The limit is rounded to be readable, and the cut is made from it, so the tree does what it says."""
    coding = encoding.coding(int(encoding.owners[column]))
    centre, scale = float(encoding.centre[column]), float(encoding.scale[column])
    if coding.form is Form.LEVEL:
        level = coding.levels[column - encoding.starts[encoding.owners[column] + 1]]
        return Question(coding, column, (0.5 - centre) / scale, level=level)
    term = threshold * scale + centre
    # The tree was grown in single precision, so the digits beyond these are noise.
    noise = 3e-7 * scale * max(abs(threshold), 0.1)
    if coding.form is Form.LOG:
        limit = _rounded(math.exp(term) - coding.shift, noise * math.exp(term))
        term = math.log(limit + coding.shift)
    else:
        limit = term = _rounded(term, noise)
    return Question(coding, column, (term - centre) / scale + 1e-12, limit)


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


def _rounded(value: float, noise: float) -> float:
    return round(value, -math.ceil(math.log10(noise)))


def _written(value: float | None) -> str:
    return f"{value:z.15g}".replace("-", "−")
