from itertools import zip_longest

import pytest

from engine.jobs import Job
from engine.notes import FourfoldError
from engine.reading.read import first_lines, preview_table, read_pasted
from engine.recipe import Kind, Layout
from tests.engine.reading.shown import codes, contents, note, texts

NAMES = "id,age,crp,sex,sepsis\n"
ROWS = [
    "P1,34,1.5,F,no\n",
    "P2,51,20.25,M,yes\n",
    "P3,47,3,M,no\n",
    "P4,68,41.5,F,yes\n",
    "P5,29,0.75,F,no\n",
    "P6,73,12,M,yes\n",
]
BODY, TOP, BOTTOM = "".join(ROWS), "".join(ROWS[:3]), "".join(ROWS[3:])
CLEAN = NAMES + BODY
EXPECTED = {name: cells for name, *cells in zip(*(line.split(",") for line in CLEAN.split()), strict=True)}

SAME_TABLE = {
    "title": "Sepsis audit, 2024\n" + CLEAN,
    "padded titles": "Sepsis audit,,,,\nWard 4,,,,\n,,,,\n" + CLEAN,
    "settings": "Exported:,2024-01-31\nBy:,lab\nRows,6\n\n" + CLEAN,
    "padded settings": "Site,North,,,\nYear,2024,,,\n" + CLEAN,
    "comments": "# made by the lab\n# columns: id, age, crp, sex, sepsis\n" + CLEAN,
    "many titles": "A line of prose\n" * 40 + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank lines": "\n\n" + NAMES + "\n" + TOP + "  \n,,,,\n" + BOTTOM + "\n\n",
    "blank columns": "".join(f",{line.replace(',', ',,', 1)},,\n" for line in CLEAN.split()),
    "trailing separator in rows": NAMES + BODY.replace("\n", ",\n"),
    "trailing separator in names": NAMES.replace("\n", ",\n") + BODY,
    "mixed line ends": NAMES + TOP.replace("\n", "\r\n") + BOTTOM.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "end-of-file mark": CLEAN + "\x1a",
    "spaces and quotes": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.split()),
    "each line in quotes": "".join(f'"{line}"\n' for line in CLEAN.split()),
    "aligned by spaces": CLEAN.replace(",", "   "),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [NAMES.strip(), "---,---,---,---,---", *BODY.split()]
    ),
    "database output": (NAMES + "----+---+---+---+---\n" + BODY + "(6 rows)\n").replace(",", " | "),
    "a legend beside the table": "".join(
        f"{line},,{aside}\n"
        for line, aside in zip_longest(CLEAN.split(), ["Legend,", "F,female", "mean age,50.3"], fillvalue=",")
    ),
    "names again": NAMES + TOP + NAMES + BOTTOM,
    "names again after a gap": NAMES + TOP + "\n" + NAMES.upper() + BOTTOM,
    "names on every page": NAMES + NAMES.join(ROWS),
    "total": CLEAN + "Total,302,79,,\n",
    "total with counts": CLEAN + "TOTAL,302,79,6,3\n",
    "summaries": CLEAN + "\nMean,50.3,13.2,,\nSD,17.7,15.7,,\nN,6,6,6,6\n",
    "subtotal": NAMES + TOP + "Subtotal,132,24.75,,\n" + BOTTOM,
    "sum without a label": CLEAN + ",302,79,,\n",
    "sums and means without labels": CLEAN + ",302,79,,\n,50.3,13.2,,\n",
    "rounded means": CLEAN + "\n,50.3,13.17,,\n",
    "label beside the totals": CLEAN + ",,,Total,3\n",
    "title as wide as the table": "Sepsis audit, all wards, adults, first year, draft\n" + CLEAN,
    "row of types": NAMES + "string,int,float,string,string\n" + BODY,
    "row of codes": NAMES + ",99 = unknown,,,\n" + BODY,
    "remark beyond the table": NAMES + TOP + BOTTOM.replace("\n", ",check this\n", 1),
    "codes over the classes": NAMES + ',,,"1=F, 2=M",\n' + BODY,
    "columns numbered below": NAMES + "1,2,3,4,5\n" + BODY,
    "columns numbered above": "1,2,3,4,5\n" + CLEAN,
    "columns lettered above": "A,B,C,D,E\n" + CLEAN,
    "any summary after a gap": CLEAN + "\np-value,0.2,0.001,,\n",
    "any summary after a known one": CLEAN + "Mittelwert,50.3,13.2,,\nStabw.,17.7,15.7,,\n",
    "scattered prose below": CLEAN + "Some,,,,\n,at the,bottom,,\n",
    "padded with semicolons": CLEAN.replace("\n", ";;;\n"),
    "tildes": CLEAN.replace(",", "~"),
    "footnotes": CLEAN + "* measured on admission\nSource: the lab, 2024\n",
    "short footnote": CLEAN + "\nConfidential,,,,\n",
    "legend": CLEAN + ",,,,\nKey,,,,\nF,female,,,\nM,male,,,\n",
    "units row": NAMES + ",years,mg/L,,\n" + BODY,
    "dashes for units": NAMES + ",-,-,,\n" + BODY,
    "one unit": NAMES + ",,(mg/L),,\n" + BODY,
    "groups above": "Patient,,Results,,\n" + CLEAN,
    "descriptions below": NAMES
    + "Study number,Age at entry,C-reactive protein,Sex at birth,Had sepsis\n"
    + BODY,
    "medians without a label": CLEAN + ",49,7.5,,\n",
    "counts and means after a gap": CLEAN + "\n,50.3,4,3,3\n,17.7,,,\n",
    "means in another language": CLEAN + "Gemiddelde,50,13,,\n",
    "numbered in advance": CLEAN + "P7,,,,\nP8,,,,\nP9,,,,\n",
    "formulas filled down": CLEAN + ",,0,,\n" * 20,
    "page numbers": NAMES
    + TOP
    + "Printed 04/03/2024,,,,Page 1 of 2\n"
    + NAMES
    + BOTTOM
    + ",,,,Page 2 of 2\n",
    "reference ranges": NAMES + ",years,mg/L,,\nNormal range,,<5,,\n" + BODY,
    "groups over classes": "id,age,crp,Findings,\n,,,sex,sepsis\n" + BODY,
    "group repeated over classes": "id,age,crp,Findings,Findings\n,,,sex,sepsis\n" + BODY,
    "survey": "id,age,crp,Tick all that apply,\n,Open-Ended Response,Response,sex,sepsis\n" + BODY,
    "section heading": NAMES + "Ward A,,,,\n" + TOP + "Ward B,,,,\n" + BOTTOM,
}


@pytest.mark.parametrize("style", SAME_TABLE)
def test_a_messy_file_reads_as_its_clean_twin(read, style):
    assert contents(read(SAME_TABLE[style])) == EXPECTED


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " "])
def test_without_names_every_row_is_data(read, separator):
    table = read(BODY.replace(",", separator))
    assert contents(table) == {f"column {at}": cells for at, cells in enumerate(EXPECTED.values(), 1)}


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("name,city\nAnn,Rome\nBob,Oslo\n", ["name", "city"], 2),
        ("test,truth\npos,yes\nneg,no\npos,no\nneg,yes\n", ["test", "truth"], 4),
        ("pos,yes\nneg,no\npos,no\nneg,yes\n", ["column 1", "column 2"], 4),
        ("id,2021,2022,y\n1,5,6,0\n2,7,3,1\n", ["id", "2021", "2022", "y"], 2),
        ("400,410,420,430,class\n.1,.5,.2,.1,a\n.3,.2,.2,.4,b\n.1,.1,.3,.2,a\n.5,.1,.3,.2,b\n", None, 4),
        ("0,1,2\n5.5,6,0\n7,3,1\n", ["0", "1", "2"], 2),
        ("1,2,3,4,5\n5,3,6,1,2\n7,3,1,1,1\n", [f"column {at}" for at in range(1, 6)], 3),
        ("?,2,x\n5,3,y\n7,3,x\n1,1,y\n", ["column 1", "column 2", "column 3"], 4),
        (",a,b\n0,5,6\n1,7,8\n", ["column 1", "a", "b"], 2),
        ('"a"\t"b"\n"r1"\t5\t6\n"r2"\t7\t8\n', ["column 1", "a", "b"], 2),
        ("a,a,a (2),\n1,2,3,4\n", ["a", "a (3)", "a (2)", "column 4"], 1),
        ("id,Day 1,,Day 2,\n,crp,wbc,crp,wbc\n1,2,3,4,5\n2,3,4,5,6\n", None, 2),
        ('"age\n(years)", crp \n1,2\n', ["age (years)", "crp"], 1),
        ("0h,24h,48h\n1,2,0\n3,4,1\n", ["0h", "24h", "48h"], 2),
        ("5kg,2\n6kg,3\n7kg,3\n", ["column 1", "column 2"], 3),
        ("5.1,rare\n" + "1,a\n2,b\n" * 3, ["column 1", "column 2"], 7),
        ("Study:,Sepsis\nx,y\n" + "1,a\n2,b\n" * 3, ["x", "y"], 6),
        ("a,b\n" + "1,0\n2,1\n" * 3 + "9,3\n", ["a", "b"], 6),
        ('id,note\n1,"say \\"hi\\", ok"\n', ["id", "note"], 1),
        ("test,ill\n" + "pos,ill\nneg,well\n" * 3, ["test", "ill"], 6),
        ("group,n\n" + "a,1\nb,2\n" * 3 + "Total,9\n", ["group", "n"], 6),
        ("crp\n1.5\n2.5\n", ["crp"], 2),
        ("x;y\n1,5;2,5\n", ["x", "y"], 1),
        ("1,5;2,5\n3,5;4,5\n", ["column 1", "column 2"], 2),
        ("id,codes,y\n1,a;b;c;d,0\n2,e;f;g;h,1\n", ["id", "codes", "y"], 2),
        ("Weight, kg\tHeight, cm\n70,5\t180,5\n60,5\t170,5\n", ["Weight, kg", "Height, cm"], 2),
        ("Title,2024\n\nscore,truth\n1.5,0\n2.5,1\n3.5,1\n", ["score", "truth"], 3),
        ("na,k,y\n140,4.1,0\n135,3.9,1\n", ["na", "k", "y"], 2),
        ("id,a,b,c,d,e,f\n1,,,,,,0\n2,,,,,,1\n3,4,5,6,7,8,1\n", ["id", *"abcdef"], 3),
    ],
)
def test_names_are_told_from_data(read, text, names, rows):
    table = read(text)
    assert table.row_count == rows
    assert list(table.by_name) == names if names else table.source.layout.header_rows


def test_groups_tell_repeated_names_apart(read):
    table = read("id,Day 1,,Day 2,\n,crp,wbc,crp,wbc\n1,2,3,4,5\n2,3,4,5,6\n")
    assert list(table.by_name) == ["id", "Day 1 crp", "Day 1 wbc", "Day 2 crp", "Day 2 wbc"]


def test_a_row_of_units_gives_the_units(read):
    assert [column.unit for column in read(SAME_TABLE["units row"]).columns] == ["", "years", "mg/L", "", ""]


@pytest.mark.parametrize(
    "text",
    [
        "operation,age,died\n" + "Total,61,no\nSubtotal,55,yes\nPartial,70,no\n" * 3 + "Total,66,yes\n",
        "operation,age,died\n" + "partial,61,0\nradical,55,1\nlocal,70,0\n" * 3 + "total,70,0\n",
        "id,a,b,note\nP0,,,BP=high\n" + "".join(f"P{at},{at},2,\n" for at in range(1, 10)),
        "grade,score\n" + "poor,1\naverage,2\ngood,3\n" * 3 + "average,2\n",
        "name,age,died\n"
        + "".join(f"N{at},{at},{'yes' if at % 2 else 'no'}\n" for at in range(9))
        + "Max,5,no\n",
        "name,age,died\nMin Lee,40,1\n"
        + "".join(f"N{at},{at},{at % 2}\n" for at in range(8))
        + "Max Roth,5,0\n",
        "id,a,b,c\n" + "".join(f"P{at},{at},2,3\n" for at in range(9)) + "P9,,,\n",
        "id,a,b,c\n" + "".join(f"{at},{at},2,3\n" for at in range(9)) + "\n9,x,2,3\n",
    ],
)
def test_rows_that_only_look_like_totals_or_notes_stay(read, text):
    assert read(text).row_count == 10


def test_rows_left_out_are_named_by_line(read):
    table = read("Title\n" + NAMES + TOP + NAMES + BOTTOM + "Total,302,79,,\nSource: the lab\n")
    assert table.line_numbers.tolist() == [3, 4, 5, 7, 8, 9]
    details = [
        note(table, code).detail for code in ("repeated-header", "totals-left-out", "footnotes-left-out")
    ]
    assert details == ["See line 6.", "See line 10.", "See line 11."]


@pytest.mark.parametrize(
    ("row", "code", "rows"),
    [
        ("P7,40,1,5,F,no\n", "rows-do-not-fit", 6),
        ("P7,40,F,no\n", "rows-do-not-fit", 6),
        ("P7,40,2.5\n", "short-rows", 7),
        ("P7,40,,2.5,F,no\n", "doubled-separator", 7),
    ],
)
def test_a_row_that_does_not_fit_is_never_shifted_in_silence(read, row, code, rows):
    table = read(NAMES + TOP + row + BOTTOM)
    assert (note(table, code).detail, table.row_count) == ("See line 5.", rows)
    assert table.column("sex").levels == ("F", "M")


@pytest.mark.parametrize(
    ("row", "code", "rows"),
    [
        ("P7,40,1,5,F,no,\n", "rows-do-not-fit", 6),
        ("P7,40,1.5,F,no, discharged,\n", "extra-separator", 7),
        ("P7, b,40,1.5,F,no,\n", "rows-do-not-fit", 6),
    ],
)
def test_a_blank_last_column_does_not_hide_a_separator_too_many(read, row, code, rows):
    table = read(NAMES.replace("\n", ",remark\n") + BODY.replace("\n", ",\n") + row)
    assert (note(table, code).detail, table.row_count) == ("See line 8.", rows)


def test_a_batch_with_trailing_separators_is_kept_however_new_its_classes(read):
    rows = [f"{at},{20 + at % 50},{'Leeds' if at % 2 else 'York'}," for at in range(300)]
    rows += [f"{at},{20 + at % 50 if at % 9 else 'clotted'},Hull,," for at in range(300, 400)]
    assert read("\n".join(["id,age,site,remark", *rows])).row_count == 400


@pytest.mark.parametrize("times", [("1", "3", "6"), ("6h", "12h", "24h")])
def test_numbers_under_a_groups_name_name_its_columns(read, times):
    rows = "".join(
        f"{at},{40 + at},{at % 7},{at % 5},{at % 3},{'good' if at % 2 else 'poor'}\n" for at in range(30)
    )
    table = read(f"id,age,Pain at,,,outcome\n,,{','.join(times)},\n{rows}")
    assert list(table.by_name) == ["id", "age", *(f"Pain at {each}" for each in times), "outcome"]
    assert table.row_count == 30


def test_a_first_case_without_numbers_is_no_row_of_names(read):
    rows = "".join(f"P{at},{20 + at},{'MF'[at % 2]},seen\n" for at in range(1, 20))
    assert read(f"id,age,sex,\nP0,,M,age unknown\n{rows}").row_count == 20


def test_means_under_each_section_are_left_out_and_a_case_without_a_number_is_not(read):
    section = "".join(f"{at},{at * at},{50 - at}\n" for at in range(1, 11))
    means = ",38.5,44.5\n,34.2,3.03\n"
    table = read(f"id,a,b\n{section}{means}{section}{means}{section},12.5,44\n")
    assert (table.row_count, note(table, "totals-left-out").detail) == (31, "See lines 12, 13, 24 and 25.")


def test_last_rows_with_results_only_in_the_middle_of_a_wide_table_stay(read):
    full = [[at, *range(at, at + 149)] for at in range(20)]
    sparse = [[at, *[""] * 89, at, *[""] * 59] for at in range(20, 35)]
    rows = [["id", *(f"x{at}" for at in range(149))], *full, *sparse]
    assert read("\n".join(",".join(map(str, row)) for row in rows)).row_count == 35


def test_later_cases_with_fewer_results_stay(read):
    assert read(CLEAN + "P7,30,,,\nP8,41,,,\nP9,52,,,\n").row_count == 9
    assert read(CLEAN + "P7,,,,no\nP8,,,,no\nP9,,,,no\n").row_count == 9


def test_names_that_come_again_in_another_order_are_refused(read):
    with pytest.raises(FourfoldError, match="again at line 5, in another order"):
        read(NAMES + TOP + "id,crp,age,sex,sepsis\n" + BOTTOM)


def test_a_note_whose_lines_look_as_long_as_rows_stays_one_cell(read):
    table = read('id,note,died\nP1,ok,no\nP2,"fever, cough\nno rash, alert",no\nP3,ok,yes\n')
    assert texts(table.column("note")) == ["ok", "fever, cough no rash, alert", "ok"]


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(read):
    assert texts(read('id,note,x\n1,ok,5\n2,"open,6\n3,cut of 2",7\n').column("x")) == list("567")


def test_a_separator_that_changes_is_refused(read):
    with pytest.raises(FourfoldError, match="changes at line 8"):
        read(CLEAN + BODY.replace(",", ";") * 3)


def test_unquoted_decimal_commas_are_refused(read):
    with pytest.raises(FourfoldError, match="names 3 columns, but line 2 has 4 cells"):
        read("id,crp,y\n1,2,5,0\n2,3,5,1\n3,1,5,1\n")


def test_quoted_cells_hold_separators_quotes_and_line_ends(read):
    table = read('id,note,x\n1,"a, ""b""\nc",5\n2,5\'10" tall,6\n3,"open,7\n4,plain,8\n')
    assert texts(table.column("note")) == ['a, "b" c', "5'10\" tall", '"open', "plain"]
    assert (texts(table.column("x")), table.line_numbers.tolist()) == (list("5678"), [2, 4, 5, 6])


def test_ditto_marks_do_not_swallow_rows(read):
    assert read('id,ward,x\n1,A,5\n2,",6\n3,",7\n4,B,8\n').column("x").values.tolist() == [5, 6, 7, 8]


def test_every_guess_can_be_overruled(read):
    table = read("skip;me\n1;2\n3;4\n", layout=Layout(None, "latin-1", ";", 2, 1))
    assert contents(table) == {"1": ["3"], "2": ["4"]}
    assert read(CLEAN, layout=Layout(header_rows=0)).row_count == 7


def test_the_layout_that_was_guessed_reads_the_same_when_chosen(read):
    for text in SAME_TABLE.values():
        assert contents(read(text, layout=read(text).source.layout)) == EXPECTED


def test_orange_headers_declare_kinds_and_roles(read):
    table = read(
        "n\tx\tg\ty\ns\tc\tlow very\\ high\td\nmeta\t\t\tclass\na\t1\tvery high\t0\nb\t2\tlow\t1\n", "t.tab"
    )
    assert [column.kind for column in table.columns] == [Kind.TEXT, Kind.NUMBER, Kind.CATEGORY, Kind.CATEGORY]
    assert (table.source.outcome, table.source.annotations) == ("y", ("n",))
    assert table.column("g").levels == ("low", "very high")


def test_pasted_cells_read_as_a_file_does():
    table = read_pasted(Job(), CLEAN.replace(",", "\t").replace("\n", "\r\n"))
    assert (contents(table), codes(table)) == (EXPECTED, [])


def test_a_preview_is_the_start_of_the_table(saved):
    path = saved("Title\n" + NAMES + BODY * 500)
    preview = preview_table(Job(), path)
    assert 100 < preview.row_count < 3000
    assert {name: cells[:6] for name, cells in contents(preview).items()} == EXPECTED
    assert first_lines(path, Layout())[:2] == ("Title", NAMES.strip())


def test_a_named_column_past_a_gap_stays_however_blank(read):
    table = read("id,age,,relapse\n1,30,,\n2,41,,x\n3,52,,\n4,33,,\n5,60,,\n")
    assert list(table.by_name) == ["id", "age", "relapse"]


def test_one_column_of_decimal_commas_is_not_split(read):
    assert contents(read("crp\n1,5\n20,25\n3\n")) == {"crp": ["1.5", "20.25", "3"]}


def test_a_comma_in_each_name_does_not_make_spaces_less_the_separator(read):
    table = read("name age crp sepsis\nDoe,J. 34 1.5 no\nRoe,K. 51 20.25 yes\nPoe,E. 47 3 no\n")
    assert (texts(table.column("name"))[0], texts(table.column("crp"))) == ("Doe,J.", ["1.5", "20.25", "3"])
