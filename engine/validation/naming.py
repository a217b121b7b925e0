"""What the candidates are called in results."""

from collections import Counter

from engine.models.catalogue import candidate_name
from engine.study import Candidate, ModelCandidate, ScoreCandidate, Study
from engine.wording import counted, listed

_LONGEST_LIST = 30


def candidate_names(study: Study) -> dict[str, str]:
    """By key. No two are the same."""
    names, seen = {}, Counter[str]()
    for candidate in study.candidates:
        name = _name(candidate)
        seen[name] += 1
        names[candidate.key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def _name(candidate: Candidate) -> str:
    if not isinstance(candidate, ModelCandidate):
        recalibrated = isinstance(candidate, ScoreCandidate) and candidate.recalibrate
        return f"{candidate.column}, recalibrated" if recalibrated else candidate.column
    name = candidate_name(candidate)
    if candidate.predictors:
        named = listed(candidate.predictors, most=len(candidate.predictors))
        name += (
            f" on {named if len(named) <= _LONGEST_LIST else counted(len(candidate.predictors), 'predictor')}"
        )
    if candidate.transforms:
        name += f" with {listed(sorted({f'{transform}s' for _, transform in candidate.transforms}))}"
    return name
