"""Turns the engine's frozen dataclasses into JSON's types and back."""

import math

from cattrs import Converter
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from engine.study import Candidate, Validation


def json_converter(omit_defaults: bool = False) -> Converter:
    converter = make_converter(omit_if_default=omit_defaults, forbid_extra_keys=True)
    # JSON has no NaN or infinity. They are written as the text that `float` reads back.
    converter.register_unstructure_hook(float, lambda value: value if math.isfinite(value) else str(value))
    for union in (Candidate, Validation):
        configure_tagged_union(union, converter, tag_name="type")
    return converter
