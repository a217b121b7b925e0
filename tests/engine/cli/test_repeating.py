"""The command that a report gives repeats the analysis exactly."""

import shlex
from pathlib import Path

import pytest

from engine.cli.projects import saved_analysis
from engine.command import command_line
from engine.jobs import Job


def command_of(project):
    return shlex.split(command_line(saved_analysis(Job(), Path(project))))


@pytest.mark.parametrize(
    "options",
    [
        "--folds 4 --repeats 2 --seed 7 --complete-rows --threshold youden",
        "--score CRP --lower-is-positive CRP --probability 'risk score' --recalibrate 'risk score' --folds 3",
        "--model logistic lda --log procalcitonin --spline age --ignore lactate --holdout 100 --workers 1",
        "--leave-out site --where 'age>=40' --missing CRP=197 --imbalance weights --select-best 3",
        "--test-where 'site=North' --predictor age CRP --threshold sensitivity:0.9 --subgroup sex",
        "--test-file data.csv --score CRP --case-control --prevalence 2% --threshold cost:4",
    ],
)
def test_the_command_gives_the_same_results(fourfold, clinic, options):
    Path("data.csv").write_bytes(clinic.read_bytes())
    words = ("evaluate", Path("data.csv").resolve(), "--outcome", "sepsis", *shlex.split(options))
    first = fourfold.json(*words, "--save", "study.fourfold")
    program, *repeat = command_of("study.fourfold")
    assert (program, *repeat[:2]) == ("fourfold", "evaluate", "data.csv")
    assert fourfold.json(*repeat) == first


def test_typed_counts_are_repeated(fourfold):
    first = fourfold.json("counts", "--tp", 9, "--fp", 2, "--fn", 1, "--tn", 8, "--save", "counts.fourfold")
    assert fourfold.json(*command_of("counts.fourfold")[1:]) == first


def test_the_command_never_quotes_a_patient(fourfold, clinic):
    options = ("--outcome", "sepsis", "--score", "CRP", "--where", "patient!=SIM007")
    fourfold.text("evaluate", clinic, *options, "--save", "study.fourfold")
    assert command_of("study.fourfold") == ["fourfold", "report", "PROJECT.fourfold"]
