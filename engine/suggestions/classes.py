"""The size of each class, for the user to see while choosing among them."""

import numpy as np

from engine.suggestions.outcome import MOST_CLASSES
from engine.table import Column


def class_rows(column: Column) -> dict[str, int]:
    """Empty for a column with too many values to be classes."""
    if column.profile.distinct > MOST_CLASSES:
        return {}
    codes, names = column.as_classes()
    return dict(zip(names, np.bincount(codes + 1, minlength=1)[1:].tolist(), strict=True))
