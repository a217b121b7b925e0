import pickle

import numpy as np
import pytest

from engine.presentation.content import Grid, Plot
from engine.presentation.look import Look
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
    yield studies.many_classes()


def test_every_view_names_its_outcome_and_rows_and_gives_whole_tables():
    for analysis in every_kind():
        for name, content in contents(analysis).items():
            if isinstance(content, Plot):
                content = pickle.loads(pickle.dumps(content)).numbers()
                assert content.rows, name
            if isinstance(content, Grid):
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
