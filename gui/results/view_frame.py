"""Shows one view of the session's results in whichever form it takes, or why it cannot yet."""

from functools import cached_property
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.analysis import Analysis, Request
from engine.choices import Rule, Threshold
from engine.notes import FourfoldError
from engine.presentation.content import Content, Grid, Plot
from engine.presentation.view import View
from gui.results.grid_view import ANY_HEIGHT, GridView
from gui.results.page import has_cases
from gui.results.placeholder import Placeholder
from gui.results.plot_area import PlotArea
from gui.results.prose_view import ProseView
from gui.session import Session


class ViewFrame(QWidget):
    cell_clicked = Signal(int, int)

    def __init__(self, session: Session, small: bool = False) -> None:
        """A `small` frame is one of several on a page."""
        super().__init__()
        self._session, self._small = session, small
        self.content: Content | None = None
        self.has_numbers = False
        self._subject: tuple[object, ...] = ()
        self._state: tuple[object, ...] = ()
        self._awaited: list[Request[Any]] = []
        self.placeholder, self.plot_area = Placeholder(), PlotArea(small)
        self.plot = self.plot_area.view
        self._forms = QStackedLayout(self)
        self._forms.addWidget(self.placeholder)
        self._forms.addWidget(self.plot_area)
        self.plot.dragged.connect(self._drag)
        self.plot.cell_clicked.connect(self.cell_clicked)
        session.request_progressed.connect(self._advance)

    @cached_property
    def grid(self) -> GridView:
        made = GridView()
        made.fitted.connect(self._limit_height)
        self._forms.addWidget(made)
        return made

    @cached_property
    def prose(self) -> ProseView:
        made = ProseView()
        self._forms.addWidget(made)
        return made

    @property
    def up_to_date(self) -> bool:
        return self.plot.up_to_date if isinstance(self.content, Plot) else self.placeholder.bar.isHidden()

    def show_view(self, view: View, analysis: Analysis, settled: bool, numbers: bool = False) -> None:
        """With `numbers`, a plot gives way to the table of what it draws."""
        subject = (analysis.inputs, analysis.shown.key, view.name, numbers)
        needs = view.needs(analysis)
        answered = [request in analysis.answers for request in (*needs, *view.wants(analysis))]
        state = (analysis.run, analysis.choices, answered, settled)
        if subject != self._subject:
            self.forget()
        elif self.content and (
            state == self._state or not (settled or self._follows(view, answered[: len(needs)]))
        ):
            return
        self._subject, self._state = subject, state
        self._awaited = [request for request in needs if request not in analysis.answers]
        errors = [self._session.request_errors.get(request) for request in self._awaited]
        if any(errors):
            self._fail(next(filter(None, errors)))
        elif self._awaited:
            self._wait(view)
        else:
            self._build(view, analysis, settled, numbers)

    def forget(self) -> None:
        self.content, self._subject, self._state = None, (), ()
        self.plot.clear()
        if "grid" in vars(self):
            self.grid.clear()

    def _follows(self, view: View, needs_answered: list[bool]) -> bool:
        """What needs a job waits for the end of a drag, as does a small plot that must be redrawn whole."""
        return view.follows_threshold and all(needs_answered) and (not self._small or self.plot.can_follow)

    def _build(self, view: View, analysis: Analysis, settled: bool, numbers: bool) -> None:
        try:
            content = view.build(analysis)
        except FourfoldError as error:
            self._fail(str(error))
            return
        self.placeholder.bar.hide()
        self.has_numbers = isinstance(content, Plot)
        self.content = content = content.numbers() if numbers and isinstance(content, Plot) else content
        if not isinstance(content, Grid):
            self._limit_height(ANY_HEIGHT)
        if isinstance(content, Plot):
            self._forms.setCurrentWidget(self.plot_area)
            self.plot.leads_to_cases = has_cases(analysis)
            (self.plot_area.show_plot if settled else self.plot.follow)(content)
        elif isinstance(content, Grid):
            self._forms.setCurrentWidget(self.grid)
            self.grid.show_grid(content)
        else:
            self._forms.setCurrentWidget(self.prose)
            self.prose.show_prose(content)

    def _wait(self, view: View) -> None:
        self.placeholder.wait(view.label, "Working this out…")
        self._give_way()

    def _fail(self, reason: str) -> None:
        self.placeholder.fail("This cannot be shown", reason)
        self._give_way()

    def _give_way(self) -> None:
        self.content, self.has_numbers = None, False
        self.plot.clear()
        self._limit_height(ANY_HEIGHT)
        self._forms.setCurrentWidget(self.placeholder)

    def _limit_height(self, height: int) -> None:
        """What the page has below a short table then comes right after it."""
        self.setMaximumHeight(height if isinstance(self.content, Grid) else ANY_HEIGHT)

    def _advance(self, request: Request[Any], done: float) -> None:
        if request in self._awaited[:1]:
            self.placeholder.advance(done)

    def _drag(self, value: float, settled: bool) -> None:
        if analysis := self._session.analysis:
            self._session.set_threshold(analysis.shown.key, Threshold(Rule.FIXED, value), settled)
