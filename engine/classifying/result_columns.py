"""Scores and classes as the columns of a table."""

from collections.abc import Iterable
from dataclasses import replace

from engine.arrays import Floats, Ints
from engine.recipe import Kind
from engine.study import Scale
from engine.table import Column, folded


def number_column(name: str, values: Floats | Ints) -> Column:
    return Column(name, Kind.NUMBER, values.astype(float, copy=False))


def class_column(name: str, codes: Ints, levels: tuple[str, ...]) -> Column:
    return Column(name, Kind.CATEGORY, codes.astype("int32", copy=False), levels)


def score_columns(values: Floats, scale: Scale, classes: tuple[str, ...], prefix: str = "") -> list[Column]:
    """A label has none. `prefix` tells one candidate's columns from another's."""
    if scale is Scale.LABEL:
        return []
    word = "probability of" if scale is Scale.PROBABILITY else "score for"
    named = [(classes[1], values)] if values.ndim == 1 else zip(classes, values.T, strict=True)
    return [number_column(titled(prefix, f"{word} {name}"), each) for name, each in named]


def titled(prefix: str, words: str) -> str:
    return f"{prefix}: {words}" if prefix else words[0].upper() + words[1:]


def distinctly_named(columns: Iterable[Column]) -> tuple[Column, ...]:
    named: dict[str, Column] = {}
    for column in columns:
        name, count = column.name, 1
        while folded(name) in named:
            count += 1
            name = f"{column.name} ({count})"
        named[folded(name)] = column if count == 1 else replace(column, name=name)
    return tuple(named.values())
