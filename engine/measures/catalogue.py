"""Each measure's name and plain explanation: the one source of labels, hover texts and the glossary."""

from dataclasses import dataclass
from enum import StrEnum


class Group(StrEnum):
    PROPORTIONS = "Proportions"
    NEW_PATIENTS = "Expected in new patients"
    RATIOS = "Ratios"
    SUMMARIES = "Summaries"
    AGREEMENT = "Agreement"
    ORDER = "Ordered classes"
    CLASS_MEANS = "Means over the classes"
    TESTS = "Tests"
    INFORMATION = "Information"
    RANKING = "Ranking"
    PROBABILITIES = "Probabilities"
    USEFULNESS = "Usefulness"
    PER_CLASS = "For each class"


class Form(StrEnum):
    """How a value is written: a share of 1, a plain number, a ratio of any size, or a p-value."""

    SHARE = "share"
    NUMBER = "number"
    RATIO = "ratio"
    P_VALUE = "p-value"


@dataclass(frozen=True)
class Measure:
    """`interval` names the method of its 95% interval, and is empty where it has none."""

    key: str
    name: str
    group: Group
    form: Form
    interval: str
    explanation: str


def _group(group: Group, form: Form, interval: str, **entries: str) -> list[Measure]:
    """Each entry reads "name: explanation"."""
    parts = {key: text.partition(": ") for key, text in entries.items()}
    return [Measure(key, name, group, form, interval, text) for key, (name, _, text) in parts.items()]


_EXACT, _BOOTSTRAP = "Clopper–Pearson", "bootstrap"

_ALL = [
    *_group(
        Group.PROPORTIONS,
        Form.SHARE,
        _EXACT,
        sensitivity="Sensitivity: Of those who have the condition, the share that the test finds.",
        specificity="Specificity: Of those without the condition, the share that the test clears.",
        ppv="Positive predictive value: Of those who test positive, the share who have the condition. "
        "It falls as the condition gets rarer.",
        npv="Negative predictive value: Of those who test negative, the share who are free of the "
        "condition. It falls as the condition gets more common.",
        accuracy="Accuracy: The share of all rows classed correctly. Read it beside the no-information rate.",
    ),
    *_group(
        Group.PROPORTIONS,
        Form.SHARE,
        "",
        no_information_rate="No-information rate: The accuracy of always naming the most common class.",
    ),
    *_group(
        Group.PROPORTIONS,
        Form.SHARE,
        _EXACT,
        error="Error rate: The share of all rows classed wrongly.",
        prevalence="Prevalence: The share of all rows that have the condition.",
        detection_rate="Detection rate: The share of all rows that have the condition and test positive.",
        detection_prevalence="Detection prevalence: The share of all rows that test positive.",
    ),
    *_group(
        Group.NEW_PATIENTS,
        Form.SHARE,
        _EXACT,
        sensitivity_corrected="Sensitivity expected in new patients: A threshold chosen from the data "
        "flatters itself. This repeats the choice in resamples and tests it on the rows left out.",
        specificity_corrected="Specificity expected in new patients: The specificity once the luck of "
        "choosing the threshold from these same rows is taken out.",
    ),
    *_group(
        Group.RATIOS,
        Form.RATIO,
        "log method",
        lr_positive="Positive likelihood ratio: How many times a positive result multiplies the odds of "
        "the condition. Above 10 is strong evidence for it.",
        lr_negative="Negative likelihood ratio: What a negative result multiplies the odds of the "
        "condition by. Below 0.1 is strong evidence against it.",
        diagnostic_odds_ratio="Diagnostic odds ratio: The odds of a positive result with the condition, "
        "over the odds without it. A useless test has 1.",
    ),
    *_group(
        Group.SUMMARIES,
        Form.NUMBER,
        _BOOTSTRAP,
        balanced_accuracy="Balanced accuracy: The mean of each class's share classed correctly; with two "
        "classes, of sensitivity and specificity.",
        youden="Youden's J: Sensitivity plus specificity minus 1. Guessing has 0 and a perfect test 1.",
        g_mean="G-mean: The square root of sensitivity times specificity. It is low if either is.",
        f1="F1 score: The harmonic mean of sensitivity (recall) and positive predictive value (precision).",
        mcc="Matthews correlation: The correlation of the prediction with the truth. Guessing has 0 and a "
        "perfect test 1.",
    ),
    *_group(
        Group.AGREEMENT,
        Form.NUMBER,
        "Fleiss–Cohen–Everitt",
        kappa="Cohen's kappa: Agreement with the truth beyond what chance would give, from 0 to 1.",
        weighted_kappa="Weighted kappa: Kappa for ordered classes, in which a miss by two steps counts "
        "four times as much as a miss by one.",
    ),
    *_group(
        Group.ORDER,
        Form.SHARE,
        _EXACT,
        truth_higher="Truth higher than predicted: The share of rows whose true class lies above the "
        "predicted one.",
        truth_lower="Truth lower than predicted: The share of rows whose true class lies below the "
        "predicted one.",
        within_one="Within one step: The share of rows predicted correctly or as a neighbouring class.",
    ),
    *_group(
        Group.CLASS_MEANS,
        Form.NUMBER,
        _BOOTSTRAP,
        macro_precision="Macro precision: The mean precision, with each class counting the same.",
        macro_recall="Macro recall: The mean recall, with each class counting the same.",
        macro_f1="Macro F1: The mean F1 score, with each class counting the same.",
        weighted_precision="Weighted precision: The mean precision, with each class counting by its size.",
        weighted_recall="Weighted recall: The mean recall, with each class counting by its size. It equals "
        "the accuracy.",
        weighted_f1="Weighted F1: The mean F1 score, with each class counting by its size.",
    ),
    *_group(
        Group.TESTS,
        Form.P_VALUE,
        "",
        accuracy_p="p, accuracy above the no-information rate: A small value shows that the test beats "
        "always naming the most common class.",
        mcnemar_p="p, McNemar's test: A small value shows that one kind of error, misses or false alarms, "
        "is more common than the other.",
    ),
    *_group(
        Group.INFORMATION,
        Form.NUMBER,
        "",
        entropy="Entropy of the outcome (bits): How uncertain the outcome is before the test. A coin toss "
        "has 1 bit.",
        conditional_entropy="Entropy given the prediction (bits): The uncertainty that remains once the "
        "prediction is known. A perfect test leaves 0.",
    ),
    *_group(
        Group.RANKING,
        Form.NUMBER,
        "logit scale",
        auc="AUC: The area under the ROC curve: the chance that a random case scores as more suspect than "
        "a random non-case. Guessing has 0.5. With more classes, the mean of each against the rest.",
        weighted_auc="Weighted AUC: The mean AUC of each class against the rest, each counting by its size.",
        average_precision="Average precision: The area under the precision–recall curve. Guessing gives "
        "the prevalence.",
    ),
    *_group(
        Group.RANKING,
        Form.NUMBER,
        "",
        pooled_auc="AUC of the pooled rows: The area under the drawn ROC curve, which pools all folds. It "
        "can differ a little from the mean of the folds' AUCs.",
        smoothed_auc="AUC of the smoothed curve: The area under a binormal curve fitted to the ROC curve.",
    ),
    *_group(
        Group.PROBABILITIES,
        Form.NUMBER,
        "Wald",
        brier="Brier score: The mean squared gap between the predicted risk and what happened. Lower is "
        "better, and 0 is perfect.",
        log_loss="Log loss: A penalty that grows steeply for confident mistakes. Lower is better.",
        observed_expected="Observed / expected: The cases that occurred over those that the risks "
        "foretold. Below 1, the risks are too high; above 1, too low.",
        calibration_intercept="Calibration intercept: Ideally 0. Below 0, the risks are too high overall; "
        "above 0, too low.",
        calibration_slope="Calibration slope: Ideally 1. Below 1, the risks are too extreme; above 1, too "
        "cautious.",
    ),
    *_group(
        Group.USEFULNESS,
        Form.NUMBER,
        "Wald",
        net_benefit="Net benefit: Cases found per patient, less the false alarms weighted by the odds of "
        "the risk at which you would act. It should beat treating all and treating none.",
    ),
    *_group(
        Group.PER_CLASS,
        Form.SHARE,
        _EXACT,
        precision="Precision: Of the rows predicted as this class, the share that belong to it.",
        recall="Recall: Of the rows of this class, the share predicted as it.",
    ),
]

MEASURES = {measure.key: measure for measure in _ALL}

_KAPPA_BANDS = (
    (0.0, "no better than chance"),
    (0.2, "slight"),
    (0.4, "fair"),
    (0.6, "moderate"),
    (0.8, "substantial"),
)


def kappa_band(kappa: float) -> str:
    return next((words for limit, words in _KAPPA_BANDS if round(kappa, 12) <= limit), "almost perfect")
