"""Every test gets its own data folder, and ways to run navicomp as its users do."""

import json
import shlex

import pytest
from hypothesis import HealthCheck, settings

from navicomp.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NAVICOMP_HOME", str(tmp_path / "home"))
    for name in ("FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def house(tmp_path):
    """Write house rules to a file, and give its path."""

    def write(toml):
        path = tmp_path / f"house-{len(list(tmp_path.glob('house-*')))}.toml"
        path.write_text(toml, encoding="utf-8")
        return path

    return write


class CommandLine:
    """The command line, run in this process for speed."""

    def __init__(self, capsys):
        self._capsys = capsys

    def text(self, line):
        code, out, err = self._run(line)
        assert code == 0, err
        return out

    def __call__(self, line):
        return json.loads(self.text(line + " --json"))

    def error(self, line):
        code, out, err = self._run(line)
        assert code != 0, out
        return " ".join(err.split())

    def _run(self, line):
        code = main(shlex.split(line))
        return code, *self._capsys.readouterr()


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
