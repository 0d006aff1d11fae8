"""A plan for the jobs, as the table is given it. Times are hours on the campaign's clock."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from navicomp.core.results import INTERNAL, Notice


@dataclass(kw_only=True)
class JobStop:
    """`clock_hours` is when the ship is done there if each trip takes its average time.

    `way` and `course` are the words and the id of the course to it, or None if the ship is there.
    """

    place: str
    way: str | None
    course: str | None
    pick_up: list[str]
    deliver: list[str]
    # The ready date to wait for, if the ship is early.
    wait_until_hours: Fraction | None
    clock_hours: float
    date: str
    place_id: str = field(metadata=INTERNAL)


@dataclass(kw_only=True)
class PlannedJob:
    """`chance` is that of delivering it on time, counting every delay before it."""

    name: str
    chance: float
    pay: Fraction | None
    due_hours: Fraction | None


@dataclass
class LeftOut:
    name: str
    reason: str


@dataclass(kw_only=True)
class JobOrder:
    """One order of stops. `finish_hours` is from now, if each trip takes its average time."""

    stops: list[JobStop]
    jobs: list[PlannedJob]
    expected_pay: float
    finish_hours: float


@dataclass(kw_only=True)
class JobPlan(Notice, JobOrder):
    """The order with the most expected pay that was found. It is `proven` if none can be better.

    `resolution_minutes` is 0 unless the times were spread too widely to count one by one.
    """

    # What the crew must know before they set out. These are also the first of the notes.
    warnings: list[str]
    left_out: list[LeftOut]
    other_orders: list[JobOrder]
    proven: bool
    resolution_minutes: float
    # The options of the `jump` that flies the first stage, if there is one to fly.
    first_stage: dict[str, Any] | None
