"""Columns that can be read as numbers, but measure nothing."""

import numpy as np
import pyarrow.compute as pc

from engine.arrays import Floats
from engine.reading.buffers import Cells, first_bytes, holds, is_text, matching, positions_matching, to_numpy
from engine.reading.cells.spelling import spellings_of

_SAMPLE = 1000


def has_fractions(values: Floats) -> bool:
    return bool((np.floor(values) < values).any())


def are_identifiers(cells: Cells, values: Floats) -> bool:
    """Whole numbers that are padded with zeros, or too long for a double to tell apart."""
    if not is_text(cells) or has_fractions(values[:50]) or has_fractions(values):
        return False
    if len(positions_matching(cells, r"^\s*\d{16,}\s*$", values >= 1e15)):
        return True
    first = first_bytes(cells)
    may_be_padded = (values >= 1) & ((first <= ord("0")) | (first == ord("=")))
    padded = len(positions_matching(cells, r"""^[\s="']*0\d+[\s"']*$""", may_be_padded))
    if not padded:
        return False
    lengths = to_numpy(pc.binary_length(cells), np.int32)[~np.isnan(values)]
    return bool(padded >= len(lengths) / 10 or lengths.min() == lengths.max() > 2)


def are_diagnosis_codes(cells: Cells) -> bool:
    """As in ICD-9: three digits even where they start with a zero, and a varying number of decimals."""
    sample = cells[:_SAMPLE]
    if not is_text(cells) or not holds(sample, "."):
        return False
    forms = (r"^0\d\d\.", r"\.\d$", r"^\d{3}(?:\.\d\d)?$")
    return (
        all(matching(sample, form).any() for form in forms) and not matching(sample, r"^\d\d?(?:\.|$)").any()
    )


def are_lists_of_answers(cells: Cells, beside_decimal_points: bool) -> bool:
    """The ticked options of a question, such as 1,3."""
    sample = cells[:_SAMPLE]
    if not is_text(cells) or not holds(sample, ",") or matching(sample, r"\d{3}|\d\.|(?:^|,)0").any():
        return False
    spellings = spellings_of(sample)
    parts = [text.split(",") for text in spellings.texts]
    lists = {
        at: [*map(int, each)] for at, each in enumerate(parts) if each[1:] and all(map(str.isdecimal, each))
    }
    ascending = all(each == sorted(set(each)) for each in lists.values())
    common = len(lists) > 1 and 10 * sum(spellings.counts[at] for at in lists) > len(sample)
    if not (ascending and common):
        return False
    # Decimals rise by chance in a narrow range, but their digits do not all occur alone.
    also_alone = {str(option) for each in lists.values() for option in each} <= set(spellings.texts)
    return (beside_decimal_points and also_alone) or max(map(len, lists.values())) > 2
