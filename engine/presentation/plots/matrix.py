"""The confusion matrix."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Floats, Ints
from engine.choices import Shares
from engine.presentation.cells import count_cell, number_cell
from engine.presentation.content import Cell, Drawn, Grid, Plot
from engine.presentation.drawing.handles import Handles
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look, series_colour, tint
from engine.presentation.plots.matrix_frame import TOTAL, frame_matrix
from engine.wording import percent

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

_VERDICTS = (("true negative", "false positive"), ("false negative", "true positive"))
_MOST_WITH_ZEROS = 7
_SMALLEST_TYPE = 3.0


@dataclass(frozen=True, eq=False)
class MatrixPlot(Plot):
    """Truth is in the rows. Right answers have the candidate's colour, and wrong ones are grey."""

    counts: Ints
    classes: tuple[str, ...]
    outcome: str
    shares: Shares
    totals: bool
    series: int

    def draw(self, figure: "FigureBase", look: Look) -> Drawn:
        axes, count = figure.add_subplot(), len(self.classes)
        frame = frame_matrix(axes, self.classes, self.outcome, self.totals, look)
        cell = frame.cell
        edges = np.arange(count + 1) - 0.5
        gap = min(look.font_size / 3, 4 * cell.height)
        mesh = axes.pcolormesh(edges, edges, self._fills(look), ec=look.ink.ground, lw=gap)
        # A drag can put any count in a cell of a two-class matrix.
        fullest = self.counts.sum() if count == 2 else self.counts.max()
        widest = max(text_width(text, 1) for text in (f"{fullest:,}", *self._texts(totals=False).values()))
        total_size = 0.86 * frame.total_width / text_width(f"{self.counts.sum():,}", 1)
        largest = min(2.6, max(1.7, cell.height / look.em / 4)) if count == 2 else 1
        size = min(largest * look.font_size, 0.86 * cell.width / widest, 50 * cell.height)
        named = count == 2 and cell.height > 4 * look.em and cell.width > 6.5 * look.em
        texts = {}
        for row, column in self._texts(self.totals) if size >= _SMALLEST_TYPE else ():
            inside = max(row, column) < count
            texts[row, column] = axes.text(
                frame.columns[column],
                frame.rows[row] - 0.1 * (named and inside),
                "",
                size=size if inside else min(size, total_size, look.font_size),
                color=look.ink.text if inside else look.ink.muted,
                weight="bold" if count == 2 and inside else "normal",
            )
        verdicts = [
            axes.text(column, row + 0.2, _VERDICTS[row][column], size=look.small)
            for row, column in np.ndindex(2, 2)
            if named
        ]
        for text in (*texts.values(), *verdicts):
            text.set(ha="center", va="center_baseline", in_layout=False)

        def show(plot: MatrixPlot) -> None:
            mesh.set_array(plot._fills(look))
            words = plot._texts(self.totals)
            for place, text in texts.items():
                text.set_text(words.get(place, ""))

        def find_cell(x: float, y: float) -> tuple[int, int] | None:
            row, column = round(y), round(x)
            return (row, column) if 0 <= row < count and 0 <= column < count else None

        show(self)
        return Handles(axes, (mesh, *texts.values(), *verdicts), show, find_cell=find_cell)

    def numbers(self) -> Grid:
        shares = self._shares()
        rows = []
        for row, name in enumerate(self.classes):
            cells = [
                count_cell(count, strong=row == column)
                if self.shares is Shares.COUNTS
                else number_cell(shares[row, column], lambda share: percent(share, 1))
                for column, count in enumerate(self.counts[row])
            ]
            rows.append((Cell(name), *cells, *[count_cell(self.counts[row].sum())] * self.totals))
        if self.totals:
            rows.append((Cell(TOTAL), *map(count_cell, self.counts.sum(0)), count_cell(self.counts.sum())))
        lead = "Predicted " if len(self.classes) < 5 else ""
        corner = f"True {self.outcome}" if lead else f"True {self.outcome} \\ predicted"
        header = (corner, *(lead + name for name in self.classes), *[TOTAL] * self.totals)
        return Grid(self.title, self.caption, header, rows)

    def height_for(self, width: float, look: Look) -> float:
        if len(self.classes) == 2:
            names = text_width("\n".join(self.classes), look.font_size)
            return min(0.68 * width + 3 * look.em * (names > 0.25 * width), 30 * look.em)
        longest = text_width("\n".join(self.classes), look.font_size)
        return min(width, (3.2 * len(self.classes) + 9) * look.em + min(longest, 0.25 * width))

    def _shares(self) -> Floats:
        totals = self.counts.sum(axis=0 if self.shares is Shares.OF_COLUMN else 1, keepdims=True)
        return np.where(totals > 0, self.counts / np.maximum(totals, 1), np.nan)

    def _texts(self, totals: bool) -> dict[tuple[int, int], str]:
        count, shares = len(self.classes), self._shares()
        texts = {
            (row, column): f"{self.counts[row, column]:,}"
            if self.shares is Shares.COUNTS
            else percent(float(shares[row, column]), int(count < 5))
            for row, column in np.ndindex(count, count)
            if self.counts[row, column] or count <= _MOST_WITH_ZEROS
        }
        if totals:
            texts |= {(row, count): f"{total:,}" for row, total in enumerate(self.counts.sum(1))}
            texts |= {(count, column): f"{total:,}" for column, total in enumerate(self.counts.sum(0))}
            texts[count, count] = f"{self.counts.sum():,}"
        return texts

    def _fills(self, look: Look) -> Floats:
        """Shaded by share rather than count, so that a rare class shows; never too dark for the text."""
        from matplotlib.colors import to_rgb

        right = to_rgb(look.ink.muted if look.greyscale else series_colour(self.series, look))
        full = np.where(np.eye(len(self.classes), dtype=bool)[..., None], right, to_rgb(look.ink.muted))
        strength = 0.46 * np.sqrt(np.nan_to_num(self._shares()))[..., None]
        return np.asarray(
            strength * full + (1 - strength) * np.array(to_rgb(tint(look.ink.faint, 0.5, look)))
        )
