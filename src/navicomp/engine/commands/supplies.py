"""Filling up a ship's supplies, and listing the models that a ship can be."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME
from navicomp.core.messages import CommandRef, OptionRef
from navicomp.core.names import key_of
from navicomp.core.numbers import count
from navicomp.core.request import Request, option, with_fields
from navicomp.core.results import Notice, Table
from navicomp.engine import supplies, supply_levels
from navicomp.engine.command import command
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import voyages_of
from navicomp.engine.results import Supplies
from navicomp.engine.ship_models import models_of

_FIRST_ROWS = 60


class WhichShip(Request):
    words = ("ship",)

    ship: Annotated[str | None, NAME] = option(None, "a campaign ship other than the usual one")


class Matching(Request):
    words = ("name",)

    name: Annotated[str | None, NAME] = option(None, "only those with this in their names")


@dataclass(kw_only=True)
class Resupplied(Notice):
    supplies: Supplies


@dataclass
class ListedModel:
    """`options` are the ship's options that the model fills in."""

    name: str
    options: dict[str, Any]
    details: str
    source: str


@dataclass(kw_only=True)
class ModelList(Notice):
    models: list[ListedModel]


def _resupply_request(game: AnyGame) -> type[Request]:
    options = game.ship_options.options()
    amounts = {
        name: replace(
            options[name], help=f"the {name} aboard afterwards, if not a full load", common=True
        )
        for name in game.supplies
    }
    return with_fields(f"{game.name.title()}Resupply", (WhichShip,), amounts)


@command("resupply", request=_resupply_request, writes=True, needs_campaign=True)
def resupply(scene: GameScene, request: Any) -> Resupplied:
    """Fill up the ship's supplies, or say how much it has."""
    full = supplies.figures_of(scene, scene.ship_state())
    given: dict[str, Fraction | None] = request.changes_to(scene.game.ship)
    wanted = given or dict.fromkeys(full or scene.game.supplies)
    if missing := [name for name in wanted if name not in full]:
        hint = ("; give one with ", CommandRef("ship set", options=(OptionRef(missing[0]),)))
        raise BadInput(f"{scene.ship['name']} has no figure for its {missing[0]}", hint=hint)
    supply_levels.fill(scene, wanted)
    summary = supply_levels.summary_of(supply_levels.stock_now(scene))
    assert summary
    notes, position = [], scene.ship.get("position")
    if any(Fraction(voyage["until"]) > scene.clock for voyage in voyages_of(scene).values()):
        notes.append("It is in flight, so this is on the GM's word.")
    elif not supplies.is_in_port(scene, position):
        notes.append("There is no port here, so this is on the GM's word.")
    where = f" at {position['name']}" if position else ""
    headline = f"Resupplied {scene.ship['name']}{where}: {summary.in_words()}"
    return Resupplied(headline, notes=notes, supplies=summary)


@command("ship models", for_players=True)
def list_models(scene: GameScene, request: Matching) -> ModelList:
    """List the stock and imported ship models."""
    game, wanted = scene.game, key_of(request.name or "")
    listed = [
        ListedModel(
            model["name"],
            game.ship_options.options_for(game.ship, model["figures"]),
            ", ".join(f"{name.replace('_', ' ')} {v}" for name, v in model["figures"].items()),
            model["source"],
        )
        for model in models_of(scene)
        if wanted in key_of(model["name"])
    ]
    rows = [[each.name, each.details, each.source] for each in listed]
    return ModelList(
        count(len(listed), "ship model"),
        tables=[Table("", ["Model", "Figures", "From"], rows, _FIRST_ROWS)],
        notes=["These figures have not been checked against the books."] if listed else [],
        models=listed,
    )
