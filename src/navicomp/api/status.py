"""`status`: where the campaign stands."""

from dataclasses import dataclass
from fractions import Fraction

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb
from navicomp.core.clock import duration
from navicomp.core.results import Notice
from navicomp.engine.commands.crew import Member, in_words, members, roster_table
from navicomp.engine.crew import NAVIGATOR, SHIP, UNDER_WAY, UnderWay
from navicomp.engine.requests import Aboard
from navicomp.games import GAMES


@dataclass(kw_only=True)
class Status(Notice):
    """`undo` and `redo` say what each would act on."""

    system: str
    date: str
    clock_hours: Fraction
    position: str | None
    ship: str | None
    navigator: str | None
    condition: list[tuple[str, str]]
    ships: list[Member]
    navigators: list[Member]
    under_way: bool
    undo: str | None
    redo: str | None


def status(caller: Caller, request: Aboard) -> Status:
    with caller.open(None) as transaction:
        game, scene = transaction.game, transaction.scene(request)
        ships, navigators = members(scene, SHIP), members(scene, NAVIGATOR)
        ship = next((each for each in ships if each.usual), None)
        navigator, condition = scene.navigator, game.status(scene)
        under_way = transaction.records.all(UNDER_WAY)
        facts = [
            ("Game", GAMES[game.name]),
            (
                "Date",
                scene.date(scene.clock) + f" ({duration(scene.clock)} in)" * bool(scene.clock),
            ),
            ("Ship", ship.details if ship else ""),
            (
                "Navigator",
                ": ".join(
                    filter(
                        None,
                        [navigator["name"], in_words(game.navigator.read(navigator["options"]))],
                    )
                )
                if navigator
                else "",
            ),
            (
                "Bound for",
                f"{ship.bound_for}; `navicomp jump` heads on" if ship and ship.bound_for else "",
            ),
            *(("Under way", _waiting(paused)) for paused in under_way.values()),
            *condition,
        ]
        tables = [roster_table("Ships", ships, ships=True)] * (len(ships) > (ship is not None))
        tables += [roster_table("Navigators", navigators, ships=False)] * (len(navigators) > 1)
        where = f"is at {ship.position}" if ship and ship.position else "is not on the chart"
        result = Status(
            f"{ship.name} {where}" if ship else "No ship yet: add one, or just jump",
            [fact for fact in facts if fact[1]],
            tables,
            system=game.name,
            date=scene.date(scene.clock),
            clock_hours=scene.clock,
            position=ship.position if ship else None,
            ship=ship.name if ship else None,
            navigator=navigator["name"] if navigator else None,
            condition=condition,
            ships=ships,
            navigators=navigators,
            under_way=bool(under_way),
            undo=None if caller.players else transaction.store.next_undo(),
            redo=None if caller.players else transaction.store.next_redo(),
        )
        return transaction.labelled(result)


def _waiting(paused: UnderWay) -> str:
    where = f" to {paused['request']['destination']}" if "destination" in paused["request"] else ""
    return f'a trip{where}, at "{" ".join(paused["asked"][-1:])}"; `navicomp resume` carries on'


def verbs() -> dict[str, Verb]:
    return {
        "status": Verb("Say where the ship is, and when", Aboard, status, Status, for_players=True)
    }
