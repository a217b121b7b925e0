import pytest

from engine.notes import FourfoldError
from engine.recipe import Correction, Kind
from engine.table import OddCell
from tests.engine.reading.shown import codes, counts, note, texts


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,5|2,25|3", "1.5|2.25|3"),
        ("1,5|2.25|3", "1.5|2.25|3"),
        ("1,234|2,5|0,125", "1.234|2.5|0.125"),
        ("1,234|12,345.6|7", "1234|12345.6|7"),
        ("1.234|12.345,6|7", "1234|12345.6|7"),
        ("1.234.567|1.234|7", "1234567|1234|7"),
        ("1,234,567|1,234|7", "1234567|1234|7"),
        ("1 234,5|1\u00a0234|1\u202f000 000", "1234.5|1234|1000000"),
        ("1'234.5|1’000|12,34,567", "1234.5|1000|1234567"),
        ("1.234|2.345|3.456", "1.234|2.345|3.456"),
        ("−1.5|–2|+3|(4.5)|6-", "-1.5|-2|3|-4.5|-6"),
        ("1e3|2.5E-2|1,5E+02|.5|5.", "1000|0.025|150|0.5|5"),
        (" 1 |'2'|=\"3\"|'4|５.５|\u200b6", "1|2|3|4|5.5|6"),
        ("1|NA|n/a|?|.|-|NULL|#DIV/0!|NaN|not done|None|2.5", "1|||||||||||2.5"),
        ("0|1|n.d.|1|unbekannt|0|n.b.", "0|1||1||0|"),
        ("20 J.|21 Jahre|22 y/o|23", "20|21|22|23"),
        ("5.2 H|3.1|1.0 L|4.4*|2.2", "5.2|3.1|1|4.4|2.2"),
        ("<0.01|0.01|0.5|1000|>1000|≤2|< 5", "0.005|0.01|0.5|1000|1000.5|2|4.5"),
        ("<LOD|0.4|BLQ|2", "0.2|0.4|0.2|2"),
        ("41|42|43|44|45|46|47|48|49|50|90+", "41|42|43|44|45|46|47|48|49|50|90"),
        ("<0,5|0,7|1,2", "0.45|0.7|1.2"),
        ("0.5|00.7|01.2", "0.5|0.7|1.2"),
    ],
)
def test_numbers_as_people_write_them(table_of, cells, expected):
    column = table_of(cells).column("x")
    assert (column.kind, texts(column), column.odd_cells) == (Kind.NUMBER, expected.split("|"), ())


@pytest.mark.parametrize(
    ("separator", "cells", "first", "asks"),
    [
        (",", '"1,234"|"2,345"|950', 1234, True),
        ("\t", "1,234|2,345|3,456", 1234, True),
        (";", "1,234|2,345|3,456", 1.234, True),
        (";", "1.234|2.345|3.456", 1.234, False),
        (";", "1.234|2.345|950", 1234, True),
        (",", "1.234|2.345|950", 1.234, False),
        ("\t", "1.234|2.345|950", 1234, True),
        ("\t", "1.234|368.664|300", 1.234, False),
        ("\t", "1.234|2.345|3.456", 1.234, False),
    ],
)
def test_a_mark_that_could_be_either_is_asked_about(table_of, separator, cells, first, asks):
    table = table_of(cells, separator)
    assert (table.column("x").values[0], "ambiguous-decimal-mark" in codes(table)) == (first, asks)


@pytest.mark.parametrize(("other", "value"), [("0,5", 1.234), ("0.5", 1234)])
def test_other_columns_settle_the_mark(read, other, value):
    table = read(f"a\tb\n1,234\t{other}\n2,345\t{other}\n")
    assert (table.column("a").values[0], codes(table)) == (value, [])


@pytest.mark.parametrize(("mark", "value"), [(",", 1.234), (".", 1234)])
def test_the_user_settles_the_mark(table_of, mark, value):
    table = table_of("1,234|2,345", decimal_mark=mark)
    assert (table.column("x").values[0], codes(table)) == (value, [])


@pytest.mark.parametrize("typo", ["1.99.", "12O", "l2", "1,2,3", "3-4", "inf", "see notes", "12 13"])
def test_a_typo_is_pointed_out_by_row_and_kept_out_of_the_report(table_of, typo):
    table = table_of(["1.5", "2.5", typo, "4.5", "5.5"])
    assert table.column("x").odd_cells == (OddCell(3, typo),)
    assert texts(table.column("x")) == ["1.5", "2.5", "", "4.5", "5.5"]
    assert note(table, "odd-cells").detail == f"Row 3 holds '{typo}'."
    assert typo not in note(table, "odd-cells").text


def test_a_correction_replaces_the_typo(read):
    table = read("x,y\n1.5,a\n1.99.,b\n2,a\n3,b\n", corrections=(Correction("x", 2, "1.99"),))
    assert (texts(table.column("x")), codes(table)) == (["1.5", "1.99", "2", "3"], [])


@pytest.mark.parametrize(
    ("cells", "levels", "ordered"),
    [
        ("30-50|<30|>50", ("<30", "30-50", ">50"), True),
        ("10–19|5–9|20+", ("5–9", "10–19", "20+"), True),
        (">=65|<65", ("<65", ">=65"), True),
        ("0|1|2|3+", ("0", "1", "2", "3+"), True),
        ("1|2|3a|3b", ("1", "2", "3a", "3b"), False),
        ("1st|2nd|3rd", ("1st", "2nd", "3rd"), False),
        ("Mild|None|Severe", ("None", "Mild", "Severe"), True),
        ("High|Low|Medium", ("Low", "Medium", "High"), True),
        ("Stage IV|Stage I|Stage III", ("Stage I", "Stage III", "Stage IV"), True),
        ("++|neg|trace|+", ("neg", "trace", "+", "++"), True),
        ("High|Low|Other", ("High", "Low", "Other"), False),
        ("None|Cough|Fever", ("Cough", "Fever", "None"), False),
        ("None|1|2", ("1", "2", "None"), False),
        ("+|-", ("+", "-"), False),
        ("AA|Aa|aa", ("AA", "Aa", "aa"), False),
        ("T10|T2|T1", ("T1", "T2", "T10"), False),
        ("038.9|250.01|401.9|486", ("038.9", "250.01", "401.9", "486"), False),
        ("1,2|3|1,2,4", ("3", "1,2", "1,2,4"), False),
        ("01|02|10", ("01", "02", "10"), False),
        ("120/80|130/85", ("120/80", "130/85"), False),
        ("TRUE|FALSE", ("FALSE", "TRUE"), False),
        ("yes|no|unknown", ("no", "unknown", "yes"), False),
    ],
)
def test_categories_stay_categories(table_of, cells, levels, ordered):
    column = table_of(cells.split("|") * 4).column("x")
    assert (column.kind, column.levels, column.ordered) == (Kind.CATEGORY, levels, ordered)


@pytest.mark.parametrize(
    "stray", ["yes ", "YES", " Yes", "Yes.", "'Yes'", "Y", "y", "1", "true", "Yse", "yess"]
)
def test_stray_spellings_of_an_answer_are_one_class(table_of, stray):
    assert counts(table_of(["Yes", "No"] * 12 + [stray]).column("x")) == {"Yes": 13, "No": 12}


@pytest.mark.parametrize(
    ("common", "stray", "joined"),
    [
        ("malignant", "malignent", True),
        ("positive", "postive", True),
        ("positive", "positvie", True),
        ("microcytic", "macrocytic", False),
        ("ileum", "ilium", False),
        ("typical", "atypical", False),
        ("stage II", "stage III", False),
        ("group A", "group B", False),
        ("hypertension", "hypotension", False),
        ("grade1", "grade2", False),
    ],
)
def test_only_a_slip_of_the_finger_is_joined(table_of, common, stray, joined):
    table = table_of([common, "other"] * 12 + [stray])
    assert len(table.column("x").levels) == 3 - joined
    assert ("spellings-joined" in codes(table)) == joined


@pytest.mark.parametrize(
    ("usual", "other", "stray"),
    [
        *(("Hayır", "Evet", "HAYIR"), ("Não", "Sim", "Nao"), ("Sim", "Não", "S"), ("oui", "non", "O")),
        *(("Dead", "Alive", "died"), ("Dead", "Alive", "D"), ("guéri", "décédé", "gueri")),
        *(("1", "0", "1 - yes"), ("1", "0", "1 (died)")),
    ],
)
def test_an_outcome_typed_in_several_ways_has_two_classes(table_of, usual, other, stray):
    assert counts(table_of([usual, other] * 12 + [stray] * 6).column("x")) == {usual: 18, other: 12}


def test_a_dash_is_the_opposite_of_a_lone_answer(table_of):
    assert counts(table_of("died|-|-|Died").column("x")) == {"died": 2, "-": 2}
    assert counts(table_of("died|-|alive|died").column("x")) == {"died": 2, "alive": 1}


def test_words_and_digits_for_the_same_answers_get_one_style(table_of):
    assert counts(table_of(["yes", "no", "no", "no", "1", "1", "0"] * 3).column("x")) == {"yes": 9, "no": 12}


def test_a_non_answer_beside_yes_and_no_is_offered_as_missing(table_of):
    assert table_of(["yes", "no", "Unknown"] * 3).column("x").suspected_codes == ("Unknown",)
    assert table_of(["mild", "None", "severe"] * 3).column("x").suspected_codes == ()


def test_a_few_typos_among_ones_and_zeros_make_no_classes(table_of):
    column = table_of(["1", "0"] * 15 + ["O", "1?"]).column("x")
    assert column.odd_cells == (OddCell(31, "O"), OddCell(32, "1?"))


def test_many_words_leave_a_column_of_measurements_numeric(table_of):
    column = table_of([f"{at}.5" for at in range(20)] + ["clotted"] * 15 + ["QNS", "(1.7)"]).column("x")
    assert (column.kind, column.profile.missing, len(column.odd_cells)) == (Kind.NUMBER, 17, 16)


def test_numbers_with_lettered_ones_are_identifiers(table_of):
    cells = [*map(str, range(100, 300)), "207a", "207b", "208a"]
    assert texts(table_of(cells).column("x")) == cells


def test_a_month_and_year_are_no_unit(table_of):
    assert texts(table_of("1. März 2020|2. März 2020").column("x")) == ["2020-03-01", "2020-03-02"]


def test_choosing_the_kind_keeps_spellings_apart(table_of):
    assert table_of(["Yes", "No"] * 12 + ["Y"], kind=Kind.CATEGORY).column("x").levels == ("No", "Y", "Yes")


@pytest.mark.parametrize("rows", [3, 100])
def test_a_word_among_ones_and_zeros_is_its_digit(table_of, rows):
    column = table_of(["1", "0"] * rows + ["yes"]).column("x")
    assert (counts(column), column.odd_cells) == ({"1": rows + 1, "0": rows}, ())


@pytest.mark.parametrize(
    "cells", ["007|012|120|045", "12345678901234567|12345678901234568|12345678901234569"]
)
def test_identifiers_keep_every_digit(table_of, cells):
    assert texts(table_of(cells).column("x")) == cells.split("|")


@pytest.mark.parametrize(
    ("cells", "other", "kind"),
    [
        ("1,2|3|2,3|1|2", "0.5", Kind.CATEGORY),
        ("1,2|3|2,3|1|2", "0,5", Kind.NUMBER),
        ("1,2|1,9|1,3|1", "0.5", Kind.NUMBER),
        ("1,5|3|2,5|1", "0.5", Kind.NUMBER),
        ("1,2|3|3,1|1|2", "0.5", Kind.NUMBER),
    ],
)
def test_ticked_options_are_no_decimals(read, cells, other, kind):
    assert (
        read("x\tz\n" + "".join(f"{cell}\t{other}\n" for cell in cells.split("|") * 3)).column("x").kind
        is kind
    )


def test_one_padded_age_does_not_make_identifiers(table_of):
    assert table_of(["05", *map(str, range(20, 60))]).column("x").kind is Kind.NUMBER


@pytest.mark.parametrize(
    ("values", "suspected"),
    [
        ([*range(20, 80), 999], ("999",)),
        ([*range(20, 80), -9, 999], ("999", "-9")),
        ([1, 2, 9], ("9",)),
        ([0, 1, 9, 99], ("9", "99")),
        ([*range(70, 190, 2), 0], ("0",)),
        ([*range(20, 100)], ()),
        ([*range(10)], ()),
        ([*range(-9, 9)], ()),
        ([-1, 0, 1], ()),
        ([-1, 1], ()),
        ([*range(40)], ()),
    ],
)
def test_likely_missing_codes_are_pointed_out_but_kept(table_of, values, suspected):
    column = table_of([*map(str, values)]).column("x")
    assert (column.suspected_codes, column.profile.missing) == (suspected, 0)


def test_declared_codes_are_missing_in_any_spelling(table_of):
    column = table_of("1,5|-9,0|−9|ND|nd|2", missing_codes=("-9", "ND")).column("x")
    assert (texts(column), column.odd_cells) == (["1.5", "", "", "", "", "2"], ())
    assert texts(table_of("a|Unknown|b", missing_codes=("unknown",)).column("x")) == ["a", "", "b"]


def test_blank_can_mean_a_class_or_a_number_while_missing_stays_missing(table_of):
    assert table_of("1||1").column("x").suggested_blank == "0"
    assert texts(table_of("1||NA", blank_means="0").column("x")) == ["1", "0", ""]
    assert texts(table_of("Y||NA", blank_means="N").column("x")) == ["Y", "N", ""]
    with pytest.raises(FourfoldError, match="cannot mean 'no'"):
        table_of("1||2", blank_means="no", kind=Kind.NUMBER)


def test_the_user_can_choose_the_kind(table_of):
    assert table_of("10|2|2.0", kind=Kind.CATEGORY).column("x").levels == ("2", "10")
    assert texts(table_of("007|a|b", kind=Kind.NUMBER).column("x")) == ["7", "", ""]
    assert texts(table_of("20240131|45292", kind=Kind.DATE).column("x")) == ["2024-01-31", "2024-01-01"]
