"""The ways to read a table.

The window imports this module only to name its functions as tasks, so what needs Arrow is imported in them.
"""

from pathlib import Path

from engine.jobs import Job
from engine.reading.recode import can_recode, recoded
from engine.recipe import Layout, Recipe
from engine.table import Table


def read_table(job: Job, path: Path, recipe: Recipe = Recipe()) -> Table:
    return _read(job, Path(path), recipe)


def read_pasted(job: Job, text: str, recipe: Recipe = Recipe()) -> Table:
    return _read(job, text, recipe)


def preview_table(job: Job, path: Path, recipe: Recipe = Recipe()) -> Table:
    """The first rows and columns, whether or not they meet the recipe's conditions."""
    from engine.reading.building import start_of_table

    return start_of_table(job, Path(path), recipe)


def revise_table(job: Job, origin: Path | str, table: Table, recipe: Recipe) -> Table:
    """The table under a changed recipe. The file, or the pasted text, is read again only if need be."""
    if can_recode(table, recipe):
        return job.call(recoded, table, recipe)
    return job.call(_read, job, origin, recipe)


def read_like(job: Job, path: Path, first: Table, layout: Layout = Layout()) -> Table:
    """A second file with the first one's recipe, names and spellings. Its layout is its own."""
    from engine.reading.building import table_like

    return table_like(job, Path(path), first, layout)


def sheet_names(path: Path) -> tuple[str, ...]:
    from engine.reading.formats import opening

    return opening.sheet_names(path)


def first_lines(origin: Path | str, layout: Layout) -> tuple[str, ...]:
    from engine.reading.formats import opening

    return opening.first_lines(origin, layout)


def _read(job: Job, origin: Path | str, recipe: Recipe) -> Table:
    from engine.reading.building import whole_table

    return whole_table(job, origin, recipe)
