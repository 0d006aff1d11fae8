"""Stored voyages: those of `scripts/format_2_fixtures.py` play on, and broken ones are refused."""

import json
from pathlib import Path

import pytest

from navicomp.campaign import folder

FIXTURES = Path(__file__).with_name("fixtures")
GAMES = ["ffg", "d6", "serenity", "spelljammer"]


def read(file_name):
    return json.loads((FIXTURES / file_name).read_text(encoding="utf-8"))


@pytest.fixture(params=["file", "export"])
def said(request, cli, game):
    """Make a game's fixture the current campaign, and give what was said of it when it was made."""
    name = f"{game}-format-2"
    if request.param == "file":
        folder.path_of(name).parent.mkdir(parents=True)
        folder.path_of(name).write_bytes((FIXTURES / f"{name}.navicomp").read_bytes())
        cli(f"campaign use {name}")
    else:
        cli(f"campaign import '{FIXTURES / name}.export.json'")
    return read(f"{name}.json")


def mule(cli):
    return next(ship for ship in cli("status")["ships"] if ship["name"] == "Mule")


@pytest.mark.parametrize("game", GAMES)
def test_a_paused_voyage_plays_on(cli, said):
    assert cli("resume")["question"]["name"] == said["question"]
    assert [leg["path"] for leg in cli("trip")["entries"][0]["trip"]["legs"]] == said["course"]
    answers = cli("resume")["answers"]
    assert cli("resume --back")["answers"] == answers[:-1]
    assert cli(f"resume '{answers[-1]}'")["question"]["name"] == said["question"]
    trip = cli("resume --finish")
    assert trip["ending"] != "paused"
    assert [leg["path"] for leg in trip["legs"]][:2] == said["course"][:2]


@pytest.mark.parametrize("game", GAMES)
def test_a_ship_in_flight_arrives_when_it_was_due(cli, said):
    due = said["in_flight"]
    assert (mule(cli)["in_flight"], mule(cli)["arrives"]) == (True, due["arrives"])
    news = f"Mule arrived at {due['destination']} on {due['arrives']}."
    assert news in cli("wait 400d")["notes"]
    assert mule(cli)["position"] == due["destination"]


@pytest.mark.parametrize("game", GAMES)
def test_a_ship_in_flight_can_be_stopped_where_it_is(cli, said):
    where = mule(cli)["position"]
    assert cli("stop --ship Mule")["position"] == where != said["in_flight"]["destination"]


@pytest.mark.parametrize("game", GAMES)
def test_a_players_copy_shows_a_flight_but_cannot_change_it(cli, said, tmp_path):
    cli.text(f"campaign export '{tmp_path / 'ours.json'}' --players")
    cli(f"campaign import '{tmp_path / 'ours.json'}' --name Ours")
    assert "cannot be changed" in cli.error("stop --ship Mule")
    cli("wait 400d")
    assert mule(cli)["position"] == said["in_flight"]["destination"]


def dropped(record):
    record.clear()


@pytest.mark.parametrize(
    ("kind", "spoil", "message"),
    [
        ("voyage", dropped, "no voyage record"),
        ("voyage-leg", dropped, "cannot go on"),
        ("last-step", dropped, "no last step"),
        ("voyage", lambda it: it["steps"].insert(0, {"kind": "dance"}), "cannot be played"),
        ("voyage", lambda it: it["steps"].append({"kind": "travel"}), "cannot go on"),
        ("voyage", lambda it: it.update(steps=[]), "nothing left to play"),
        ("voyage", lambda it: it.update(legs=0), "cannot be played"),
        ("voyage", lambda it: it.update(house={"luck": 3}), "cannot go on"),
        ("voyage", lambda it: it["voyage"].update(number=999), "another trip's"),
        ("voyage", lambda it: it["voyage"].update(now="soon"), "cannot go on"),
        ("voyage", lambda it: it["voyage"]["rolls"].update(draws=10**15), "how many dice"),
        ("in-flight", lambda it: it["effects"].append(["0", {"kind": "dance"}]), "is broken"),
        ("in-flight", lambda it: it.update(moves=[7]), "cannot go on"),
        ("in-flight", lambda it: it.update(holds=True, arrives=None), "is held"),
        ("last-step", lambda it: it.update(event=999), "points at an event"),
        ("last-step", lambda it: it.update(event=1), "points at an event"),
        ("last-step", lambda it: it.update(passed=[["clock", "", {"hours": 3}]]), "event"),
        ("last-step", lambda it: it.update(passed=[["last-step", "", None]]), "another last step"),
        ("ship", lambda it: it.update(this_trip={"ship": {"wings": 2}}), "wings"),
    ],
)
@pytest.mark.parametrize("game", ["d6", "serenity"])
def test_an_export_with_a_broken_voyage_is_refused(cli, tmp_path, game, kind, spoil, message):
    export = read(f"{game}-format-2.export.json")
    for event in export["events"]:
        for change in event.get("changes", ()):
            if change["kind"] == kind and change["record"]:
                spoil(change["record"])
                change["record"] = change["record"] or None
    (tmp_path / "broken.json").write_text(json.dumps(export))
    assert message in cli.error(f"campaign import '{tmp_path / 'broken.json'}'")
    assert folder.paths() == []
