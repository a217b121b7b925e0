from functools import cache

import docx
import openpyxl
import pypdf
import pytest

from engine.export import report
from engine.export.report import write_report
from engine.jobs import Job, Stopped
from engine.jobs.workers import Workers
from engine.notes import FourfoldError
from engine.queries.operating import operating_point
from tests.engine.export import exported
from tests.engine.export.exported import ALPHABETS, MARKUP, all_inside, squeezed, text_of, word_tables

FORMATS = ("docx", "pdf", "xlsx")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private-folder")

    @cache
    def write(study, suffix):
        path = folder / f"{study}.{suffix}"
        write_report(Job(), getattr(exported, study)(), path)
        return path

    return write


def sheet_rows(path, title):
    sheet = next(sheet for sheet in openpyxl.load_workbook(path) if sheet["A1"].value == title)
    return {row[0]: row[1:] for row in sheet.iter_rows(min_row=4, values_only=True)}


@pytest.mark.parametrize("study", ["markers", "model"])
def test_word_holds_the_engines_numbers_in_real_tables(written, study):
    analysis = getattr(exported, study)()
    point = operating_point(analysis, analysis.shown.key)
    auc, rows = point.measures["auc"], [row for table in word_tables(written(study, "docx")) for row in table]
    assert ["AUC", f"{auc.value:.3f}", f"{auc.low:.3f} to {auc.high:.3f}"] in rows
    assert ["yes", str(point.fn), str(point.tp), str(point.fn + point.tp)] in rows
    assert ["no", str(point.tn), str(point.fp), str(point.tn + point.fp)] in rows


@pytest.mark.parametrize("study", ["markers", "model", "three_classes", "typed"])
def test_the_pdf_holds_the_engines_numbers(written, study):
    analysis = getattr(exported, study)()
    measures, text = (
        operating_point(analysis, analysis.shown.key).measures,
        squeezed(text_of(written(study, "pdf"))),
    )
    auc, accuracy = measures["auc"], measures["accuracy"]
    assert f"AUC{auc.value:.3f}{auc.low:.3f}to{auc.high:.3f}" in text
    assert f"Accuracy{accuracy.value:.4f}{accuracy.low:.4f}to{accuracy.high:.4f}" in text


def test_the_workbook_holds_the_engines_numbers_unrounded(written):
    measures = operating_point(exported.markers(), "crp").measures
    rows = sheet_rows(written("markers", "xlsx"), "Measures: crp")
    for name, key in (
        ("AUC", "auc"),
        ("Sensitivity", "sensitivity"),
        ("Diagnostic odds ratio", "diagnostic_odds_ratio"),
    ):
        value, _, low, high = rows[name]
        assert (value, low, high) == pytest.approx(
            (measures[key].value, measures[key].low, measures[key].high), 1e-14
        )


def test_the_workbook_has_a_sheet_for_each_panel_and_its_links_lead_to_them(written):
    book = openpyxl.load_workbook(written("model", "xlsx"))
    links = [cell.hyperlink.location for cell in book["Report"]["A"] if cell.hyperlink]
    assert links == [f"'{name}'!A1" for name in book.sheetnames[1:]]
    assert [name[:9] for name in book.sheetnames if name.startswith("Figure 2")] == [
        f"Figure 2{x}" for x in "ABCD"
    ]


def test_the_pdfs_figures_are_vectors_whose_text_can_be_searched(written):
    path = written("model", "pdf")
    assert not any(page.images for page in pypdf.PdfReader(path).pages)
    assert "1−specificity" in squeezed(text_of(path))


def test_each_word_figure_is_followed_by_its_numbered_caption(written):
    word = docx.Document(written("model", "docx"))
    paragraphs = word.paragraphs
    after = [paragraphs[at + 1].text for at, each in enumerate(paragraphs) if "w:drawing" in each._p.xml]
    assert [text.split(".")[0] for text in after] == [
        f"Figure {n + 1}" for n in range(len(word.inline_shapes))
    ]
    assert len(after) >= 3


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_has_the_notes_the_model_and_how_to_repeat_it(written, suffix):
    analysis, text = exported.model(), squeezed(text_of(written("model", suffix)))
    intercept = analysis.run.descriptions["logistic"].equation.lines[0].intercept
    expected = [note.text for note in analysis.notes]
    expected += [
        exported.CHECKSUM,
        "fourfold evaluate clinic.csv",
        "Random seed: 1",
        "scikit-learn",
        "TRIPOD+AI",
    ]
    expected += [f"z = {intercept:.10g}".replace("-", "−"), "Nadeau C, Bengio Y"]
    assert [words for words in expected if squeezed(words) not in text] == []


@pytest.mark.parametrize("suffix", FORMATS)
def test_names_from_the_data_stay_text(written, suffix):
    text = squeezed(text_of(written("marked_up", suffix)))
    assert [name for name in (*MARKUP, *ALPHABETS) if f"'{name}'" not in text] == []
    # A cell that holds the name and nothing else, in the table of coefficients.
    assert [name for name in (*MARKUP[3:], *ALPHABETS) if f"{name}per" not in text] == []


def test_no_cell_of_the_workbook_is_a_formula(written):
    book = openpyxl.load_workbook(written("marked_up", "xlsx"))
    kinds = {
        cell.data_type for sheet in book for row in sheet for cell in row if str(cell.value).startswith("=")
    }
    assert kinds == {"s"}


@pytest.mark.parametrize("suffix", FORMATS)
def test_no_identifier_or_folder_is_anywhere_in_the_file(written, suffix):
    path = written("model", suffix)
    inside = all_inside(path)
    assert "clinic.csv" in inside
    assert [
        word for word in ("PT-70", "Surname", "private-folder", str(path.parent.parent)) if word in inside
    ] == []


def test_workers_write_the_same_report(written, tmp_path):
    with Workers(2) as workers:
        write_report(workers.job(), exported.markers(), tmp_path / "report.xlsx")
    assert text_of(tmp_path / "report.xlsx") == text_of(written("markers", "xlsx"))


@pytest.mark.parametrize("trouble", [OSError(28, "No space left on device"), Stopped()])
def test_a_failed_or_stopped_report_leaves_the_earlier_file_and_no_other(tmp_path, monkeypatch, trouble):
    def fail_halfway(_, path):
        path.write_bytes(b"half")
        raise trouble

    path = tmp_path / "report.xlsx"
    path.write_bytes(b"earlier")
    monkeypatch.setattr(report, "write_workbook", fail_halfway)
    with (
        pytest.raises(Stopped)
        if isinstance(trouble, Stopped)
        else pytest.raises(FourfoldError, match="no space left")
    ):
        write_report(Job(), exported.typed(), path)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"earlier")]


@pytest.mark.parametrize(
    ("name", "cause"), [("report.doc", "End the name in"), ("gone/a.pdf", "does not exist")]
)
def test_a_wrong_name_is_refused_with_its_cause(tmp_path, name, cause):
    with pytest.raises(FourfoldError, match=cause):
        write_report(Job(), exported.typed(), tmp_path / name)
    assert not list(tmp_path.iterdir())
