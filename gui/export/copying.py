"""Puts a figure, a table or prose on the clipboard."""

from dataclasses import replace

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from engine.export.clipboard import as_html, as_text
from engine.export.image_options import ImageFormat, ImageOptions
from engine.export.rendering import render_image
from engine.jobs import Job
from engine.presentation.content import Content, Grid, Prose
from gui.export.progress import Confirmation, ExportProgress
from gui.jobs import Jobs

_SHARPEST_DPI = 300


def copy_image(parent: QWidget, jobs: Jobs, content: Content, options: ImageOptions) -> None:
    def put(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        Confirmation(parent, "The image is on the clipboard.")

    options = replace(options, format=ImageFormat.PNG, dpi=min(options.dpi, _SHARPEST_DPI))
    ExportProgress(parent, jobs, "Copying the image", _image, content, options, done=put)


def copy_words(parent: QWidget, jobs: Jobs, content: Grid | Prose) -> None:
    def put(forms: tuple[str, str]) -> None:
        data = QMimeData()
        data.setText(forms[0])
        data.setHtml(forms[1])
        QGuiApplication.clipboard().setMimeData(data)
        table = "The table is on the clipboard. Paste it into Word or Excel."
        Confirmation(parent, table if isinstance(content, Grid) else "The text is on the clipboard.")

    ExportProgress(parent, jobs, "Copying", lambda _: (as_text(content), as_html(content)), done=put)


def _image(job: Job, content: Content, options: ImageOptions) -> QImage:
    return QImage.fromData(job.call(render_image, content, options))
