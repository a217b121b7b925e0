import errno
import json
import multiprocessing
import os
import random
import stat
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from engine.choices import Choices, Rule, Threshold
from engine.jobs import Job
from engine.models.catalogue import MODELS, parse_candidate
from engine.notes import FourfoldError
from engine.pipeline import analyse
from engine.project.arrays import ArrayWriter
from engine.project.contents import Project, analysis_of, project_of
from engine.project.file import FORMAT, open_project, save_project
from engine.queries.record import result_record
from engine.reading.read import read_table
from engine.recipe import Recipe
from engine.run import Inputs
from engine.study import CrossValidation, HoldOut, LabelCandidate, ScoreCandidate, SecondFile
from engine.suggestions.study import suggest_study
from tests.tasks import die_while_saving

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXISTING = (
    ScoreCandidate("CRP", "CRP"),
    ScoreCandidate("risk", "risk score", recalibrate=True),
    LabelCandidate("sex", "sex", (("male", "yes"), ("female", "no"))),
)


def assert_same(saved, opened, place="project"):
    if is_dataclass(saved):
        assert type(opened) is type(saved), place
        for field in fields(saved):
            assert_same(getattr(saved, field.name), getattr(opened, field.name), f"{place}.{field.name}")
    elif isinstance(saved, dict):
        assert_same(list(saved.items()), list(opened.items()), place)
    elif isinstance(saved, tuple | list):
        assert type(opened) is type(saved), place
        for position, pair in enumerate(zip(saved, opened, strict=True)):
            assert_same(*pair, f"{place}[{position}]")
    else:
        np.testing.assert_array_equal(opened, saved, err_msg=place, strict=isinstance(saved, np.ndarray))


@pytest.fixture(scope="module")
def table(clinic):
    return read_table(Job(), clinic, Recipe())


@pytest.fixture
def small_project(table, tmp_path):
    path = tmp_path / "study.fourfold"
    save_project(Job(), Project(Inputs(table, suggest_study(table, "sepsis"))), path)
    return path


@pytest.mark.parametrize(
    ("outcome", "candidates", "validation"),
    [
        ("sepsis", (*map(parse_candidate, MODELS), *EXISTING), HoldOut(0.5)),
        ("sepsis", (parse_candidate("knn:k=3,distance=manhattan"), *EXISTING), CrossValidation(3, 2)),
        ("site", tuple(map(parse_candidate, ("logistic", "tree", "knn"))), SecondFile()),
    ],
)
def test_every_kind_of_candidate_reopens_as_it_was(table, tmp_path, outcome, candidates, validation):
    study = suggest_study(table, outcome, candidates=candidates, validation=validation)
    inputs = Inputs(table, study, replace(table) if validation == SecondFile() else None)
    choices = Choices(thresholds={"CRP": Threshold(Rule.SENSITIVITY, 0.9)}, steps={"age": 10.0})
    analysis = analyse(Job(), inputs, choices)
    assert not analysis.run.failures
    project = project_of(inputs, choices, analysis)
    save_project(Job(), project, tmp_path / "study.fourfold")
    opened = open_project(Job(), tmp_path / "study.fourfold")
    assert_same(project, opened)
    assert result_record(Job(), analysis_of(Job(), opened)) == result_record(Job(), analysis)


def test_results_keep_the_versions_that_made_them(table, tmp_path):
    inputs = Inputs(table, suggest_study(table, "sepsis", candidates=EXISTING[:1]))
    analysis = replace(analyse(Job(), inputs), saved_versions={"Fourfold": "0.0.1"})
    save_project(Job(), project_of(inputs, Choices(), analysis), tmp_path / "study.fourfold")
    assert analysis_of(Job(), open_project(Job(), tmp_path / "study.fourfold")).versions == {
        "Fourfold": "0.0.1"
    }


def test_dates_text_and_odd_cells_survive(tmp_path):
    lines = [f"=Żółć {i},2024-03-{i + 1:02},{'1.9.9' if i == 3 else i / 7},{'ab'[i % 2]}" for i in range(28)]
    (tmp_path / "data.csv").write_text("\n".join(["name,day,dose,y", *lines, ",,,a"]), encoding="utf-8")
    table = read_table(Job(), tmp_path / "data.csv", Recipe())
    project = Project(Inputs(table, suggest_study(table, "y", ["a"])))
    save_project(Job(), project, tmp_path / "study.fourfold")
    assert table.column("dose").odd_cells
    assert_same(project, open_project(Job(), tmp_path / "study.fourfold"))


def test_a_project_is_json_and_parquet_and_names_no_folder(small_project, clinic):
    with ZipFile(small_project) as archive:
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".parquet"}
        assert clinic.parent.name not in archive.read("project.json").decode()


def test_a_project_of_format_1_opens_with_the_numbers_that_it_was_saved_with():
    expected = json.loads((FIXTURES / "format-1.json").read_text())
    record = result_record(Job(), analysis_of(Job(), open_project(Job(), FIXTURES / "format-1.fourfold")))
    assert list(record["results"]) == list(expected)
    for key, result in record["results"].items():
        assert result["confusion"] == expected[key]["confusion"]
        assert result["threshold"] == pytest.approx(expected[key]["threshold"])
        assert result["measures"]["auc"]["value"] == pytest.approx(expected[key]["auc"])


def test_a_kill_during_a_save_leaves_the_previous_file(small_project):
    before = small_project.read_bytes()
    saver = multiprocessing.get_context("spawn").Process(target=die_while_saving, args=(small_project,))
    saver.start()
    saver.join()
    assert saver.exitcode == 9
    assert small_project.read_bytes() == before
    assert len(list(small_project.parent.iterdir())) == 2
    save_project(Job(), open_project(Job(), small_project), small_project)
    assert list(small_project.parent.iterdir()) == [small_project]


def test_a_full_disk_leaves_the_previous_file_and_nothing_else(small_project, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before, project = small_project.read_bytes(), open_project(Job(), small_project)
    monkeypatch.setattr(ArrayWriter, "write", fail)
    with pytest.raises(FourfoldError, match="no space left"):
        save_project(Job(), project, small_project)
    assert small_project.read_bytes() == before
    assert list(small_project.parent.iterdir()) == [small_project]


def test_a_private_copy_is_for_its_owner_only(small_project):
    save_project(Job(), open_project(Job(), small_project), small_project, private=True)
    assert stat.S_IMODE(small_project.stat().st_mode) == 0o600


def test_damage_anywhere_is_refused_or_harmless(small_project):
    whole, project, chance = small_project.read_bytes(), open_project(Job(), small_project), random.Random(1)
    places = [chance.randrange(len(whole)) for _ in range(40)]
    damaged = [whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :] for at in places]
    messages = []
    for content in [b"", b"a,b\n1,2\n", whole[: len(whole) // 2], *damaged]:
        small_project.write_bytes(content)
        try:
            assert_same(project, open_project(Job(), small_project))
        except FourfoldError as error:
            messages.append(str(error))
    assert len(messages) > 30
    assert all("is damaged" in message for message in messages)


def test_a_newer_format_is_named(tmp_path):
    with ZipFile(tmp_path / "new.fourfold", "w") as archive:
        archive.writestr("project.json", json.dumps({"format": FORMAT + 1, "versions": {"Fourfold": "9.0"}}))
    with pytest.raises(FourfoldError, match=r"newer Fourfold \(9\.0\)"):
        open_project(Job(), tmp_path / "new.fourfold")
