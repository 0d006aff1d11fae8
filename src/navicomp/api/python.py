"""The commands as Python calls: `ffg plot A B --rank 2` is `ffg.plot("A", "B", rank=2)`."""

from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from navicomp.api.caller import Caller
from navicomp.api.calling import fields_of
from navicomp.api.commands import all_names, command_named
from navicomp.api.running import run
from navicomp.core.files import UserFile
from navicomp.core.results import Document, Notice, Result

if TYPE_CHECKING:
    from navicomp.api.campaigns import CampaignList
    from navicomp.api.history import Standing
    from navicomp.api.house import InForce
    from navicomp.api.notes import NoteList
    from navicomp.api.status import Status
    from navicomp.api.timeline import Timeline
    from navicomp.api.trips import LatestTrip
    from navicomp.campaign.events import Logged
    from navicomp.engine.commands.atlas import Matches, Shown
    from navicomp.engine.commands.imports import Imported
    from navicomp.engine.commands.nearby import Nearby
    from navicomp.engine.commands.roster import Roster
    from navicomp.engine.results import Chase
    from navicomp.engine.trip import AnyTrip as Trip
    from navicomp.games.d6.flying import D6Flown
    from navicomp.games.d6.legs import D6Course
    from navicomp.games.ffg.legs import FfgCourse
    from navicomp.games.serenity.flying import SerenityFlown
    from navicomp.games.serenity.legs import SerenityCourse
    from navicomp.games.spelljammer.legs import SpelljammerCourse
    from navicomp.games.spelljammer.tally import SpelljammerFlown

R = TypeVar("R", bound=Result)
K = TypeVar("K", bound=Result)
T = TypeVar("T", bound=Result)


class Call(Generic[R]):
    """A command. Its attributes are the commands under it, with `import_` for `import`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(
        self,
        *words: Any,
        campaign: str | None = None,
        house: str | PathLike[str] | None = None,
        players: bool = False,
        **options: Any,
    ) -> R:
        """Only a campaign that is named is used, so a script never writes in the GM's by chance."""
        command = command_named(self._name)
        caller = Caller(
            campaign,
            house=UserFile.read(str(house)) if house else None,
            players=players,
            scripted=True,
        )
        return cast("R", run(command, caller, fields_of(command, words, options)))

    def __getattr__(self, name: str) -> "Call[Any]":
        if name.startswith("_"):
            raise AttributeError(name)
        return Call(f"{self._name} {name.removesuffix('_')}")

    def __dir__(self) -> list[str]:
        under = (
            n.removeprefix(f"{self._name} ") for n in all_names() if n.startswith(f"{self._name} ")
        )
        return sorted({name.split()[0].replace("import", "import_") for name in under})

    def __repr__(self) -> str:
        return f"<navicomp {self._name}>"


if TYPE_CHECKING:
    # These only tell a type checker what each command returns.

    class Atlas(Call[Notice]):
        find: Call[Matches]
        show: Call[Shown]
        near: Call[Nearby]
        import_: Call[Imported]
        export: Call[Document]

    class Profiles(Call[Notice]):
        list: Call[Roster]

    class GameCalls(Call[Notice], Generic[K, T]):
        plot: Call[K]
        forecast: Call[K]
        jump: Call[T]
        chase: Call[Chase]
        briefing: Call[Document]
        rules: Call[InForce]
        atlas: Atlas
        ship: Profiles
        navigator: Profiles

    class Campaigns(Call[Notice]):
        list: Call[CampaignList]
        export: Call[Document]

    class Log(Call[Logged]):
        export: Call[Document]

    class Notes(Call[Notice]):
        list: Call[NoteList]


ffg = cast("GameCalls[FfgCourse, Trip]", Call("ffg"))
d6 = cast("GameCalls[D6Course, D6Flown]", Call("d6"))
serenity = cast("GameCalls[SerenityCourse, SerenityFlown]", Call("serenity"))
spelljammer = cast("GameCalls[SpelljammerCourse, SpelljammerFlown]", Call("spelljammer"))
campaigns = cast("Campaigns", Call("campaign"))
log = cast("Log", Call("log"))
note = cast("Notes", Call("note"))
status: "Call[Status]" = Call("status")
trip: "Call[LatestTrip]" = Call("trip")
resume: "Call[Trip]" = Call("resume")
stop: "Call[Trip]" = Call("stop")
divert: "Call[Trip]" = Call("divert")
timeline: "Call[Timeline]" = Call("timeline")
abandon: Call[Notice] = Call("abandon")
undo: "Call[Standing]" = Call("undo")
redo: "Call[Standing]" = Call("redo")
wait: "Call[Standing]" = Call("wait")
date: Call[Notice] = Call("date")
