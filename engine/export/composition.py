"""Puts a report together as one description, from which every format is written."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from engine import VERSION
from engine.analysis import Analysis
from engine.evaluation.counts import typed_counts
from engine.export.document import (
    Document,
    Heading,
    Items,
    Paragraph,
)
from engine.export.drawing.panels import panels_of
from engine.export.exhibits import Built, Exhibit, build_exhibits, exhibits_of
from engine.export.methods.paragraphs import methods_paragraphs
from engine.export.methods.references import Citations
from engine.export.pages import Pages
from engine.export.report_options import FULL_MODEL_VIEWS, ReportOptions, optional_exhibits, usual_options
from engine.export.sections.characteristics import characteristics
from engine.export.sections.checklists import Checklist, Part, checklist_grids
from engine.export.sections.flow import flow_chart
from engine.export.sections.provenance import provenance
from engine.jobs import Job
from engine.notes import Severity
from engine.predictions import Design
from engine.presentation.content import Content, Grid, Plot
from engine.presentation.summary import SUMMARY_TAB, essential_views
from engine.queries.settings import has_threshold
from engine.study import ScoreCandidate
from engine.wording import listed

_NOTE_LEADS = {Severity.SERIOUS: "Serious.", Severity.CAUTION: "Caution.", Severity.INFO: ""}
_PARTS_OF_VIEWS = {
    Part.MATRIX: ("confusion-table", "confusion-matrix"),
    Part.ESTIMATES: ("headline", "measures", "ranking"),
    Part.SUBGROUPS: ("subgroups",),
    Part.FULL_MODEL: FULL_MODEL_VIEWS,
}


def compose(job: Job, analysis: Analysis, options: ReportOptions | None, share: float) -> Document:
    """`share` is the part of the job's progress that this takes."""
    # The window may be showing the training rows, but a report's results are those of held-out rows.
    analysis = analysis.choosing(training_rows=False)
    optional = optional_exhibits(analysis)
    options = options or usual_options(analysis, optional)
    summaries = [
        each for each in exhibits_of(analysis, [SUMMARY_TAB]) if _summarises(each, analysis, options)
    ]
    built = build_exhibits(job, analysis, [*summaries, *filter(options.includes, optional)], share)
    on_top = [each for each in built[: len(summaries)] if each.exhibit.key == analysis.shown.key]
    views = {each.exhibit.view.name for each in built if each.content}
    pages, cite = Pages(), Citations()

    pages.blocks.append(Heading("Summary"))
    pages.add_views(on_top)
    if notes := [Paragraph(note.text, _NOTE_LEADS[note.severity]) for note in analysis.notes]:
        pages.blocks += [Heading("Notes"), Items(tuple(notes))]
    pages.blocks += [Heading("Methods"), *methods_paragraphs(analysis, views, cite), Heading("Results")]
    job.progress(share, "Describing the rows")
    _add_participants(pages, flow_chart(analysis), characteristics(job, analysis))
    _add_results(pages, analysis, [each for each in built if each not in on_top])

    guideline = cite("stard" if options.checklist is Checklist.STARD else "tripod")
    pages.blocks.append(Heading("Reporting checklist"))
    for grid in checklist_grids(options.checklist, _places(pages, analysis), guideline):
        pages.add(grid)
    pages.blocks += [Heading("Repeating the analysis"), *provenance(analysis), Heading("References")]
    pages.blocks.append(Items(tuple(map(Paragraph, cite.cited())), numbered=True))
    today = date.today()
    subtitle = f"{analysis.inputs.table.source.name}  ·  {today.day} {today:%B %Y}  ·  Fourfold {VERSION}"
    return Document(options.title or "Report", subtitle, tuple(pages.blocks))


def _summarises(exhibit: Exhibit, analysis: Analysis, options: ReportOptions) -> bool:
    """The candidate on display heads the report. The others get their words, in their own sections."""
    in_words = exhibit.view.name == "summary" and exhibit.key in options.candidates
    return in_words or exhibit.key == analysis.shown.key


def _add_participants(pages: Pages, flow: Plot, grids: Sequence[Grid]) -> None:
    pages.blocks.append(Heading("Participants", 2))
    with pages.citing("The analysed rows are described in"):
        pages.add(flow, "flow")
        for grid, name in zip(grids, ("characteristics", "sets"), strict=False):
            pages.add(grid, name)


def _add_results(pages: Pages, analysis: Analysis, built: Sequence[Built]) -> None:
    if compared := [each for each in built if not each.exhibit.view.per_candidate]:
        pages.blocks.append(Heading("Comparison", 2))
        with pages.citing("The candidates are compared in"):
            pages.add_views(compared)
    for key, scores in analysis.predictions.scores.items():
        own = [each for each in built if each.exhibit.view.per_candidate and each.exhibit.key == key]
        if not own:
            continue
        pages.blocks.append(Heading(scores.name, 2))
        words = [each for each in own if each.exhibit.tab is SUMMARY_TAB]
        pages.add_views(words)
        panels = _essential(analysis.choosing(shown=key), own)
        with pages.citing("The details are in"):
            if panels:
                figure = replace(panels_of(list(panels.values())), title=f"Performance of {scores.name}")
                pages.add(figure, *(each.exhibit.view.name for each in panels))
            pages.add_views(each for each in own if each not in words and each not in panels)


def _essential(analysis: Analysis, own: Sequence[Built]) -> dict[Built, Content]:
    """The plots that go side by side in one figure. Those of many classes need the page's whole width."""
    by_name = {each.exhibit.view.name: each for each in own}
    found = [by_name[view.name] for view in essential_views(analysis) if view.name in by_name]
    panels = {each: each.content for each in found if each.content}
    return panels if analysis.predictions.two_classes and len(panels) > 1 else {}


def _places(pages: Pages, analysis: Analysis) -> dict[Part, str]:
    """Where the report has each part that a checklist asks for; empty for one that it lacks."""

    def where(*names: str) -> str:
        return listed([label for label, held in pages.places.items() if held & set(names)], most=4)

    candidates, scores = analysis.inputs.study.candidates, analysis.predictions.scores
    recalibrated = any(
        isinstance(c, ScoreCandidate) and c.recalibrate and c.key in scores for c in candidates
    )
    return {part: where(*names) for part, names in _PARTS_OF_VIEWS.items()} | {
        Part.METHODS: "Methods",
        Part.DATA: "Methods" * (typed_counts(analysis.inputs) is None),
        Part.THRESHOLD: "Methods" * any(has_threshold(analysis, key) for key in scores),
        Part.TRAINING: "Methods" * any(each.trained for each in scores.values()),
        Part.RECALIBRATION: "Methods" * recalibrated,
        Part.NOTES: "Notes" * bool(analysis.notes),
        Part.SAMPLE_SIZE: "Notes" * any(note.code == "sample-size" for note in analysis.notes),
        Part.FLOW: where("flow"),
        Part.CHARACTERISTICS: where("characteristics"),
        Part.SETS_COMPARED: where("sets"),
        Part.SITES: where("folds", "all-folds") * (analysis.predictions.design is Design.SITES),
        Part.COMMAND: "“Repeating the analysis”",
    }
