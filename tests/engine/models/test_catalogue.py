import re
from pathlib import Path

import pytest

from engine.models.base import Size
from engine.models.catalogue import (
    MODELS,
    candidate_name,
    candidate_text,
    fit_seconds,
    members_of,
    parse_candidate,
    settings_of,
)
from engine.notes import FourfoldError


def test_settings_are_read_as_people_type_them():
    candidate = parse_candidate(" KNN: K = 3.0 , distance=Manhattan,")
    assert settings_of(candidate) == {"k": 3, "distance": "manhattan"}
    assert candidate_text(candidate) == "knn:k=3,distance=manhattan"
    assert candidate_name(candidate) == "Nearest neighbours (k = 3, Manhattan)"


def test_a_default_that_is_typed_out_is_the_same_model():
    assert parse_candidate("forest:trees=500,tried=AUTO").settings == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("forrest", "no model .forrest.*stack-forest"),
        ("knn:n=3", "no setting .n.*distance"),
        ("lda:k=3", "It has none"),
        ("knn:3", "name=value"),
        ("knn:k=0", "whole number from 1 to 500"),
        ("knn:k=2.5", "whole number"),
        ("knn:k=3,k=5", "twice"),
        ("svm:cost=nan", "number from"),
        ("svm:kernel=cubic", "radial. or .linear"),
        ("vote:members=lda+lda", "two or more"),
        ("vote:members=lda+oak", "no model .oak"),
        ("vote:members=lda+stack-forest", "cannot be a member"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(FourfoldError, match=message):
        parse_candidate(text)


@pytest.mark.parametrize("name", ["vote", "stack-logistic", "stack-forest"])
def test_members_are_lda_tree_and_svm_unless_changed(name):
    assert [member.model for member in members_of(parse_candidate(name))] == ["lda", "tree", "svm"]
    assert [member.model for member in members_of(parse_candidate(f"{name}:members=knn+qda"))] == [
        "knn",
        "qda",
    ]


@pytest.mark.parametrize("name", MODELS)
def test_every_default_is_valid_and_more_rows_cost_more(name):
    assert all(setting.checked(setting.default) == setting.default for setting in MODELS[name].settings)
    small, large = (fit_seconds(parse_candidate(name), Size(rows, 30)) for rows in (1000, 1_000_000))
    assert 0 < small < large
    assert fit_seconds(parse_candidate(name), Size(200, 20_000, 3)) > 0


def test_the_manual_lists_every_model_with_its_settings():
    manual = (Path(__file__).parents[3] / "docs" / "models.md").read_text(encoding="utf-8")
    for name, model in MODELS.items():
        row = re.search(rf"^\| `{name}` \|.*", manual, re.MULTILINE).group()
        assert all(f"`{setting.name}`" in row for setting in model.settings), name
