from xml.etree import ElementTree

from engine.export.clipboard import as_html, as_text
from engine.presentation.content import Cell, Grid
from tests.engine.export.exported import MARKUP

GRID = Grid(
    "Title",
    "",
    ("<i>", "Value"),
    [
        (Cell("Group"),),
        *((Cell(name), Cell("−1,234.50", -1234.504)) for name in MARKUP),
        (Cell("1-2"), Cell("63.4%", 26 / 41)),
    ],
)


def test_html_is_a_real_table_of_the_same_text():
    page = ElementTree.fromstring(as_html(GRID).replace('<meta charset="utf-8">', ""))
    rows = [list(row) for row in page.iter("tr")]
    assert [row[0].text for row in rows] == ["<i>", "Group", *MARKUP, "1-2"]
    assert rows[1][0].get("colspan") == "2"
    assert all("mso-number-format:'@'" in row[0].get("style") for row in rows)
    assert float(rows[-1][1].get("{urn:schemas-microsoft-com:office:excel}num")) == 26 / 41


def test_plain_text_has_numbers_that_a_spreadsheet_reads_and_no_formula():
    assert as_text(GRID).splitlines()[:4] == ["<i>\tValue", "Group\t", "'=1+1\t-1234.50", "<b>\t-1234.50"]
