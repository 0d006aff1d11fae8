"""FFG's own commands: odds, the port exchange and its trail, shortcuts and repairs."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from navicomp.core.errors import BadInput
from navicomp.core.fields import MONEY, NAME, choice, many, whole
from navicomp.core.messages import CommandRef, options_listed
from navicomp.core.names import key_of
from navicomp.core.numbers import count, percent
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.core.stored import Stored
from navicomp.dice.narrative import Odds, Pool, handful, odds
from navicomp.dice.symbols import NO_SYMBOLS, Roll, Symbols
from navicomp.engine.command import command
from navicomp.engine.commands.nearby import origin_of
from navicomp.engine.crew import SHIP
from navicomp.engine.effects import Wear
from navicomp.engine.listing import Edit, Listed, Listing
from navicomp.engine.requests import Aboard, Ends
from navicomp.games.ffg import records
from navicomp.games.ffg.model import SYMBOLS, Hull
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.rulebook import POOL
from navicomp.games.starwars.commands import GALAXY_COMMANDS
from navicomp.games.starwars.oggdude import Vehicle
from navicomp.games.starwars.ship_import import ship_import

MOST_JOINT_RESULTS = 100_000
# What can be repaired, and the profile field that holds it.
REPAIRS = {
    "hull": "hull",
    "system-strain": "system_strain",
    "crew-strain": "crew_strain",
    "strain": "strain",
    "criticals": "criticals",
    "navcomp": "damaged_navcomp",
    "drive": "drive_damaged",
    "mynocks": "mynocks",
}


class PoolOdds(Request):
    words = ("pool",)

    pool: Annotated[Pool, POOL] = option(REQUIRED, "the dice, such as yygppk")
    add_symbols: Annotated[Symbols, SYMBOLS] = option(NO_SYMBOLS, "symbols added to the roll")
    joint: bool = option(False, "list every result with its chance, in the JSON")


class Exchange(Aboard):
    transponder: Annotated[str | None, NAME] = option(None, "a false identity to register")


class Trail(Request):
    words = ("port",)

    port: Annotated[str | None, NAME] = option(None, "only what this port knows")


class Shortcut(Ends, Aboard):
    give: Annotated[str | None, NAME] = option(None, "the campaign ship to give or sell it to")
    sell: Annotated[int | None, whole(0, 10**9, MONEY)] = option(None, "the price, in credits")
    add: bool = option(False, "the ship learns a shortcut, bought or found")
    forget: bool = option(False, "the ship loses one")


class Repair(Aboard):
    words = ("what",)

    what: Annotated[
        tuple[str, ...], many(choice(*REPAIRS, "all", also={"hyperdrive": "drive"}), 9)
    ] = option(REQUIRED, "what is mended")
    amount: Annotated[int | None, whole(1, 9999)] = option(None, "how much of it, if not all")


@dataclass(kw_only=True)
class PoolChances(Notice):
    odds: Odds
    joint: list[tuple[Roll, float]] | None = None


@dataclass(kw_only=True)
class PortKnows:
    port: str
    ship: str
    transponder: str
    arrivals: list[str]
    travels: list[str]


@dataclass(kw_only=True)
class TrailReport(Notice):
    ports: list[PortKnows]


@command("odds", for_players=True)
def pool_odds(_: FfgScene, request: PoolOdds) -> PoolChances:
    """Give any pool's exact odds."""
    from navicomp.dice.joint import joint_odds

    pool, fixed = request.pool, request.add_symbols
    chances, joint, dice = odds(pool, fixed), joint_odds(pool, fixed), handful(pool)
    added = f", and {fixed}" if any(fixed) else ""
    if request.joint and (results := int((joint.cells > 0).sum())) > MOST_JOINT_RESULTS:
        raise BadInput(
            f"lists at most {MOST_JOINT_RESULTS:,} results; this pool has {results:,}",
            field="joint",
        )
    grid: dict[tuple[int, int], float] = defaultdict(float)
    for successes, row in enumerate(joint.cells.sum(axis=(0, 1)).tolist(), joint.low.successes):
        for advantage, chance in enumerate(row, joint.low.advantage):
            grid[min(max(successes, 0), 4), min(max(advantage, -3), 3)] += chance
    rows = [
        [label, *(percent(grid[successes, advantage]) for advantage in range(-3, 4))]
        for successes, label in enumerate(("Failure", "1 success", "2", "3", "4 or more"))
    ]
    columns = ["", "3+ Threat", "2", "1", "Neither", "1", "2", "3+ Advantage"]
    facts = [(name.title(), percent(chance)) for name, chance in vars(chances).items()][1:]
    return PoolChances(
        f"{dice.words}{added}: {percent(chances.success)} to succeed",
        [*facts, *((roll.bot, roll.text) for roll in dice.bots)],
        [Table("", columns, rows)],
        odds=chances,
        joint=list(joint) if request.joint else None,
    )


@command("exchange", writes=True, needs_campaign=True)
def exchange(scene: FfgScene, request: Exchange) -> Notice:
    """Update the astrometrics at this port."""
    port = origin_of(scene, None)
    records.need_port(port)
    transponder = request.transponder or scene.ship_state().transponder or scene.ship["name"]
    records.exchange(scene, port, transponder)
    return Notice(records.exchange_news(port, transponder))


@command("trail")
def trail(scene: FfgScene, request: Trail) -> TrailReport:
    """Report what each port knows, for the hunters."""
    only = request.port and key_of(scene.chart.find(request.port).name)
    ships, travels = scene.records.all(SHIP), scene.records.all(records.TRAVEL)
    ports, tables = [], []
    registrations = scene.records.all(records.REGISTRATION).values()
    for known in sorted(registrations, key=lambda each: Fraction(each["arrivals"][-1])):
        if only and key_of(known["port"]) != only:
            continue
        flown = filter(None, (travels.get(f"{known['ship']}|{n}") for n in range(known["travels"])))
        legs = [(leg["clock"], f"{leg['origin']} → {leg['destination']}") for leg in flown]
        ship = ships.get(known["ship"])
        name = ship["name"] if ship else known["transponder"]
        arrivals = [scene.date(clock) for clock in known["arrivals"]]
        ports.append(
            PortKnows(
                port=known["port"],
                ship=name,
                transponder=known["transponder"],
                arrivals=arrivals,
                travels=[f"{scene.date(clock)}: {leg}" for clock, leg in legs],
            )
        )
        really = f" ({name})" if name != known["transponder"] else ""
        title = f"{known['port']} knows of {known['transponder']}{really}"
        events = legs + [(clock, "Docked here") for clock in known["arrivals"]]
        events.sort(key=lambda event: Fraction(event[0]))
        rows = [[scene.date(clock), what] for clock, what in events]
        tables.append(Table(title, ["When", "What"], rows))
    knowing = len({each.port for each in ports})
    return TrailReport(
        f"The trail is on record at {count(knowing, 'port')}", tables=tables, ports=ports
    )


@command("shortcuts", for_players=True)
def shortcuts(scene: FfgScene, _: Request) -> Listing:
    """List shortcuts and one-use Boosts."""
    ships = scene.records.all(SHIP)
    routes = [
        (ships[known["ship"]]["name"], known)
        for known in scene.records.all(records.KNOWN_ROUTE).values()
        if known["ship"] in ships
    ]
    rows = [
        [ship, " – ".join(known["ends"]), str(known["shortcuts"]), str(known["boosts"])]
        for ship, known in routes
    ]
    return Listing(
        f"An edge on {count(len(rows), 'route')}",
        tables=[Table("", ["Ship", "Route", "Shortcuts", "One-use Boosts"], rows)],
        listed=[_listed(scene, *each) for each in routes],
        add=Edit("Learn a shortcut", "shortcut", {"add": True}),
    )


def _listed(scene: FfgScene, ship: str, known: records.KnownRoute) -> Listed:
    which = dict(zip(("origin", "destination"), known["ends"], strict=True), ship=ship)
    edits = [
        Edit("Trade", "shortcut", which),
        Edit("Forget", "shortcut", {**which, "forget": True}, at_once=True),
    ]
    edges = (count(known["shortcuts"], "shortcut"), count(known["boosts"], "one-use Boost"))
    return Listed(
        " – ".join(known["ends"]),
        " · ".join((ship, *edges)),
        edits=edits if known["shortcuts"] else (),
        path=[world.id for world in map(scene.chart.lookup, known["ends"]) if world],
    )


@command("shortcut", writes=True, needs_campaign=True)
def shortcut(scene: FfgScene, request: Shortcut) -> Notice:
    """Sell, give, add or forget a shortcut."""
    passed_on = bool(request.give) or request.sell is not None
    if not request.destination or request.add + request.forget + passed_on != 1:
        deeds = options_listed("give", "sell", "add", "forget")
        raise BadInput("name the route's two worlds, and one of ", deeds)
    a, b = origin_of(scene, request.origin), scene.chart.find(request.destination)
    if a.id == b.id:
        raise BadInput(f"a shortcut needs two different worlds, not {a.name} twice")
    route, owner = f"between {a.name} and {b.name}", scene.ship["name"]
    if request.add:
        records.learn_route(scene, a, b, shortcuts=1)
        return Notice(f"{owner} learnt a shortcut {route}")
    if not (known := records.known_route(scene, a, b)) or not known["shortcuts"]:
        raise BadInput(
            f"{owner} knows no shortcut {route}", hint=["; see ", CommandRef("shortcuts")]
        )
    if request.forget:
        records.learn_route(scene, a, b, shortcuts=-1)
        return Notice(f"{owner} lost a shortcut {route}")
    done = f"{owner} {'gave' if request.sell is None else 'sold'} a shortcut {route}"
    if request.give:
        buyer = scene.aboard(scene.key_named(SHIP, request.give))
        theirs = records.known_route(buyer, a, b)
        # It is knowledge: the seller keeps it, and nobody learns the same one twice.
        if theirs and theirs["shortcuts"] >= known["shortcuts"]:
            raise BadInput(f"{buyer.ship['name']} already knows all that {owner} does {route}")
        records.learn_route(buyer, a, b, shortcuts=1)
        done += f" to {buyer.ship['name']}"
    return Notice(done + ("" if request.sell is None else f" for {count(request.sell, 'credit')}"))


@dataclass(frozen=True)
class _Mend(Wear):
    """A fault is cleared, or damage or strain is lowered by so much."""

    name: str
    amount: int

    def changed(self, before: Stored) -> Stored:
        was = getattr(before, self.name)
        now: object = False
        if isinstance(was, Hull):
            now = was.hit(-self.amount)
        elif not isinstance(was, bool):
            now = max(was - self.amount, 0)
        return replace(before, **{self.name: now})


@command("repair", writes=True, needs_campaign=True)
def repair(scene: FfgScene, request: Repair) -> Notice:
    """Mend damage or strain, or clear mynocks.

    Mend what is asked, both in the profiles and in what an unfinished trip was told.
    """
    mended = []
    for what in REPAIRS if "all" in request.what else request.what:
        name, amount = REPAIRS[what], request.amount or 10**6
        before: tuple[Stored, Stored]
        if what == "strain":
            mend = _Mend("navigator", name, amount)
            before = scene.navigator_state(), scene.navigator_profile(scene.plotter_key)
        else:
            mend, before = _Mend("ship", name, amount), (scene.ship_state(), scene.ship_profile())
        if after := [mend.changed(each) for each in before if mend.changed(each) != each]:
            mend.apply(scene)
            now = getattr(after[0], name)
            mended.append(what.replace("-", " ") + ("" if now is False else f" to {now}"))
    if not mended:
        raise BadInput(f"{scene.ship['name']} has no such damage to repair")
    return Notice(f"Repaired {scene.ship['name']}: {', '.join(mended)}")


def _vehicle_figures(vehicle: Vehicle) -> dict[str, str]:
    """Return the figures of an imported vehicle that only this game uses."""
    hull = f"0/{vehicle.hull_threshold}" if vehicle.hull_threshold else ""
    figures = {"hull": hull, "silhouette": vehicle.silhouette}
    return {name: value for name, value in figures.items() if value}


COMMANDS = (
    *GALAXY_COMMANDS,
    pool_odds,
    exchange,
    trail,
    shortcuts,
    shortcut,
    repair,
    ship_import(_vehicle_figures),
)
