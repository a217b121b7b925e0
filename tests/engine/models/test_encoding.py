import numpy as np
import pytest

from engine.models import encoding
from engine.models.axes import Axes, independent_columns
from engine.models.encoding import Rows, learn_encoding
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.study import Transform
from engine.table import Column
from tests.tables import make_column


def rows_of(values, positions=None):
    return Rows(
        (make_column("x", values),), np.arange(len(values)) if positions is None else np.array(positions)
    )


def raw_terms(learned, values):
    return learned.matrix(rows_of(values)) * learned.scale + learned.centre


def test_the_fill_and_the_scale_come_from_the_training_rows_alone():
    learned, matrix = learn_encoding(rows_of([1, 2, np.nan, 4, 9, 1000], range(5)))
    filled = np.array([1, 2, 3, 4, 9])
    assert matrix[:, 0] == pytest.approx((filled - filled.mean()) / filled.std())
    assert raw_terms(learned, [np.nan, 1000])[:, 0] == pytest.approx([3, 1000])


def test_levels_are_matched_by_name_and_others_count_as_the_commonest():
    learned, _ = learn_encoding(rows_of(["east", "north", "west", "north"]))
    assert raw_terms(learned, ["WEST", "moon", "", "east"]).tolist() == np.eye(3)[[2, 1, 1, 0]].tolist()
    assert learned.names(learned.contrasts) == ("x: north", "x: west")


def test_a_date_is_a_number_of_days():
    dates = Column("seen", Kind.DATE, np.array(["1970-01-03", "NaT", "1970-01-05"], "datetime64[s]"))
    learned, matrix = learn_encoding(Rows((dates,), np.arange(3)))
    assert (matrix * learned.scale + learned.centre)[:, 0] == pytest.approx([2, 3, 4])


def test_a_logarithm_of_zero_is_shifted_by_half_the_smallest_value():
    learned, _ = learn_encoding(rows_of([0, 4, 10]), {"x": Transform.LOG})
    assert raw_terms(learned, [0, 4, -7])[:, 0] == pytest.approx(np.log([2, 6, 2]))
    assert learned.terms[0].name == "ln(x + 2)"


def test_a_logarithm_of_negative_values_is_refused_by_name():
    with pytest.raises(FourfoldError, match=r"x. has negative values"):
        learn_encoding(rows_of([-1, 4, 10]), {"x": Transform.LOG})


@pytest.mark.parametrize(("rows", "shares"), [(50, [0.1, 0.5, 0.9]), (200, [0.05, 0.35, 0.65, 0.95])])
def test_a_spline_spans_the_natural_cubic_splines_on_its_knots(rows, shares):
    from scipy.interpolate import CubicSpline

    values = np.random.default_rng(0).lognormal(size=rows)
    learned, _ = learn_encoding(rows_of(values), {"x": Transform.SPLINE})
    knots = np.quantile(values, shares)
    natural = CubicSpline(knots, np.cos(knots), bc_type="natural")
    grid = np.linspace(-5, 20, 300)
    inside = grid.clip(knots[0], knots[-1])
    curve = natural(inside) + natural(inside, 1) * (grid - inside)
    design = np.column_stack([np.ones(300), raw_terms(learned, grid)])
    assert design.shape[1] == len(knots)
    assert design @ np.linalg.lstsq(design, curve)[0] == pytest.approx(curve, abs=1e-8)


@pytest.mark.parametrize(
    ("values", "terms"), [([0] * 95 + [1, 2, 5, 9, 20], 2), ([0, 1] * 50, 1), ([3] * 9, 1)]
)
def test_a_spline_makes_do_with_few_distinct_values(values, terms):
    assert learn_encoding(rows_of(values), {"x": Transform.SPLINE})[1].shape[1] == terms


def test_a_matrix_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_CELLS", 100)
    with pytest.raises(FourfoldError, match="too many to train on"):
        learn_encoding(rows_of([str(number) for number in range(11)]))


def test_the_later_of_collinear_columns_is_dropped():
    a, b, c = np.random.default_rng(0).normal(size=(3, 40))
    matrix = np.column_stack([a, np.full(40, 0.1), b, 3 + a - 2 * b, c, c + 1e-3 * a**2])
    assert independent_columns(matrix, np.arange(6)).tolist() == [0, 2, 4, 5]


@pytest.mark.parametrize("shape", [(30, 5), (5, 30)])
def test_principal_axes_agree_with_the_singular_values(shape):
    matrix = np.random.default_rng(0).normal(size=shape)
    axes, slopes = Axes(matrix), np.arange(10.0).reshape(2, 5)
    assert axes.squares[::-1] == pytest.approx(np.linalg.svd(matrix)[1] ** 2)
    assert axes.back(axes.along(matrix)) == pytest.approx(matrix)
    assert axes.along(axes.back(slopes)) == pytest.approx(slopes)
