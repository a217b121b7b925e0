"""What each command does. A command imports what it needs itself, so that its workers start first."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.cli.arguments import parse
from engine.jobs import Job
from engine.jobs.warm import FOR_DRAWING, FOR_RUNNING
from engine.jobs.workers import Workers
from engine.notes import FourfoldError

# Below this size, reading and one logistic regression take less time than starting a worker.
_SMALL_FILE_BYTES = 2_000_000
_INTERRUPTED = 130


def run_command(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    commands = {each.__name__: each for each in (inspect, evaluate, counts, report, predict, models)}
    try:
        options = parse(arguments)
        result = commands[options.command](options)
        print(
            result if isinstance(result, str) else json.dumps(result, indent=1, allow_nan=False), flush=True
        )
    except FourfoldError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has seen enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def inspect(options: Namespace) -> Any:
    from engine.cli.inputs import recipe_from
    from engine.cli.inspection import table_record, table_text
    from engine.reading.read import read_table

    table = read_table(Job(), options.data, recipe_from(options))
    return table_record(table) if options.json else table_text(table)


def evaluate(options: Namespace) -> Any:
    trains = any(
        kind in ("model", "candidate") and text != "logistic" for kind, text in options.candidates or ()
    )
    large = options.data.is_file() and options.data.stat().st_size > _SMALL_FILE_BYTES
    only_columns = options.candidates and all(kind != "model" for kind, _ in options.candidates)
    with _job(options, fitting=trains or (large and not only_columns)) as job:
        from engine.cli.inputs import choices_from, inputs_from
        from engine.cli.outputs import check_outputs, deliver
        from engine.pipeline import analyse
        from engine.suggestions.positive import positive_note
        from engine.validation.cost import long_run_warning

        check_outputs(options, [options.data, options.test_file])
        inputs = inputs_from(Job(), options)
        choices = choices_from(options, inputs)
        assumed = None if options.positive else positive_note(inputs.table.column(inputs.study.outcome))
        if warning := long_run_warning(inputs, job.worker_count):
            print(warning, file=sys.stderr)
        return deliver(job, analyse(job, inputs, choices), options, assumed)


def counts(options: Namespace) -> Any:
    with _job(options) as job:
        from engine.choices import Choices
        from engine.cli.outputs import check_outputs, deliver
        from engine.evaluation.counts import counts_inputs
        from engine.pipeline import analyse

        check_outputs(options, [])
        inputs = counts_inputs(options.tp, options.fp, options.fn, options.tn, options.prevalence)
        return deliver(job, analyse(job, inputs, Choices(prevalence=options.prevalence)), options)


def report(options: Namespace) -> Any:
    with _job(options, fitting=bool(options.test_file)) as job:
        from engine.cli.outputs import check_outputs, deliver
        from engine.cli.projects import on_new_file, saved_analysis

        check_outputs(options, [options.project, options.test_file])
        analysis = saved_analysis(job, options.project)
        if options.test_file:
            analysis = on_new_file(job, analysis, options.test_file)
        return deliver(job, analysis, options)


def predict(options: Namespace) -> Any:
    from engine.cli.projects import predict_file

    return predict_file(Job(), options)


def models(_: Namespace) -> Any:
    from engine.cli.text import models_text

    return models_text()


@contextmanager
def _job(options: Namespace, fitting: bool = False) -> Iterator[Job]:
    drawing = bool(options.images or options.report)
    count = getattr(options, "workers", None)
    if count is not None and count < 1:
        raise FourfoldError("--workers must be at least 1.")
    if count is None and not fitting and not drawing:
        yield Job()
        return
    with Workers(count, (*FOR_RUNNING * fitting, *FOR_DRAWING * drawing)) as workers:
        yield workers.job()
