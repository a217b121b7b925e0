"""The tabs, the threshold and the notes, kept in step with the session."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QStackedLayout, QStackedWidget, QWidget

from engine.analysis import Analysis
from engine.presentation.summary import SUMMARY_TAB
from engine.presentation.tabs import TABS
from gui.forms.arranging import fill, rule
from gui.forms.tab_order import follow_layout
from gui.results.cases.page import CasesPage
from gui.results.classify.page import ClassifyPage
from gui.results.notes import NotesStrip
from gui.results.page import Page, has_cases
from gui.results.picker import Tabs
from gui.results.picture import warm_up_drawing
from gui.results.plain_table import PlainTable
from gui.results.standing import Absence, StandingBanner
from gui.results.summary_page import SummaryPage
from gui.results.threshold_bar import ThresholdBar
from gui.results.turns import TURNS
from gui.results.view_page import ViewPage
from gui.session import Session
from gui.widgets import tell

# A held arrow key settles many thresholds a second, and only the last is worth a bootstrap.
_MILLISECONDS_BEFORE_REQUESTS = 150
_LEAST_PAGE_HEIGHT = 240

_MAKERS: dict[str, Callable[[Session], Page]] = {
    **{tab.name: partial(ViewPage, tab=tab) for tab in TABS},
    SUMMARY_TAB.name: SummaryPage,
    "cases": CasesPage,
    "classify": ClassifyPage,
}


class ResultsPane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "surface")
        self._session = session
        self._pages: dict[str, Page] = {}
        self._filled: set[Page] = set()
        self._source_name = ""
        self.tabs = Tabs("Results")
        self.bar = ThresholdBar(session)
        self.banner = StandingBanner(session)
        self.notes = NotesStrip()
        self.absence = Absence(session)
        self._stack = QStackedWidget()
        # A page gives way to banners and notes, so that they never make the window grow.
        self._stack.setMinimumHeight(_LEAST_PAGE_HEIGHT)
        self._results, body = QWidget(), QWidget()
        parts = (self.banner, self.bar, rule(), self._stack, self.notes)
        fill(body, *parts, grow=self._stack).setContentsMargins(16, 8, 16, 10)
        fill(self._results, self.tabs, rule(), body, spacing=0, grow=body)
        self._states = QStackedLayout(self)
        self._states.addWidget(self.absence)
        self._states.addWidget(self._results)
        self._asking = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_REQUESTS)
        self._asking.timeout.connect(self._ask)
        self.tabs.picked.connect(self._turn)
        for keys, by in (
            (QKeySequence.StandardKey.NextChild, 1),
            (QKeySequence.StandardKey.PreviousChild, -1),
        ):
            QShortcut(keys, self._results, partial(self.tabs.step, by))
        session.analysis_changed.connect(self._take_results)
        session.choices_changed.connect(self._follow_choices)
        session.answers_changed.connect(self._refresh)
        session.inputs_changed.connect(self._refresh)
        self._settled = True
        self._take_results()
        TURNS.start(self, self._warm_up())

    @property
    def page(self) -> Page:
        return self._page(self.tabs.current)

    def _page(self, name: str) -> Page:
        """Each is made when it is first wanted."""
        if name not in self._pages:
            page = self._pages[name] = _MAKERS[name](self._session)
            page.turned.connect(self._turn)
            page.cell_clicked.connect(self._show_cases)
            page.run_started.connect(partial(self.tabs.pick, SUMMARY_TAB.name))
            page.view_asked.connect(self._show_view)
            self._stack.addWidget(page)
        return self._pages[name]

    def copy_current(self) -> None:
        if self._can_export():
            self.page.copy()

    def save_current(self) -> None:
        if self._can_export():
            self.page.save()

    def focusNextPrevChild(self, forward: bool) -> bool:
        follow_layout(self)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif not (isinstance(focused, PlainTable) and focused.selectionModel().hasSelection()):
            self.copy_current()
        elif self._can_export():
            focused.copy_rows()

    def _warm_up(self) -> Iterator[None]:
        """Does the work that is slow the first time while the user is still choosing a file."""
        self._page(SUMMARY_TAB.name).ensurePolished()
        yield
        yield from warm_up_drawing()

    def _can_export(self) -> bool:
        if self._session.stale:
            tell(self, "These results are out of date", "Run again, so that they match the settings.")
        return self._analysis() is not None and not self._session.stale

    def _analysis(self) -> Analysis | None:
        analysis = self._session.analysis
        return analysis if analysis and analysis.predictions.scores else None

    def _take_results(self) -> None:
        analysis, self._settled = self._analysis(), True
        self._forget_hidden(analysis is None)
        self._states.setCurrentWidget(self._results if analysis else self.absence)
        if analysis and analysis.inputs.table.source.name != self._source_name:
            # Other data start with their notes, whichever tab the last were left on.
            self._source_name = analysis.inputs.table.source.name
            self.tabs.pick(SUMMARY_TAB.name)
        self._turn()

    def _follow_choices(self, settled: bool) -> None:
        self._settled = settled
        self._forget_hidden()
        self._refresh()

    def _forget_hidden(self, all_hidden: bool = False) -> None:
        """Until something changes, a page keeps what it shows, and so comes back at once."""
        kept = None if all_hidden else self._stack.currentWidget()
        for page in self._filled - {kept}:
            self._filled.remove(page)
            page.forget()

    def _turn(self) -> None:
        if not self._settled:
            # What was being dragged is gone, and will get no release.
            self._settled = True
            self._session.choose()
        self._refresh()
        self._ask()

    def _refresh(self) -> None:
        analysis = self._analysis()
        if analysis is None:
            return
        if self._settled:
            self._choose_page(analysis)
            self._asking.start()
        else:
            self._asking.stop()
        self.bar.reflect(analysis, self._settled)
        self.page.refresh(analysis, self._settled)

    def _choose_page(self, analysis: Analysis) -> None:
        labels = {tab.name: tab.label for tab in TABS if tab.views_of(analysis)}
        if has_cases(analysis):
            labels |= {"cases": "Cases", "classify": "Classify"}
        self.tabs.offer(labels)
        page = self.page
        self._stack.setCurrentWidget(page)
        self._filled.add(page)
        notes = () if isinstance(page, SummaryPage) else analysis.notes
        self.notes.show_notes(notes)
        self.notes.setVisible(bool(notes))

    def _ask(self) -> None:
        if analysis := self._analysis():
            self._session.request(self.page.requests(analysis))

    def _show_view(self, name: str) -> None:
        self.tabs.pick(next(tab.name for tab in TABS if any(view.name == name for view in tab.views)))
        if isinstance(self.page, ViewPage):
            self.page.picker.pick(name)

    def _show_cases(self, truth: int, verdict: int) -> None:
        if isinstance(self.page, SummaryPage):
            # Its matrix is always of the held-out rows.
            self._session.choose(training_rows=False)
        self.tabs.pick("cases")
        if isinstance(self.page, CasesPage):
            self.page.show_cell(truth, verdict)
