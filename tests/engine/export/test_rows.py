import csv
from datetime import datetime

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from engine.export.formats import row_sheet
from engine.export.rows import write_rows
from engine.jobs import Job, Stopped
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.table import Column
from tests.engine.export.exported import ALPHABETS, MARKUP
from tests.tables import make_column

TEXTS = [*MARKUP, *ALPHABETS, "007", " padded ", "_x0041_", 'a, "b"\nc', "@SUM(A1)"]


def in_excel(path):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def in_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_excel_keeps_text_as_text_in_cells_and_headings(tmp_path):
    write_rows(Job(), [make_column(name, TEXTS) for name in MARKUP], tmp_path / "a.xlsx")
    assert in_excel(tmp_path / "a.xlsx") == [list(MARKUP), *([text] * len(MARKUP) for text in TEXTS)]
    assert {cell.data_type for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row} == {
        "s"
    }


def test_csv_disarms_formulas_and_leaves_all_else(tmp_path):
    texts = [*TEXTS, "-1", "+", "-2+3"]
    write_rows(Job(), [make_column("=A1", texts)], tmp_path / "a.csv")
    disarmed = [f"'{text}" if text in ("=1+1", "@SUM(A1)", "-2+3") else text for text in texts]
    assert [row[0] for row in in_csv(tmp_path / "a.csv")] == ["'=A1", *disarmed]
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@given(st.lists(st.floats(allow_infinity=False), min_size=1, max_size=20), st.randoms())
def test_numbers_come_back_with_all_their_digits_in_the_order_asked_for(tmp_path_factory, numbers, random):
    folder, order = tmp_path_factory.mktemp("rows"), random.sample(range(len(numbers)), len(numbers))
    columns = [make_column("x", numbers), make_column("row", range(len(numbers)))]
    # XlsxWriter stores 16 digits, one more than Excel keeps. 17 digits are exact.
    for name, read, digits in (("a.csv", in_csv, 17), ("a.xlsx", in_excel, 16)):
        write_rows(Job(), columns, folder / name, np.array(order))
        back = [[np.nan if cell == "" else float(cell) for cell in row] for row in read(folder / name)[1:]]
        np.testing.assert_array_equal(back, [[float(f"{numbers[at]:.{digits}g}"), at] for at in order])


def test_excel_gets_real_dates_and_text_for_what_it_has_no_number_for(tmp_path):
    dates = np.array(["2024-02-29T13:30:05", "NaT", "1899-05-01"], "datetime64[s]")
    columns = [
        Column("when", Kind.DATE, dates),
        make_column("x", [np.inf, 1, np.nan]),
        make_column("s", ["", "a", "\x01"]),
    ]
    write_rows(Job(), columns, tmp_path / "a.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[1:] == [
        (datetime(2024, 2, 29, 13, 30, 5), "inf", None),
        (None, 1, "a"),
        ("1899-05-01", None, r"\x01"),
    ]


def test_rows_written_in_several_parts_join_up(tmp_path, monkeypatch):
    monkeypatch.setattr(row_sheet, "_CELLS_AT_ONCE", 100)
    write_rows(Job(), [make_column("x", range(250))], tmp_path / "a.xlsx")
    assert in_excel(tmp_path / "a.xlsx")[1:] == [[number] for number in range(250)]


@pytest.mark.parametrize(("name", "read"), [("a.csv", in_csv), ("a.xlsx", in_excel)])
def test_a_filter_that_leaves_no_row_gives_the_headings(tmp_path, name, read):
    write_rows(Job(), [make_column("x", [1]), make_column("s", ["a"])], tmp_path / name, np.array([], int))
    assert read(tmp_path / name) == [["x", "s"]]


def test_more_rows_than_excel_holds_are_refused_and_not_cut_off(tmp_path):
    with pytest.raises(FourfoldError, match=r"at most 1,048,575 rows.*Save it as \.csv"):
        write_rows(Job(), [make_column("x", np.zeros(1_048_576))], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_stop_leaves_no_file_of_patients_behind(tmp_path):
    class Stopping(Job):
        def progress(self, done, text=""):
            raise Stopped

    with pytest.raises(Stopped):
        write_rows(Stopping(), [make_column("x", [1, 2])], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())
