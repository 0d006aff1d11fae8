"""Spelljammer's own commands: odds and its chart of anchors."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from navicomp.core.fields import whole
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.dice.percentile import Percentile
from navicomp.engine.command import command
from navicomp.engine.commands.nearby import Near, Nearby, Reached, nearby, origin_of
from navicomp.engine.commands.places import place_commands
from navicomp.engine.game import GameScene
from navicomp.engine.preparing import amended, profiles
from navicomp.games.spelljammer.anchors import AnchorForm, Point, miles_between
from navicomp.games.spelljammer.helm import SpelljammerScene
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.requests import NavigatorOptions, ShipOptions
from navicomp.games.spelljammer.rulebook import BEST, MILES


class BonusOdds(Request):
    words = ("bonus",)

    bonus: Annotated[int, whole(-1000, 1000)] = option(REQUIRED, "all that is added to the d100")


class NearAnchors(Near, ShipOptions, NavigatorOptions):
    miles: Annotated[Fraction | None, MILES] = option(None, "a distance, in place of a time")


@dataclass(kw_only=True)
class BonusChances(Notice):
    odds: dict[str, float]


@command("odds", for_players=True)
def bonus_odds(scene: SpelljammerScene, request: BonusOdds) -> BonusChances:
    """Give the exact odds at a bonus."""
    dice, odds, above = Percentile(scene.rules.open_ended), {}, 1.0
    for result, highest in scene.rules.results.items():
        better = dice.at_least(highest + 1 - request.bonus)
        odds[result], above = round(above - better, 15), better
    odds[BEST] = above
    rows = [[result.replace("_", " ").title(), percent(chance)] for result, chance in odds.items()]
    table = Table("", ["Result", "Chance"], rows)
    return BonusChances(f"The odds for d100{signed(request.bonus)}", tables=[table], odds=odds)


@command("atlas near", for_players=True)
def near(scene: GameScene, request: NearAnchors) -> Nearby:
    """List the anchors in sight or reach.

    List the anchors within a time, or else within some miles, or else those in sight.
    """
    origin = origin_of(scene, request.origin)
    state: SpelljammerState = amended(scene, profiles(scene), request)
    limit, rank = state.ship.astral_limit, state.navigator.rank
    if request.within:
        return nearby(scene, request, columns={"Miles": lambda p: number(miles_between(origin, p))})
    sight = scene.rules.sight(limit, rank) if limit and rank else None
    most = request.miles or sight
    apart = sorted(
        ((miles_between(origin, p), p) for p in scene.chart if p.id != origin.id),
        key=lambda x: x[0],
    )
    found = [(miles, point) for miles, point in apart if most is None or miles <= most]
    astrogator = Astrogator.of(scene.rules, state) if rank else None
    listed, speed = found[: request.limit], state.ship.astral_speed
    rows = [
        [p.name, number(miles), *([_plot_in_words(astrogator, miles, p)] if astrogator else [])]
        for miles, p in listed
    ]
    reach = f"within {count(most, 'mile')} of" if most else "by their distance from"
    some = Message(f"The nearest {len(rows)} are listed.", hint=[" See ", OptionRef("limit"), "."])
    return Nearby(
        f"{count(len(found), 'anchor')} {reach} {origin.name}",
        tables=[Table("", ["Name", "Miles", "Plot"] if astrogator else ["Name", "Miles"], rows)],
        notes=[some] if len(rows) < len(found) else [],
        origin=origin.name,
        total=len(found),
        places=[
            Reached(p.id, p.name, float(miles / speed) if speed else None) for miles, p in listed
        ],
    )


def _plot_in_words(astrogator: Astrogator, miles: Fraction, point: Point) -> str:
    if astrogator.limit and miles > astrogator.limit:
        return "past the Astral Limit"
    mode = astrogator.mode(miles, point.anchor)
    modifier = signed(astrogator.modifier(mode, astrogator.steps(mode, miles)))
    return {"safe": "safe", "beyond": f"rolled at {modifier}", "risky": f"Risky, {modifier}"}[mode]


COMMANDS = (bonus_odds, near, *place_commands(AnchorForm, ("name", "x", "y", "z")))
