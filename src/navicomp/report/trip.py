"""The story of a flown trip, as short as the room for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from navicomp.campaign.events import StoredTrip
from navicomp.core.clock import brief
from navicomp.core.messages import for_reading
from navicomp.core.numbers import count
from navicomp.core.results import Table
from navicomp.engine.course import ends_in_words
from navicomp.engine.summary import Run, runs_of
from navicomp.engine.trip import AnyTrip
from navicomp.engine.voyage import Beat
from navicomp.report.blocks import Facts, Heading, Notes, Report, Story
from navicomp.report.course import legs_named, rows_of
from navicomp.report.room import Room

_PASSING = ("time", "arrival")
_OFTEN = 3


def legs_in_short(trip: AnyTrip, told: StoredTrip, room: Room) -> Report:
    """Return each leg with its story, or with less room, a row for each and what befell them."""
    if not room.routine:
        return _in_rows(trip, room)
    report: Report = []
    for number, leg in enumerate(trip.legs, 1):
        beats = [beat for beat in told["story"] if beat["leg"] == number]
        title = f"Leg {number}: {leg.title()}" if len(trip.ahead) > 1 else leg.title()
        if not room.times:
            beats = [beat for beat in beats if beat["kind"] not in _PASSING]
            title += f" ({took})" if (took := _took(trip, Run(number, [leg]))) else ""
        report += [Heading(title), Story(beats)]
    return report


def _in_rows(trip: AnyTrip, room: Room) -> Report:
    """Return a row for each run of like legs, and then what the rows leave untold."""
    rows, told = [], []
    for run, title in rows_of(runs_of(trip.legs), room.legs):
        checks = [beat for beat in _beats(trip, run) if beat.kind == "check"]
        rolled = count(len(checks), "roll") if checks else "no roll"
        if len(checks) == 1:
            rolled = checks[0].verdict
            told += checks
        ends = "" if run.legs[1:] else ends_in_words(run.legs)
        rows.append([run.numbers, ends or title, _took(trip, run), rolled])
    untold = [beat for beat in trip.story if beat not in told]
    return [Table("", ["", "Leg", "Took", "Rolled"], rows), *_incidents(untold, room)]


def _incidents(story: Sequence[Beat], room: Room) -> Report:
    """Return all that was not routine, a leg at a time. An effect that recurs goes last."""
    beats = [beat for beat in story if not (beat.routine or beat.kind in _PASSING)]
    if beats and room.tally:
        return [Heading("On the way"), _tally(beats, room.tally)]
    legs_of: dict[str, list[int]] = defaultdict(list)
    for beat in beats:
        if beat.kind == "effect":
            legs_of[beat.text].append(beat.leg)
    recurring = {text: legs for text, legs in legs_of.items() if len(legs) >= _OFTEN}
    once = (beat for beat in beats if beat.text not in recurring)
    facts = [
        (f"Leg {leg}", " ".join(map(_sentence, its_own)))
        for leg, its_own in groupby(once, lambda beat: beat.leg)
    ]
    facts += [
        (f"{len(legs)} times", f"{for_reading(text)} ({legs_named(sorted(set(legs))).lower()})")
        for text, legs in recurring.items()
    ]
    if not facts:
        return []
    paragraph = " ".join(f"{when}: {what}" for when, what in facts)
    return [Heading("On the way"), Facts(facts) if room.line_a_leg else Notes([paragraph])]


def _tally(beats: Sequence[Beat], most: int) -> Facts:
    """Count how often each thing happened, the commonest first and the drop-outs' places last."""
    times = Counter(for_reading(beat.text) for beat in beats if beat.kind != "drop_out")
    places = Counter(for_reading(beat.text) for beat in beats if beat.kind == "drop_out")
    listed = [*times.most_common(), *places.most_common()]
    rows = [(count(each, "time") if each > 1 else "Once", text) for text, each in listed[:most]]
    if more := sum(each for _, each in listed[most:]):
        rows.append(("And", count(more, "more event")))
    return Facts(rows)


def _sentence(beat: Beat) -> str:
    text = for_reading(beat.text) + (f" ({beat.date})" if beat.date else "")
    return text if text.endswith(".") else f"{text}."


def _beats(trip: AnyTrip, run: Run) -> list[Beat]:
    return [beat for beat in trip.story if run.first <= beat.leg <= run.last]


def _took(trip: AnyTrip, run: Run) -> str:
    hours = sum((beat.hours for beat in _beats(trip, run)), Fraction(0))
    return brief(hours) if hours else ""
