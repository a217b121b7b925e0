"""What a project holds."""

from dataclasses import dataclass, field, replace

from engine.analysis import Analysis
from engine.choices import Choices
from engine.evaluation.evaluate import evaluate
from engine.jobs import Job
from engine.run import Inputs, Run
from engine.study import Study


@dataclass(frozen=True, eq=False)
class Results:
    """`study` is the one that was run, which the user may have changed since. `versions` ran it."""

    study: Study
    run: Run
    versions: dict[str, str]


@dataclass(frozen=True, eq=False)
class Project:
    inputs: Inputs
    choices: Choices = field(default_factory=Choices)
    results: Results | None = None


def project_of(inputs: Inputs, choices: Choices, analysis: Analysis | None) -> Project:
    """Results are kept only with the tables that they were made from."""
    if analysis and analysis.inputs.table is inputs.table and analysis.inputs.test_table is inputs.test_table:
        return Project(inputs, choices, Results(analysis.inputs.study, analysis.run, analysis.versions))
    return Project(inputs, choices)


def analysis_of(job: Job, project: Project) -> Analysis | None:
    """Measures the stored predictions again. No model is fitted."""
    if not project.results:
        return None
    study, run = project.results.study, project.results.run
    inputs, evaluation = replace(project.inputs, study=study), evaluate(job, run, study)
    return Analysis(inputs, run, evaluation, project.choices, saved_versions=project.results.versions)
