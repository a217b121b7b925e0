"""Text whose columns are lined up with spaces, so that a cell may be blank or hold spaces itself."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from engine.reading.layout.shape import Content, content

Span = tuple[int, int]

_WORD = re.compile(r"\S+")
_PHRASE = re.compile(r"\S+(?: \S+)*")
_DASHES = re.compile(r" *-+(?: +-+)+ *")
_MOST_TITLES, _MOST_FOOT_LINES = 30, 2


@dataclass(frozen=True)
class Alignment:
    """Where each column's characters lie, and the position of the first line that was measured."""

    starts: list[int]
    ends: list[int]
    first_line: int
    holds_spaces: bool

    def tabbed_head(self, lines: Sequence[str]) -> list[str]:
        """Names need not line up with their columns. A title stays whole."""
        above, below = lines[: self.first_line], lines[self.first_line :]
        head = [line if self._fills_a_gap(line) else self.tabbed(line) for line in above]
        if any(content(word) is Content.VALUE for word in below[0].split()):
            head = [
                "\t".join(_names(line, len(self.starts))) or kept
                for line, kept in zip(above, head, strict=True)
            ]
        return [*head, self._by_position(below[0]), *map(self.tabbed, below[1:])]

    def tabbed(self, line: str) -> str:
        """A cell may be wider than those that were measured. A footnote stays whole."""
        words = line.split()
        unpadded = "  " not in line.strip() and self._fills_a_gap(line)
        if len(words) == len(self.starts) and (unpadded or not self.holds_spaces):
            return "\t".join(words)
        is_prose = unpadded and 2 * sum(content(word) is Content.VALUE for word in words) < len(words)
        return line if is_prose else self._by_position(line)

    def _by_position(self, line: str) -> str:
        cells: list[list[str]] = [[] for _ in self.starts]
        column, last_end = 0, -2
        for word in _WORD.finditer(line):
            start, end = word.span()
            left = max(bisect_right(self.starts, start) - 1, 0)
            overlap, nearest = max(
                (min(end, self.ends[at]) - max(start, self.starts[at]), at)
                for at in range(left, min(left + 2, len(cells)))
            )
            column, last_end = nearest if overlap > 0 or start > last_end + 1 else column, end
            cells[column].append(word[0])
        return "\t".join(map(" ".join, cells)) if last_end > 0 else ""

    def _fills_a_gap(self, line: str) -> bool:
        return any(line[end:start].strip() for end, start in zip(self.ends, self.starts[1:], strict=False))


def alignment_of(lines: Sequence[str]) -> Alignment | None:
    """None unless the longest run of lines is a table with straight gaps between its columns."""
    runs = (
        [*run] for filled, run in groupby(range(len(lines)), lambda at: bool(lines[at].strip())) if filled
    )
    run = max(runs, key=len)
    table = [lines[at] for at in run]
    padded = sum("  " in line for line in table)
    if 3 * len(table) < sum(bool(line.strip()) for line in lines):
        return None
    if len(table) < 3 or 2 * padded < len(table) or any('"' in line or "\t" in line for line in table):
        return None
    titles = min(len(table) // 3, _MOST_TITLES)
    # A footnote would bridge the gaps.
    ends = range(len(table), max(len(table) - _MOST_FOOT_LINES - 1, titles + 2), -1) or [len(table)]
    table = table[: max(ends, key=lambda end: len(_spans(table[titles:end])))]
    body = _spans(table[titles:])
    tops = (at for at in range(titles + 1) if _stands_over(table[at], body))
    return next(filter(None, (_under(table[top], table[top + 1 :], run[top]) for top in tops)), None)


def _under(names: str, rows: Sequence[str], first_line: int) -> Alignment | None:
    spans = _spans(rows[:1]) if _DASHES.fullmatch(rows[0]) else _columns(names, rows)
    words = {len(line.split()) for line in (names, *rows)}
    # If all lines have as many words, each word is a cell, whether or not it lines up.
    if len(spans) < 2 or not _names(names, len(spans)) or (len(words) == 1 and len(spans) not in words):
        return None
    if not any(_holds_numbers(rows, *each) for each in spans):
        return None
    starts, ends = map(list, zip(*spans, strict=True))
    return Alignment(starts, ends, first_line, holds_spaces=max(words) > len(spans))


def _names(line: str, count: int) -> list[str]:
    """The line in `count` parts, if it has as many. R gives the column of row names no name."""
    words = line.split()
    return next(
        (each for each in (words, _PHRASE.findall(line), ["", *words]) if len(each) == count and words), []
    )


def _holds_numbers(rows: Sequence[str], start: int, end: int) -> bool:
    """An indented list or a page of prose has straight gaps too."""
    return 2 * sum(content(row[start:end]) is Content.VALUE for row in rows) > len(rows)


def _spans(lines: Sequence[str]) -> list[Span]:
    """The runs of positions at which some line has a character."""
    used = np.zeros(max(map(len, lines)), bool)
    for line in lines:
        used[: len(line)] |= np.frombuffer(line.encode("utf-32-le"), np.uint32) != ord(" ")
    edges = np.flatnonzero(np.diff(used, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _stands_over(line: str, spans: list[Span]) -> bool:
    """A title leaves the last columns bare, or runs across the gaps."""
    gaps = [(end, start) for (_, end), (start, _) in pairwise(spans) if start > end + 1]
    line = line.ljust(spans[-1][1])
    starts = [*(start for start, _ in gaps), len(line)]
    named = all(line[start:end].strip() for start, end in pairwise(starts))
    return named and all(" " in line[start:end] for start, end in gaps)


def _columns(names: str, rows: Sequence[str]) -> list[Span]:
    """A single space parts two columns only if each has a name and cells."""

    def complete(start: int, end: int) -> bool:
        named = bool(names[start:end].strip()) or start == 0
        return named and any(row[start:end].strip() for row in rows)

    columns: list[Span] = []
    for start, end in _spans([names, *rows]):
        if columns and start == columns[-1][1] + 1 and not (complete(*columns[-1]) and complete(start, end)):
            start = columns.pop()[0]
        columns.append((start, end))
    return columns
