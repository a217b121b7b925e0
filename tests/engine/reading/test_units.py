import pytest

from engine.recipe import Kind
from engine.table import OddCell
from tests.engine.reading.shown import codes, note, texts

BARE = [str(value) for value in range(40, 90, 2)]


@pytest.fixture
def table_with(read):
    def build(name, cells):
        return read(
            "\n".join([f"id\t{name}\tz", *(f"{at}\t{cell}\t{at % 2}" for at, cell in enumerate(cells))])
        )

    return build


@pytest.mark.parametrize(
    ("name", "usual", "others"),
    [
        ("Age (years)", BARE, ["48 months"]),
        ("age", BARE, ["48 months"] * 20),
        ("age", [f"{each} months" for each in BARE], ["2", "3"]),
        ("weight", BARE, ["150 lb"]),
        ("loss_ml", BARE, ["1.5 L", "2 l"]),
        ("crp (mg/L)", BARE, ["50 mg/dL"]),
        ("delay", [f"{each} min" for each in BARE], ["2 h", "3 H"]),
    ],
)
def test_a_cell_in_another_unit_than_the_columns_is_pointed_out(table_with, name, usual, others):
    table = table_with(name, usual + others)
    assert texts(table.columns[1]) == BARE + [""] * len(others)
    assert [cell.text for cell in table.columns[1].odd_cells] == others
    assert "in another unit" in note(table, "odd-cells").text


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Age (years)", "150 yrs"),
        ("age", "150 Jahre"),
        ("crp_mg_dl", "150 mg/dL"),
        ("delay [min]", "150 minutes"),
        ("sodium (mmol/L)", "150 H"),
        ("ALT (U/L)", "150 IU/L"),
        ("TSH (mIU/L)", "150 µIU/mL"),
        ("pulse (bpm)", "150/min"),
        ("Follow-up (months)", "150m"),
        ("fev1", "150 L"),
    ],
)
def test_the_headings_own_unit_or_a_flag_changes_nothing(table_with, name, cell):
    table = table_with(name, [*BARE, cell])
    assert (texts(table.columns[1]), codes(table)) == ([*BARE, "150"], [])


@pytest.mark.parametrize("share", [2, 5])
@pytest.mark.parametrize(
    ("name", "unit"),
    [("Dose per day", "mg"), ("Urine 24 hr", "ml"), ("Walk 6 min", "m"), ("sbp_min", "mmHg")],
)
def test_the_last_word_of_a_heading_need_not_be_its_unit(table_with, name, unit, share):
    table = table_with(name, [f"{each} {unit}" if at % (share + 1) else each for at, each in enumerate(BARE)])
    assert (texts(table.columns[1]), table.columns[1].unit, codes(table)) == (BARE, unit, [])


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Stay (days)", ["4d", "5d", "6d", *BARE], ["4", "5", "6", *BARE]),
        ("eos", ["0", "1", "8%", "1"], [*"0181"]),
    ],
)
def test_a_short_unit_on_some_cells_leaves_a_column_numeric(table_with, name, cells, expected):
    assert texts(table_with(name, cells).columns[1]) == expected


def test_a_unit_on_a_few_ordinary_values_is_asked_about(table_with):
    table = table_with("weight", [*BARE, "70 kg"])
    assert (texts(table.columns[1]), codes(table)) == ([*BARE, "70"], ["unit-on-few-cells"])


def test_a_unit_on_every_cell_overrules_the_heading(table_with):
    column = table_with("sbp_min", [f"{each} mmHg" for each in BARE]).columns[1]
    assert (texts(column), column.unit) == (BARE, "mmHg")


def test_bands_under_a_heading_with_a_unit_stay_categories(table_with):
    assert table_with("age", ["<30", "30-50", ">50", "30s"] * 5).columns[1].kind is Kind.CATEGORY


def test_percentages_typed_among_stored_shares_take_their_scale(table_with):
    table = table_with("ef", [f"0.{each}" for each in BARE] + [">55%", "50%"])
    assert table.columns[1].values.tolist() == [int(each) / 100 for each in BARE] + [0.555, 0.5]
    assert not table.columns[1].unit


@pytest.mark.parametrize(
    ("cells", "unit"),
    [
        ("12%|7.5 %|3%", "%"),
        ("12 mg/dL|7.5mg/dl|3", "mg/dL"),
        ("12kg|7.5|3", "kg"),
        ("$12|$7.50|$3", "$"),
        ("12 €|7,5 €|3 €", "€"),
        ("12 years|7.5 years|3 year", "years"),
        ("12岁|7.5岁|3岁", "岁"),
        ("12yo|7.5 years|3 yrs", "yo"),
        ("12 °C|7.5°C|3", "°C"),
        ("12 x10^9/L|7.5 x10^9/L|3 x10^9/L", "x10^9/L"),
        ("12 Jahre|7,5 Jahre|3 Jahre", "Jahre"),
    ],
)
def test_one_unit_is_set_aside(table_of, cells, unit):
    column = table_of(cells).column("x")
    assert (texts(column), column.unit) == (["12", "7.5", "3"], unit)


def test_a_cell_in_another_unit_is_not_taken_at_its_face_value(table_of):
    column = table_of([f"{60 + at} kg" for at in range(20)] + ["150 lb"]).column("x")
    assert column.odd_cells == (OddCell(21, "150 lb"),)


def test_several_units_are_named_as_the_cause(table_of):
    table = table_of([f"{at} {unit}" for at in range(1, 15) for unit in ("kg", "lb")])
    assert note(table, "mixed-column").detail == "It holds 'kg' and 'lb'."


def test_a_share_among_percentages_is_pointed_out(table_of):
    column = table_of([f"{at}%" for at in range(10, 40)] + ["0.35"]).column("x")
    assert column.odd_cells == (OddCell(31, "0.35"),)
