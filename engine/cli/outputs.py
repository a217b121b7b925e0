"""The files that a command was asked to write, and what it prints."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine import PROJECT_SUFFIX
from engine.analysis import Analysis
from engine.export.image_options import ImageFormat, ImageOptions
from engine.jobs import Job
from engine.notes import FourfoldError, Note


def check_outputs(options: Namespace, sources: list[Path | None]) -> None:
    """Refuses before the work is done, and not after it."""
    if options.report:
        from engine.export.report import report_format

        report_format(options.report)
    if options.predictions:
        from engine.export.rows import check_rows_path

        check_rows_path(options.predictions)
    if options.save and options.save.suffix.lower() != PROJECT_SUFFIX:
        raise FourfoldError(f"End the name of the project, {options.save.name}, in {PROJECT_SUFFIX}.")
    targets = [path for path in (options.report, options.predictions, options.save) if path]
    if len({path.resolve() for path in targets}) < len(targets):
        raise FourfoldError("The report and the predictions need a file each.")
    for path in targets:
        check_target(path, sources, options.overwrite)


def check_target(path: Path, sources: list[Path | None], overwrite: bool) -> None:
    if not path.resolve().parent.is_dir():
        raise FourfoldError(f"{path.name} cannot be written: the folder {path.parent} does not exist.")
    if not path.exists():
        return
    if any(source and source.exists() and path.samefile(source) for source in sources):
        raise FourfoldError(f"{path.name} is being read, and is never written to. Choose another name.")
    if path.stat().st_size and not overwrite:
        raise FourfoldError(f"{path} exists already. Choose another name, or add --overwrite.")


def deliver(job: Job, analysis: Analysis, options: Namespace, first: Note | None = None) -> Any:
    """Writes the files and gives what is to be printed, with the `first` note before all else."""
    if first:
        analysis = replace(analysis, run=replace(analysis.run, notes=(first, *analysis.run.notes)))
    _write_files(job, analysis, options)
    if not options.json:
        from engine.cli.text import analysis_text

        return analysis_text(job, analysis, first)
    from engine.queries.record import result_record

    record = result_record(job, analysis)
    record["notes"].sort(key=lambda note: first is None or note["code"] != first.code)
    return record


def _write_files(job: Job, analysis: Analysis, options: Namespace) -> None:
    if options.save:
        from engine.project.contents import project_of
        from engine.project.file import save_project

        save_project(job, project_of(analysis.inputs, analysis.choices, analysis), options.save)
    if options.predictions:
        from engine.classifying.cases import case_list
        from engine.export.rows import write_rows

        write_rows(Job(), case_list(analysis.choosing(training_rows=False)).columns, options.predictions)
    if options.images:
        from engine.export.images import export_images

        image = ImageOptions(
            ImageFormat(options.image_format),
            options.image_width,
            dpi=options.dpi,
            greyscale=options.greyscale,
        )
        export_images(job, analysis, options.images, image, options.overwrite)
    if options.report:
        from engine.export.report import write_report

        write_report(job, analysis, options.report)
