"""What a second file does not show is taken from the first."""

import pytest

from engine.jobs import Job
from engine.reading.read import read_like
from tests.engine.reading.shown import codes, texts


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("1.250|12.345,6|950", "1.250|2.100", "1250|2100"),
        ("1,015|1,02|0,998", "1,015|1,030", "1.015|1.03"),
        ("1.015|1.02|0.998", "1,015|1,030", "1.015|1.03"),
        ("1015|1020|998", "1,015|1,030", "1015|1030"),
        ("<LOD|0.02|3", "<LOD|8", "0.01|8"),
        ("<LOD|0.02|3", "<LOD|0.004", "0.002|0.004"),
        ("0.02|3|5", "<LOD|8", "0.01|8"),
        ("<LOD|0.02|3", "<LOD|<LOD", "0.01|0.01"),
        ("3/25/2022|3/4/2022", "3/4/2022|5/6/2022", "2022-03-04|2022-05-06"),
        ("3/25/2022|3/4/2022", "3/4/2022|25/6/2022", "2022-04-03|2022-06-25"),
    ],
)
def test_the_first_file_settles_what_the_second_leaves_open(table_of, saved, first, second, expected):
    text = "n\tx\tz\n" + "".join(f"{at}\t{cell}\t1\n" for at, cell in enumerate(second.split("|")))
    table = read_like(Job(), saved(text, "second.txt"), table_of(first))
    assert texts(table.column("x")) == expected.split("|")
    assert set(codes(table)) <= {"limits"}
