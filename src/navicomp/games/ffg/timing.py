"""How long an FFG course can take, from the same spending rules that a jump plays by."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from navicomp.core.clock import MINUTE
from navicomp.core.errors import BadInput
from navicomp.dice.narrative import Pool
from navicomp.dice.symbols import Roll
from navicomp.dice.totals import PlainDice
from navicomp.engine.timing import Case, Either, Series, Span, Spread, until_passed
from navicomp.games.ffg.legs import FfgCourse, FfgLeg
from navicomp.games.ffg.pool import skill_dice
from navicomp.games.ffg.requests import FfgTrip
from navicomp.games.ffg.rulebook import FfgRules, Point
from navicomp.games.ffg.spending import POLICY_WORDS, Spending, Totals, most_spent

# Drop-outs whose minutes can differ by more than this are too slow to add up exactly.
_WIDEST_DROP_OUTS = 4000


def timing(rules: FfgRules, request: FfgTrip, course: FfgCourse) -> tuple[Span, list[str]]:
    steps: list[Span] = []
    flown: set[frozenset[str | None]] = set()
    for leg in course.legs:
        ends = frozenset((leg.origin, leg.destination))
        steps.append(_leg(rules, request, leg, boosts_spent=ends in flown))
        flown |= set() if leg.route else {ends}
        points = [request.depart] * leg.hop.first + [request.arrive] * leg.hop.last
        steps += [_realspace(rules.points[point]) for point in points]
    assumes = [
        POLICY_WORDS[request.policy or "time"],
        "Away by round counts calculation time only.",
    ]
    return Series(steps), assumes


def getaway(rules: FfgRules, request: FfgTrip, course: FfgCourse) -> Span:
    return _leg(rules, request, course.legs[0], calculation_only=True)


def _leg(
    rules: FfgRules,
    request: FfgTrip,
    leg: FfgLeg,
    *,
    boosts_spent: bool = False,
    calculation_only: bool = False,
) -> Span:
    skill = skill_dice(request)
    assert skill

    def attempt(retry: bool) -> tuple[Spread, Spread]:
        pool = leg.circumstances.pool(skill, retry=retry)
        hours = None if calculation_only else leg.hours
        policy = request.policy or "time"
        return _attempt(rules, policy, pool, leg.exact_turns, leg.jumps, bool(leg.route), hours)

    repeated = until_passed(*attempt(retry=True))
    if boosts_spent or not leg.circumstances.one_use_boosts:
        return repeated
    failure, otherwise = attempt(retry=False)
    return Either([otherwise, Series([failure, repeated])])


@lru_cache(maxsize=512)
def _attempt(
    rules: FfgRules,
    policy: str,
    pool: Pool,
    turns: Fraction | int,
    jumps: int,
    on_route: bool,
    hours: Fraction | None,
) -> tuple[Spread, Spread]:
    """The time of an attempt that fails, and of one that does not. No hours: calculation only."""
    failed, flown = [], []
    lost: dict[str, float] = defaultdict(float)
    for (ending, totals), chance in _endings(rules, policy, pool, turns, jumps, on_route).items():
        calculation = totals.turns * rules.turn_hours
        if ending == "stays":
            failed.append(Case(chance, calculation))
        elif hours is None:
            flown.append(Case(chance, calculation))
        elif ending == "arrives":
            minutes = _drop_outs(rules, totals.drop_outs).totals()
            flown.append(Case(chance, calculation + hours * totals.time, minutes, MINUTE))
        else:
            lost[ending] += chance
    return Spread(failed), Spread(flown, lost)


@lru_cache(maxsize=512)
def _endings(
    rules: FfgRules, policy: str, pool: Pool, turns: Fraction | int, jumps: int, on_route: bool
) -> dict[tuple[str, Totals], float]:
    # NumPy is slow to load, and a plain plot never gets here.
    from navicomp.dice.joint import joint_odds

    chances: dict[tuple[str, Totals], float] = defaultdict(float)
    # How badly a check fails changes nothing, and nor do symbols that the policy cannot use.
    triumphs, despairs = (most_spent(rules, policy, name) for name in ("triumph", "despair"))
    for roll, chance in joint_odds(pool).folded(triumphs, despairs):
        chances[_ending(rules, policy, roll, turns, jumps, on_route)] += chance
    return chances


@lru_cache(maxsize=65536)
def _ending(
    rules: FfgRules, policy: str, roll: Roll, turns: Fraction | int, jumps: int, on_route: bool
) -> tuple[str, Totals]:
    spending = Spending(rules, roll, turns, jumps, on_route)
    spending.follow(policy)
    if not spending.ship_jumps:
        return "stays", spending.totals()
    if "drive-damage" in spending.spent:
        return "a dead drive", spending.totals()
    return "off course" if spending.off_course else "arrives", spending.totals()


def _drop_outs(rules: FfgRules, number: int) -> PlainDice:
    dice = rules.figures.drop_out_minutes.times(number)
    if dice.number * (dice.sides - 1) > _WIDEST_DROP_OUTS:
        raise BadInput(
            f"{number:,} drop-outs of {rules.figures.drop_out_minutes} minutes are too many to "
            "forecast; use fewer jumps or smaller dice"
        )
    return dice


def _realspace(point: Point) -> Spread:
    hours = point.hours.totals() if point.is_rolled else None
    return Spread([Case(1.0, point.minutes * MINUTE, hours)])
