"""The settings that a model declares, from which its form and its command-line options are made."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from engine.notes import FourfoldError
from engine.study import SettingValue
from engine.wording import listed, quoted

AUTOMATIC = "auto"

Settings = Mapping[str, SettingValue]


@dataclass(frozen=True)
class Number:
    """A number from `low` to `high`. If `automatic` words how it is chosen, it may be `AUTOMATIC` too."""

    name: str
    label: str
    explanation: str
    default: int | float | str
    low: float
    high: float
    whole: bool = False
    automatic: str = ""

    def checked(self, value: SettingValue) -> SettingValue:
        if self.automatic and str(value).casefold() == AUTOMATIC:
            return AUTOMATIC
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            wanted = f"a {'whole ' if self.whole else ''}number from {self.low:.10g} to {self.high:.10g}"
            raise _refusal(self.name, value, wanted + (f" or {quoted(AUTOMATIC)}" if self.automatic else ""))
        return int(number) if self.whole else number


@dataclass(frozen=True)
class Choice:
    """`options` pairs each value with its label."""

    name: str
    label: str
    explanation: str
    default: str
    options: tuple[tuple[str, str], ...]

    def checked(self, value: SettingValue) -> SettingValue:
        values = [option for option, _ in self.options]
        if str(value).casefold() not in values:
            raise _refusal(self.name, value, listed([quoted(option) for option in values], last="or"))
        return str(value).casefold()


@dataclass(frozen=True)
class Members:
    """Names of models that are no ensembles, joined by '+'."""

    name: str
    label: str
    explanation: str
    default: str

    def checked(self, value: SettingValue) -> SettingValue:
        names = dict.fromkeys(name.strip() for name in str(value).casefold().split("+") if name.strip())
        if len(names) < 2:
            raise _refusal(self.name, value, f"two or more models joined by '+', such as {self.default}")
        return "+".join(names)


Setting = Number | Choice | Members


def _refusal(name: str, value: SettingValue, wanted: str) -> FourfoldError:
    return FourfoldError(f"The setting {quoted(name)} must be {wanted}, not {quoted(str(value))}.")
