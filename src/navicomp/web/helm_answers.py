"""Which answers a player at the helm may give, and giving them."""

import hmac
from dataclasses import replace
from itertools import takewhile
from typing import Annotated

from starlette.exceptions import HTTPException

from navicomp.api.caller import Caller
from navicomp.api.status import Status
from navicomp.api.trips import LatestTrip, Turn
from navicomp.campaign.events import StoredTrip
from navicomp.core.errors import BadInput, CampaignError, NavicompError
from navicomp.core.fields import NAME, text
from navicomp.core.names import key_of
from navicomp.core.request import REQUIRED, Request, option
from navicomp.dice.roller import BadAnswer
from navicomp.engine.answers import navigator_may_give
from navicomp.engine.trip import AnyTrip
from navicomp.games import game_named
from navicomp.web import forms
from navicomp.web.viewers import HelmRoll, Viewer


class Answer(Request):
    """One tap at the helm."""

    ship: Annotated[str, NAME] = option(REQUIRED, "whose trip it is")
    step: Annotated[str, text()] = option(REQUIRED, "the token of the question that it answers")
    answer: Annotated[str, text(200)] = option(REQUIRED, "what the dice show, a choice or `roll`")


def token_of(viewer: Viewer, turn: Turn) -> str:
    """Return the phone's token for a question. The trip's own would give away the dice's seed."""
    return hmac.digest(viewer.state.access.gm_key.encode(), turn.step.encode(), "sha256").hex()[:16]


def one_roll_fields(viewer: Viewer, turn: Turn) -> list[forms.Field]:
    """Return the boxes for what the crew can choose before a roll, such as points to spend."""
    game = game_named(viewer.game)
    return [f for f in forms.one_roll_fields(game, turn.next_roll) if f.name in game.crew_choices]


def give(viewer: Viewer, said: Answer) -> AnyTrip:
    """Take the navigator's answer. The trip that it returns is for the GM's eyes only."""
    (turn, watched), game = _turn_now(viewer, said), game_named(viewer.game)
    if not navigator_may_give(turn.question, said.answer, game):
        raise HTTPException(403, "only the GM can give that answer")
    gm = replace(viewer, caller=Caller(viewer.campaign, house=viewer.state.house))
    try:
        trip: AnyTrip = gm.play(
            "resume", {"ship": said.ship, "step": turn.step, "answer": [said.answer]}
        )
    except NavicompError as error:
        if isinstance(error, BadAnswer) or (
            isinstance(error, BadInput) and error.field in game.crew_choices
        ):
            error.drop_hint()
            raise
        # Another answer may have got there first. Any other cause could name a secret.
        _turn_now(viewer, said)
        raise CampaignError("that could not be done; ask the GM") from None
    if trip.in_flight and not trip.question:
        _remember_roll(gm, said, turn, watched)
    return trip


def rolled_ahead(viewer: Viewer, status: Status) -> StoredTrip | None:
    """Return the trip that the helm last rolled ahead of the clock, as far as they watched it."""
    roll, known = viewer.state.helm_roll, {ship.name for ship in status.ships}
    if not (roll and roll.campaign == viewer.campaign and roll.watched["ship"] in known):
        return None
    with viewer.caller.open(viewer.game) as transaction:
        # Its entry no longer stands once the trip has been undone, taken back or changed.
        since = takewhile(lambda each: each[0] >= roll.entry, transaction.store.marked_entries())
        is_ahead = any(n == roll.entry and ends > status.clock_hours for n, _, ends, _ in since)
    return roll.watched if is_ahead else None


def _remember_roll(gm: Viewer, said: Answer, turn: Turn, watched: StoredTrip) -> None:
    """Keep what the navigator's own dice showed. What they led to must wait for the clock."""
    (entry,) = gm.run("trip", {"ship": said.ship}).entries
    standing = {key_of(choice.id) for choice in turn.question.choices if choice.lets_stand}
    following = (
        [] if key_of(said.answer) in standing else entry.trip["story"][len(watched["story"]) :]
    )
    own = [beat for beat in following[:1] if beat["kind"] in ("check", "roll")]
    told: StoredTrip = {**watched, "story": [*watched["story"], *own]}
    gm.state.helm_roll = HelmRoll(gm.campaign, entry.number, told)


def _turn_now(viewer: Viewer, said: Answer) -> tuple[Turn, StoredTrip]:
    """Return the question that an answer is for, and its trip, if the players see it waiting."""
    latest: LatestTrip = viewer.run("trip", {"ship": said.ship})
    if not latest.turn or token_of(viewer, latest.turn) != said.step:
        raise CampaignError("the trip has moved on, so that answer was not used")
    assert latest.entries[0].trip
    return latest.turn, latest.entries[0].trip
