"""`job plan` and `job fly` in each game, against forecasts and against play."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations
from math import sqrt

import pytest

from navicomp import BadInput, CampaignError
from navicomp.api.caller import Caller
from navicomp.dice.roller import Rolls
from navicomp.engine import planning, play, preparing
from navicomp.engine.forecast.arrival import span_of
from navicomp.engine.forecast.times import Times
from navicomp.engine.in_flight import apply_effects
from navicomp.engine.job_record import all_jobs, state_of
from navicomp.engine.jobs.calling import stay_in_port
from navicomp.engine.timing import Series

PLAYS = 400


def typical(table, *places):
    """Return the median hours of a trip through some places."""
    origin, *via, destination = places
    return table("plot", origin, destination, via=via, forecast=True).forecast.median_hours


def test_the_order_is_the_best_by_the_forecasts_of_every_order(table):
    here, *others = table.places[:4]
    hours = typical(table, here, *others)
    terms = {
        p: (round(hours * s, 2), fee)
        for p, s, fee in zip(others, (1, 0.6, 0.8), (5, 3, 4), strict=True)
    }
    for place, (due, fee) in terms.items():
        table("job add", place, to=place, due=due, pay=fee)

    with Caller("C").open(table.game) as transaction:
        scene = transaction.scene()
        spans = {ends: span_between(scene, *ends) for ends in permutations([here, *others], 2)}

    def worth(order):
        due, fee = terms[order[-1]]
        times = Times(Series([spans[ends] for ends in pairwise([here, *order])]))
        return fee * times.chance_by(Fraction(str(due))) + (worth(order[:-1]) if order[1:] else 0)

    best = max(worth(order) for size in (1, 2, 3) for order in permutations(others, size))
    plan = table("job plan")
    assert plan.proven and plan.expected_pay == pytest.approx(best, abs=1e-6)
    assert all(other.expected_pay <= plan.expected_pay + 1e-6 for other in plan.other_orders)


def span_between(scene, origin, destination):
    request = scene.game.plot_request.read({"origin": origin, "destination": destination})
    state = preparing.prepare(scene, request)
    return span_of(scene, state, planning.plot(scene, state))[0]


def test_each_chance_is_that_of_seeded_play(table):
    here, a, b, c, *_ = table.places
    if table.game == "spelljammer":
        # She fails most rolls, but needs only a few plots for a stage, so it is quick to play.
        table("navigator set", "Hera", rank=3, bonus=5)
    first, second, third = (typical(table, *ends) for ends in ((here, a), (a, b), (b, c)))
    stay, ready = 3, first + 1e-6
    table("job add", "Spice", origin=a, to=b, ready=ready, due=ready + 3.0001 + second, pay=9)
    table(
        "job add", "Mail", origin=b, to=c, ready=ready, due=ready + 6.0001 + second + third, pay=1
    )
    plan, on_time = table("job plan", stay=stay), Counter()
    assert [stop.place for stop in plan.stops] == [a, b, c]
    with Caller("C").open(table.game) as transaction:
        for seed in range(PLAYS):
            on_time.update(_played(transaction.scene().branch(), plan, stay, seed))
    for job in plan.jobs:
        spread = sqrt(job.chance * (1 - job.chance) / PLAYS)
        assert 0.05 < job.chance < 0.99
        assert on_time[job.name] / PLAYS == pytest.approx(job.chance, abs=4 * spread)


def _played(scene, plan, stay, seed):
    """Fly a plan on a copy of the records, and return the jobs that were on time."""
    # An FFG forecast takes the symbols to be spent on time, which a jump does only if told to.
    options = {"policy": "time"} if scene.game.name == "ffg" else {}
    for number, stop in enumerate(plan.stops):
        request = scene.game.plot_request.read(options | {"destination": stop.place})
        rolls = Rolls(seed * 10 + number, [])
        flight = play.set_out(scene, preparing.prepare(scene, request), number, rolls)
        flight.voyage.retry = True
        play.play(flight)
        if any(log.ending != "arrived" for log in flight.logs):
            break
        apply_effects(scene, flight.effects)
        scene.move_ship(scene.chart.find(stop.place))
        scene.now = max(flight.voyage.now, stop.wait_until_hours or 0) + stay
        stay_in_port(scene, flight.voyage.now)
    return [job["name"] for job in all_jobs(scene.records).values() if state_of(job) == "delivered"]


def test_jobs_that_do_not_pay_their_way_are_left_out_with_the_reason(d6):
    d6("job add", "Old", to="Naboo", due="1h", pay=50)
    d6("wait", "2h")
    d6("job add", "Rich", to="Naboo", due=typical(d6, "Tatooine", "Naboo") + 1, pay=9000)
    d6("job add", "Poor", to="Kamino", due=typical(d6, "Tatooine", "Kamino") + 1, pay=10)
    d6("job add", "Hopeless", to="Kamino", due="1 min", pay=9999)
    d6("job add", "Free", to="Ryloth", pay=0)
    plan = d6("job plan", stay="30d")
    assert [job.name for job in plan.jobs] == ["Rich"]
    assert plan.expected_pay == pytest.approx(
        9000 * d6("plot", "Naboo", deadline=str(plan.jobs[0].due_hours - 2)).deadline.chance
    )
    assert {job.name: job.reason for job in plan.left_out} == {
        "Poor": "It would cost the other jobs more than it pays",
        "Hopeless": "It cannot be there in time",
        "Old": "It is overdue",
        "Free": "It pays nothing",
    }
    assert [stop.place for stop in plan.other_orders[0].stops] == ["Kamino"]


@pytest.mark.parametrize("prefer", ["standard", "fastest", "safest"])
def test_a_stage_is_the_course_that_a_plot_with_the_same_options_gives(table, prefer):
    *_, avoided, place = table.places
    table("job add", "Spice", to=place, pay=5)
    table("job add", "Mail", to=avoided, pay=5)
    options = {"prefer": prefer, "avoid": avoided}
    plan, course = table("job plan", **options), table("plot", place, forecast=True, **options)
    assert [stop.way for stop in plan.stops] == [course.way]
    assert plan.finish_hours == pytest.approx(course.forecast.mean_hours)
    assert plan.left_out[0].reason == "Its place is to be avoided"


def test_with_nothing_to_lose_the_earliest_finish_wins(ffg):
    here, *others = ffg.places[:4]
    for place in others:
        ffg("job add", place, to=place)

    def hours(order):
        plots = (ffg("plot", *ends, forecast=True) for ends in pairwise([here, *order]))
        return sum(plot.forecast.mean_hours for plot in plots)

    plan = ffg("job plan")
    assert plan.finish_hours == pytest.approx(min(map(hours, permutations(others))))
    assert len(plan.jobs) == 3


def test_flying_each_first_stage_in_turn_does_the_jobs(table):
    here, a, b, *_ = table.places
    table("job add", "Spice", origin=here, to=a, ready="2d", due="300d", pay=5)
    table("job add", "Mail", origin=a, to=b, ready="2d", due="300d", pay=5)
    with pytest.raises(CampaignError, match="begins by waiting"):
        table("job fly", meanwhile=True)
    assert "Waited 2 days" in table("job fly", seed=1, retry=True).notes[0]
    assert table("job plan").first_stage == {"destination": b, "course": table("plot", b).id}
    table("job fly", seed=1, retry=True)
    assert set(table.states().values()) == {"delivered"}
    with pytest.raises(CampaignError, match="nothing to fly"):
        table("job fly")


def test_a_plan_starts_when_a_trip_in_flight_ends(d6):
    d6("job add", "Spice", origin="Ryloth", to="Naboo", due="9d", pay=5)
    d6.fly("Ryloth", meanwhile=True, rolled=60)
    plan = d6("job plan")
    assert [stop.place for stop in plan.stops] == ["Naboo"]
    assert plan.jobs[0].chance == pytest.approx(d6("plot", "Naboo").deadline.chance)


def test_a_plan_takes_twelve_jobs_and_says_that_it_is_not_proven(d6):
    for number in range(12):
        a, b = list(permutations(d6.places, 2))[number + 4]
        d6("job add", f"Job {number}", origin=a, to=b, due=f"{10 + 2 * number}d", pay=100 + number)
    plan = d6("job plan")
    assert plan.proven == all("not proven best" not in note for note in plan.notes)
    assert plan.expected_pay == pytest.approx(sum(job.pay * job.chance for job in plan.jobs))
    d6("job add", "One more", to="Naboo")
    with pytest.raises(BadInput, match="at most 12 jobs"):
        d6("job plan")
