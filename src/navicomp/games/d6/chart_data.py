"""The ways to buy, find or slice astrogation data."""

from dataclasses import dataclass
from typing import Annotated

from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import DAY, duration
from navicomp.core.errors import BadInput
from navicomp.core.fields import choice
from navicomp.core.messages import OptionRef, options_listed
from navicomp.core.numbers import count, percent
from navicomp.core.request import option
from navicomp.core.results import Notice, Table
from navicomp.dice.roller import CHECK
from navicomp.dice.wild import Code, WildRoll
from navicomp.engine.command import command
from navicomp.engine.commands.nearby import origin_of
from navicomp.engine.crew import is_hidden
from navicomp.engine.requests import Aboard, Ends, Rolling
from navicomp.games.d6 import records
from navicomp.games.d6.difficulty import download_age_days, no_data_for
from navicomp.games.d6.model import CODE
from navicomp.games.d6.records import D6Scene

# What each source is, and the skill that it takes.
_SOURCES = {
    "manual": ("the Spacer's Information Manual, with a flight certification", ""),
    "port": ("spaceport control, with the captain's and ship's licences", ""),
    "holonet": ("the HoloNet, in Republic times, with both licences", ""),
    "black-market": ("illegal channels", "streetwise"),
    "slice": ("the spaceport's computers", "computer programming"),
}


class SkillRoll(Rolling, Aboard):
    skill: Annotated[Code | None, CODE] = option(None, "the die code of the skill that it takes")


class GetData(Ends, SkillRoll):
    source: Annotated[str | None, choice(*_SOURCES, also={"sim": "manual"})] = option(
        None, "where to get it; leave out to see the ways", common=True
    )
    unlicensed: bool = option(False, "the captain or the ship has no current licence")
    classified: bool = option(False, "the destination is a classified installation")


@dataclass(kw_only=True)
class DataSought(Notice):
    """`outcome` is None where only the ways were listed."""

    outcome: str | None
    credits: int = 0


def skill_roll(scene: D6Scene, request: SkillRoll, skill: str, difficulty: int) -> tuple[bool, str]:
    """Return whether a roll outside a trip succeeds, and how to say it."""
    dice = WildRoll(request.skill, scene.rules.wild_die)
    rolled = request.roller().roll(CHECK, skill.capitalize(), dice)
    if rolled is None:
        needs = options_listed("skill", "rolled", joint="or")
        raise BadInput(f"this takes a {skill} roll of {difficulty}: give ", needs)
    total, complication = rolled.value
    words = f"{skill} roll of {total} against {difficulty}"
    return total >= difficulty, f"{words}, with a complication" if complication else words


@command("data", writes=True)
def get_data(scene: D6Scene, request: GetData) -> DataSought:
    """Buy, find or slice chart data."""
    b = scene.chart.find(request.destination) if request.destination else None
    a = origin_of(scene, request.origin) if b and (request.origin or scene.ship_place()) else None
    if a and b and a.id == b.id:
        raise BadInput("data is for a route between two different worlds")
    unsold = b and (f"{b.name} is classified" if request.classified else no_data_for(b))
    if not request.source:
        return _ways(scene, request, a, b, unsold or None)
    source, (what, skill) = scene.rules.sources[request.source], _SOURCES[request.source]
    if unsold and request.source != "manual":
        raise BadInput(f"no data is to be had: {unsold}")
    if request.unlicensed and request.source in ("port", "holonet"):
        raise BadInput(
            "that takes current licences; try ", OptionRef("source", "black-market"), " or slice"
        )
    if a and a.starport == "none" and request.source in ("port", "slice"):
        raise BadInput(
            f"{a.name} has no spaceport; try ", OptionRef("source", "holonet"), " or black-market"
        )
    if b and not a and scene.campaign:
        raise BadInput(f"name where the route to {b.name} starts, before it")
    roll = ""
    if source.difficulty:
        passed, roll = skill_roll(scene, request, skill or "skill", source.difficulty)
        if not passed:
            return DataSought(f"Got no data from {what} ({roll})", outcome="failure")
    records.pay_for_data(scene, source.credits)
    cost = ", ".join(filter(None, [roll, count(source.credits, "credit")]))
    if request.source == "manual":
        return DataSought(f"Bought {what} ({cost})", outcome="success", credits=source.credits)
    route = ""
    if a and b:
        if not is_hidden(scene.ship):
            records.save_route(scene, a, b, data=str(scene.clock), bought=True)
        route = f" for {a.name} – {b.name}"
    is_assumed = not (scene.rules.data_required or scene.rules.downloads_age)
    return DataSought(
        f"Got data{route} from {what} ({cost})",
        notes=["Every plot assumes current data anyway, so no difficulty changes."]
        if is_assumed
        else [],
        outcome="success",
        credits=source.credits,
    )


def _ways(
    scene: D6Scene, request: GetData, a: World | None, b: World | None, unsold: str | None
) -> DataSought:
    rules, rows = scene.rules, []
    dice = WildRoll(request.skill, rules.wild_die)
    for name, source in rules.sources.items():
        what, skill = _SOURCES[name]
        roll = f"{skill} {source.difficulty}" if source.difficulty else ""
        if roll and request.skill:
            roll += f" ({percent(dice.at_least(source.difficulty))})"
        rows.append([name, str(source.credits), roll, what])
    headline = "The ways to get astrogation data"
    if unsold:
        headline = f"No data is to be had: {unsold}"
    elif b:
        age = duration(download_age_days(rules, a, b) * DAY)
        headline = f"Data for {b.name} is usually under {age} old"
    return DataSought(
        headline, tables=[Table("", ["Source", "Credits", "Roll", "From"], rows)], outcome=None
    )
