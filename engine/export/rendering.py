"""Draws any content as the bytes of an image file, always on white."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.export.drawing.panels import Panels, title_height
from engine.export.drawing.typeset import Typeset, as_plot
from engine.export.image_options import DPI_RANGE, MM_PER_INCH, ImageFormat, ImageOptions
from engine.export.plain_text import one_line, printable
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.presentation.content import Content
from engine.presentation.drawing.text import wrapped
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.text import Text

_DRAWN = 0.95
_MOST_PIXELS = 120_000_000
_MOST_PREVIEW_PIXELS = 6_000_000


@dataclass(frozen=True)
class Sketch:
    """A preview. `axis_labels` are the plot's own, and None where there is no one pair to replace."""

    png: bytes
    width_mm: float
    height_mm: float
    axis_labels: tuple[str, str] | None


def pixel_size(width_mm: float, height_mm: float, dpi: int) -> tuple[int, int]:
    return round(width_mm / MM_PER_INCH * dpi), round(height_mm / MM_PER_INCH * dpi)


def height_mm(content: Content, options: ImageOptions) -> float:
    """A table or prose is as high as its lines, whatever the options say."""
    plot, look, width = as_plot(content), _look(options), options.width_mm / MM_PER_INCH
    if options.height_mm and not isinstance(plot, Typeset):
        return options.height_mm
    return MM_PER_INCH * (plot.height_for(width, look) + title_height(_title(content, options), width, look))


def render_image(content: Content, options: ImageOptions) -> bytes:
    with _room_checked():
        return _encoded(_figure(content, options)[0], options)


def render_images(job: Job, orders: Sequence[tuple[Content, ImageOptions]], start: float) -> list[bytes]:
    """Spread over the workers. The job's progress goes on from `start`."""
    images = {}
    for position, image in job.map(render_image, orders):
        images[position] = image
        done = start + (_DRAWN - start) * len(images) / len(orders)
        job.progress(done, f"Drawn {len(images)} of {len(orders)}")
    return [images[position] for position in range(len(orders))]


def sketch(job: Job, content: Content, options: ImageOptions, pixels: int) -> Sketch:
    """The image as a PNG about this many pixels wide."""
    return job.call(_sketch, content, options, pixels)


def _sketch(content: Content, options: ImageOptions, pixels: int) -> Sketch:
    width, height = options.width_mm, height_mm(content, options)
    dpi = MM_PER_INCH * min(pixels / width, (_MOST_PREVIEW_PIXELS / width / height) ** 0.5)
    options = replace(options, format=ImageFormat.PNG, dpi=round(min(max(dpi, DPI_RANGE[0]), DPI_RANGE[1])))
    with _room_checked():
        figure, labels = _figure(content, options)
        return Sketch(_encoded(figure, options), width, height, labels)


def _look(options: ImageOptions) -> Look:
    return Look(options.font_size, greyscale=options.greyscale)


def _title(content: Content, options: ImageOptions) -> str:
    own = content.title if isinstance(as_plot(content), Typeset) else ""
    return one_line(own if options.title is None else options.title).strip()


@contextmanager
def _room_checked() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "constrained_layout not applied", UserWarning)
        try:
            yield
        except UserWarning as warning:
            raise FourfoldError(
                "The labels leave no room for the figure. Choose a larger size or a smaller font."
            ) from warning


def _figure(content: Content, options: ImageOptions) -> tuple["Figure", tuple[str, str] | None]:
    from engine.presentation.drawing.figure import draw_plot, new_figure

    plot, look, size = as_plot(content), _look(options), (options.width_mm, height_mm(content, options))
    inches = [length / MM_PER_INCH for length in size]
    if options.format.has_pixels:
        across, down = pixel_size(*size, options.dpi)
        if across * down > _MOST_PIXELS or down >= 2**16:
            raise FourfoldError(
                f"The image would be {across:,} by {down:,} pixels, which is too large. "
                "Lower the resolution, or choose SVG or PDF."
            )
        # matplotlib rounds the size down to whole pixels.
        inches = [(pixels + 0.01) / options.dpi for pixels in (across, down)]
    figure = new_figure(inches[0], inches[1], look, options.dpi)
    draw_plot(figure, plot, look, _title(content, options))
    if isinstance(plot, Typeset | Panels) or not figure.axes or not figure.axes[0].axison:
        return figure, None
    x_label = _relabelled([axes.xaxis.label for axes in figure.axes], options.x_label, inches[0], look)
    y_label = _relabelled([axes.yaxis.label for axes in figure.axes], options.y_label, inches[1], look)
    return figure, (x_label, y_label)


def _relabelled(labels: list["Text"], text: str | None, length: float, look: Look) -> str:
    """Replaces the first label that is in use, and gives what it said."""
    label = next((label for label in labels if label.get_text()), labels[0])
    own = one_line(label.get_text())
    if text is not None:
        label.set_text(wrapped(one_line(text), 0.65 * length, look.font_size))
    return own


def _encoded(figure: "Figure", options: ImageOptions) -> bytes:
    file = io.BytesIO()
    if options.format is ImageFormat.PDF:
        figure.savefig(file, format="pdf", metadata={"Creator": "Fourfold", "CreationDate": None})
    elif options.format is ImageFormat.SVG:
        figure.savefig(file, format="svg", metadata={"Creator": "Fourfold", "Date": None})
        return printable(file.getvalue().decode()).encode()
    else:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        # Journals refuse an alpha channel, and ask for LZW in a TIFF.
        image = Image.frombuffer("RGBA", size, pixels).convert("L" if options.greyscale else "RGB")
        packing = {"compression": "tiff_lzw"} if options.format is ImageFormat.TIFF else {"compress_level": 3}
        image.save(file, options.format.value, dpi=(options.dpi, options.dpi), **packing)
    return file.getvalue()
