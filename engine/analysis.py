"""A finished run with its evaluation and the user's choices: what every view is made from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from engine.choices import Choices
from engine.evaluation.results import Evaluation
from engine.jobs import Job
from engine.notes import Note, most_serious_first
from engine.predictions import Predictions, Scores
from engine.run import Inputs, Run
from engine.versions import versions

T = TypeVar("T")


@dataclass(frozen=True)
class Request(ABC, Generic[T]):
    """A result too slow to compute before it is asked for, such as a bootstrap or an importance.

    A subclass is a frozen dataclass whose fields hold every choice that its answer depends on.
    """

    @abstractmethod
    def compute(self, job: Job, analysis: "Analysis") -> T: ...


@dataclass(frozen=True, eq=False)
class Analysis:
    """`saved_versions` are those that made the run, if it comes from a project file."""

    inputs: Inputs
    run: Run
    evaluation: Evaluation
    choices: Choices = field(default_factory=Choices)
    answers: dict[Request[Any], Any] = field(default_factory=dict)
    saved_versions: dict[str, str] | None = None

    @property
    def versions(self) -> dict[str, str]:
        return self.saved_versions or versions()

    @property
    def predictions(self) -> Predictions:
        return self.run.predictions

    @property
    def shown(self) -> Scores:
        scores = self.predictions.scores
        return scores.get(self.choices.shown or "") or next(iter(scores.values()))

    @property
    def notes(self) -> tuple[Note, ...]:
        tables = filter(None, (self.inputs.table, self.inputs.test_table))
        read = [note for table in tables for note in table.notes]
        return most_serious_first([*self.run.notes, *self.evaluation.notes, *read])

    def choosing(self, **changes: Any) -> "Analysis":
        return replace(self, choices=replace(self.choices, **changes))

    def answer(self, request: Request[T]) -> T | None:
        return self.answers.get(request)


def answered(job: Job, analysis: Analysis, requests: Iterable[Request[Any]]) -> Analysis:
    """The analysis with the answers to these requests too."""
    for request in requests:
        if request not in analysis.answers:
            analysis = replace(
                analysis, answers={**analysis.answers, request: request.compute(job, analysis)}
            )
    return analysis
