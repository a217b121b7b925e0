import io
import re

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties, findfont, get_font

from engine.estimate import Estimate
from engine.presentation.drawing.fonts import font_families
from engine.presentation.drawing.text import text_width, wrapped
from engine.presentation.look import Look, series_colour, series_dashes
from engine.presentation.plots.bars import Bar, BarPlot
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.plots.lines import Axis, Line, LinePlot
from tests.engine.presentation.extents import drawn, faults, shown_texts

NAMES = ("_first", "$x_$", "$10_to_$20", "Żółć", "Привет", "αβγ", "肿瘤", "\U00013000")


def curves(names):
    x = np.linspace(0, 1, 5)
    lines = tuple(Line(name, x, x * at, at) for at, name in enumerate(names))
    return LinePlot("Curves", "", lines=lines, x=Axis("$x_$"), y=Axis("y"))


def luminance(colour):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in to_rgb(colour)]
    return np.dot(linear, [0.2126, 0.7152, 0.0722])


@pytest.mark.parametrize("look", [Look(), Look(dark=True), Look(greyscale=True)])
def test_twenty_series_all_differ_and_stand_out_from_the_ground(look):
    assert len({(series_colour(at, look), series_dashes(at, look)) for at in range(20)}) == 20
    for at in range(20):
        darker, lighter = sorted(map(luminance, (series_colour(at, look), look.ink.ground)))
        assert (lighter + 0.05) / (darker + 0.05) > 2


def test_users_text_is_drawn_and_saved_as_it_was_typed():
    figure, _ = drawn(curves(NAMES), 7, Look())
    assert set(NAMES) <= {text.get_text() for text in shown_texts(figure)}
    saved = io.StringIO()
    figure.savefig(saved, format="svg")
    assert set(NAMES) <= set(re.findall(r">([^<]+)</text>", saved.getvalue()))
    assert "Arial" in saved.getvalue()


def test_the_font_that_comes_along_has_polish_greek_and_cyrillic():
    font = get_font(findfont(FontProperties(family=[font_families()[0]]), fallback_to_default=False))
    assert all(font.get_char_index(ord(letter)) for letter in "ŻółćęśńПриветЇαβγΩ≥≤−–…χ²")


def test_drawing_leaves_the_settings_of_matplotlib_alone():
    def settings():
        # Merely reading the backend would choose one.
        return {key: matplotlib.rcParams[key] for key in matplotlib.rcParams if key != "backend"}

    before = settings()
    drawn(curves("ab"), 4, Look(dark=True))
    assert settings() == before


def test_measured_text_is_as_wide_as_drawn_text():
    figure, _ = drawn(curves(["Serum creatinine, µmol/l (Привет)"]), 7, Look(), dpi=300)
    [text] = figure.legends[0].get_texts()
    assert text_width(text.get_text(), text.get_size()) == pytest.approx(
        text.get_window_extent().width / 300, rel=0.02
    )


@given(st.text("abWi _-,.1Ж肿", max_size=80), st.floats(0.4, 3), st.integers(1, 3))
def test_wrapped_text_fits_and_loses_nothing_unless_it_shows_an_ellipsis(text, width, lines):
    result = wrapped(text, width, 9, lines)
    assert text_width(result, 9) <= width + 1e-9
    assert result.count("\n") < lines
    assert "…" in result or "".join(result.split()) == "".join(text.split())


def test_shortened_names_keep_the_end_that_tells_them_apart():
    assert wrapped("Serum concentration at the first visit, run 17", 1.2, 9, 1).endswith("17")


@pytest.mark.parametrize("width", [85 / 25.4, 180 / 25.4])
def test_unbounded_and_undefined_estimates_fit_a_forest_plot_and_bars(width):
    estimates = (Estimate(2, 0.5, np.inf), Estimate(1e9, 0, 1e30), Estimate(None), Estimate(0.01, 0.001, 0.1))
    rows = (ForestRow("Heading", None), *(ForestRow("w" * 60, each) for each in estimates))
    bars = tuple(Bar("name " * 12, each) for each in (Estimate(-0.2, -0.3, 0.1), Estimate(None), Estimate(3)))
    for plot in (ForestPlot("", "", rows, "Odds ratio", 1, logarithmic=True), BarPlot("", "", bars, "Loss")):
        assert faults(drawn(plot, width, Look(8))[0]) == []


def test_the_check_of_extents_notices_clipped_and_overlapping_text():
    figure, _ = drawn(curves("ab"), 4, Look())
    figure.text(0.95, 0.9, "off the edge of the page")
    figure.text(0.93, 0.9, "on")
    assert [fault.split(":")[0] for fault in faults(figure)] == ["clipped", "overlap"]


def test_names_that_differ_only_in_the_middle_stay_apart_when_shortened():
    names = [f"Serum concentration of the {marker} marker at the first visit" for marker in ("early", "late")]
    figure, _ = drawn(curves(names), 2, Look(), height=1.2)
    first, second = (text.get_text() for text in figure.legends[0].get_texts())
    assert "…" in first
    assert first != second


def test_a_forest_plot_keeps_its_intervals_and_counts_in_one_column():
    rows = tuple(
        ForestRow("A rather long name of a group " * 2, Estimate(0.7, 0.6, 0.8), rows=45) for _ in "ab"
    )
    figure, _ = drawn(ForestPlot("", "", rows, "AUC"), 85 / 25.4, Look(8))
    written = [text.get_text() for text in shown_texts(figure)]
    assert sum(text.endswith("(0.600 to 0.800)") for text in written) == 2
    assert sum(text.endswith("(n = 45)") for text in written) == 2


def test_chinese_is_drawn_with_its_own_letters_where_a_font_has_them(caplog):
    if len(font_families()) < 3:
        pytest.skip("this computer has no Chinese font")
    fonts = [get_font(findfont(FontProperties(family=[name]))) for name in font_families()]
    assert all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in "肿瘤标志物")
    drawn(curves("ab"), 4, Look(), title="肿瘤标志物")
    assert caplog.records == []
