import pytest

from engine.notes import FourfoldError
from engine.suggestions.labels import match_labels
from engine.suggestions.positive import (
    Basis,
    against_the_rest,
    positive_classes,
    positive_note,
    suggest_positive,
)
from tests.tables import make_column

PAIRS = (
    "yes|no; Y|N; TRUE|FALSE; pos|neg; +|-; HIV+|HIV-; M|B; malignant|benign; DEAD|ALIVE; "
    "Poor|Good; ckd|notckd; spam|non-spam; non-survivor|survivor; not healthy|healthy; "
    "detected|not detected; unstable|stable; recurrence-events|no-recurrence-events; "
    "tested_positive|tested_negative; Parkinson|control; case|control; "
    "docetaxel resistant tumor|docetaxel sensitive tumor; Presence|Absence; ja|nein; J|N; "
    "krank|gesund; oui|non; O|N; décédé|vivant; DECEDE|VIVANT; sí|no; Sim|Não; enfermo|sano; "
    "TAK|NIE; chory|zdrowy; Да|Нет; умер|выжил; evet|hayır; 是|否; 恶性|良性; 陽性|陰性; "
    "Sepsis|keine Sepsis; con diabetes|sin diabetes; uncontrolled|controlled; low|normal; high|low; D|A; "
    "PD|HC; T2D|Ctrl; active|remission; symptomatic|asymptomatic; var|yok"
)


@pytest.mark.parametrize("pair", PAIRS.split("; "))
def test_words_name_the_condition_even_where_it_is_the_commoner_class(pair):
    condition, absence = pair.split("|")
    suggestion = suggest_positive(make_column("y", [condition] * 3 + [absence]))
    assert (suggestion.positive, suggestion.basis) == ((condition,), Basis.WORDS)


@pytest.mark.parametrize(("rare", "common"), [("apple", "pear"), ("pear", "apple")])
def test_without_telling_words_it_is_the_rarer_class_and_never_the_sort_order(rare, common):
    column = make_column("y", [rare, common, common])
    assert (suggest_positive(column).positive, suggest_positive(column).basis) == ((rare,), Basis.RARITY)
    assert f"'{rare}' was taken" in positive_note(column).text


@pytest.mark.parametrize("values", [[0, 1, 1], ["F", "M", "M"], ["group A", "group B", "group B"]])
def test_codes_rest_on_custom_alone(values):
    assert suggest_positive(make_column("y", values)).basis is Basis.CUSTOM


@pytest.mark.parametrize(("lower", "upper"), [(0, 1), ("N0", "N1"), ("<30", ">=30"), ("<=50K", ">50K")])
def test_by_custom_it_is_1_or_the_class_above_a_cut_even_where_that_is_commoner(lower, upper):
    assert positive_classes(make_column("y", [lower, upper, upper]), None) == (str(upper),)


@pytest.mark.parametrize("values", [[2, 2, 4], [-1, -1, 1], ["0", "1 or 2", "1 or 2"], ["cat", "dog"]])
def test_other_codes_and_ties_must_be_named(values):
    with pytest.raises(FourfoldError, match="Say which class of 'y' is positive"):
        positive_classes(make_column("y", values), None)


def test_a_typed_class_is_found_however_it_is_spelt():
    assert positive_classes(make_column("y", ["Yes", "No"]), [" YES"]) == ("Yes",)
    assert positive_classes(make_column("y", [0, 1, 2]), ["2.0", "1"]) == ("1", "2")


@pytest.mark.parametrize(
    ("values", "typed", "message"),
    [
        (["a", "a"], None, "only one class, 'a'"),
        (["a", "b"], ["c"], "has no class 'c'"),
        (["a", "b"], ["a", "b"], "At least one must be negative"),
        (list(range(30)), None, "30 different values.*Cut it at a value"),
    ],
)
def test_what_is_no_outcome_is_refused_by_its_cause(values, typed, message):
    with pytest.raises(FourfoldError, match=message):
        positive_classes(make_column("y", values), typed)


def test_classes_stand_against_the_one_that_means_no_condition():
    assert against_the_rest(["0", "1", "2"]) == ("1", "2")
    assert against_the_rest(["mild", "none", "severe"]) == ("mild", "severe")
    assert against_the_rest(["3", "4", "5"]) == ()


@pytest.mark.parametrize(
    ("values", "classes", "positive", "meanings"),
    [
        (["neg", "pos", "equivocal"], ["0", "1"], ["1"], {"neg": "0", "pos": "1"}),
        (["neg", "pos"], ["0", "1"], ["0"], {"neg": "1", "pos": "0"}),
        (["0", "1"], ["malignant", "benign"], [], {"0": "benign", "1": "malignant"}),
        (["B", "M"], ["benign", "malignant"], [], {"B": "benign", "M": "malignant"}),
        (["negativ", "positiv", "not done"], ["no", "yes"], [], {"negativ": "no", "positiv": "yes"}),
        (["1", "2"], ["0", "1"], ["1"], {}),
        (["A", "c"], ["a", "b", "c"], [], {"A": "a", "c": "c"}),
    ],
)
def test_verdicts_are_paired_with_the_classes_they_mean(values, classes, positive, meanings):
    assert match_labels(values, classes, positive) == meanings
