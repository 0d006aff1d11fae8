"""What a voyage can do to its ship and navigator, in any game."""

from dataclasses import dataclass, replace
from typing import Any, Literal, cast

from navicomp.core.stored import Stored, as_data
from navicomp.engine.crew import NAVIGATOR, Remaining, ThisTrip
from navicomp.engine.flight import Effect
from navicomp.engine.scene import AnyScene
from navicomp.engine.state import AnyState


@dataclass(frozen=True)
class Wear(Effect):
    """A change to the ship or the navigator, worked out from how they are when it happens.

    The profile and what this trip was told each change from their own value, so that an option
    given for one trip is never kept.
    """

    part: Literal["ship", "navigator"]

    def changed(self, before: Any) -> Any:
        """Return the ship or the navigator as this leaves them."""
        raise NotImplementedError

    def apply(self, scene: AnyScene) -> None:
        key = scene.plotter_key
        if self.part == "ship":
            before, kept = scene.ship_state(), scene.ship_profile()
            scene.update_ship(state=scene.ship["state"] | self.changed(kept).changes_from(kept))
        else:
            before, kept = scene.navigator_state(), scene.navigator_profile(key)
            if key and (record := scene.records.get(NAVIGATOR, key)):
                state = record["state"] | self.changed(kept).changes_from(kept)
                scene.records.update(NAVIGATOR, key, state=state)
        after = self.changed(before)
        given = {name: as_data(getattr(after, name)) for name in scene.this_trip.get(self.part, {})}
        if self.part == "navigator" and not key:
            # With no profile to keep it in, it is counted for this trip alone.
            given |= after.changes_from(before)
        scene.update_this_trip(**{self.part: given})


@dataclass(frozen=True)
class Set(Wear, kind="set"):
    """Turn a yes-or-no field on or off."""

    name: str
    value: bool

    def changed(self, before: Stored) -> Stored:
        return replace(before, **{self.name: self.value})


@dataclass(frozen=True)
class Add(Wear, kind="add"):
    """Add to a whole-number field, within its limits. One that is not being counted stays so."""

    name: str
    amount: int

    def changed(self, before: Stored) -> Stored:
        reader, have = before.readers()[self.name], getattr(before, self.name)
        assert reader and reader.bounds
        low, high = reader.bounds
        now = None if have is None else min(max(have + self.amount, low), high)
        return replace(before, **{self.name: now})


@dataclass(frozen=True)
class SetOut(Effect, kind="set-out"):
    """A trip begins, and takes the place of any that the ship left unfinished."""

    this_trip: ThisTrip

    @classmethod
    def of(cls, scene: AnyScene, state: AnyState) -> "SetOut":
        """Return the setting out of a trip, which keeps how its state differs from the profiles."""
        navigator = scene.navigator_profile(state.stand_in or scene.navigator_key)
        given = {
            "ship": state.ship.changes_from(scene.ship_profile()),
            "navigator": state.navigator.changes_from(navigator),
            "stand_in": state.stand_in,
        }
        return cls(cast("ThisTrip", {name: value for name, value in given.items() if value}))

    def apply(self, scene: AnyScene) -> None:
        scene.update_ship(this_trip=self.this_trip or None, remaining=None)


@dataclass(frozen=True)
class End(Effect, kind="end"):
    """A trip ends: at its destination, or short of it with some `remaining`."""

    remaining: Remaining | None

    def apply(self, scene: AnyScene) -> None:
        this_trip = scene.this_trip if self.remaining else None
        scene.update_ship(remaining=self.remaining, this_trip=this_trip or None)
