"""How much less held-out rows tell when each fold's model learnt from the other folds' rows."""

import numpy as np

from engine.evaluation.samples import called_classes, has_folds, scored, tested
from engine.predictions import Predictions, Scores

# Set by simulation: with it the 95% intervals of weak and of unstable models keep their coverage.
_PER_CHANGED_CALL = 6


def training_overlap(predictions: Predictions, *candidates: Scores) -> float:
    """Nadeau and Bengio's factor on the variance of one round of cross-validation: 1 + K / (K − 1)."""
    folds = int(predictions.folds.max()) + 1
    refitted = has_folds(predictions) and folds > 1 and any(scores.trained for scores in candidates)
    return 1 + folds / (folds - 1) if refitted else 1.0


def refitting(predictions: Predictions, scores: Scores) -> float:
    """The factor on the variance of a count in the pooled matrix, from 1 to `training_overlap`.

    A model whose calls hardly depend on the rows it learnt from is as good as a fixed score. So the factor
    grows with the calls that differ between the folds' models and the final one, for each wrong call.
    """
    most = training_overlap(predictions, scores)
    if most == 1 or scores.training is None:
        return most
    kept = tested(predictions, scores) & scored(scores.training, predictions.two_classes)
    # At the prevalence, a probability parts the classes evenly however rare one is.
    threshold = float(predictions.truth.mean()) if predictions.two_classes else None
    held_out, final = (called_classes(values, threshold) for values in (scores.held_out, scores.training))
    changed, wrong = (int((kept & (held_out != other)).sum()) for other in (final, predictions.truth))
    return float(np.clip(_PER_CHANGED_CALL * changed / max(wrong, 1), 1, most))
