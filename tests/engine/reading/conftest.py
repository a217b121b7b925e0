import pytest
import xlsxwriter

from engine.jobs import Job
from engine.reading.read import read_table
from engine.recipe import ColumnRule, Recipe


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, name="table.csv", **recipe: read_table(
        Job(), saved(content, name), Recipe(**recipe)
    )


@pytest.fixture
def workbook(tmp_path):
    """Writes sheets given as rows. `finish` gets the book before it is closed."""

    def write(finish=lambda book: None, name="book.xlsx", **sheets):
        with xlsxwriter.Workbook(tmp_path / name, {"default_date_format": "dd/mm/yyyy"}) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for at, row in enumerate(rows):
                    sheet.write_row(at, 0, row)
            finish(book)
        return tmp_path / name

    return write


@pytest.fixture
def table_of(read):
    """A table whose column x holds these cells."""

    def build(cells, separator="\t", **rule):
        cells = cells.split("|") if isinstance(cells, str) else cells
        rows = [f"{at}{separator}{cell}{separator}{at % 7}" for at, cell in enumerate(cells, 1)]
        return read("\n".join([separator.join("nxz"), *rows]), rules=(ColumnRule("x", **rule),))

    return build
