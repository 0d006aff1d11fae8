"""Who a chase's rival is, and its chance of cutting us off, by hand and against real jumps."""

import pytest

import navicomp
from navicomp import d6, ffg, serenity, spelljammer
from navicomp.core.errors import BadInput

RUNS = 150
FFG = {"intellect": 3, "rank": 2, "drive": 2}
SURE = {"skill": "12D", "difficulty": 1}


def hours_to(trip, legs):
    """Return when a trip had flown so many legs, or never."""
    arrivals = [beat for beat in trip.story if beat.kind == "arrival"]
    return arrivals[legs - 1].clock_hours if len(arrivals) >= legs else float("inf")


def assert_agrees(chance, we_jump, they_jump, head_start=0):
    """Check a chance at our first stop against seeded trips."""
    assert 0.1 < chance < 0.9
    wins = 0
    for seed in range(RUNS):
        theirs = they_jump(seed + RUNS)
        wins += theirs.arrived and theirs.elapsed_hours < hours_to(we_jump(seed), 1) - head_start
    assert wins / RUNS == pytest.approx(chance, abs=3.5 * (chance * (1 - chance) / RUNS) ** 0.5)


def test_an_ffg_intercept_agrees_with_real_jumps():
    stop = ffg.chase("Tatooine", "Coruscant", rival_stale=1, head_start=2, **FFG).intercepts[0]
    play = {"retry": True, "policy": "time", **FFG}
    assert_agrees(
        stop.chance,
        lambda seed: ffg.jump("Tatooine", "Coruscant", seed=seed, **play),
        lambda seed: ffg.jump("Tatooine", stop.place, stale=1, seed=seed, **play),
        head_start=2,
    )


def test_a_d6_intercept_agrees_with_real_jumps():
    trip = {"origin": "Tatooine", "destination": "Bespin", "via": "Naboo", "skill": "5D"}
    race = d6.chase(**trip, rival_from="Corellia")
    assert [stop.place for stop in race.intercepts] == ["Naboo", "Bespin"]
    assert race.intercepts[-1].chance == race.rival.first
    assert_agrees(
        race.intercepts[0].chance,
        lambda seed: d6.jump(**trip, seed=seed, retry=True),
        lambda seed: d6.jump("Corellia", "Naboo", skill="5D", seed=seed, retry=True),
    )


@pytest.mark.parametrize("toml", ["", "delay_per_point = 20\none_roll = true"])
def test_a_serenity_intercept_agrees_with_real_jumps(house, toml):
    crew = {"attribute": "d6", "skill": "d4", "house": house(toml)}
    stop = serenity.chase("Ezra", "Athens", rival_from="Ita", **crew).intercepts[0]
    assert_agrees(
        stop.chance,
        lambda seed: serenity.jump("Ezra", "Athens", seed=seed, **crew),
        lambda seed: serenity.jump("Ita", stop.place, seed=seed, **crew),
    )


def test_a_spelljammer_intercept_agrees_with_real_jumps():
    navicomp.campaigns.new("C", system="spelljammer")
    for name, x, y in (("Bral", 0, 0), ("Reef", 180, 0), ("Rock", 360, 0), ("Lair", 180, 180)):
        spelljammer.atlas.add(name, x, y, campaign="C")
    crew = {"rank": 1, "bonus": 50, "astral_speed": 180, "campaign": "C"}
    stop = spelljammer.chase("Bral", "Rock", via="Reef", rival_from="Lair", **crew).intercepts[0]
    play = {"retry": True, "dry_run": True, **crew}
    assert_agrees(
        stop.chance,
        lambda seed: spelljammer.jump("Bral", "Rock", via="Reef", seed=seed, **play),
        lambda seed: spelljammer.jump("Lair", "Reef", seed=seed, **play),
    )


def test_one_figure_for_the_rival_leaves_the_others_like_ours():
    race = ffg.chase("Tatooine", "Bespin", rival_stale=1, rival_rank=3, **FFG)
    alone = ffg.forecast("Tatooine", "Bespin", **FFG | {"stale": 1, "rank": 3}).forecast
    assert float(race.rival.median_hours) == alone.median_hours
    assert 0.4 < race.ship.first < 0.6


def test_our_hours_are_shared_only_from_our_own_start():
    ours = {"origin": "Tatooine", "destination": "Bespin", "hours": 500, **SURE}
    assert d6.chase(**ours, rival_from="Tatooine").headline == "It is always a dead heat"
    assert d6.chase(**ours, rival_from="Corellia").rival.median_hours < 10
    assert d6.chase(**ours, rival_from="Corellia", rival_hours=507).lead_median_hours == 7


def test_a_head_start_is_stated():
    race = d6.chase(hours=10, head_start="1h", rival_delay="1:30", **SURE)
    assert race.headline.endswith("The ship has a head start of 2 hours 30 minutes")
    assert race.intercepts == []


def test_a_rival_leaves_a_hopeless_course_for_one_that_can_succeed():
    navicomp.campaigns.new("C", system="d6")
    trip = {"origin": "Tatooine", "destination": "Coruscant", "skill": "4D", "campaign": "C"}
    path = d6.plot(**trip).legs[0].path
    d6.atlas.hazard(path[len(path) // 2], obstacle=60, campaign="C")
    race = d6.chase(**trip)
    assert d6.plot(**trip).success < 0.001
    assert race.rival.first > 0.9
    assert any("takes another" in note for note in race.notes)


def test_a_rival_that_is_at_a_stop_is_there_first():
    race = d6.chase("Tatooine", "Bespin", via="Naboo", rival_from="Naboo", **SURE)
    assert (race.intercepts[0].chance, race.intercepts[0].way) == (1, "already there")
    assert d6.chase("Tatooine", "Bespin", rival_from="Bespin", **SURE).rival.first == 1


@pytest.fixture
def falcon(cli):
    cli("campaign new C --system d6 --ship Falcon --at Tatooine")
    cli("navigator add Han --skill 12D")
    cli("ship add Slave --at Corellia --npc")
    return cli


def test_a_ship_in_flight_is_chased_to_the_stops_still_ahead(falcon):
    trip = falcon("jump Bespin --via Naboo --difficulty 1 --seed 1 --meanwhile")
    falcon("wait 1d")
    race = falcon("chase --rival Slave --difficulty 1")
    at_naboo = next(beat["clock_hours"] for beat in trip["story"] if beat["kind"] == "arrival")
    assert [(stop["place"], stop["ship_hours"], stop["chance"]) for stop in race["intercepts"]] == [
        ("Naboo", pytest.approx(at_naboo - 24), 0),
        ("Bespin", pytest.approx(trip["clock_hours"] - 24), 1),
    ]
    falcon("wait 2d")
    race = falcon("chase Bespin")
    assert [stop["place"] for stop in race["intercepts"]] == ["Bespin"]
    assert race["rival"]["origin"] == falcon("status")["position"]
    assert falcon("chase --players")["destination"] == "Bespin"


def test_a_paused_trip_is_chased_to_its_destination(falcon):
    falcon("jump Bespin --stepwise")
    assert falcon("chase --rival Slave")["destination"] == "Bespin"


@pytest.mark.parametrize("trip", ["Bespin --via Corellia", "Bespin --extra-hours 9"])
def test_a_paused_trip_keeps_its_course_in_a_chase(falcon, trip):
    before = falcon(f"chase {trip} --rival Slave")
    falcon(f"jump {trip} --stepwise")
    assert falcon("chase --rival Slave")["ship"] == before["ship"]
    assert "plotted afresh" in falcon("chase --rival Slave --drive 3")["notes"][-1]


@pytest.mark.parametrize(
    ("game", "start", "crew", "trip"),
    [
        ("ffg", "Tatooine", "--intellect 3 --rank 2", "Bespin --via Naboo"),
        ("serenity", "Ezra", "--attribute d8 --skill d8", "Athens --via Ariel --rlm 7"),
    ],
)
def test_other_games_keep_their_course_too(cli, game, start, crew, trip):
    cli(f"campaign new C --system {game} --ship Gull --at {start}")
    cli(f"navigator add Kit {crew}")
    before = cli(f"chase {trip}")["ship"]
    cli(f"jump {trip} --stepwise --brisk")
    assert cli("chase")["ship"]["median_hours"] == before["median_hours"]


def test_a_ship_that_was_pulled_out_needs_no_new_roll_in_a_chase(falcon):
    left = falcon("plot Bespin")["hours"] - 5
    falcon("jump Bespin --rolled 30 --drop-out-after 5h")
    for where in ("", "Bespin"):
        ship = falcon(f"chase {where} --rival Slave")["ship"]
        assert (ship["arrives"], ship["median_hours"]) == (1, left)


def test_the_stop_that_a_pulled_out_ship_is_flying_to_can_be_cut_off(falcon):
    falcon("jump Bespin --via Corellia --rolled 30 --drop-out-after 1h")
    race = falcon("chase --rival Slave")
    assert [each["place"] for each in race["intercepts"]] == ["Corellia", "Bespin"]


def test_a_rival_in_flight_arrives_as_it_was_rolled(falcon):
    trip = falcon("jump Bespin --ship Slave --skill 12D --difficulty 1 --seed 1")
    rival = falcon("chase Bespin --rival Slave")["rival"]
    assert (rival["way"], rival["median_hours"]) == ("already on its way", trip["elapsed_hours"])
    assert "no ship called" in falcon.error("chase Bespin --rival Slave --players")
    assert "other than Falcon" in falcon.error("chase Bespin --rival Falcon")


def test_a_hunter_starts_where_and_when_a_port_registered_us(cli):
    cli("campaign new C --system ffg --ship Ghost --at Tatooine")
    cli("navigator add Hera --intellect 4 --rank 3")
    assert "no port has any record" in cli.error("chase Naboo --trail latest")
    cli("exchange")
    cli("wait 10h")
    cli("ship set --at Ryloth")
    cli("exchange")
    cli("wait 5h")
    for options, origin, ago in [
        ("--trail Tatooine", "Tatooine", 15),
        ("--trail latest --rival-delay 7h", "Ryloth", -2),
        ("--trail Tatooine --rival-from Bespin", "Bespin", 15),
    ]:
        rival = cli(f"chase Naboo {options}")["rival"]
        assert (rival["origin"], rival["head_start_hours"]) == (origin, ago)
    assert "Bespin has no record" in cli.error("chase Naboo --trail Bespin")
    assert "not needed" in cli.error("chase Naboo --trail latest --rival-head-start 1")
    with pytest.raises(BadInput, match="Tatooine has no record"):
        ffg.chase("Naboo", trail="Tatooine", campaign="C", players=True)
    cli("undo")
    cli("undo")
    assert cli("chase Naboo --trail latest")["rival"]["origin"] == "Tatooine"


def test_a_ship_whose_trip_is_behind_the_clock_has_that_much_head_start(cli):
    cli("campaign new C --system d6 --ship Gull --at Tatooine")
    cli("navigator add Hera --skill 12D")
    cli("ship add Tern --at Tatooine")
    cli("jump Bespin --stepwise")
    level = cli("chase --rival-from Corellia")
    cli("jump Naboo --ship Tern --hours 5 --rolled 60")
    behind = cli("status")["clock_hours"]
    for more in ("", "--players"):
        race = cli(f"chase --rival-from Corellia {more}")
        assert race["ship"]["head_start_hours"] == behind > 5
        assert race["lead_median_hours"] == pytest.approx(level["lead_median_hours"] + behind)
    assert cli("chase Bespin --ship Tern --rival Gull")["rival"]["head_start_hours"] == behind
    assert "a diversion would set out that much sooner" in " ".join(cli("plot Naboo")["notes"])
    assert "diversion" not in cli.text("plot Bespin --ship Tern")


def test_a_jump_of_several_rolls_cannot_be_cut_off_between_them():
    race = d6.chase("Kessel", "Bespin", via="Naboo", checks=3, skill="8D", rival_drive=1)
    assert [stop.place for stop in race.intercepts] == ["Naboo", "Bespin"]
