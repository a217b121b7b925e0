"""Collects a report's blocks, and numbers and cites its figures and tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.export.document import Block, Heading, NumberedFigure, NumberedTable, Paragraph
from engine.export.exhibits import Built
from engine.presentation.content import Grid, Plot, Prose
from engine.presentation.summary import SUMMARY_TAB
from engine.wording import listed

# A sum of more terms than this is run on, where the window gives each a line.
_MOST_LINES = 6


class Pages:
    """The blocks so far. `places` gives, by label, the names of the views that stand there."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.places: dict[str, set[str]] = {}
        self._counts = Counter[str]()
        self._said: set[str] = set()

    def add(self, content: Grid | Plot, *names: str) -> None:
        kind = "Table" if isinstance(content, Grid) else "Figure"
        self._counts[kind] += 1
        label = f"{kind} {self._counts[kind]}"
        self.blocks.append(
            NumberedTable(label, content) if isinstance(content, Grid) else NumberedFigure(label, content)
        )
        self.places[label] = set(names)

    @contextmanager
    def citing(self, words: str) -> Iterator[None]:
        """Leads into the figures and tables added meanwhile with a sentence that ends in their labels."""
        start = len(self.blocks)
        yield
        if labels := [b.label for b in self.blocks[start:] if isinstance(b, NumberedTable | NumberedFigure)]:
            self.blocks.insert(start, Paragraph(f"{words} {_in_ranges(labels)}.", introduces=True))

    def add_views(self, views: Iterable[Built]) -> None:
        for each in views:
            name, content = each.exhibit.view.name, each.content
            if content is None:
                self.blocks.append(Paragraph(each.failure, f"{each.exhibit.label} could not be made."))
            elif not isinstance(content, Prose):
                self.add(content, name)
            elif each.exhibit.tab is SUMMARY_TAB:
                # Each candidate's summary ends with the same words on which one leads.
                self.blocks += [Paragraph(text) for text in content.paragraphs if text not in self._said]
                self._said.add(content.paragraphs[-1])
            else:
                self.blocks += [Heading(content.title, 3), *map(_run_on, content.paragraphs)]
                self.places[f"“{content.title}”"] = {name}


def _in_ranges(labels: Sequence[str]) -> str:
    """As in 'Figure 2, and in Tables 3 to 5'. Each kind is numbered without gaps."""
    numbers: dict[str, list[str]] = {}
    for kind, number in map(str.split, labels):
        numbers.setdefault(kind, []).append(number)
    return (", and in " if len(labels) > len(numbers) else " and ").join(
        f"{kind}{'s' * (len(each) > 1)} {f'{each[0]} to {each[-1]}' if len(each) > 2 else listed(each)}"
        for kind, each in numbers.items()
    )


def _run_on(text: str) -> Paragraph:
    lines = text.split("\n")
    return Paragraph(" ".join(map(_unbroken, lines)) if len(lines) > _MOST_LINES else text)


def _unbroken(line: str) -> str:
    """Ties a term to its sign and weight."""
    return line.strip().replace(" ", "\N{NO-BREAK SPACE}", 3)
