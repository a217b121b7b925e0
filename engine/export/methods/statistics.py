"""How performance was measured, thresholds were set and candidates were compared."""

from collections.abc import Collection, Iterator

from engine.analysis import Analysis
from engine.choices import Rule, Threshold
from engine.evaluation.comparisons import POOLED_FLOOR
from engine.evaluation.results import Method
from engine.export.methods.references import Citations
from engine.measures.auc import SCORE_LIMITS
from engine.measures.bootstrap import RESAMPLES
from engine.measures.rules import ASSURANCE
from engine.predictions import Design
from engine.queries.settings import population_prevalence, risks_withheld
from engine.queries.thresholds import Origin, Setting, setting_of
from engine.study import Scale
from engine.wording import listed, plain_number


def statistics_sentences(analysis: Analysis, views: Collection[str], cite: Citations) -> Iterator[str]:
    """`views` names those in the report, so that no analysis is described that the reader does not get."""
    yield from _discrimination(analysis, cite)
    yield from _thresholds(analysis, cite)
    yield from _classification(analysis, cite)
    yield from _risks(analysis, views, cite)
    yield from _comparisons(analysis, views, cite)
    if any(name.startswith("subgroup") for name in views):
        yield "Performance was also estimated within subgroups, at the threshold used for all rows."
    if "odds-ratios" in views or "coefficients" in views:
        yield from _inference(analysis)
    if "importance" in views:
        yield "A predictor's importance was the fall in held-out AUC when its values were permuted."
    yield "All confidence intervals are two-sided at the 95% level."
    yield _software(analysis, cite)


def _auc_method(method: Method, cite: Citations) -> str:
    if method is Method.FOLDS:
        return f"the corrected resampled t statistic over the folds{cite('nadeau-bengio')}"
    clustered = method is Method.CLUSTERED
    return f"DeLong's method{cite('delong')}" + (
        f" for clustered data{cite('obuchowski')}" if clustered else ""
    )


def _discrimination(analysis: Analysis, cite: Citations) -> Iterator[str]:
    graded = [
        each for each in analysis.evaluation.candidates.values() if each.scores.scale is not Scale.LABEL
    ]
    if not graded:
        return
    each_class = "" if analysis.predictions.two_classes else ", averaged over each class against the rest"
    yield f"Discrimination was measured by the area under the ROC curve (AUC){each_class}."
    methods = [each for each in reversed(Method) if any(one.held_out.method is each for one in graded)]
    for method in methods:
        if method is Method.FOLDS:
            mean = "the mean of the folds' AUCs"
            if analysis.predictions.design is Design.SITES:
                mean = "the mean of the sites' AUCs, in which small sites weighed less"
            yield (
                f"A cross-validated AUC was {mean}, with a confidence interval on the logit scale from "
                f"{_auc_method(method, cite)}; curves and all other measures pooled the held-out predictions."
            )
        else:
            whose = (
                "The confidence interval of any other AUC" if len(methods) > 1 else "Its confidence interval"
            )
            yield f"{whose} was obtained on the logit scale by {_auc_method(method, cite)}."
    aucs = [each.held_out.auc for each in graded]
    aucs += [one.measures["auc"] for each in graded for one in each.held_out.per_class]
    if any(SCORE_LIMITS in auc.remark for auc in aucs):
        yield f"For an AUC close to 0 or 1, the interval was widened to the score interval{cite('newcombe')}."


def _thresholds(analysis: Analysis, cite: Citations) -> Iterator[str]:
    if not analysis.predictions.two_classes:
        if any(each.scale is not Scale.LABEL for each in analysis.predictions.scores.values()):
            yield "Each row was assigned to the class with the highest predicted probability."
        return
    scores = analysis.predictions.scores
    settings = {key: setting for key in scores if (setting := setting_of(analysis, key))}
    alike: dict[str, list[str]] = {}
    for key, setting in settings.items():
        alike.setdefault(_threshold(setting, cite), []).append(scores[key].name)
    for words, names in alike.items():
        whose = listed(names, len(names))
        yield f"The threshold{f' of {whose}' * (len(names) < len(scores))} was {words}."
    if any(setting.origin.from_these_rows and setting.target for setting in settings.values()):
        yield (
            "Because a threshold chosen from the evaluated rows is optimistic, we repeated its choice in "
            "each bootstrap sample and estimated the sensitivity and specificity to be expected in new "
            "patients from the rows left out."
        )


def _threshold(setting: Setting, cite: Citations) -> str:
    value = plain_number(float(f"{setting.value:.6g}"))
    if setting.origin is Origin.DEFAULT:
        return f"a probability of {value}, set beforehand"
    if setting.rule.rule is Rule.FIXED:
        return f"set by the analyst at {value}"
    if setting.target is None:
        return f"left at {value}, since it could not be chosen from rows of one class"
    source = {
        Origin.CROSS_VALIDATED: "cross-validated predictions within the first data set",
        Origin.TRAINING: "the first data set",
        Origin.EXPLORATORY: "the test data, as an exploratory analysis,",
    }.get(setting.origin, "the evaluated rows")
    if not setting.met:
        wanted = _share(setting.rule.value or 0.0)
        why = f"since there were too few to assure a sensitivity of {wanted}"
        return f"chosen from {source} to find every case, {why}"
    return f"chosen from {source} {_aim(setting.rule, cite)}"


def _aim(threshold: Threshold, cite: Citations) -> str:
    value = threshold.value or 0.0
    match threshold.rule:
        case Rule.YOUDEN:
            return f"to maximise Youden's index{cite('youden')}"
        case Rule.CORNER:
            return "as the point of the ROC curve closest to its top left corner"
        case Rule.COST:
            return f"to minimise the cost of errors, with a miss weighted {value:g} times a false alarm"
        case Rule.ASSURED_SENSITIVITY:
            return f"to assure a sensitivity of {_share(value)} with {_share(ASSURANCE)} confidence"
    return f"to reach a {threshold.rule} of at least {_share(value)} in that sample"


def _classification(analysis: Analysis, cite: Citations) -> Iterator[str]:
    predictions = analysis.predictions
    shares = "sensitivity, specificity" if predictions.two_classes else "accuracy, precision, recall"
    methods = [f"the Clopper–Pearson method for {shares} and other proportions{cite('clopper-pearson')}"]
    if predictions.two_classes:
        methods.append(f"the log method for likelihood ratios{cite('likelihood-ratios')}")
    weighted = " and quadratic weighted kappa" * (predictions.ordered and not predictions.two_classes)
    methods.append(f"the large-sample variance for Cohen's kappa{weighted}{cite('kappa')}")
    methods.append(f"the percentile bootstrap ({RESAMPLES:,} samples) for summaries such as the F1 score")
    yield f"For confidence intervals we used {', '.join(methods[:-1])}, and {methods[-1]}."
    if any(each.held_out.patients is not None for each in analysis.evaluation.candidates.values()):
        unit = "patient" if analysis.inputs.study.patient else "set of duplicate rows"
        yield (
            f"So that each {unit} counted once, intervals used an effective sample size"
            f"{cite('effective-size')} and the bootstrap resampled whole clusters."
        )
    if (most := max(each.held_out.refitting for each in analysis.evaluation.candidates.values())) > 1:
        yield (
            "Because the folds' models share training rows, the variance of measures on pooled predictions "
            f"was inflated by a factor of up to {most:.2f}, according to each model's instability."
        )
    if len(predictions.folds) > 1:
        yield "Results were averaged over the repeats, which did not add to the sample size."


def _risks(analysis: Analysis, views: Collection[str], cite: Citations) -> Iterator[str]:
    if risks_withheld(analysis):
        yield "Without a prevalence, predictive values, calibration and net benefit were not estimated."
        return
    population = population_prevalence(analysis)
    if prevalence := analysis.choices.prevalence or population:
        yield (
            f"Predictive values were {'also ' * (prevalence != population)}calculated for a prevalence of "
            f"{_share(prevalence)} by Bayes' theorem{cite('predictive-values')}."
        )
    weighted = f", weighted to a prevalence of {_share(population)}" if population else ""
    if any(each.held_out.calibration for each in analysis.evaluation.candidates.values()):
        curve = "a smooth calibration curve, " * ("calibration" in views)
        yield (
            f"Calibration was assessed by {curve}the calibration intercept and slope and the ratio of "
            f"observed to expected events{weighted}{cite('calibration')}."
        )
    if "decision-curve" in views or "decision-curves" in views:
        yield f"Clinical usefulness was assessed by decision curve analysis{weighted}{cite('net-benefit')}."


def _comparisons(analysis: Analysis, views: Collection[str], cite: Citations) -> Iterator[str]:
    comparisons = analysis.evaluation.comparisons
    if not comparisons:
        return
    methods = [_auc_method(method, cite) for method in dict.fromkeys(each.method for each in comparisons)]
    yield f"AUCs were compared in pairs, on the rows common to both, by {listed(methods, last='or')}."
    if any(each.difference.remark == POOLED_FLOOR for each in comparisons):
        yield (
            "Where a model was not clearly better than chance, the standard error was at least DeLong's"
            f"{cite('delong')} for the pooled predictions, inflated for the overlap of the training sets."
        )
    if "paired-errors" in views:
        refitted = any(each.method is Method.FOLDS for each in comparisons)
        inflated = ", with its variance inflated for cross-validation" * refitted
        yield f"Error rates were compared by McNemar's test{cite('mcnemar')}{inflated}."
    if len(comparisons) > 1:
        yield f"P-values were adjusted for the {len(comparisons)} comparisons by Holm's method{cite('holm')}."
    if "added-value" in views:
        test = "a cluster-robust Wald test" if analysis.inputs.study.patient else "the likelihood-ratio test"
        yield f"Nested logistic models were compared by {test}."


def _inference(analysis: Analysis) -> Iterator[str]:
    described = analysis.run.descriptions
    for key, description in described.items():
        if any(each.estimate.low is not None for each in description.coefficients):
            whose = f" of “{analysis.predictions.scores[key].name}”" * (len(described) > 1)
            how = (
                description.inference.partition(". ")[0]
                .removesuffix(".")
                .replace("Intervals", "intervals", 1)
            )
            robust = ", made cluster-robust" * ("cluster-robust" in description.inference)
            yield f"For the odds ratios{whose} we used {how}{robust}."


def _software(analysis: Analysis, cite: Citations) -> str:
    version = analysis.versions
    words = f"Analyses were run in Fourfold {version['Fourfold']}"
    if analysis.run.descriptions:
        words += f", which builds on scikit-learn {version['scikit-learn']}{cite('scikit-learn')}"
    return f"{words}, with the random seed {analysis.inputs.study.seed}."


def _share(share: float) -> str:
    return f"{plain_number(round(100 * share, 6))}%"
