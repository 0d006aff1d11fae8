"""What no table needs is refused at once, and what is just inside a limit is answered."""

import subprocess
import sys
from functools import partial

import pytest

import navicomp
from navicomp import BadInput


def table(tmp_path, header, rows):
    (file := tmp_path / "places.csv").write_text("\n".join([header, *rows]))
    return file


def test_a_verse_holds_fifty_skyplexes(tmp_path):
    navicomp.campaigns.new("Verse", system="serenity")
    atlas, verse = navicomp.serenity.atlas, {"campaign": "Verse"}
    bundled = atlas.near("Ariel", skyplex=True, **verse).total
    rows = [f"Station {n},Skyplex,{100 + n},NW" for n in range(50 - bundled)]
    atlas.import_(table(tmp_path, "name,zone,value,quadrants", rows), **verse)
    with pytest.raises(BadInput, match="at most 50 Skyplexes, and that makes 51"):
        atlas.add("One more", "Skyplex", 300, **verse)
    assert atlas.add("A moon", "NW", 300, **verse).headline.startswith("Added")


def test_a_huge_galaxy_allows_two_stops_and_only_small_standard_plans(tmp_path):
    navicomp.campaigns.new("Huge", system="ffg")
    rows = [f"World {n},{'KLMN'[n % 4]}-{10 + n % 5}" for n in range(10_001)]
    navicomp.ffg.atlas.import_(table(tmp_path, "name,grid", rows), replace=True, campaign="Huge")
    start, end, *stops = (f"World {n}" for n in range(8))
    assert navicomp.ffg.plot(start, end, via=stops[:2], campaign="Huge").checks == 3
    for command in (navicomp.ffg.plot, navicomp.ffg.jump):
        with pytest.raises(BadInput, match="at most 2 stops") as refusal:
            command(start, end, via=stops[:3], campaign="Huge")
        assert refusal.value.field == "via"
    crews = {"intellect": 3, "rival_intellect": 3, "prefer": "fastest", "campaign": "Huge"}
    race = navicomp.ffg.chase(start, "World 19", via=["World 4", "World 15"], **crews)
    assert len(race.intercepts) == 3 and "first 2 stops" in race.notes[-1]
    navicomp.ffg.job.add("Mail", to=end, campaign="Huge")
    plan = partial(navicomp.ffg.job.plan, origin=start, intellect=3, campaign="Huge")
    assert plan().stops[0].place == end
    with pytest.raises(BadInput, match="standard in a plan for jobs on a chart of over 6,000"):
        plan(prefer="safest")
    for stop in stops[:3]:
        navicomp.ffg.job.add(f"Cargo for {stop}", to=stop, campaign="Huge")
    assert len(plan().jobs) == 4
    navicomp.ffg.job.add("One more", to=end, campaign="Huge")
    with pytest.raises(BadInput, match="at most 4 jobs on a chart this large, and there are 5"):
        plan()
    for number in range(20):
        navicomp.ffg.atlas.hazard(f"World {100 + number}", campaign="Huge")
    with pytest.raises(BadInput, match="at most 20 hazards on a chart this large"):
        navicomp.ffg.atlas.hazard("World 200", campaign="Huge")


def test_a_large_import_is_refused_while_there_are_too_many_hazards_for_it(tmp_path):
    navicomp.campaigns.new("Perils", system="d6")
    atlas, perils = navicomp.d6.atlas, {"campaign": "Perils"}
    for row in range(1, 22):
        atlas.hazard(f"B-{row}", name=f"Storm {row}", **perils)
    worlds = table(tmp_path, "name,grid", (f"World {n},K-{10 + n % 5}" for n in range(6_000)))
    with pytest.raises(BadInput, match="at most 20 hazards, and this campaign has 21"):
        atlas.import_(worlds, **perils)
    atlas.remove("Storm 1", **perils)
    assert "6,000 new" in atlas.import_(worlds, **perils).headline


def test_a_plan_among_over_twenty_hazards_takes_only_standard_courses():
    navicomp.campaigns.new("Perils", system="ffg", at="Tatooine")
    navicomp.ffg.job.add("Mail", to="Naboo", campaign="Perils")
    plan = partial(navicomp.ffg.job.plan, intellect=3, campaign="Perils")
    for number in range(21):
        navicomp.ffg.atlas.hazard(
            "Hoth", name=f"Storm {number}", until=number + 1, campaign="Perils"
        )
    assert plan().stops[0].place == "Naboo"
    with pytest.raises(BadInput, match="standard in a plan for jobs among over 20 hazards"):
        plan(prefer="safest")
    navicomp.wait(1, campaign="Perils")
    assert plan(prefer="safest").stops[0].place == "Naboo"


def test_an_ffg_forecast_takes_20_dice_and_34_jumps():
    hard = {"squares": 3, "intellect": 10, "rank": 10, "upgrade": 10}
    assert navicomp.ffg.forecast(difficulty=10, jumps=34, **hard).forecast.arrives == 1
    for more, cause in (({"jumps": 35}, "34 drop-outs"), ({"difficulty": 11}, "one has 21")):
        with pytest.raises(BadInput, match=cause):
            navicomp.ffg.forecast(**hard, **more)
        assert navicomp.ffg.plot(**hard, **more).success > 0


def test_a_campaign_holds_a_hundred_hazards():
    navicomp.campaigns.new("Perils", system="ffg")
    hazard = partial(navicomp.ffg.atlas.hazard, "Hoth", campaign="Perils")
    for number in range(100):
        hazard(name=f"Storm {number}")
    with pytest.raises(BadInput, match="at most 100 hazards"):
        hazard(name="One more")
    assert hazard(name="Storm 7", obstacle=2).headline.startswith("Changed")


def test_a_trip_with_stops_has_at_most_ten_jumps_a_leg():
    assert navicomp.ffg.plot("Hoth", "Naboo", jumps=100).legs[0].jumps == 100
    assert navicomp.ffg.plot("Hoth", "Naboo", via="Bespin", jumps=10).legs[0].jumps == 10
    with pytest.raises(BadInput, match="at most 10 on a trip with stops"):
        navicomp.ffg.jump("Hoth", "Naboo", via="Bespin", jumps=11, intellect=3)


def to_and_fro(times):
    """The options for scouting between two worlds that are 12 squares, and so 12 rolls, apart."""
    *via, destination = (["Yavin", "Hoth"] * times)[:times]
    return {"origin": "Hoth", "destination": destination, "via": via, "scout": True, "skill": "5D"}


def test_a_trip_has_at_most_250_legs():
    assert navicomp.d6.plot(**to_and_fro(20)).checks == 240
    with pytest.raises(BadInput, match="over 250 legs"):
        navicomp.d6.plot(**to_and_fro(21))


def test_the_gm_can_set_a_hundred_d6_checks_on_a_trip(cli):
    trip = "Hoth Naboo --via Bespin --skill 5D --checks"
    assert cli(f"d6 forecast {trip} 50")["checks"] == 100
    assert "--checks: makes a trip of over 100 checks" in cli.error(f"d6 plot {trip} 51")


def test_a_d6_forecast_takes_a_hundred_checks():
    with pytest.raises(BadInput, match="at most 100 checks, and this trip has 108"):
        navicomp.d6.forecast(**to_and_fro(9))
    assert navicomp.d6.plot(**to_and_fro(9), consumables="1d").checks == 108


def test_a_chase_lists_the_first_eight_stops_and_the_destination():
    stops = ["Ariel", "Osiris", "Boros", "Sihnon", "Londinum", "Santo", "Hera", "Paquin"]
    trip = {"attribute": "d8", "rival_speed": 5, "rlm": 6}
    for via, is_cut in ((stops, False), ([*stops, "Bernadette"], True)):
        race = navicomp.serenity.chase("Persephone", "Bellerophon", via=via, **trip)
        assert [each.place for each in race.intercepts] == [*stops, "Bellerophon"]
        assert any("first 8 stops" in note for note in race.notes) == is_cut


def test_no_command_but_a_trips_own_is_loaded_for_a_plot():
    code = (
        "import sys; from navicomp.cli.main import main; main(sys.argv[1:]);"
        "print(*sys.modules, file=sys.stderr)"
    )
    for words in ("ffg plot Hoth Naboo", "d6 plot Hoth Naboo", "serenity plot Ezra Athens"):
        command = [sys.executable, "-c", code, *words.split()]
        loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
        assert "navicomp.api.plot" in loaded
        assert not {"navicomp.api.command_list", "navicomp.atlas.files", "numpy"} & set(loaded)


def test_a_trip_of_twenty_stops_says_that_it_tries_less_advice():
    def forecast(stops):
        via = (["Yavin", "Hoth"] * 10)[:stops]
        return navicomp.d6.forecast("Hoth", "Naboo", via=via, skill="9D", damage="light")

    few, many = forecast(5), forecast(20)
    assert "Repair the ship" in [each.action for each in few.advice]
    assert "untried" not in str(few.notes)
    assert 0 < len(many.advice) <= 3 and "4 pieces of advice went untried" in str(many.notes)


def test_hazards_in_the_way_leave_less_advice_to_try_in_a_large_galaxy(tmp_path):
    navicomp.campaigns.new("Large", system="d6")
    rows = [f"World {n},{'ABCDEFGHIJKLMNOPQRST'[n % 20]}-{1 + n // 20 % 19}" for n in range(9000)]
    navicomp.d6.atlas.import_(table(tmp_path, "name,grid", rows), replace=True, campaign="Large")
    stops = ["World 119", "World 100", "World 119", "World 100"]
    trip = {"via": stops, "skill": "9D", "damage": "light", "campaign": "Large"}
    assert "untried" not in str(navicomp.d6.forecast("World 100", "World 119", **trip).notes)
    for square in ("E-6", "K-6", "P-6"):
        navicomp.d6.atlas.hazard(square, until="900d", campaign="Large")
    assert "untried" in str(navicomp.d6.forecast("World 100", "World 119", **trip).notes)


def test_hazards_in_the_way_leave_less_advice_to_try_on_a_jump_of_sixty_rolls():
    navicomp.campaigns.new("Perils", system="d6")
    trip = {"skill": "9D", "damage": "light", "campaign": "Perils"}
    forecast = partial(navicomp.d6.forecast, "Hoth", "Coruscant", **trip)
    assert "untried" not in str(forecast(checks=60).notes)
    for world in ("Harrin", "Denon", "Devaron"):
        navicomp.d6.atlas.hazard(world, until="900d", campaign="Perils")
    assert "untried" in str(forecast(checks=60).notes)
    assert "untried" not in str(forecast(checks=5).notes)


def test_the_two_sides_of_a_chase_share_twenty_stops():
    def race(ours, theirs):
        via = ["Yavin", "Hoth"] * 10
        return navicomp.d6.chase(
            "Hoth", "Naboo", via=via[:ours], rival_via=via[:theirs], skill="9D"
        )

    assert race(12, 8).destination == "Naboo"
    with pytest.raises(BadInput, match="at most 20 stops between them"):
        race(12, 9)


def test_no_d6_course_is_offered_that_has_too_many_checks_to_forecast():
    def listed(checks):
        plot = navicomp.d6.plot("Tatooine", "Coruscant", skill="20D", checks=checks, deadline="9d")
        return sorted(each.checks for each in (plot, *plot.alternatives))

    assert listed(50) == [50, 100]
    assert listed(51) == [51]
