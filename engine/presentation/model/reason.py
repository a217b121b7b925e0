"""Why one case got its result, in words and as a table. It may name patients' rows, so no report has it."""

from collections import Counter
from dataclasses import dataclass

from engine.analysis import Analysis
from engine.descriptions import Reason
from engine.presentation.content import Cell, Grid
from engine.presentation.lazy_rows import LazyRows
from engine.wording import counted, decimals, listed, significant

_MOST_NAMED = 3
_MOST_NEIGHBOURS_NAMED = 5


@dataclass(frozen=True)
class Why:
    sentence: str
    table: Grid | None = None


def why(analysis: Analysis, reason: Reason) -> Why:
    if reason.neighbours:
        return _neighbours(analysis, reason)
    if reason.path:
        rows = [(Cell(str(step)), Cell(met)) for step, met in enumerate(reason.path, 1)]
        sentence = f"The tree reaches this leaf because the case meets {counted(len(rows), 'condition')}."
        return Why(sentence, Grid("Path through the tree", sentence, ("Step", "Condition"), rows, 2))
    if reason.contributions:
        return _contributions(reason)
    return Why(
        "This kind of model gives no simple reason for a single case. "
        "The Model tab shows which predictors it relies on."
    )


def _neighbours(analysis: Analysis, reason: Reason) -> Why:
    numbers = [int(analysis.inputs.table.row_numbers[each.position]) for each in reason.neighbours]
    outcome = analysis.predictions.outcome
    rows = [
        (Cell(str(number), number), Cell(each.of_class), Cell(significant(each.distance, 4), each.distance))
        for number, each in zip(numbers, reason.neighbours, strict=True)
    ]
    where, classes = listed(list(map(str, numbers))), listed([each.of_class for each in reason.neighbours])
    those = "row is row" if len(rows) == 1 else "rows are rows"
    sentence = f"The most similar training {those} {where} of the data, with {outcome} {classes}."
    if len(rows) > _MOST_NEIGHBOURS_NAMED:
        votes = Counter(each.of_class for each in reason.neighbours).most_common()
        tally = listed([f"{name} in {count}" for name, count in votes])
        sentence = f"Among the {len(rows):,} most similar training rows, {outcome} is {tally}."
    footnote = "Distances are on centred and scaled predictors."
    return Why(
        sentence, Grid("Nearest neighbours", sentence, ("Row", outcome, "Distance"), rows, 2, (footnote,))
    )


def _contributions(reason: Reason) -> Why:
    sides = (reason.for_class, reason.against_class or "the other classes")
    pulls = []
    for sign, side in zip((1, -1), sides, strict=True):
        names = [each.predictor for each in reason.contributions if sign * each.log_odds > 0][:_MOST_NAMED]
        if names:
            pulls.append(f"Pointing most to {side}: {listed(names)}.")
    sentence = " ".join(pulls) or "This case is just like the average training row."
    total = reason.baseline + sum(each.log_odds for each in reason.contributions)
    entries = [
        ("The average training row", reason.baseline, None),
        *((each.predictor, each.log_odds, sides) for each in reason.contributions),
        ("This case", total, None),
    ]
    footnote = f"The parts add up to the log-odds of {sides[0]} against {sides[1]}."
    header = ("Predictor", "Points to", "Log-odds")
    return Why(sentence, Grid("Contributions", sentence, header, LazyRows(entries, _part), 2, (footnote,)))


def _part(entry: tuple[str, float, tuple[str, str] | None]) -> tuple[Cell, ...]:
    """An entry without the two sides is a starting point or a total."""
    name, log_odds, sides = entry
    side = sides[log_odds < 0] if sides and log_odds else ""
    text = "+" * bool(sides and log_odds > 0) + decimals(log_odds, 2)
    return Cell(name, strong=not sides), Cell(side), Cell(text, log_odds, strong=not sides)
