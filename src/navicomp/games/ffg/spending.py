"""The results table: what a roll can afford, and what its spends do to the trip."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.names import pick
from navicomp.dice.roller import Choice, Whose
from navicomp.dice.symbols import Roll, symbols
from navicomp.games.ffg.rulebook import FfgRules

# Each takes the option's figure. A word after a bar is plural unless that figure is 1.
LABELS = {
    "faster": "Travel time -{}%",
    "skip-jump": "{} fewer|jump",
    "quick-calc": "Calculation -{}|turn",
    "fewer-jumps": "{} fewer|jump",
    "boost-next": "+{} Boost on the next check on this route",
    "smooth": "A smooth trip: all aboard recover {} strain",
    "half-calc": "Base calculation time -{}%",
    "half-time": "Base travel time -{}%",
    "single-jump": "The whole leg in {}|jump",
    "shortcut": "A shortcut: +{} Boost on this route for good",
    "slow-calc": "Calculation +{}|turn",
    "slower": "Travel time +{}%",
    "extra-jump": "{} more|jump",
    "stale": "Astrometrics age by {}|step",
    "rough": "A rough trip: all aboard suffer {} strain",
    "debris": "Debris on re-entry: roll {} Force dice",
    "mynocks": "Mynocks on the hull",
    "off-course": "Off course, somewhere along the way",
    "double-calc": "Base calculation time +{}%",
    "double-time": "Base travel time +{}%",
    "drive-damage": "Hyperdrive out, and {} system strain",
    "disaster": "A disastrous drop-out: critical hit at +{}",
}
POLICY_WORDS = {
    "time": "Both sides spend every symbol they can on time.",
    "players": "The players spend on time, and the GM spends nothing.",
    "gm": "The GM spends on time, and the players spend nothing.",
    "harsh": "The players spend on time; the GM buys drive damage and off course first.",
    "none": "No symbols are spent.",
}

_WITHOUT_A_JUMP = {"quick-calc", "half-calc", "slow-calc", "double-calc", "stale"}
_GM_SYMBOLS = {"threat", "despair"}
# Nothing but the symbols limits how often these can be taken.
_ENDLESS = {"slower", "slow-calc"}
_ROUTE_KNOWLEDGE = {"boost-next", "shortcut"}
_PLAYERS = (
    "half-time",
    "single-jump",
    "half-calc",
    "faster",
    "skip-jump",
    "fewer-jumps",
    "quick-calc",
)
_GM = ("double-time", "double-calc", "slower", "slow-calc")
_POLICIES = {
    "time": _GM + _PLAYERS,
    "players": _PLAYERS,
    "gm": _GM,
    "harsh": ("drive-damage", "off-course", *_GM, *_PLAYERS),
    "none": (),
}
_ORDER = re.compile(r"(?:([0-9]{1,3}) *[x×*]? +)?(.+?)(?:(?: +x| *[×*=]) *([0-9]{1,3}))?", re.I)


class Totals(NamedTuple):
    """What a leg comes to after the spends. `time` multiplies the leg's hours."""

    time: Fraction
    turns: int
    jumps: int
    drop_outs: int


class Spending:
    """One roll's symbols, on a leg with these turns and jumps."""

    def __init__(
        self, rules: FfgRules, roll: Roll, turns: Fraction | int, jumps: int, on_route: bool
    ) -> None:
        self._rules, self._turns, self._jumps, self._on_route = rules, turns, jumps, on_route
        self._roll = roll
        self.ship_jumps = roll.succeeds or rules.failure == "off-course"
        self.spent: dict[str, int] = {}
        self.left = {
            # The first net success makes the jump.
            "success": max(roll.successes - 1, 0),
            "advantage": max(roll.advantage, 0),
            "triumph": roll.triumphs,
            "threat": max(-roll.advantage, 0),
            "despair": roll.despairs,
        }

    @property
    def off_course(self) -> bool:
        return "off-course" in self.spent or (self.ship_jumps and not self._roll.succeeds)

    @property
    def ends_short(self) -> str | None:
        """Why the leg ends before its destination, if it does."""
        if "drive-damage" in self.spent:
            return "a dead drive"
        return "off course" if self.off_course else None

    def amount(self, name: str) -> int:
        """Return an option's figure, times how often it was taken."""
        return self._figure(name, self.spent[name]) if name in self.spent else 0

    def label(self, name: str, times: int = 1) -> str:
        """Return what taking an option so many times does, in words."""
        figure = self._figure(name, times)
        words, _, unit = LABELS[name].format(figure).partition("|")
        if unit:
            words += f" {unit}" if figure == 1 else f" {unit}s"
        paths = [f"results.{name}"]
        if name == "faster":
            paths.append("figures.most_time_saved")
        return words + self._rules.mark(*paths)

    def cost(self, name: str, times: int = 1) -> str:
        """Return what taking an option so many times costs, in words."""
        option = self._rules.results[name]
        return symbols(option.cost * times, option.symbol)

    def whose(self, name: str) -> Whose:
        """Return who takes an option: the GM if Threat or Despair pays for it."""
        return "gm" if self._rules.results[name].symbol in _GM_SYMBOLS else "navigator"

    def refusal(self, name: str) -> str | None:
        """Return why an option cannot be taken now, if it cannot."""
        option = self._rules.results[name]
        if reason := self._irrelevance(name):
            return reason
        if name in self.spent and not option.repeats:
            return "it can be taken once a check"
        if name == "faster" and self.amount(name) >= self._rules.figures.most_time_saved:
            return f"successes can save at most {self._rules.figures.most_time_saved}%"
        if self.left[option.symbol] < option.cost:
            reason = f"it costs {self.cost(name)}, with {self.left_in_words()} left"
            if option.symbol == "success":
                reason += ", as the first success makes the jump"
            return reason
        return None

    def take(self, name: str) -> None:
        if reason := self.refusal(name):
            raise BadInput(f"a roll of {self._roll} cannot pay for {name}: {reason}", field="spend")
        self.pay_for(name)

    def pay_for(self, name: str, times: int = 1) -> None:
        """Count an option as bought, unchecked, so that an earlier spend outlasts a new price."""
        option = self._rules.results[name]
        self.left[option.symbol] = max(self.left[option.symbol] - option.cost * times, 0)
        self.spent[name] = self.spent.get(name, 0) + times

    def follow(self, policy: str) -> None:
        """Spend as a policy would, passing over what would change nothing."""
        for name in _POLICIES[policy]:
            option = self._rules.results[name]
            while self.left[option.symbol] >= option.cost:
                if self.refusal(name) or self._is_wasted(name):
                    break
                self.pay_for(name, self._at_a_time(name))

    def _at_a_time(self, name: str) -> int:
        """Return how many times an open option can surely be taken, with none of them wasted."""
        option = self._rules.results[name]
        affordable = self.left[option.symbol] // option.cost if option.repeats else 1
        if name == "quick-calc":
            return min(affordable, ceil((self._turns_left() - 1) / option.amount))
        return affordable if name in _ENDLESS else 1

    def has_to_spare(self, symbol: str) -> bool:
        """Return whether what is left of a symbol would pay for any option that takes it."""
        costs = (option.cost for option in self._rules.results.values() if option.symbol == symbol)
        return self.left[symbol] >= max(costs, default=0)

    def choices(self) -> list[Choice]:
        """Return the options that apply to this check, for each symbol that is left."""
        return [
            Choice(
                name,
                self.label(name),
                self.cost(name),
                open=not self.refusal(name),
                whose=self.whose(name),
            )
            for name, option in self._rules.results.items()
            if self.left[option.symbol] and not (self._irrelevance(name) or self._is_wasted(name))
        ]

    def left_in_words(self) -> str:
        return ", ".join(symbols(n, name) for name, n in self.left.items() if n) or "nothing"

    def totals(self) -> Totals:
        amount = self.amount
        change = amount("slower") - amount("faster")
        time = _factor(amount("half-time"), amount("double-time"), change)
        jumps = self._jumps_left()
        needs_drop_out = "drive-damage" in self.spent or "disaster" in self.spent
        return Totals(time, self._turns_left(), jumps, max(jumps - 1, int(needs_drop_out)))

    def _is_wasted(self, name: str) -> bool:
        """Return whether taking an option now would change nothing."""
        if name in ("single-jump", "skip-jump", "fewer-jumps"):
            return self._jumps_left() == 1
        return name in ("half-calc", "quick-calc") and self._turns_left() == 1

    def _irrelevance(self, name: str) -> str | None:
        if name in _ROUTE_KNOWLEDGE:
            return "it does not apply to a major route" if self._on_route else None
        if not self.ship_jumps and name not in _WITHOUT_A_JUMP:
            return "the check failed, so there is no jump to spend it on"
        return None

    def _figure(self, name: str, times: int) -> int:
        figure = self._rules.results[name].amount * times
        if name == "faster":
            return min(figure, self._rules.figures.most_time_saved)
        return min(figure, 100) if name in ("half-time", "half-calc") else figure

    def _turns_left(self) -> int:
        amount = self.amount
        base = _base_turns(self._turns, amount("half-calc"), amount("double-calc"))
        return max(base - amount("quick-calc") + amount("slow-calc"), 1)

    def _jumps_left(self) -> int:
        amount = self.amount
        jumps = min(amount("single-jump") or self._jumps, self._jumps)
        return max(jumps - amount("skip-jump") - amount("fewer-jumps") + amount("extra-jump"), 1)


@lru_cache(maxsize=1024)
def _factor(halved: int, doubled: int, change: int) -> Fraction:
    return Fraction((100 - halved) * (100 + doubled) * (100 + change), 100**3)


@lru_cache(maxsize=1024)
def _base_turns(turns: Fraction | int, halved: int, doubled: int) -> int:
    return ceil(turns * _factor(halved, doubled, 0))


def most_spent(rules: FfgRules, policy: str, symbol: str) -> int | None:
    """Return how many of a symbol a policy can use, or None if there is no limit."""
    options = [rules.results[name] for name in _POLICIES[policy]]
    options = [option for option in options if option.symbol == symbol]
    return None if any(each.repeats for each in options) else sum(each.cost for each in options)


def read_spends(orders: Iterable[str]) -> dict[int, list[str]]:
    """Return the options to take on each check, by the check's number from 1."""
    spends: dict[int, list[str]] = {}
    for order in orders:
        check = 1
        for each in order.split(","):
            prefix, colon, written = (part.strip() for part in each.rpartition(":"))
            if colon and not re.fullmatch("[1-9][0-9]{0,2}", prefix):
                raise BadInput(
                    f"{quoted(prefix)} is not a check's number, as in 2:faster", field="spend"
                )
            check = int(prefix or check)
            if match := _ORDER.fullmatch(written):
                names, hint = {name: name for name in LABELS}, f"Choose {either(list(LABELS))}."
                name = pick("option to spend on", match[2], names, hint)
                spends.setdefault(check, []).extend([name] * int(match[1] or match[3] or 1))
    return spends
