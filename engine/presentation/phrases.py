"""The words with which every result names its positive class and the rows it was measured on."""

from engine.analysis import Analysis
from engine.predictions import Design
from engine.wording import counted, exact_percent

_LONGEST_CODE, _LONGEST_LABEL = 3, 30


def series_of(analysis: Analysis, key: str) -> int:
    """A candidate's place in the palette. It stays the same while others are running or have failed."""
    return [candidate.key for candidate in analysis.inputs.study.candidates].index(key)


def name_of(analysis: Analysis, key: str) -> str:
    return analysis.predictions.scores[key].name


def condition(analysis: Analysis, of_class: str | None = None) -> str:
    """As in 'sepsis = yes'; the positive class unless another is named."""
    predictions = analysis.predictions
    return f"{predictions.outcome} = {predictions.classes[-1] if of_class is None else of_class}"


def class_label(analysis: Analysis, of_class: str) -> str:
    """A class for a legend or an axis, with the outcome's name where it would say little alone."""
    full = condition(analysis, of_class)
    is_code = sum(letter.isalpha() for letter in of_class) <= _LONGEST_CODE
    wanted = is_code or analysis.predictions.two_classes
    return full if wanted and len(full) <= _LONGEST_LABEL else of_class


def rows_words(analysis: Analysis, rows: int, trained: bool) -> str:
    """As in '458 held-out rows'. An existing column has no rows to hold out, but may have a test set."""
    design = analysis.predictions.design
    if design is Design.SECOND_FILE:
        return f"{counted(rows, 'row')} of the test file"
    if trained:
        return counted(rows, "held-out row")
    return counted(rows, "test row" if design is Design.ONE_TEST_SET else "row")


def validation_sentence(analysis: Analysis, trained: bool) -> str:
    """Empty where `rows_words` has said it all."""
    split = trained and analysis.predictions.design is not Design.SECOND_FILE
    return f"Validation: {analysis.run.validation}." * split


def mean_over_parts(analysis: Analysis) -> str:
    sites = analysis.predictions.design is Design.SITES
    return "a weighted mean over the sites" if sites else "the mean over the folds"


def sampling_sentence(analysis: Analysis) -> str:
    """For results that depend on the prevalence. Empty unless the rows are cases and controls."""
    study = analysis.inputs.study
    if not study.case_control:
        return ""
    picked, what = "Patients were picked by their outcome", "predictive values, risks and net benefit"
    if study.prevalence is None:
        return f"{picked}, so {what} cannot be had without the prevalence."
    return f"{picked}, so {what} are adjusted to a prevalence of {exact_percent(study.prevalence)}."


def measured_on(analysis: Analysis, rows: str, trained: bool) -> str:
    predictions = analysis.predictions
    where = joined(f"Measured on {rows}.", validation_sentence(analysis, trained))
    if predictions.two_classes:
        return f"Positive class: {condition(analysis)}. {where}"
    return f"Outcome: {predictions.outcome}, with {len(predictions.classes)} classes. {where}"


def context(analysis: Analysis) -> str:
    """The positive class and the test rows, for a result about all candidates."""
    trained = any(scores.trained for scores in analysis.predictions.scores.values())
    rows = sum(analysis.evaluation.class_rows)
    words = rows_words(analysis, rows, trained)
    if any(result.held_out.rows < rows for result in analysis.evaluation.candidates.values()):
        words = f"those of the {words} for which each has a result"
    return measured_on(analysis, words, trained)


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit and unit not in name else name


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
