"""Every figure, table and paragraph that an analysis has, found through the tabs."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.analysis import Analysis, answered
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.presentation.content import Content
from engine.presentation.summary import essential_views
from engine.presentation.tabs import TABS
from engine.presentation.view import Tab, View


@dataclass(frozen=True)
class Exhibit:
    """A view of one candidate, or of all of them if `key` is None."""

    tab: Tab
    view: View
    key: str | None
    label: str

    def showing(self, analysis: Analysis) -> Analysis:
        return analysis if self.key is None else analysis.choosing(shown=self.key)


@dataclass(frozen=True)
class Built:
    """Without content, `failure` says why."""

    exhibit: Exhibit
    content: Content | None
    failure: str = ""


def exhibits_of(analysis: Analysis) -> list[Exhibit]:
    """In the order of the tabs and their views, and then of the candidates."""
    scores = analysis.predictions.scores
    showing = {key: analysis.choosing(shown=key) for key in scores}
    found = []
    for tab in TABS:
        for view in tab.views:
            keys = [key for key in scores if view.applies(showing[key])]
            label = tab.label if len(tab.views) == 1 else f"{tab.label}: {view.label}"
            if view.per_candidate:
                named = len(scores) > 1
                found += [Exhibit(tab, view, key, f"{label}, {scores[key].name}" if named else label) for key in keys]
            elif keys:
                found.append(Exhibit(tab, view, None if analysis.shown.key in keys else keys[0], label))
    return found


def first_panels(analysis: Analysis) -> list[Exhibit]:
    """The essential views of the candidate on display."""
    offered = {each.view.name: each for each in exhibits_of(analysis) if each.key in (None, analysis.shown.key)}
    return [offered[view.name] for view in essential_views(analysis) if view.name in offered]


def with_answers(
    job: Job, analysis: Analysis, exhibits: Sequence[Exhibit], share: float = 1.0
) -> tuple[Analysis, dict[Exhibit, str]]:
    """The analysis with all that these exhibits need and want, and why some of them cannot be made.

    `share` is the part of the job's progress that this takes.
    """
    failures = {}
    for position, exhibit in enumerate(exhibits):
        job.progress(share * position / len(exhibits), f"Working out {exhibit.label}")
        showing = exhibit.showing(analysis)
        try:
            showing = answered(job, showing, exhibit.view.needs(showing))
            showing = answered(job, showing, exhibit.view.wants(showing))
        except FourfoldError as error:
            failures[exhibit] = str(error)
        analysis = showing.choosing(shown=analysis.choices.shown)
    return analysis, failures


def built(analysis: Analysis, exhibit: Exhibit, failures: dict[Exhibit, str]) -> Built:
    if exhibit in failures:
        return Built(exhibit, None, failures[exhibit])
    return Built(exhibit, exhibit.view.build(exhibit.showing(analysis)))


def build_exhibits(job: Job, analysis: Analysis, exhibits: Sequence[Exhibit], share: float = 1.0) -> list[Built]:
    analysis, failures = with_answers(job, analysis, exhibits, share)
    return [built(analysis, exhibit, failures) for exhibit in exhibits]
