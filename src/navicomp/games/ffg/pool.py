"""Building the Astrogation pool: add, upgrade, downgrade, remove."""

from collections.abc import Sequence

from navicomp.atlas.chart import Hazard
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import BadInput
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import count
from navicomp.core.results import Basis, Line
from navicomp.dice.narrative import Pool
from navicomp.games.ffg.hops import BY_THE_GM, Base, Hop
from navicomp.games.ffg.model import NO_DICE, FfgNavigator, FfgState
from navicomp.games.ffg.points import POINT_WORDS
from navicomp.games.ffg.records import FfgScene, known_route, steps_aged

_ON = {
    "major": ("major-lane", "on a major route"),
    "minor": ("minor-lane", "on a minor lane"),
    "none": ("no-lane", "on no lane"),
}
# The text's prose calls these modifiers upgrades; that the other icons are too is a ruling.
_UPGRADES_IN_THE_TEXT = ("modifiers.stale", "modifiers.stress")


def skill_dice(navigator: FfgNavigator) -> Pool | None:
    """Return the navigator's own dice, or None if they are not known."""
    if navigator.intellect is not None:
        return Pool.of_skill(navigator.intellect, navigator.rank or 0)
    if navigator.rank is None:
        return None
    raise BadInput(
        "is needed with ", OptionRef("rank"), ", to build the navigator's dice", field="intellect"
    )


def lane_class(galaxy: Galaxy, world: World) -> str:
    if world.index not in galaxy.lane_stops:
        return "none"
    return "major" if world.index in galaxy.major_stops else "minor"


class Circumstances:
    """Everything about one check but the navigator's own dice, with its working."""

    def __init__(
        self, scene: FfgScene, state: FfgState, hop: Hop, base: Base, obstacles: Sequence[Hazard]
    ) -> None:
        self._rules, self._state = scene.rules, state
        self._added, self._upgrades = NO_DICE, state.orders.upgrade
        self.lines: list[Line] = []
        self.starhopping = False
        self._difficulty(base)
        self._ends(scene, hop)
        self._points(hop)
        self._ship(scene)
        known = None if hop.route else known_route(scene, hop.origin, hop.destination)
        self.one_use_boosts = known["boosts"] if known else 0
        if known:
            self._add("Shortcuts known", Pool(boost=known["shortcuts"]))
            self._add("Earned on the last check here", Pool(boost=known["boosts"]))
        for hazard in obstacles:
            self._add(hazard["name"], Pool(setback=hazard["obstacle"]), "GM")
        self._gm()
        self.symbols = state.navigator.symbols.plus(state.orders.add_symbols)
        self._symbols()

    def pool(self, skill: Pool | None, *, retry: bool = False) -> Pool:
        """Return the pool, with the navigator's dice if known. A retry has no one-use Boosts."""
        orders, mapper = self._state.orders, self._state.navigator.galaxy_mapper
        pool = self._added.plus(skill or NO_DICE)
        if retry:
            pool = pool.minus(Pool(boost=self.one_use_boosts))
        pool = pool.regraded(
            ability=(orders.upgrade_ability, orders.downgrade_ability) if skill else (0, 0),
            difficulty=(self._upgrades, orders.downgrade),
        )
        if mapper or any(orders.remove):
            pool = pool.minus(orders.remove).minus(Pool(setback=mapper))
        return pool.within_limit()

    def _difficulty(self, base: Base) -> None:
        told = self._state.orders.difficulty
        dice, why = (base.difficulty, base.why["Dice"]) if told is None else (told, BY_THE_GM)
        self._say(why.label, f"{dice or 'no'} Difficulty", why.basis)
        if self._state.navigator.master_starhopper and dice > 1:
            dice, self.starhopping = dice - 1, True
            label = f"Master Starhopper, for {self._rules.figures.starhopper_strain} strain"
            basis = self._rules.basis("figures.starhopper_strain", "ruling")
            self._say(label, "-1 Difficulty", basis)
        elif self._state.navigator.master_starhopper:
            self._say("Master Starhopper, never below 1 Difficulty", "not used", "ruling")
        self._added = Pool(difficulty=dice)

    def _ends(self, scene: FfgScene, hop: Hop) -> None:
        for word, world, ends_trip, told in (
            ("Origin", hop.origin, hop.first, self._state.orders.origin_lane),
            ("Destination", hop.destination, hop.last, self._state.orders.destination_lane),
        ):
            basis: Basis
            if told and (ends_trip or not world):
                lane, basis = told, "GM" if world else "text"
            elif world:
                lane, basis = lane_class(scene.chart, world), "text"
            else:
                word, lane, basis = f"{word} assumed", "major" if hop.route else "minor", "ruling"
            modifier, words = _ON[lane]
            # The text has no row for a minor lane.
            basis = "ruling" if lane == "minor" and basis == "text" else basis
            self._modify(f"{world.name if world else word} {words}", modifier, basis=basis)

    def _points(self, hop: Hop) -> None:
        for verb, applies, point in (
            ("Jumping", hop.first, self._state.orders.depart),
            ("Arriving", hop.last, self._state.orders.arrive),
        ):
            if applies:
                dice = self._rules.points[point].dice
                self._icons(f"{verb} {POINT_WORDS[point]}", dice, f"points.{point}.dice")

    def _ship(self, scene: FfgScene) -> None:
        ship = self._state.ship
        if ship.stale:
            label = f"Astrometrics {count(ship.stale, 'step')} out of date"
            self._modify(label, "stale", ship.stale)
        if aged := steps_aged(scene):
            label = f"Astrometrics aged {count(aged, 'step')} with time"
            self._modify(label, "stale", aged, basis="house rule")
        if self._state.orders.stress:
            self._modify("High stress", "stress")
        if ship.damaged_navcomp:
            self._modify("Damaged navcomp or astromech", "damaged-navcomp")
        trauma, threshold = ship.hull
        if trauma and threshold:
            modifier = "heavy-damage" if 2 * trauma >= threshold else "light-damage"
            basis: Basis = "ruling" if 2 * trauma == threshold else "text"
            self._modify(f"Hull trauma {trauma} of {threshold}", modifier, basis=basis)
        elif trauma:
            label = f"Hull trauma {trauma}, taken as under half"
            self._modify(label, "light-damage", basis="estimate")

    def _gm(self) -> None:
        orders = self._state.orders
        self._add("Added by the GM", orders.add, "GM")
        for label, times, word in (
            ("Difficulty", orders.upgrade, "upgrade"),
            ("Navigator's dice", orders.upgrade_ability, "upgrade"),
            ("Difficulty", orders.downgrade, "downgrade"),
            ("Navigator's dice", orders.downgrade_ability, "downgrade"),
        ):
            if times:
                self._say(label, count(times, word), "GM")
        if removed := min(self._state.navigator.galaxy_mapper, self._added.setback):
            self._say("Galaxy Mapper", f"-{removed} Setback", "ruling")
        if any(orders.remove):
            self._say("Removed by the GM", f"-{orders.remove.words()}", "GM")

    def _symbols(self) -> None:
        if any(own := self._state.navigator.symbols):
            self._say("Symbols from talents and gear", f"+{own}", "ruling")
        if any(added := self._state.orders.add_symbols):
            self._say("Symbols added by the GM", f"+{added}", "GM")

    def _modify(self, label: str, modifier: str, times: int = 1, basis: Basis = "text") -> None:
        dice = self._rules.modifiers[modifier]
        dice = dice if times == 1 else Pool(*(number * times for number in dice))
        self._icons(label, dice, f"modifiers.{modifier}", basis)

    def _icons(self, label: str, dice: Pool, path: str, usual: Basis = "text") -> None:
        """Add a modifier from the table, where a Challenge icon stands for an upgrade."""
        basis = self._rules.basis(path, usual)
        if dice == NO_DICE and basis != "text":
            self._say(label, "no dice", basis)
        elif not dice.challenge:
            self._add(label, dice, basis)
        elif self._rules.challenge_icons == "add":
            self._add(label, dice, "house rule")
        else:
            self._add(label, dice._replace(challenge=0), basis)
            self._upgrades += dice.challenge
            spelt_out = basis != "text" or path in _UPGRADES_IN_THE_TEXT
            self._say(label, count(dice.challenge, "upgrade"), basis if spelt_out else "ruling")

    def _add(self, label: str, dice: Pool, basis: Basis = "text") -> None:
        if dice != NO_DICE:
            self._added = self._added.plus(dice)
            self._say(label, f"+{dice.words()}", basis)

    def _say(self, label: str, amount: str, basis: Basis) -> None:
        self.lines.append(Line("Dice", label, amount, basis))
