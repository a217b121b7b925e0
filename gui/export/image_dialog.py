"""Saves one figure or table as an image, with a live preview, its caption and its numbers."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from engine.export.images import full_caption, save_image, save_numbers
from engine.export.plain_text import file_stem
from engine.export.rendering import Sketch, pixel_size
from engine.presentation.content import Content, Plot, Prose
from gui.export.copying import copy_image
from gui.export.frame import ExportDialog
from gui.export.options_form import OptionsForm
from gui.export.preview import Preview
from gui.export.progress import Confirmation, ExportProgress
from gui.file_dialogs import ask_to_save
from gui.jobs import Jobs
from gui.widgets import button, label


class ImageDialog(ExportDialog):
    """`purpose` names the set of remembered options."""

    def __init__(
        self, parent: QWidget, jobs: Jobs, title: str = "Save image", purpose: str = "image"
    ) -> None:
        super().__init__(parent, title)
        self.jobs = jobs
        self._content: Content | None = None
        self.preview = Preview(jobs)
        self._form = OptionsForm(purpose)
        self._form.setFixedWidth(290)
        self._form.offer_axis_labels(None)
        self._size = label("", "muted")
        self._caption = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._caption.setAccessibleName("Caption")
        self._caption.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._save = button("&Save…", self._ask_where, "primary")
        self._copy = button("&Copy image", self._copy_image, glyph="copy")
        self._copy_caption = button("Copy ca&ption", self._put_caption, glyph="text-align-left")
        self._numbers = button("Save nu&mbers…", self._ask_where_for_numbers, glyph="table")
        middle = QVBoxLayout()
        middle.setSpacing(8)
        for widget in (self.preview, self._size, self._caption):
            middle.addWidget(widget)
        self.columns = QHBoxLayout()
        self.columns.setSpacing(20)
        self.columns.addLayout(middle, 1)
        self.columns.addWidget(self._form)
        self.arrange(self.columns, self._save, self._copy, self._copy_caption, self._numbers)
        self.resize(1000, 620)
        self._form.changed.connect(self._redraw)
        self.preview.drawn.connect(self._describe)

    def show_content(self, content: Content | None) -> None:
        self._content = content
        self._caption.setPlainText(full_caption(content) if content else "")
        self._size.clear()
        for action in (self._save, self._copy, self._copy_caption, self._numbers):
            action.setEnabled(content is not None)
        if content and not isinstance(content, Plot):
            self._form.offer_title(content.title)
            self._form.offer_height(False)
        for widget in (self._caption, self._copy_caption, self._numbers):
            widget.setHidden(isinstance(content, Prose))
        self._redraw()

    def _redraw(self) -> None:
        if self._content:
            self.preview.draw(self._content, self._form.options())

    def _describe(self, sketch: Sketch) -> None:
        options = self._form.options()
        size = f"{sketch.width_mm:.0f} × {sketch.height_mm:.0f} mm"
        if options.format.has_pixels:
            size += ", {} × {} pixels".format(*pixel_size(sketch.width_mm, sketch.height_mm, options.dpi))
        self._size.setText(size)
        self._form.offer_axis_labels(sketch.axis_labels)

    def _copy_image(self) -> None:
        if self._content:
            self._form.remember()
            copy_image(self, self.jobs, self._content, self._form.options())

    def _put_caption(self) -> None:
        QGuiApplication.clipboard().setText(self._caption.toPlainText())
        Confirmation(self, "The caption is on the clipboard.")

    def _ask_where(self) -> None:
        if self._content:
            suffix = self._form.options().format
            name = f"{file_stem(self._content.title)}.{suffix}"
            ask_to_save(self, "Save image", f"{suffix.upper()} image (*.{suffix})", name, self._write)

    def _write(self, path: Path) -> None:
        def saved(_: None) -> None:
            self.accept()
            Confirmation(self.opener, f"Saved {path.name}", path)

        self._form.remember()
        options = self._form.options()
        ExportProgress(
            self, self.jobs, "Saving the image", save_image, self._content, path, options, done=saved
        )

    def _ask_where_for_numbers(self) -> None:
        def write(path: Path) -> None:
            def saved(_: None) -> None:
                Confirmation(self, f"Saved {path.name}", path)

            ExportProgress(
                self, self.jobs, "Saving the numbers", save_numbers, self._content, path, done=saved
            )

        if self._content:
            name = f"{file_stem(self._content.title)}.xlsx"
            ask_to_save(self, "Save numbers", "Excel workbook (*.xlsx)", name, write)
