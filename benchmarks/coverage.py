"""Simulates studies whose truth is known, and counts how often the intervals and tests are right.

    uv run benchmarks/coverage.py [PART ...] [--studies N]

It prints the tables of docs/coverage.md. Each row has a seed of its own, made from its name.
"""

import argparse
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import ndtr, ndtri

sys.path.insert(0, str(Path(__file__).parents[1]))

from engine.arrays import Floats, Ints
from engine.choices import Rule, Threshold
from engine.estimate import Estimate
from engine.evaluation.comparisons import compare_pairs, placements_of
from engine.evaluation.folds import auc_over_folds, folds_of
from engine.evaluation.refitting import refitting
from engine.evaluation.samples import held_out_sample, tested
from engine.measures.auc import area, delong
from engine.measures.bootstrap import repeat_choice
from engine.measures.counts import count_thresholds
from engine.measures.intervals import ALPHA
from engine.measures.rules import Target, cut_for, independent_cases, share_that_assures
from engine.measures.sample import Sample
from engine.measures.two_by_two import diagnostic_measures
from engine.models.catalogue import parse_candidate
from engine.models.fitting import fit_model
from engine.predictions import Design, Predictions, Scores
from engine.queries.comparing import compare_errors
from engine.queries.resampling import corrected_measures, threshold_bounds
from engine.recipe import Kind
from engine.study import Scale
from engine.table import Column
from engine.validation.preparation import Part, Preparation, encoded, prepare

Random = np.random.Generator
Findings = dict[str, float]
Rows = Iterator[tuple[str, Callable[[Random], Findings]]]

CLASSES = ("no", "yes")
FOLDS = 10
NEW_ROWS = 6000
# The share of a score's variance, within a class, that a patient's rows have in common.
LIKENESS = 0.6


@dataclass(frozen=True)
class Cohort:
    """Patients with and without the condition, each with `rows` rows, from its first value to its last.

    With `mixed`, each patient has the condition in half of their rows instead.
    """

    cases: int
    controls: int
    rows: tuple[int, int] = (1, 1)
    mixed: bool = False

    def draw(self, random: Random, shifts: list[float]) -> tuple[Ints, Ints | None, Floats]:
        """The truth, the patients, and a column for each shift: N(0, 1) in controls, N(shift, 1) in cases."""
        sizes = random.integers(*self.rows, self.cases + self.controls, endpoint=True)
        patient = np.repeat(np.arange(len(sizes)), sizes)
        truth = np.arange(len(patient)) % 2 if self.mixed else (patient < self.cases).astype(int)
        shared = random.normal(size=(len(sizes), len(shifts)))[patient]
        noise = LIKENESS**0.5 * shared + (1 - LIKENESS) ** 0.5 * random.normal(size=shared.shape)
        return truth, patient if sizes.max() > 1 else None, noise + np.outer(truth, shifts)


COHORTS = {
    "30 + 30": Cohort(30, 30),
    "30 + 300": Cohort(30, 300),
    "100 + 100": Cohort(100, 100),
    "30 + 30 patients, 1 to 6 rows each": Cohort(30, 30, (1, 6)),
    "10 + 10 patients, 3 rows each": Cohort(10, 10, (3, 3)),
    "15 patients, 2 + 2 rows each": Cohort(15, 0, (4, 4), mixed=True),
}


def shift_for(auc: float) -> float:
    return float(2**0.5 * ndtri(auc))


def covers(estimate: Estimate, truth: float) -> bool:
    """An infinite ratio has no upper limit. A study without an interval counts as a miss."""
    return estimate.low is not None and estimate.low <= truth <= (estimate.high or np.inf)


def rejects(p: float | None) -> bool:
    return p is not None and p < ALPHA


def covered_at(sample: Sample, threshold: float, sensitivity: float, specificity: float) -> Findings:
    counts, _ = count_thresholds(sample)
    cut = int(counts.cuts_at(threshold))
    found = diagnostic_measures(counts.matrix(cut), counts.clustering(cut))
    return {
        "Sensitivity": covers(found["sensitivity"], sensitivity),
        "Specificity": covers(found["specificity"], specificity),
        "LR+": covers(found["lr_positive"], sensitivity / (1 - specificity)),
        "LR−": covers(found["lr_negative"], (1 - sensitivity) / specificity),
    }


def fixed_scores() -> Rows:
    def study(cohort: Cohort, auc: float, random: Random) -> Findings:
        shift = shift_for(auc)
        truth, patient, scores = cohort.draw(random, [shift])
        sample = Sample(truth, scores[:, 0], patient, patient is not None)
        threshold = shift / 2 - 0.2
        at_threshold = covered_at(sample, threshold, ndtr(shift - threshold), ndtr(threshold))
        return {"AUC": covers(delong(sample, placements_of(sample)), auc), **at_threshold}

    for name, cohort in COHORTS.items():
        for auc in (0.7, 0.9, 0.95, 0.98):
            yield f"{name}; AUC {auc}", partial(study, cohort, auc)


def predictions_of(truth: Ints, patient: Ints | None, folds: Ints, *candidates: Scores) -> Predictions:
    design = Design.CROSS_VALIDATION if folds.any() else Design.ALL_ROWS
    scores = {each.key: each for each in candidates}
    rows = np.arange(len(truth))
    return Predictions("", CLASSES, False, truth, rows, patient, design, folds, (), scores)


def marker(key: str, values: Floats) -> Scores:
    return Scores(key, key, Scale.MARKER, False, values[None])


def paired_tests() -> Rows:
    def study(cohort: Cohort, auc: float, random: Random) -> Findings:
        shift = shift_for(auc)
        truth, patient, noise = cohort.draw(random, [0, 0, 0])
        a, b = (noise[:, :2] + noise[:, 2:]).T / 2**0.5 + shift * truth
        one_fold = np.zeros((1, len(truth)), int)
        predictions = predictions_of(truth, patient, one_fold, marker("a", a), marker("b", b))
        [aucs] = compare_pairs(predictions, [("a", "b")], {})
        [errors] = compare_errors(predictions, dict.fromkeys("ab", shift / 2))
        return {"AUC": rejects(aucs.p), "McNemar": rejects(errors.p)}

    for name, cohort in COHORTS.items():
        for auc in (0.7, 0.9):
            yield f"{name}; AUC {auc}", partial(study, cohort, auc)


def chosen_thresholds() -> Rows:
    def study(cohort: Cohort, shift: float, target: Target, best: float, random: Random) -> Findings:
        truth, patient, scores = cohort.draw(random, [shift])
        sample = Sample(truth, scores[:, 0], patient, patient is not None)
        counts, _ = count_thresholds(sample)
        cut = cut_for(counts, target)
        threshold = float(counts.thresholds_of(cut))
        repeated = repeat_choice(counts, target, 1, sample if sample.clustered else None)
        corrected = corrected_measures(counts, target, repeated)
        apparent = counts.tp[cut] / counts.positives, 1 - counts.fp[cut] / counts.negatives
        true = ndtr(shift - threshold), ndtr(threshold)
        bounds, findings = threshold_bounds(counts, Threshold(target.rule, target.value), repeated), {}
        for name, seen, real, expected in zip(("Se", "Sp"), apparent, true, corrected.values(), strict=True):
            findings[f"{name}: bias"] = seen - real
            findings[f"{name}: bias, corrected"] = (expected.value or 0) - real
            findings[f"{name}: covered"] = covers(expected, real)
        return findings | {"Threshold covered": covers(Estimate(0, *bounds), best)}

    small, youden = Cohort(20, 20), Target(Rule.YOUDEN)
    for shift in (0.5, 1, 2):
        yield f"Youden, 20 + 20, {shift} SD apart", partial(study, small, shift, youden, shift / 2)
    yield "Youden, 20 + 100", partial(study, Cohort(20, 100), 1, youden, 0.5)
    yield "Youden, 20 + 20 patients, 3 rows each", partial(study, Cohort(20, 20, (3, 3)), 1, youden, 0.5)
    yield "Corner, 20 + 20", partial(study, small, 1, Target(Rule.CORNER), 0.5)
    yield "Cost 2, 20 + 20", partial(study, small, 1, Target(Rule.COST, 2), 0.5 - np.log(2))
    for share in (0.8, 0.95):
        required = Target(Rule.SENSITIVITY, share)
        yield f"Sensitivity {share:.0%}, 20 + 20", partial(study, small, 1, required, 1 - ndtri(share))
    yield "Specificity 90%, 20 + 20", partial(study, small, 1, Target(Rule.SPECIFICITY, 0.9), ndtri(0.9))


def assured_sensitivity() -> Rows:
    def study(cohort: Cohort, random: Random) -> Findings:
        truth, patient, scores = cohort.draw(random, [1.5])
        counts, _ = count_thresholds(Sample(truth, scores[:, 0], patient, patient is not None))
        shares = {"In this sample": 0.95, "Assured": share_that_assures(0.95, independent_cases(counts))}
        cuts = {name: cut_for(counts, Target(Rule.SENSITIVITY, share)) for name, share in shares.items()}
        return {name: ndtr(1.5 - counts.thresholds_of(cut)) >= 0.95 for name, cut in cuts.items()}

    yield "60 + 60", partial(study, Cohort(60, 60))
    yield "200 + 200", partial(study, Cohort(200, 200))
    yield "100 + 100 patients, 1 to 6 rows each", partial(study, Cohort(100, 100, (1, 6)))


def cross_validated(key: str, model: str, x: Floats, truth: Ints, folds: Ints) -> Scores:
    """`model` is written as on the command line. Rows of `x` past those of `truth` are new ones.

    The final model's scores in `training` cover those too.
    """
    columns = tuple(Column(f"x{at}", Kind.NUMBER, values.copy()) for at, values in enumerate(x.T))
    whole = Part(columns, np.arange(len(truth)), truth, CLASSES, None, None, 1)

    def scores(part: Part, rows: Ints) -> Floats:
        training = prepare(part, Preparation())
        return fit_model(parse_candidate(model), training).probabilities(encoded(training, rows))[:, 1]

    held_out = np.empty(folds.shape)
    for of_repeat, fold_of_row in zip(held_out, folds, strict=True):
        for fold in range(fold_of_row.max() + 1):
            test = fold_of_row == fold
            of_repeat[test] = scores(whole.where(~test, fold), np.flatnonzero(test))
    return Scores(key, key, Scale.PROBABILITY, True, held_out, scores(whole, np.arange(len(x))))


def with_new_rows(
    random: Random, model: str, x: Floats, shifts: list[float], truth: Ints, folds: Ints
) -> tuple[Scores, Sample]:
    """The model's cross-validated scores, and those that its final fit gives to new rows."""
    new_truth = np.arange(NEW_ROWS) % 2
    new = random.normal(size=(NEW_ROWS, len(shifts))) + np.outer(new_truth, shifts)
    scores = cross_validated("a", model, np.vstack([x, new]), truth, folds)
    assert scores.training is not None
    fitted, of_new = np.split(scores.training, [len(truth)])
    return replace(scores, training=fitted), Sample(new_truth, of_new)


def stratified_folds(random: Random, cohort: Cohort, patient: Ints | None, repeats: int) -> Ints:
    def once() -> Ints:
        order = np.append(
            random.permutation(cohort.cases), cohort.cases + random.permutation(cohort.controls)
        )
        return order % FOLDS if patient is None else order[patient] % FOLDS

    return np.array([once() for _ in range(repeats)])


def two_models(
    model: str, cohort: Cohort, auc: float, predictors: int, repeats: int, random: Random
) -> Findings:
    """Two models of one kind learn from separate, equally good sets of predictors."""
    shifts = [shift_for(auc) / predictors**0.5] * predictors
    truth, patient, x = cohort.draw(random, 2 * shifts)
    folds, (own, other) = stratified_folds(random, cohort, patient, repeats), np.hsplit(x, 2)
    a, new = with_new_rows(random, model, own, shifts, truth, folds)
    b = cross_validated("b", model, other, truth, folds)
    predictions = predictions_of(truth, patient, folds, a, b)
    by_fold = {each.key: folds_of(predictions, each, tested(predictions, each)) for each in (a, b)}
    [aucs] = compare_pairs(predictions, [("a", "b")], by_fold)
    threshold = cohort.cases / (cohort.cases + cohort.controls)
    [errors] = compare_errors(predictions, dict.fromkeys("ab", threshold))

    alarms, hits = (new.score >= threshold).reshape(-1, 2).mean(axis=0).clip(1e-6, 1 - 1e-6)
    sample = replace(held_out_sample(predictions, a), refitting=refitting(predictions, a))
    true_auc = area(count_thresholds(new)[0])
    half = sample.where((np.arange(len(truth)) if sample.unit is None else sample.unit) % 2 == 0)
    return {
        "AUC": covers(aucs.auc_a, true_auc),
        "Subgroup AUC": covers(delong(half, placements_of(half)), true_auc),
        **covered_at(sample, threshold, hits, 1 - alarms),
        "False AUC difference": rejects(aucs.p),
        "False McNemar": rejects(errors.p),
    }


def logistic_models() -> Rows:
    study = partial(two_models, "logistic")
    small, usual, clustered = Cohort(30, 30), Cohort(35, 165), Cohort(30, 30, (1, 6))
    yield "30 + 30", partial(study, small, 0.8, 3, 1)
    yield "30 + 30, AUC 0.95", partial(study, small, 0.95, 3, 1)
    yield "30 + 30, AUC 0.6", partial(study, small, 0.6, 3, 1)
    yield "30 + 30, noise only", partial(study, small, 0.5, 3, 1)
    yield "30 + 30, noise only, 3 repeats", partial(study, small, 0.5, 3, 3)
    yield "100 + 100, one predictor of noise", partial(study, Cohort(100, 100), 0.5, 1, 1)
    yield "35 + 165", partial(study, usual, 0.8, 3, 1)
    yield "35 + 165, 15 predictors", partial(study, usual, 0.8, 15, 1)
    yield "30 + 30 patients, 1 to 6 rows each", partial(study, clustered, 0.8, 3, 1)


def other_models() -> Rows:
    for model in ("lda", "naive-bayes", "knn:k=5", "knn", "tree"):
        yield f"`{model}`, 50 + 50", partial(two_models, model, Cohort(50, 50), 0.8, 3, 1)


def sites() -> Rows:
    def study(sizes: tuple[int, ...], random: Random) -> Findings:
        site, shifts = np.repeat(np.arange(len(sizes)), sizes), [shift_for(0.8) / 3**0.5] * 3
        truth = np.arange(len(site)) % 2
        x = random.normal(size=(len(site), 3)) + np.outer(truth, shifts)
        scores, new = with_new_rows(random, "logistic", x, shifts, truth, site[None])
        predictions = replace(predictions_of(truth, None, site[None], scores), design=Design.SITES)
        folds = folds_of(predictions, scores, tested(predictions, scores))
        auc, true_auc = (
            auc_over_folds(held_out_sample(predictions, scores), folds),
            area(count_thresholds(new)[0]),
        )
        assert auc
        return {
            "AUC covered": covers(auc, true_auc),
            "Error": abs((auc.value or 0) - true_auc),
            "Error of the plain mean": abs(float(np.mean([fold.aucs for fold in folds])) - true_auc),
        }

    for sizes in ((60, 60, 60, 60, 60), (300, 300, 4), (400, 20, 20), (200, 100, 40, 20, 10, 6, 4, 4)):
        yield f"Sites of {', '.join(map(str, sizes))} rows", partial(study, sizes)


def model_against_its_marker() -> Rows:
    def study(auc: float, random: Random) -> Findings:
        cohort = Cohort(35, 165)
        truth, _, x = cohort.draw(random, [shift_for(auc)])
        folds = stratified_folds(random, cohort, None, 1)
        model, column = cross_validated("a", "logistic", x, truth, folds), marker("b", x[:, 0])
        predictions = predictions_of(truth, None, folds, model, column)
        by_fold = {one.key: folds_of(predictions, one, tested(predictions, one)) for one in (model, column)}
        pooled = predictions_of(truth, None, 0 * folds, model, column)
        return {
            "Corrected t": rejects(compare_pairs(predictions, [("a", "b")], by_fold)[0].p),
            "DeLong on pooled scores": rejects(compare_pairs(pooled, [("a", "b")], {})[0].p),
        }

    for auc in (0.6, 0.75):
        yield f"35 + 165; AUC {auc}", partial(study, auc)


# Each part, and the number of studies behind each of its rows.
PARTS = {
    part.__name__: (part, studies)
    for part, studies in (
        (fixed_scores, 2000),
        (paired_tests, 2000),
        (chosen_thresholds, 1000),
        (assured_sensitivity, 2000),
        (logistic_models, 1000),
        (other_models, 500),
        (sites, 1000),
        (model_against_its_marker, 500),
    )
}


def print_table(rows: Rows, studies: int) -> None:
    for position, (name, study) in enumerate(rows):
        random = np.random.default_rng(zlib.crc32(name.encode()))
        findings = [study(random) for _ in range(studies)]
        if not position:
            print("| Cases + controls |", " | ".join(findings[0]), "|")
            print("|---|" + "--:|" * len(findings[0]))
        means = np.mean([list(each.values()) for each in findings], axis=0)
        print(
            f"| {name} |",
            " | ".join(f"{100 * mean:z.1f}" for mean in means).replace("-", "−"),
            "|",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--studies", type=int, help="for each row")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}")
    for name in options.parts or PARTS:
        part, studies = PARTS[name]
        print(f"\n{name}, in percent of {options.studies or studies:,} studies\n")
        print_table(part(), options.studies or studies)


if __name__ == "__main__":
    main()
