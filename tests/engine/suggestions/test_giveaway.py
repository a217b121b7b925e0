import numpy as np
import pytest

from engine.suggestions.giveaway import find_giveaways
from tests.tables import make_table

ROWS = 300
ILL = np.arange(ROWS) % 3 == 0
NOISE = np.random.default_rng(0).normal(size=ROWS)
TURN = np.arange(ROWS) // 3 % 4
TYPO = np.arange(ROWS) == 7


def found(outcome="y", **columns):
    table = make_table({**columns, outcome: np.where(ILL, "yes", "no")})
    return {name: each.certain for name, each in find_giveaways(table, outcome, list(columns)).items()}


@pytest.mark.parametrize(
    "values",
    [
        ILL.astype(int),
        (ILL ^ TYPO).astype(int),
        np.where(ILL, "treated", "discharged"),
        np.where(ILL, NOISE, np.nan),
        np.where(ILL, np.nan, NOISE),
        np.where(ILL, 5 + NOISE, 0),
        np.where(ILL, np.array([2, 2, 5, 3])[TURN], np.array([1, 1, 1, 3])[TURN]),
        np.where(ILL, np.array(list("bbce"))[TURN], np.array(list("aaae"))[TURN]),
    ],
    ids=[
        "copy",
        "typo",
        "renamed",
        "filled in",
        "missing",
        "zero for the well",
        "event codes",
        "event kinds",
    ],
)
def test_a_column_made_from_the_outcome_is_certain(values):
    assert found(x=values, noise=NOISE) == {"x": True}


@pytest.mark.parametrize("ill", [ILL, ILL ^ TYPO])
def test_a_measurement_that_separates_the_classes_is_only_in_doubt(ill):
    assert found(x=NOISE + 10 * ill) == {"x": False}


@pytest.mark.parametrize(
    "values",
    [
        NOISE + 3 * ILL,
        np.where(ILL, np.array([5, 5, 4, 3])[TURN], np.array([1, 1, 2, 3])[TURN]),
        (ILL & (TURN > 0)).astype(int),
    ],
    ids=["marker", "scale", "specific sign"],
)
def test_a_very_good_test_gives_nothing_away(values):
    assert found(x=values) == {}


@pytest.mark.parametrize("share", [0.15, 0.5])
def test_the_measurement_that_the_outcome_was_cut_from_is_certain(share):
    weight = np.round(3000 + 700 * NOISE)
    table = make_table({"weight": weight, "low": (weight < np.quantile(weight, share)).astype(int)})
    assert find_giveaways(table, "low", ["weight"])["weight"].certain


def test_a_skewed_marker_that_just_separates_the_classes_is_only_in_doubt():
    assert found(x=np.exp(NOISE + 6 * ILL)) == {"x": False}


def test_a_gap_in_one_small_class_of_several_keeps_the_predictor():
    kind = np.where(np.arange(ROWS) < 15, 4, TURN)
    table = make_table({"x": np.where(kind == 4, np.nan, NOISE), "kind": kind})
    assert not find_giveaways(table, "kind", ["x"])["x"].certain


@pytest.mark.parametrize(("classes", "late"), [(("good", "bad"), False), (("C", "D"), True)])
def test_a_plain_time_is_follow_up_only_beside_the_end_of_follow_up(classes, late):
    table = make_table({"time": NOISE, "status": np.where(ILL, *classes)})
    assert bool(find_giveaways(table, "status", ["time"])) is late


def test_a_summary_of_a_giveaway_goes_with_it():
    event = np.where(ILL, np.array(list("bbce"))[TURN], np.array(list("aaae"))[TURN])
    assert found(event=event, any_event=(event != "a").astype(int)) == {"event": True, "any_event": True}


def test_chance_in_a_wide_table_of_few_rows_raises_no_alarm():
    genes = np.random.default_rng(1).normal(size=(3000, 10))
    truth = np.arange(10) % 2
    assert any(gene[truth == 0].max() < gene[truth == 1].min() for gene in genes)
    columns = {f"g{place}": gene for place, gene in enumerate(genes)}
    assert find_giveaways(make_table({**columns, "y": truth}), "y", list(columns)) == {}


@pytest.mark.parametrize(
    ("name", "values", "late"),
    [
        ("follow-up (days)", NOISE, True),
        ("OS_MONTHS", NOISE, True),
        ("time", NOISE, True),
        ("length of follow-up", NOISE, True),
        ("event duration", NOISE, False),
        ("age at death", NOISE, True),
        ("died", TURN % 2, True),
        ("state", np.where(TURN, "alive", "dead"), True),
        ("family history of sudden death", TURN % 2, False),
        ("donor", np.where(TURN, "living", "deceased"), False),
        ("predicted mortality", NOISE, False),
        ("prothrombin time", NOISE, False),
        ("months since relapse", NOISE, False),
        ("tot chol", NOISE, False),
        ("rfstime", NOISE, True),
        ("stime", NOISE, True),
        ("N_Days", NOISE, True),
        ("protime", NOISE, False),
        ("days from surgery to death", NOISE, True),
        ("days from relapse to treatment", NOISE, False),
        ("FHx sudden death", TURN % 2, False),
        ("thoughts of death", TURN % 2, False),
        ("non-fatal MI", TURN % 2, False),
    ],
)
def test_what_is_known_only_after_follow_up_is_told_by_its_name(name, values, late):
    assert found("event", **{name: values}) == ({name: True} if late else {})
