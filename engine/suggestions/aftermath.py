"""Columns that by their names are known only at the end of follow-up, and so cannot predict anything."""

from engine.recipe import Kind
from engine.suggestions.polarity import ALIVE, DEAD
from engine.suggestions.words import vocabulary, words_of
from engine.table import Column

# Left out are words with other meanings in a name: TOT is a total, and "die" a German article.
_DEATH = (DEAD | vocabulary("mortality survival survived alive")) - vocabulary("tot die dies expired")
_TIMES = vocabulary("time days weeks months years")
_SURVIVALS = vocabulary("os pfs dfs rfs efs dss")
_ENDS = _DEATH | _SURVIVALS | vocabulary("event followup follow fu surv recurrence relapse progression")
_FOLLOW_UP = vocabulary("followup follow survival lenfol tte überlebenszeit")
_FILLERS = vocabulary("up overall duration length of")
_TIME_STEMS = _ENDS | vocabulary("s d r pg dth")
_ENDPOINTS = _DEATH | vocabulary("event censored censor cens")
# Someone else's death, an earlier event, a forecast and a state of mind are all known beforehand.
_KNOWN_BEFORE = vocabulary(
    "family familial fam fh fhx father mother parent parents sibling siblings spouse husband wife partner "
    "twin children births relative loved donor history hx previous prior past since ago symptom symptoms "
    "risk score index predicted pred expected estimated probability prob rate "
    "fear thoughts wish anxiety near ligand programmed cell space"
)
_MOST_CAUSES = 30


def known_afterwards(column: Column, outcome: Column) -> str:
    """Why the column comes too late, reading on from its name. Empty if it does not."""
    name = _words_of_the_end(column.name)
    words = name | _words_of_the_end(column.label)
    if words & _KNOWN_BEFORE or {"non", "fatal"} <= words:
        return ""
    if column.kind is Kind.NUMBER and column.profile.distinct > 2:
        if _is_follow_up(name, outcome) or (words & _TIMES and words & _ENDS):
            return "it is the length of follow-up, which is known only afterwards"
        if not (words & _DEATH and words & {"age", "day", "cause"}):
            return ""
    if words & _DEATH or _is_vital_status(column):
        return "it tells of the patient's death, which is known only afterwards"
    return ""


def _words_of_the_end(text: str) -> set[str]:
    """A time from a relapse to something else ends there, so the relapse is left out."""
    words = words_of(text)
    if "from" not in words:
        return set(words)
    start = words.index("from")
    end = words.index("to", start) if "to" in words[start:] else len(words)
    return {*words[: start + 1], *words[end:]}


def _is_follow_up(name: set[str], outcome: Column) -> bool:
    if name & _FOLLOW_UP and name <= _FOLLOW_UP | _FILLERS:
        return True
    # Survival tables call it just 'time', 'OS' or 'rfstime', which elsewhere may be anything.
    stems = {word.removesuffix("time").removeprefix("time") for word in name if "time" in word} - {""}
    terse = name - {"n", "d"} <= _TIMES | _SURVIVALS and name & (_TIMES | _SURVIVALS)
    if len(name) == 1 and stems & _ENDS:
        return True
    return bool(terse or (len(name) == 1 and stems & _TIME_STEMS)) and _ends_follow_up(outcome)


def _ends_follow_up(outcome: Column) -> bool:
    name = words_of(outcome.name)
    classes = {word for level in outcome.levels[:_MOST_CAUSES] for word in words_of(level)}
    coded = all(len(word) <= 3 for word in classes)
    return bool(_ENDPOINTS & classes.union(name)) or (coded and "".join(name).endswith(("status", "stat")))


def _is_vital_status(column: Column) -> bool:
    words = {word for level in column.levels[:_MOST_CAUSES] for word in words_of(level)}
    return column.kind is Kind.CATEGORY and bool(words & DEAD and words & ALIVE)
