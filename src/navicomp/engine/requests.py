"""The options that every game's `plot` and `jump` share."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from navicomp.atlas.chart import MOST_STOPS
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.fields import NAME, PERCENT, TIME_TEXT, choice, many, text, whole
from navicomp.core.names import key_of
from navicomp.core.request import Request, option
from navicomp.dice.roller import CHECK, Roller, Rolls
from navicomp.engine.course_ids import COURSE

MOST_ANSWERS = 2000
PREFERENCES = ("standard", "fastest", "safest", "fewest-checks")
SHORT_PREFERENCES = {"direct": "fewest-checks", "fewest": "fewest-checks"}


class Aboard(Request):
    group = "Campaign"

    ship: Annotated[str | None, NAME] = option(None, "a campaign ship other than the usual one")
    navigator: Annotated[str | None, NAME] = option(None, "a navigator other than the ship's own")


class Ends(Request):
    group = "Trip"
    words = ("origin", "destination")
    synonyms: ClassVar[Mapping[str, str]] = {"from": "origin", "to": "destination"}

    origin: Annotated[str | None, NAME] = option(
        None, "where it starts; in a campaign, where the ship is", common=True
    )
    destination: Annotated[str | None, NAME] = option(None, "where it ends", common=True)

    @classmethod
    def name_words(cls, words: tuple[Any, ...]) -> dict[str, Any]:
        """One name alone is the destination."""
        return {"destination": words[0]} if len(words) == 1 else super().name_words(words)


class TripRequest(Ends, Aboard):
    group = "Course"

    via: Annotated[tuple[str, ...], many(NAME, MOST_STOPS)] = option((), "stop here on the way")
    avoid: Annotated[tuple[str, ...], many(NAME, 100)] = option(
        (), "keep out of this place, lane, square, sector, region or zone"
    )
    prefer: Annotated[str, choice(*PREFERENCES, also=SHORT_PREFERENCES)] = option(
        "standard", "which course to take"
    )
    course: Annotated[int | str | None, COURSE] = option(
        None, "take the course with this number in the list, or with this id"
    )
    resupply: bool = option(False, "fill up the supplies at each port where it stops on the way")


class ForecastOptions(Request):
    group = "Will we make it?"

    deadline: Annotated[str | None, TIME_TEXT] = option(
        None, "be there within this time (500h, 3d 4h) or by this campaign date", common=True
    )
    confidence: Annotated[Fraction, PERCENT] = option(
        Fraction(90), "the chance of being in time that the latest departure must keep"
    )
    forecast: bool = option(False, "show when the ship will arrive, with all delays counted")
    advice: bool = option(False, "rank what the crew could do about the odds")


class Rolling(Request):
    group = "Rolling"

    rolled: Annotated[tuple[str, ...], many(text(200, "RESULT"), 500)] = option(
        (), "what the real dice show; give it once for each check", common=True
    )
    seed: Annotated[int | None, whole(0, 2**63)] = option(None, "repeat a run of rolls")

    def roller(self) -> Roller:
        return Roller(Rolls(self.fixed_seed(), [(CHECK, result) for result in self.rolled]))

    def fixed_seed(self) -> int:
        return secrets.randbelow(1_000_000) if self.seed is None else self.seed


class DroppingOut(Request):
    group = "On the way"

    drop_out_after: Annotated[str | None, TIME_TEXT] = option(
        None, "pull the ship out after this long in flight, such as 3d"
    )


class Asking(Request):
    group = "Rolling"

    minor_rolls: bool | None = option(
        None, "ask for the minor rolls, such as a drop-out's minutes; a campaign remembers it"
    )


class Flying(Asking, Rolling, DroppingOut, TripRequest):
    group = "Rolling"

    follow_up: Annotated[tuple[str, ...], many(text(200, "NAME=RESULT"), 500)] = option(
        (), "a typed follow-up roll, as its name, = and the result; without a name, the next one"
    )
    retry: bool = option(False, "keep going after a failed check or going astray")
    meanwhile: bool = option(
        False, "roll the trip but leave the clock, so that the ship is in flight"
    )
    dry_run: bool = option(False, "record nothing in the campaign")
    stepwise: bool = option(False, "stop at each roll and choice, and wait for an answer")
    brisk: bool = option(False, "with stepwise, pass over minor rolls and needless questions")
    answer: Annotated[tuple[str, ...], many(text(200, "ANSWER"), MOST_ANSWERS)] = option(
        (), "the answers so far, in order, to a stepwise trip"
    )

    def rolls(self, follow_ups: Collection[str]) -> Rolls:
        """Return the seed and the typed results, given the names of the game's follow-up rolls."""
        typed = [(CHECK, result) for result in self.rolled]
        return Rolls(self.fixed_seed(), typed + _named(self.follow_up, follow_ups))


def _named(rolls: Sequence[str], known: Collection[str]) -> list[tuple[str, str]]:
    names = {key_of(name): name for name in known} | {"": ""}
    typed = []
    for roll in rolls:
        name, _, result = roll.rpartition("=")
        if key_of(name) not in names:
            listed = either(list(known)) or "none"
            raise BadInput(
                f"this game's follow-up rolls are {listed}, not {quoted(name)}", field="follow_up"
            )
        typed.append((names[key_of(name)], result.strip()))
    return typed
