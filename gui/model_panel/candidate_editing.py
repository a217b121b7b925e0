"""Adding, changing, duplicating and removing candidates, each through its dialog."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.models.catalogue import candidate_text
from engine.run import Inputs
from engine.study import Candidate, LabelCandidate, ModelCandidate, ScoreCandidate
from engine.suggestions.candidates import can_be_score, can_be_verdict, with_own_key
from gui.forms.arranging import show_dialog
from gui.forms.verdicts import following_names
from gui.model_panel.add_dialog import AddDialog, Existing
from gui.model_panel.columns_dialog import ColumnsDialog
from gui.model_panel.model_dialog import ModelDialog
from gui.model_panel.score_dialog import ScoreDialog
from gui.model_panel.verdict_dialog import VerdictDialog, meanings
from gui.session import Session
from gui.widgets import tell


class CandidateEditing:
    def __init__(self, parent: QWidget, session: Session, run: Callable[[], object]) -> None:
        self._parent, self._session, self._run = parent, session, run

    @property
    def _inputs(self) -> Inputs:
        assert self._session.inputs
        return self._session.inputs

    def add(self) -> None:
        dialog = AddDialog(self._parent)
        show_dialog(dialog, lambda: self._add_picked(dialog.picked))

    def edit(self, key: str) -> None:
        self._ask_settings(self._candidate(key), lambda changed: self._replace(key, changed))

    def duplicate(self, key: str) -> None:
        self._ask_settings(self._candidate(key), lambda copy: self._append([copy]))

    def remove(self, key: str) -> None:
        self._set([each for each in self._inputs.study.candidates if each.key != key])

    def _candidate(self, key: str) -> Candidate:
        return next(each for each in self._inputs.study.candidates if each.key == key)

    def _add_picked(self, picked: Existing | tuple[str, ...]) -> None:
        if isinstance(picked, Existing):
            self._pick_columns(picked)
            return
        models = [ModelCandidate(name, name) for name in picked]
        if len(models) == 1 and self._has(models[0]):
            # A second one of the same model is of use only with other settings.
            self._ask_settings(models[0], lambda changed: self._append([changed]))
        else:
            self._append(models)

    def _pick_columns(self, kind: Existing) -> None:
        table, study = self._inputs.table, self._inputs.study
        if kind is Existing.SCORE and not study.positive:
            advice = "Choose Change, and set some classes of the outcome against the rest."
            tell(self._parent, "One score cannot tell three or more classes apart.", advice)
            return
        fits, make = (
            (can_be_score, ScoreCandidate) if kind is Existing.SCORE else (can_be_verdict, LabelCandidate)
        )
        taken = {
            study.outcome,
            study.patient,
            *(each.column for each in study.candidates if isinstance(each, make)),
        }
        names = [column.name for column in table.columns if column.name not in taken and fits(column)]
        dialog = ColumnsDialog(self._parent, kind.value[0], names)
        show_dialog(dialog, lambda: self._add_columns([make(name, name) for name in dialog.columns.ticked]))

    def _add_columns(self, picked: list[ScoreCandidate | LabelCandidate]) -> None:
        table, study = self._inputs.table, self._inputs.study
        added = [following_names(each, table, study.outcome, study.positive) for each in picked]
        if len(added) == 1 and isinstance(added[0], LabelCandidate) and not meanings(self._inputs, added[0]):
            self._ask_settings(added[0], lambda explained: self._append([explained]))
        else:
            self._append(added)

    def _ask_settings(self, candidate: Candidate, take: Callable[[Candidate], object]) -> None:
        inputs, analysis = self._inputs, self._session.analysis
        dialog: ModelDialog | ScoreDialog | VerdictDialog
        if isinstance(candidate, ModelCandidate):
            dialog = ModelDialog(self._parent, inputs, candidate)
        elif isinstance(candidate, ScoreCandidate):
            found = analysis.predictions.scores.get(candidate.key) if analysis else None
            dialog = ScoreDialog(self._parent, candidate, inputs.study, found)
        else:
            dialog = VerdictDialog(self._parent, inputs, candidate)
        show_dialog(dialog, lambda: take(dialog.candidate))

    def _has(self, candidate: Candidate) -> bool:
        return any(replace(each, key=candidate.key) == candidate for each in self._inputs.study.candidates)

    def _append(self, added: Iterable[Candidate]) -> None:
        new = [each for each in added if not self._has(each)]
        if not new:
            tell(
                self._parent,
                "That is in the list already.",
                "A second one needs other settings or predictors.",
            )
            return
        candidates = list(self._inputs.study.candidates)
        for each in new:
            candidates.append(_keyed(each, candidates))
        self._set(candidates)

    def _replace(self, key: str, changed: Candidate) -> None:
        candidates = self._inputs.study.candidates
        if changed in candidates:
            return
        changed = _keyed(changed, [each for each in candidates if each.key != key])
        was_shown = self._session.choices.shown == key
        self._set([changed if each.key == key else each for each in candidates])
        if was_shown:
            self._session.choose(shown=changed.key)

    def _set(self, candidates: list[Candidate]) -> None:
        earlier = self._inputs.study.candidates
        self._session.set_study(replace(self._inputs.study, candidates=tuple(candidates)))
        # A threshold that was set for other scores must not pass to whatever has their key next.
        for each in earlier:
            if each not in candidates and each.key in self._session.choices.thresholds:
                self._session.set_threshold(each.key, None)
        self._run()


def _keyed(candidate: Candidate, others: list[Candidate]) -> Candidate:
    text = candidate_text(candidate) if isinstance(candidate, ModelCandidate) else candidate.column
    return with_own_key(replace(candidate, key=text), others)
