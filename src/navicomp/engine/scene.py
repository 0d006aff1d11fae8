"""All that the rules may know during one command, seen from one ship."""

from collections.abc import Callable, Collection, Mapping
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, Self, cast

from typing_extensions import TypeVar

from navicomp.atlas.chart import HAZARD, Avoid, Chart, Hazard, P, Place, is_conditional
from navicomp.core.calendar import Calendar
from navicomp.core.dates import read_date
from navicomp.core.errors import BadInput, CampaignError
from navicomp.core.messages import CommandRef, OptionRef
from navicomp.core.names import first_key, free_key, pick
from navicomp.core.records import Kind, Records
from navicomp.core.stored import Stored, as_data
from navicomp.engine.crew import (
    CLOCK,
    FIRST_SHIP,
    NAVIGATOR,
    ONLY,
    SHIP,
    USUAL_SHIP,
    Position,
    Profile,
    Ship,
    ThisTrip,
    UsualShip,
    is_hidden,
    party_navigators,
)
from navicomp.engine.rulebook import Rulebook
from navicomp.engine.secrets import Secrets, chart_records_without
from navicomp.engine.setting import Setting
from navicomp.engine.when import hours_until

R = TypeVar("R", bound=Rulebook)
C = TypeVar("C", bound=Chart[Any], covariant=True)
S = TypeVar("S", bound=Stored, default=Any)
N = TypeVar("N", bound=Stored, default=Any)
G = TypeVar("G", bound=Setting, default=Setting, covariant=True)

PUT_SHIP_AT = CommandRef("ship set", options=(OptionRef("at"),))


class Scene(Generic[R, C, S, N, G]):
    """The rules, the chart and the records, with the ship and the moment that they are seen from.

    With no campaign the records start empty and are thrown away, so the rules work alike.
    Its type names the game's own rulebook, chart, ship and navigator.
    """

    def __init__(
        self,
        game: G,
        house: Mapping[str, Any],
        records: Records,
        campaign: str | None = None,
        ship: str | None = None,
        navigator: str | None = None,
    ) -> None:
        self._game, self.house, self.records, self.campaign = game, house, records, campaign
        self.rules = cast("R", game.rulebook.with_house_rules(house))
        usual = records.get(USUAL_SHIP, ONLY)
        self.ship_key = self.key_named(SHIP, ship) if ship else usual["ship"] if usual else None
        self.named_navigator = self.key_named(NAVIGATOR, navigator) if navigator else None
        # False for a ship that the campaign does not keep, such as a chase's rival.
        self._is_partys = True
        # The ship's own time. It differs from the clock while the ship is on a voyage.
        self.now = self.clock
        # The hours from `now` until a trip that is being plotted sets out.
        self.sets_out_after = Fraction(0)
        # The places and lanes that `chart` leaves out, and whether `hazards` has the secret ones.
        self._unknown: frozenset[str] = frozenset()
        self._knows_hazards = True
        # The names of the conditional obstacles that the leg being priced would meet.
        self._faced: frozenset[str] = frozenset()

    @property
    def game(self) -> G:
        return self._game

    def aboard(self, ship_key: str | None) -> Self:
        """Return the same campaign from another ship, or with None from one it does not keep."""
        other = self.with_secrets()
        other.ship_key, other.named_navigator, other.now = ship_key, None, self.clock
        other._is_partys = ship_key is not None
        return other

    def branch(self) -> Self:
        """Return a copy whose records can be changed without changing these."""
        other = copy(self)
        other.records = self.records.branch()
        return other

    def as_known(self, named: Collection[str] = ()) -> Self:
        """Return the scene as the ship's crew know it. Only the party's do not know everything.

        They do know the secret places and lanes whose ids are `named`.
        """
        if is_hidden(self.ship) or not self._is_partys:
            return self.with_secrets()
        return self._knowing(self.secrets.chart_ids.difference(named), hazards=False)

    def with_secrets(self) -> Self:
        """Return the scene as the GM knows it."""
        return self._knowing(frozenset(), hazards=True)

    def meeting_secret_hazards(self) -> Self:
        """Return the scene with the same chart, and with every hazard known."""
        return self._knowing(self._unknown, hazards=True)

    def _knowing(self, unknown: frozenset[str], *, hazards: bool) -> Self:
        other = copy(self)
        other._unknown, other._knows_hazards = unknown, hazards
        outdated = ["chart", "_obstacles"] if unknown != self._unknown else []
        if hazards != self._knows_hazards:
            outdated += ["hazards", "unknown_hazards", "_obstacles"]
        for name in outdated:
            vars(other).pop(name, None)
        return other

    @cached_property
    def whole_chart(self) -> C:
        """The GM's chart, with all of its secrets."""
        return cast("C", self.game.chart(self.records, self.rules))

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.records, self.whole_chart)

    @cached_property
    def chart(self) -> C:
        """The chart, less whatever the crew do not know if the scene is `as_known`."""
        if not self._unknown:
            return self.whole_chart
        records = chart_records_without(self.whole_chart, self._unknown)
        return cast("C", self.game.chart(records, self.rules))

    @cached_property
    def hazards(self) -> list[Hazard]:
        """The hazards, less the `unknown_hazards`."""
        unknown = {hazard["name"] for hazard in self.unknown_hazards}
        return [each for each in self.records.all(HAZARD).values() if each["name"] not in unknown]

    @cached_property
    def unknown_hazards(self) -> list[Hazard]:
        return [] if self._knows_hazards else self.secrets.hazards

    def facing(self, obstacles: frozenset[str]) -> Self:
        """Return the scene in which the conditional obstacles with these names count."""
        if obstacles == self._faced:
            return self
        other = copy(self)
        other._faced = obstacles
        return other

    def after(self, hours: Fraction) -> Self:
        """Return the scene as it will be when the ship has waited so long."""
        other = copy(self)
        other.now += hours
        return other

    def counted_obstacles(self) -> list[Hazard]:
        """Return the obstacles that make a check harder, on a leg that touches them."""
        return [each for each, _ in self._obstacles if self._counts(each)]

    def obstacles(self, touches: Callable[[], Avoid]) -> list[Hazard]:
        """Return the obstacles on a leg, given a function that lists what the leg touches."""
        touched = touches() if self._obstacles else frozenset()
        met = (each for each, extent in self._obstacles if not touched.isdisjoint(extent))
        return list(filter(self._counts, met))

    def _counts(self, obstacle: Hazard) -> bool:
        return obstacle["name"] in self._faced or not is_conditional(obstacle)

    @cached_property
    def _obstacles(self) -> list[tuple[Hazard, Avoid]]:
        obstacles = (each for each in self.hazards if "obstacle" in each)
        return [(each, self.chart.extent(each["on"], each["target"])) for each in obstacles]

    @property
    def clock(self) -> Fraction:
        """The hours since the campaign began."""
        clock = self.records.get(CLOCK, ONLY)
        return Fraction(clock["hours"] if clock else 0)

    @property
    def calendar(self) -> Calendar:
        """The table's calendar."""
        return self.rules.calendar_in_force()

    @property
    def start(self) -> Fraction:
        """The campaign's first date, in the calendar's hours.

        It keeps its year and its day of the year, whatever the house rules make of the calendar.
        """
        clock, usual = self._clock_record(), self.game.calendar
        start = Fraction(clock["start"])
        year = int(Fraction(clock.get("start_year", usual.year_of(start))))
        return self.calendar.start_of(year) + start - usual.start_of(year)

    def set_first_date(self, written: str) -> None:
        """Set the date on which the campaign began. No time passes."""
        first, usual = read_date(self.calendar, written, self.start), self.game.calendar
        year = self.calendar.year_of(first)
        start = usual.start_of(year) + first - self.calendar.start_of(year)
        clock = {**self._clock_record(), "start": str(start), "start_year": str(year)}
        if usual.year_of(start) == year:
            del clock["start_year"]
        self.records.set(CLOCK.name, ONLY, clock)

    def update_clock(self, **times: Fraction) -> None:
        """Set fields of the clock's record. Only `timeline` moves its hours on."""
        changes = {name: str(time) for name, time in times.items()}
        self.records.set(CLOCK.name, ONLY, {**self._clock_record(), **changes})

    def _clock_record(self) -> Mapping[str, Any]:
        usual = self.game.calendar
        unset = {"start": str(usual.start_of(usual.first_year)), "hours": "0"}
        return self.records.doc(CLOCK.name, ONLY) or unset

    def date(self, clock: Fraction | str) -> str:
        return self.dating()(Fraction(clock))

    def dating(self) -> Callable[[Fraction], str]:
        """Return a function that does as `date` does, and is quicker for many dates."""
        calendar, start = self.calendar, self.start
        return lambda clock: calendar.date(start + clock)

    def hours_until(self, written: str, field: str | None = None) -> Fraction:
        """Read a duration or a campaign date as hours from the clock's time."""
        now, in_campaign = self.start + self.clock, self.campaign is not None
        try:
            return hours_until(self.calendar, now, written, takes_dates=in_campaign)
        except BadInput as error:
            raise BadInput(error.problem, field=field) from None

    @property
    def ship(self) -> Ship:
        """The ship's record."""
        ship = self.records.get(SHIP, self.ship_key) if self.ship_key else None
        return ship or {"name": FIRST_SHIP, "state": {}}

    @property
    def navigator_key(self) -> str | None:
        """The navigator that the command names, or else the ship's own."""
        if key := self.named_navigator or self.ship.get("navigator"):
            return key
        if self.ship_key or not self._is_partys:
            return None
        return next(iter(party_navigators(self.records)), None)

    @property
    def navigator(self) -> Profile | None:
        """That navigator's record."""
        return self.records.get(NAVIGATOR, self.navigator_key or "")

    @property
    def this_trip(self) -> ThisTrip:
        return self.ship.get("this_trip", {})

    @property
    def plotter_key(self) -> str | None:
        """The navigator who plots the unfinished trip, who may be a stand-in."""
        return self.this_trip.get("stand_in") or self.navigator_key

    def ship_profile(self) -> S:
        """Return the ship as the campaign keeps it, in the game's model."""
        return cast("S", self.game.ship.from_doc(self.ship["state"]))

    def navigator_profile(self, key: str | None) -> N:
        """Return a navigator as the campaign keeps them, in the game's model."""
        record = self.records.get(NAVIGATOR, key) if key else None
        return cast("N", self.game.navigator.from_doc(record["state"] if record else {}))

    def ship_state(self) -> S:
        """Return the ship's profile, with whatever the unfinished trip was told instead."""
        return cast(
            "S", self.game.ship.from_doc(self.ship["state"] | self.this_trip.get("ship", {}))
        )

    def navigator_state(self) -> N:
        """Return the plotter's profile, with whatever the unfinished trip was told instead."""
        record = self.records.get(NAVIGATOR, self.plotter_key or "")
        kept = record["state"] if record else {}
        return cast("N", self.game.navigator.from_doc(kept | self.this_trip.get("navigator", {})))

    def own_ship(self, name: str = FIRST_SHIP) -> str:
        """Return the ship's key, first adding a ship if the campaign has none."""
        if self.ship_key is None:
            ship = Ship(name=name, state={})
            if self.navigator_key:
                ship["navigator"] = self.navigator_key
            self.ship_key = self.free_key(SHIP, name)
            self.records.put(SHIP, self.ship_key, ship)
            self.records.put(USUAL_SHIP, ONLY, UsualShip(ship=self.ship_key))
        return self.ship_key

    def update_ship(self, **fields: object) -> None:
        """Set fields of the ship's record; None drops one."""
        key = self.own_ship()
        ship = {name: value for name, value in {**self.ship, **fields}.items() if value is not None}
        if ship != self.ship:
            self.records.put(SHIP, key, cast("Ship", ship))

    def edit_ship(self, **values: object) -> None:
        """Set fields of the ship's profile. They replace what an unfinished trip was told."""
        state = {name: as_data(value) for name, value in values.items()}
        self.update_ship(state=self.ship["state"] | state)
        self.forget_for_this_trip("ship", values)

    def edit_navigator(self, key: str, **values: object) -> None:
        """Set fields of a navigator's profile. They replace what unfinished trips were told."""
        record = self.records.all(NAVIGATOR)[key]
        state = record["state"] | {name: as_data(value) for name, value in values.items()}
        self.records.update(NAVIGATOR, key, state=state)
        for ship in map(self.aboard, self.records.all(SHIP)):
            if ship.plotter_key == key:
                ship.forget_for_this_trip("navigator", values)

    def appoint_navigator(self, key: str | None) -> None:
        """Make a navigator the ship's own, for an unfinished trip too."""
        self.update_ship(navigator=key)
        self.update_this_trip(stand_in=None, navigator=None)

    def update_this_trip(self, **fields: object) -> None:
        """Set fields of the ship's `ThisTrip`; an empty one is dropped."""
        kept = {name: value for name, value in {**self.this_trip, **fields}.items() if value}
        self.update_ship(this_trip=kept or None)

    def forget_for_this_trip(self, part: str, names: Collection[str]) -> None:
        """Let the profile count again for some fields of the `ship` or the `navigator`."""
        given = cast("dict[str, Any]", self.this_trip.get(part, {}))
        self.update_this_trip(**{part: {k: v for k, v in given.items() if k not in names}})

    def move_ship(self, place: Place) -> None:
        self.update_ship(position=Position(id=place.id, name=place.name))

    def ship_place(self: "Scene[R, Chart[P], S, N, G]") -> P | None:
        """Return the place on the chart where the ship is, or None if it is nowhere yet."""
        if not (position := self.ship.get("position")):
            return None
        if place := self.chart.get(position["id"]):
            return place
        raise BadInput(
            f"{self.ship['name']} is at {position['name']}, which is no longer on the chart; "
            "name an origin",
            hint=[", or move it with ", PUT_SHIP_AT],
        )

    def here(self: "Scene[R, Chart[P], S, N, G]") -> P:
        """Return the place where the ship is, when it is known to be somewhere."""
        place = self.ship_place()
        assert place
        return place

    def key_named(self, kind: Kind[Any], name: str) -> str:
        """Return the key of the ship or navigator with this name."""
        if self.campaign is None:
            raise CampaignError(
                f"only a campaign keeps {kind.name}s by name",
                hint=["; see ", CommandRef("campaign new")],
            )
        keys = {record["name"]: key for key, record in self.records.all(kind).items()}
        return pick(kind.name, name, keys, "Add one with ", CommandRef(f"{kind.name} add"), ".")

    def free_key(self, kind: Kind[Any], name: str, *, secret: bool = False) -> str:
        key = first_key(name, secret=secret)
        return free_key(key, lambda each: self.records.get(kind, each) is not None)


AnyScene = Scene[Any, Any]
# For code that passes a scene on to a game, which knows its own type.
OwnScene = Scene[Any, Any, Any, Any, Any]
