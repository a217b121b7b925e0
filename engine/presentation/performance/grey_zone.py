"""A rule-out and a rule-in threshold, and the rows that fall between them."""

from engine.analysis import Analysis
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import percentage, remarks, with_ci
from engine.presentation.phrases import condition, joined, sampling_sentence
from engine.presentation.subject import Subject, subject
from engine.presentation.threshold_words import positive_from, threshold_text
from engine.queries.threshold_table import GreyZone, grey_zone
from engine.wording import exact_percent, percent


def _zones(shown: Subject) -> tuple[GreyZone, float, float]:
    """With the thresholds that rule out and rule in."""
    zones = grey_zone(shown.analysis, shown.key)
    assert zones
    assert zones.rule_out.threshold is not None
    assert zones.rule_in.threshold is not None
    return zones, zones.rule_out.threshold, zones.rule_in.threshold


def _between(shown: Subject, *thresholds: float) -> str:
    return " to ".join(threshold_text(shown, each) for each in sorted(thresholds))


def grey_zone_sentence(analysis: Analysis) -> str:
    shown, choices = subject(analysis), analysis.choices
    zones, rule_out, rule_in = _zones(shown)
    aims = (
        f"a sensitivity of {exact_percent(choices.rule_out_sensitivity)} to rule out and a specificity of "
        f"{exact_percent(choices.rule_in_specificity)} to rule in"
    )
    found = (
        f"Asking for {aims} leaves {percent(zones.grey.share.value)} of the rows undecided, "
        f"from {_between(shown, rule_out, rule_in)}."
    )
    if zones.overlap:
        found = f"Asking for {aims} gives a single threshold, and no grey zone."
    reached = (
        f"{with_ci(zones.rule_out.measures['sensitivity'], percentage)} and "
        f"{with_ci(zones.rule_in.measures['specificity'], percentage)}"
    )
    if zones.rule_out.origin and zones.rule_out.origin.from_these_rows:
        return f"{found} That gives {reached} in this sample; new patients may fall short of it."
    return f"{found} Chosen from the training data, that gives {reached} in the test file."


def grey_zone_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    zones, rule_out, rule_in = _zones(shown)
    beyond = "<" if shown.point.higher_is_positive else ">"
    named = (
        ("Ruled out", f"{beyond} {threshold_text(shown, rule_out)}", zones.ruled_out),
        ("Grey zone", "none" if zones.overlap else _between(shown, rule_out, rule_in), zones.grey),
        ("Ruled in", positive_from(shown, zones.rule_in), zones.ruled_in),
    )
    rows = [
        (
            Cell(name, strong=True),
            Cell(scores),
            *map(count_cell, (zone.rows, zone.positives, zone.negatives)),
            *(estimate_cell(estimate, percentage) for estimate in (zone.share, zone.risk)),
        )
        for name, scores, zone in named
    ]
    caption = joined(
        grey_zone_sentence(analysis),
        "Brackets hold 95% confidence intervals.",
        sampling_sentence(analysis),
        shown.context,
    )
    header = ("Zone", "Score", "Rows", "Cases", "Others", "Share of rows", f"Risk of {condition(analysis)}")
    footnotes = remarks((name, zone.risk) for name, _, zone in named)
    return Grid(f"Rule-out, rule-in and the grey zone: {shown.name}", caption, header, rows, 2, footnotes)
