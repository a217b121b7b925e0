"""SPSS, Stata and SAS files."""

from functools import partial
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from engine.notes import FourfoldError
from engine.reading.read import sheet_names
from engine.recipe import ColumnRule, Kind, Layout
from tests.engine.reading.shown import codes, contents, note, texts
from tests.engine.reading.test_formats import EXPECTED, ROWS, read_path


@pytest.mark.parametrize(
    "write", [pyreadstat.write_sav, partial(pyreadstat.write_sav, compress=True), pyreadstat.write_dta]
)
def test_value_labels_name_the_classes_and_variable_labels_stay(tmp_path, write):
    frame = pd.DataFrame({"grade": [2, 1, 3, 1], "pain": [0, 4, 7, 10], "age": [30.5, None, 50, 60]})
    labels = {"grade": {1: "None", 2: "Mild", 3: "Bad"}, "pain": {0: "no pain", 10: "worst"}}
    write(frame, tmp_path / "t", column_labels={"age": "Age at entry"}, variable_value_labels=labels)
    table = read_path(tmp_path / "t")
    assert texts(table.column("grade")) == ["Mild", "None", "Bad", "None"]
    assert table.column("grade").levels == ("None", "Mild", "Bad")
    assert (table.column("pain").kind, table.column("age").label) == (Kind.NUMBER, "Age at entry")
    as_codes = read_path(tmp_path / "t", rules=(ColumnRule("grade", Kind.NUMBER),))
    assert texts(as_codes.column("grade")) == list("2131")


def test_missing_codes_declared_in_spss_are_missing(tmp_path):
    frame = pd.DataFrame({"age": [30, 997, 999, -1, 60], "smokes": [1, 2, 9, 1, 2]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "t",
        missing_ranges={"age": [{"lo": 997, "hi": 999}, -1], "smokes": [9]},
        variable_value_labels={"smokes": {1: "yes", 2: "no", 9: "refused"}},
    )
    assert contents(read_path(tmp_path / "t")) == {
        "age": ["30", "", "", "", "60"],
        "smokes": ["yes", "no", "", "yes", "no"],
    }


def test_a_sas_data_set():
    """Written with R's haven. The second `crp` is SAS's special missing value .A."""
    table = read_path(Path(__file__).parents[2] / "fixtures" / "made-up.sas7bdat")
    assert contents(table) == {
        "id": ["007", "008", "009"],
        "crp": ["1.234", "", "20"],
        "seen": ["2024-01-31", "1959-12-31", ""],
        "died": ["yes", "no", ""],
        "site": ["Köln", "Łódź", "Köln"],
    }
    assert (table.column("crp").label, table.column("seen").kind) == ("C-reactive protein", Kind.DATE)


@pytest.mark.parametrize("write", [pyreadstat.write_xport, pyreadstat.write_por])
def test_transport_files(tmp_path, write):
    write(pd.DataFrame(ROWS[1:], columns=["ID", "CRP", "SEPSIS"]), tmp_path / "t")
    assert [*contents(read_path(tmp_path / "t")).values()] == [*EXPECTED.values()]


@pytest.mark.parametrize("version", [5, 8])
def test_the_data_sets_of_a_transport_file_are_its_sheets(tmp_path, version):
    sets, data = {"DM": {"AGE": [30, 41, 52]}, "LABS": {"ID": [1, 2], "CRP": [1.5, 20]}}, b""
    for name, columns in sets.items():
        pyreadstat.write_xport(
            pd.DataFrame(columns), tmp_path / "t", table_name=name, file_format_version=version
        )
        # The first three records are the library's own header.
        data += (tmp_path / "t").read_bytes()[240 * bool(data) :]
    (path := tmp_path / "t").write_bytes(data)
    first, second = read_path(path), read_path(path, layout=Layout(sheet="labs"))
    assert sheet_names(path) == first.source.sheets == ("DM", "LABS")
    assert (contents(first), codes(first)) == ({"AGE": ["30", "41", "52"]}, ["sheet-chosen"])
    assert contents(second) == {"ID": ["1", "2"], "CRP": ["1.5", "20"]}
    with pytest.raises(FourfoldError, match="no sheet 'AE'"):
        read_path(path, layout=Layout(sheet="AE"))


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_what_is_labelled_as_no_answer_is_missing(tmp_path, write):
    frame = pd.DataFrame({"age": [30, 97, 50, 98, 60], "births": [0, 1, 2, 3, 0], "pain": [1, 2, 9, 3, 1]})
    labels = {
        "age": {97: "Refused", 98: "Don't know"},
        "births": {0: "None"},
        "pain": {1: "-", 2: "+", 3: "None", 9: "N/A"},
    }
    write(frame, tmp_path / "t", variable_value_labels=labels)
    table = read_path(tmp_path / "t")
    assert [*contents(table).values()] == [
        ["30", "", "50", "", "60"],
        [*"01230"],
        ["-", "+", "", "None", "-"],
    ]
    assert "97 (Refused)" in note(table, "labelled-missing").text


@pytest.mark.parametrize("write", [pyreadstat.write_dta, pyreadstat.write_xport])
def test_bare_days_in_sas_and_stata_count_from_1960(tmp_path, write):
    write(pd.DataFrame({"visit_date": [22_000, None, 21_915], "exit_date": [45_292] * 3}), tmp_path / "t")
    assert [*contents(read_path(tmp_path / "t")).values()] == [
        ["2020-03-26", "", "2020-01-01"],
        ["2024-01-01"] * 3,
    ]


def test_the_chosen_kind_decides_whether_a_count_of_days_is_a_date(tmp_path):
    pyreadstat.write_dta(pd.DataFrame({"visit_date": [22_000], "seen": [22_000]}), tmp_path / "t")
    table = read_path(
        tmp_path / "t", rules=(ColumnRule("visit_date", Kind.NUMBER), ColumnRule("seen", Kind.DATE))
    )
    assert contents(table) == {"visit_date": ["22000"], "seen": ["2020-03-26"]}
