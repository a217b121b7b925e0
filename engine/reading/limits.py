"""The largest input that is read."""

from engine.notes import FourfoldError

MOST_ROWS = 5_000_000
MOST_COLUMNS = 50_000
MOST_CELLS = 200_000_000
LONGEST_LINE = 20_000_000
MOST_BYTES = 2_000_000_000


def too_large(name: str, limit: str) -> FourfoldError:
    return FourfoldError(
        f"{name} has more than {limit}, which is the most that Fourfold reads. "
        "Save the part that you need as a new file."
    )


def within_limits(rows: int, columns: int) -> bool:
    return _limit_passed(rows, columns) is None


def check_shape(name: str, rows: int, columns: int) -> None:
    if limit := _limit_passed(rows, columns):
        raise too_large(name, limit)


def _limit_passed(rows: int, columns: int) -> str | None:
    for count, most, noun in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if count > most:
            return f"{most:,} {noun}"
    return None


def check_size(name: str, unpacked_bytes: int) -> None:
    if unpacked_bytes > MOST_BYTES:
        raise too_large(name, f"{MOST_BYTES / 1e9:g} GB of data")
