from dataclasses import replace

import numpy as np

from engine.validation.cost import long_run_warning, workers_that_fit
from engine.validation.fits import fit_of
from engine.validation.schedule import Schedule
from engine.validation.tasks import Task
from tests.engine.validation.studies import inputs_of


def sized(rows, *models):
    """Thirty predictors that share one array."""
    inputs = inputs_of({"x": np.zeros(rows), "y": np.arange(rows) % 2}, *models, positive=("1",))
    x, y = inputs.table.columns
    columns = tuple(replace(x, name=f"x{at}") for at in range(30))
    study = replace(inputs.study, predictors=tuple(column.name for column in columns))
    return replace(inputs, table=replace(inputs.table, columns=(*columns, y)), study=study)


def test_a_model_that_cannot_scale_says_how_long_it_will_take():
    warning = long_run_warning(sized(200_000, "logistic", "svm"), workers=2)
    assert "hours" in warning
    assert "Support vector machine" in warning


def test_quick_or_finished_work_gets_no_warning():
    assert long_run_warning(sized(1000, "svm", "forest"), workers=2) is None
    assert long_run_warning(sized(200_000, "logistic", "svm"), workers=2, finished=["svm"]) is None


def test_a_shared_member_is_counted_once_and_more_workers_shorten_the_wait():
    def wait(workers, *models):
        return long_run_warning(sized(200_000, *models), workers).partition(".")[0]

    assert wait(2, "svm", "vote:members=lda+svm") == wait(2, "svm") != wait(1, "svm")


def test_a_large_table_goes_to_fewer_workers_but_to_two():
    def allowed(rows, workers):
        inputs = sized(rows, "boosting")
        return workers_that_fit(
            inputs.table, [fit_of(inputs.table, inputs.study, *inputs.study.candidates)], workers
        )

    assert [allowed(10_000, 8), allowed(1_000_000, 8), allowed(1_000_000, 1)] == [8, 2, 1]


def test_a_task_that_would_leave_a_worker_idle_at_the_end_starts_first():
    def order(workers):
        needs = {key: [Task(tuple, {}, key, seconds)] for key, seconds in {"slow": 9, "b": 2, "a": 1}.items()}
        return [task.place for task in Schedule(needs, Task(tuple, {}, "notes", 0), workers).startable()]

    assert order(workers=1) == ["notes", "a", "b", "slow"]
    assert order(workers=2) == ["slow", "notes", "a", "b"]
