"""Columns that by their names are known only at the end of follow-up, and so cannot predict anything."""

from engine.recipe import Kind
from engine.suggestions.polarity import ALIVE, DEAD
from engine.suggestions.words import vocabulary, words_of
from engine.table import Column

# Left out are words with other meanings in a name: TOT is a total, and "die" a German article.
_DEATH = (DEAD | vocabulary("mortality survival survived alive")) - vocabulary("tot die dies expired")
_TIMES = vocabulary("time days weeks months years")
_ENDS = _DEATH | vocabulary("event followup follow fu os pfs dfs rfs surv recurrence relapse progression")
_FOLLOW_UP = vocabulary("futime survtime followup follow survival überlebenszeit")
_FILLERS = vocabulary("up overall duration length of")
_ENDPOINTS = _DEATH | vocabulary("event status censored censor")
# Someone else's death, an earlier event and a forecast are all known beforehand.
_KNOWN_BEFORE = vocabulary(
    "family familial father mother parent parents sibling spouse partner relative donor history previous "
    "prior past since risk score index predicted expected estimated probability rate ligand programmed "
    "cell space"
)
_MOST_CAUSES = 30


def known_afterwards(column: Column, outcome: Column) -> str:
    """Why the column comes too late, reading on from its name. Empty if it does not."""
    name = set(words_of(column.name))
    words = name.union(words_of(column.label))
    if words & _KNOWN_BEFORE:
        return ""
    if column.kind is Kind.NUMBER and column.profile.distinct > 2:
        # Survival tables call their two columns just 'time' and 'status'.
        plain = name == {"time"} and _ENDPOINTS.intersection(words_of(outcome.name))
        bare = name & _FOLLOW_UP and name <= _FOLLOW_UP | _FILLERS
        if plain or bare or (words & _TIMES and words & _ENDS):
            return "it is the length of follow-up, which is known only afterwards"
        if not (words & _DEATH and words & {"age", "day", "cause"}):
            return ""
    if words & _DEATH or _is_vital_status(column):
        return "it tells of the patient's death, which is known only afterwards"
    return ""


def _is_vital_status(column: Column) -> bool:
    words = {word for level in column.levels[:_MOST_CAUSES] for word in words_of(level)}
    return column.kind is Kind.CATEGORY and bool(words & DEAD and words & ALIVE)
