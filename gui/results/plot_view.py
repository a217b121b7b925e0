"""A `Plot` on screen. It is drawn off screen in steps, and a drag redraws only what moves."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.presentation.content import Plot
from gui.results.colours import screen_look
from gui.results.picture import Picture
from gui.results.turns import TURNS
from gui.theme import THEME

_MILLISECONDS_AFTER_RESIZE = 80
_SMALLEST_SIDE = 120
_OVER_A_SCALE = (Qt.CursorShape.SizeHorCursor, "Click or drag to move the threshold.")
_OVER_A_CELL = (Qt.CursorShape.PointingHandCursor, "Click to list these rows.")
_ELSEWHERE = (Qt.CursorShape.ArrowCursor, "")


class PlotView(QWidget):
    # The threshold asked for, and whether the drag has ended.
    dragged = Signal(float, bool)
    # The true and the predicted class.
    cell_clicked = Signal(int, int)

    def __init__(self, font_size: float) -> None:
        super().__init__()
        self.font_size = font_size
        self.leads_to_cases = False
        self.plot: Plot | None = None
        self.picture: Picture | None = None
        self._drawing = self._put_off = False
        self._dragged_to: float | None = None
        self._resized = QTimer(self, singleShot=True, interval=_MILLISECONDS_AFTER_RESIZE)
        self._resized.timeout.connect(self._redraw)
        self.setMouseTracking(True)
        THEME.changed.connect(self._redraw)

    @property
    def up_to_date(self) -> bool:
        return not (self._drawing or self._put_off or self._resized.isActive())

    @property
    def can_follow(self) -> bool:
        return bool(self.picture and self.picture.can_follow)

    def show_plot(self, plot: Plot) -> None:
        """The last picture stays until the new one is ready, unless `clear` is called first."""
        self.plot = plot
        self.setAccessibleName(plot.title)
        self.setAccessibleDescription(plot.caption)
        self._redraw()

    def follow(self, plot: Plot) -> None:
        """Shows the same view at another threshold, in the middle of a drag."""
        self.plot = plot
        if self.picture and self.can_follow:
            self.picture.follow(plot)
            self.update()
        elif not self._drawing:
            self._redraw()

    def clear(self) -> None:
        TURNS.cancel(self)
        self.plot = self.picture = self._dragged_to = None
        self._drawing = False
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.DevicePixelRatioChange or (
            event.type() is QEvent.Type.Show and self._put_off
        ):
            self._redraw()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.picture:
            self._resized.start()
        else:
            self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self) as painter:
                if self.picture.size == self.size():
                    painter.drawImage(0, 0, self.picture.image)
                else:
                    painter.drawImage(self.rect(), self.picture.image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        if (threshold := self._threshold_at(event.position())) is not None:
            self._dragged_to = threshold
            self.dragged.emit(threshold, False)
        elif cell := self._cell_at(event.position()):
            self.cell_clicked.emit(*cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        threshold = self._threshold_at(event.position())
        if self._dragged_to is None:
            resting = _OVER_A_CELL if self._cell_at(event.position()) else _ELSEWHERE
            cursor, hint = resting if threshold is None else _OVER_A_SCALE
            self.setCursor(cursor)
            self.setToolTip(hint)
        elif threshold is not None and threshold != self._dragged_to:
            self._dragged_to = threshold
            self.dragged.emit(threshold, False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is not None and event.button() is Qt.MouseButton.LeftButton:
            threshold, self._dragged_to = self._dragged_to, None
            self.dragged.emit(threshold, True)

    def _point(self, position: QPointF) -> tuple[float, float] | None:
        """A drag that leaves the axes goes on along their edge."""
        across, up = position.x() / self.width(), 1 - position.y() / self.height()
        return self.picture.point_at(across, up, self._dragged_to is not None) if self.picture else None

    def _threshold_at(self, position: QPointF) -> float | None:
        point = self._point(position)
        return (
            self.picture.drawn.threshold_at(*point) if point and self.picture and self.picture.drawn else None
        )

    def _cell_at(self, position: QPointF) -> tuple[int, int] | None:
        point = self._point(position) if self.leads_to_cases else None
        return self.picture.drawn.cell_at(*point) if point and self.picture and self.picture.drawn else None

    def _redraw(self) -> None:
        self._resized.stop()
        if self.plot:
            self._drawing = True
            TURNS.start(self, self._steps())

    def _steps(self) -> Iterator[None]:
        plot = self.plot
        self._put_off = not self.isVisible()
        if plot and not self._put_off and min(self.width(), self.height()) >= _SMALLEST_SIDE:
            picture = Picture(self.size(), self.devicePixelRatioF(), screen_look(self.font_size))
            try:
                yield from picture.draw(plot)
            except Exception:
                # The last picture must not pass for this one.
                self.clear()
                raise
            self.picture = picture
            self.update()
        self._drawing = False
        if self.plot and self.plot is not plot:
            self.follow(self.plot)
