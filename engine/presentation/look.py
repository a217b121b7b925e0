"""The colours and type size that a figure is drawn with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Look:
    font_size: float = 9.0
    dark: bool = False
    greyscale: bool = False
