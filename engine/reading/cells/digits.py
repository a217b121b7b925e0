"""Texts that differ only in their digits need to be matched against a pattern only once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.reading.buffers import text_cells, to_numpy


@dataclass(frozen=True, eq=False)
class Alike:
    """The texts at `positions`. With a zero for each digit, they all read `zeroed`."""

    zeroed: str
    positions: Ints
    _digits: NDArray[np.uint8]
    _first_digits: Ints

    def numbers(self, match: re.Match[str], group: str) -> Ints:
        """What each text holds in a group of digits of a match of `zeroed`; 0 if the group is absent."""
        text = match[group] or ""
        at = self._first_digits[self.positions] + match.string.count("0", 0, match.start(group))
        numbers = np.zeros(len(at), np.int64)
        for character in text:
            # The digits of other scripts are not zeroed.
            numbers = 10 * numbers + (self._digits[at] if character == "0" else int(character))
            at += character == "0"
        return numbers


def alike_but_for_digits(texts: Sequence[str]) -> Iterator[Alike]:
    _, offsets, characters = text_cells(texts).buffers()
    data = np.frombuffer(characters, np.uint8)
    values = data - np.uint8(ord("0"))
    is_digit = values < 10
    zeroed = pa.StringArray.from_buffers(len(texts), offsets, pa.py_buffer(data - values * is_digit))
    encoded = zeroed.dictionary_encode()
    forms, codes = encoded.dictionary.to_pylist(), to_numpy(encoded.indices, np.int32)
    counts = np.array([form.count("0") for form in forms], np.int64)[codes]
    digits, first_digits = values[is_digit], np.cumsum(counts) - counts
    groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes)))
    for form, positions in zip(forms, groups, strict=False):
        yield Alike(form, positions, digits, first_digits)
