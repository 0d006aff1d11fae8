"""`job plan` and `job fly`: the best order for the jobs, and flying its first stage."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from navicomp.api.as_seen import AsSeen
from navicomp.api.caller import Transaction
from navicomp.api.jump import begin
from navicomp.core.clock import duration
from navicomp.core.errors import CampaignError
from navicomp.core.fields import length_of_time
from navicomp.core.messages import CommandRef
from navicomp.core.request import Option, Request, with_fields
from navicomp.engine.command import command
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import paused_voyage, voyages_of
from navicomp.engine.jobs.results import JobPlan
from navicomp.engine.requests import ForecastOptions
from navicomp.engine.timeline import pass_time
from navicomp.engine.trip import AnyTrip

# The plan decides where each stage goes, and has deadlines of its own.
_NOT_FOR_A_PLAN = frozenset({"destination", "via", "course", *ForecastOptions.model_fields})


@command(
    "job plan",
    needs_campaign=True,
    for_players=True,
    request=lambda game: _request(game, "JobPlan", game.plot_request),
)
def plan(scene: GameScene, request: Any) -> JobPlan:
    """Find the order of jobs with the most expected pay."""
    return _plan(scene, request)


@command(
    "job fly",
    writes=lambda request: not request.dry_run,
    needs_campaign=True,
    request=lambda game: _request(game, "JobFly", game.jump_request, AsSeen),
    result=lambda game: game.trip,
)
def fly(transaction: Transaction, request: Any) -> AnyTrip:
    """Fly the first stage of the best order of jobs.

    If the plan begins by waiting for a job to be ready, that time passes first.
    """
    request.refuse_if_changed(transaction, "nothing was flown; plan the jobs again")
    scene = transaction.scene(request)
    if paused_voyage(scene):
        hint = ("; carry on with ", CommandRef("resume"))
        raise CampaignError(f"{scene.ship['name']} is in the middle of a trip", hint=hint)
    planned, news = _plan(scene, request), list[str]()
    if not planned.stops:
        hint = ("; see ", CommandRef("job plan"))
        raise CampaignError(f"there is nothing to fly: {planned.headline.lower()}", hint=hint)
    first = planned.stops[0]
    if first.way is None and first.wait_until_hours:
        holds_clock = request.meanwhile or request.dry_run or voyages_of(scene)
        if holds_clock or request.origin or not planned.first_stage:
            problem = f"the plan begins by waiting at {first.place} until {first.date}"
            raise CampaignError(problem, hint=["; let that time pass with ", CommandRef("wait")])
        hours = first.wait_until_hours - scene.clock
        news = [f"Waited {duration(hours)} at {first.place} first.", *pass_time(scene, hours)]
        transaction.record(f"{duration(hours)} passed", "time", marks=())
    assert planned.first_stage
    jump = scene.game.jump_request
    given = _options_for(jump, request) | {
        name: planned.first_stage[name] for name in ("destination", "course")
    }
    trip = begin(transaction, transaction.scene(request), jump.read(given))
    trip.notes[:0] = news
    return trip


def _plan(scene: GameScene, request: Any) -> JobPlan:
    # NumPy is slow to load, and most commands never need it.
    from navicomp.engine.jobs.plan import plan_jobs

    plot = scene.game.plot_request
    return plan_jobs(scene, plot.read(_options_for(plot, request)), request.stay or Fraction(0))


def _options_for(other: type[Request], request: Request) -> dict[str, Any]:
    return {name: value for name, value in request.given().items() if name in other.model_fields}


def _request(game: AnyGame, name: str, trip: type[Request], *more: type[Request]) -> type[Request]:
    """Return a request with `stay`, and those of a trip's options that suit every stage."""
    help = "the time spent at each stop after the start; none unless given"
    stay = Option("", help, "", length_of_time(game.calendar), None, False, True)
    groups = {"The plan": {"stay": stay}}
    for_one_route = game.journey_options.model_fields.keys() - game.for_any_route
    for field, each in trip.options().items():
        if field not in _NOT_FOR_A_PLAN | for_one_route:
            groups.setdefault(each.group, {})[field] = replace(each, common=False)
    parts = [
        with_fields("Part", (Request,), fields, group=group) for group, fields in groups.items()
    ]
    return with_fields(game.name.title() + name, (*parts, *more), synonyms={"from": "origin"})
