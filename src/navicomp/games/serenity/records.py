"""What a Serenity campaign remembers: today's RLMs, and waves in flight."""

from fractions import Fraction
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import pair_key
from navicomp.engine.scene import Scene
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import Location, Verse

SerenityScene = Scene[SerenityRules, Verse]
Rolled = Annotated[int, Field(ge=0, le=10_000)]


class Quote(TypedDict):
    """A pair's RLM and its extra die for the black, which hold while the clock stands still."""

    clock: Exact
    rlm: Rolled
    black: NotRequired[Rolled]


class Wave(TypedDict):
    origin: str
    destination: str
    sent: Exact
    lands: Exact
    message: str
    secret: NotRequired[bool]


QUOTE = Kind("quote", Quote)
WAVE = Kind("wave", Wave)


def quote_key(a: Location | None, b: Location | None) -> str:
    return pair_key(a.id, b.id) if a and b else ""


def quoted(scene: SerenityScene, a: Location | None, b: Location | None) -> Quote | None:
    quote = scene.records.get(QUOTE, quote_key(a, b)) if a and b else None
    return quote if quote and Fraction(quote["clock"]) == scene.clock else None


def waves_sent(scene: SerenityScene) -> list[Wave]:
    """In the order that they land."""
    return sorted(scene.records.all(WAVE).values(), key=lambda wave: Fraction(wave["lands"]))


def waves_in_flight(scene: SerenityScene) -> list[Wave]:
    clock = scene.clock
    return [wave for wave in waves_sent(scene) if Fraction(wave["lands"]) > clock]
