"""Rolling a jump: the three outcomes, points, every mishap, and the way on from one."""

import pytest

from navicomp import d6
from navicomp.core.errors import BadInput


def jump(*rolled, then=(), **options):
    trip = {"hours": 20, "difficulty": 15, "seed": 1} | options
    return d6.jump(rolled=list(rolled), follow_up=list(then), **trip)


def story(trip):
    return "\n".join(beat.text for beat in trip.story)


@pytest.mark.parametrize(
    ("total", "outcome"), [(15, "success"), (14, "mishap"), (6, "mishap"), (5, "no_jump")]
)
def test_outcomes(total, outcome):
    assert jump(total).outcome == outcome


def test_each_retry_costs_the_calculation_again():
    stopped, retried = jump(1), jump(1, 2, 15)
    assert (stopped.ending, stopped.elapsed_hours) == ("stopped", 0.5)
    assert (retried.outcome, retried.hours, retried.elapsed_hours) == ("success", 20, 21.5)


def test_hasty_entry_rolls_each_round_until_the_ship_is_away():
    typed = jump(5, 20, 30, hasty=True)
    assert (typed.elapsed_hours - 20) * 3600 == 15
    assert "round 3" in story(typed)
    trips = [jump(hasty=True, skill="4D", seed=seed) for seed in range(10)]
    assert all(trip.outcome != "no_jump" for trip in trips)


def test_a_hopeless_jump_ends(house):
    trip = jump(hasty=True, skill="1D", house=house('wild_die = "off"'))
    assert (trip.outcome, trip.ending) == ("no_jump", "stopped")


def test_a_seed_repeats_and_a_complication_is_told():
    assert story(jump(skill="4D", seed=7)) == story(jump(skill="4D", seed=7))
    assert "complication" in story(jump("17!"))


def test_character_points_after_the_roll_are_spent_only_as_needed():
    one = jump(14, points_after=2)
    assert (one.outcome, one.character_points) == ("success", 1)
    assert jump(15, points_after=2).character_points == 0
    typed = jump(4, then=["character-point=3", "character-point=8"])
    assert (typed.outcome, typed.character_points) == ("success", 2)
    capped = jump(1, then=["character-point=1"] * 2, character_points=1)
    assert (capped.outcome, capped.character_points) == ("no_jump", 2)


def test_points_that_do_not_combine():
    assert jump(15, force_point=True).force_points == 1
    with pytest.raises(BadInput, match="Force Point"):
        jump(9, force_point=True, points_after=1)
    with pytest.raises(BadInput, match="at most 2"):
        jump(9, character_points=2, points_after=1)


@pytest.mark.parametrize(
    ("mishap", "rolls", "arrives"),
    [
        ("drive-damaged", [2], False),
        ("radiation", [3, 4], True),
        ("cut-out", [5, 6], False),
        ("off-course", [7, 8], False),
        ("mynocks", [9], True),
        ("malfunction", [10, 11], True),
        ("collision", [12], False),
    ],
)
def test_the_mishap_table(mishap, rolls, arrives):
    for roll in rolls:
        trip = jump(12, then=[f"mishap={roll}"])
        assert (trip.outcome, trip.mishaps, trip.arrived) == ("mishap", (mishap,), arrives)


def test_radiation_is_a_die_of_hours_for_each_point_missed():
    assert jump(12, then=[3, 18], drive=2).hours == 40 + 18
    for impossible in (2, 19):
        with pytest.raises(BadInput, match="3 to 18"):
            jump(12, then=[3, impossible])


def test_mynocks_slow_a_trip_once_and_a_micro_jump_never(house):
    then = ["mishap=9", "mynocks=2", "mynocks=5"]
    assert jump(15, 14, 15, then=then, checks=3).hours == 20 + 2 * 24
    assert jump(14, 14, then=[9, 2, 9], checks=2, mynocks=True).hours == 20 + 2 * 24
    assert jump(14, 15, then=[5, 50, 2], mynocks=True).hours == 20 + 2 * 24
    assert jump(15, micro=True, hours=1, mynocks=True).hours == 1
    each_roll = house('mynock_delay = "each-roll"')
    assert jump(15, 14, 15, then=then, checks=3, house=each_roll).hours == 20 + 7 * 24
    assert jump(15, then=["mynocks=1"], mynocks=True).hours == 44


def test_a_malfunction_can_make_later_legs_harder():
    then = ["mishap=10", "systems=4"]
    harmless = jump(14, 30, then=then, checks=2)
    assert "4, of the GM's choosing" in story(harmless)
    assert harmless.legs[1].difficulty == 15
    assert jump(14, 30, then=then, checks=2, mishap_damage="heavy").legs[1].difficulty == 25
    milder = jump(20, 30, then=then, checks=2, damage="heavy", mishap_damage="light")
    assert milder.legs[1].difficulty == 25


def test_a_collision_is_ten_dice_of_damage():
    trip = jump(14, then=["mishap=12", "point=25", "collision=60"])
    assert (trip.hours, trip.ending) == (5, "astray")
    assert "(10d6): 60" in story(trip)


@pytest.mark.parametrize(("start", "base"), [("planned-stop", 15), ("no-starport", 31)])
def test_after_a_cut_out_the_rest_takes_a_day_to_calculate(house, start, base):
    options = {"difficulty": None, "to_port": "stellar", "house": house(f'lost_start = "{start}"')}
    trip = jump(30, 40, then=["mishap=5", "point=25"], hasty=True, drive=2, **options)
    rest = trip.legs[1]
    assert (rest.hours, rest.difficulty, rest.calculation_hours) == (30, base + 2, 24)
    assert (trip.arrived, trip.hours, trip.outcome) == (True, 40, "mishap")
    assert "recalibrated" in story(trip)


def test_a_damaged_drive_strands_the_ship_unless_it_has_a_backup():
    then = ["mishap=2", "point=50"]
    stranded = jump(14, 40, then=then)
    assert (stranded.ending, len(stranded.legs)) == ("stopped", 1)
    assert "15 (Moderate)" in story(stranded)
    assert jump(14, 40, then=then, backup=12).hours == 10 + 120


def named(*rolled, **options):
    return jump(*rolled, **{"hours": None, "origin": "Tatooine", "destination": "Bespin"} | options)


def test_a_lost_ship_pays_one_day_whatever_its_haste_and_its_retries():
    assert jump(1, 1, 15, lost=True).elapsed_hours == 24 + 0.5 + 0.5 + 20
    assert jump(30, lost=True, hasty=True).elapsed_hours == 24 + 20
    assert (jump(1, 30, lost=True, hasty=True).elapsed_hours - 44) * 3600 == 5


def test_a_cut_out_leaves_the_rest_of_the_jump():
    rest = named(14, 40, then=[5, 75]).legs[1]
    assert rest.origin.startswith("Deep space") and rest.hours == 4


def test_a_wrong_system_is_the_nearest_known_world_off_the_course(cli, galaxy):
    worlds = ["Ana,A-1,,,", "Bex,E-1,,,", "Cor,I-1,,,", "Dov,E-2,,,", "Eri,E-4,,,", "Fen,Z-9,,,"]
    name = galaxy(worlds, {"Trunk": ("major", ["Ana", "Bex", "Cor"])})
    trip = {"origin": "Ana", "destination": "Cor", "then": [7, 50], "dry_run": True}

    def way_on(**options):
        rest = named(14, 40, campaign=name, **trip, **options).legs[1]
        return rest.origin, rest.hours

    assert way_on() == ("Dov", 48 + 30)
    cli("atlas hide Dov")
    assert way_on() == ("Eri", 48 + 30)
    assert way_on(wrong_system="Dov") == ("Dov", 48 + 30)
    assert way_on(wrong_system="Fen") == ("Fen", 48 + 30)
    with pytest.raises(BadInput, match="bound"):
        way_on(wrong_system="Cor")


def test_a_gravity_well_pulls_the_ship_out_and_it_must_find_its_position():
    pulled = named(15, gravity_well=25)
    assert (pulled.ending, pulled.outcome, pulled.hours) == ("astray", "success", 4)
    assert "gravity well" in pulled.headline and pulled.next_trip["lost"]
    whole = named(15, 15, gravity_well=25)
    assert (whole.arrived, whole.hours, whole.legs[1].calculation_hours) == (True, 16, 24)


def test_the_new_course_keeps_the_stops_still_ahead():
    trip = named(15, 14, 60, 60, then=[5, 50], via=["Alderaan", "Corellia"])
    assert [leg.destination for leg in trip.legs] == ["Alderaan", "Corellia", "Corellia", "Bespin"]
    assert [leg.hours for leg in trip.legs] == [7, 6, 3, 6]
    assert [leg.calculation_hours == 24 for leg in trip.legs] == [False, False, True, False]


def test_a_hasty_hop_chain_is_planned_again_without_haste():
    options = {"origin": "Byss", "destination": "Ryloth", "prefer": "fastest", "hasty": True}
    trip = named(29, *[99] * 5, then=[5, 10], avoid="Denon", **options)
    assert trip.arrived and len(trip.legs) > 2
    assert trip.legs[1].calculation_hours == 24
    assert all("Hasty" not in line.label for leg in trip.legs[1:] for line in leg.working)
    assert all("denon" not in leg.path for leg in trip.legs)


def test_a_run_carries_on_from_the_roll_that_went_wrong():
    trip = jump(25, 25, 20, 25, 25, 25, then=[5, 50], run="kessel", difficulty=None)
    assert [leg.difficulty for leg in trip.legs] == [25] * 6
    assert trip.legs[-1].way == "the Kessel Run, roll 3 of 3"
    assert (trip.arrived, trip.hours) == (True, 20)


def test_stepwise_questions_come_in_order():
    answers, asked = ["9", "yes", "2", "no", "12", "40", "33", "light", "yes", "60"], []
    for at in range(len(answers)):
        asked.append(jump(stepwise=True, answer=answers[:at]).question.name)
    points = ["character-point"] * 3
    assert asked == ["check", *points, "mishap", "point", "collision", "damage", "retry", "check"]
    assert jump(stepwise=True, answer=answers).legs[1].difficulty == 15 + 5


def test_a_house_mishap_table_says_so(house):
    trip = jump(14, then=[3], house=house("mishaps.drive-damaged = 3"))
    assert trip.mishaps == ("drive-damaged",)
    assert "(house rule)" in story(trip)
