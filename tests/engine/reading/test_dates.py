import datetime as dt

import pytest

from engine.jobs import Job
from engine.reading.read import read_table
from engine.recipe import Kind
from engine.table import OddCell
from tests.engine.reading.shown import codes, texts


@pytest.mark.parametrize(
    "cells",
    [
        "2024-03-04|2024-12-31",
        "2024/3/4|2024/12/31",
        "04/03/2024|31/12/2024",
        "3/4/24|12/31/24",
        "4.3.2024|31.12.2024",
        "04-Mar-24|31-DEC-24",
        "04MAR2024|31DEC2024",
        "March 4, 2024|Tue, Dec 31st 2024",
        "4. März 2024|31. Dezember 2024",
        "4 marzo 2024|31 dicembre 2024",
        "04.03.2024 г.|31.12.2024 г.",
        "04-mars-24|31-déc-24",
        "2024年3月4日|2024年12月31日",
        "2024-03-04T01:00:00+01:00|12/31/2024 12:00 AM",
    ],
)
def test_dates_in_the_usual_spellings(table_of, cells):
    table = table_of(cells)
    assert (table.column("x").kind, texts(table.column("x"))) == (Kind.DATE, ["2024-03-04", "2024-12-31"])
    assert codes(table) == []


def test_an_unclear_order_of_day_and_month_is_asked_about_and_can_be_settled(table_of, read):
    assert codes(table_of("01/02/2024|03/04/2024")) == ["ambiguous-date-order"]
    chosen = table_of("01/02/2024|03/04/2024", day_first=False)
    beside = read("a,x\n12/31/2024,01/02/2024\n12/30/2024,03/04/2024\n")
    for table in (chosen, beside):
        assert (texts(table.column("x")), codes(table)) == (["2024-01-02", "2024-03-04"], [])


def test_an_impossible_date_is_pointed_out_and_a_serial_number_is_a_date(table_of):
    column = table_of("2024-01-01|2024-02-30|45292|2024-01-03|2024-01-04").column("x")
    assert (column.odd_cells, column.text(2)) == ((OddCell(2, "2024-02-30"),), "2024-01-01")


@pytest.mark.parametrize(
    ("cells", "asked"),
    [("45292||44100.5|45001", True), ("45292|45293|45294", False), ("45292|120000|38000", False)],
)
def test_numbers_that_may_be_a_sheets_dates_are_pointed_out_until_a_kind_is_chosen(table_of, cells, asked):
    assert ("may-be-dates" in codes(table_of(cells))) is asked
    assert not table_of(cells, kind=Kind.NUMBER).notes


@pytest.mark.parametrize(
    "cell",
    [
        *("15-MAR-24 01.05.00.000000 PM", "2024/03/15 2:05:00 PM GMT+1", "15/3/2024 1:05:00 p. m."),
        *("3/15/2024 1305", "15.03.2024 13.05", "20240315130500", "2024-03-15T18:35+0530"),
    ],
)
def test_times_in_the_usual_spellings(read, cell):
    assert (
        texts(read(f"n,admitdate\n1,{cell}\n2,{cell}\n").column("admitdate")) == ["2024-03-15 13:05:00"] * 2
    )


def test_a_candidates_number_is_no_date(read):
    assert read("candidate,x\n20001,1\n20005,2\n").column("candidate").kind is Kind.NUMBER


@pytest.mark.parametrize(
    ("name", "years"),
    [
        ("dob", [1928, 1935, 1952, 1961]),
        ("Date of birth", [1936, 1960, 1984, 2003, 2021]),
        ("born", [1995, 2009, 2024]),
        ("dob", [2023, 2024, 2026]),
        ("review", [2028, 2035, 1952]),
    ],
)
def test_two_digit_years_of_birth_do_not_lie_in_the_future(read, name, years):
    table = read(f"n,{name}\n" + "".join(f"1,03/14/{year % 100:02}\n" for year in years))
    assert texts(table.column(name)) == [f"{year}-03-14" for year in years]


def test_a_short_year_in_front_is_noticed_and_can_be_overruled(table_of):
    table = table_of("24-03-04|24-03-15|23-12-30")
    assert texts(table.column("x")) == ["2024-03-04", "2024-03-15", "2023-12-30"]
    assert codes(table) == ["ambiguous-date-order"]
    assert table_of("24-03-04|24-03-15|23-12-30", day_first=True).column("x").text(0) == "2004-03-24"


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("swapped", [True, False])
def test_days_and_months_that_a_sheet_swapped_are_swapped_back(workbook, form, swapped):
    days = [dt.date(2024, 3, day) for day in range(1, 29)]
    if swapped:
        cells = [day.strftime(form) if day.day > 12 else dt.date(2024, day.day, 3) for day in days]
    else:
        cells = [day.strftime(form) if day.day > 20 else day for day in days]
    table = read_table(Job(), workbook(Data=[["n", "x"], *([1, cell] for cell in cells)]))
    assert texts(table.column("x")) == [*map(str, days)]
    assert codes(table) == ["ambiguous-date-order"] * swapped


@pytest.mark.parametrize("repeats", [1, 3000])
def test_a_databases_placeholder_is_offered_as_missing(table_of, repeats):
    cells = ["2024-03-04", "1900-01-01", "9999-12-31"] * repeats
    suspected = table_of(cells).column("x").suspected_codes
    assert suspected == ("1900-01-01", "9999-12-31")
    assert texts(table_of(cells, missing_codes=suspected).column("x"))[:3] == ["2024-03-04", "", ""]


def test_another_column_settles_the_order_however_far_down(read):
    table = read("a,x\n" + "01/02/2024,03/04/2024\n" * 300 + "01/25/2024,03/04/2024\n" * 300)
    assert (table.column("x").text(0), codes(table)) == ("2024-03-04", [])
