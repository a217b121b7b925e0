import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from engine.jobs import Job
from engine.models.base import MemberScores
from engine.models.catalogue import parse_candidate
from engine.models.fitting import combine_members
from engine.notes import FourfoldError
from engine.run import Inputs
from engine.study import CrossValidation, Study
from engine.validation.runner import run_study
from tests.tables import make_table

ENSEMBLES = ["vote", "vote:voting=majority", "stack-logistic", "stack-forest"]


def combined(text, held_out=(), truth=(), classes=2):
    names = tuple("abc"[: len(held_out) or 3])
    scores = MemberScores(names, tuple(held_out), np.array(truth), tuple("xyz"[:classes]), ("age",), 1)
    return combine_members(parse_candidate(text), scores)


def run(columns, truth, models, folds=10):
    positive = ("1",) if max(truth) == 1 else ()
    candidates = tuple(map(parse_candidate, models))
    study = Study("truth", positive, tuple(columns), candidates, CrossValidation(folds))
    return run_study(Job(), Inputs(make_table(columns | {"truth": truth}), study))


def test_a_soft_vote_averages_and_a_majority_vote_counts():
    members = [np.array([[1 - risk, risk]]) for risk in (0.6, 0.5, 0.1)]
    assert combined("vote").probabilities(members)[0] == pytest.approx([0.6, 0.4])
    assert combined("vote:voting=majority").probabilities(members)[0] == pytest.approx([1 / 3, 2 / 3])


def test_a_tied_majority_goes_to_the_highest_mean_probability():
    members = np.array([[[0.4, 0.3, 0.3]], [[0.3, 0.4, 0.3]], [[0.0, 0.1, 0.9]]])
    assert combined("vote:voting=majority", classes=3).probabilities(members).argmax() == 2


@pytest.mark.parametrize("stack", ["stack-logistic", "stack-forest"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_stack_trusts_the_member_that_knows(stack, classes):
    random = np.random.default_rng(0)
    members = random.dirichlet(np.full(classes, 0.3), (3, 1200))
    truth = (members[1].cumsum(axis=1) < random.random((1200, 1))).sum(axis=1)
    members[0, :5] = np.nan
    model = combined(stack, members[:, :600], truth[:600], classes)
    assert np.abs(model.probabilities(members[:, 600:]) - members[1, 600:]).mean() < 0.09
    shares = [member.share for member in model.describe().members]
    assert sum(shares) == pytest.approx(1)
    assert shares[1] > 0.6


def test_a_stack_without_held_out_rows_of_two_classes_says_so():
    with pytest.raises(FourfoldError, match="too few rows"):
        combined("stack-logistic", np.full((3, 4, 2), np.nan), [0, 0, 1, 1])


def test_every_ensemble_learns_three_classes_with_categories_and_missing_values(clinic):
    columns, truth = clinic(400, 3)
    result = run(columns, truth, ENSEMBLES, folds=3)
    for key in ENSEMBLES:
        probabilities = result.predictions.scores[key].held_out[0]
        assert probabilities.sum(axis=1) == pytest.approx(1, abs=1e-6)
        assert np.mean(probabilities.argmax(axis=1) == truth) > np.bincount(truth).max() / 400
        assert len(result.descriptions[key].members) == 3


def test_wisconsin_accuracies_are_within_a_point_and_a_half_of_the_published(data):
    cells = pd.read_csv(data / "breast-cancer-wisconsin.data", header=None, na_values="?").dropna()
    published = {"forest": 0.9741, "svm": 0.9610, "stack-logistic": 0.9687, "stack-forest": 0.9733}
    truth = (cells[10] == 4).to_numpy(int)
    scores = run({str(at): cells[at] for at in range(1, 10)}, truth, published).predictions.scores
    called = {key: scores[key].held_out[0] >= 0.5 for key in published}
    assert len(truth) == 683
    assert {key: np.mean(called[key] == truth) for key in published} == pytest.approx(published, abs=0.015)
    kappas = [cohen_kappa_score(truth, called[key]) for key in ("stack-logistic", "stack-forest")]
    # A point and a half of accuracy is 0.033 of kappa at this prevalence.
    assert kappas == pytest.approx([0.932, 0.942], abs=0.033)
