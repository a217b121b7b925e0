"""A table written in any mix of styles reads back the same."""

import csv
import datetime as dt
import io
import random

import pytest

from engine.jobs import Job
from engine.reading.read import read_table
from engine.table import number_text
from tests.engine.reading.shown import contents

NAMES = ["patient", "seen on", "age", "CRP (mg/L)", "balance", "ward", "remark", "sepsis"]
REMARKS = ["", "calm", 'said "no"', "left, came back; left", "two\nlines", "a | b", "Größe 5'10\""]


def true_rows(generator):
    return [
        {
            "patient": f"{at + 1:04}",
            "seen on": dt.date(2024, generator.randint(1, 12), generator.randint(1, 28) if at else 25),
            "age": generator.randint(18, 95),
            "CRP (mg/L)": None if at % 7 == 5 else round(generator.lognormvariate(2, 1), 2),
            "balance": round(generator.gauss(0, 40_000), 1),
            "ward": generator.choice(["North", "South wing", "None"]),
            "remark": generator.choice(REMARKS),
            "sepsis": generator.choice(["yes", "no"]),
        }
        for at in range(generator.choice([12, 40, 260]))
    ]


def written_rows(rows, names, generator, native):
    """With `native`, most numbers and dates stay such, as in a sheet."""
    point, thousands = generator.choice([".|", ".|,", ",|", ",|.", ",| ", ".|'"]).split("|")
    date_form = generator.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y"])
    gap, minus = generator.choice(["", "NA", "?", "n/a", "#N/A", "."]), generator.choice("-−")
    unit, pad = generator.choice(["", "", " mg/L"]), generator.choice(["", "", " "])

    def cell(name, value):
        if value is None:
            return gap
        if isinstance(value, str):
            return pad + (value.upper() if name == "sepsis" and generator.random() < 0.2 else value) + pad
        if native and generator.random() < 0.8:
            return value
        if isinstance(value, dt.date):
            return value.strftime("%d %b %Y" if native else date_form)
        marks = {ord(","): thousands, ord("."): point, ord("-"): minus}
        return pad + f"{value:,}".translate(marks) + (unit if name.startswith("CRP") else "")

    body = [[cell(name, row[name]) for name in names] for row in rows]
    for extra in ([], [""] * len(names), names):
        if generator.random() < 0.3:
            body.insert(generator.randrange(1, len(body)), extra)
    above = generator.choice([[], [["Sepsis audit"]], [["Audit"], ["Exported:", "2024-01-31"], []]])
    total = ["Total", *("123" if name == "age" else "" for name in names[1:])]
    below = generator.choice(
        [[], [total], [[], ["* Source: the ward's own records"]], [total, ["Note: draft"]]]
    )
    return [*above, names, *body, *below]


def expected(rows, names):
    def text(value):
        return number_text(value) if isinstance(value, float) else " ".join(str(value or "").split())

    return {name: [text(row[name]) for row in rows] for name in names}


@pytest.mark.parametrize("seed", range(120))
def test_any_style_reads_back_the_same(seed, saved, workbook):
    generator = random.Random(seed)
    rows, names = true_rows(generator), generator.sample(NAMES, generator.randint(4, len(NAMES)))
    in_sheet = seed % 4 == 0
    written = written_rows(rows, names, generator, in_sheet)
    if in_sheet:
        path = workbook(Data=written)
    else:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=generator.choice(",;\t|"),
            lineterminator=generator.choice(["\n", "\r\n"]),
            quoting=generator.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        ).writerows(row + [""] * (seed % 5 == 0) for row in written)
        path = saved(text.getvalue().encode(generator.choice(["utf-8", "utf-8-sig", "utf-16"])))
    found = contents(read_table(Job(), path))
    if "sepsis" in found:
        found["sepsis"] = [answer.lower() for answer in found["sepsis"]]
    assert found == expected(rows, names)
