"""What the user chooses about a report, and what it holds if they choose nothing."""

from dataclasses import dataclass

from engine.analysis import Analysis
from engine.evaluation.counts import typed_counts
from engine.export.exhibits import Exhibit, exhibits_of
from engine.export.sections.checklists import Checklist
from engine.presentation.summary import SUMMARY_TAB, essential_views
from engine.queries.comparing import ranking
from engine.study import Scale
from engine.wording import listed

FULL_MODEL_VIEWS = ("equation", "rules")
_USUAL_VIEWS = (
    *("confusion-table", "measures", "by-class", "missing-results"),
    *("ranking", "roc-curves", "paired-auc", "added-value", "auc-by-fold", "decision-curves"),
    *("odds-ratios", "coefficients", "model-fit", "tree", "tuning", "members", *FULL_MODEL_VIEWS),
)
# These take a refit, or are chosen after seeing the data, so a report has them once they were looked at.
_VIEWS_ONCE_SEEN = ("importance", "effect", "subgroup-auc", "subgroups")
_MOST_ALL_IN_DETAIL = 3


@dataclass(frozen=True)
class ReportOptions:
    """`views` are by name. `candidates` are the keys of those that get a section of their own."""

    title: str
    views: tuple[str, ...]
    candidates: tuple[str, ...]
    checklist: Checklist
    greyscale: bool = False

    def includes(self, exhibit: Exhibit) -> bool:
        """A model that can be written down is, even if it has no section otherwise."""
        view = exhibit.view
        for_all = not view.per_candidate or view.name in FULL_MODEL_VIEWS
        return view.name in self.views and (for_all or exhibit.key in self.candidates)


def optional_exhibits(analysis: Analysis) -> list[Exhibit]:
    """All but the summary, which every report has."""
    return [exhibit for exhibit in exhibits_of(analysis) if exhibit.tab is not SUMMARY_TAB]


def usual_options(analysis: Analysis, exhibits: list[Exhibit]) -> ReportOptions:
    """`exhibits` are the optional ones."""
    predictions, choices = analysis.predictions, analysis.choices
    keys = list(predictions.scores)
    if len(keys) > _MOST_ALL_IN_DETAIL:
        keys = [key for key in keys if key in (analysis.shown.key, ranking(analysis).leader)]
    views = {view.name for key in keys for view in essential_views(analysis.choosing(shown=key))}
    views |= {
        each.view.name for each in exhibits if each.view.name in _VIEWS_ONCE_SEEN and _seen(analysis, each)
    }
    views |= {*_USUAL_VIEWS, *("subgroup-auc", "subgroups") * bool(choices.subgroup)}
    if choices.prevalence or analysis.inputs.study.prevalence:
        views.add("predictive-values")
    if not predictions.two_classes:
        # With many classes these take a page each, to repeat what the figure or table beside them holds.
        views -= {"confusion-table", "precision-by-class", "odds-ratios"}
    predicts = any(each.trained or each.scale is Scale.PROBABILITY for each in predictions.scores.values())
    if not predicts:
        views.discard("decision-curves")
    tests = listed([each.name for each in predictions.scores.values()], most=3)
    tests = "a test from its 2×2 table" if typed_counts(analysis.inputs) else tests
    return ReportOptions(
        f"Prediction of {predictions.outcome}" if predicts else f"Diagnostic accuracy of {tests}",
        tuple(dict.fromkeys(each.view.name for each in exhibits if each.view.name in views)),
        tuple(keys),
        Checklist.TRIPOD if predicts else Checklist.STARD,
    )


def _seen(analysis: Analysis, exhibit: Exhibit) -> bool:
    return all(request in analysis.answers for request in exhibit.view.needs(exhibit.showing(analysis)))
