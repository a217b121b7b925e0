"""Finds the description of the candidate on display, and words what all its views say about it."""

from collections.abc import Callable

from engine.analysis import Analysis
from engine.descriptions import Description


def described(analysis: Analysis) -> Description:
    return analysis.run.descriptions[analysis.shown.key]


def has(part: Callable[[Description], object]) -> Callable[[Analysis], bool]:
    """A test for a view that needs this part of a description."""
    return lambda analysis: (
        analysis.shown.key in analysis.run.descriptions and bool(part(described(analysis)))
    )


def fitted_on(analysis: Analysis) -> str:
    """The sentence with which each caption ends."""
    return f"Fitted to all training rows: {described(analysis).method}."
