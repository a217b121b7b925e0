"""The notes that the results themselves call for."""

from collections.abc import Iterator

from engine.evaluation.results import CandidateResult
from engine.evaluation.samples import has_folds
from engine.measures.prevalence import at_prevalence
from engine.notes import Note, Severity
from engine.predictions import Design, Predictions
from engine.study import ModelCandidate, Scale, Study
from engine.wording import counted, decimals, listed, percent, quoted

_OVERFITTING_GAP = 0.05
_SERIOUS_GAP = 0.1
_RARE_SHARE = 0.2
_MANY_CANDIDATES = 3


def evaluation_notes(
    predictions: Predictions,
    study: Study,
    candidates: dict[str, CandidateResult],
    class_rows: tuple[int, ...],
) -> tuple[Note, ...]:
    results = list(candidates.values())
    return (
        *_overfitting(results, predictions.design),
        *_backwards(results),
        *_single_trees(predictions, study),
        *_sampling(predictions, study, class_rows),
        *(note for result in results for note in _unscored(result, predictions, class_rows)),
        *_best_of_many(results),
    )


def _overfitting(results: list[CandidateResult], design: Design) -> Iterator[Note]:
    gaps, examples = [], []
    for result in results:
        fitted, held_out = result.training.auc.value if result.training else None, result.held_out.auc.value
        if result.scores.trained and fitted and held_out is not None and fitted - held_out > _OVERFITTING_GAP:
            gaps.append(fitted - held_out)
            examples.append(f"{result.scores.name} ({decimals(fitted)} against {decimals(held_out)})")
    if gaps:
        cause = "a sign of overfitting"
        if design is Design.SECOND_FILE:
            cause = "because of overfitting or because the two files' patients differ"
        yield Note(
            "overfitting",
            Severity.CAUTION if max(gaps) > _SERIOUS_GAP else Severity.INFO,
            f"The AUC is higher on the training rows than on held-out rows for {listed(examples, most=4)}, "
            f"{cause}. The held-out figures are the ones to report.",
        )


def _backwards(results: list[CandidateResult]) -> Iterator[Note]:
    for result in results:
        auc = result.held_out.auc
        if auc.high is not None and auc.high < 0.5:
            advice = "Check which class is positive" + (
                "." if result.scores.trained else ", and its direction."
            )
            if result.scores.scale is Scale.LABEL:
                advice = "Check which class is positive, and what each verdict means."
            text = f"{result.scores.name} does worse than guessing (AUC {decimals(auc.value)}). {advice}"
            yield Note("worse-than-chance", Severity.CAUTION, text)


def _single_trees(predictions: Predictions, study: Study) -> Iterator[Note]:
    trees = [one.key for one in study.candidates if isinstance(one, ModelCandidate) and one.model == "tree"]
    if has_folds(predictions) and any(key in predictions.scores for key in trees):
        yield Note(
            "unstable-tree",
            Severity.INFO,
            "Each fold grows a different decision tree, so the held-out figures are those of such trees on "
            "average. The one that is drawn can err differently: judge it on a separate test set.",
        )


def _sampling(predictions: Predictions, study: Study, class_rows: tuple[int, ...]) -> Iterator[Note]:
    if not predictions.two_classes:
        return
    if study.case_control and study.prevalence is None:
        yield Note(
            "case-control",
            Severity.CAUTION,
            "Patients were picked by their outcome, so predictive values, risks and net benefit are "
            "withheld. Give the prevalence in the population to see them.",
        )
    elif study.case_control and study.prevalence:
        yield Note(
            "case-control",
            Severity.INFO,
            f"Predictive values, risks and net benefit are given {at_prevalence(study.prevalence).lower()} "
            "Accuracy, kappa and F1 describe the sample's own mix of cases and controls.",
        )
    elif 0 < (rarer := min(class_rows)) < _RARE_SHARE * sum(class_rows):
        name, share = predictions.classes[class_rows.index(rarer)], rarer / sum(class_rows)
        yield Note(
            "imbalance",
            Severity.INFO,
            f"Only {percent(share)} of the rows are {quoted(name)}, so never predicting it is "
            f"{percent(1 - share)} accurate. Judge by sensitivity and specificity, and not by accuracy.",
        )


def _unscored(
    result: CandidateResult, predictions: Predictions, class_rows: tuple[int, ...]
) -> Iterator[Note]:
    for kind, left_out in (("missing", result.missing), ("indeterminate", result.indeterminate)):
        if not sum(left_out):
            continue
        classes = list(zip(left_out, class_rows, predictions.classes, strict=True))[::-1]
        by_class = [f"{count:,} of {rows:,} {quoted(name)}" for count, rows, name in classes if rows]
        shares = [count / rows for count, rows, _ in classes if rows]
        weighty = max(shares) - min(shares) > 0.05 or max(shares) > 0.1
        yield Note(
            f"{kind}-results",
            Severity.CAUTION if weighty else Severity.INFO,
            f"{result.scores.name} is {kind} in {counted(sum(left_out), 'row')}: {listed(by_class)}. It is "
            f"judged on the other rows{', which may not be typical' if weighty else ''}.",
        )


def _best_of_many(results: list[CandidateResult]) -> Iterator[Note]:
    if len(results) >= _MANY_CANDIDATES:
        yield Note(
            "best-of-many",
            Severity.INFO,
            f"The best of {len(results)} candidates owes a little of its lead to luck, so expect it to do "
            "slightly less well on new data.",
        )
