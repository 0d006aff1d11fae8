"""Plans with too many places for every trip between them to be plotted."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest
from jobs.test_plan import span_between
from jobs.test_search import Puzzle

from navicomp.api.caller import Caller
from navicomp.engine.forecast.times import Times
from navicomp.engine.jobs.estimates import good_orders
from navicomp.engine.jobs.search import best_orders
from navicomp.engine.jobs.stages import Outline
from navicomp.engine.timing import Series


@pytest.mark.parametrize("seed", range(6))
def test_estimates_that_are_out_by_a_steady_factor_find_as_good_an_order(seed):
    puzzle = Puzzle(seed, jobs=10, places=40)
    every_trip, estimated = puzzle.problem(), puzzle.problem()

    def outline(a, b):
        trip = every_trip.time(a, b)
        return Outline(3 * trip.mean, trip.mass**4)

    best = best_orders(every_trip, 1).orders[0]
    orders, proven = good_orders(estimated, outline, 1)
    assert not proven and len(estimated.first_trips) < len(estimated.pairs) / 2
    assert orders[0].value >= 0.97 * best.value
    assert orders[0].value == every_trip.rate(orders[0].order).value


def test_each_chance_is_that_of_a_forecast_of_the_whole_order(table):
    dice = random.Random(4)
    for number in range(20) if table.game == "spelljammer" else ():
        table("atlas add", f"Rock {number}", dice.randint(0, 3000), dice.randint(0, 3000))
    near = table("atlas near", limit=60).places
    places, usual = dice.sample([place.name for place in near], 18), near[-1].hours
    for number, (origin, to) in enumerate(zip(places[::2], places[1::2], strict=True)):
        due = round(usual * dice.uniform(3, 10))
        table("job add", f"Job {number}", origin=origin, to=to, due=due, pay=100)

    plan = table("job plan")
    assert not plan.proven and len(plan.jobs) >= 3
    assert len(plan.jobs) + len(plan.left_out) == 9
    stops = [table.places[0], *(stop.place for stop in plan.stops)]
    with Caller("C").open(table.game) as transaction:
        spans = [span_between(transaction.scene(), *ends) for ends in pairwise(stops)]
    jobs = {job.name: job for job in plan.jobs}
    for flown, stop in enumerate(plan.stops, 1):
        for job in map(jobs.get, stop.deliver):
            chance = Times(Series(spans[:flown])).chance_by(Fraction(job.due_hours))
            assert job.chance == pytest.approx(chance, abs=1e-3)


def test_a_job_that_turns_out_too_late_does_not_spoil_the_order_that_picked_it_up(d6):
    d6("ship set", at="Taris")
    for job in (
        "Naos/Tion/1882/1800",
        "Barseg/Listehol/2395/400",
        "Sluis Van/Endor/977/1900",
        "Anaxes/Abafar/2454/900",
        "Cerea/Radnor/2902/2000",
        "Nimban/Lannik/2995/300",
        "Skako/Sarapin/1926/1100",
        "Ithor/Generis/568/1200",
        "Sriluur/Aleen/1866/900",
        "Euceron/Lok/2010/400",
        "Terephon/Cyrillia/994/1000",
        "Salliche/Vandor/586/200",
    ):
        origin, to, due, pay = job.split("/")
        d6("job add", f"For {to}", origin=origin, to=to, due=due, pay=pay)
    plan = d6("job plan")
    # Without such orders, the best that the search finds pays under 6,000.
    assert plan.expected_pay > 7000
    assert all(stop.pick_up or stop.deliver for stop in plan.stops)


def test_a_plan_takes_no_figure_of_a_single_route(d6, cli):
    assert "--checks" in cli.error("d6 job plan --checks 3 --campaign C")
    d6("job add", "Mail", to="Naboo", pay=100)
    easy, hard = (d6("job plan", difficulty=each).expected_pay for each in (5, 30))
    assert easy > hard
