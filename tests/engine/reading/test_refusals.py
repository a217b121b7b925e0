import contextlib
import random
import zipfile

import pandas as pd
import pyreadstat
import pytest

from engine.jobs import Job, Stopped
from engine.notes import FourfoldError
from engine.reading import limits
from engine.reading.formats import delimited
from engine.reading.read import read_pasted, read_table
from engine.recipe import ColumnRule, Layout, Recipe

TABLE = "a,b\n" + "1,2\n" * 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("a,b\n", "no rows of data"),
        ("a,b\n,\n,\n", "no rows of data"),
        ("Dear colleague\nThis is only a letter to you\nwith no table in it at all\nYours\n", "no table"),
        (b"%PDF-1.7\n", "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\x1f\x8b\x08", "Unpack it first"),
        ('[{"a": 1}]', "JSON"),
        ("<html><p>Sign in</p></html>", "a web page"),
        (random.Random(0).randbytes(4000), "binary data"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("@relation r\n@attribute a relational\n@data\n", "Line 2"),
        ("a,b,c\n" + "1,2,3\n" * 6 + "1,2,3,4\n" * 4, "Line 8 .* 3 more"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_table_gets_its_cause(read, content, cause):
    with pytest.raises(FourfoldError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (Layout(sheet="Data"), "not a workbook"),
        (Layout(encoding="klingon"), "not a text encoding"),
        (Layout(encoding="utf-32"), "Choose another encoding"),
        (Layout(separator="ab"), "one character"),
        (Layout(header_line=99), "has no line 99"),
        (Layout(header_line=0), "counts from 1"),
        (Layout(header_rows=50), "no rows of data"),
    ],
)
def test_a_layout_that_cannot_be_gets_its_cause(read, layout, cause):
    with pytest.raises(FourfoldError, match=cause):
        read(TABLE, layout=layout)


def test_missing_files_sheets_and_columns_are_named(tmp_path, workbook, read):
    with pytest.raises(FourfoldError, match="There is no file"):
        read_table(Job(), tmp_path / "absent.csv")
    with pytest.raises(FourfoldError, match="is a folder"):
        read_table(Job(), tmp_path)
    with pytest.raises(FourfoldError, match="no sheet 'Other', only 'Data'"):
        read_table(Job(), workbook(Data=[["a"], [1]]), Recipe(Layout(sheet="Other")))
    with pytest.raises(FourfoldError, match="is empty"):
        read_table(Job(), workbook(Data=[]))
    with pytest.raises(FourfoldError, match="no column 'c'"):
        read(TABLE, rules=(ColumnRule("c", cut=1),))


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "sav", "dta", "xpt"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, suffix):
    frame, path = pd.DataFrame({"a": range(500), "b": 0.5}), tmp_path / f"t.{suffix}"
    {
        "xlsx": frame.to_excel,
        "parquet": frame.to_parquet,
        "sav": lambda path: pyreadstat.write_sav(frame, path),
        "xpt": lambda path: pyreadstat.write_xport(frame, path),
        "dta": lambda path: pyreadstat.write_dta(frame, path),
    }[suffix](path)
    whole = path.read_bytes()
    for share in (0.05, 0.5, 0.9):
        path.write_bytes(whole[: int(share * len(whole)) | 1])
        with pytest.raises(FourfoldError, match="damaged or cut short"):
            read_table(Job(), path)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MOST_ROWS", 19, "19 rows"),
        ("MOST_COLUMNS", 1, "1 columns"),
        ("MOST_CELLS", 39, "39 cells"),
        ("MOST_BYTES", 80, "GB"),
    ],
)
def test_each_limit_holds_for_text_and_sheets(monkeypatch, saved, workbook, limit, value, cause):
    paths = saved(TABLE), workbook(Data=[["a", "b"]] + [[1, 2]] * 20)
    monkeypatch.setattr(limits, limit, value)
    for path in paths:
        with pytest.raises(FourfoldError, match=cause):
            read_table(Job(), path)


def test_the_unpacked_size_counts(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", " " * 1_000_000)
    monkeypatch.setattr(limits, "MOST_BYTES", 500_000)
    with pytest.raises(FourfoldError, match="GB"):
        read_table(Job(), tmp_path / "t.xlsx")


def test_a_stray_cell_in_the_far_corner_does_not_fill_the_memory(workbook):
    path = workbook(lambda book: book.worksheets()[0].write(1_000_000, 16_000, "x"), Data=[["a"], [1]])
    with pytest.raises(FourfoldError, match="100,000,000 cells"):
        read_table(Job(), path)


class Watching(Job):
    def __init__(self, stop_at=2.0):
        self.shares, self.stop_at = [], stop_at

    def progress(self, done, text=""):
        self.shares.append(done)
        if done >= self.stop_at:
            raise Stopped


@pytest.fixture
def long_file(saved, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 10_000)
    return saved("a,b\n" + "1,2\n" * 200_000)


def test_a_file_past_a_limit_is_refused_early(long_file, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 160_000)
    job = Watching()
    with pytest.raises(FourfoldError, match="160,000 rows"):
        read_table(job, long_file)
    assert max(job.shares) < 0.2


def test_short_rows_at_the_start_do_not_get_a_file_refused(saved, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 10_000)
    monkeypatch.setattr(limits, "MOST_ROWS", 60_000)
    path = saved("a,b\n" + "1,2\n" * 50_000 + ("1,2." + "5" * 200 + "\n") * 10_000)
    assert read_table(Job(), path).row_count == 60_000


def test_progress_rises_and_stop_ends_the_reading(long_file):
    job, stopping = Watching(), Watching(stop_at=0.2)
    read_table(job, long_file)
    assert len(job.shares) > 20
    assert job.shares == sorted(job.shares)
    with pytest.raises(Stopped):
        read_table(stopping, long_file)
    assert stopping.shares[-1] < 0.3


def test_any_jumble_gives_a_consistent_table_or_a_message():
    pieces = [
        *",,,;\t\n\n\n\"' -#",
        "1",
        "2.5",
        "1,234",
        "a",
        "yes",
        "Total",
        "NA",
        "<3",
        "1/2/2024",
        "é",
        "5%",
        "---",
    ]
    generator, tables = random.Random(1), 0
    for _ in range(400):
        with contextlib.suppress(FourfoldError):
            table = read_pasted(Job(), "".join(generator.choices(pieces, k=generator.randrange(60))))
            assert {len(column.values) for column in table.columns} == {table.row_count}
            assert len(table.by_name) == len(table.columns)
            tables += 1
    assert tables > 100


def test_a_name_lost_to_the_wrong_encoding_is_refused_with_that_cause(read):
    table = read("age,décès\n40,1\n52,0\n".encode("cp1252"), layout=Layout(encoding="cp1250"))
    with pytest.raises(FourfoldError, match=r"'décčs'.*choose another text encoding"):
        table.column("décès")
