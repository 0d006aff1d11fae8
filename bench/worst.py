"""The costliest request that can be found for each command, through each interface."""

import gc
import os
import pkgutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing import get_context
from statistics import median
from typing import NamedTuple

import navicomp
from bench.features import posting
from bench.hunt import Change, Cost, Fields, arguments_of, costliest, costly_changes, on_a_copy_of
from bench.inputs import Inputs
from bench.largest import NAVIGATORS, busy_campaign, plans_of, sizes_of
from bench.timing import NAVICOMP, Table, ms, peak_megabytes, run, verdict
from navicomp.api.commands import commands_of
from navicomp.api.python import call_named
from navicomp.core.errors import NavicompError
from navicomp.engine.command import Command

_MOST_TIMES, _MOST_MEGABYTES = 10, 300
_USUAL_PLOT = "ffg plot Tatooine Mandalore --intellect 3 --rank 2 --no-campaign"
# These do all that `plot`, `briefing`, `divert` and `job plan` do, so their options are searched.
_SEARCHED = ("forecast", "jump", "chase", "job fly", "atlas near", "odds", "log", "recap")
# The rest of the commands are tried once, and listed only if they take this many milliseconds.
_WORTH_LISTING = 400
_ROUNDS = 3
_REQUIRED = {"pool": "ggypp", "skill": "5D", "bonus": 70, "time": "1d"}


class Found(NamedTuple):
    name: str
    fields: Fields
    cost: Cost
    campaign: str


def measure(inputs: Inputs) -> list[Table]:
    _load_everything()
    campaigns = [list(_campaigns(inputs, game)) for game in NAVIGATORS]
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        found = [each for games in pool.map(_search, NAVIGATORS, campaigns) for each in games]
    worst = {each.name: each for each in sorted(found, key=lambda each: each.cost)}
    listed = [each for each in worst.values() if each.cost.milliseconds >= _WORTH_LISTING]
    rows = list(map(_row, sorted(listed, key=lambda each: each.cost, reverse=True)))
    columns = ["Command", "Campaign", "Options", "Python", "HTTP", "Command", "Memory", "Target"]
    return [Table(f"The worst cases of {len(worst)} commands", columns, rows)]


def _campaigns(inputs: Inputs, game: str) -> Iterator[tuple[str, list[str]]]:
    yield from (busy_campaign(inputs, game, size) for size in sizes_of(game))
    yield from (busy_campaign(inputs, game, size, jobs) for size, jobs in plans_of(game))


def _load_everything() -> None:
    """Import the whole package, so that a trial's time is that of its own work."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for module in pkgutil.walk_packages(navicomp.__path__, "navicomp."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    gc.freeze()


def _search(game: str, campaigns: list[tuple[str, list[str]]]) -> list[Found]:
    """Return each command's costliest request on each campaign. The first picks the options."""
    found = []
    for command in (*commands_of(None).values(), *commands_of(game).values()):
        name, changes = command.full_name, list[Change]()
        is_a_plan = command.name in ("job plan", "job fly")
        tried = campaigns if is_a_plan else campaigns[: len(sizes_of(game))]
        for campaign, places in () if name.endswith(("import", "export")) else tried:
            fields = _usual_fields(game, command, places)
            if command.name in _SEARCHED and not changes:
                changes = costly_changes(name, fields, campaign, places)
            found.append(Found(name, *costliest(name, fields, campaign, places, changes), campaign))
    return found


def _usual_fields(game: str, command: Command, places: list[str]) -> Fields:
    options = command.request.options()
    fields = {o.name: _REQUIRED.get(o.name, places[1]) for o in options.values() if o.required}
    if "destination" in options and not command.name.startswith("job"):
        fields["destination"] = places[1]
    if command.name == "chase":
        fields |= {f"rival_{name}": value for name, value in NAVIGATORS[game].items()}
    return fields


def _row(found: Found) -> list[str]:
    """Time one request through each interface, each time on a fresh copy of its campaign."""
    name, fields, campaign = found.name, found.fields, found.campaign
    command = (NAVICOMP, *arguments_of(name, fields, campaign))
    with on_a_copy_of(campaign):
        in_python = _once(lambda: call_named(name)(campaign=campaign, **fields))
    with on_a_copy_of(campaign), posting(refusals_too=True) as post:
        over_http = _once(lambda: post(lambda _: (name, fields, campaign))(0))
    rounds = [_beside_a_usual_plot(command, campaign) for _ in range(_ROUNDS)]
    usual, taken = map(median, zip(*rounds, strict=True))
    with on_a_copy_of(campaign):
        peak = peak_megabytes(*command)
    is_met = taken <= _MOST_TIMES * usual and peak <= _MOST_MEGABYTES
    return [
        f"`{name}`" + (", refused" if found.cost.refused else ""),
        campaign.partition(" ")[2],
        _in_words(found.fields),
        ms(in_python),
        ms(over_http),
        f"{ms(taken)}: {taken / usual:.1f}×",
        f"{peak:.0f} MB",
        verdict(f"{_MOST_TIMES}×, {_MOST_MEGABYTES} MB", is_met),
    ]


def _beside_a_usual_plot(command: tuple[str, ...], campaign: str) -> tuple[float, float]:
    with on_a_copy_of(campaign):
        usual = _once(lambda: run(NAVICOMP, *_USUAL_PLOT.split()))
        return usual, _once(lambda: run(*command, refusals_too=True))


def _once(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    with suppress(NavicompError):
        work()
    return (time.perf_counter() - began) * 1000


def _in_words(fields: Fields) -> str:
    def worded(name: str, value: object) -> str:
        if isinstance(value, list):
            return f"{len(value)} of {name}"
        return name if value is True else f"{name} {value}"

    chosen = (worded(*each) for each in fields.items() if each[0] != "destination")
    return ", ".join(chosen).replace("_", " ")
