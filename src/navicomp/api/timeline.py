"""What lies ahead of the campaign's clock, and waiting for it."""

from dataclasses import dataclass
from fractions import Fraction

from navicomp.api.as_seen import AsSeen
from navicomp.api.caller import Transaction
from navicomp.api.history import Standing, Words, standing
from navicomp.core.clock import brief, duration
from navicomp.core.errors import CampaignError
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.timeline import pass_time, upcoming

_NEXT = "next"


class Wait(AsSeen):
    words = ("time",)

    time: Words = option(
        REQUIRED, "how long, such as 3d 4h; the date to wait until; or next, for the next event"
    )


@dataclass
class TimelineEntry:
    """Something that is ahead of the clock.

    `kind` is `arrival`, `stop`, `pause` or `supplies` for a ship, `hazard_begins`, `hazard_lifts`,
    `job_ready`, `job_due` or a game's own.
    """

    clock_hours: Fraction
    kind: str
    summary: str
    date: str


@dataclass(kw_only=True)
class Timeline(Notice):
    """The entries are soonest first."""

    entries: list[TimelineEntry]


@command("timeline", for_players=True)
def timeline(transaction: Transaction, _: Request) -> Timeline:
    """List what is ahead of the clock."""
    scene = transaction.scene()
    entries = [
        TimelineEntry(each.clock_hours, each.kind, each.summary, scene.date(each.clock_hours))
        for each in upcoming(scene)
    ]
    rows = [[brief(each.clock_hours - scene.clock), each.date, each.summary] for each in entries]
    return Timeline(
        f"{count(len(entries), 'thing')} ahead" if entries else "Nothing is ahead",
        [("Now", scene.date(scene.clock))],
        [Table("", ["In", "Date", "What happens"], rows)],
        entries=entries,
    )


@command("wait", writes=True)
def wait(transaction: Transaction, request: Wait) -> Standing:
    """Let time pass."""
    request.refuse_if_changed(transaction, "no time has passed")
    scene, written = transaction.scene(), " ".join(request.time)
    if written.lower() != _NEXT:
        hours = scene.hours_until(written)
    elif ahead := upcoming(scene):
        hours = ahead[0].clock_hours - scene.clock
    else:
        raise CampaignError("nothing is ahead on the timeline; give a time to wait, such as 3d")
    news = pass_time(scene, hours)
    transaction.record(f"{duration(hours)} passed", "time", marks=())
    result = standing(transaction, f"{duration(hours)} passed")
    result.notes += news
    return result
