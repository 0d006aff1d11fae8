"""Flying in Spelljammer, and what a campaign remembers of it."""

import pytest

import navicomp
from navicomp import BadInput, spelljammer

# The standard course from Rock to Reef stops at Gate, and needs no roll.
ONE_PLOT = {"prefer": "fewest-plots"}


def beyond(rolled, **options):
    """The text's example, at +35 in all."""
    return spelljammer.jump(miles=130, anchor=True, rank=1, bonus=40, rolled=rolled, **options)


@pytest.fixture
def crew(sphere):
    spelljammer.navigator.add("Ana", rank=1, bonus=60, spell_points=30, **sphere)
    spelljammer.ship.add("Squid", at="Rock", astral_speed=100, pilot_rank=1, **sphere)
    return sphere


def points_left(campaign):
    (ana,) = spelljammer.navigator.list(**campaign).members
    (squid,) = spelljammer.ship.list(**campaign).members
    return ana.options["spell_points"], squid.options.get("pilot_points")


@pytest.mark.parametrize(
    ("total", "outcome", "points"),
    [
        (-25, "blunder", 1),
        (-24, "absolute_failure", 1),
        (5, "absolute_failure", 1),
        (6, "failure", 1),
        (75, "failure", 1),
        (76, "partial_success", 3),
        (90, "partial_success", 3),
        (91, "near_success", 2),
        (110, "near_success", 2),
        (111, "success", 1),
        (175, "success", 1),
        (176, "absolute_success", 1),
    ],
)
def test_each_result(total, outcome, points):
    trip = spelljammer.jump(miles=25, rank=1, bonus=total - 50, rolled=50)
    assert (trip.outcome, trip.spell_points, trip.arrived) == (outcome, points, total > 75)
    assert trip.elapsed_hours * 60 == 5


def test_a_safe_plot_is_one_round_and_one_point():
    trip = spelljammer.jump(miles=100, rank=1, anchor=True)
    assert (trip.outcome, trip.spell_points, trip.elapsed_hours * 3600) == ("success", 1, 10)


def test_each_retry_is_a_round_and_a_point():
    trip = beyond([1, 2, 60])
    assert (trip.arrived, trip.spell_points, trip.elapsed_hours * 3600) == (True, 4, 30)


@pytest.mark.parametrize("options", [{"no_overpower": True}, {"answer": "no"}, {"spell_points": 1}])
def test_a_near_success_fails_unless_it_is_overpowered(options):
    trip = beyond(60, **options)
    assert (trip.outcome, trip.arrived, trip.spell_points) == ("near_success", False, 1)


def test_the_house_can_forbid_overpowering_risky_plots_only(house):
    rules = house("overpower_risky_plots = false")
    assert beyond(60, house=rules).arrived
    assert not spelljammer.jump(miles=25, rank=1, bonus=35, rolled=60, house=rules).arrived


def test_running_out_of_spell_points():
    assert "out of spell points" in beyond([1, 1, 1], spell_points=2).headline
    with pytest.raises(BadInput, match="too few"):
        beyond(99, spell_points=0)


def test_a_hopeless_plot_is_not_tried_again_and_again():
    trip = spelljammer.jump(miles=400, rank=1, bonus=-50, retry=True, seed=1)
    assert (trip.spell_points, "cannot succeed" in trip.headline) == (1, True)


def test_spell_points_are_kept(crew):
    spelljammer.ship.set(pilot_points=10, **crew)
    spelljammer.jump("Gate", **crew)
    assert points_left(crew) == (29, 6)
    spelljammer.jump("Reef", fed_by="astrogator", **crew)
    assert points_left(crew) == (24, 6)
    spelljammer.jump("Gate", dry_run=True, **crew)
    navicomp.undo(**crew)
    assert (points_left(crew), navicomp.status(**crew).position) == ((29, 6), "Gate")
    assert "pilot has only 6" in spelljammer.plot("Gate", "300,0,0", **crew).notes[-1]


def test_a_point_of_power_carries_over_between_legs(crew):
    trip = spelljammer.jump("Reef", via="Gate", pilot_rank=7, **crew)
    assert trip.helm_points == 3


def test_a_held_plot_waits_in_the_helm(crew):
    assert not spelljammer.jump("Reef", rolled=90, hold=True, **ONE_PLOT, **crew).arrived
    assert spelljammer.plot("Reef", **crew).legs[0].entered
    assert not spelljammer.plot("Gate", **crew).legs[0].entered
    trip = spelljammer.jump(**crew)
    assert (trip.position, trip.spell_points, points_left(crew)[0]) == ("Reef", 0, 29)
    assert not spelljammer.plot("Rock", "Reef", **crew).legs[0].entered


def test_a_held_plot_is_no_good_once_its_anchor_has_moved(crew):
    spelljammer.jump("Reef", rolled=90, hold=True, **ONE_PLOT, **crew)
    spelljammer.atlas.move("Reef", 210, **crew)
    assert not spelljammer.plot("Reef", **crew).legs[0].entered


def test_a_plot_entered_part_way_is_flown_when_there_is_power(crew):
    spelljammer.ship.set(pilot_points=2, **crew)
    stopped = spelljammer.jump("-70,-71,33", prefer="cheapest", retry=True, seed=1, **crew)
    assert "plot is entered" in stopped.headline
    assert stopped.position != "Rock"
    spelljammer.ship.set(pilot_points=50, **crew)
    trip = spelljammer.jump(retry=True, seed=1, **crew)
    assert (trip.position, trip.legs[0].entered) == ("(-70, -71, 33)", True)
    assert trip.legs[0].path == stopped.legs[-1].path


def test_a_stopped_trip_of_bare_miles_is_finished_by_a_bare_jump(crew):
    spelljammer.ship.set(astral_limit=25, **crew)
    assert not spelljammer.jump(miles=75, anchor=True, rolled=[99, 1], **crew).arrived
    trip = spelljammer.jump(rolled=99, **crew)
    assert [(leg.mode, leg.miles) for leg in trip.legs] == [("risky", 25), ("safe", 25)]
    with pytest.raises(BadInput, match="`miles`"):
        spelljammer.jump(**crew)


def test_a_stopped_trip_keeps_to_the_kind_of_course_chosen(crew):
    planned = spelljammer.plot("0,-120,0", course=2, **crew)
    spelljammer.jump("0,-120,0", course=2, rolled=[99, 1], **crew)
    assert len(spelljammer.plot(**crew).legs) == len(planned.legs) - 1


@pytest.mark.parametrize("start", ["77,88,99", "-120,3,7", "50,-130,1", "1,1,-160"])
def test_stopping_in_open_space_does_not_make_the_last_plot_harder(start, crew):
    planned = spelljammer.plot(start, "Rock", astral_limit=100, **crew).legs[-1]
    again = spelljammer.plot(planned.origin, "Rock", astral_limit=100, **crew)
    assert [leg.mode for leg in again.legs] == [planned.mode] == ["safe"]


def test_figures_given_for_a_trip_hold_until_it_is_finished(sphere):
    spelljammer.jump("Rock", "Reef", rank=1, bonus=40, rolled=1, **ONE_PLOT, **sphere)
    assert spelljammer.jump(rolled=99, **sphere).position == "Reef"
    with pytest.raises(BadInput, match="rank"):
        spelljammer.jump("Rock", **sphere)


def test_a_stopped_trip_follows_a_change_of_profile(crew):
    spelljammer.jump("Reef", rolled=1, **ONE_PLOT, **crew)
    spelljammer.navigator.set(rank=2, **crew)
    assert spelljammer.plot(**crew).legs[0].mode == "safe"


def test_what_is_left_of_a_split_distance_is_not_taken_for_one_plot(crew):
    # What is left after one plot could just be entered in one more.
    options = {"miles": 90, "pilot_points": 99, "rolled": [99, 1]}
    assert not spelljammer.jump(**options, **crew).arrived
    rest = spelljammer.plot(**crew)
    assert len(rest.legs) > len(spelljammer.plot(miles=rest.miles, **crew).legs) == 1
