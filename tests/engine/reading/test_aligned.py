"""Columns lined up with spaces."""

import random

import pandas as pd
import pytest

from engine.notes import FourfoldError
from tests.engine.reading.shown import contents

WARDS = ["ICU", "Day care", "General surgery"]


@pytest.mark.parametrize("seed", range(60))
def test_any_aligned_listing_reads_back_the_same(read, seed):
    generator = random.Random(seed)
    rows = range(generator.choice([12, 40, 400]))
    columns = {
        "age": [str(generator.randint(1, 99)) for _ in rows],
        "crp level": ["" if at % 5 == 3 else f"{generator.randint(0, 300)}.5" for at in rows],
        "ward": [generator.choice(WARDS) for _ in rows],
        "died": [generator.choice(["yes", "no"]) for _ in rows],
    }
    columns = {"id": [str(at + 1) for at in rows], **dict(generator.sample([*columns.items()], 4))}
    padded, ruled = [], generator.random() < 0.5
    for name, cells in columns.items():
        width, pad = max(map(len, [name, *cells])), generator.choice([str.ljust, str.rjust])
        padded.append([pad(cell, width) for cell in [name, *["-" * width] * ruled, *cells]])
    gap = " " * generator.choice([2, 5])
    above = generator.choice([[], ["Sepsis audit of all the wards"], ["The SAS System", ""]])
    below = generator.choice([[], ["", f"({len(rows)} rows affected)"]])
    text = "\n".join([*above, *(gap.join(row).rstrip() for row in zip(*padded, strict=True)), *below])
    table = read(text)
    assert contents(table) == contents(read(text, layout=table.source.layout)) == columns


def test_a_blank_and_a_wider_cell_far_down_keep_their_columns(read):
    rows = [f"{at:<6}{'ICU':<18}{at % 9:>6}{at % 2:>6}" for at in range(300)]
    last = [f"{300:<6}{'ICU':<18}{'':>6}{1:>6}", f"{301:<6}{'General surgery 2':<18}{1234:>6}{0:>6}"]
    table = contents(read("\n".join([f"{'id':<6}{'ward':<18}{'crp':>6}{'died':>6}", *rows, *last])))
    assert [cells[-2:] for cells in table.values()] == [
        ["300", "301"],
        ["ICU", "General surgery 2"],
        ["", "1234"],
        ["1", "0"],
    ]


def test_rows_that_fill_their_gaps_far_down_are_kept(read):
    rows = [f"{at:4}{at // 3:3}{at % 2:2}" for at in range(297)] + ["1000 100 1", "1001 101 0"]
    assert contents(read("\n".join(["  id  x y", *rows])))["x"][-3:] == ["98", "100", "101"]


def test_a_frame_as_pandas_prints_it(read):
    frame = pd.DataFrame({"age": range(40, 60), "blood pressure": range(100, 120)})
    assert contents(read(frame.to_string()))["age"] == [*map(str, range(40, 60))]


@pytest.mark.parametrize("names", ["east north percent", "east north  percent\n"])
def test_names_need_not_line_up(read, names):
    table = read(names + "".join(f"\n{at:>9}{at * 7:>9}{at + 0.5:>9}" for at in range(20)))
    assert (list(table.by_name), table.row_count) == (["east", "north", "percent"], 20)


def test_columns_that_do_not_line_up_are_still_parted(read):
    rows = "".join(f"\n{f'{10 ** (at % 3)} {at}':<9}{at % 2}" for at in range(20))
    assert list(read("id age   died" + rows).by_name) == ["id", "age", "died"]


def test_a_space_at_the_same_place_in_many_cells_parts_no_columns(read):
    wards = ["ICU", "General surgery", "General surgery"] * 4
    rows = [f"{at:>2}  {ward:>15}  {at:>9}" for at, ward in enumerate(wards)]
    assert contents(read("\n".join([f"id  {'ward':>15}  crp level", *rows])))["ward"] == wards


def test_an_indented_list_is_no_table(read):
    with pytest.raises(FourfoldError, match="no table"):
        read("".join(f"  *   {'word ' * (4 + at % 5)}and so on\n" for at in range(20)))
