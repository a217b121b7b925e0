import numpy as np
import pytest

from engine.notes import Severity
from engine.recipe import Condition
from engine.study import RowsWhere
from tests.engine.validation.studies import clinic, note_of, run_of


def with_copies(columns, count=20):
    return {name: np.append(values, values[:count]) for name, values in columns.items()}


@pytest.mark.parametrize("more_columns", [0, 12])
def test_copies_share_a_fold_and_count_once(more_columns):
    more = {f"x{at}": np.random.default_rng(at).normal(size=120) for at in range(more_columns)}
    run = run_of(with_copies(clinic() | more))
    assert np.array_equal(run.predictions.folds[0, :20], run.predictions.folds[0, 120:])
    assert len(set(run.predictions.patient)) == 120
    assert note_of(run, "copies").text.startswith("20 rows are copies")


def test_several_copies_of_each_row_do_not_hide_by_making_their_values_common():
    run = run_of({name: np.tile(values, 4) for name, values in clinic(60).items()})
    assert len(set(run.predictions.patient)) == 60


def test_copies_are_found_despite_gaps_a_row_counter_and_the_choice_of_one_coarse_predictor():
    columns = clinic() | {"more": np.random.default_rng(1).normal(size=120)}
    columns["noise"][:5] = np.nan
    run = run_of(with_copies(columns) | {"id": np.arange(140)}, predictors=("ward",))
    assert np.array_equal(run.predictions.patient[:20], run.predictions.patient[120:])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rows", "levels"), [(300, (2, 2, 2)), (1000, (2,) * 10), (2000, (60, 2, 5, 40))])
def test_rows_that_match_by_coincidence_are_no_copies(seed, rows, levels):
    random = np.random.default_rng(seed)
    columns = {f"x{at}": random.integers(count, size=rows) for at, count in enumerate(levels)}
    run = run_of(columns | {"y": random.choice(["no", "yes"], rows)}, "naive-bayes")
    assert run.predictions.patient is None


def test_matching_rows_that_outnumber_a_fold_are_a_common_pattern():
    columns = clinic()
    columns["marker"][:30], columns["noise"][:30], columns["ward"][:30] = 0, 0, "day"
    assert run_of(columns).predictions.patient is None


def test_splitting_copies_on_request_gets_a_serious_note():
    run = run_of(with_copies(clinic()), keep_copies_together=False)
    assert run.predictions.patient is None
    assert note_of(run, "copies").severity is Severity.SERIOUS


def test_a_given_split_stays_and_its_copies_are_counted():
    run = run_of(
        with_copies(clinic()) | {"set": np.arange(140) >= 110},
        validation=RowsWhere(Condition("set", "=", "1")),
    )
    assert (run.predictions.folds[0] == 0).sum() == 30
    assert note_of(run, "copy-overlap").text.startswith("20 of the 30 test rows have a copy")


def test_a_copy_under_another_patients_name_ties_the_two_patients_together():
    run = run_of(with_copies(clinic(), 1) | {"who": np.append(np.arange(120) // 3, 39)}, patient="who")
    assert len(set(run.predictions.folds[0, [0, 1, 2, 117, 118, 119, 120]])) == 1
    assert run.validation == "10-fold cross-validation, by patient"
