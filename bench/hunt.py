"""A search of one command's options, inside their limits, for the request that costs the most."""

import io
import json
import os
import resource
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

from navicomp.api.commands import command_named
from navicomp.campaign import backups, folder
from navicomp.cli.main import main
from navicomp.core.errors import BadInput
from navicomp.core.messages import flag
from navicomp.core.request import Option

Fields = dict[str, Any]

# A trial is stopped after this long, and counts as having taken it.
_PATIENCE_SECONDS = 8
# An option is kept only if it adds more than the noise does.
_LEAST_RISE = 1.05
_MOST_COMBINED = 12
_NUMBERS = ("0.01", "0.1", "1", "10", "100", "1000", "10000", *(f"1{'0' * n}" for n in (6, 9, 13)))
# A middling figure can cost more than an extreme: supplies that nearly last, or points that do.
_SOME, _SOME_HOURS = 8, "200"
# The largest things that can be written in the games' own notations, by what help calls them.
_NOTATIONS = {
    "DICE": ["10b10k", "10y10r"],
    "SYMBOLS": ["20 success 20 advantage"],
    "CODE": ["1D", "50D"],
    "DIE": ["d2", "d12+d12+d12+d12+d12"],
}


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float
    refused: bool


class Change(NamedTuple):
    """An option and a value for it. For a list of places, the value is how many."""

    option: str
    value: Any

    @property
    def is_of_the_course(self) -> bool:
        return self.option.endswith(("via", "prefer"))

    def applied(self, fields: Fields, places: list[str]) -> Fields:
        if self.option.endswith(("via", "avoid")):
            first = 2 if self.option.endswith("via") else 30
            return fields | {self.option: places[first : first + self.value]}
        return fields | {self.option: self.value}


def arguments_of(name: str, fields: Fields, campaign: str) -> list[str]:
    """Return a request as the words of a command line."""
    words = [*name.split(), "--campaign", campaign]
    for field, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            words.append(flag(field) if value is True else f"{flag(field)}={value}")
    return words


@contextmanager
def on_a_copy_of(campaign: str) -> Iterator[None]:
    """Work in a folder of its own, so that what one trial changes is not there for the next."""
    original, stored = folder.home(), folder.find(campaign)
    # A command may leave another process still writing a backup.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        copy = Path(home, stored.relative_to(original))
        # With a fresh backup, as in the middle of an evening, no other is due.
        for place in (copy.parent, backups.folder_for(copy)):
            place.mkdir(parents=True)
            shutil.copy(stored, place)
        os.environ["NAVICOMP_HOME"] = home
        try:
            yield
        finally:
            os.environ["NAVICOMP_HOME"] = str(original)


def cost_of(name: str, fields: Fields, campaign: str) -> Cost:
    """Run a command in a copy of this process, so that it starts with empty caches.

    The time is the processor's, which other work on the machine hardly changes.
    """
    with on_a_copy_of(campaign):
        if not (child := os.fork()):
            code = 3
            try:
                resource.setrlimit(resource.RLIMIT_CPU, (_PATIENCE_SECONDS, _PATIENCE_SECONDS))
                with (
                    redirect_stdout(io.TextIOWrapper(io.BytesIO())),
                    redirect_stderr(io.StringIO()),
                ):
                    code = main(arguments_of(name, fields, campaign))
            finally:
                os._exit(code)
        _, status, usage = os.wait4(child, 0)
    code = os.waitstatus_to_exitcode(status)
    assert code != 3, f"{name} crashed on {json.dumps(fields)}"
    return Cost((usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1000, code > 0)


def costly_changes(name: str, fields: Fields, campaign: str, places: list[str]) -> list[Change]:
    """Try each option's extremes on a request, and return those that cost most, worst first."""
    options = command_named(name).request.options().values()
    changes = [Change(option.name, value) for option in options for value in _extremes(option)]
    costs = {each: cost_of(name, each.applied(fields, places), campaign) for each in changes}
    usable = [each for each in changes if not costs[each].refused]
    ranked = sorted(usable, key=costs.__getitem__, reverse=True)
    course = [each for each in ranked[_MOST_COMBINED:] if each.is_of_the_course]
    return ranked[:_MOST_COMBINED] + course


def costliest(
    name: str, fields: Fields, campaign: str, places: list[str], changes: list[Change]
) -> tuple[Fields, Cost]:
    """Return the costliest request found, by trying all the changes and by only the course's.

    One costly option can rule out another, as many checks on a leg rule out many stops.
    """
    course = [each for each in changes if each.is_of_the_course]
    tries = [changes, course] if course else [changes]
    found = (_combined(name, fields, campaign, places, each) for each in tries)
    return max(found, key=lambda each: each[1])


def _combined(
    name: str, fields: Fields, campaign: str, places: list[str], changes: list[Change]
) -> tuple[Fields, Cost]:
    """Make some changes to a request in turn, and keep each one that adds to its cost.

    A slow refusal counts as much as a slow answer.
    """
    worst = cost_of(name, fields, campaign)
    for change in changes:
        changed = change.applied(fields, places)
        cost = cost_of(name, changed, campaign)
        if cost.milliseconds > worst.milliseconds * _LEAST_RISE:
            fields, worst = changed, cost
    return fields, worst


def _extremes(option: Option) -> Iterator[Any]:
    value = option.value
    if not value:
        yield True
    elif option.name.endswith(("via", "avoid")):
        # A huge galaxy allows only two stops, and the two sides of a chase share theirs.
        yield from (2, 5, value.schema["maxItems"] // 2, value.schema["maxItems"])
    elif value.choices:
        yield from (word for word in value.choices if word != option.default)
    elif value.bounds:
        least, most = value.bounds
        yield from {least, min(max(least, _SOME), most), most} - {option.default}
    elif value.kind in ("number", "time") or value.metavar == "N":
        allowed = []
        for number in _NUMBERS:
            with suppress(BadInput):
                value.read(number)
                allowed += [number] if value.kind != "time" or float(number) <= 1e6 else []
        yield from allowed[:1] + allowed[-1:] + [_SOME_HOURS] * (value.kind == "time")
    else:
        yield from _NOTATIONS.get(value.metavar, ())
