"""A table as HTML and as tab-separated text, which Word and Excel paste as a real table."""

import csv
import html
import io

from engine.export.numbers import excel_format, number_of
from engine.export.plain_text import never_a_formula, one_line, printable
from engine.presentation.content import Cell, Grid, Prose

_RULE = "1pt solid black"
_FONT = "font-family:Arial,sans-serif;font-size:10pt"


def as_text(content: Grid | Prose) -> str:
    if isinstance(content, Prose):
        return "\n\n".join(map(printable, content.paragraphs))
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(never_a_formula(one_line(name)) for name in content.header)
    for row in content.rows:
        writer.writerow([*map(_delimited, row), *[""] * (len(content.header) - len(row))])
    return text.getvalue()


def as_html(content: Grid | Prose) -> str:
    if isinstance(content, Prose):
        body = "".join(f"<p>{_escaped(paragraph)}</p>" for paragraph in content.paragraphs)
    else:
        notes = "".join(
            f'<p style="{_FONT};font-size:8pt">{_escaped(note)}</p>' for note in content.footnotes
        )
        body = f'<table style="border-collapse:collapse;{_FONT}">{_rows(content)}</table>{notes}'
    return (
        '<html xmlns:x="urn:schemas-microsoft-com:office:excel">'
        f'<head><meta charset="utf-8"></head><body>{body}</body></html>'
    )


def _delimited(cell: Cell) -> str:
    if number_of(cell) is None:
        return never_a_formula(one_line(cell.text))
    # A spreadsheet reads neither the typographic minus nor, in every locale, a thousands comma.
    return cell.text.replace("−", "-").replace(",", "")


def _rows(grid: Grid) -> str:
    width = len(grid.header)
    heading = f"border-top:{_RULE};border-bottom:{_RULE};"
    lines = [
        "".join(_cell("th", Cell(name), i < grid.text_columns, heading) for i, name in enumerate(grid.header))
    ]
    for number, row in enumerate(grid.rows, 1):
        rule = f"border-bottom:{_RULE};" if number == len(grid.rows) else ""
        if len(row) < width:
            lines.append(_cell("td", Cell(row[0].text, strong=True), True, rule, span=width))
        else:
            lines.append(
                "".join(_cell("td", cell, i < grid.text_columns, rule) for i, cell in enumerate(row))
            )
    return "".join(f"<tr>{line}</tr>" for line in lines)


def _cell(tag: str, cell: Cell, left: bool, style: str, span: int = 1) -> str:
    """Excel takes a number from `x:num`, and keeps as text what has the format @, be it =1+1 or 1-2."""
    number = number_of(cell)
    kind = "@" if number is None else excel_format(cell.text)
    style += f"padding:2pt 6pt;text-align:{'left' if left else 'right'};mso-number-format:'{kind}'"
    style += ";font-weight:bold" if cell.strong else ""
    value = "" if number is None else f' x:num="{number!r}"'
    columns = f' colspan="{span}"' if span > 1 else ""
    return f'<{tag}{columns}{value} style="{style}">{_escaped(cell.text)}</{tag}>'


def _escaped(text: str) -> str:
    return html.escape(printable(text))
