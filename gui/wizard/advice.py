"""The user's answers, completed with the engine's suggestions. It runs in a worker, so it has no Qt."""

from dataclasses import dataclass, field, replace

from engine.notes import FourfoldError, Note
from engine.recipe import PartOfColumn
from engine.study import Candidate, LabelCandidate, ModelCandidate, Study
from engine.suggestions.candidates import carried_over, existing_candidate, with_own_key
from engine.suggestions.classes import class_rows
from engine.suggestions.existing import suggest_existing
from engine.suggestions.giveaway import giveaway_note
from engine.suggestions.outcome import suggest_outcome
from engine.suggestions.patient import suggest_patient
from engine.suggestions.positive import Basis, suggest_positive
from engine.suggestions.roles import Role, SuggestedRole, suggest_roles
from engine.suggestions.study import DEFAULT_CANDIDATE, suggest_study
from engine.table import Table
from engine.wording import quoted
from gui.forms.verdicts import following_names


@dataclass(frozen=True)
class Answers:
    """None is a question that the user has not answered.

    An empty `positive` keeps each class, and an empty `patient` means that there is none. `uses` holds the
    columns that the user put among the predictors or took out.
    """

    outcome: str | None = None
    positive: tuple[str, ...] | None = None
    merging: bool = False
    patient: str | None = None
    uses: dict[str, bool] = field(default_factory=dict)
    build: bool | None = None
    judged: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Advice:
    """`answers` has the suggestions filled in. Without a `study`, `problem` says what stands in its way.

    `doubts` are predictors that may give the outcome away, on which the user has yet to decide.
    `unsettled` are columns in use that hold odd cells or likely missing codes. `rarer` says that the positive
    class was suggested for no better reason than that. `judgeable` has a caption for each column that
    can be judged as it is.
    """

    answers: Answers
    roles: dict[str, SuggestedRole]
    class_rows: dict[str, int]
    patient_part: PartOfColumn | None = None
    warnings: tuple[Note, ...] = ()
    doubts: tuple[str, ...] = ()
    unsettled: tuple[str, ...] = ()
    rarer: bool = False
    judgeable: dict[str, str] = field(default_factory=dict)
    study: Study | None = None
    problem: str = ""


def earlier_answers(study: Study) -> Answers:
    judged = (each.column for each in study.candidates if not isinstance(each, ModelCandidate))
    build = any(isinstance(each, ModelCandidate) for each in study.candidates)
    return Answers(
        study.outcome, study.positive, False, study.patient or "", {}, build, (*dict.fromkeys(judged),)
    )


def advise(table: Table, answers: Answers, earlier: Study | None, restoring: bool) -> Advice:
    """While `restoring`, `uses` takes up how the earlier predictors differ from the suggested ones."""
    if answers.outcome not in table.by_name:
        answers = replace(answers, outcome=suggest_outcome(table), positive=None, merging=False)
    outcome = answers.outcome
    rows = class_rows(table.column(outcome)) if outcome else {}
    positive = _positive(table, answers, rows)
    guessed = positive != answers.positive
    patient: str | PartOfColumn | None = answers.patient
    if patient is None or patient == outcome or (patient and patient not in table.by_name):
        patient = suggest_patient(table, outcome)
    answers = replace(answers, positive=positive, patient=patient if isinstance(patient, str) else "")
    roles = suggest_roles(table, outcome, positive or (), answers.patient)
    if earlier and restoring:
        answers = replace(answers, uses=_differences(roles, earlier) | answers.uses)
    roles = {name: _overruled(role, answers.uses.get(name)) for name, role in roles.items()}
    advice = Advice(answers, roles, rows, patient if isinstance(patient, PartOfColumn) else None)
    if outcome is None:
        return replace(advice, problem="Choose the outcome: the column that holds the truth.")
    advice = _with_purpose(table, outcome, advice)
    answers = advice.answers
    warnings = tuple(
        giveaway_note(role.giveaway, outcome, role.role is Role.PREDICTOR)
        for name, role in roles.items()
        if role.giveaway and answers.build and (role.giveaway.certain or answers.uses.get(name, True))
    )
    warned = (note.column or "" for note in warnings)
    doubts = tuple(name for name in warned if roles[name].role is Role.PREDICTOR and name not in answers.uses)
    rarer = guessed and len(rows) == 2 and suggest_positive(table.column(outcome)).basis is Basis.RARITY
    advice = replace(advice, warnings=warnings, doubts=doubts, rarer=rarer)
    advice = replace(advice, unsettled=_unsettled(table, advice))
    try:
        return replace(advice, study=_study(table, outcome, advice, earlier))
    except FourfoldError as error:
        return replace(advice, problem=str(error))


def _unsettled(table: Table, advice: Advice) -> tuple[str, ...]:
    in_use = (Role.OUTCOME, Role.PREDICTOR) if advice.answers.build else (Role.OUTCOME,)
    return tuple(
        column.name
        for column in table.columns
        if (column.odd_cells or column.suspected_codes)
        and (advice.roles[column.name].role in in_use or column.name in (advice.answers.judged or ()))
    )


def _positive(table: Table, answers: Answers, rows: dict[str, int]) -> tuple[str, ...] | None:
    given = answers.positive
    if not answers.outcome or len(rows) < 2:
        return None
    if given and set(given) <= rows.keys():
        return given
    if len(rows) > 2:
        return None if answers.merging or given else ()
    suggestion = suggest_positive(table.column(answers.outcome))
    return suggestion.positive if suggestion.basis in (Basis.WORDS, Basis.RARITY) else None


def _differences(roles: dict[str, SuggestedRole], earlier: Study) -> dict[str, bool]:
    used = set(earlier.predictors)
    return {
        name: name in used
        for name, role in roles.items()
        if role.giveaway or role.role is (Role.IGNORED if name in used else Role.PREDICTOR)
    }


def _overruled(role: SuggestedRole, used: bool | None) -> SuggestedRole:
    if used is None or role.role is not (Role.IGNORED if used else Role.PREDICTOR):
        return role
    return replace(role, role=Role.PREDICTOR if used else Role.IGNORED, reason=role.reason or "your choice")


def _judgeable(table: Table, advice: Advice, suggested: tuple[str, ...]) -> dict[str, str]:
    """The suggested columns come first, and scores before verdicts."""
    found = (existing_candidate(column, two_classes(advice)) for column in table.columns)
    free = (
        each for each in found if each and advice.roles[each.column].role not in (Role.OUTCOME, Role.PATIENT)
    )
    return {
        each.column: each.column + ("  ·  as verdicts" if isinstance(each, LabelCandidate) else "")
        for each in sorted(
            free, key=lambda each: (each.column not in suggested, isinstance(each, LabelCandidate))
        )
    }


def _with_purpose(table: Table, outcome: str, advice: Advice) -> Advice:
    answers = advice.answers
    suggested = suggest_existing(table, outcome) if advice.class_rows else ()
    judgeable = _judgeable(table, advice, suggested)
    judged = tuple(
        name for name in (suggested if answers.judged is None else answers.judged) if name in judgeable
    )
    others = any(role.role is Role.PREDICTOR and name not in judged for name, role in advice.roles.items())
    build = (others or not judged) if answers.build is None else answers.build
    return replace(advice, answers=replace(answers, judged=judged, build=build), judgeable=judgeable)


def two_classes(advice: Advice) -> bool:
    return advice.answers.positive != ()


def _study(table: Table, outcome: str, advice: Advice, earlier: Study | None) -> Study:
    answers = advice.answers
    if answers.positive is None and len(advice.class_rows) > 1:
        raise FourfoldError(f"Say which class of {quoted(outcome)} is the condition.")
    if advice.doubts:
        raise FourfoldError(f"Say whether to keep {quoted(advice.doubts[0])} as a predictor.")
    candidates = _candidates(table, advice, earlier)
    if not candidates:
        raise FourfoldError("Choose to build a model, or tick a column to judge.")
    uses = {name: used for name, used in answers.uses.items() if name in table.by_name}
    study = suggest_study(
        table,
        outcome,
        answers.positive,
        candidates,
        patient=answers.patient,
        ignore=[name for name, used in uses.items() if not used],
        include=[name for name, used in uses.items() if used],
    )
    asked = ("outcome", "positive", "predictors", "candidates", "patient")
    return replace(earlier, **{name: getattr(study, name) for name in asked}) if earlier else study


def _candidates(table: Table, advice: Advice, earlier: Study | None) -> list[Candidate]:
    answers, judged = advice.answers, advice.answers.judged or ()
    same = earlier is not None and (earlier.outcome, earlier.positive) == (answers.outcome, answers.positive)
    candidates = [
        each
        for each in (carried_over(earlier, table, same) if earlier else ())
        if (answers.build if isinstance(each, ModelCandidate) else each.column in judged)
    ]
    present = {None if isinstance(each, ModelCandidate) else each.column for each in candidates}
    if answers.build and None not in present:
        candidates.append(with_own_key(DEFAULT_CANDIDATE, candidates))
    for name in judged:
        if name not in present and (made := existing_candidate(table.column(name), two_classes(advice))):
            candidates.append(with_own_key(made, candidates))
    return [
        following_names(each, table, answers.outcome or "", answers.positive or ()) for each in candidates
    ]
