"""Columns that look like the result of an existing test or model."""

from engine.recipe import Kind
from engine.suggestions.labels import match_labels
from engine.suggestions.words import vocabulary, words_of
from engine.table import Table

SCORE_NAMES = vocabulary(
    "score risk prob proba probability predicted prediction pred marker biomarker logit risiko risque "
    "riesgo risco rischio ryzyko риск wahrscheinlichkeit probabilité probabilidad prawdopodobieństwo "
    "вероятность"
)
VERDICT_NAMES = vocabulary(
    "predicted prediction pred verdict test result reader rater radiologist call model device ai screen "
    "rapid schnelltest vorhersage prueba teste тест"
)
MOST_VERDICTS = 4
# More than this are the items of a questionnaire or a panel, to be used as predictors.
MOST_SUGGESTED = 6


def suggest_existing(table: Table, outcome: str) -> tuple[str, ...]:
    """Scores first, then verdicts."""
    truth = table.column(outcome)
    classes = truth.as_classes()[1]
    scores, labels = [], []
    for column in table.columns:
        words, distinct = set(words_of(column.name)), column.profile.distinct
        if column is truth or distinct < 2:
            continue
        if words & VERDICT_NAMES and distinct <= max(MOST_VERDICTS, len(classes)):
            if len(set(match_labels(column.as_classes()[1], classes).values())) > 1:
                labels.append(column.name)
                continue
        elif column.kind is not Kind.NUMBER:
            continue
        if words & SCORE_NAMES and column.kind is Kind.NUMBER and distinct > 2:
            scores.append(column.name)
    return tuple(name for names in (scores, labels) if len(names) <= MOST_SUGGESTED for name in names)
