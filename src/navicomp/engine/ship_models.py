"""Ship models: the stock ships that a game comes with, and those that a campaign has imported."""

import tomllib
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.errors import BadInput, UnknownName
from navicomp.core.fields import NAME
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of, names_like
from navicomp.core.records import Kind
from navicomp.engine.game import AnyGame, GameScene

MOST_MODELS = 2000
STOCK_FILE = "ships.toml"
STOCK_SOURCE = "fans' transcriptions"


class ShipModel(TypedDict):
    """`figures` are stored fields of the game's ship, as they would be typed.

    `about` holds figures that no rule here uses, and `code` is its key in the file that it is from.
    """

    name: Annotated[str, NAME]
    figures: dict[str, str]
    source: Annotated[str, Field(max_length=300)]
    about: NotRequired[Annotated[str, Field(max_length=300)]]
    code: NotRequired[Annotated[str, NAME]]


SHIP_MODEL = Kind("ship-model", ShipModel, gm_only=True)


def stock_models(game: AnyGame) -> list[ShipModel]:
    """Return the models in the `ships.toml` beside the game's own code, if it has one."""
    return _read_stock(Path(getfile(type(game))).with_name(STOCK_FILE))


def models_of(scene: GameScene) -> list[ShipModel]:
    """Return the stock models and then the imported ones, which replace any of the same name."""
    imported = sorted(scene.records.all(SHIP_MODEL).values(), key=lambda model: model["name"])
    return list({key_of(m["name"]): m for m in (*stock_models(scene.game), *imported)}.values())


def model_named(scene: GameScene, name: str) -> ShipModel:
    """Return the model with this name or code, or the only one whose name holds it."""
    models, key = models_of(scene), key_of(name)
    if not models:
        raise BadInput("must be left out, since this game has no stock ships", field="model")
    exact = [model for model in models if key_of(model["name"]) == key]
    partly = [model for model in models if key_of(model.get("code", "")) == key]
    partly = partly or [model for model in models if key in key_of(model["name"])]
    if exact or len(partly) == 1:
        return (exact or partly)[0]
    near = [m["name"] for m in partly[:5]] or names_like(name, [m["name"] for m in models])
    raise UnknownName("ship model", name, near, "See ", CommandRef("ship models"), ".")


def figures_from(scene: GameScene, model: ShipModel) -> dict[str, Any]:
    """Return the stored fields that make the scene's ship one of this model."""
    read = scene.game.ship.from_doc(model["figures"])
    figures = {name: getattr(read, name) for name in model["figures"]}
    for name in scene.game.supplies:
        if figures.get(name):
            # A month is as long as the table's calendar makes it.
            figures[name] = scene.calendar.read_duration(model["figures"][name])
    return scene.game.refitted(scene.ship_profile(), figures)


def credit(model: ShipModel) -> str:
    """Say where a model's figures come from."""
    about = f" It also has {model['about']}." if "about" in model else ""
    return (
        f"The {model['name']}'s figures are from {model['source']}, and have not been checked "
        f"against the books.{about}"
    )


def suggestion_for(scene: GameScene, ship_name: str) -> list[str]:
    """Return a note for a new ship with no figures whose name holds a model's, or no note."""
    for model in models_of(scene):
        if key_of(model["name"]) in key_of(ship_name):
            given = OptionRef("model", f'"{model["name"]}"')
            fit = CommandRef("ship set", f'"{ship_name}"', (given,))
            text = f"It has the default figures, and not those of a stock {model['name']}."
            return [Message(text, hint=[" ", fit, " fills those in."])]
    return []


@cache
def _read_stock(path: Path) -> list[ShipModel]:
    models = []
    for name, row in tomllib.loads(path.read_text("utf-8")).items() if path.exists() else ():
        figures = {field: str(value) for field, value in row.items() if field != "about"}
        models.append(ShipModel(name=name, figures=figures, source=STOCK_SOURCE))
        if "about" in row:
            models[-1]["about"] = row["about"]
    return models
