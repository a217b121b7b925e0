"""The rows of a run and how they are split: what all candidates share."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints, Mask
from engine.notes import FourfoldError, Note, Severity
from engine.predictions import Design, Predictions
from engine.run import Exclusion
from engine.study import LeaveSiteOut, Study, Validation
from engine.table import Table
from engine.validation.groups import find_groups, group_notes
from engine.validation.outcome import MISSING, UNKNOWN, Outcome, read_outcome
from engine.validation.roles import columns_of, is_trained, predictors_of
from engine.validation.splits import divide, folds_within_first_file, is_random, needs_training
from engine.validation.tables import Tables
from engine.wording import counted, listed, quoted


@dataclass(frozen=True)
class Protocol:
    """The part of a study that decides the plan, so that a study with one more model shares it.

    `complete` names the columns that a row must have. `validation` is None if all rows are judged unsplit.
    """

    outcome: str
    positive: tuple[str, ...]
    validation: Validation | None
    patient: str | None
    seed: int
    complete: tuple[str, ...]
    trains: bool
    compared_for_copies: tuple[str, ...]
    keep_copies_together: bool

    @classmethod
    def of(cls, table: Table, study: Study) -> "Protocol":
        trains = any(map(is_trained, study.candidates))
        unsplit = not trains and needs_training(study.validation)
        used = columns_of(table, study, study.candidates) if study.complete_rows else ()
        return cls(
            study.outcome,
            study.positive,
            None if unsplit else study.validation,
            study.patient,
            study.seed,
            tuple(sorted(used)),
            trains,
            predictors_of(table, study) if trains else (),
            study.keep_copies_together,
        )


@dataclass(frozen=True, eq=False)
class Plan:
    """`predictions` has no scores yet. `together` numbers the rows that inner splits keep on one side.

    `patients` is from the patient column alone, and does not join copies of a row.
    """

    predictions: Predictions
    together: Ints | None
    patients: Ints | None
    class_of: dict[str, int]
    seed: int
    wording: str
    exclusions: tuple[Exclusion, ...]
    notes: tuple[Note, ...]


def has_test_set(predictions: Predictions) -> bool:
    return predictions.design in (Design.ONE_TEST_SET, Design.SECOND_FILE)


def training_mask(predictions: Predictions) -> Mask:
    """The rows that the final model learns from: those outside the test set, or else all."""
    return predictions.folds[0] < 0 if has_test_set(predictions) else np.ones(len(predictions.rows), bool)


def training_prevalence(predictions: Predictions) -> float:
    """Of two classes, the share of positives that the final model has built in."""
    return float(predictions.truth[training_mask(predictions)].mean())


def make_plan(tables: Tables, protocol: Protocol) -> Plan:
    outcome = read_outcome(tables, protocol.outcome, protocol.positive)
    rows, exclusions = _usable_rows(tables, protocol, outcome)
    outcome = _without_empty_classes(outcome, rows, exclusions)
    truth = outcome.truth[rows]
    compared = protocol.compared_for_copies if protocol.trains else None
    groups = find_groups(tables, outcome.name, protocol.patient, compared, rows, truth)
    together = groups.both if protocol.keep_copies_together else groups.patients
    split = divide(
        tables, protocol.validation, outcome, rows, together, protocol.seed, protocol.trains, protocol.patient
    )
    random = is_random(protocol.validation)
    predictions = Predictions(
        outcome.name,
        outcome.classes,
        outcome.ordered,
        truth,
        rows,
        together if random else groups.patients,
        split.design,
        split.folds,
        split.names,
        {},
        folds_within_first_file(split, outcome, rows, together, protocol.seed) if protocol.trains else None,
    )
    by_patient = ", by patient" if random and groups.patients is not None else ""
    notes = (
        *(_exclusion_note(each, len(rows)) for each in exclusions),
        *split.notes,
        *group_notes(groups, predictions, random, protocol.keep_copies_together, protocol.trains),
    )
    wording = split.wording + by_patient
    return Plan(
        predictions, together, groups.patients, outcome.class_of, protocol.seed, wording, exclusions, notes
    )


def _usable_rows(tables: Tables, protocol: Protocol, outcome: Outcome) -> tuple[Ints, tuple[Exclusion, ...]]:
    reasons = {
        "without an outcome": outcome.truth == MISSING,
        "with an outcome that the first file does not have": outcome.truth == UNKNOWN,
    }
    if isinstance(protocol.validation, LeaveSiteOut):
        site = tables.column(protocol.validation.column)
        reasons[f"without a value of {quoted(site.name)}"] = site.missing
    incomplete = reasons["with a missing value"] = np.zeros(tables.row_count, bool)
    for name in protocol.complete:
        incomplete |= tables.column(name).missing
    kept = np.ones(tables.row_count, bool)
    exclusions = []
    for reason, applies in reasons.items():
        for in_test_file, part in enumerate(np.split(applies & kept, [tables.first.row_count])):
            if part.any():
                exclusions.append(Exclusion(reason, int(part.sum()), bool(in_test_file)))
        kept &= ~applies
    if not kept[: tables.first.row_count].any() and protocol.complete:
        emptiest = sorted(protocol.complete, key=lambda name: -tables.column(name).missing.sum())
        raise FourfoldError(
            f"No row is complete; {quoted(emptiest[0])} has the most missing values. "
            "Leave that column out, or have missing values filled in."
        )
    return np.flatnonzero(kept), tuple(exclusions)


def _without_empty_classes(outcome: Outcome, rows: Ints, exclusions: tuple[Exclusion, ...]) -> Outcome:
    occurs = np.bincount(outcome.truth[rows], minlength=len(outcome.classes)) > 0
    if occurs.all():
        return outcome
    left = tuple(name for name, kept in zip(outcome.classes, occurs, strict=True) if kept)
    why = listed([f"{counted(each.count, 'row')} {each.reason}" for each in exclusions])
    if len(left) < 2:
        remains = f"only the class {quoted(left[0])} remains" if left else "no row remains"
        raise FourfoldError(f"After leaving out {why}, {remains}. Classifying needs at least two classes.")
    if len(left) == 2:
        raise FourfoldError(
            f"After leaving out {why}, only the classes {quoted(left[0])} and {quoted(left[1])} remain. "
            "Say which counts as positive."
        )
    place = np.cumsum(occurs, dtype=np.int32) - 1
    class_of = {value: int(place[old]) for value, old in outcome.class_of.items() if occurs[old]}
    truth = np.where(outcome.truth < 0, outcome.truth, place[np.maximum(outcome.truth, 0)])
    return replace(outcome, classes=left, truth=truth, class_of=class_of)


def _exclusion_note(exclusion: Exclusion, kept: int) -> Note:
    where = " of the test file" if exclusion.in_test_file else ""
    verb = "was" if exclusion.count == 1 else "were"
    text = f"{counted(exclusion.count, 'row')}{where} {exclusion.reason} {verb} left out."
    if exclusion.count <= 0.05 * kept:
        return Note("rows-left-out", Severity.INFO, text)
    return Note(
        "rows-left-out",
        Severity.CAUTION,
        f"{text} If such rows differ from the rest, the results are biased.",
    )
