"""All that the rules may know during one command."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from navicomp.atlas.chart import HAZARD, Avoid, Chart, Hazard, Place
from navicomp.core.errors import BadInput, CampaignError
from navicomp.core.fields import LONGEST_HOURS
from navicomp.core.names import free_key, key_of, pick
from navicomp.core.records import Kind, Records
from navicomp.core.request import Request, stored
from navicomp.engine.crew import (
    CLOCK,
    FIRST_SHIP,
    HELM,
    NAVIGATOR,
    ONLY,
    SHIP,
    Clock,
    Helm,
    Position,
    Profile,
    Ship,
)
from navicomp.engine.rulebook import Rulebook

if TYPE_CHECKING:
    from navicomp.engine.game import AnyGame

R = TypeVar("R", bound=Rulebook)
C = TypeVar("C", bound=Chart[Any])
Q = TypeVar("Q", bound=Request)


class Scene(Generic[R, C]):
    """With no campaign the records start empty and are thrown away, so the rules work alike."""

    def __init__(
        self,
        game: "AnyGame",
        rules: R,
        records: Records,
        campaign: str | None = None,
        ship: str | None = None,
        navigator: str | None = None,
    ) -> None:
        self.game = game
        self.rules = rules
        self.records = records
        self.campaign = campaign
        helm = records.get(HELM, ONLY)
        self.ship_key = self.key_named(SHIP, ship) if ship else helm["ship"] if helm else None
        self.navigator_key = (
            self.key_named(NAVIGATOR, navigator) if navigator else self.ship.get("navigator")
        )
        if not (self.ship_key or self.navigator_key):
            party = (key for key, each in records.all(NAVIGATOR).items() if not each.get("npc"))
            self.navigator_key = next(party, None)

    def aboard(self, ship: str | None) -> "Scene[R, C]":
        """The same campaign from another ship, or with None from one that it does not keep."""
        other: Scene[R, C] = Scene(self.game, self.rules, self.records, self.campaign, ship, None)
        if ship is None:
            other.ship_key = other.navigator_key = None
        return other

    @cached_property
    def chart(self) -> C:
        return cast("C", self.game.chart(self.records, self.rules))

    @cached_property
    def hazards(self) -> list[Hazard]:
        return list(self.records.all(HAZARD).values())

    def obstacles(self, touches: Callable[[], Avoid]) -> list[Hazard]:
        """The obstacles on a leg, given a way to list what it touches."""
        obstacles = [hazard for hazard in self.hazards if "obstacle" in hazard]
        touched = touches() if obstacles else frozenset()
        return [hazard for hazard in obstacles if (hazard["on"], hazard["target"]) in touched]

    @property
    def clock(self) -> Fraction:
        """Hours since the campaign began."""
        clock = self.records.get(CLOCK, ONLY)
        return Fraction(clock["hours"] if clock else 0)

    @property
    def ship_clock(self) -> Fraction:
        """When the ship is free to leave: an NPC's may still be on its way."""
        return max(self.clock, Fraction(self.ship.get("arrives", 0)))

    @property
    def start(self) -> Fraction:
        clock, calendar = self.records.get(CLOCK, ONLY), self.game.calendar
        return Fraction(clock["start"]) if clock else calendar.read_date(calendar.first_date)

    def date(self, clock: Fraction | str) -> str:
        return self.game.calendar.date(self.start + Fraction(clock))

    def hours_until(self, written: str, field: str | None = None) -> Fraction:
        """Hours from now, from a duration or a campaign date."""
        calendar, now = self.game.calendar, self.start + self.clock
        try:
            hours = calendar.read_duration(written)
        except BadInput as not_a_duration:
            try:
                hours = calendar.read_date(written, now) - now
            except BadInput:
                mend = f", or give a date like {calendar.date(now)}" * bool(self.campaign)
                raise BadInput(not_a_duration.problem + mend, field=field) from None
            if self.campaign is None:
                raise BadInput(
                    "a date needs a campaign's clock; give a time, like 500h", field=field
                ) from None
            if hours < 0:
                raise BadInput(
                    f"that has passed; it is now {calendar.date(now)}", field=field
                ) from None
        if not 0 <= hours <= LONGEST_HOURS:
            raise BadInput(f"a time must be from 0 to {LONGEST_HOURS:,} hours away", field=field)
        return hours.limit_denominator(10**12)

    def pass_time(self, hours: Fraction) -> None:
        self.records.put(CLOCK, ONLY, Clock(start=str(self.start), hours=str(self.clock + hours)))

    @property
    def ship(self) -> Ship:
        ship = self.records.get(SHIP, self.ship_key) if self.ship_key else None
        return ship or {"name": FIRST_SHIP, "options": {}}

    @property
    def navigator(self) -> Profile | None:
        return self.records.get(NAVIGATOR, self.navigator_key) if self.navigator_key else None

    def own_ship(self, name: str = FIRST_SHIP) -> str:
        """The ship's key. A campaign with no ship gets one when there is first a thing to keep."""
        if self.ship_key is None:
            ship, self.ship_key = Ship(name=name, options={}), self.free_key(SHIP, name)
            if self.navigator_key:
                ship["navigator"] = self.navigator_key
            self.records.put(SHIP, self.ship_key, ship)
            self.records.put(HELM, ONLY, Helm(ship=self.ship_key))
        return self.ship_key

    def update_ship(self, **fields: Any) -> None:
        """Set fields of the ship's record; None drops one."""
        key = self.own_ship()
        ship = {name: value for name, value in {**self.ship, **fields}.items() if value is not None}
        self.records.put(SHIP, key, cast("Ship", ship))

    def move_ship(self, place: Place) -> None:
        self.update_ship(position=Position(id=place.id, name=place.name))

    def ship_place(self) -> Any:
        """Where the ship is, as a place on the chart, or None if it is nowhere yet."""
        if not (position := self.ship.get("position")):
            return None
        if place := self.chart.get(position["id"]):
            return place
        raise BadInput(
            f"{self.ship['name']} is at {position['name']}, which is no longer on the chart; "
            "name an origin, or move it with `navicomp ship set --at`"
        )

    def kept(self, name: str) -> Any:
        """A field's value in the ship's or the navigator's profile."""
        if name in self.game.ship.model_fields:
            return getattr(self.game.ship.read(self.ship["options"]), name)
        return getattr(self.game.navigator.read(self._navigator_options()), name)

    def keep(self, name: str, value: Any) -> None:
        """Store a field in the profile that it belongs to."""
        if name in self.game.ship.model_fields:
            self.update_ship(options={**self.ship["options"], name: stored(value)})
        elif self.navigator and self.navigator_key:
            options = {**self.navigator["options"], name: stored(value)}
            navigator: Profile = {**self.navigator, "options": options}
            self.records.put(NAVIGATOR, self.navigator_key, navigator)

    def with_profiles(self, request: Q) -> Q:
        """The request, with what it leaves unsaid taken from the ship and its navigator."""
        kept: dict[str, Any] = {}
        for part, options in (
            (self.game.ship, self.ship["options"]),
            (self.game.navigator, self._navigator_options()),
        ):
            if options:
                profile = part.read(options)
                kept |= {name: getattr(profile, name) for name in profile.model_fields_set}
        unsaid = type(request).model_fields.keys() - request.model_fields_set
        kept = {name: value for name, value in kept.items() if name in unsaid}
        return request.with_values(**kept) if kept else request

    def key_named(self, kind: Kind[Any], name: str) -> str:
        if self.campaign is None:
            raise CampaignError(
                f"only a campaign keeps {kind.name}s by name; see `navicomp campaign new`"
            )
        keys = {record["name"]: key for key, record in self.records.all(kind).items()}
        return pick(kind.name, name, keys, f"Add one with `navicomp {kind.name} add`.")

    def free_key(self, kind: Kind[Any], name: str) -> str:
        return free_key(key_of(name), lambda key: self.records.get(kind, key) is not None)

    def _navigator_options(self) -> dict[str, Any]:
        navigator = self.navigator
        return navigator["options"] if navigator else {}


AnyScene = Scene[Any, Any]
