"""The two ways in which the engine speaks to the user: notes and one error type."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Severity(IntEnum):
    INFO = 0
    CAUTION = 1
    SERIOUS = 2


@dataclass(frozen=True)
class Note:
    """What was found, what was done, and what the user can do, in one or two plain sentences.

    `text` goes into reports, so it gives columns and counts and never a cell, a row or a path.
    `detail` may quote those; only the window and the command line show it.
    """

    code: str
    severity: Severity
    text: str
    detail: str = ""
    column: str | None = None

    @property
    def full_text(self) -> str:
        return f"{self.text} {self.detail}".strip()

    def record(self) -> dict[str, str]:
        """As the command line's JSON gives it."""
        about = {"column": self.column} if self.column else {}
        return {"code": self.code, "severity": self.severity.name.lower(), "text": self.full_text, **about}


class FourfoldError(Exception):
    """A mistake in the input. The message names the cause and what to do, and is shown as it is."""


def most_serious_first(notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(sorted(dict.fromkeys(notes), key=lambda note: -note.severity))
