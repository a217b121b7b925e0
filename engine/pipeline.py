"""From a table and a study to an analysis: the one way that the window and the command line take."""

from engine.analysis import Analysis
from engine.choices import Choices
from engine.evaluation.evaluate import evaluate
from engine.jobs import Job
from engine.run import Inputs, Run
from engine.validation.cache import ScoreCache
from engine.validation.runner import run_study


def analyse(
    job: Job,
    inputs: Inputs,
    choices: Choices | None = None,
    cache: ScoreCache | None = None,
    publish: bool = False,
) -> Analysis:
    """With `publish`, the job is given an analysis of the candidates so far each time one is finished."""
    latest: Analysis | None = None

    def evaluated(run: Run) -> Analysis:
        nonlocal latest
        evaluation = evaluate(job, run, inputs.study, latest.evaluation if latest else None)
        latest = Analysis(inputs, run, evaluation, choices or Choices())
        return latest

    def show(run: Run) -> None:
        if run.predictions.scores:
            job.publish(evaluated(run))

    return evaluated(run_study(job, inputs, cache, show if publish else None))
