"""Puts a fit's splits together into one candidate's result."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.notes import Note, Severity
from engine.predictions import Predictions, Scores
from engine.study import Scale
from engine.validation.cache import Result, Wanted
from engine.validation.fits import FINAL, Split
from engine.validation.plan import has_test_set, training_mask
from engine.validation.training import Piece


def as_stored(probabilities: Floats) -> Floats:
    """Of two classes, only the positive's probability."""
    return probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities


def assemble(wanted: Wanted, pieces: dict[Split, Piece], predictions: Predictions) -> Result:
    final = pieces[FINAL]
    training = as_stored(final.probabilities).copy()
    held_out = np.full((len(predictions.folds), *training.shape), np.nan)
    folds = {split: pieces[split] for split in sorted(pieces) if split != FINAL}
    for split, piece in folds.items():
        held_out[split.repeat, split.scores(predictions)] = as_stored(piece.probabilities)
    unseen = None
    if has_test_set(predictions):
        # Any folds lay within the training rows, and serve only to choose a threshold.
        unseen, folds = held_out[0].copy() if folds else None, {}
        tested = ~training_mask(predictions)
        held_out[0, ~tested] = np.nan
        held_out[0, tested], training[tested] = training[tested], np.nan
    key = wanted.candidate.key
    scores = Scores(key, wanted.name, Scale.PROBABILITY, True, held_out, training, unseen=unseen)
    notes = (*final.notes, *_fold_notes(final, list(folds.values())))
    return Result(
        scores, final.description, tuple(replace(n, text=f"{wanted.name}: {n.text}") for n in notes)
    )


def _fold_notes(final: Piece, folds: list[Piece]) -> Iterator[Note]:
    """What happened in some folds and not in the final fit, such as separated classes."""
    told = {note.code for note in final.notes}
    counts = Counter(code for piece in folds for code in {note.code for note in piece.notes})
    for note in (note for piece in folds for note in piece.notes):
        if note.code not in told:
            told.add(note.code)
            where = f"This holds in {counts[note.code]} of the {len(folds)} folds, not in the final model."
            yield replace(note, severity=Severity.INFO, text=f"{note.text} {where}")
