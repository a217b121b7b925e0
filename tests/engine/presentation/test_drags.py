import numpy as np
import pytest

from engine.choices import Rule, Threshold
from engine.presentation.look import Look
from engine.queries.operating import operating_point
from tests.engine.presentation import studies
from tests.engine.presentation.extents import drawn
from tests.engine.presentation.studies import built


def at(key, threshold):
    return studies.markers().choosing(shown=key, thresholds={key: Threshold(Rule.FIXED, threshold)})


def pixels(figure):
    figure.canvas.draw()
    return np.array(figure.canvas.buffer_rgba())


@pytest.mark.parametrize(
    ("name", "key", "start", "end"),
    [
        ("roc-curve", "falling", 40, 52),
        ("score-density", "skewed", 10, 900),
        ("score-density", "grade", 1.5, 4.5),
        ("threshold-curves", "falling", 40, 52),
        ("confusion-matrix", "falling", 40, 52),
    ],
)
def test_following_a_threshold_moves_only_the_moving_artists_and_equals_a_new_drawing(name, key, start, end):
    figure, handles = drawn(built(at(key, start), name), 4, Look(), dpi=50)
    figure.set_layout_engine("none")

    def background():
        for artist in handles.moving:
            artist.set_visible(False)
        still = pixels(figure)
        for artist in handles.moving:
            artist.set_visible(True)
        return still

    first, still = pixels(figure), background()
    moved = built(at(key, end), name)
    handles.follow(moved)
    assert np.array_equal(background(), still)
    assert not np.array_equal(pixels(figure), first)
    assert np.array_equal(pixels(figure), drawn(moved, 4, Look(), dpi=50)[0].canvas.buffer_rgba())


@pytest.mark.parametrize("key", ["falling", "grade"])
def test_a_drag_to_a_point_of_the_roc_curve_puts_the_marker_there(key):
    plot = built(at(key, 0), "roc-curve")
    _, handles = drawn(plot, 4, Look())
    for x, y in zip(plot.path.x[::3], plot.path.y[::3], strict=True):
        assert built(at(key, handles.threshold_at(x, y)), "roc-curve").point == pytest.approx((x, y))


def test_a_drag_over_bars_lands_between_two_values():
    _, handles = drawn(built(at("grade", 0), "score-density"), 4, Look())
    assert [handles.threshold_at(x, 0) for x in (-5, 0.4, 1.6, 9)] == [0.5, 1.5, 2.5, 5.5]


@pytest.mark.parametrize(("key", "threshold"), [("falling", 44), ("skewed", 100)])
def test_the_shaded_areas_are_the_two_error_rates(key, threshold):
    analysis = at(key, threshold)
    plot, point = built(analysis, "score-density"), operating_point(analysis, key)
    _, handles = drawn(plot, 4, Look())
    for patch, measure in zip(handles.moving, ("specificity", "sensitivity"), strict=False):
        x, y = patch.get_xy()[:-1].T
        area = np.trapezoid(y, np.log10(x) if plot.density.logarithmic else x)
        assert area == pytest.approx(1 - point.measures[measure].value, abs=0.06)


def test_a_click_finds_the_true_and_the_predicted_class_but_not_a_total():
    figure, handles = drawn(built(studies.typed(), "confusion-matrix"), 4, Look())
    places = {text.get_text(): text.get_position() for text in figure.axes[0].texts}
    assert [handles.cell_at(*places[count]) for count in ("170", "30", "10", "90", "300")] == [
        (0, 0),
        (0, 1),
        (1, 0),
        (1, 1),
        None,
    ]


@pytest.mark.parametrize("name", ["decision-curve", "predictive-values-by-prevalence"])
def test_curves_that_depend_on_the_threshold_follow_it_with_their_figures(name):
    figure, handles = drawn(built(at("falling", 40), name), 4, Look())
    moved = built(at("falling", 52), name)
    handles.follow(moved)
    assert np.array_equal(handles.moving[0].get_ydata(), moved.lines[0].y)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == [
        text.get_text() for text in drawn(moved, 4, Look())[0].legends[0].get_texts()
    ]
