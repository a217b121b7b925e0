"""The commands that start from a saved project."""

from argparse import Namespace
from pathlib import Path

from engine.analysis import Analysis
from engine.classifying.many import classify_table
from engine.cli.outputs import check_target
from engine.cli.text import notes_text
from engine.export.rows import check_rows_path, write_rows
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.project.contents import analysis_of
from engine.project.file import open_project
from engine.reading.read import read_like
from engine.table import folded
from engine.wording import counted, listed, quoted, significant


def saved_analysis(job: Job, path: Path) -> Analysis:
    analysis = analysis_of(job, open_project(job, path))
    if analysis is None:
        raise FourfoldError(
            f"{path.name} was saved without results. Open it in the window, run it and save it."
        )
    return analysis


def predict_file(job: Job, options: Namespace) -> str:
    check_rows_path(options.out)
    check_target(options.out, [options.project, options.data], options.overwrite)
    analysis = saved_analysis(job, options.project)
    key = _candidate_key(analysis, options.model)
    table = read_like(job, options.data, analysis.inputs.table)
    result = classify_table(job, analysis, key, table)
    write_rows(job, result.columns, options.out)
    calls = [f"{count:,} {quoted(name)}" for name, count in zip(result.classes, result.counts, strict=True)]
    threshold = "" if result.threshold is None else f", at the threshold {significant(result.threshold)}"
    summary = (
        f"{analysis.predictions.scores[key].name} classified {counted(table.row_count, 'row')}{threshold}: "
        f"{listed(calls, most=len(calls))}. They are in {options.out.name}."
    )
    offer = "The file has the outcome too. To evaluate on it, use 'fourfold report PROJECT --test-file FILE'."
    return "\n".join(filter(None, [summary, notes_text(result.notes), offer if result.has_outcome else ""]))


def on_new_file(job: Job, analysis: Analysis, path: Path) -> Analysis:
    """The saved models and thresholds, judged on another file."""
    from engine.classifying.frozen import frozen_inputs
    from engine.pipeline import analyse

    table = read_like(job, path, analysis.inputs.table)
    return analyse(job, *frozen_inputs(analysis, analysis.shown.key, table))


def _candidate_key(analysis: Analysis, typed: str | None) -> str:
    """By its key, by its name, or by its model if only one candidate has that."""
    scores = analysis.predictions.scores
    if typed in scores:
        return typed
    matches = [
        key
        for key, each in scores.items()
        if typed is None or folded(typed) in map(folded, (key, each.name, key.partition(":")[0]))
    ]
    if len(matches) == 1:
        return matches[0]
    keys = listed([*map(quoted, matches or scores)], most=len(scores), last="or")
    lead = "Say which candidate to use" if matches else f"The project has no result for {quoted(str(typed))}"
    raise FourfoldError(f"{lead}: give --model {keys}.")
