"""The headline figures as a row of tiles."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QWidget

from engine.presentation.content import Cell, Grid
from gui.forms.arranging import empty, fill
from gui.forms.messages import Elided
from gui.widgets import tooltip


class _Tile(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._lines = (Elided(role="muted"), Elided(role="figure"), Elided(role="muted"))
        for line in self._lines:
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        fill(self, *self._lines, spacing=0).setContentsMargins(10, 6, 6, 6)

    def show_cells(self, cells: tuple[Cell, ...]) -> None:
        for line, cell in zip(self._lines, cells, strict=True):
            line.setText(cell.text)
        words = " ".join(cell.text for cell in cells)
        self.setAccessibleName(words)
        self.setToolTip(tooltip("\n".join(dict.fromkeys([words, *(c.hover for c in cells if c.hover)]))))


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[_Tile] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(8)

    def show_grid(self, grid: Grid) -> None:
        """Each row has a measure, its value and its interval."""
        if len(grid.rows) != len(self.tiles):
            empty(self._row)
            self.tiles = [_Tile() for _ in grid.rows]
            for tile in self.tiles:
                self._row.addWidget(tile, 1)
        for tile, cells in zip(self.tiles, grid.rows, strict=True):
            tile.show_cells(cells)
