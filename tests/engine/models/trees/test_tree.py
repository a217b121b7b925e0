import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from engine.models.trees.growing import Grower
from engine.models.trees.pruning import Pruning
from engine.study import Transform


@pytest.mark.parametrize("classes", [2, 3])
def test_one_grown_tree_gives_what_scikit_learn_prunes_level_by_level(classes, train, simulate):
    training = train(*simulate(400, classes=classes))
    matrix, truth = training.matrix, training.truth
    grower = Grower(matrix[:300], truth[:300], classes, 3, leaf=3)
    pruning = Pruning(grower.grow(None), grower.ruler)
    levels, sizes, scores = pruning.levels(), [], []
    for level in levels:
        seed = np.random.RandomState(np.random.MT19937(3))
        oracle = DecisionTreeClassifier(
            min_samples_leaf=3, ccp_alpha=min(level, 1) + 1e-12, random_state=seed
        )
        found = oracle.fit(grower.matrix, truth[:300]).predict_proba(grower.ruler.measure(matrix[300:]))
        sizes.append(oracle.get_n_leaves())
        scores.append(((found - np.eye(classes)[truth[300:]]) ** 2).sum(axis=1).mean() / (1 + (classes == 2)))
    assert len(levels) > 10
    assert pruning.leaves(levels).tolist() == sizes
    counts = pruning.counts(matrix[300:], truth[300:])
    assert pruning.brier_scores(counts, pruning.shares, levels) == pytest.approx(scores)


@pytest.mark.parametrize("transform", [None, Transform.LOG, Transform.SPLINE])
def test_rules_are_in_the_users_units_and_a_value_at_the_limit_obeys_them(transform, fit, encode):
    dose, site = np.tile([1.9, 3.0, 4.1, 7.0, 9.5], 60), np.repeat(["east", "north", "west"], 100)
    truth = (dose > 2) & (dose < 5) & (site != "north")
    fitted = fit(
        "tree", {"dose": dose, "site": site}, truth, transforms={"dose": transform} if transform else {}
    )
    description = fitted.describe()
    [rule] = [rule for rule in description.rules if description.tree[rule.node].predicted == "1"]
    assert sorted(rule.conditions) == ["2.45 < dose ≤ 5.55", "site is not 'north'"]
    assert description.tree[rule.node].counts == (0, 80)
    cases = encode(fitted, {"dose": [2.45, 2.4501, 5.55, 5.5501], "site": ["west"] * 4})
    assert fitted.probabilities(cases)[:, 1].tolist() == [0, 1, 1, 0]
    assert sorted(fitted.reason(cases[1]).path) == ["dose > 2.45", "dose ≤ 5.55", "site is not 'north'"]


def test_the_drawn_tree_is_the_one_that_predicts_and_has_the_best_inner_score(fit, clinic):
    fitted = fit("tree", *clinic(600, 3))
    description, probabilities = fitted.describe(), fitted.probabilities(fitted.training.matrix)
    nodes, curve = description.tree, description.tuning
    for node in nodes:
        assert node.probabilities == pytest.approx(np.divide(node.counts, sum(node.counts)))
        if node.question:
            assert np.add(nodes[node.yes].counts, nodes[node.no].counts).tolist() == list(node.counts)
    leaves = [nodes[rule.node] for rule in description.rules]
    expected = [leaf.probabilities for leaf in leaves for _ in range(sum(leaf.counts))]
    assert sorted(map(tuple, probabilities.tolist())) == sorted(expected)
    assert 1 < len(leaves) == curve.chosen == curve.values[np.argmin(curve.held_out)] < curve.values[-1]


def test_a_rare_class_does_not_prune_the_tree_to_its_root(fit):
    random = np.random.default_rng(0)
    x = random.random(3000)
    assert (
        len(fit("tree", {"x": x}, random.random(3000) < np.where(x > 0.8, 0.25, 0.01)).describe().rules) > 1
    )


def test_the_root_alone_is_chosen_only_when_it_wins_by_a_standard_error(fit):
    random, seen = np.random.default_rng(0), set()
    ill = np.arange(80) % 2 == 0
    for shift in np.linspace(0, 1, 40):
        curve = fit("tree", {"x": random.normal(shift * ill)}, ill).describe().tuning
        best = 1 + np.argmin(curve.held_out[1:])
        lead = (curve.held_out[best] - curve.held_out[0]) / curve.held_out_se[best]
        assert (curve.chosen == 1) == (lead > 1)
        seen.add((lead > 0, lead > 1))
    assert {(True, False), (True, True)} <= seen
