"""How a measure is written in a table and in a sentence."""

from collections.abc import Iterable

from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES, Form, Group
from engine.presentation.cells import Written, bounds, stated
from engine.presentation.content import Cell
from engine.wording import decimals, p_value, percent, significant


def percentage(share: float | None) -> str:
    return percent(share, 1)


def four_places(value: float | None) -> str:
    return decimals(value, 4)


def written_as(key: str, in_full: bool = False) -> Written:
    """Shares are percentages, but fractions in the full table, to compare with statistical software."""
    measure = MEASURES[key]
    if in_full and (measure.form is Form.SHARE or measure.group is Group.INFORMATION):
        return four_places
    forms: dict[Form, Written] = {Form.SHARE: percentage, Form.RATIO: significant, Form.P_VALUE: p_value}
    return forms.get(measure.form, decimals)


def name_cell(key: str, suffix: str = "") -> Cell:
    return Cell(MEASURES[key].name + suffix, hover=MEASURES[key].explanation)


def value_cell(estimate: Estimate, written: Written, strong: bool = False) -> Cell:
    return Cell(written(estimate.value), estimate.value, estimate.remark, strong)


def interval_cell(estimate: Estimate, written: Written, hover: str = "") -> Cell:
    return Cell(bounds(estimate, written), hover=hover, low=estimate.low, high=estimate.high)


def with_ci(estimate: Estimate, written: Written = decimals) -> str:
    """'0.731 (95% CI 0.618 to 0.820)'."""
    return stated(estimate, written, "95% CI ")


def share_with_ci(estimate: Estimate) -> str:
    """In whole per cent, unless that is too coarse to show the interval."""
    numbers = (estimate.value, estimate.low, estimate.high)
    coarse = [percent(number) for number in numbers]
    blurred = len(set(coarse)) < len(set(numbers)) or any(text[0] in "<>" for text in coarse)
    return with_ci(estimate, percentage if blurred else percent)


def p_words(p: float) -> str:
    """Two places are enough for a value that is far from any line that a reader would draw."""
    text = ">0.99" if p > 0.99 else decimals(p, 2) if p >= 0.1 else p_value(p)
    return f"p {text[0]} {text[1:]}" if text[0] in "<>" else f"p = {text}"


def remarks(estimates: Iterable[tuple[str, Estimate | None]]) -> tuple[str, ...]:
    """Footnotes on why the named values are undefined or unusual, each reason given once."""
    named: dict[str, dict[str, None]] = {}
    for name, estimate in estimates:
        if estimate and estimate.remark:
            named.setdefault(estimate.remark, {})[name] = None
    return tuple(f"{'; '.join(names)}: {remark}" for remark, names in named.items())
