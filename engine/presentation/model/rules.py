"""A pruned tree written as rules, one for each leaf."""

from engine.analysis import Analysis
from engine.presentation.cells import count_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import condition
from engine.wording import percent

AT_ONE_HALF = "A leaf is named after its likeliest class, whatever threshold is used for the results."


def rules_table(analysis: Analysis) -> Grid:
    description, two = described(analysis), analysis.predictions.two_classes
    rows = []
    for rule in description.rules:
        leaf = description.tree[rule.node]
        probability = leaf.probabilities[-1] if two else max(leaf.probabilities)
        rows.append(
            (
                Cell(" and ".join(rule.conditions) or "any case"),
                Cell(leaf.predicted, strong=True),
                Cell(percent(probability, 1), probability),
                count_cell(sum(leaf.counts)),
            )
        )
    return Grid(
        f"Rules: {analysis.shown.name}",
        f"Each case meets exactly one rule. {AT_ONE_HALF} {fitted_on(analysis)}",
        ("If", "Then", f"Probability of {condition(analysis) if two else 'that class'}", "Training rows"),
        rows,
        text_columns=2,
    )
