"""Files of many blocks."""

import pytest

from engine.notes import FourfoldError
from engine.reading.formats import delimited
from engine.recipe import ColumnRule, Layout
from tests.engine.reading.shown import contents, counts, note, texts


@pytest.fixture(autouse=True)
def short_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 1)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_line_numbers_hold_across_regular_and_irregular_blocks(read, encoding, end):
    special = {1500: '1500,"two\nlines",1', 2500: "2500,too,many,cells", 2600: ""}
    rows = [special.get(at, f'{at},"a ""b"", c",1') for at in range(4000)]
    table = read("\n".join(["n,note,Größe", *rows]).replace("\n", end).encode(encoding))
    assert counts(table.column("note")) == {'a "b", c': 3997, "two lines": 1}
    kept = [at for at in range(4000) if at not in (2500, 2600)]
    assert table.column("n").values.tolist() == kept
    assert table.line_numbers.tolist() == [at + 2 + (at > 1500) for at in kept]
    assert note(table, "rows-do-not-fit").detail == "See line 2503."


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("7;;", ["7", "", ""]),
        ("7;NA;n/a", ["7", "", ""]),
        ("7;1.200;<0.1", ["7", "1200", "0.05"]),
        ("7;12O;1,5", ["7", "", "1.5"]),
        ("7;8", ["7", "8", ""]),
        ("Total;9;9", ["2999", "299", "2999.25"]),
    ],
)
def test_the_last_line_of_a_long_file_changes_no_other(read, last, expected):
    rows = [[str(at), str(at % 900) * (at != 5), f"{at}.25"] for at in range(3000)]
    table = read("\n".join(["a;b;c", *map(";".join, rows), last]), rules=(ColumnRule("b", decimal_mark=","),))
    found = [*map(list, zip(*contents(table).values(), strict=True))]
    assert (found[:3000], found[-1]) == (rows, expected)


@pytest.mark.parametrize("later", ["\r\n", "\r"])
def test_line_ends_may_change_far_down_the_file(read, later):
    rows = [f"{at},{at % 7}" for at in range(9000)]
    table = read("a,b\n" + "\n".join(rows[:6000]) + later + later.join(rows[6000:]))
    assert table.column("a").values.tolist() == [*range(9000)]
    assert table.line_numbers.tolist() == [*range(2, 9002)]


def test_a_byte_order_mark_is_no_part_of_the_first_cell_of_data(read):
    table = read(('"a, b",1\n"c",2\n' * 2000 + "c\n").encode("utf-8-sig"), layout=Layout(header_rows=0))
    assert counts(table.columns[0]) == {"a, b": 2000, "c": 2001}


@pytest.mark.parametrize("row", [b"1,caf\xe9", b"1\xe9,tea"])
def test_a_byte_that_is_not_utf8_is_refused_wherever_it_stands(read, row):
    with pytest.raises(FourfoldError, match="not in that text encoding"):
        read(b"n,drink\n" + b"2,tea\n" * 20_000 + row, layout=Layout(encoding="utf-8"))


def test_more_rows_than_the_first_lines_suggest_are_all_kept(read):
    rows = [f"{at}.5,{'long remark ' * 20 * (at < 300)},{at}" for at in range(20_000)]
    table = read("\n".join(["x,remark,n", *rows]))
    assert table.column("x").values.tolist() == [at + 0.5 for at in range(20_000)]


def test_whole_numbers_too_long_for_a_double_keep_their_digits(read):
    ids = [str(10**12 + at) for at in range(3000)] + ["", "12345678901234567891", "9007199254740993"]
    assert texts(read("id,x\n" + "".join(f"{each},1\n" for each in ids)).column("id")) == ids


def test_padded_identifiers_far_down_keep_their_zeros(read):
    ids = [f"{at:07}" for at in range(1_000_900, 997_000, -1)]
    assert texts(read("mrn,x\n" + "".join(f"{each},1\n" for each in ids)).column("mrn")) == ids


def test_large_numbers_that_prove_to_be_identifiers_keep_their_digits(read):
    rows = "".join(f"{77_852_137_828 + at}.0,1\n" for at in range(3000)) + "".join(
        f"X{at},1\n" for at in range(9000)
    )
    assert read("id,x\n" + rows).column("id").text(0) == "77852137828"


@pytest.mark.parametrize("end", [" ", "\n", ","])
def test_a_closing_quote_is_not_taken_for_an_opening_one(read, end):
    rows = (f'{at},"one\nmore\nand more{end}",1\n' for at in range(4000))
    assert read("id,note,x\n" + "".join(rows)).column("id").values.tolist() == [*range(4000)]


def test_a_stray_quote_does_not_end_a_block_inside_a_cell(read):
    cells = ['2" cut' if at % 101 == 0 else '"one\nmore line, and\nanother"' for at in range(4000)]
    table = read("id,note,x\n" + "".join(f"{at},{cell},1\n" for at, cell in enumerate(cells)))
    assert counts(table.column("note")) == {'2" cut': 40, "one more line, and another": 3960}
