from dataclasses import replace

import pytest

from engine.conditions import parse_condition
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.reading.read import read_like, read_table, revise_table
from engine.reading.recode import can_recode, recoded, recoded_like
from engine.recipe import ColumnRule, Correction, Kind, Layout, Merge, PartOfColumn, Recipe
from tests.engine.reading.shown import codes, contents, note, texts

TEXT = """sample,Blood pressure,sex,stage,day,ill
S1_a,120,Male,0,2024-01-05,1
S1_b,135,Male,2,2024-02-05,0
S2_a,999,Female,1,2024-03-05,1
S3_a,150,Female,4,2024-04-05,0
S3_b,,Female,0,2024-05-05,1
"""
MERGED = ColumnRule("stage", merges=(Merge("some", ("1", "2", "4")),))
CUT = ColumnRule("Blood pressure", missing_codes=("999",), cut=135)
ORDERED = ColumnRule("sex", order=("male", "Female"))
PATIENT = PartOfColumn("patient", "sample", "_", 1)
RECIPES = [
    Recipe(),
    Recipe(rules=(MERGED,)),
    Recipe(rules=(replace(MERGED, reference="some"),)),
    Recipe(rules=(replace(CUT, cut=None),)),
    Recipe(rules=(CUT,)),
    Recipe(rules=(ORDERED,)),
    Recipe(rules=(ColumnRule("sex", reference="Male"),)),
    Recipe(derived=(PATIENT,)),
    Recipe(derived=(PATIENT,), keep_where=(parse_condition("patient != S1"),)),
    Recipe(keep_where=(parse_condition("stage > 0"),)),
    Recipe(rules=(MERGED,), keep_where=(parse_condition("stage = 0"),)),
    Recipe(corrections=(Correction("sex", 1, "female"),)),
]


def described(table):
    return contents(table), [(c.kind, c.levels, c.ordered) for c in table.columns], table.row_numbers.tolist()


def test_classes_are_merged_cut_and_ordered(read):
    table = read(TEXT, rules=(MERGED, CUT, ORDERED))
    assert texts(table.column("stage")) == ["0", "some", "some", "some", "0"]
    assert texts(table.column("Blood pressure")) == ["< 135", "≥ 135", "", "≥ 135", ""]
    assert (table.column("sex").levels, table.column("sex").ordered) == (("Male", "Female"), True)


def test_the_reference_comes_first(read):
    column = read(TEXT, rules=(ColumnRule("stage", reference="2"),)).column("stage")
    assert (column.levels, column.ordered, texts(column)) == (tuple("2014"), False, list("02140"))


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("blood_pressure >= 135", [2, 3, 4]),
        ("sex = FEMALE", [3, 4, 5]),
        ("day < 2024-03", [1, 2]),
        ("stage <> 0", [2, 3, 4]),
    ],
)
def test_kept_rows_keep_their_numbers(read, condition, rows):
    table = read(TEXT, keep_where=(parse_condition(condition),))
    assert (table.row_numbers.tolist(), table.source.rows_in_file) == (rows, 5)
    assert table.line_numbers.tolist() == [row + 1 for row in rows]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("stage > 9", "No row"),
        ("sex > Male", "no order"),
        ("stage = high", "holds numbers"),
        ("stage < 1,000", "two ways"),
        ("day > May", "holds dates"),
        ("stage", "not a condition"),
    ],
)
def test_a_condition_that_cannot_be_met_gets_its_cause(read, condition, cause):
    with pytest.raises(FourfoldError, match=cause):
        read(TEXT, keep_where=(parse_condition(condition),))


def test_words_cannot_be_cut(read):
    with pytest.raises(FourfoldError, match="cannot be cut"):
        read(TEXT, rules=(ColumnRule("sex", cut=1),))


def test_revising_a_table_gives_what_reading_afresh_gives(saved):
    path = saved(TEXT)
    tables = [read_table(Job(), path, recipe) for recipe in RECIPES]
    for before in tables:
        for after in tables:
            assert described(revise_table(Job(), path, before, after.recipe)) == described(after)


def test_without_the_file_a_merge_can_be_made_but_not_undone(read):
    assert can_recode(read(TEXT), Recipe(rules=(MERGED,)))
    with pytest.raises(FourfoldError, match="needs the file"):
        recoded(read(TEXT, rules=(MERGED,)), Recipe())


def test_a_second_file_takes_the_first_ones_names_words_and_recipe(read, saved):
    first = read(TEXT, rules=(MERGED, CUT), derived=(PATIENT,), corrections=(Correction("sex", 1, "x"),))
    text = "Export\nILL;blood_pressure;Sex;Stage;Sample;extra\nyes;999;F;4;T1_a;1\nno;140,5;m;0;T2_a;2\n"
    second = read_like(Job(), saved(text, "second.csv"), read(TEXT, rules=(MERGED, CUT), derived=(PATIENT,)))
    assert contents(second) == {
        "ill": ["1", "0"],
        "Blood pressure": ["", "≥ 135"],
        "sex": ["Female", "Male"],
        "stage": ["some", "0"],
        "sample": ["T1_a", "T2_a"],
        "extra": ["1", "2"],
        "patient": ["T1", "T2"],
    }
    assert second.column("ill").kind is Kind.NUMBER
    assert read_like(Job(), saved(TEXT), first).column("sex").text(0) == "Male"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("yes|no", "1|0", "yes|no"),
        ("yes|no", "TRUE|TRUE", "yes|yes"),
        ("Positive|Negative", "neg|pos", "Negative|Positive"),
        ("non-smoker|ex smoker", "Non smoker|ex_smoker", "non-smoker|ex smoker"),
        ("Male|Female", "1|0", "1|0"),
        ("yes|no", "1|2", "1|2"),
        ("ER+|ER-", "er-|ER", "ER-|ER"),
        ("1|2|3a|3b", "2|1.0", "2|1"),
        ("01|02", "02|01", "02|01"),
        ("01|02", "2|1", "02|01"),
        ("TRUE|FALSE", "FALSCH|WAHR", "FALSE|TRUE"),
        ("féminin|masculin", "feminin|masculin", "féminin|masculin"),
        ("24%|7%", "0.29|0.07", "29|7"),
        ("0.24|0.07", "29%|7%", "0.29|0.07"),
        ("24%|7%", "29|0.5", "29|0.5"),
        ("1.5|2.5|3.5", "4.5|oops", "4.5|"),
    ],
)
def test_classes_are_matched_only_where_they_mean_the_same(read, saved, first, second, expected):
    def text(cells):
        return "x,n\n" + "".join(f"{cell},{at}\n" for at, cell in enumerate(cells))

    model = read(text(first.split("|") * 3))
    column = read_like(Job(), saved(text(second.split("|")), "second.csv"), model).column("x")
    assert (texts(column), column.has_levels) == (expected.split("|"), model.column("x").has_levels)


def test_codes_in_place_of_words_are_pointed_out(read, saved):
    second = read_like(Job(), saved("sex,stage\n1,0\n2,1\n", "second.csv"), read(TEXT))
    assert note(second, "classes-differ").column == "sex"


def test_names_that_differ_in_a_sign_or_a_digit_are_not_confused(read, saved):
    first = read("BASO#,CD4+,x1.1\n1,2,3\n")
    second = read_like(Job(), saved("BASO%,CD4-,x11\n1,2,3\n", "second.csv"), first)
    assert not any(map(second.has, first.by_name))


def test_a_second_file_without_names_is_matched_by_position(read, saved):
    second = read_like(Job(), saved(TEXT.partition("\n")[2], "second.csv"), read(TEXT))
    assert contents(second) == contents(read(TEXT))
    assert "matched-by-position" in codes(second)


def test_a_layout_chosen_by_hand_is_tried_where_the_guess_fails(read, saved):
    first = read("10,20\n1,2\n3,4\n", layout=Layout(header_rows=1))
    second = read_like(Job(), saved("20,10\n5,6\n7,8\n", "second.csv"), first)
    assert contents(second) == {"20": ["5", "7"], "10": ["6", "8"]}


def test_a_condition_on_a_column_that_the_second_file_lacks_is_reported(read, saved):
    first = read(TEXT, keep_where=(parse_condition("ill = 1"), parse_condition("stage < 2")))
    second = read_like(Job(), saved("stage,sex\n1,Male\n3,Male\n", "second.csv"), first)
    assert second.row_count == 1
    assert "'ill'" in note(second, "condition-not-applied").text


def test_a_stored_second_table_follows_the_first(read):
    second = recoded_like(read(TEXT), read(TEXT, rules=(MERGED,)))
    assert second.column("stage").levels == ("0", "some")
