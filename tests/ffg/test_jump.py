"""Playing a check through: spends, refusals, drop-outs, mishaps and arrivals."""

from fractions import Fraction

import pytest

import navicomp
from navicomp import ffg
from navicomp.core.errors import BadInput, NoCourse


def jump(rolled, spend=(), **options):
    """By default six squares: 336 hours, 12 turns and 6 jumps."""
    return ffg.jump(rolled=rolled, spend=spend, **{"squares": 6, "seed": 1} | options)


def told(trip):
    return " ".join([beat.text for beat in trip.story] + trip.notes)


def times(trip, words):
    return [beat.hours for beat in trip.story if beat.kind == "time" and words in beat.text]


@pytest.mark.parametrize(
    ("rolled", "spend", "hours", "turns", "drop_outs"),
    [
        ("9 success 4 advantage", "", 336, 12, 5),
        ("3 success", "faster x2", Fraction("268.8"), 12, 5),
        ("6 success", "5 faster", 168, 12, 5),
        ("3 success", "skip-jump,skip-jump", 336, 12, 3),
        ("9 success", "skip-jump x8", 336, 12, 0),
        ("1 success 3 advantage", "quick-calc x2,fewer-jumps", 336, 10, 4),
        ("1 success 20 advantage", "quick-calc x20", 336, 1, 5),
        ("1 triumph", "half-calc", 336, 6, 5),
        ("1 triumph", "half-time", 168, 12, 5),
        ("1 triumph", "single-jump", 336, 12, 0),
        ("1 triumph 1 threat", "single-jump,extra-jump", 336, 12, 1),
        ("1 triumph 2 advantage", "quick-calc x2,half-calc", 336, 4, 5),
        ("1 success 3 threat", "slow-calc,slower,extra-jump", Fraction("369.6"), 13, 6),
        ("2 success 1 despair", "double-calc", 336, 24, 5),
        ("2 success 1 despair", "double-time", 672, 12, 5),
        ("1 success 1 triumph 1 despair", "half-time,double-time", 336, 12, 5),
        ("2 success 1 triumph 1 threat", "half-time,faster x2,slower", Fraction("151.2"), 12, 5),
    ],
)
def test_spends_on_time(rolled, spend, hours, turns, drop_outs):
    trip = jump(rolled, spend, follow_up=["drop-out=30"] * drop_outs)
    assert (trip.outcome, trip.arrived, trip.hours) == ("success", True, hours)
    assert len(times(trip, "Drop-out")) == drop_outs
    # Ten minutes out to the jump point, and ten in from the arrival point.
    assert trip.elapsed_hours == hours + Fraction(turns + 30 * drop_outs + 20, 60)


def test_halved_turns_round_up():
    assert times(jump("1 triumph", "half-calc", squares=1), "Calculating") == [Fraction(2, 60)]


def test_a_repeated_spend_is_told_as_its_total():
    story = told(jump("4 success 2 threat", "faster x3,extra-jump x2"))
    assert "Travel time -30%" in story
    assert "2 more jumps" in story


def test_what_is_left_is_offered_unless_it_would_change_nothing():
    assert "could buy faster or skip-jump." in told(jump("2 success"))
    assert "could buy faster." in told(jump("2 success", squares=1))


@pytest.mark.parametrize(
    ("rolled", "spend", "reason"),
    [
        ("1 success", "faster", "the first success makes the jump"),
        ("9 success", "faster x6", "at most 50%"),
        ("1 success 1 advantage", "smooth", "costs 2 advantage"),
        ("1 success 4 advantage", "smooth x2", "once a check"),
        ("2 triumph", "half-time x2", "once a check"),
        ("1 success 3 threat 1 advantage", "off-course", "costs 3 threat"),
        ("2 success 1 despair", "disaster", "costs 2 despairs"),
        ("3 threat", "slower", "no jump"),
        ("1 success", "fastr", "Did you mean faster"),
        ("1 success", "0:faster", "not a check's number"),
    ],
)
def test_a_spend_that_cannot_be_had_is_refused(rolled, spend, reason):
    with pytest.raises(BadInput, match=reason):
        jump(rolled, spend)


@pytest.mark.parametrize("spend", ["boost-next", "shortcut"])
def test_a_major_route_has_no_boosts_to_find(spend):
    with pytest.raises(BadInput, match="major route"):
        jump("1 triumph 1 advantage", spend, route="Hydian Way")


def test_a_boost_with_no_worlds_to_keep_it_for_says_so():
    assert "not kept" in told(jump("1 triumph", "shortcut"))


def test_a_failure_loses_the_calculation_time_and_no_more():
    trip = jump("1 success 1 failure 2 threat", "slow-calc x2")
    assert (trip.outcome, trip.arrived, trip.hours) == ("failure", False, 0)
    assert trip.elapsed_hours == Fraction(14, 60)


@pytest.mark.parametrize("spend", [["slow-calc", "2:faster x2"], "1:slow-calc, 2:faster, faster"])
def test_spends_go_by_the_checks_number(spend):
    trip = jump(["1 threat", "3 success"], spend)
    assert times(trip, "Calculating") == [Fraction(13, 60), Fraction(12, 60)]
    assert trip.hours == Fraction("268.8")


def test_house_failure_goes_off_course(house):
    trip = jump("1 failure", follow_up="point=50", house=house('failure = "off-course"'))
    assert (trip.outcome, trip.ending, trip.hours) == ("failure", "astray", 168)
    assert "[house rule]" in told(trip)


def test_drop_outs_take_2d10_plus_10_minutes():
    minutes = {60 * h for seed in range(12) for h in times(jump("s", jumps=100, seed=seed), "Drop")}
    assert minutes == set(range(12, 31))
    with pytest.raises(BadInput, match="12 to 30"):
        jump("s", follow_up="drop-out=11")


@pytest.mark.parametrize(
    ("point", "minutes"),
    [("edge", 420), ("hour", 60), ("ten-minutes", 10), ("five-minutes", 5), ("lunar", 0)],
)
def test_realspace_time_at_both_ends(point, minutes):
    trip = jump("s", squares=1, depart=point, arrive=point, follow_up=["depart=7", "arrive=7"])
    assert trip.elapsed_hours == 24 + Fraction(3 + 2 * minutes, 60)


def test_house_figures_are_used_and_marked_in_the_story(house):
    rules = house('points.hour.hours = "0d6+2"\nresults.double-time.amount = 200')
    trip = jump("ssD", "double-time", squares=1, arrive="hour", house=rules)
    assert (trip.hours, sum(times(trip, "arrival point [house rule]"))) == (72, 3)
    assert "+200% [house rule]" in told(trip)


@pytest.fixture
def fly(small):
    """Fly the Ghost from Wild to West, one jump, and give the trip and the ship's state."""
    ffg.ship.add("Ghost", at="Wild", hull="0/20", campaign=small)

    def flown(rolled, spend=(), **options):
        trip = ffg.jump("Wild", "West", rolled=rolled, spend=spend, campaign=small, **options)
        return trip, ffg.ship.list(campaign=small).members[0].options

    return flown


def test_rough_and_smooth_trips(fly):
    assert fly("s 2t", "rough")[1]["crew_strain"] == 2
    assert fly("s 2a", "smooth")[1]["crew_strain"] == 0
    assert fly("s 2a", "smooth")[1]["crew_strain"] == 0


def test_debris_counts_pips(fly):
    _, ship = fly("s 2t", "debris", follow_up="debris=2 dark 1 light")
    assert (ship["hull"], ship["system_strain"]) == ("2/20", 1)


def test_mynocks_stay(fly):
    assert fly("s 2t", "mynocks")[1]["mynocks"]


def test_a_disaster_is_a_critical_hit_at_30_in_a_drop_out(fly):
    trip, ship = fly("3s 2D", "disaster", follow_up="critical=41")
    assert "= 71" in told(trip)
    assert (trip.arrived, len(times(trip, "Drop-out")), ship["criticals"]) == (True, 1, 1)
    assert "= 81" in told(fly("3s 2D", "disaster", follow_up="critical=41")[0])


def test_a_damaged_drive_strands_the_ship_until_it_is_repaired(fly, small):
    trip, ship = fly("2s D", "drive-damage", follow_up="point=50")
    assert (trip.ending, trip.hours, len(times(trip, "Drop-out"))) == ("stopped", 12, 1)
    assert (ship["drive_damaged"], ship["system_strain"]) == (True, 5)
    with pytest.raises(NoCourse, match="repair drive"):
        ffg.jump(rolled="s", campaign=small)
    ffg.repair("drive", campaign=small)
    assert ffg.jump(rolled="s", campaign=small).position == "West"


def test_a_backup_drive_finishes_the_trip(fly):
    trip, _ = fly(["2s D", "s"], "drive-damage", follow_up="point=50", backup=10)
    assert (trip.arrived, trip.hours) == (True, 12 + 120)


def test_orbit_calls_for_piloting(fly):
    assert "Piloting, arriving in orbit, against 3" in told(fly("s", arrive="orbit")[0])
    assert "system_strain" not in fly("s", arrive="orbit", follow_up="piloting=s")[1]
    assert "system_strain" not in fly("s", depart="orbit", follow_up="piloting=f")[1]
    assert fly("s", arrive="orbit", follow_up="piloting=f")[1]["system_strain"] == 3


def test_atmosphere_strains_the_ship_and_risks_a_critical_hit(fly):
    trip, ship = fly("s", arrive="atmosphere", silhouette=5)
    assert "against 4 Difficulty" in told(trip)
    assert (ship["system_strain"], ship.get("criticals")) == (5, None)
    trip, ship = fly("s", arrive="atmosphere", follow_up=["piloting=f", "critical=9"])
    assert "9 + 0 = 9" in told(trip)
    assert (ship["system_strain"], ship["criticals"]) == (9, 1)


def test_the_pilots_dice_are_rolled_when_they_are_known(fly):
    trip, _ = fly("s", arrive="orbit", piloting="yyg")
    (beat,) = [beat for beat in trip.story if "Piloting" in beat.text]
    assert [face.die[0] for face in beat.faces] == list("ppaddd")


def test_off_course_is_an_hour_a_scan_and_a_new_course(small):
    options = {"campaign": small, "spend": "off-course", "seed": 1, "depart": "hour"}
    follow_up = ["point=60", "scan=f", "scan=s"]
    trip = ffg.jump("West", "Hub", rolled=["s 3t", "s"], follow_up=follow_up, **options)
    assert times(trip, "Scanning") == [1, 1]
    assert times(trip, "jump point") == [1]
    # Three of the five squares are behind it, and deep space is on no lane. The two that are
    # left would be a day's hop, which is less than the unflown 40% of 90 hours.
    again = trip.legs[1]
    assert (again.origin, again.hours, str(again.pool)) == ("Deep space, F-2", 36, "bpk")
    assert (trip.position, trip.hours) == ("Hub", 54 + 36)


@pytest.mark.parametrize(
    ("options", "hours", "pool"),
    [
        ({"squares": 8}, 168, "ppk"),
        ({"squares": 8, "hours": 100}, 50, "ppk"),
        ({"squares": 8, "difficulty": 1}, 168, "pk"),
        ({"squares": 4, "route": "Hydian Way"}, 27, "bpk"),
    ],
)
def test_off_course_on_bare_figures_flies_what_is_left(options, hours, pool):
    again = jump(["s 3t", "s"], "off-course", follow_up="point=50", **options).legs[1]
    assert (again.hours, str(again.pool)) == (hours, pool)


def test_what_a_leg_costs_re_prices_the_later_ones(small):
    spend = ["stale", "2:debris"]
    options = {"hull": "0/4", "follow_up": "debris=2 dark", "campaign": small}
    trip = ffg.jump("Wild", "South", rolled=["s t", "s 2t", "s"], spend=spend, **options)
    assert [str(leg.pool) for leg in trip.legs] == ["bpk", "bbr", "bbpkk"]


def test_a_seed_repeats_a_trip():
    first, again = (ffg.jump("Hoth", "Naboo", intellect=3, seed=7, retry=True) for _ in range(2))
    assert first.story == again.story


def test_a_stepwise_trip_offers_spends_with_a_running_total(small):
    question = ffg.jump(squares=6, stepwise=True, campaign=small).question
    assert (question.name, question.rollable) == ("check", False)
    question = navicomp.resume("3 success 1 threat", "faster", campaign=small).question
    assert dict(question.facts)["Left"] == "1 success, 1 threat"
    assert dict(question.facts)["Time"] == "12 days 14 hours 24 minutes"
    is_open = {choice.id: choice.open for choice in question.choices}
    assert (is_open["slower"], is_open["rough"], "half-time" in is_open) == (True, False, False)
    assert navicomp.resume("slower", "done", "auto", campaign=small).hours == 336


def test_a_failed_check_offers_only_what_needs_no_jump():
    question = jump("1 threat", stepwise=True).question
    assert [choice.id for choice in question.choices] == ["done", "slow-calc", "stale"]
