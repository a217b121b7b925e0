"""The study's candidates, each with its result as it comes in."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.models.catalogue import candidate_name
from engine.presentation.look import Look, series_colour
from engine.study import Candidate, ModelCandidate
from engine.wording import decimals
from gui.forms.arranging import empty, fill
from gui.model_panel.candidate_editing import CandidateEditing
from gui.model_panel.candidate_row import CandidateRow, RowActions, Standing
from gui.session import Session
from gui.theme import THEME


def has_result(session: Session, candidate: Candidate) -> bool:
    """Whether the results on display hold this candidate as it now is, whatever the others are."""
    if not session.analysis or not session.inputs:
        return False
    made, now = session.analysis.inputs, session.inputs
    return (
        made.table is now.table
        and made.test_table is now.test_table
        and candidate in made.study.candidates
        and replace(made.study, candidates=()) == replace(now.study, candidates=())
        and candidate.key in (*session.analysis.predictions.scores, *session.analysis.run.failures)
    )


class CandidateList(QWidget):
    def __init__(self, session: Session, editing: CandidateEditing) -> None:
        super().__init__()
        self._session, self._editing = session, editing
        self._layout = fill(self, spacing=1)
        self.rows: dict[str, CandidateRow] = {}
        self._shown = session.choices.shown
        for signal in (
            session.inputs_changed,
            session.analysis_changed,
            session.running_changed,
            THEME.changed,
        ):
            signal.connect(self.refresh)
        session.choices_changed.connect(self._follow_choice)

    def refresh(self) -> None:
        candidates = self._session.inputs.study.candidates if self._session.inputs else ()
        if [each.key for each in candidates] != list(self.rows):
            empty(self._layout)
            self.rows = {each.key: self._row(each.key) for each in candidates}
        for place, each in enumerate(candidates):
            self.rows[each.key].show_standing(self._standing(place, each), removable=len(candidates) > 1)

    def _follow_choice(self) -> None:
        # A drag changes the choices thirty times a second, and none of those concerns this list.
        if self._shown != self._session.choices.shown:
            self._shown = self._session.choices.shown
            self.refresh()

    def _row(self, key: str) -> CandidateRow:
        editing = self._editing
        actions = (self._show, editing.edit, editing.duplicate, editing.remove)
        made = CandidateRow(RowActions(*(partial(action, key) for action in actions)))
        self._layout.addWidget(made)
        return made

    def _show(self, key: str) -> None:
        analysis = self._session.analysis
        if not analysis or key not in analysis.run.failures:
            self._session.choose(shown=key)
        self.refresh()

    def _standing(self, place: int, candidate: Candidate) -> Standing:
        session, key = self._session, candidate.key
        name = candidate_name(candidate) if isinstance(candidate, ModelCandidate) else candidate.column
        colour = series_colour(place, Look(dark=THEME.dark))
        analysis = session.analysis if has_result(session, candidate) else None
        if not analysis:
            return Standing(name, colour, "working…" if session.running else "not run", "", False)
        if key in analysis.run.failures:
            return Standing(name, colour, "failed", analysis.run.failures[key], False)
        result = analysis.evaluation.candidates[key]
        auc = f"AUC {decimals(result.held_out.auc.value)}"
        return Standing(result.scores.name, colour, auc, "", analysis.shown.key == key)
