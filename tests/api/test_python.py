"""The Python calls: their signatures, their help and examples, and what a type checker sees."""

import doctest
import inspect
import os
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import navicomp
from navicomp import BadInput, d6, ffg
from navicomp.api.commands import commands_of
from navicomp.api.python import call_named
from navicomp.api.signatures import examples_beside
from navicomp.games import GAMES

PACKAGE = Path(navicomp.__file__).parent
# What the files that each game's examples read hold.
HOUSE = {
    "ffg": 'failure = "off-course"',
    "d6": 'wild_die = "drop"',
    "serenity": "difficulties.hard = 12",
    "spelljammer": "figures.penalty = 10",
}
PLACES = {
    "serenity": "name,zone,value\nNew Hope,NE,30\n",
    "spelljammer": "name,x,y,z\nToll Gate,40,0,0\n",
}


def examples_of(game):
    return examples_beside(next(iter(commands_of(game).values())))


def test_a_signature_has_the_words_and_then_the_options():
    signature = inspect.signature(ffg.plot)
    assert list(signature.parameters)[:2] == ["origin", "destination"]
    assert {"intellect", "to", "campaign", "house", "players"} < set(signature.parameters)
    assert signature.parameters["intellect"].annotation == int | str | None
    assert isinstance(ffg.plot(squares=1), signature.return_annotation)
    assert "skill" not in signature.parameters
    assert str(inspect.signature(d6.ship.add)).startswith("(name: str, *, ")


def test_help_gives_each_option_and_an_example():
    page = " ".join(pydoc.render_doc(ffg.plot, renderer=pydoc.plaintext).split())
    for name, option in commands_of("ffg")["plot"].request.options().items():
        assert f"{name}: {option.help}" in page
    assert "One alone is `destination`" in page
    assert ">>> navicomp.ffg.plot(" in page
    assert "Add a ship" in pydoc.render_doc(d6.ship)


@pytest.mark.parametrize(
    ("group", "name", "meant"),
    [
        (ffg, "plto", "plot"),
        (d6.ship, "ad", "add"),
        (navicomp, "staus", "status"),
        (navicomp.campaigns, "import", "import_"),
    ],
)
def test_a_misspelt_command_is_an_attribute_error(group, name, meant):
    with pytest.raises(AttributeError, match=f"Did you mean {meant}"):
        getattr(group, name)


def test_arguments_are_read_as_on_the_command_line():
    course = d6.plot("Tatooine", "Bespin", drive=2)
    assert d6.plot(**{"from": "Tatooine"}, to="Bespin", drive="x2") == course
    assert d6.plot("Bespin", origin="Tatooine", drive=2, skill=None) == course
    with pytest.raises(BadInput, match="Did you mean intellect"):
        ffg.plot(squares=1, intelect=3)


def test_importing_loads_no_game_and_a_game_has_its_name_once_listed():
    script = """
import sys, navicomp
assert "pydantic" not in sys.modules
from navicomp.games import GAMES
GAMES["toy"] = GAMES["d6"]
assert "toy" in dir(navicomp) and navicomp.toy.__name__ == "navicomp.toy"
assert not [name for name in sys.modules if name.startswith("navicomp.games.")]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("game", [None, *GAMES])
def test_every_call_has_an_example_that_runs(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(f"[{game}]\n{HOUSE.get(game, '')}")
    Path("places.csv").write_text(PLACES.get(game, "name,grid\nRhen's Rest,R-15\n"))
    Path("vehicles").mkdir()
    Path("vehicles/moth.xml").write_text("<Vehicle><Name>Moth</Name></Vehicle>")
    for line in examples_of(game):
        exec(line, {"navicomp": navicomp})
    calls = [call_named(command.full_name) for command in commands_of(game).values()]
    lacking = [f"{call.__module__}.{call.__name__}" for call in calls if ">>>" not in call.__doc__]
    assert lacking == [], "add a line for each to examples.txt"


def test_the_package_s_own_example_runs():
    (example,) = doctest.DocTestFinder(recurse=False).find(navicomp)
    assert doctest.DocTestRunner().run(example) == (0, 2)


def test_a_type_checker_accepts_the_examples_and_rejects_mistakes(tmp_path):
    right = [
        "import navicomp",
        "from navicomp import d6, ffg",
        "from navicomp.dice.narrative import Pool",
        "pool: Pool = navicomp.ffg.jump(squares=2, rolled=['1 success']).legs[0].pool",
        "navicomp.plain(d6.plot('Hoth', to='Bespin', drive=0.5, house='ours.toml', players=True))",
        *(line for game in (None, *GAMES) for line in examples_of(game)),
    ]
    wrong = {
        "ffg.plto('Hoth')": "attr-defined",
        "navicomp.staus()": "attr-defined",
        "ffg.plot(squares=2, intelect=3)": "call-arg",
        "ffg.plot(squares=2, skill='5D')": "call-arg",
        "ffg.plot(squares=[2])": "arg-type",
        "d6.ship.add()": "call-arg",
        "d6.jump('Hoth').legs[0].pool": "attr-defined",
    }
    (tmp_path / "script.py").write_text("\n".join([*right, *wrong]))
    cache = Path(__file__).parents[2] / ".mypy_cache"
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={cache}", "script.py"],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(PACKAGE.parent)},
        capture_output=True,
        text=True,
    )
    found = re.findall(r"^script.py:(\d+): error: .*\[(\S+)\]$", checked.stdout, re.MULTILINE)
    expected = [(str(line), code) for line, code in enumerate(wrong.values(), len(right) + 1)]
    assert found == expected, checked.stdout + checked.stderr
