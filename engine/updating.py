"""The same study on a newer export of its data."""

from dataclasses import replace
from pathlib import Path

from engine.jobs import Job
from engine.reading.read import read_like
from engine.run import Inputs
from engine.validation.roles import columns_of, reserved_columns
from engine.validation.tables import require_columns


def updated_inputs(job: Job, path: Path, inputs: Inputs) -> Inputs:
    """Refuses a file that lacks a column which the study reads. Any other column may have gone."""
    study = inputs.study
    table = job.call(read_like, job, path, inputs.table)
    require_columns(table, (*reserved_columns(study), *columns_of(inputs.table, study, study.candidates)))
    return replace(
        inputs, table=table, study=replace(study, predictors=tuple(filter(table.has, study.predictors)))
    )
