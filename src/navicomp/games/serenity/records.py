"""What a Serenity campaign remembers: quoted RLMs, each ship's latest leg, and waves."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import is_hidden
from navicomp.engine.flight import Effect
from navicomp.engine.scene import Scene
from navicomp.games.serenity.model import RolledRlm, SerenityNavigator, SerenityShip
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import Verse

SerenityScene = Scene[SerenityRules, Verse, SerenityShip, SerenityNavigator]
Rolled = Annotated[int, Field(ge=0, le=10_000)]


class Quote(TypedDict):
    """A pair's RLM and its extra die for the black, which hold at the time `clock`.

    The party's is keyed by the pair. A hidden ship's names its `ship`, and is keyed `ship|pair`.
    """

    clock: Exact
    rlm: Rolled
    black: NotRequired[Rolled]
    ship: NotRequired[str]


class LatestLeg(TypedDict):
    """The pair of places that a ship last flew between, and the base hours of all that way."""

    ship: str
    pair: str
    hours: Exact


class Wave(TypedDict):
    origin: str
    destination: str
    # The ids of those two places.
    places: list[str]
    sent: Exact
    lands: Exact
    message: str
    secret: NotRequired[bool]


QUOTE = Kind("quote", Quote)
LATEST_LEG = Kind("latest-leg", LatestLeg, place_fields=("pair",))
WAVE = Kind("wave", Wave, place_fields=("places",), typed=("message",), numbered=6)


def first_rolled(*rolls: RolledRlm | None) -> RolledRlm | None:
    """Combine rolls for one pair, taking each die from the first of them that has it."""
    known = [rolled for rolled in rolls if rolled]
    black = next((rolled.black for rolled in known if rolled.black is not None), None)
    return known[0]._replace(black=black) if known else None


def quoted(scene: SerenityScene, pair: str, time: Fraction) -> RolledRlm | None:
    """Return a pair's quote at this time: the ship's own if it has one, or else the party's."""
    current = (quote for quote in _quotes(scene, pair) if Fraction(quote["clock"]) == time)
    return first_rolled(*(RolledRlm(pair, quote["rlm"], quote.get("black")) for quote in current))


def _quotes(scene: SerenityScene, pair: str) -> list[Quote]:
    found = scene.records.get(QUOTE, f"{scene.ship_key}|{pair}"), scene.records.get(QUOTE, pair)
    return [quote for quote in found if quote]


def quoted_on_leaving(scene: SerenityScene, pair: str) -> RolledRlm | None:
    """Return the quote that a plot may count on. One for a later departure has none of today's."""
    if not _quotes(scene, pair):
        return None
    return quoted(scene, pair, scene.now + max(scene.sets_out_after, Fraction(0)))


def all_quoted(scene: SerenityScene, time: Fraction) -> list[RolledRlm]:
    """Return every quote that the ship may use at this time."""
    pairs = {
        key.removeprefix(f"{quote['ship']}|") if "ship" in quote else key
        for key, quote in scene.records.all(QUOTE).items()
    }
    return [rolled for pair in sorted(pairs) if (rolled := quoted(scene, pair, time))]


def keep_quote(scene: SerenityScene, rolled: RolledRlm) -> None:
    """Make a roll the quote at the ship's time, and drop the quotes that the clock has passed."""
    clock = scene.clock
    if scene.now < clock:
        return
    for key, old in scene.records.all(QUOTE).items():
        # A hidden ship leaves the party's records exactly as they are.
        if Fraction(old["clock"]) < clock and ("ship" in old or not is_hidden(scene.ship)):
            scene.records.put(QUOTE, key, None)
    # Another ship may have fixed a quote for the same moment, and that one stands.
    kept = first_rolled(quoted(scene, rolled.pair, scene.now), rolled) or rolled
    key, quote = kept.pair, Quote(clock=str(scene.now), rlm=kept.rlm)
    if kept.black is not None:
        quote["black"] = kept.black
    if is_hidden(scene.ship):
        quote["ship"] = scene.own_ship()
        key = f"{quote['ship']}|{key}"
    scene.records.put(QUOTE, key, quote)


def latest_leg_hours(scene: SerenityScene, pair: str) -> Fraction | None:
    """Return the base hours of the ship's latest leg, if that was between this pair."""
    leg = scene.records.get(LATEST_LEG, scene.ship_key or "")
    return Fraction(leg["hours"]) if leg and leg["pair"] == pair else None


def waves_sent(scene: SerenityScene) -> list[Wave]:
    """Return every wave, in the order that they land."""
    return sorted(scene.records.all(WAVE).values(), key=lambda wave: Fraction(wave["lands"]))


def waves_in_flight(scene: SerenityScene) -> list[Wave]:
    """Return the waves that have yet to land."""
    clock = scene.clock
    return [wave for wave in waves_sent(scene) if Fraction(wave["lands"]) > clock]


@dataclass(frozen=True)
class KeepQuote(Effect, kind="serenity-keep-quote"):
    """An RLM that a voyage rolls is also the quote for that moment."""

    rolled: RolledRlm

    def apply(self, scene: SerenityScene) -> None:
        keep_quote(scene, self.rolled)


@dataclass(frozen=True)
class RememberLeg(Effect, kind="serenity-remember-leg"):
    """A leg's base hours are kept, so that a ship which stops part-way has its share left."""

    pair: str
    hours: Fraction

    def apply(self, scene: SerenityScene) -> None:
        ship = scene.own_ship()
        leg = LatestLeg(ship=ship, pair=self.pair, hours=str(self.hours))
        scene.records.put(LATEST_LEG, ship, leg)
