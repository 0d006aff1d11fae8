"""A course that the navigator proposes, and what the GM can do with it.

It is kept in memory, and nothing in the campaign changes until the GM accepts it.
"""

from dataclasses import replace
from secrets import token_hex
from threading import Lock
from typing import Any

from navicomp.api.status import Status
from navicomp.campaign import keys
from navicomp.core.errors import BadInput, CampaignError, either
from navicomp.core.names import key_of
from navicomp.engine.commands.roster import Member
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.trip import AnyTrip
from navicomp.games import game_named
from navicomp.web import forms
from navicomp.web.access import Link, link_to_helm
from navicomp.web.viewers import AppState, Proposal, Viewer

_deciding = Lock()


def propose(viewer: Viewer, given: dict[str, Any]) -> None:
    """Put the course that some plot's options give to the GM, in place of any earlier one."""
    status: Status = viewer.run("status")
    options = {name: v for name, v in given.items() if name not in ForecastOptions.model_fields}
    _refuse_the_gms_options(viewer.game, options)
    course = viewer.play("plot", options)
    if not (ship := _ship_named(status, course.ship)) or not (start := _start_of(ship)):
        raise BadInput("the GM has to put the ship on the chart first")
    if ship.paused:
        raise CampaignError(f"{ship.name} is in the middle of a trip, which only the GM can divert")
    if key_of(options.pop("origin", start)) != key_of(start):
        raise BadInput(
            f"must be left blank, since {ship.name} sets out from {start}", field="origin"
        )
    if course.grounded:
        raise BadInput(course.grounded)
    course.alternatives = []
    options |= {"ship": ship.name, "course": course.id}
    proposal = Proposal(
        id=token_hex(8),
        helm=Link(viewer.base, has_helm=True),
        campaign=viewer.campaign,
        options=options,
        course=course,
        choices=_choices_in(options, viewer.game),
        start=start,
    )
    with _deciding:
        viewer.state.proposal = proposal


def standing(players: Viewer) -> Proposal | None:
    """Return the proposal, unless the players can see that the table has moved on since."""
    state = players.state
    with _deciding:
        if state.proposal and not _still_applies(state.proposal, players):
            state.proposal = None
        return state.proposal


def withdraw(state: AppState) -> None:
    with _deciding:
        state.proposal = None


def turn_down(state: AppState, seen: str) -> None:
    with _deciding:
        state.proposal = replace(_awaiting(state, seen), turned_down=True)


def accept(gm: Viewer, seen: str, how: dict[str, Any]) -> AnyTrip:
    """Set out on the proposal with this id. `how` holds the jump's options for playing it."""
    with _deciding:
        proposal = _awaiting(gm.state, seen)
        if not _still_applies(proposal, gm):
            raise CampaignError(f"{proposal.course.ship} is no longer waiting at {proposal.start}")
        trip: AnyTrip = gm.play("jump", proposal.options | how)
        gm.state.proposal = None
        return trip


def _choices_in(options: dict[str, Any], game: str) -> list[str]:
    """Return in words what the navigator chose, beyond where to go and which way."""
    fields = forms.fields_of(game_named(game).plot_request, options, {}, {}, game)
    return [
        field.setting
        for name, field in fields.items()
        if field.changed and name not in ("destination", "ship", "course", "prefer")
    ]


def _refuse_the_gms_options(game: str, options: dict[str, Any]) -> None:
    theirs = {*TripRequest.model_fields, *game_named(game).crew_choices}
    if others := [forms.label_of(name, game) for name in options if name not in theirs]:
        raise BadInput(f"only the GM can set {either(others)}; clear that to propose the course")


def _awaiting(state: AppState, seen: str) -> Proposal:
    proposal = state.proposal
    if not proposal or proposal.id != seen or proposal.turned_down:
        raise CampaignError("that course is no longer proposed")
    return proposal


def _still_applies(proposal: Proposal, viewer: Viewer) -> bool:
    stored = keys.stored()
    if (stored and link_to_helm(stored), viewer.campaign) != (proposal.helm, proposal.campaign):
        return False
    ship = _ship_named(viewer.run("status"), proposal.course.ship)
    return bool(ship and not ship.paused and _start_of(ship) == proposal.start)


def _ship_named(status: Status, name: str | None) -> Member | None:
    return next((ship for ship in status.ships if ship.name == name), None)


def _start_of(ship: Member) -> str | None:
    return ship.rolled_to or ship.position
