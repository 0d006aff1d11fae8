"""A command, which the terminal, Python and HTTP all offer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import getdoc, signature
from typing import Any, Self, get_origin

from navicomp.core.request import Request
from navicomp.core.results import Result
from navicomp.engine.setting import Setting

Function = Callable[[Any, Any], Result]


@dataclass(frozen=True)
class Command:
    """A function of two arguments, whose annotations and docstring describe the command.

    The first argument is what it works on: a `Scene`, which is all that a game's commands need;
    a `Transaction`, to reach the log too; or just the `Caller`. The second is its request.
    """

    name: str
    function: Function
    writes: bool | Callable[[Any], bool]
    needs_campaign: bool
    for_players: bool
    request_of: Callable[[Any], type[Request]] | None
    result_of: Callable[[Any], type[Result]] | None
    # None for a command that works on a campaign of any game.
    game: Setting | None = None

    def for_game(self, game: Setting) -> Self:
        return replace(self, game=game)

    @property
    def full_name(self) -> str:
        """Its name as it is typed, such as `status` or `d6 ship add`."""
        return f"{self.game.name} {self.name}" if self.game else self.name

    @property
    def help(self) -> str:
        """The first line of its docstring, without the full stop."""
        return (getdoc(self.function) or "").partition("\n")[0].removesuffix(".")

    @cached_property
    def works_on(self) -> type:
        return self._annotated(0)

    @cached_property
    def request(self) -> type[Request]:
        return self.request_of(self.game) if self.request_of else self._annotated(1)

    @cached_property
    def result(self) -> type[Result]:
        if self.result_of:
            return self.result_of(self.game)
        return _class_of(signature(self.function).return_annotation)

    def _annotated(self, position: int) -> type[Any]:
        return _class_of(list(signature(self.function).parameters.values())[position].annotation)


def command(
    name: str,
    *,
    writes: bool | Callable[[Any], bool] = False,
    needs_campaign: bool = False,
    for_players: bool = False,
    request: Callable[[Any], type[Request]] | None = None,
    result: Callable[[Any], type[Result]] | None = None,
) -> Callable[[Function], Command]:
    """Declare a command.

    Args:
        name: The words that run it, after the game's name if it belongs to a game.
        writes: Whether it may change the campaign, or a function that tells from the request.
            What a command changes in a `Scene` is logged under its result's headline.
        needs_campaign: Whether a game's command is of no use without a campaign.
        for_players: Whether the players may run it. It then reads only their view.
        request: For a command that games share, gives each game's own type of request.
        result: Likewise, gives each game's own type of result.
    """
    return lambda function: Command(
        name, function, writes, needs_campaign, for_players, request, result
    )


def _class_of(annotation: Any) -> type[Any]:
    """Return the class that an annotation names, without its type arguments."""
    named: type[Any] = get_origin(annotation) or annotation
    return named
