"""What the command line prints without --json: the window's sentences and tables, as plain text."""

from collections.abc import Iterable, Sequence
from itertools import islice
from textwrap import fill
from typing import TYPE_CHECKING

from engine.export.plain_text import one_line
from engine.jobs import Job
from engine.notes import Note, Severity

if TYPE_CHECKING:
    from engine.analysis import Analysis
    from engine.models.settings import Setting
    from engine.presentation.content import Content

_WIDTH, _MOST_ROWS = 100, 200
_MARKS = {Severity.SERIOUS: "!!", Severity.CAUTION: " !", Severity.INFO: " -"}
_OF_ONE_CANDIDATE = ("summary", "confusion-table", "measures", "by-class", "coefficients")
_OF_SEVERAL = ("summary", "headline", "ranking", "paired-auc")


def aligned(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first `text_columns` align left. A row of one cell is a heading, and sets no width."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    full = [row for row in cells if len(row) > 1]
    widths = [max(map(len, column)) for column in zip(*full, strict=True)]

    def line(row: list[str]) -> str:
        if len(row) == 1:
            return f"\n{row[0]}"
        pad = [str.ljust if position < text_columns else str.rjust for position in range(len(row))]
        return "  ".join(each(cell, width) for each, cell, width in zip(pad, row, widths, strict=True))

    return "\n".join(line(row).rstrip() for row in cells)


def notes_text(notes: Iterable[Note]) -> str:
    return "\n".join(_wrapped(note.full_text, f"{_MARKS[note.severity]} ") for note in notes)


def analysis_text(job: Job, analysis: "Analysis", first: Note | None = None) -> str:
    from engine.export.exhibits import build_exhibits, exhibits_of

    names = [*(_OF_SEVERAL if len(analysis.predictions.scores) > 1 else _OF_ONE_CANDIDATE)]
    names += ["subgroups"] if analysis.choices.subgroup else []
    exhibits = [each for each in exhibits_of(analysis) if each.view.name in names]
    keys = [*analysis.predictions.scores, None]
    exhibits.sort(key=lambda each: keys.index(each.key))
    results = build_exhibits(job, analysis, exhibits)
    parts = [
        notes_text([first] if first else []),
        *(_content_text(each.content) for each in results if each.content),
        notes_text(note for note in analysis.notes if note != first),
    ]
    return "\n\n".join(filter(None, parts))


def models_text() -> str:
    from engine.models.catalogue import MODELS

    blocks = []
    for model in MODELS.values():
        settings = [
            _wrapped(f"{each.name}={each.default} ({_allowed(each)}): {each.explanation}", "    ")
            for each in model.settings
        ]
        blocks.append(
            "\n".join([f"{model.name}: {model.title}", _wrapped(model.when_to_use, "  "), *settings])
        )
    return "\n\n".join(blocks)


def _allowed(setting: "Setting") -> str:
    from engine.models.settings import AUTOMATIC, Choice, Number

    if isinstance(setting, Number):
        return f"{setting.low:g} to {setting.high:g}" + (f", or {AUTOMATIC}" if setting.automatic else "")
    if isinstance(setting, Choice):
        return ", ".join(value for value, _ in setting.options)
    return "models joined by +"


def _content_text(content: "Content") -> str:
    from engine.presentation.content import Plot, Prose

    title = one_line(content.title)
    heading = f"{title}\n{'-' * len(title)}"
    if isinstance(content, Prose):
        return f"{heading}\n" + "\n\n".join(map(_wrapped, content.paragraphs))
    grid = content.numbers() if isinstance(content, Plot) else content
    rows = [grid.header, *([cell.text for cell in row] for row in islice(grid.rows, _MOST_ROWS))]
    unseen = len(grid.rows) - _MOST_ROWS
    rest = [f"{unseen:,} more rows are in the Excel report."] if unseen > 0 else []
    return "\n".join([heading, aligned(rows, grid.text_columns), *rest, *map(_wrapped, grid.footnotes)])


def _wrapped(text: str, lead: str = "") -> str:
    indent = " " * len(lead)
    return fill(one_line(text), _WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
