"""Every figure, table and paragraph that an analysis has, found through the tabs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from engine.analysis import Analysis
from engine.export.answers import with_answers
from engine.jobs import Job
from engine.presentation.content import Content
from engine.presentation.model.tab import MODEL_TAB
from engine.presentation.summary import essential_views
from engine.presentation.tabs import TABS
from engine.presentation.view import Tab, View
from engine.validation.roles import identifies
from engine.wording import quoted


@dataclass(frozen=True)
class Exhibit:
    """A view of one candidate, or of all of them if `key` is None.

    `candidate` is its name, where there are others to tell it from.
    """

    tab: Tab
    view: View
    key: str | None
    candidate: str = ""

    @property
    def subject(self) -> str:
        tab, view = self.tab.label, self.view.label
        return view if tab in view else f"{tab}: {view}"

    @property
    def label(self) -> str:
        return f"{self.subject}, {self.candidate}" if self.candidate else self.subject

    def showing(self, analysis: Analysis) -> Analysis:
        return analysis if self.key is None else analysis.choosing(shown=self.key)


@dataclass(frozen=True, eq=False)
class Built:
    """Without content, `failure` says why."""

    exhibit: Exhibit
    content: Content | None
    failure: str = ""


def exhibits_of(analysis: Analysis, tabs: Sequence[Tab] = TABS) -> list[Exhibit]:
    """In the order of the tabs and their views, and then of the candidates."""
    scores = analysis.predictions.scores
    showing = {key: analysis.choosing(shown=key) for key in scores}
    found = []
    for tab in tabs:
        for view in tab.views:
            keys = [key for key in scores if view.applies(showing[key])]
            if view.per_candidate:
                found += [Exhibit(tab, view, key, scores[key].name * (len(scores) > 1)) for key in keys]
            elif keys:
                found.append(Exhibit(tab, view, None if analysis.shown.key in keys else keys[0]))
    return found


def first_panels(analysis: Analysis) -> list[Exhibit]:
    """The essential views of the candidate on display."""
    offered = {
        each.view.name: each for each in exhibits_of(analysis) if each.key in (None, analysis.shown.key)
    }
    return [offered[view.name] for view in essential_views(analysis) if view.name in offered]


def build_exhibits(
    job: Job, analysis: Analysis, exhibits: Sequence[Exhibit], share: float = 1.0
) -> list[Built]:
    """`share` is the part of the job's progress that this takes."""
    withheld = {each: why for each in exhibits if (why := _why_withheld(analysis, each))}
    needs = {each: each.view.needs(each.showing(analysis)) for each in exhibits if each not in withheld}
    wants = [request for each in needs for request in each.view.wants(each.showing(analysis))]
    analysis, failures = with_answers(job, analysis, [*wants, *chain.from_iterable(needs.values())], share)
    built = []
    for each in exhibits:
        job.progress(share)
        why = withheld.get(each) or next((failures[need] for need in needs[each] if need in failures), "")
        built.append(Built(each, None if why else each.view.build(each.showing(analysis)), why))
    return built


def _why_withheld(analysis: Analysis, exhibit: Exhibit) -> str:
    """A model's terms name the categories of its predictors, and the user may have made one of a name."""
    if exhibit.tab is not MODEL_TAB:
        return ""
    table, descriptions = analysis.inputs.table, analysis.run.descriptions
    for key in [exhibit.key or ""] if exhibit.view.per_candidate else descriptions:
        for name in descriptions[key].predictors if key in descriptions else ():
            column = table.by_name.get(name)
            if column and column.has_levels and identifies(table, name, analysis.inputs.study.patient):
                return f"It could show the values of {quoted(name)}, which may identify patients."
    return ""
