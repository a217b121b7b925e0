"""The candidate that a view is about, with what most views need to know of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.analysis import Analysis, Request
from engine.estimate import Estimate
from engine.evaluation.results import CandidateResult, Performance
from engine.predictions import Scores
from engine.presentation.phrases import class_label, measured_on, rows_words, series_of, with_unit
from engine.queries.operating import OperatingPoint, bootstrap_requests, operating_point, performance
from engine.study import Scale
from engine.wording import counted


@dataclass(frozen=True, eq=False)
class Subject:
    analysis: Analysis
    key: str

    @property
    def result(self) -> CandidateResult:
        return self.analysis.evaluation.candidates[self.key]

    @property
    def scores(self) -> Scores:
        return self.result.scores

    @property
    def name(self) -> str:
        return self.scores.name

    @property
    def series(self) -> int:
        return series_of(self.analysis, self.key)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.analysis.predictions.classes

    @property
    def two_classes(self) -> bool:
        return self.analysis.predictions.two_classes

    @property
    def graded(self) -> bool:
        """Whether it gives a score rather than only a verdict."""
        return self.scores.scale is not Scale.LABEL

    @property
    def refitted(self) -> bool:
        """Whether it was trained anew for each of several folds."""
        return self.scores.trained and len(self.result.folds) > 1

    @property
    def performance(self) -> Performance:
        return performance(self.analysis, self.key)

    @cached_property
    def point(self) -> OperatingPoint:
        return operating_point(self.analysis, self.key)

    def measure(self, key: str) -> Estimate:
        return self.point.measures.get(key) or Estimate.undefined("It does not apply here.")

    @property
    def rows(self) -> str:
        """As in '458 held-out rows', or '195 rows from 32 patients'."""
        rows, patients = self.performance.rows, self.performance.patients
        words = rows_words(self.analysis, rows, self.scores.trained)
        if self._on_training_rows:
            words = counted(rows, "training row")
        if self.analysis.inputs.study.patient and patients and patients < rows:
            return f"{words} from {counted(patients, 'patient')}"
        return words

    @property
    def context(self) -> str:
        """The positive class and the rows, with which each caption ends."""
        if self._on_training_rows:
            flattering = ", which flatter a model that was fitted to them" * self.scores.trained
            return measured_on(self.analysis, self.rows + flattering, trained=False)
        return measured_on(self.analysis, self.rows, self.scores.trained)

    @property
    def score_label(self) -> str:
        """What an axis of its scores is called."""
        if self.scores.trained:
            return f"Predicted probability of {class_label(self.analysis, self.classes[-1])}"
        return with_unit(self.name, self.scores.unit)

    @property
    def _on_training_rows(self) -> bool:
        return self.performance is not self.result.held_out


def subject(analysis: Analysis, key: str | None = None, training_rows: bool = False) -> Subject:
    """The candidate on display unless another is named. Training rows are shown only where asked for here."""
    if analysis.choices.training_rows != training_rows:
        analysis = analysis.choosing(training_rows=training_rows)
    return Subject(analysis, key or analysis.shown.key)


def all_subjects(analysis: Analysis) -> list[Subject]:
    return [subject(analysis, key) for key in analysis.evaluation.candidates]


def always(_: Analysis) -> bool:
    return True


def two_classes(analysis: Analysis) -> bool:
    return analysis.predictions.two_classes


def many_classes(analysis: Analysis) -> bool:
    return not analysis.predictions.two_classes


def has_roc(analysis: Analysis) -> bool:
    """Whether there are two classes, both with rows, and a score to put a threshold on."""
    shown = subject(analysis)
    return shown.two_classes and shown.graded and shown.performance.roc is not None


def bootstrap(analysis: Analysis) -> Sequence[Request[Any]]:
    shown = subject(analysis)
    return bootstrap_requests(shown.analysis, shown.key)
