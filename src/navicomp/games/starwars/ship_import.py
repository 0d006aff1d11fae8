"""`ship import`: OggDude's vehicle files, as further ship models."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from navicomp.core.errors import BadInput
from navicomp.core.fields import many
from navicomp.core.files import FILE, UserFile
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import Command, command
from navicomp.engine.game import GameScene
from navicomp.engine.ship_models import MOST_MODELS, SHIP_MODEL, ShipModel
from navicomp.games.starwars.oggdude import Vehicle, read_vehicle

_FILES = replace(many(FILE, MOST_MODELS), folder_suffix=".xml")
_FIRST_ROWS = 20
_LONGEST_NAME_KEPT = 60


class VehicleFiles(Request):
    words = ("files",)

    files: Annotated[tuple[UserFile, ...], _FILES] = option(
        REQUIRED, "OggDude's vehicle files; in the terminal and Python, also a folder of them"
    )
    dry_run: bool = option(False, "give the report, and change nothing")


@dataclass
class FileProblem:
    file: str
    reason: str


@dataclass(kw_only=True)
class ModelsImported(Notice):
    """`models` are the names of those that were read. A `warning` is about one of them."""

    models: list[str]
    added: int
    skipped: list[FileProblem]
    warnings: list[FileProblem]
    dry_run: bool


def ship_import(own_figures: Callable[[Vehicle], dict[str, str]]) -> Command:
    """Return a game's command. `own_figures` gives what it takes beyond drives and consumables."""

    @command("ship import", writes=lambda request: not request.dry_run, needs_campaign=True)
    def import_models(scene: GameScene, request: VehicleFiles) -> ModelsImported:
        """Read OggDude's vehicle files as ship models."""
        models = scene.records.all(SHIP_MODEL)
        had, read = len(models), dict[str, ShipModel]()
        skipped, warnings = [], []
        for file in request.files:
            try:
                vehicle = read_vehicle(file)
                model = _model_of(vehicle, own_figures(vehicle))
                _check(scene, model)
            except BadInput as error:
                skipped.append(FileProblem(file.name, error.problem))
                continue
            doubts, namesake = vehicle.doubts, (models | read).get(key_of(vehicle.name))
            if namesake and namesake.get("code") != vehicle.key:
                model["name"] = f"{vehicle.name[:_LONGEST_NAME_KEPT]} ({vehicle.key[:30]})"
                doubts.append(f"another model has its name, so it is {model['name']}")
            if (key := key_of(model["name"])) in read:
                doubts.append("an earlier file has the same name and key, and this replaces it")
            read[key] = model
            warnings += [FileProblem(file.name, doubt) for doubt in doubts]
        if not read:
            first = f": {skipped[0].file}: {skipped[0].reason}" if skipped else ""
            raise BadInput(f"no vehicle could be read{first}")
        if len(models | read) > MOST_MODELS:
            raise BadInput(f"a campaign keeps at most {MOST_MODELS:,} ship models")
        for key, model in {} if request.dry_run else read.items():
            scene.records.put(SHIP_MODEL, key, model)
        names = [model["name"] for model in read.values()]
        return _report(request, names, len(models | read) - had, skipped, warnings)

    return import_models


def _model_of(vehicle: Vehicle, own_figures: dict[str, str]) -> ShipModel:
    figures = {"drive": vehicle.drive, "backup": vehicle.backup}
    figures |= {"consumables": vehicle.consumables or "none", **own_figures}
    model = ShipModel(
        name=vehicle.name, figures=figures, source="an OggDude vehicle file", code=vehicle.key
    )
    about = []
    if vehicle.strain_threshold.isdigit():
        about.append(f"a system strain threshold of {vehicle.strain_threshold}")
    if not vehicle.has_navcomp:
        about.append("no nav computer of its own")
    if about:
        model["about"] = " and ".join(about)
    return model


def _check(scene: GameScene, model: ShipModel) -> None:
    """Refuse a model with a figure that the game's ships cannot have, and name the figure."""
    for name, value in model["figures"].items():
        try:
            scene.game.ship.from_doc({name: value})
        except BadInput as error:
            raise BadInput(f"its {name}: {error.problem}") from None


def _report(
    request: VehicleFiles,
    names: list[str],
    added: int,
    skipped: list[FileProblem],
    warnings: list[FileProblem],
) -> ModelsImported:
    what = f"the model {names[0]}" if len(names) == 1 else count(len(names), "ship model")
    use = CommandRef("ship add", "NAME", (OptionRef("model", f'"{names[0]}"'),))
    unchecked = "Imported figures have not been checked against the books."
    return ModelsImported(
        f"{'Would import' if request.dry_run else 'Imported'} {what} from "
        f"{count(len(request.files), 'file')}: {added:,} new",
        tables=[
            Table(title, ["File", "Why"], [[p.file, p.reason] for p in problems], _FIRST_ROWS)
            for title, problems in (("Skipped", skipped), ("Read, with a doubt", warnings))
        ],
        notes=[Message(unchecked, hint=[" Make a ship of one with ", use, "."])],
        models=names,
        added=added,
        skipped=skipped,
        warnings=warnings,
        dry_run=request.dry_run,
    )
