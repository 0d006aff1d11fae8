"""What a Spelljammer answer says, where a GM has to take it in at one reading."""

import pytest

import navicomp
from navicomp.engine.summary import summary_of

game = navicomp.spelljammer


def test_a_bare_distance_says_how_long_its_plots_are_and_how_long_they_take():
    course = game.plot(rank=4, bonus=70, miles=1800)
    assert summary_of(course).route == "12 plots of 150 miles"
    assert course.cost() == "1h 26m to plot"
    assert course.legs[0].chances() == pytest.approx(
        {"To plot it": 0.7, "With no extra points": 0.35}
    )


def test_a_plot_that_may_not_be_overpowered_has_one_chance():
    course = game.plot(rank=4, bonus=70, miles=150, no_overpower=True)
    assert course.legs[0].chances() == pytest.approx({"To plot it": 0.35})


def test_a_trip_between_places_gives_its_miles(sphere):
    assert game.plot("Rock", "Reef", rank=1, **sphere).figures()["Distance"] == "200 miles"


@pytest.mark.parametrize("secret", [False, True])
def test_an_obstacle_at_an_anchor_in_safe_range_is_said_to_do_nothing(sphere, secret):
    game.atlas.hazard("Gate", name="Picket", obstacle=30, secret=secret, **sphere)

    def told(**who):
        notes = game.plot("Rock", "Gate", rank=4, **sphere, **who).notes
        return any("Picket" in note and "needs no roll" in note for note in notes)

    assert told()
    assert told(players=True) is not secret


def test_an_astrogator_with_no_points_is_not_told_about_ranks(sphere):
    course = game.plot("Rock", "Gate", rank=4, spell_points=0, **sphere)
    assert course.warning == "The astrogator is out of spell points"


def test_a_secret_astrogators_points_are_not_in_the_question(sphere):
    game.navigator.add("Mole", rank=1, bonus=70, spell_points=9, secret=True, **sphere)
    trip = game.jump(
        "Rock", "Reef", navigator="Mole", prefer="fewest-plots", stepwise=True, **sphere
    )
    assert not trip.question.facts
    assert game.resume("45", **sphere).question.choices[0].cost == "1 spell point"


def test_a_recap_names_neither_points_in_open_space_nor_the_last_stop_twice(sphere):
    game.atlas.add("Wreck", 260, 0, no_anchor=True, **sphere)
    game.ship.add("Squid", at="Rock", astral_speed=100, **sphere)
    crew = {"rank": 1, "bonus": 70, "prefer": "safest", **sphere}
    assert game.jump("Wreck", rolled=["2"], **crew).position == "Reef"
    assert len(game.jump("Wreck", rolled=["99"] * 3, **crew).legs) == 3
    told = navicomp.recap(**sphere).text
    assert "by way of Gate, but stopped at Reef" in told
    assert told.count("by way of") == 1


def test_a_job_plan_says_which_stage_the_astrogator_cannot_afford(sphere):
    game.atlas.add("Wreck", 1400, 0, no_anchor=True, **sphere)
    game.ship.add("Squid", at="Rock", astral_speed=100, **sphere)
    game.navigator.add("Ana", rank=4, bonus=70, spell_points=12, **sphere)
    game.job.add("Oil", destination="Wreck", due="5d", pay=2000, **sphere)
    notes = game.job.plan(**sphere).notes
    assert any(n.startswith("Rock → Wreck") and "the astrogator starts with 12" in n for n in notes)


def test_stops_in_open_space_are_read_out_as_miles_to_go_and_kept_as_coordinates(cli):
    trip = "spelljammer jump 2400,-190,0 1711,173,0 --rank 6 --bonus 60" + " --rolled 95" * 3
    text, legs = cli.text(trip), cli(trip)["legs"]
    assert "Leg 1: (2400, -190, 0) → 520 miles out" in text and "At 520 miles out" in text
    assert "Leg 3: 260 miles out → (1711, 173, 0)" in text
    assert legs[0]["destination"] == "(2170.513, -69.095, 0)"
    assert "2170" not in text


def test_a_plot_says_first_if_the_pilot_cannot_power_it():
    trip = {"rank": 4, "miles": 400, "anchor": True, "astral_speed": 100, "pilot_rank": 6}
    short = "The helm takes 6 spell points, and the pilot starts with 5"
    assert game.plot(pilot_points=5, **trip).warning == short
    assert not game.plot(pilot_points=6, **trip).warning
    assert not game.plot(pilot_points=5, fed_by="astrogator", **trip).warning


def test_a_diversion_names_its_plot_once(sphere):
    game.ship.add("Squid", at="Rock", astral_speed=100, **sphere)
    game.navigator.add("Ana", rank=4, bonus=70, **sphere)
    game.jump("900,0,0", stepwise=True, **sphere)
    told = [beat.text for beat in game.divert("Rock", **sphere).story]
    assert "Diverted to Rock: a safe anchor plot, 2 hours, no roll needed." in told


@pytest.mark.parametrize(("has", "is_short"), [(5, True), (6, False)])
def test_a_job_plan_says_if_its_stages_together_outlast_the_pilot(sphere, has, is_short):
    game.ship.add("Squid", at="Rock", astral_speed=100, pilot_rank=6, pilot_points=has, **sphere)
    game.navigator.add("Ana", rank=4, bonus=70, **sphere)
    game.job.add("Oil", origin="Reef", destination="Rock", **sphere)
    short = "The plan takes about 6 of the pilot's spell points, and they have 5."
    assert game.job.plan(**sphere).warnings == ([short] if is_short else [])


def test_a_long_label_widens_the_column_of_the_facts_and_dice_beside_it(cli):
    text = cli.text(
        "spelljammer plot --rank 4 --bonus 70 --miles 180 --astral-speed 100 --consumables 2d"
    )
    for start in (
        "  Consumables left  1 day",
        "  Dice              [d100]",
        "  Spell points      2.7",
    ):
        assert f"\n{start}" in text
