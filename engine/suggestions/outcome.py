"""Which column is the truth."""

from engine.recipe import Kind
from engine.suggestions.polarity import CONDITIONS
from engine.suggestions.roles import why_no_predictor
from engine.suggestions.words import vocabulary, words_of
from engine.table import Table

MOST_CLASSES = 20
MOST_USUAL_GRADES = 10
OUTCOME_NAMES = vocabulary(
    "outcome target class classification label diagnosis dx truth true actual observed gold standard "
    "reference y response endpoint diagnose klasse ergebnis diagnostic classe diagnóstico clase "
    "desfecho diagnosi esito uitkomst diagnoza rozpoznanie klasa tanı sınıf диагноз исход класс 诊断 结局 "
    "类别 診断"
)
LIKELY_NAMES = CONDITIONS | vocabulary(
    "status state final result group category type condition case mortality vital survived survival "
    "quality species chd sepsis stroke diabetes malignancy pathology histology biopsy readmitted churn "
    "gruppe befund histologie résultat groupe maladie resultado grupo enfermedad doença gruppo malattia "
    "groep grupa wynik choroba sonuç группа результат 分组 结果"
)
TELLING_NAMES = OUTCOME_NAMES | LIKELY_NAMES
UNLIKELY_NAMES = vocabulary(
    "sex gender male female site centre center hospital race ethnicity fold split set smoker smoking "
    "marital predicted prediction pred history family id age duration baseline arm blood geschlecht "
    "nyha killip asa ecog performance social passenger insurance employment "
    "sexe sexo sesso geslacht płeć cinsiyet пол 性别 性別"
)


def possible_outcomes(table: Table) -> tuple[str, ...]:
    return tuple(
        column.name
        for column in table.columns
        if column.kind is not Kind.DATE and 2 <= column.profile.distinct <= MOST_CLASSES
    )


def suggest_outcome(table: Table) -> str | None:
    possible = possible_outcomes(table)
    if table.source.outcome in possible:
        return table.source.outcome
    derived = {part.name for part in table.recipe.derived}
    last = [column for column in table.columns if column.name not in derived][-1]
    first = next((column for column in table.columns if not why_no_predictor(column)), None)

    def promise(name: str) -> float:
        column, words = table.by_name[name], set(words_of(name))
        profile, with_label = column.profile, words.union(words_of(column.label))
        return (
            5 * bool(words & OUTCOME_NAMES and words <= TELLING_NAMES)
            + 3 * bool(with_label & TELLING_NAMES)
            + 1 * bool(words and words <= TELLING_NAMES)
            - 5 * bool(with_label & UNLIKELY_NAMES)
            + 3.25 * (column is last)
            + 0.75 * (column is first)
            - 2 * (column.kind is Kind.NUMBER and profile.distinct > MOST_USUAL_GRADES)
            - 5 * bool(why_no_predictor(column))
            + 1.5 * (profile.distinct == 2)
            + 0.75 * column.has_levels
            - 4 * (profile.distinct > table.row_count / 2)
            - 4 * profile.missing / table.row_count
        )

    return max(reversed(possible), key=promise, default=None)
