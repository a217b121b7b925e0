import datetime as dt
import hashlib
import subprocess
import sys
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from engine.jobs import Job
from engine.reading.read import first_lines, preview_table, read_table, sheet_names
from engine.recipe import ColumnRule, Kind, Layout, Recipe
from tests.engine.reading.shown import contents, note, texts

ROWS = [["id", "crp", "sepsis"], *([at, at + 0.5, "yes" if at % 2 else "no"] for at in range(1, 9))]
EXPECTED = {name: [*map(str, cells)] for name, *cells in zip(*ROWS, strict=True)}
LINES = [",".join(map(str, row)) for row in ROWS]


def read_path(path, **recipe):
    return read_table(Job(), path, Recipe(**recipe))


@pytest.mark.parametrize(
    ("encoding", "name", "answers"),
    [
        *((each, "Größe", ("männlich", "weiblich")) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("cp1252", "CRP µg/L", ("no", "yes")),
        ("utf-16-be", "outcome", ("no", "yes")),
        ("cp1250", "płeć", ("kobieta", "mężczyzna")),
        ("cp1251", "исход", ("выздоровление", "смерть")),
        ("gbk", "结果", ("阳性", "阴性")),
    ],
)
def test_common_encodings(read, encoding, name, answers):
    table = read((f"x;{name}\r\n" + "".join(f"1,5;{each}\r\n" for each in answers * 5)).encode(encoding))
    assert contents(table) == {"x": ["1.5"] * 10, name: [*answers] * 5}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(("cp1252", each) for each in ("âge;sexe;décès", "Alter;Größe;Tod", "età;sesso;mortalità")),
        *(("cp1252", each) for each in ("ålder;kön;död", "age;BMI (kg/m²);death", "edad;año;diagnóstico")),
        ("cp1250", "věk;pohlaví;úmrtí"),
        ("cp1251", "вік;стать;діагноз"),
        ("cp1253", "ηλικία;φύλο;έκβαση"),
        ("cp932", "年齢;性別;転帰"),
        ("utf-16", "年龄;上次;结局"),
        ("utf-16-le", "âge;sexe;décès"),
    ],
)
def test_accents_in_the_names_alone_are_not_drowned_by_the_numbers(read, encoding, names):
    rows = "".join(f"{20 + at % 70};{at % 9},5;{'yes' if at % 3 else 'no'}\r\n" for at in range(30_000))
    assert list(read(f"{names}\r\n{rows}".encode(encoding)).by_name) == names.split(";")


def test_a_stray_zero_byte_does_not_make_a_file_binary(read):
    table = read("x,Größe,note\n1,2,a\0b\n3,4,c\n".encode())
    assert table.column("Größe").values.tolist() == [2, 4]


def test_a_letter_far_down_the_file_is_decoded(read, saved):
    text = "x,y\n" + "1,plain\n" * 40_000 + "2,Müller\n"
    assert read(text).column("y").levels == ("Müller", "plain")
    assert preview_table(Job(), saved(text)).column("y").levels == ("plain",)


def test_the_file_is_unchanged_and_its_checksum_is_kept(saved):
    path = saved("\n".join(LINES))
    assert read_path(path).source.sha256 == hashlib.sha256("\n".join(LINES).encode()).hexdigest()
    assert path.read_text() == "\n".join(LINES)


def test_a_workbook_is_known_by_its_content_and_text_by_its_own(workbook, read):
    assert contents(read_path(workbook(name="book.csv", Data=ROWS))) == EXPECTED
    assert contents(read("\n".join(LINES).replace(",", "\t"), "export.xls")) == EXPECTED


def test_a_sheets_dates_booleans_errors_and_numbers_as_text(workbook):
    rows = [
        ["day", "ill", "ratio", "mixed", "code"],
        [dt.date(2024, 1, 2), True, 0.5, 1.234, 123456789012],
        [dt.datetime(2024, 3, 4, 5, 6), False, None, "2,5", 123456789013],
        ["31/12/2024", "true", 1e-7, "3,125", 123456789014],
    ]
    path = workbook(lambda book: book.worksheets()[0].write_formula(2, 2, "=1/0", None, "#DIV/0!"), Data=rows)
    assert contents(read_path(path, rules=(ColumnRule("code", Kind.TEXT),))) == {
        "day": ["2024-01-02", "2024-03-04 05:06:00", "2024-12-31"],
        "ill": ["TRUE", "FALSE", "TRUE"],
        "ratio": ["0.5", "", "1e-07"],
        "mixed": ["1.234", "2.5", "3.125"],
        "code": ["123456789012", "123456789013", "123456789014"],
    }


def test_days_that_lost_their_format_are_dates_under_such_a_name(read):
    table = read("visit_date,platelets\n45292,45292\n45293,45293\n")
    assert [column.text(0) for column in table.columns] == ["2024-01-01", "45292"]


def test_a_table_away_from_the_corner_with_merged_cells(workbook):
    def merge(book):
        sheet = book.worksheets()[0]
        sheet.merge_range("C3:E3", "Audit of 2024")
        sheet.merge_range("C6:C7", "P1")

    body = [["patient", "visit", "crp"], [None, 1, 2.5], [None, 2, 3.5], ["P2", 1, 4.5]]
    path = workbook(merge, Data=[[]] * 4 + [[None, None, *row] for row in body])
    table = read_path(path)
    assert contents(table) == {
        "patient": ["P1", "P1", "P2"],
        "visit": list("121"),
        "crp": ["2.5", "3.5", "4.5"],
    }
    assert (table.line_numbers.tolist(), table.source.layout.header_line) == ([6, 7, 8], 5)
    assert first_lines(path, Layout())[4] == "patient | visit | crp"


def test_the_sheet_that_holds_the_table_is_chosen(workbook):
    path = workbook(
        lambda book: book.get_worksheet_by_name("Old").hide(),
        Cover=[["An audit"], ["of sepsis"]],
        Old=ROWS * 3,
        Empty=[],
        Codebook=[["name", "meaning"], *([f"v{at}", f"variable {at}"] for at in range(30))],
        Patients=ROWS,
        Later=ROWS + ROWS[1:],
    )
    assert read_path(path).source.layout.sheet == "Patients"
    assert read_path(path, layout=Layout(sheet="later")).row_count == 16
    assert sheet_names(path)[:2] == ("Cover", "Old")


def test_a_text_file_saved_as_one_column_of_a_sheet(workbook):
    assert contents(read_path(workbook(Data=[[line] for line in LINES]))) == EXPECTED


@pytest.mark.parametrize(
    ("page", "row", "cell"),
    [
        ("<html><table><tr><td>Logo</table><table>{}</table>", "<tr>{}", "<td><b>{}</b>&nbsp;"),
        (
            '<?xml version="1.0"?><Workbook><Table>{}</Table></Workbook>',
            "<Row>{}</Row>",
            "<Cell><Data>{}</Data></Cell>",
        ),
    ],
)
def test_markup_that_calls_itself_a_workbook(read, page, row, cell):
    text = page.format("".join(row.format("".join(map(cell.format, cells))) for cells in ROWS))
    assert contents(read(text, "export.xls")) == EXPECTED


def test_spanning_and_skipped_cells_of_markup_keep_their_columns(read):
    table = read(
        "<table><tr><th>a<th>b<th>c<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5"
        '<tr><td colspan=2>6<td>7<tr><td>8<td ss:Index="3">9</table>'
    )
    assert contents(table) == {"a": list("1168"), "b": ["2", "4", "", ""], "c": list("3579")}


def test_durations_periods_and_row_numbers_from_pandas(tmp_path):
    frame = pd.DataFrame(
        {
            "stay": pd.to_timedelta(["36h", None, "400D"]).as_unit("ns"),
            "month": pd.PeriodIndex(["2021-01", None, "1969-12"], freq="M"),
        },
        index=[3, 7, 8],
    )
    frame.assign(x=1).to_parquet(tmp_path / "t")
    table = read_path(tmp_path / "t")
    assert contents(table) == {
        "stay": ["1.5", "", "400"],
        "month": ["2021-01-01", "", "1969-12-01"],
        "x": [*"111"],
    }
    assert table.column("stay").unit == "days"


def test_a_sheets_durations_are_hours(workbook):
    def finish(book):
        for row, days in enumerate([1.25, 0.0625], 1):
            book.worksheets()[0].write_number(row, 1, days, book.add_format({"num_format": "[h]:mm"}))

    column = read_path(workbook(finish, Data=[["id", "stay"], [1], [2]])).column("stay")
    assert (texts(column), column.unit) == (["30", "1.5"], "hours")


def test_a_sheet_named_data_comes_before_a_list_of_variables(workbook):
    variables = [["no", "variable"], *([at, f"x{at}"] for at in range(20))]
    assert read_path(workbook(Sheet1=variables, Data=[ROWS[0], *ROWS[1:] * 10])).source.layout.sheet == "Data"


def test_parquet_types(tmp_path):
    stored = {
        "n": [1, None],
        "id": [2**60, 2**60 + 1],
        "ill": [True, None],
        "day": [dt.date(2024, 1, 2), None],
        "time": [dt.datetime(2024, 1, 2, 3, 4, tzinfo=dt.UTC), None],
        "grade": pa.DictionaryArray.from_arrays([1, 0], ["low", "high"], ordered=True),
        "nothing": [None, None],
        "list": [[1], [2]],
    }
    pyarrow.parquet.write_table(pa.table(stored), tmp_path / "t")
    table = read_path(tmp_path / "t")
    assert contents(table) == {
        "n": ["1", ""],
        "id": [str(2**60), str(2**60 + 1)],
        "ill": ["true", ""],
        "day": ["2024-01-02", ""],
        "time": ["2024-01-02 03:04:00", ""],
        "grade": ["high", "low"],
        "nothing": ["", ""],
    }
    assert table.column("grade").levels == ("low", "high")
    assert "'list'" in note(table, "columns-left-out").text
    assert contents(preview_table(Job(), tmp_path / "t")) == contents(table)


@pytest.mark.parametrize("writer", ["to_parquet", "to_stata"])
def test_single_precision_gains_no_digits(tmp_path, writer):
    getattr(pd.DataFrame({"x": [15.1, None]}, dtype="float32"), writer)(tmp_path / "t")
    assert texts(read_path(tmp_path / "t").column("x")) == ["15.1", ""]


def test_arff_with_quotes_comments_weights_and_sparse_rows(read):
    table = read(
        "% about\n@RELATION r\n@attribute 'the size' REAL\n@attribute grade{'very low', 'a,b', NA}\n"
        "@attribute note string\n@data\n% remark\n1.5, 'a,b', 'it\\'s'\n?,NA,x,{2}\n{2 'y z'}\n"
    )
    assert contents(table) == {
        "the size": ["1.5", "", "0"],
        "grade": ["a,b", "NA", "very low"],
        "note": ["it's", "x", "y z"],
    }
    assert table.line_numbers.tolist() == [8, 9, 10]


def test_a_note_that_every_column_gets_is_said_a_few_times(read):
    rows = [[f"g{at}" for at in range(100)], *([str(value)] * 100 for value in (1, 2, 3, 4, -999))]
    table = read("\n".join(map(",".join, rows)))
    assert len(table.notes) == 11
    assert table.notes[-1].text.endswith("and 85 more.")


def test_reading_needs_no_pandas_and_naming_it_needs_no_arrow(saved, workbook):
    script = (
        "import sys; from engine.jobs import Job; from engine.reading.read import read_table\n"
        "assert 'pyarrow' not in sys.modules\n"
        "for path in sys.argv[1:]: read_table(Job(), path)\n"
        "assert 'pandas' not in sys.modules"
    )
    messy = saved("Title\na;b;c\n1,5;x;1.2.2024\n<2;y;2.2.2024\n;;\n3;y;\nTotal;;\n")
    subprocess.run([sys.executable, "-c", script, messy, workbook(Data=ROWS)], check=True)


def test_an_open_document_spreadsheet(tmp_path):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert contents(read_path(tmp_path / "t.ods")) == EXPECTED
