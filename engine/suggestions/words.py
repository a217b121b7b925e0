"""What the names of columns and classes say about their meaning."""

import re
from functools import lru_cache

from engine.table import class_key


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSITIVE = vocabulary(
    "yes y true t positive pos + present detected reactive abnormal malignant malign cancer tumor tumour "
    "carcinoma dead death died deceased expired fatal disease diseased ill sick case cases event poor bad "
    "unfavourable unfavorable relapse relapsed recurrence recurrent infected affected failure failed "
    "resistant high severe spam fraud default patient patients ja oui si sí sì sim tak да evet positiv "
    "positif positivo 是 阳性"
)
NEGATIVE = vocabulary(
    "no n false f negative neg - − absent undetected nonreactive normal benign alive living survived "
    "survivor healthy well control controls good favourable favorable none censored unaffected low ham "
    "nein non não nao nie nee nej нет hayır negativ negatif négatif negativo 否 阴性"
)
NEGATIONS = vocabulary("no not non without never free negative neg absent")
NEGATING_PREFIXES = ("no", "not", "non", "un", "without", "never")

PERSON = vocabulary(
    "patient pat pt subject subj participant person individual donor client animal mouse child "
    "paciente pacjent proband volunteer respondent"
)
NUMBERING = vocabulary("id ids no nr num number code identifier key # unique study name nbr")
PATIENT_NAMES = vocabulary("mrn pid patid ptid patientid subjid usubjid subjectid nhs ssn pesel eid")
IDENTIFIER_NAMES = vocabulary("id uid uuid guid identifier barcode accession seqn caseid recordid rowid")
NUMBERED_THINGS = PERSON | vocabulary(
    "case record sample specimen row serial hospital medical chart encounter admission phone s sl sr"
)


@lru_cache(maxsize=100_000)
def words_of(name: str) -> tuple[str, ...]:
    """Splits at punctuation, digits and the humps of camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W\d_]+|#", spaced.casefold()))


def polarity(name: str) -> int:
    """1 for a class that names a condition, −1 for one that names its absence, and 0 for any other."""
    key = class_key(name)
    if key in POSITIVE or key in NEGATIVE:
        return 1 if key in POSITIVE else -1
    words = {word for word in words_of(name) if len(word) > 1}
    if words & NEGATIONS:
        # 'Not healthy' and 'non-survivor' name the condition.
        return 1 if (words - NEGATIONS) & NEGATIVE and words & {"not", "non"} else -1
    if key.endswith(("+", "-", "−")) and words:
        return 1 if key.endswith("+") else -1
    return bool(words & POSITIVE) - bool(words & NEGATIVE)


def polarities(first: str, second: str) -> tuple[int, int]:
    """The polarity of two classes, each read in the light of the other."""
    one, other = ("".join(words_of(name)) for name in (first, second))
    for sign, plain, negated, name in ((1, one, other, first), (-1, other, one, second)):
        if plain and any(negated == prefix + plain for prefix in NEGATING_PREFIXES):
            sign *= polarity(name) or 1
            return sign, -sign
    # A lone T, F, Y or N says something only beside its partner: F is also female.
    if len(one) == len(other) == 1 and polarity(first) * polarity(second) != -1:
        return 0, 0
    return polarity(first), polarity(second)


def names_a_patient(name: str) -> bool:
    words = set(words_of(name))
    people = PERSON | PATIENT_NAMES
    return (bool(words & people) and words <= people | NUMBERING) or words == {"medical", "record", "number"}


def names_an_identifier(name: str) -> bool:
    words = words_of(name)
    if not words:
        return False
    if words[-1] in IDENTIFIER_NAMES or words[0] == "id" or names_a_patient(name):
        return True
    if words in (("name",), ("surname",), ("index",), ("row",), ("unnamed",), ("#",), ("nr",)):
        return True
    return words[-1] in NUMBERING and len(words) > 1 and set(words) <= NUMBERED_THINGS | NUMBERING
