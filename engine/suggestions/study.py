"""The defaults that the wizard and the command line share, and the notes that explain them."""

from collections.abc import Sequence

from engine.notes import FourfoldError, Note, Severity
from engine.study import (
    Candidate,
    CrossValidation,
    LeaveSiteOut,
    ModelCandidate,
    RowsWhere,
    Study,
    Validation,
)
from engine.suggestions.giveaway import find_giveaways, giveaway_note
from engine.suggestions.outcome import suggest_outcome
from engine.suggestions.patient import suggest_patient
from engine.suggestions.positive import positive_classes
from engine.suggestions.roles import Role, suggest_roles
from engine.table import Table
from engine.wording import counted, listed, quoted

DEFAULT_CANDIDATE = ModelCandidate("logistic", "logistic")


def suggest_study(
    table: Table,
    outcome: str,
    positive: Sequence[str] | None = None,
    candidates: Sequence[Candidate] = (),
    validation: Validation = CrossValidation(),
    patient: str | None = None,
    ignore: Sequence[str] = (),
    include: Sequence[str] = (),
) -> Study:
    """Whatever is None is suggested; an empty `patient` means that there is none.

    A patient that is part of a column is found only after `patient.with_suggested_patient`. `include` names
    predictors that would otherwise be left out.
    """
    truth = table.column(outcome)
    chosen = positive_classes(truth, positive)
    if patient is None:
        suggested = suggest_patient(table, truth.name)
        patient = suggested if isinstance(suggested, str) else None
    patient = table.column(patient).name if patient else None
    if patient == truth.name:
        raise FourfoldError(f"{quoted(patient)} cannot be both the outcome and the patient.")
    barred = {truth.name, patient, *(table.column(name).name for name in ignore)}
    if isinstance(validation, RowsWhere):
        barred.add(table.column(validation.condition.column).name)
    if isinstance(validation, LeaveSiteOut):
        barred.add(table.column(validation.column).name)
    included = {table.column(name).name for name in include}
    roles = {
        name: role for name, role in suggest_roles(table, truth.name, chosen).items() if name not in barred
    }
    predictors = tuple(name for name in roles if roles[name].role is Role.PREDICTOR or name in included)
    candidates = tuple(candidates) or (DEFAULT_CANDIDATE,)
    if not predictors and any(isinstance(c, ModelCandidate) and not c.predictors for c in candidates):
        reasons = listed([f"{quoted(name)} ({role.reason})" for name, role in roles.items()])
        cause = f"Left out: {reasons}." if roles else "No other column is left."
        raise FourfoldError(f"There is no usable predictor of {quoted(truth.name)}. {cause}")
    return Study(truth.name, chosen, predictors, candidates, validation, patient)


def study_notes(table: Table, study: Study) -> tuple[Note, ...]:
    """Which columns were left out and why, which give the outcome away, and how rows belong to patients."""
    notes = [_patient_note(table, study)]
    models = [candidate for candidate in study.candidates if isinstance(candidate, ModelCandidate)]
    if models:
        used = {name for model in models for name in model.predictors or study.predictors}
        roles = suggest_roles(table, study.outcome, study.positive, study.patient)
        ignored = {name: role for name, role in roles.items() if role.role is Role.IGNORED}
        forced = [name for name, role in ignored.items() if name in used and not role.giveaway]
        found = {name: role.giveaway for name, role in roles.items() if role.giveaway}
        found |= find_giveaways(table, study.outcome, forced, study.positive)
        notes += [
            giveaway_note(giveaway, study.outcome, name in used)
            for name, giveaway in found.items()
            if name in used or giveaway.certain
        ]
        unused = [f"{quoted(n)} ({r.reason})" for n, r in ignored.items() if n not in used and n not in found]
        if unused:
            notes.append(
                Note("columns-left-out", Severity.INFO, f"Not used as predictors: {listed(unused)}.")
            )
    return tuple(note for note in notes if note)


def inspection_notes(table: Table) -> tuple[Note, ...]:
    """The columns that give away the outcome that the table seems to have."""
    outcome = suggest_outcome(table)
    if outcome is None:
        return ()
    return tuple(
        giveaway_note(role.giveaway, outcome, role.role is Role.PREDICTOR)
        for role in suggest_roles(table, outcome).values()
        if role.giveaway
    )


def _patient_note(table: Table, study: Study) -> Note | None:
    if study.patient:
        column = table.column(study.patient)
        source = next(
            (f"part of {quoted(part.column)}" for part in table.recipe.derived if part.name == column.name),
            quoted(column.name),
        )
        text = (
            f"The {table.row_count:,} rows belong to {counted(column.profile.distinct, 'patient')}, "
            f"as told by {source}. Each patient's rows are kept together."
        )
        return Note("patients", Severity.INFO, text, column=column.name)
    suggested = suggest_patient(table, study.outcome)
    if suggested is None:
        return None
    name = suggested if isinstance(suggested, str) else suggested.column
    text = (
        f"{quoted(name)} suggests that patients have several rows, but each row was counted as a patient. "
        "If so, the results are too good and the intervals too narrow: choose the patient column."
    )
    return Note("patients-not-set", Severity.SERIOUS, text, column=name)
