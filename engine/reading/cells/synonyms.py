"""Different words for one answer, such as Y, yes and 1."""

import re
import unicodedata
from collections.abc import Collection, Mapping

# In each family the two sides are opposite answers. 1 and 0 are the first and the second side.
_FAMILIES = (
    (
        "yes y true 1 positive pos + +ve present ja j oui si sí sim tak да wahr vrai verdadero",
        "no n false 0 negative neg - − -ve absent nein non não nie нет falsch faux falso",
    ),
    ("oui o", "non n"),
    ("sim si sí s", "não nao no n"),
    ("evet e", "hayır hayir h"),
    ("dead died deceased expired death d", "alive survived living survivor a"),
    ("true t yes y 1", "false f no n 0"),
    ("male m man männlich masculin masculino", "female f woman w weiblich féminin femenino"),
    ("malignant m malign mal", "benign b ben"),
    ("left l lt", "right r rt"),
)
_SIDES = [{word: side for side, words in enumerate(family) for word in words.split()} for family in _FAMILIES]
_SHORTEST_WORD = 5
_RARER_BY = 10


def sides(counts: Mapping[str, int]) -> dict[str, int]:
    """Each key's side, if nearly all of the column is the two sides of one family."""
    best: dict[str, int] = {}
    for family in _SIDES:
        found = {key: family[key] for key in counts.keys() & family.keys()}
        if len(found) > len(best):
            best = found
    # 0, +, ++ and +++ are grades, and 0, 1 and 2 are codes.
    graded = any(re.fullmatch(r"[-+\d.]+", key) for key in counts.keys() - best.keys())
    covered = sum(counts[key] for key in best) >= 0.8 * sum(counts.values())
    return best if covered and not graded and len(set(best.values())) == 2 else {}


def same_answers(counts: Mapping[str, int]) -> dict[str, str]:
    """Maps a class's key to that of the commoner class which it stands for."""
    side_of = sides(counts)
    by_count = sorted(counts, key=lambda key: (-counts[key], key))
    # Both sides are named in words or both in digits, whichever is commoner.
    in_digits = 2 * (counts.get("0", 0) + counts.get("1", 0)) > sum(counts.values())
    preferred = sorted(by_count, key=lambda key: key.isdecimal() != in_digits)
    leaders = {side_of[key]: key for key in reversed(preferred) if key in side_of}
    same = {key: leaders[side] for key, side in side_of.items() if key != leaders[side]}
    plainest: dict[str, str] = {}
    for key in by_count:
        # '1 - yes' and '1 (died)' are the code 1.
        code = re.match(r"(\d+) ?[-=:(] ?[^\W\d]", key)
        labelled = code and code[1] in counts and sum(other.startswith(code[1]) for other in counts) == 2
        plain = without_accents(key) if len(key) > 2 else key
        like = code[1] if code and labelled else plainest.setdefault(plain, key)
        if like != key and key not in side_of:
            same[key] = same.get(like, like)
        elif counts[key] <= 2 and key not in side_of:
            near = [
                other for other in counts if counts[other] >= _RARER_BY * counts[key] and _slip(key, other)
            ]
            if len(near) == 1:
                same[key] = same.get(near[0], near[0])
    return same


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.replace("ı", "i"))
    return "".join(each for each in letters if not "\u0300" <= each <= "\u036f")


def counterparts(keys: Collection[str], known: Collection[str]) -> dict[str, str]:
    """Maps a second file's classes to the first's, where they are the same answers in other words."""
    side_of = sides(dict.fromkeys([*keys, *known], 1))
    by_side = {side_of[key]: key for key in known if key in side_of}
    return {key: by_side[side_of[key]] for key in keys if key not in known and side_of.get(key) in by_side}


def _slip(typed: str, meant: str) -> bool:
    """One letter of a long word added, left out, changed or swapped. Not the first, as in 'atypical'."""
    differing = [pair for pair in zip(typed.split(), meant.split(), strict=False) if pair[0] != pair[1]]
    if len(differing) != 1 or typed.count(" ") != meant.count(" "):
        return False
    [(wrong, right)] = differing
    long_enough = len(right) >= _SHORTEST_WORD or right in ("yes", "no")
    if not (long_enough and (wrong + right).isalpha() and wrong[0] == right[0]):
        return False
    at = next((i for i, (a, b) in enumerate(zip(wrong, right, strict=False)) if a != b), None)
    if len(right) < _SHORTEST_WORD:
        return set(wrong) == set(right)
    if at is None:
        return abs(len(wrong) - len(right)) == 1
    # One letter also parts 'micro' from 'macro' and 'ileum' from 'ilium'.
    changed = at > 3 and wrong[at + 1 :] == right[at + 1 :]
    wrong, right = wrong[at:], right[at:]
    return changed or wrong[1:] == right or wrong in (right[1:], right[1::-1] + right[2:])
