"""The search against an exhaustive one, which follows every order and every roll in fractions."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from navicomp.engine.jobs.orders import Problem, Stop, Task, horizon_of
from navicomp.engine.jobs.search import best_orders
from navicomp.engine.jobs.stages import StageTime
from navicomp.engine.timing import Case, Spread


class Puzzle:
    """Random jobs among a few places, with trips that take one of three times or never arrive."""

    def __init__(self, seed, jobs, places):
        dice = random.Random(seed)
        self.stay, self.trips, self.tasks = Fraction(dice.choice([0, 0, 3])), {}, []
        for a in range(places):
            for b in range(places):
                usual = Fraction(dice.randint(15, 90), 3)
                arrives = dice.choice([1, 1, 0.9]) if seed % 2 else 1
                slow = (usual + dice.randint(1, 6), usual + dice.randint(7, 25))
                chances = (share * arrives for share in (0.5, 0.3, 0.2))
                self.trips[a, b] = dict(zip((usual, *slow), chances, strict=True))
        fees = [dice.randint(1, 9) for _ in range(jobs)]
        for fee in fees:
            origin, destination = dice.sample(range(places), 2)
            ready = Fraction(dice.choice([0, 0, dice.randint(1, 70)]))
            due = dice.choice([None, *[ready + dice.randint(10, 35 * jobs)] * 5])
            origin = dice.choice([origin, origin, None])
            self.tasks.append(Task(origin, destination, ready, due, fee / sum(fees)))

    def problem(self):
        @cache
        def time(a, b):
            cases = [Case(chance, hours) for hours, chance in self.trips[a, b].items()]
            return StageTime(Spread(cases), horizon_of(self.tasks))

        return Problem(self.tasks, time, self.stay)

    def best(self):
        """Return the most value, and the earliest finish that has it."""
        ends = self._ends(0, False, {Fraction(0): 1.0}, 0.0, 0.0, frozenset(), frozenset())
        value, earliness = max((round(value, 9), -finish) for value, finish in ends)
        return value, -earliness

    def _ends(self, here, has_flown, times, finish, value, aboard, done):
        if not aboard:
            yield value, finish
        for n, task in enumerate(self.tasks):
            delivers = n in aboard or task.origin is None
            there = task.destination if delivers else task.origin
            if n in done or (delivers and there == here and not (has_flown or task.ready)):
                continue
            after, then = times, finish
            if there != here:
                stay, trip, after = (
                    self.stay if has_flown else 0,
                    self.trips[here, there],
                    Counter(),
                )
                for time, p in times.items():
                    for hours, q in trip.items():
                        after[time + stay + hours] += p * q
                then += stay + sum(hours * q for hours, q in trip.items()) / sum(trip.values())
            waited = Counter()
            for time, p in after.items():
                waited[max(time, task.ready)] += p
            chance = sum(p for time, p in waited.items() if task.due is None or time <= task.due)
            if chance:
                yield from self._ends(
                    there,
                    has_flown or there != here,
                    waited,
                    max(then, task.ready),
                    value + chance * task.weight if delivers else value,
                    aboard - {n} if delivers else aboard | {n},
                    done | {n} if delivers else done,
                )


@pytest.mark.parametrize("seed", range(40))
def test_the_best_order_is_that_of_an_exhaustive_search(seed):
    puzzle = Puzzle(seed, jobs=4 if seed % 10 == 0 else 3, places=3 + seed % 4)
    value, finish = puzzle.best()
    orders, proven = best_orders(puzzle.problem(), 4)
    assert proven
    found = (orders[0].value, orders[0].stops[-1].finish) if orders else (0, 0)
    assert found == pytest.approx((value, finish), abs=1e-6)
    assert [each.rank for each in orders] == sorted((each.rank for each in orders), reverse=True)


class Blockaded:
    """A puzzle's trips, of which some take three times as long before a date, and some after."""

    settled = Fraction(25)

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def changes(self, a, b):
        return (a + b) % 3 > 0

    def time(self, a, b, begins=0):
        is_slow = (a + b) % 3 == (1 if begins < self.settled else 2)
        times = self.puzzle.trips[a, b].items()
        cases = [Case(chance, hours * (3 if is_slow else 1)) for hours, chance in times]
        return StageTime(Spread(cases), horizon_of(self.puzzle.tasks), cases[0].hours)


def _every_order(problem, progress):
    """Yield each order in which every stop picks up or delivers, with no waits."""
    yield progress.order
    for place in range(problem.places):
        if problem.onward(progress, place):
            after = problem.after(progress, Stop(place))
            if after.picked_up or after.delivered:
                yield from _every_order(problem, after)


@pytest.mark.parametrize("seed", range(20))
def test_a_proof_holds_when_trips_depend_on_when_they_begin(seed, monkeypatch):
    # With no orders to start from, the bounds alone must lead to the best.
    monkeypatch.setattr("navicomp.engine.jobs.search._SHORTLIST", 0)
    puzzle = Puzzle(seed, jobs=3, places=3 + seed % 3)
    tasks, dated = [task._replace(ready=Fraction(0)) for task in puzzle.tasks], Blockaded(puzzle)
    problem = Problem(tasks, dated.time, puzzle.stay, dated)
    orders, proven = best_orders(problem, 1)
    rated = map(problem.rate, _every_order(problem, problem.beginning(Fraction(0))))
    useful = [
        each.value
        for each in rated
        if all(
            any(each.chances.get(n) for n in stop.picked_up | stop.delivered)
            for stop in each.stops[1:]
        )
    ]
    assert proven
    assert (orders[0].value if orders else 0) == pytest.approx(max(useful))


def test_a_search_that_runs_out_of_work_says_so_and_still_has_a_good_order():
    puzzle = Puzzle(2, jobs=5, places=8)
    hurried = best_orders(puzzle.problem(), 1, most_work=0)
    thorough = best_orders(puzzle.problem(), 1, most_work=10**6)
    assert (hurried.proven, thorough.proven) == (False, True)
    assert hurried.orders[0].value >= 0.95 * thorough.orders[0].value
