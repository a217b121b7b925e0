"""The Usefulness tab: what a result means for a patient, and whether acting on it helps."""

from engine.analysis import Analysis
from engine.presentation.performance.decision import DECISION
from engine.presentation.performance.predictive import PREDICTIVE_VIEWS, thousand_sentence
from engine.presentation.subject import subject
from engine.presentation.view import Tab


def _sentence(analysis: Analysis) -> str:
    return thousand_sentence(subject(analysis)) or (
        "Predictive values need the prevalence where the test will be used. Type it in to see them."
    )


USEFULNESS_TAB = Tab("usefulness", "Usefulness", (*PREDICTIVE_VIEWS, DECISION), _sentence)
