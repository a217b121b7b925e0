"""How much each member counts in an ensemble."""

from engine.analysis import Analysis
from engine.descriptions import MemberWeight
from engine.estimate import Estimate
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import joined, series_of
from engine.presentation.plots.bars import Bar, BarPlot
from engine.wording import decimals, percent


def members_plot(analysis: Analysis) -> BarPlot:
    description, series = described(analysis), series_of(analysis, analysis.shown.key)
    stacked = any(member.coefficient is not None for member in description.members)
    return BarPlot(
        f"Members' weights: {analysis.shown.name}",
        joined(description.weighting, "β is its coefficient in the stack." * stacked, fitted_on(analysis)),
        tuple(Bar(_label(member), Estimate(member.share), series) for member in description.members),
        "Share of the weight",
        percent,
        row_heading="Member",
        shares=True,
    )


def _label(member: MemberWeight) -> str:
    if member.coefficient is None:
        return member.member
    return f"{member.member} (β {decimals(member.coefficient, 2)})"
