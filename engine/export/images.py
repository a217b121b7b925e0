"""Saves figures and tables as image files, one at a time or all to a folder."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from engine.analysis import Analysis
from engine.atomic import written_whole
from engine.export.document import caption_lead
from engine.export.drawing.panels import Panels
from engine.export.drawing.typeset import as_plot
from engine.export.exhibits import Exhibit, build_exhibits, exhibits_of
from engine.export.formats.workbook import numbers_of, write_grids
from engine.export.image_options import ImageFormat, ImageOptions
from engine.export.plain_text import file_stem, one_line
from engine.export.rendering import render_image, render_images
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.presentation.content import Content
from engine.wording import listed

CAPTIONS, NUMBERS = "captions.txt", "numbers.xlsx"
_SHARE_FOR_BUILDING = 0.3


def full_caption(content: Content) -> str:
    plot = as_plot(content)
    return (
        plot.caption if isinstance(plot, Panels) else f"{caption_lead('', plot.title)} {plot.caption}".strip()
    )


def save_image(job: Job, content: Content, path: Path, options: ImageOptions) -> None:
    """In the format that the path's extension names. A file at `path` is replaced."""
    suffix = path.suffix.lower().removeprefix(".")
    try:
        options = replace(options, format=ImageFormat({"tif": "tiff"}.get(suffix, suffix)))
    except ValueError:
        endings = listed([f".{each}" for each in ImageFormat], last="or")
        raise FourfoldError(f"An image cannot be saved as {path.name}. End the name in {endings}.") from None
    with written_whole(path) as temporary:
        temporary.write_bytes(job.call(render_image, content, options))


def save_numbers(job: Job, content: Content, path: Path) -> None:
    """What a figure shows, as an Excel workbook with a sheet for each panel."""
    if path.suffix.lower() != ".xlsx":
        raise FourfoldError(f"Numbers cannot be saved as {path.name}. End the name in .xlsx.")
    with written_whole(path) as temporary:
        temporary.write_bytes(job.call(_workbook, [("", content)]))


def files_in_the_way(exhibits: Sequence[Exhibit], folder: Path, options: ImageOptions) -> list[Path]:
    names = [*_file_names(exhibits, options), CAPTIONS, NUMBERS]
    return [folder / name for name in names if (folder / name).exists()]


def export_images(
    job: Job,
    analysis: Analysis,
    folder: Path,
    options: ImageOptions | None = None,
    overwrite: bool = False,
    exhibits: Sequence[Exhibit] | None = None,
) -> list[Path]:
    """These exhibits or all, then their captions and numbers. It writes all the files or none."""
    options, exhibits = options or ImageOptions(), exhibits or exhibits_of(analysis)
    if not overwrite and (names := [path.name for path in files_in_the_way(exhibits, folder, options)]):
        raise FourfoldError(
            f"The folder {folder.name} already has {listed(names, most=4)}. Choose another folder, "
            "or ask for its files to be overwritten."
        )
    results = build_exhibits(job, analysis, exhibits, _SHARE_FOR_BUILDING)
    named = dict(zip(_file_names(exhibits, options), results, strict=True))
    contents = {name: each.content for name, each in named.items() if each.content}
    with ThreadPoolExecutor(1) as meanwhile:
        sheets = [(Path(name).stem, content) for name, content in contents.items()]
        numbers = meanwhile.submit(job.call, _workbook, sheets)
        images = render_images(job, [(each, options) for each in contents.values()], _SHARE_FOR_BUILDING)
    captions = [
        f"{name}\n{one_line(full_caption(each.content) if each.content else f'Not made. {each.failure}')}\n"
        for name, each in named.items()
    ]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FourfoldError(f"The folder {folder.name} could not be made: {error.strerror}.") from error
    paths = [folder / name for name in (*contents, CAPTIONS, NUMBERS)]
    with ExitStack() as files:
        for path, data in zip(paths, [*images, "\n".join(captions).encode(), numbers.result()], strict=True):
            files.enter_context(written_whole(path)).write_bytes(data)
    return paths


def _workbook(contents: Sequence[tuple[str, Content]]) -> bytes:
    file = BytesIO()
    write_grids([sheet for label, content in contents for sheet in numbers_of(label, content)], file)
    return file.getvalue()


def _file_names(exhibits: Sequence[Exhibit], options: ImageOptions) -> list[str]:
    names: list[str] = []
    for exhibit in exhibits:
        stem = file_stem(exhibit.view.name)
        if exhibit.view.per_candidate and exhibit.key and exhibit.candidate:
            stem += f"-{file_stem(exhibit.key)}"
        name, copy = f"{stem}.{options.format}", 1
        while name in names:
            copy += 1
            name = f"{stem}-{copy}.{options.format}"
        names.append(name)
    return names
