"""The toy game in the terminal and in Python. It is added in processes of its own."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=FOLDER, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def text(line):
    return python("with_toy.py", *shlex.split(line))


def data(line):
    return json.loads(text(f"{line} --json"))


def test_the_terminal_lists_it_plots_and_forecasts():
    assert "Toy Balloons" in text("--help")
    assert "5 hours, 72% to succeed" in text("toy plot Mill Abbey --windcraft 2")
    forecast = data("toy forecast Mill Abbey --windcraft 2 --deadline 8h")
    assert forecast["forecast"]["mean_hours"] == pytest.approx(5 + 10 / 36 * 3.5)
    assert forecast["deadline"]["chance"] == pytest.approx(26 / 36 + 10 / 36 / 2)


def test_a_campaign_in_the_terminal_keeps_a_trip_between_commands():
    text("campaign new Skies --system toy --at Mill")
    assert data("jump Abbey --stepwise --answer 3")["question"]["name"] == "drift"
    trip = data("resume --answer 4")
    assert (trip["arrived"], trip["outcome"], trip["hours"]) == (True, "failure", 9)
    status = data("status")
    assert (status["position"], status["clock_hours"]) == ("Abbey", 9)


SCRIPT = """
import json, with_toy, navicomp
from navicomp import toy

navicomp.campaigns.new("Skies", system="toy", at="Mill")
skies = {"campaign": "Skies"}
toy.ship.add("Zephyr", knots=25, at="Mill", **skies)
toy.ship.use("Zephyr", **skies)
toy.atlas.add("Lair", 0, 100, secret=True, **skies)
toy.atlas.hazard("Tower", obstacle=1, **skies)
toy.house.set("target", 6, **skies)
trip = toy.jump("Tower", via="Abbey", rolled=[6, 7], **skies)
navicomp.undo(**skies)
print(json.dumps({
    "trip": [trip.outcome, float(trip.hours), trip.position],
    "undone": navicomp.status(**skies).position,
    "chance": toy.plot("Tower", **skies).success,
    "near": [place.name for place in toy.atlas.near(**skies).places],
    "players": [place.name for place in toy.atlas.near(players=True, **skies).places],
    "first": toy.chase("Mill", "Abbey", knots=50, rival_knots=5).ship.first,
    "briefing": toy.briefing("Mill", "Abbey").text,
    "help": toy.plot.__doc__,
}))
"""


def test_python_has_it_by_name_with_ships_secrets_hazards_and_house_rules():
    seen = json.loads(python("-c", SCRIPT))
    assert seen["trip"] == ["success", pytest.approx(4.4), "Tower"]
    assert seen["undone"] == "Mill"
    assert seen["chance"] == pytest.approx(21 / 36)
    assert seen["near"] == ["Abbey", "Tower", "Lair"]
    assert seen["players"] == ["Abbey", "Tower"]
    assert seen["first"] == pytest.approx(1)
    assert "Mill → Abbey" in seen["briefing"]
    assert "windcraft: added to each check" in seen["help"]


def test_jobs_are_planned_flown_and_delivered():
    text("campaign new Skies --system toy --at Mill")
    text("job add Flour --from Abbey --to Tower --due 14h --pay 36")
    plan = data("job plan --windcraft 2 --stay 3h")
    assert [stop["place"] for stop in plan["stops"]] == ["Abbey", "Tower"]
    assert plan["expected_pay"] == pytest.approx(36 * (26 / 36) ** 2)
    assert data("job fly --rolled 12")["position"] == "Abbey"
    assert "on time" in data("jump Tower --rolled 12")["notes"][0]
