"""A picture of what will be saved, redrawn in a worker whenever the options change."""

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.export.image_options import ImageOptions
from engine.export.rendering import Sketch, sketch
from engine.presentation.content import Content
from gui.jobs import Jobs
from gui.theme import THEME

_MARGIN = 14
_PAUSE_MILLISECONDS = 120


class Preview(QWidget):
    drawn = Signal(Sketch)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()
        self.message = "Drawing…"
        self._jobs = jobs
        self._waiting: tuple[Content, ImageOptions] | None = None
        self._drawing = self._wanted = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._draw_next)

    def draw(self, content: Content, options: ImageOptions) -> None:
        self._waiting, self._wanted = (content, options), True
        self._pause.start()

    def say(self, message: str) -> None:
        """Shows words in place of a picture."""
        self._waiting, self._wanted = None, False
        self._show(QImage(), message)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(THEME.colours.line))
            painter.drawRoundedRect(self.rect(), 6, 6)
            if self.image.isNull():
                painter.setPen(QColor(THEME.colours.muted))
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)
                return
            page = QRectF()
            page.setSize(QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
            page.moveCenter(room.center())
            pixels = (page.size() * self.devicePixelRatioF()).toSize()
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(page, self.image.scaled(pixels, Qt.AspectRatioMode.KeepAspectRatio, smooth))

    def _draw_next(self) -> None:
        # Stopping a drawing would end its warm worker, so the newest options wait their turn instead.
        if self._drawing or not self._waiting:
            return
        (content, options), self._waiting, self._drawing = self._waiting, None, True
        pixels = round(1.5 * self.width() * self.devicePixelRatioF())
        self._jobs.start(sketch, content, options, pixels, done=self._done, failed=self._failed, owner=self)

    def _done(self, result: Sketch) -> None:
        if self._wanted:
            self._show(QImage.fromData(result.png), "")
            self.drawn.emit(result)
        self._drawing = False
        self._draw_next()

    def _failed(self, message: str) -> None:
        if self._wanted:
            self._show(QImage(), message)
        self._drawing = False
        self._draw_next()

    def _show(self, image: QImage, message: str) -> None:
        self.image, self.message = image, message
        self.setAccessibleDescription(message)
        self.update()
