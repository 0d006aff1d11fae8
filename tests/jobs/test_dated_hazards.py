"""Hazards with dates in a plan and in a chase, on a chart whose times can be worked by hand.

    Home --- A --- Gate --- B        Each of these hops is 400 long, and takes 4 hours.
              \\           /
                 Side                Each of these is 500, and takes 5.

The ship's limit is 500, so from A to B is 8 hours by the Gate and 10 round it. The navigator never
fails, and takes ten seconds to plot each hop.
"""

import pytest

PLACES = {"Home": (0, 0), "A": (400, 0), "Gate": (800, 0), "B": (1200, 0), "Side": (800, 300)}


def about(hours):
    return pytest.approx(hours, abs=0.05)


@pytest.fixture
def gull(spelljammer):
    # They are far from the campaign's other places.
    for name, (x, y) in PLACES.items():
        spelljammer("atlas add", name, x + 9000, y)
    spelljammer("ship set", at="Home", astral_limit=500)
    return spelljammer


@pytest.mark.parametrize(
    ("dates", "stay", "hours"),
    [
        # The second stage begins at 4 and is at the Gate at 8. Begun now, it would be there at 4.
        ({"until": "6h"}, 0, 4 + 8),
        ({"until": "9h"}, 0, 4 + 10),
        ({"begins": "6h"}, 0, 4 + 10),
        ({"begins": "9h"}, 0, 4 + 8),
        ({"begins": "7h", "until": "9h"}, 0, 4 + 10),
        ({"until": "9h"}, 2, 4 + 2 + 8),
        ({"begins": "9h"}, 2, 4 + 2 + 10),
    ],
)
def test_a_later_stage_meets_a_hazard_only_if_it_is_in_force_by_then(gull, dates, stay, hours):
    gull("job add", "Spice", origin="A", to="B", pay=5)
    gull("atlas hazard", "Gate", **dates)
    plan = gull("job plan", stay=stay)
    assert (plan.finish_hours, plan.proven) == (about(hours), True)
    assert ("round" in plan.stops[-1].way) == (hours - stay == 4 + 10)


@pytest.mark.parametrize(("origin", "hours"), [("A", 20 + 8), ("Home", 20 + 4 + 8)])
def test_a_stage_begins_after_the_wait_for_a_job(gull, origin, hours):
    gull("job add", "Spice", origin=origin, to="B", ready="20h", pay=5)
    gull("atlas hazard", "Gate", until="22h")
    assert gull("job plan").finish_hours == about(hours)


def test_a_job_that_is_on_time_only_once_a_blockade_lifts_is_planned(gull):
    gull("job add", "Spice", origin="A", to="B", due="13h", pay=5)
    gull("atlas hazard", "Gate", until="6h")
    assert gull("job plan").expected_pay == pytest.approx(5)


def test_a_job_that_a_coming_blockade_makes_late_is_left_out(gull):
    gull("job add", "Spice", origin="A", to="B", due="13h", pay=5)
    gull("atlas hazard", "Gate", begins="6h")
    assert [job.reason for job in gull("job plan").left_out] == ["It cannot be there in time"]


def test_the_order_changes_to_pass_before_a_blockade_begins(gull):
    gull("ship set", at="A")
    gull("job add", "Spice", to="B", due="17h", pay=5)
    gull("job add", "Mail", to="Home", pay=5)
    assert [stop.place for stop in gull("job plan").stops] == ["Home", "B"]
    # Home first would now be at the Gate at 12, and so go round and reach B at 18.
    gull("atlas hazard", "Gate", begins="11h")
    plan = gull("job plan")
    assert [stop.place for stop in plan.stops] == ["B", "Home"]
    assert (plan.finish_hours, plan.proven) == (about(8 + 10 + 4), True)


def test_a_secret_hazard_does_not_change_a_plan(gull):
    gull("job add", "Spice", origin="A", to="B", pay=5)
    gull("atlas hazard", "Gate", begins="6h", secret=True)
    assert gull("job plan").finish_hours == about(4 + 8)


@pytest.mark.parametrize(
    ("dates", "start", "ours", "theirs"),
    [
        # A ship that leaves A now is at the Gate at 4.
        ({"until": "6h"}, {}, 10, 10),
        ({"until": "6h"}, {"rival_delay": 3}, 10, 8),
        ({"begins": "6h"}, {"rival_delay": 3}, 8, 10),
        ({"begins": "3h"}, {"head_start": 2}, 8, 10),
        ({"begins": "3h"}, {"rival_head_start": 2}, 10, 8),
        ({"until": "3h"}, {"head_start": 2}, 10, 8),
    ],
)
def test_each_ship_in_a_chase_meets_a_hazard_from_its_own_start(gull, dates, start, ours, theirs):
    gull("atlas hazard", "Gate", **dates)
    race = gull("chase", "A", "B", **start)
    assert (race.ship.median_hours, race.rival.median_hours) == (about(ours), about(theirs))
    assert race.intercepts[0].place == ("Gate" if ours == 8 else "Side")


def test_a_plan_says_which_blockade_it_runs(gull):
    gull("job add", "Spice", origin="A", to="B", pay=5)
    gull("atlas hazard", "B", name="Cordon", until="20h")
    assert "A → B: The ship runs into Cordon." in gull("job plan").notes
    gull("atlas hazard", "B", name="Cordon", until="6h")
    assert not [note for note in gull("job plan").notes if "Cordon" in note]
