"""Which rows were analysed, and how the outcome and the existing tests were read."""

from collections.abc import Iterator

from engine.analysis import Analysis
from engine.evaluation.counts import typed_counts
from engine.export.sections.flow import left_out
from engine.predictions import Design
from engine.study import LabelCandidate, ModelCandidate, Scale
from engine.table import Table
from engine.validation.plan import has_test_set, training_mask
from engine.validation.roles import candidate_for
from engine.wording import counted, listed, percent, plain_number, quoted


def data_sentences(analysis: Analysis) -> Iterator[str]:
    inputs, study = analysis.inputs, analysis.inputs.study
    if counts := typed_counts(inputs):
        kinds = ("true positive", "false positive", "false negative", "true negative")
        yield f"The data were a 2×2 table of {listed(list(map(counted, counts, kinds)))}."
        return
    if inputs.test_table and analysis.predictions.design is Design.SECOND_FILE:
        yield _rows("The first data set", inputs.table, analysis, False)
        yield _rows("A second data set, used only for testing,", inputs.test_table, analysis, True)
    else:
        yield _rows("The data set", inputs.table, analysis, False)
    yield from _cleaning(inputs.table)
    yield _outcome(analysis)
    if study.patient:
        yield f"Rows with the same value of {quoted(study.patient)} were taken to be of one patient."
    if study.case_control:
        yield "Participants were selected by their outcome, as cases and controls."
    yield from _existing_columns(analysis)


def _rows(subject: str, table: Table, analysis: Analysis, in_test_file: bool) -> str:
    reasons, rows = left_out(table, analysis, in_test_file), max(table.source.rows_in_file, table.row_count)
    if not reasons:
        return f"{subject} had {counted(rows, 'row')}, all of which were analysed."
    gone = listed([f"{count:,} {reason}" for count, reason in reasons])
    kept = rows - sum(count for count, _ in reasons)
    return f"{subject} had {counted(rows, 'row')}; after excluding {gone}, {kept:,} were analysed."


def _cleaning(table: Table) -> Iterator[str]:
    recipe = table.recipe
    if coded := [quoted(rule.column) for rule in recipe.rules if rule.missing_codes]:
        yield f"Codes that stand for a missing value were read as missing in {listed(coded)}."
    if blank := [quoted(rule.column) for rule in recipe.rules if rule.blank_means]:
        yield f"Empty cells of {listed(blank)} were read as a category, and not as missing."
    # A merge of one level only renames it.
    merged = [quoted(rule.column) for rule in recipe.rules if any(len(one.levels) > 1 for one in rule.merges)]
    if merged:
        yield f"Categories of {listed(merged)} were merged."
    for rule in recipe.rules:
        if rule.cut is not None:
            yield f"{quoted(rule.column)} was dichotomised at {plain_number(rule.cut)}."
    if count := len(recipe.corrections):
        yield f"{counted(count, 'cell was', 'cells were')} corrected by hand."


def _outcome(analysis: Analysis) -> str:
    predictions = analysis.predictions
    outcome, classes = quoted(predictions.outcome), [quoted(name) for name in predictions.classes]
    if not predictions.two_classes:
        kind = "ordered classes" if predictions.ordered else "classes"
        return f"The outcome was {outcome}, with {len(classes)} {kind} ({listed(classes, most=10)})."
    sets = {"": predictions.truth}
    if predictions.design is Design.SECOND_FILE:
        first = training_mask(predictions)
        sets = {
            " of the first data set": predictions.truth[first],
            " of the second": predictions.truth[~first],
        }
    cases = [
        f"{counted(int(truth.sum()), 'row')}{which}, {percent(float(truth.mean()), 1)}"
        for which, truth in sets.items()
    ]
    return (
        f"The outcome was {outcome}, with {classes[1]} as the positive class ({'; '.join(cases)}) and "
        f"{classes[0]} as the negative."
    )


def _existing_columns(analysis: Analysis) -> Iterator[str]:
    study, predictions = analysis.inputs.study, analysis.predictions
    by_reading: dict[str, list[str]] = {}
    suggested = False
    for key, scores in predictions.scores.items():
        candidate = candidate_for(study, key)
        if isinstance(candidate, ModelCandidate) or scores.trained:
            continue
        if isinstance(candidate, LabelCandidate):
            reading = "as given classifications"
        elif scores.scale is Scale.PROBABILITY:
            reading = "as predicted probabilities"
        else:
            side = "higher" if scores.higher_is_positive else "lower"
            reading = f"with {side} values pointing to the positive class"
            suggested |= candidate.higher_is_positive is None
        by_reading.setdefault(reading, []).append(quoted(scores.name))
    if not by_reading:
        return
    parts = [f"{listed(names, len(names))} {reading}" for reading, names in by_reading.items()]
    yield f"We evaluated the existing results of {'; and of '.join(parts)}."
    if suggested:
        source = "the training rows" if has_test_set(predictions) else "the data"
        yield f"The direction of a marker was taken from {source} and then held fixed."
    yield _unusable_results(analysis)


def _unusable_results(analysis: Analysis) -> str:
    results = [each for each in analysis.evaluation.candidates.values() if not each.scores.trained]
    lacking = [
        f"{sum(counts):,} {kind} for {quoted(each.scores.name)}"
        for each in results
        for kind, counts in (("missing", each.missing), ("indeterminate", each.indeterminate))
        if sum(counts)
    ]
    if not lacking:
        return "No result was missing or indeterminate among the evaluated rows."
    return f"Rows without a usable result were left out of that test's measures ({listed(lacking, most=12)})."
