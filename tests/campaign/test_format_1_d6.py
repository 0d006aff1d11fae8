"""Half-finished format-1 D6 trips whose rulings have since changed, with the release's figures."""

import json
from pathlib import Path

import pytest

FLEET = Path(__file__).with_name("fixtures") / "d6-format-1-fleet.export.json"
POINT = "How far along the leg the ship comes out, in percent (d100)"
NEW_COURSE = "Plot a new course from here?"


def short(points):
    return f"{points} short. Spend a Character Point?"


TRIPS = [
    # A wrong system in deep space, and a day for each try from there.
    (
        {"destination": "Bespin"},
        [
            ("Astrogation against 17", "16"),
            (short("1 point"), "no"),
            ("Mishap (2d6)", "7"),
            (POINT, "50"),
            (NEW_COURSE, "yes"),
            ("Astrogation against 33", "1"),
            (short("32 points"), "no"),
            ("Try again?", "yes"),
        ],
        "Astrogation against 33",
        "Deep space, N-17",
        35.0,
        [16.0, 60.0],
    ),
    # Mynocks on each leg, and a figure borrowed though it is long.
    (
        {"destination": "Ryloth", "via": ["Coruscant", "Geonosis"], "mynocks": True},
        [
            ("Astrogation against 15", "40"),
            ("Mynocks, days (1d6)", "2"),
            ("Astrogation against 15", "40"),
            ("Mynocks, days (1d6)", "3"),
        ],
        "Astrogation against 25",
        "Geonosis",
        1219.0,
        [542.0, 551.0, 15.0],
    ),
    # A cut-out short of a stop that the planner chose.
    (
        {"destination": "Coruscant", "prefer": "fastest"},
        [
            ("Astrogation against 15", "14"),
            (short("1 point"), "no"),
            ("Mishap (2d6)", "5"),
            (POINT, "50"),
            (NEW_COURSE, "yes"),
        ],
        "Astrogation against 31",
        "Deep space, P-15",
        39.5,
        [73.0, 48.0],
    ),
]


@pytest.mark.parametrize(("options", "steps", "waiting", "place", "elapsed", "hours"), TRIPS)
def test_it_waits_at_the_same_question_with_its_legs_as_they_were(
    cli, tmp_path, options, steps, waiting, place, elapsed, hours
):
    export = json.loads(FLEET.read_text(encoding="utf-8"))
    for change in (change for event in export["events"] for change in event.get("changes", ())):
        if change["kind"] == "under-way" and (trip := change["record"])["ship"] == "kestrel":
            answers = [answer for _, answer in steps]
            trip["request"] = {**options, "seed": 1, "stepwise": True, "answer": answers}
            trip["asked"] = [*(prompt for prompt, _ in steps), waiting]
    (tmp_path / "old.json").write_text(json.dumps(export))
    cli(f"campaign import '{tmp_path / 'old.json'}'")
    trip = cli("resume --ship Kestrel")
    assert (trip["question"]["prompt"], trip["position"]) == (waiting, place)
    assert trip["elapsed_hours"] == pytest.approx(elapsed)
    assert [leg["hours"] for leg in trip["legs"]] == pytest.approx(hours)
