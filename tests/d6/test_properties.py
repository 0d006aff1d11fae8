"""What must hold of any trip on the bundled atlas, tried on seeded ones."""

from random import Random

import pytest

from navicomp import d6

WORLDS = [
    *("Coruscant", "Corellia", "Tatooine", "Naboo", "Hoth", "Bespin", "Endor", "Geonosis"),
    *("Ryloth", "Kessel", "Formos", "Nal Hutta", "Kashyyyk", "Mandalore", "Byss", "Sullust"),
]
COURSES = [
    {},
    {"prefer": "fastest"},
    {"save_hours": 6},
    {"extra_hours": 9},
    {"checks": 2, "drive": 2},
    {"scout": True},
    {"skill": "1D", "prefer": "safest"},
    {"skill": "5D", "chance": 80},
]


@pytest.mark.parametrize("seed", range(48))
def test_no_mishap_shortens_a_trip(seed):
    random = Random(seed)
    ends, options = random.sample(WORLDS, 2), COURSES[seed % len(COURSES)] | {"backup": 2}
    course = d6.plot(*ends, **options)
    at = random.randrange(len(course.legs))
    rolled = [200] * at + [course.legs[at].difficulty - 1] + [200] * 40
    mishap = random.choice([2, 3, 5, 7, 7, 9, 10, 12])
    then = [f"mishap={mishap}", f"point={random.choice([1, 35, 80, 100])}"]
    trip = d6.jump(*ends, rolled=rolled, follow_up=then, seed=seed, **options)
    assert trip.arrived and len(trip.mishaps) == 1
    assert trip.hours >= course.hours - 1e-5


@pytest.mark.parametrize("rules", ["", "data_required = true", "downloads_age = true"])
def test_no_purchase_or_better_navigator_lowers_the_chance(cli, campaign, house, rules):
    random, rulebook = Random(len(rules)), house(rules)
    for destination in ("Bespin", "Naboo", "Corellia"):
        cli(f"d6 jump Tatooine {destination} --rolled 99")
        cli(f"wait {random.randint(1, 40)}d")
        trip = {"campaign": campaign, "house": rulebook, "stored_data": not rules}
        before = d6.plot("Tatooine", destination, **trip)
        cli(f"d6 data Tatooine {destination} --source port")
        assert d6.plot("Tatooine", destination, **trip).success >= before.success
        skills = ("3D", "3D+2", "4D", "6D+1", "9D")
        chances = [d6.plot("Tatooine", destination, skill=code, **trip).success for code in skills]
        assert chances == sorted(chances)


@pytest.mark.parametrize("seed", range(20))
def test_no_stops_at_charted_worlds_beat_the_fastest_course(seed):
    random = Random(seed)
    a, b, *others = random.sample(WORLDS, len(WORLDS))
    fastest = d6.plot(a, b, prefer="fastest")
    own = [leg.destination for leg in fastest.legs[:-1] if leg.hop.part == leg.hop.parts]
    assert d6.plot(a, b, via=own).hours == fastest.hours
    for via in [*([world] for world in others[:6]), others[6:8], [*own[:-1], others[8]]]:
        assert d6.plot(a, b, via=list(dict.fromkeys(via))).hours >= fastest.hours
