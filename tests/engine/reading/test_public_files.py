import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from engine.jobs import Job
from engine.reading.read import read_like, read_table
from engine.recipe import ColumnRule, Kind, Layout, Merge, PartOfColumn, Recipe
from tests.engine.reading.shown import codes, counts, texts


@pytest.fixture
def public(data):
    return lambda name, **recipe: read_table(Job(), data / name, Recipe(**recipe))


def size(table):
    return table.row_count, len(table.columns)


def missing(table):
    return sum(column.profile.missing for column in table.columns)


@pytest.mark.parametrize(
    ("name", "shape", "outcome", "classes"),
    [
        ("spamD.tsv", (4601, 59), "spam", [1813, 2788]),
        ("asah.csv", (113, 7), "outcome", {"Poor": 41, "Good": 72}),
        ("breast-cancer-wisconsin.data", (699, 11), "column 11", {"2": 458, "4": 241}),
        ("framingham.csv", (4240, 16), "TenYearCHD", {"1": 644, "0": 3596}),
        ("mammography.csv", (11183, 7), "column 7", {"1": 260, "-1": 10923}),
        ("parkinsons.data", (195, 24), "status", {"1": 147, "0": 48}),
        ("geo-gds360_wide.tab", (24, 9486), "disease state", [10, 14]),
        ("hypothyroid.arff", (3772, 30), "Class", [2, 95, 194, 3481]),
        ("pima-indians-diabetes.csv", (768, 9), "column 9", {"1": 268, "0": 500}),
        ("hcvdat0.csv", (615, 14), "Category", [7, 21, 24, 30, 533]),
        ("ovarian_markers.xlsx", (349, 51), "TYPE", {"0": 171, "1": 178}),
        ("chronic_kidney_disease.arff", (400, 25), "class", {"ckd": 250, "notckd": 150}),
        ("polish_blood_semicolon.csv", (75, 11), "grupa", [25, 25, 25]),
        ("electric.sav", (240, 13), "VITAL10", {"ALIVE": 179, "DEAD": 61}),
        ("adsl.xpt", (254, 48), "COMP24FL", {"N": 136, "Y": 118}),
        ("datasets.ods", (150, 5), "Species", [50, 50, 50]),
        ("bank-full.parquet", (41188, 21), "y", {"yes": 4640, "no": 36548}),
    ],
)
def test_size_and_classes_are_the_published_ones(public, name, shape, outcome, classes):
    table = public(name)
    found = counts(table.column(outcome))
    assert size(table) == shape
    assert (found if isinstance(classes, dict) else sorted(found.values())) == classes
    assert not any(column.odd_cells for column in table.columns)


@pytest.mark.parametrize(
    ("name", "count"), [("breast-cancer-wisconsin.data", 16), ("framingham.csv", 645), ("dermatology.tab", 8)]
)
def test_missing_cells_are_counted(public, name, count):
    assert missing(public(name)) == count


def test_an_existing_risk_is_a_number(public):
    table = public("framingham_risk.csv")
    assert list(table.by_name) == ["male", "risk", "chd"]
    assert table.column("risk").values[0] == 0.503431


def test_wine_has_grades_from_three_to_nine(public):
    table = public("winequality-white.csv")
    grades = counts(table.column("quality"))
    assert (size(table), sorted(grades), grades["9"]) == ((4898, 12), list("3456789"), 5)


def test_part_of_a_name_gives_the_subjects(public):
    table = public("parkinsons.data", derived=(PartOfColumn("subject", "name", "_", -1),))
    assert table.column("subject").profile.distinct == 32


def test_orange_declares_the_outcome(public):
    table = public("dermatology.tab")
    assert (size(table), table.source.outcome, len(table.column("type").levels)) == ((366, 35), "type", 6)


def test_an_empty_column_and_an_impossible_age_stay(public):
    table = public("hypothyroid.arff")
    assert table.column("TBG").missing.all()
    assert table.column("age").profile.high == 455


def test_merged_classes_apply_to_a_second_hospital(public, data):
    rule = ColumnRule("column 14", merges=(Merge("disease", ("1", "2", "3", "4")),))
    first = public("processed.cleveland.data", rules=(rule,))
    second = read_like(Job(), data / "processed.switzerland.data", first)
    assert counts(first.column("column 14")) == {"0": 164, "disease": 139}
    assert counts(second.column("column 14")) == {"0": 8, "disease": 115}


def test_impossible_zeros_are_pointed_out(public):
    suspected = {
        c.name: c.suspected_codes for c in public("pima-indians-diabetes.csv").columns if c.suspected_codes
    }
    assert list(suspected) == [f"column {number}" for number in range(2, 7)]
    assert all("0" in each for each in suspected.values())


@pytest.mark.parametrize(("marker", "rows", "auc"), [("CA125", 330, 0.8313), ("HE4", 329, 0.8957)])
def test_markers_stored_as_text_give_the_known_auc(public, marker, rows, auc):
    table = public("ovarian_markers.xlsx")
    column = table.column(marker)
    values, cancer = column.values[~column.missing], table.column("TYPE").values[~column.missing] == 0
    pairs = mannwhitneyu(values[cancer], values[~cancer]).statistic
    assert (len(values), round(pairs / cancer.sum() / (~cancer).sum(), 4)) == (rows, auc)


def test_stray_tabs_and_commas_make_no_new_classes(public):
    table = public("chronic_kidney_disease.arff")
    assert table.column("dm").levels == ("yes", "no")
    assert table.column("cad").levels == ("yes", "no")


def test_the_sheet_of_prose_is_passed_over(public):
    table = public("BreastTissue.xls")
    assert (table.source.layout.sheet, size(table), len(table.column("Class").levels)) == (
        "Data",
        (106, 11),
        6,
    )


def test_sheets_without_names(public):
    sheets = public("heart_4_hospitals.xlsx").source.sheets
    tables = [public("heart_4_hospitals.xlsx", layout=Layout(sheet=sheet)) for sheet in sheets]
    assert [*map(size, tables)] == [(303, 14), (123, 14), (294, 14), (200, 14)]
    assert all(column.kind is Kind.NUMBER for table in tables for column in table.columns)
    for column in tables[2].columns:
        assert ("-9" in column.suspected_codes) == bool(np.any(column.values == -9))


def test_titles_two_header_rows_and_footnotes(public):
    table = public("census_title_rows.xls")
    assert size(table) == (57, 5)
    assert [column.kind for column in table.columns[1:]] == [Kind.NUMBER] * 4
    assert table.columns[4].name == "Population Estimates (as of July 1) 2011"
    assert texts(table.column("Geographic Area"))[::56] == ["United States", "Puerto Rico"]
    assert "footnotes-left-out" in codes(table)


def test_utf16_with_a_decimal_comma(public):
    table = public("acute_inflammations_utf16.data")
    assert (size(table), table.columns[0].values[0]) == ((120, 8), 35.5)


def test_three_decimals_after_a_comma_are_decimals(public):
    table = public("polish_blood_semicolon.csv")
    assert table.column("hsCRP").values[0] == 2.711
    assert "ambiguous-decimal-mark" not in codes(table)


def test_spss_missing_codes_ranges_and_dates(public):
    assert public("electric.sav").column("DAYOFWK").profile.missing == 130
    table = public("sample_missing.sav")
    assert size(table) == (7, 7)
    assert texts(table.column("mynum")) == ["1.1", "1.2", "-1000.3", "-1.4", "1000.3", "", ""]
    assert texts(table.column("mydate"))[:4] == ["2018-05-06", "1880-05-06", "1960-01-01", "1583-01-01"]
    assert (table.column("myord").levels, table.column("myord").ordered) == (("low", "medium", "high"), True)


def test_stata_extended_missing_values(public):
    assert texts(public("tagged-na-double.dta").column("x")) == [*"12345", "", "", ""]


def test_a_blank_flag_can_be_read_as_no(public):
    meaning = public("adsl.xpt").column("DSRAEFL").suggested_blank
    table = public("adsl.xpt", rules=(ColumnRule("DSRAEFL", blank_means=meaning),))
    assert counts(table.column("DSRAEFL")) == {"Y": 92, "N": 162}
