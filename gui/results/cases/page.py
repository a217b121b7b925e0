"""Lists each row with its truth, score and verdict, to sort, filter and save."""

from dataclasses import replace

from engine.analysis import Analysis
from engine.presentation.phrases import joined
from engine.presentation.subject import subject
from engine.presentation.threshold_words import positive_means
from engine.wording import counted
from gui.export.actions import save_rows
from gui.forms.arranging import fill, row
from gui.results.cases.filters import Filters
from gui.results.cases.listing import Listing, list_cases
from gui.results.controls import Controls
from gui.results.latest import Latest
from gui.results.page import Page
from gui.results.row_table import RowTable
from gui.results.sentence import Sentence
from gui.session import Session
from gui.widgets import button, tooltip


class CasesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.listing: Listing | None = None
        self._analysis: Analysis | None = None
        self._order = ("", False)
        self._state: tuple[object, ...] = ()
        self._settled = True
        self._latest = Latest(self, session.jobs, self._show, self._fail)
        self.filters = Filters()
        self.table = RowTable("Cases")
        self.sentence = Sentence()
        self.controls = Controls(session)
        self.copy_button = button("Copy", self.copy, glyph="copy")
        self.copy_button.setToolTip(tooltip("Copy the selected rows, or all that are listed."))
        self.save_button = button("Save rows", self.save, glyph="download-simple")
        self.save_button.setToolTip(tooltip("Save the rows that are listed, for Excel or as CSV."))
        self.table.sort_asked.connect(self._sort_by)
        self.table.allow_sorting()
        self.filters.changed.connect(self._list)
        foot = row(self.controls, None, self.copy_button, self.save_button, spacing=6)
        fill(self, self.filters, self.table, self.sentence, foot, spacing=6, grow=self.table)

    @property
    def up_to_date(self) -> bool:
        return not self._latest.busy

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        if self._analysis and _rows_of(analysis) != _rows_of(self._analysis):
            self.forget()
        self.filters.offer(analysis.predictions.classes)
        self._analysis, self._settled = analysis, settled
        self.controls.offer(("training_rows",), analysis)
        self._list()

    def show_cell(self, truth: int, called: int) -> None:
        self.filters.show_cell(truth, called)

    def forget(self) -> None:
        self._latest.stop()
        self.listing, self._analysis, self._state = None, None, ()
        self.table.clear()
        self.sentence.say("Listing the rows…")

    def copy(self) -> None:
        self.table.copy_rows()

    def save(self) -> None:
        if self.listing and self._analysis and self.save_button.isEnabled():
            name = f"Cases, {self._analysis.shown.name}"
            save_rows(self, self.session.jobs, name, self.listing.cases.columns, self.listing.positions)

    def _list(self) -> None:
        if not self._analysis:
            return
        wanted = replace(self.filters.wanted, sorted_by=self._order[0], descending=self._order[1])
        if (state := (self._analysis.choices.thresholds, wanted)) != self._state:
            self._state = state
            self._latest.start(list_cases, self._analysis, wanted)
        self._allow_export()

    def _sort_by(self, place: int) -> None:
        name = self.table.rows.columns[place].name
        self._order = (name, self._order == (name, False))
        self.table.scrollToTop()
        self._list()

    def _show(self, listing: Listing) -> None:
        assert self._analysis
        self.listing = listing
        self.table.show_rows(listing.cases.columns, listing.positions, listing.wrong)
        self.table.mark_sorted(listing.sorted_column, self._order[1])
        self.sentence.say_steadily(_sentence(self._analysis, listing), self._settled)
        self._allow_export()

    def _fail(self, message: str) -> None:
        self.listing = None
        self.table.clear()
        self.sentence.say(message)
        self._allow_export()

    def _allow_export(self) -> None:
        listed = self.listing is not None and len(self.listing.positions) > 0
        for action in (self.copy_button, self.save_button):
            action.setEnabled(listed and self.up_to_date and not self.session.stale)


def _rows_of(analysis: Analysis) -> tuple[object, ...]:
    return (analysis.run, analysis.shown.key, analysis.choices.training_rows)


def _sentence(analysis: Analysis, listing: Listing) -> str:
    shown = subject(analysis, training_rows=analysis.choices.training_rows)
    listed, total = len(listing.positions), len(listing.cases)
    repeated = any(column.name == "Repeat" for column in listing.cases.columns)
    entries = counted(total, "entry", "entries") if repeated else counted(total, "row")
    wrong = int(listing.wrong[listing.positions].sum())
    return joined(
        f"Listing {f'{listed:,} of ' * (listed < total)}{entries}, with {counted(wrong, 'mistake')}.",
        "Each row is listed once for each repeat." * repeated,
        positive_means(shown),
        shown.context,
    )
