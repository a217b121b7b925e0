"""A number with its uncertainty."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. An undefined one has no value and says why in `remark`.

    On a defined value, `remark` says what was unusual about computing it, such as a zero cell.
    """

    value: float | None
    low: float | None = None
    high: float | None = None
    se: float | None = None
    remark: str = ""

    @classmethod
    def undefined(cls, reason: str) -> "Estimate":
        return cls(None, remark=reason)
