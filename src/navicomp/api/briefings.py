"""Gathering what a briefing shows, and keeping the players' course the same as the GM's."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from navicomp.api.caller import Transaction
from navicomp.api.plot import plotted
from navicomp.campaign import gm_documents
from navicomp.core.errors import BadInput, NavicompError
from navicomp.core.names import marked_secret
from navicomp.core.results import Result
from navicomp.engine.course import AnyCourse
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_dates import drawn_hazards
from navicomp.engine.hazards import names_listed
from navicomp.engine.summary import Run, runs_of
from navicomp.report.briefing import Briefing, Row
from navicomp.report.course_map import CourseMap, Stop


class NotForPlayers(BadInput):
    """The GM's course cannot be shown to the players, since it rests on a secret."""


@dataclass
class Versions(Result):
    """The GM's briefing, and the players' or else why they cannot have one."""

    own: Briefing
    shared: Briefing | None
    refusal: str = ""


def both_versions(transaction: Transaction, request: Any) -> Versions:
    own = briefing_of(transaction, request)
    try:
        return Versions(own, for_the_players(transaction, request))
    except NotForPlayers as refusal:
        return Versions(own, None, refusal.message)


def briefing_of(transaction: Transaction, request: Any) -> Briefing:
    """Return the briefing that the caller asked for: the GM's, or the players'."""
    if transaction.caller.players:
        return for_the_players(transaction, request)
    scene = transaction.scene(request)
    course = plotted(scene, request)
    secrets = gm_documents.secrets_in_course(scene, course)
    return _briefing(scene, gm_documents.marked_course(scene, course), request, secrets)


def for_the_players(transaction: Transaction, request: Any) -> Briefing:
    """Return the players' briefing. For the GM it is of the GM's own course, or else refused."""
    course = _players_course(transaction, request)
    return _briefing(transaction.seen_by(players=True).scene(request), course, request, None)


def _players_course(transaction: Transaction, request: Any) -> AnyCourse:
    """Return a course as the players see it. The GM is never given another than their own."""
    caller, public = transaction.caller, transaction.seen_by(players=True)
    if caller.players:
        # Any fault is told as a player would be told it, since the GM's screen may be in view.
        course = plotted(public.scene(request), request)
        if not caller.for_gm:
            return course
    scene = transaction.seen_by(players=False).scene(request)
    own = plotted(scene, request.with_values(deadline=None, forecast=False, advice=False))
    if caller.players and _is_the_same(own, course):
        return course
    with suppress(NavicompError):
        course = plotted(public.scene(request), request.with_values(course=own.id))
        if _is_the_same(own, course):
            return course
    # A fault in the deadline is no secret, and is told as it is.
    plotted(scene, request)
    raise NotForPlayers(_why_not(scene, request, own, by_name=not caller.players))


def _is_the_same(own: AnyCourse, seen: AnyCourse) -> bool:
    def facts(course: AnyCourse) -> object:
        return course.id, course.ship, [leg.path for leg in course.legs]

    return facts(own) == facts(seen)


def _why_not(scene: GameScene, request: Any, course: AnyCourse, *, by_name: bool) -> str:
    cannot = "the players cannot be given this course, since"
    unknown = f"{cannot} it rests on something that they do not know"
    if not by_name:
        return f"{unknown}; check its ship, its navigator and where it starts"
    if gm_documents.hides_ship(scene):
        return f"{cannot} they do not see {scene.ship['name']}; pick one of the party's ships"
    if secrets := list(gm_documents.secrets_on_legs(scene, course.legs).values()):
        mend = f"reveal {'them' if secrets[1:] else 'it'}, or pick another course"
        return f"{cannot} it uses the secret {names_listed(secrets)}; {mend}"
    if avoided := scene.secrets.named_in(*request.avoid):
        return f"{cannot} it is planned to avoid the secret {avoided}; plot it without that"
    if scene.named_navigator and gm_documents.hides_navigator(scene):
        return f"{cannot} they do not know of {course.navigator}; pick the party's navigator"
    return f"{unknown}, such as where the ship will be"


def _briefing(
    scene: GameScene, course: AnyCourse, request: Any, secrets: list[str] | None
) -> Briefing:
    """`secrets` is None for the players, whose scene holds none."""

    def secrets_on(run: Run) -> list[str]:
        return gm_documents.secrets_between(scene, run.legs) if secrets else []

    course.campaign, runs = scene.campaign, runs_of(course.legs)
    return Briefing(
        course=course,
        rows=[Row(run, secrets_on(run)) for run in runs],
        drawn=lambda: _map_of(scene, course, runs),
        secrets=secrets or [],
        for_gm=secrets is not None,
        working=request.working,
        forecast=request.forecast or request.advice,
    )


def _map_of(scene: GameScene, course: AnyCourse, runs: list[Run]) -> CourseMap:
    """Return the map of a course. The only secrets on it are those that the briefing names."""
    known = scene.as_known(gm_documents.secrets_on_legs(scene, course.legs))
    told = {each["name"] for each in known.hazards} | {each.name for each in course.hazards}
    hidden = {each["name"] for each in scene.secrets.hazards}
    hazards = [
        each | {"name": marked_secret(each["name"], each["name"] in hidden)}
        for each in drawn_hazards(known.meeting_secret_hazards())
        if each["name"] in told
    ]
    secret_places = filter(None, map(known.chart.get, scene.secrets.chart_ids))
    first = course.legs[0]
    stops = [Stop(first.path[0], first.origin or "")] if first.path else []
    for run in runs:
        if (leg := run.legs[-1]).path:
            stops.append(
                Stop(leg.path[-1], leg.destination or "", str(run.last) if runs[1:] else "")
            )
    return CourseMap(
        known.chart.sketch(),
        [leg.path for leg in course.legs],
        stops,
        hazards,
        {place.id: marked_secret(place.name, True) for place in secret_places},
    )
