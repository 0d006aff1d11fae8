"""Flying in Serenity, and what a campaign remembers of it."""

import pytest

import navicomp
from navicomp import serenity

CREW = {"attribute": "d8", "skill": "d6"}


def to_boros(rolled, **options):
    """D 108 at RLM 10: 270 hours, against 7."""
    return serenity.jump("Ariel", "Boros", follow_up="rlm=10", rolled=rolled, **CREW, **options)


@pytest.mark.parametrize(
    ("rolled", "outcome", "margin"),
    [
        (2, "botch", -5),
        (6, "failure", -1),
        (7, "success", 0),
        (13, "success", 6),
        (14, "extraordinary_success", 7),
    ],
)
def test_the_ship_arrives_whatever_the_check(rolled, outcome, margin):
    trip = to_boros(rolled)
    assert (trip.outcome, trip.margin, trip.hours, trip.arrived) == (outcome, margin, 270, True)
    assert bool(trip.notes) == (margin < 0)


def test_a_botch_fails_the_easiest_check():
    assert to_boros("botch", difficulty=1).outcome == "botch"


@pytest.mark.parametrize(
    ("rolled", "offered", "outcome", "spent"),
    [(4, 3, "success", 3), (5, 9, "success", 2), (3, 3, "failure", 0), (2, 9, "botch", 0)],
)
def test_plot_points_after_the_roll(rolled, offered, outcome, spent):
    trip = to_boros(rolled, points_after=offered)
    assert (trip.outcome, trip.plot_points) == (outcome, spent)


def test_a_miss_costs_time_by_house_rule(house):
    rules = house("delay_per_point = 10")
    assert to_boros(4, house=rules).hours == 351
    assert to_boros(7, house=rules).hours == 270


def test_each_leg_has_its_own_rlm_and_the_worst_check_is_reported():
    typed = ["rlm=5", "black=1", "rlm=10", "black=6"]
    trip = serenity.jump("Ezra", "Athens", black=True, follow_up=typed, rolled=[10, 20])
    assert [(leg.rlm, leg.difficulty) for leg in trip.legs] == [(6, 3), (16, 25)]
    assert (trip.outcome, trip.margin, trip.hours) == ("failure", -5, (78 * 6 + 237 * 16) / 4)


def test_one_roll_with_a_pair_flown_twice(house):
    rules = house("one_roll = true\ndelay_per_point = 10")
    trip = serenity.jump("Ariel", "Ariel", via="Boros", follow_up="rlm=10", rolled=12, house=rules)
    assert [(leg.rlm, leg.difficulty) for leg in trip.legs] == [(10, 14), (10, 0)]
    assert trip.hours == 540 * 1.2


def test_one_roll_with_a_bare_distance(house):
    trip = serenity.jump(distance=150, follow_up="rlm=9", rolled=9, house=house("one_roll = true"))
    assert (trip.outcome, trip.margin, trip.hours) == ("success", 0, 337.5)


def test_with_no_dice_the_check_is_left_to_the_table():
    assert serenity.jump("Ariel", "Boros", seed=1).outcome == "not_rolled"
    assert serenity.jump("Paquin", "Verbena", seed=1).outcome == "success"


def test_a_trip_step_by_step():
    names = []
    for answered in range(4):
        answers = ["10", "5", "yes"][:answered]
        trip = serenity.jump("Ariel", "Boros", stepwise=True, answer=answers, **CREW)
        names.append(trip.question and trip.question.name)
    assert (names, trip.plot_points) == (["rlm", "check", "plot-points", None], 2)


def test_a_quote_holds_until_the_clock_moves(verse):
    hours = (78 * 5 + 237 * 9) / 4
    assert serenity.quote("Ezra", "Athens", rolled=[5, 9], **verse).hours == hours
    assert serenity.plot("Athens", "Ezra", **verse).hours == hours
    again = serenity.quote("Ezra", "Athens", rolled=[10], **verse)
    assert (again.hours, again.notes[-1]) == (hours, 'Not needed: "10".')
    navicomp.wait("1h", **verse)
    assert serenity.plot("Ezra", "Athens", **verse).hours == 590.625
    navicomp.undo(**verse)
    assert serenity.jump("Ezra", "Athens", seed=1, **verse).hours == hours
    status = navicomp.status(**verse)
    assert (status.position, status.clock_hours) == ("Athens", hours)
    assert serenity.plot("Ezra", **verse).hours == 590.625


def test_the_black_adds_its_die_to_the_days_rlm(verse):
    serenity.quote("Ariel", "Boros", rolled=6, **verse)
    assert serenity.plot("Ariel", "Boros", black=True, **verse).legs[0].rlm == 9.5
    course = serenity.quote("Ariel", "Boros", black=True, rolled=2, **verse)
    assert (course.legs[0].rlm, course.comm_lag_minutes * 10) == (8, 108 * 6)
    assert serenity.plot("Ariel", "Boros", **verse).legs[0].rlm == 6


def test_a_quote_with_nothing_to_roll_says_so(verse):
    assert "nothing to roll" in serenity.quote("Ariel", "Boros", rlm=6, **verse).notes[-1]
    assert "no RLM" in serenity.quote("Reno", "Domino", **verse).notes[-1]


def test_a_wave_lands_when_the_clock_reaches_it(verse):
    serenity.atlas.hazard("Sihnon", **verse)
    sent = serenity.wave("Whitefall", "New Melbourne", rolled=[10, 10], message="Run", **verse)
    assert sent.waves[0]["lands"] == "37/2"
    assert serenity.plot("Whitefall", "Sihnon", **verse).legs[0].rlm == 10
    assert not navicomp.wait("18h", **verse).notes
    assert "reached New Melbourne" in navicomp.wait("30m", **verse).notes[0]


def test_a_secret_wave_is_kept_from_the_players(verse):
    serenity.wave("Ariel", "Boros", secret=True, seed=1, **verse)
    serenity.wave("Ariel", "Hera", seed=1, **verse)
    assert len(serenity.waves(**verse).waves) == 2
    assert [w["destination"] for w in serenity.waves(players=True, **verse).waves] == ["Hera"]
