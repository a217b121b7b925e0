"""Writes the report as Word, PDF or Excel."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from engine.analysis import Analysis
from engine.atomic import written_whole
from engine.export.composition import compose
from engine.export.document import TEXT_WIDTH_MM, Document, NumberedFigure, Picture
from engine.export.drawing.panels import Panels
from engine.export.formats.workbook import write_workbook
from engine.export.image_options import SIZE_RANGE_MM, ImageFormat, ImageOptions
from engine.export.rendering import height_mm, render_images
from engine.export.report_options import ReportOptions
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.presentation.content import Plot
from engine.presentation.plots.matrix import MatrixPlot

_SHARE_FOR_COMPOSING = 0.4
_FONT_SIZE = 8.5
_FEW_CLASSES = 7
# Two figures of the usual height fit on a page with their captions, and the tallest fits with its own.
_USUAL_HEIGHT_MM, _TALLEST_MM = 88, 215
_TALL_FOR_ITS_WIDTH = 1.12
# Panels share their page with a heading and a long caption.
_TALLEST_PANELS_MM = 178


class ReportFormat(StrEnum):
    WORD = "docx"
    PDF = "pdf"
    EXCEL = "xlsx"


def report_format(path: Path) -> ReportFormat:
    try:
        return ReportFormat(path.suffix.lower().removeprefix("."))
    except ValueError:
        raise FourfoldError(
            f"A report cannot be saved as {path.name}. End the name in .docx, .pdf or .xlsx."
        ) from None


def write_report(job: Job, analysis: Analysis, path: Path, options: ReportOptions | None = None) -> None:
    """In the format that the extension names. A file at `path` is replaced."""
    kind, greyscale = report_format(path), bool(options and options.greyscale)
    with written_whole(path) as temporary:
        document = compose(job, analysis, options, _SHARE_FOR_COMPOSING)
        pictures = []
        if kind is not ReportFormat.EXCEL:
            image_format = ImageFormat.SVG if kind is ReportFormat.PDF else ImageFormat.PNG
            usual = ImageOptions(image_format, TEXT_WIDTH_MM, font_size=_FONT_SIZE, greyscale=greyscale)
            plots = [block.plot for block in document.blocks if isinstance(block, NumberedFigure)]
            orders = [(plot, _sized(plot, usual)) for plot in plots]
            images = render_images(job, orders, _SHARE_FOR_COMPOSING)
            pictures = [
                Picture(image, sized.width_mm) for image, (_, sized) in zip(images, orders, strict=True)
            ]
        job.progress(0.95, "Writing the file")
        job.call(_write, kind, document, pictures, temporary)


def _sized(plot: Plot, options: ImageOptions) -> ImageOptions:
    """A plot that only grows with its width is kept low; one that needs its height for its rows keeps it."""
    height = height_mm(plot, options)
    narrow = height_mm(plot, replace(options, width_mm=_USUAL_HEIGHT_MM))
    if isinstance(plot, Panels):
        height = min(height, _TALLEST_PANELS_MM)
    elif narrow < height and not (isinstance(plot, MatrixPlot) and len(plot.classes) > _FEW_CLASSES):
        height = min(height, max(_USUAL_HEIGHT_MM, narrow / _TALL_FOR_ITS_WIDTH))
    return replace(options, height_mm=min(max(height, SIZE_RANGE_MM[0]), _TALLEST_MM))


def _write(kind: ReportFormat, document: Document, pictures: list[Picture], path: Path) -> None:
    if kind is ReportFormat.WORD:
        from engine.export.formats.word import write_word

        write_word(document, pictures, path)
    elif kind is ReportFormat.PDF:
        from engine.export.formats.pdf import write_pdf

        write_pdf(document, pictures, path)
    else:
        write_workbook(document, path)
