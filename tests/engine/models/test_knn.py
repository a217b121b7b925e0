import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from engine.models.neighbours import Search

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev", "cosine": "cosine"}


def test_the_wine_has_its_three_neighbours_and_is_a_six(data, fit, encode):
    wines = pd.read_csv(data / "winequality-white.csv", sep=";")
    quality = wines.pop("quality")
    fitted = fit("knn:k=3", dict(wines.items()), quality - 3, classes=tuple("3456789"))
    values = [6.272519, 0.320575, 0.337822, 1.826563, 0.04905, 14.049163, 131.985948, 0.993997, 3.298497]
    case = encode(fitted, {name: [x] for name, x in zip(wines, [*values, 0.59256, 9.505158], strict=True)})
    neighbours = fitted.reason(case[0]).neighbours
    assert [(each.position + 1, each.of_class) for each in neighbours] == [(2, "6"), (9, "6"), (2077, "5")]
    assert fitted.probabilities(case)[0] == pytest.approx([0, 0, 1 / 3, 2 / 3, 0, 0, 0])


@pytest.mark.parametrize("distance", METRICS)
@pytest.mark.parametrize("shape", [(12, 2), (700, 30), (2500, 3)], ids=["tiny", "all pairs", "tree"])
@pytest.mark.parametrize("levels", [3, 20, 10**6])
def test_the_search_finds_what_a_full_sort_does_with_ties_in_file_order(distance, shape, levels):
    random = np.random.default_rng(0)
    matrix, queries = (random.integers(1, levels + 1, (n, shape[1])) / levels / 0.7 for n in (shape[0], 60))
    distances = cdist(queries, matrix, METRICS[distance])
    expected = np.argsort(distances.round(10), kind="stable")[:, :15]
    found, lengths = Search(matrix, distance, 15).nearest(queries)
    assert np.array_equal(found, expected)
    assert lengths == pytest.approx(np.take_along_axis(distances, expected, 1), abs=1e-6)


@pytest.mark.parametrize("distance", METRICS)
def test_probabilities_are_scikit_learns(distance, fit, simulate):
    fitted = fit(f"knn:k=7,distance={distance}", *simulate(classes=3))
    oracle = KNeighborsClassifier(7, metric=distance).fit(fitted.training.matrix, fitted.training.truth)
    new = np.random.default_rng(1).normal(size=(100, 4))
    assert fitted.probabilities(new) == pytest.approx(oracle.predict_proba(new), abs=1e-8)


@pytest.mark.parametrize(("x", "called"), [(0.9, 2), (2.1, 0), (2.9, 1)])
def test_a_tied_vote_goes_to_the_nearest_neighbour(x, called, fit, encode):
    fitted = fit("knn:k=3", {"x": [1, 2, 3]}, [2, 0, 1])
    assert fitted.probabilities(encode(fitted, {"x": [x]})).argmax() == called


def test_one_search_gives_the_accuracy_of_every_k_and_the_best_is_chosen(fit, simulate):
    fitted = fit("knn", *simulate(300))
    curve, right = fitted.describe().tuning, np.zeros(15)
    for split in fitted.training.inner_splits():
        for k in range(1, 16):
            oracle = KNeighborsClassifier(k).fit(split.training.matrix, split.training.truth)
            right[k - 1] += np.sum((oracle.predict_proba(split.matrix)[:, 1] >= 0.5) == split.truth)
    assert curve.values == tuple(range(1, 16))
    assert curve.held_out == pytest.approx(right / 300)
    assert right[curve.chosen - 1] == right.max()
    assert curve.training[0] == 1


def test_near_copies_of_a_patient_do_not_flatter_one_neighbour(fit):
    random, patient = np.random.default_rng(0), np.arange(500) // 5
    columns = {name: random.normal(size=100)[patient] + random.normal(0, 1e-3, 500) for name in "abc"}
    assert fit("knn", columns, patient % 2).describe().tuning.held_out[0] > 0.95
    assert fit("knn", columns, patient % 2, patient=patient).describe().tuning.held_out[0] < 0.65
