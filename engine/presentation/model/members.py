"""How much each member counts in an ensemble."""

from engine.analysis import Analysis
from engine.descriptions import MemberWeight
from engine.estimate import Estimate
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import series_of
from engine.presentation.plots.bars import Bar, BarPlot
from engine.wording import significant


def members_plot(analysis: Analysis) -> BarPlot:
    description, series = described(analysis), series_of(analysis, analysis.shown.key)
    return BarPlot(
        f"Members' weights: {analysis.shown.name}",
        f"{description.weighting} {fitted_on(analysis)}".strip(),
        tuple(Bar(_label(member), Estimate(member.share), series) for member in description.members),
        "Share of the weight",
        row_heading="Member",
    )


def _label(member: MemberWeight) -> str:
    if member.coefficient is None:
        return member.member
    return f"{member.member} (coefficient {significant(member.coefficient)})"
