import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.presentation.content import Grid, Plot
from engine.presentation.look import Look
from engine.presentation.model.tab import MODEL_TAB
from engine.presentation.summary import essential_views
from tests.engine.presentation import studies
from tests.engine.presentation.extents import drawn, faults
from tests.engine.presentation.studies import built, contents

ONE_COLUMN, TWO_COLUMNS = 85 / 25.4, 180 / 25.4
CROWDED = [studies.twelve_long_names, studies.many_classes]


@pytest.mark.parametrize("width", [ONE_COLUMN, TWO_COLUMNS], ids=["85 mm", "180 mm"])
@pytest.mark.parametrize("make", CROWDED)
def test_nothing_is_clipped_or_overlaps_with_12_candidates_20_classes_and_long_names(make, width):
    plots = {name: each for name, each in contents(make()).items() if isinstance(each, Plot)}
    assert len(plots) > 8
    found = {name: faults(drawn(plot, width, Look(8), title=plot.title)[0]) for name, plot in plots.items()}
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("make", [*CROWDED, studies.models, studies.typed])
def test_the_essential_plots_fit_small_panels(make):
    analysis = make()
    for view in essential_views(analysis):
        figure, _ = drawn(view.build(analysis), 2.6, Look(8, dark=True), height=2.4, title=view.label)
        assert faults(figure) == [], view.name


@pytest.mark.parametrize("name", ["roc-curves", "score-density", "confusion-matrix", "decision-curves"])
def test_a_greyscale_figure_has_no_colour(name):
    figure, _ = drawn(built(studies.models(), name), ONE_COLUMN, Look(greyscale=True), dpi=60)
    pixels = np.asarray(figure.canvas.buffer_rgba())[..., :3]
    assert np.ptp(pixels, axis=-1).max() == 0
    assert pixels.min() < 100


def every_kind():
    markers = studies.markers()
    yield from (markers.choosing(shown=key) for key in markers.predictions.scores)
    yield from (studies.models(), studies.case_control(), studies.typed(), studies.typed(0, 0, 5, 5))
    yield from (studies.case_control(0.05), studies.second_file(), studies.many_classes())


def test_every_view_names_its_outcome_and_rows_and_gives_whole_tables():
    for analysis in every_kind():
        for name, content in contents(analysis).items():
            if isinstance(content, Plot):
                content = pickle.loads(pickle.dumps(content)).numbers()
                assert content.rows, name
            if isinstance(content, Grid):
                if studies.VIEWS[name] not in MODEL_TAB.views:
                    assert analysis.predictions.outcome in content.caption, name
                    assert "Measured on" in content.caption, name
                assert {len(row) for row in content.rows} <= {1, len(content.header)}, name
                words = " ".join([content.caption, *(cell.text for row in content.rows for cell in row)])
                assert not {"nan", "None", "inf"} & set(words.split()), name


@pytest.mark.parametrize("key", ["constant", "perfect"])
def test_a_constant_and_a_perfect_score_can_be_drawn(key):
    analysis = studies.markers().choosing(shown=key, band=True, smoothed=True)
    for view in essential_views(analysis):
        assert faults(drawn(view.build(analysis), ONE_COLUMN, Look(8))[0]) == [], view.name


def test_what_is_drawn_does_not_grow_with_the_rows():
    random = np.random.default_rng(4)
    ill = random.random(100_000) < 0.3
    columns = {"outcome": ill * 1.0, "risk": 1 / (1 + np.exp(-random.normal(ill)))}
    analysis = studies.analysed(columns, studies.scores("risk"), ("1",))
    for name in ("roc-curve", "precision-recall", "score-density", "threshold-curves", "calibration"):
        assert len(pickle.dumps(studies.VIEWS[name].build(analysis))) < 200_000, name


def test_listing_the_views_imports_no_heavy_library():
    heavy = "{'matplotlib', 'sklearn', 'pandas', 'scipy.stats'}"
    code = f"import sys, engine.presentation.tabs; print(*{heavy} & sys.modules.keys())"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == ""


def test_a_spike_in_one_class_does_not_flatten_the_other():
    random = np.random.default_rng(5)
    ill = random.random(3000) < 0.1
    columns = {"outcome": ill * 1.0, "risk": np.where(ill, random.random(3000), random.beta(1, 200, 3000))}
    plot = built(studies.analysed(columns, studies.scores("risk"), ("1",)), "score-density")
    figure, _ = drawn(plot, 4, Look())
    assert plot.density.positive.max() > 0.1 * figure.axes[0].get_ylim()[1]
    assert "runs off the top" in plot.caption
