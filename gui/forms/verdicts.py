"""Keeps a column of verdicts in step with an outcome whose classes were given names. It has no Qt."""

from dataclasses import replace

from engine.study import Candidate, LabelCandidate
from engine.suggestions.labels import match_labels
from engine.table import Table


def following_names(candidate: Candidate, table: Table, outcome: str, positive: tuple[str, ...]) -> Candidate:
    """Where 0 was named 'cancer', a verdict of 0 means cancer, though a bare 0 would be read as negative."""
    merges = [merge for rule in table.recipe.rules if rule.column == outcome for merge in rule.merges]
    in_file = {merge.name: merge.levels[0] for merge in merges if len(merge.levels) == 1}
    if not isinstance(candidate, LabelCandidate) or candidate.meanings or not in_file:
        return candidate
    values, classes = (table.column(name).as_classes()[1] for name in (candidate.column, outcome))
    if set(values) & in_file.keys():
        return candidate
    named = {in_file.get(name, name): name for name in classes}
    matched = match_labels(values, [*named], [in_file.get(name, name) for name in positive])
    return replace(candidate, meanings=tuple((value, named[each]) for value, each in matched.items()))
