"""The Compare tab."""

from engine.presentation.comparison import pairs, ranking
from engine.presentation.comparison.folds import FOLD_VIEWS
from engine.presentation.comparison.ranking import several
from engine.presentation.view import Tab, View
from engine.queries.added_value import added_value_requests

COMPARE_TAB = Tab(
    "compare",
    "Compare",
    (
        View(
            "ranking", "Ranking", ranking.ranked_table, several, per_candidate=False, follows_threshold=True
        ),
        View("roc-curves", "ROC curves", ranking.overlaid_rocs, ranking.several_rocs, per_candidate=False),
        View("auc-intervals", "AUC intervals", ranking.auc_forest, several, per_candidate=False),
        View(
            "paired-auc",
            "Tests of the AUC",
            pairs.auc_tests_table,
            lambda analysis: bool(analysis.evaluation.comparisons),
            per_candidate=False,
            family="Paired tests",
        ),
        View(
            "paired-errors",
            "Tests of the errors",
            pairs.error_tests_table,
            several,
            per_candidate=False,
            follows_threshold=True,
            needs=pairs.error_requests,
            sentence=pairs.errors_sentence,
            family="Paired tests",
        ),
        View(
            "added-value",
            "Added value",
            pairs.added_value_table,
            lambda analysis: bool(added_value_requests(analysis)),
            per_candidate=False,
            needs=added_value_requests,
            sentence=pairs.added_value_sentence,
        ),
        *FOLD_VIEWS,
        View(
            "classes-compared",
            "Precision and recall",
            ranking.per_class_table,
            several,
            per_candidate=False,
            follows_threshold=True,
        ),
        View(
            "decision-curves",
            "Decision curves",
            ranking.overlaid_decision_curves,
            ranking.several_decision_curves,
            per_candidate=False,
            follows_threshold=True,
            sentence=lambda _: (
                "At the risk at which you would act, the highest curve did most good in this sample."
            ),
        ),
    ),
    ranking.leader_sentence,
)
