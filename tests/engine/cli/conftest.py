import json

import pytest

from engine.cli.commands import run_command


class CommandLine:
    def __init__(self, capsys):
        self._capsys = capsys

    def text(self, *words):
        code = run_command([str(word) for word in words])
        printed = self._capsys.readouterr()
        assert code == 0, printed.err
        return printed.out

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def refusal(self, *words):
        code = run_command([str(word) for word in words])
        printed = self._capsys.readouterr()
        assert (code, printed.out) == (2, "")
        assert printed.err.count("\n") == 1
        return printed.err


@pytest.fixture
def fourfold(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return CommandLine(capsys)
