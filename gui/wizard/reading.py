"""The wizard's table, kept in step with the user's choices on how to read it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.jobs import Job
from engine.notes import FourfoldError
from engine.reading.read import first_lines, preview_table, read_pasted, read_table, revise_table, sheet_names
from engine.reading.recode import recoded
from engine.recipe import ColumnRule, Correction, Layout, PartOfColumn, Recipe
from engine.table import Table
from gui.jobs import Jobs, Task

# A smaller file is read whole as quickly as its preview would be.
_PREVIEW_FROM_BYTES = 500_000


class Reading(QObject):
    """`table` is None until the whole file is read with the present layout; `shown` may be its first rows."""

    changed = Signal()
    progressed = Signal(float, str)

    def __init__(self, jobs: Jobs, source: Path | str | None, table: Table | None, parent: QObject) -> None:
        super().__init__(parent)
        gone = table is not None and isinstance(source, Path) and not source.is_file()
        self.source = None if gone else source
        self.table = self.shown = table
        self.recipe = table.recipe if table else Recipe()
        self.error = ""
        self.lines: tuple[str, ...] = ()
        self.sheets: tuple[str, ...] = ()
        self._jobs = jobs
        self._task: Task | None = None
        self._lines_task: Task | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def begin(self) -> None:
        if self.table:
            self._fetch_lines()
        else:
            self.read_again()

    def read_again(self) -> None:
        self.table = self.shown = None
        self._start(_read, self.source, self.recipe)
        self._fetch_lines()

    def lay_out(self, layout: Layout) -> None:
        """Another layout has other rows, so what refers to rows cannot stay. Another sheet starts afresh."""
        rules = self.recipe.rules if layout.sheet == self.recipe.layout.sheet else ()
        self.recipe = Recipe(layout, rules)
        self.read_again()

    def revise(self, **changes: Any) -> None:
        recipe = replace(self.recipe, **changes)
        if self.table and recipe != self.recipe:
            self.recipe = recipe
            self._start(_revised, self.source, self.table, recipe)

    def rule(self, name: str) -> ColumnRule:
        return next((rule for rule in self.recipe.rules if rule.column == name), ColumnRule(name))

    def rules(self, names: Iterable[str]) -> list[ColumnRule]:
        known = {rule.column: rule for rule in self.recipe.rules}
        return [known.get(name) or ColumnRule(name) for name in names]

    def set_rules(self, rules: Iterable[ColumnRule]) -> None:
        merged = {rule.column: rule for rule in (*self.recipe.rules, *rules)}
        self.revise(rules=tuple(rule for name, rule in merged.items() if rule != ColumnRule(name)))

    def change_rules(self, names: Iterable[str], **changes: Any) -> None:
        self.set_rules(replace(rule, **changes) for rule in self.rules(names))

    def correct(self, column: str, row_number: int, text: str | None) -> None:
        """None brings back what the file holds."""
        kept = [c for c in self.recipe.corrections if (c.column, c.row_number) != (column, row_number)]
        self.revise(corrections=(*kept, *([] if text is None else [Correction(column, row_number, text)])))

    def derive(self, part: PartOfColumn | None) -> None:
        self.revise(derived=(part,) if part else ())

    def stop(self) -> None:
        if self._task:
            self._task.stop()
            self._fail("Reading was stopped.")

    def forget_error(self) -> None:
        self.error = ""
        self.changed.emit()

    def close(self) -> None:
        for task in filter(None, (self._task, self._lines_task)):
            task.stop()

    def _start(self, *work: Any) -> None:
        if self._task:
            self._task.stop()
        self.error = ""
        self._task = self._jobs.start(
            *work,
            done=self._take,
            failed=self._fail,
            progress=self.progressed.emit,
            partial=self._preview,
            owner=self,
        )
        self.changed.emit()

    def _preview(self, table: Table) -> None:
        self.shown = table
        self.changed.emit()

    def _take(self, table: Table) -> None:
        self._task, self.table, self.shown, self.recipe = None, table, table, table.recipe
        self.changed.emit()

    def _fail(self, message: str) -> None:
        """A change that cannot be made is taken back, so the choices on show are always the table's."""
        self._task, self.error = None, message
        if self.table:
            self.recipe = self.table.recipe
        self.changed.emit()

    def _fetch_lines(self) -> None:
        def take(found: tuple[tuple[str, ...], tuple[str, ...]]) -> None:
            self.lines, self.sheets = found
            self.changed.emit()

        if self._lines_task:
            self._lines_task.stop()
        if self.source is not None:
            self._lines_task = self._jobs.start(
                _lines,
                self.source,
                self.recipe.layout,
                done=take,
                failed=lambda _: take(((), ())),
                owner=self,
            )


def _read(job: Job, source: Path | str, recipe: Recipe) -> Table:
    """Another layout may bring other columns, so of the recipe only the rules that still fit are kept."""
    bare = Recipe(recipe.layout)
    if isinstance(source, str):
        table = job.call(read_pasted, job, source, bare)
    else:
        if source.is_file() and source.stat().st_size >= _PREVIEW_FROM_BYTES:
            job.publish(job.call(preview_table, job, source, bare))
        table = job.call(read_table, job, source, bare)
    rules = tuple(rule for rule in recipe.rules if rule.column in table.by_name)
    with suppress(FourfoldError):
        return revise_table(job, source, table, replace(bare, rules=rules)) if rules else table
    return table


def _revised(job: Job, source: Path | str | None, table: Table, recipe: Recipe) -> Table:
    if source is None:
        return job.call(recoded, table, recipe)
    revised = revise_table(job, source, table, recipe)
    if revised.source.sha256 != table.source.sha256:
        raise FourfoldError(
            f"{table.source.name} has changed since it was read. Open it again to go on with it."
        )
    return revised


def _lines(job: Job, source: Path | str, layout: Layout) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The raw lines and the sheets, which can be had even where no table is found."""
    sheets = job.call(sheet_names, source) if isinstance(source, Path) else ()
    return job.call(first_lines, source, layout), sheets
