"""How numbers and lists are written in every sentence, table and figure."""

import math
from collections.abc import Sequence

DASH = "–"


def decimals(value: float | None, places: int = 3) -> str:
    if value is None or math.isnan(value):
        return DASH
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return f"{value:z,.{places}f}".replace("-", "−")


def significant(value: float | None, digits: int = 3) -> str:
    """For numbers of any size, such as a coefficient or a marker's threshold. Whole digits all stay."""
    if value is None or not math.isfinite(value) or value == 0:
        return decimals(value, 0)
    magnitude = math.floor(math.log10(abs(value)))
    if not -5 <= magnitude < 9:
        return f"{value:.{digits - 1}e}".replace("-", "−")
    return decimals(value, max(0, digits - 1 - magnitude))


def plain_number(value: float) -> str:
    """A number that is already round, without trailing zeros."""
    return (f"{value:z,.10g}" if abs(value) < 1e10 else f"{value:.4g}").replace("-", "−")


def percent(share: float | None, places: int = 0) -> str:
    """Rounding never turns a share that is not all or none into 100% or 0%."""
    if share is None or math.isnan(share):
        return DASH
    smallest, rounded = 10.0**-places, round(100 * share, places)
    if rounded == 0 < share:
        return f"<{smallest:.{places}f}%"
    if rounded == 100 and share < 1:
        return f">{100 - smallest:.{places}f}%"
    return f"{decimals(100 * share, places)}%"


def exact_percent(share: float) -> str:
    """For a share that was typed, or is tiny: '2%', '0.05%', '36.3%'."""
    digits = 3 if share < 0.9995 else 6
    return f"{plain_number(float(f'{100 * share:.{digits}g}'))}%"


def p_value(p: float | None) -> str:
    return "<0.0001" if p is not None and p < 0.0001 else decimals(p, 4)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    """Rounded as an estimate should be."""
    if seconds < 55:
        return counted(max(1, round(seconds) if seconds < 10 else 5 * round(seconds / 5)), "second")
    if seconds < 5400:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def quoted(name: str) -> str:
    return f"'{name}'"


def listed(items: Sequence[str], most: int = 6, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 7 more' past `most` items."""
    shown = [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else list(items)
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)
