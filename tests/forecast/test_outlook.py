"""Deadlines, advice and chases, on cases worked by hand."""

import pytest

import navicomp
from navicomp import d6, ffg, serenity


def test_a_deadline_counts_the_rlms_that_make_it():
    # Ariel to Osiris is D 28: at Speed 4, seven hours for each point of an RLM from 5 to 10.
    course = serenity.plot("Ariel", "Osiris", deadline="2d 8h", confidence=50)
    assert course.deadline.chance == pytest.approx(4 / 6)
    assert course.deadline.leave_within_hours == 56 - 49
    seen = course.forecast
    assert (seen.p10_hours, seen.median_hours, seen.p90_hours) == (35, 49, 70)
    assert sum(bar.chance for bar in seen.bars) == pytest.approx(1)


def test_a_deadline_can_be_a_campaign_date():
    navicomp.campaigns.new("C", system="serenity", date="2518-03-01", at="Ariel")
    navicomp.wait("1d", campaign="C")
    deadline = serenity.plot("Osiris", deadline="2518-03-05", campaign="C").deadline
    assert (deadline.hours, deadline.chance, deadline.leave_by) == (72, 1, "2518-03-02 02:00")
    with pytest.raises(navicomp.BadInput, match="has passed"):
        serenity.plot("Osiris", deadline="2518-03-01", campaign="C")


def test_the_course_most_likely_to_make_it_is_named():
    course = d6.plot("Coruscant", "Tatooine", skill="6D", deadline="300h")
    best = max(course.alternatives, key=lambda other: other.deadline.chance)
    assert course.deadline.chance == 0 < best.deadline.chance
    assert course.deadline.best_course == best.number


def test_advice_is_ranked_and_does_what_it_says():
    trip = {"squares": 6, "intellect": 3, "rank": 1, "stale": 2, "depart": "orbit"}
    advice = ffg.forecast(**trip).advice
    gains = [round(each.success_gain, 4) for each in advice]
    assert len(advice) > 2
    assert gains == sorted(gains, reverse=True)
    for each in advice:
        assert ffg.plot(**trip | each.options).success == each.success


def test_a_forecast_without_a_navigator_says_what_it_needs():
    with pytest.raises(navicomp.BadInput, match="`skill`"):
        d6.plot(hours=10, deadline="20h")


def test_a_chase_between_sure_jumps_is_decided_by_drive_and_head_start():
    sure = {"hours": 10, "difficulty": 1, "skill": "3D", "rival_drive": 2}
    race = d6.chase(**sure, rival_head_start="4h")
    assert (race.ship.first, race.rival.first, race.lead_median_hours) == (1, 0, 6)
    assert d6.chase(**sure, rival_head_start="10h").tie == 1


def test_the_chances_of_a_chase_add_up():
    race = d6.chase("Tatooine", "Bespin", skill="3D", rival_skill="4D", rival_from="Corellia")
    assert race.ship.first + race.rival.first + race.tie + race.neither == pytest.approx(1)
    assert race.neither > 0
    assert race.rival.origin == "Corellia"


def test_a_campaign_ship_races_from_where_it_is_with_its_own_drive():
    navicomp.campaigns.new("C", system="d6", ship="Falcon", at="Tatooine")
    d6.ship.add("Slave I", at="Corellia", drive=2, npc=True, campaign="C")
    race = d6.chase("Bespin", rival="slave i", skill="9D", difficulty=1, campaign="C")
    assert (race.rival.name, race.rival.origin, race.rival.first) == ("Slave I", "Corellia", 1)


def test_under_fire_the_chance_of_being_away_grows_by_the_round():
    course = d6.plot(hours=5, difficulty=12, hasty=True, skill="4D", forecast=True)
    stuck = course.legs[0].odds.no_jump
    assert course.forecast.away_by_round[:3] == pytest.approx([1 - stuck**n for n in (1, 2, 3)])
