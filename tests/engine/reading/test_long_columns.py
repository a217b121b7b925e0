"""The quick ways through a long column give what the careful ones do."""

import datetime as dt
import random

import numpy as np
import pytest

from engine.reading.buffers import text_cells
from engine.reading.cells.spelling import spellings_of, tidy
from engine.recipe import Kind


def test_what_is_rare_in_a_long_column_is_still_seen(table_of):
    cells = ["NA"] * 3000 + ["1,234", "<0,5", "x", *(f"{at},5" for at in range(100))]
    column = table_of(cells).column("x")
    np.testing.assert_array_equal(column.values[3000:3004], [1.234, 0.45, np.nan, 0.5])


@pytest.mark.parametrize(
    "form", ["P{}", "id_{:x}-7", "2024-01-01 {1:02}:{2:02}:00", "2024-01-{3:02}", "{}e1", "{:05}"]
)
def test_long_machine_written_columns_read_as_any_other(table_of, form):
    cells = [form.format(at * 7 % 6000, at % 24, at % 60, 1 + at % 28) for at in range(6000)]
    quick, careful = (table_of([cells[0] + pad, *cells[1:]]).column("x") for pad in ("", " "))
    assert (quick.kind, quick.levels) == (careful.kind, careful.levels)
    np.testing.assert_array_equal(quick.values, careful.values)


@pytest.mark.parametrize(
    "form",
    [
        *("%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%Y-%m-%dT%H:%M:%S%z", "%d.%m.%Y", "%d%b%Y:%H:%M:%S"),
        *("%A, %B %d, %Y", "%Y年%m月%d日", "%d-%b-%y"),
    ],
)
@pytest.mark.parametrize("padded", [True, False])
def test_dates_agree_with_the_standard_library(table_of, form, padded):
    generator = random.Random(form)
    zones = [dt.timezone(dt.timedelta(minutes=each)) for each in (0, 330, -210, -30)]
    cells = [
        dt.datetime.fromtimestamp(generator.randrange(2 * 10**9), generator.choice(zones)).strftime(form)
        for _ in range(1500)
    ]
    moments = [dt.datetime.strptime(cell, form) for cell in cells]
    expected = [each.replace(tzinfo=None) - (each.utcoffset() or dt.timedelta()) for each in moments]
    column = table_of([cell if padded else cell.removeprefix("0") for cell in cells]).column("x")
    assert column.values.tolist() == expected


def test_days_and_times_that_do_not_exist_are_pointed_out(table_of):
    wrong = ["29/02/2023", "31/04/2024", "00/01/2024", "13/13/2024", "01/01/0000", "01/01/2024 24:00"]
    wrong += ["01/01/2024 10:60", "01/01/2024 10:00:60", "20241301", "18990101"]
    column = table_of(["29/02/2024", "٣١/١٢/2024", *wrong], kind=Kind.DATE, day_first=True).column("x")
    assert column.values[:2].tolist() == [dt.datetime(2024, 2, 29), dt.datetime(2024, 12, 31)]
    assert [cell.text for cell in column.odd_cells] == wrong


@pytest.mark.parametrize("marks", [",.", ".,"])
@pytest.mark.parametrize("decimals", [0, 2, 3])
def test_grouped_numbers_keep_their_values(table_of, marks, decimals):
    generator = np.random.default_rng(decimals)
    values = (generator.lognormal(9, 3, 1500) * generator.choice([-1, 1], 1500)).round(decimals)
    cells = [f"{value:,.{decimals}f}".translate(str.maketrans(",.", marks)) for value in values]
    np.testing.assert_array_equal(table_of(cells, decimal_mark=marks[1]).column("x").values, values)


def test_many_spellings_are_tidied_as_few_are():
    generator = random.Random(3)
    cells = [
        "".join(generator.choices("ab1  \"'=\t\n\0\u00a0Ａ’", k=generator.randrange(5))) for _ in range(5000)
    ]
    spellings = spellings_of(text_cells(cells))
    assert [spellings.texts[code] for code in spellings.codes] == [*map(tidy, cells)]
