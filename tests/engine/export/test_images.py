import io
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pypdf
import pytest
from PIL import Image

from engine.export.drawing.panels import panels_of
from engine.export.drawing.typeset import as_plot
from engine.export.exhibits import build_exhibits, exhibits_of
from engine.export.image_options import ImageFormat, ImageOptions
from engine.export.images import export_images, save_image
from engine.export.rendering import render_image
from engine.export.sections.flow import flow_chart
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.presentation.content import Cell, Grid
from engine.presentation.look import Look
from tests.engine.export import exported
from tests.engine.export.exported import ALPHABETS, MARKUP, squeezed
from tests.engine.presentation.extents import drawn, faults
from tests.engine.presentation.studies import long_name, many_classes, twelve_long_names

ONE_COLUMN = ImageOptions(width_mm=85, font_size=8)
QUICK = ImageOptions(ImageFormat.SVG)
NAMES = Grid("Names", "", ("Name", "Value"), [(Cell(name), Cell("1", 1)) for name in (*MARKUP, *ALPHABETS)])


def content(analysis, name):
    exhibit = next(each for each in exhibits_of(analysis) if each.view.name == name)
    return build_exhibits(Job(), analysis, [exhibit])[0].content


def vector_text(shown, options):
    data = render_image(shown, options)
    if options.format is ImageFormat.PDF:
        return squeezed(pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text())
    texts = ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")
    return squeezed("".join("".join(text.itertext()) for text in texts))


@pytest.fixture(scope="module")
def roc():
    return content(exported.markers(), "roc-curve")


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("a.tiff", "TIFF"), ("a.TIF", "TIFF")])
def test_one_column_at_300_dpi_is_1004_pixels_on_white_with_the_resolution_in_the_file(
    roc, tmp_path, name, kind
):
    save_image(Job(), roc, tmp_path / name, ONE_COLUMN)
    with Image.open(tmp_path / name) as image:
        assert (image.format, image.width, image.mode, image.getpixel((0, 0))) == (
            kind,
            1004,
            "RGB",
            (255,) * 3,
        )
        assert [float(each) for each in image.info["dpi"]] == pytest.approx([300, 300], abs=0.01)


@pytest.mark.parametrize(
    ("width", "height", "dpi", "pixels"), [(180, 90, 600, (4252, 2126)), (338.7, 190.5, 144, (1920, 1080))]
)
def test_the_pixels_follow_from_the_size_and_resolution(roc, width, height, dpi, pixels):
    assert (
        Image.open(io.BytesIO(render_image(roc, ImageOptions(ImageFormat.PNG, width, height, dpi)))).size
        == pixels
    )


def test_a_pdf_page_has_the_width_asked_for(roc):
    page = pypdf.PdfReader(io.BytesIO(render_image(roc, replace(ONE_COLUMN, format=ImageFormat.PDF)))).pages[
        0
    ]
    assert float(page.mediabox.width) == pytest.approx(85 / 25.4 * 72, abs=0.01)


def test_greyscale_has_no_colour_in_pixels_or_vectors(roc):
    assert Image.open(io.BytesIO(render_image(roc, replace(ONE_COLUMN, greyscale=True)))).mode == "L"

    def colours(options):
        found = render_image(roc, options).decode().split(": #")[1:]
        return {each[:6] for each in found if len(set(bytes.fromhex(each[:6]))) > 1}

    assert colours(QUICK)
    assert not colours(replace(QUICK, greyscale=True))


@pytest.mark.parametrize("vector", [ImageFormat.SVG, ImageFormat.PDF])
def test_vector_text_stays_the_text_that_was_typed(roc, vector):
    title, x_label, y_label = " ".join(MARKUP), " ".join(ALPHABETS), "$10_to_$20"
    text = vector_text(roc, ImageOptions(vector, title=title, x_label=x_label, y_label=y_label))
    auc = exported.markers().evaluation.candidates["crp"].held_out.auc.value
    assert [words for words in (title, x_label, y_label, f"{auc:.3f}") if squeezed(words) not in text] == []
    assert "1−specificity" not in text
    table = vector_text(NAMES, ImageOptions(vector))
    assert [name for name in (*MARKUP, *ALPHABETS) if name not in table] == []


def test_panels_are_lettered_and_their_common_words_are_said_once(roc):
    figure = panels_of([roc, content(exported.markers(), "score-density"), NAMES], titled=True)
    text = vector_text(figure, QUICK)
    assert [start for start in ("A.ROC", "B.Scores", "C.Names", "R&D") if start not in text] == []
    two = panels_of([roc, content(exported.markers(), "score-density")])
    assert two.caption.count("Positive class") == 1
    assert two.caption.index("(A)") < two.caption.index("(B)") < two.caption.index("Positive class")


@pytest.mark.parametrize("inches", [85 / 25.4, 180 / 25.4])
def test_tables_of_long_names_are_neither_clipped_nor_overlapping(inches):
    for grid in (content(twelve_long_names(), "ranking"), content(many_classes(), "by-class"), NAMES):
        figure, _ = drawn(as_plot(grid), inches, Look(8))
        assert [fault for fault in faults(figure) if "axes" not in fault] == []


def test_the_flow_chart_holds_long_names():
    figure, _ = drawn(flow_chart(twelve_long_names()), 170 / 25.4, Look(8.5))
    assert faults(figure) == []
    assert squeezed(long_name(91)) in squeezed("".join(text.get_text() for text in figure.axes[0].texts))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"width_mm": 5}, "width must be 40 to 600 mm"),
        ({"width_mm": np.nan}, "width must be"),
        ({"width_mm": 600, "height_mm": 600, "dpi": 1200}, "too large"),
        ({"width_mm": 40, "height_mm": 40, "font_size": 36}, "no room"),
    ],
)
def test_an_impossible_size_is_refused_with_its_cause(roc, tmp_path, changes, cause):
    with pytest.raises(FourfoldError, match=cause):
        save_image(Job(), roc, tmp_path / "roc.png", ImageOptions(**changes))
    assert not list(tmp_path.iterdir())


def test_a_folder_gets_every_view_with_its_caption_and_numbers(tmp_path):
    analysis, folder = exported.typed(), tmp_path / "new" / "images"
    paths = export_images(Job(), analysis, folder, QUICK)
    names = [f"{each.view.name}.svg" for each in exhibits_of(analysis)]
    assert sorted(paths) == sorted(folder.iterdir())
    assert [path.name for path in paths] == [*names, "captions.txt", "numbers.xlsx"]
    assert (folder / "captions.txt").read_text(encoding="utf-8").splitlines()[::3] == names
    sheet = next(
        each for each in openpyxl.load_workbook(paths[-1]) if each.title.startswith("confusion-matrix")
    )
    assert [row[1:3] for row in sheet.values][4:6] == [(170, 30), (10, 90)]


def test_a_folders_files_are_replaced_only_when_asked(tmp_path):
    analysis, mine = exported.typed(), tmp_path / "captions.txt"
    some = exhibits_of(analysis)[:1]
    mine.write_text("mine")
    with pytest.raises(FourfoldError, match=r"already has captions\.txt"):
        export_images(Job(), analysis, tmp_path, QUICK, exhibits=some)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]
    export_images(Job(), analysis, tmp_path, QUICK, overwrite=True, exhibits=some)
    assert mine.read_text(encoding="utf-8").startswith("summary.svg")


def test_a_failure_at_the_last_file_leaves_none(tmp_path, monkeypatch):
    write = Path.write_bytes

    def until_the_disk_is_full(path, data):
        write(path, data[:10])
        if path.suffix == ".xlsx":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", until_the_disk_is_full)
    with pytest.raises(FourfoldError, match="no space left"):
        export_images(Job(), exported.typed(), tmp_path, QUICK, exhibits=exhibits_of(exported.typed())[:2])
    assert not list(tmp_path.iterdir())


def test_candidates_whose_names_make_one_file_name_each_get_a_file(tmp_path):
    data = exported.clinic()
    names = ("CA-125", "ca 125", "../CA125")
    columns = {"sepsis": data["sepsis"]} | dict.fromkeys(names, data["albumin"])
    analysis = exported.analysed(
        *(exported.ScoreCandidate(n, n) for n in names), columns=columns, predictors=()
    )
    headlines = [each for each in exhibits_of(analysis) if each.view.name == "headline"]
    paths = export_images(Job(), analysis, tmp_path, QUICK, exhibits=headlines)
    assert [path.name for path in paths[:3]] == [
        "headline-ca-125.svg",
        "headline-ca-125-2.svg",
        "headline-ca125.svg",
    ]
