"""Pairs the spellings in a column of verdicts with the outcome's classes."""

from collections.abc import Sequence

from engine.suggestions.polarity import polarities, polarity
from engine.table import class_key

CODE_POLARITY = {"1": 1, "0": -1, "-1": -1}


def match_labels(
    values: Sequence[str], classes: Sequence[str], positive: Sequence[str] = ()
) -> dict[str, str]:
    """The class that each value means. A value that means none, such as 'equivocal', is left out.

    Words such as pos and neg are matched only against two classes. Without `positive`, the names of the
    classes say which one is the condition, or else it is the last.
    """
    by_key = {class_key(name): name for name in classes}
    matched = {value: by_key[class_key(value)] for value in values if class_key(value) in by_key}
    if len(classes) != 2:
        return matched
    keys = {class_key(value) for value in values}
    # In 1/2 coding the 1 need not be the 1 of 0/1, so shared codes prove nothing.
    codes = {key for key in keys if key.lstrip("-").isdigit()}
    if codes - by_key.keys() - CODE_POLARITY.keys() and len(set(matched.values())) < 2:
        return {}
    first, second = (
        (name in positive for name in classes)
        if set(positive) & set(classes)
        else (_polarity(name, classes) for name in classes)
    )
    meaning = {1: classes[second >= first], -1: classes[second < first]}
    taken = set(matched.values())
    for value in values:
        key = class_key(value)
        begun = [name for other, name in by_key.items() if key.isalpha() and other.startswith(key)]
        sign = _polarity(value, values)
        if value in matched:
            continue
        if len(begun) == 1:
            matched[value] = begun[0]
        elif sign and not (key in CODE_POLARITY and meaning[sign] in taken and codes & by_key.keys()):
            matched[value] = meaning[sign]
    return matched


def _polarity(name: str, among: Sequence[str]) -> int:
    key, keys = class_key(name), {class_key(other) for other in among}
    if key in CODE_POLARITY:
        # Beside 0 and 1, a −1 is a third answer.
        return 0 if key == "-1" and "0" in keys else CODE_POLARITY[key]
    if key in ("p", "n") and {"p", "n"} <= keys:
        return 1 if key == "p" else -1
    if key in ("not done", "not tested", "no result", "no call", "not evaluable", "not interpretable"):
        return 0
    if len(among) != 2:
        return polarity(name)
    return polarities(*among)[among.index(name)]
