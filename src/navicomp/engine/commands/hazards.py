"""Adding hazards and listing them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, cast

from navicomp.atlas.chart import (
    HAZARD,
    LARGE,
    MOST_HAZARDS,
    MOST_HAZARDS_IF_LARGE,
    MOST_OBSTACLE,
    Hazard,
)
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, TIME_TEXT, choice, many, whole
from navicomp.core.messages import CommandRef, OptionRef
from navicomp.core.names import key_of, marked_secret
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.commands.atlas import refuse_taken
from navicomp.engine.hazard_dates import dates_in_words, listed_hazard, target_name
from navicomp.engine.listing import Edit, Listed, Listing, secrecy_edit
from navicomp.engine.scene import AnyScene
from navicomp.engine.secrets import hazard_mark

# The options that can be taken away again, with the names that they are stored by.
TERMS = {"obstacle": "obstacle", "begins": "begins", "until": "lifts"}
_TERM = choice(*TERMS, also={"from": "begins"})


class AddHazard(Request):
    words = ("target",)
    synonyms: ClassVar[Mapping[str, str]] = {"from": "begins"}

    target: Annotated[str, NAME] = option(
        REQUIRED, "the place, lane, square, sector, region or zone"
    )
    name: Annotated[str | None, NAME] = option(None, "what the hazard is called")
    begins: Annotated[str | None, TIME_TEXT] = option(
        None, "when it comes into force: a time from now (3d), or a date"
    )
    until: Annotated[str | None, TIME_TEXT] = option(
        None, "when it lifts: a time from now (10d), or a date"
    )
    obstacle: Annotated[int | None, whole(1, MOST_OBSTACLE)] = option(
        None, "let ships through, but make the check harder by this much"
    )
    secret: bool = option(False, "keep it from the players")
    forget: Annotated[tuple[str, ...], many(_TERM, len(TERMS))] = option(
        (), "a term to take from the named hazard; with no obstacle, ships keep out of it"
    )


@dataclass(kw_only=True)
class Hazards(Listing):
    """Each hazard has its `state`, and `from_hours` and `until_hours` if it has those dates."""

    hazards: list[dict[str, Any]]


@command("atlas hazard", writes=True, needs_campaign=True)
def add_hazard(scene: AnyScene, request: AddHazard) -> Notice:
    """Add a hazard to avoid, or to count as an obstacle."""
    on, target, place = scene.chart.place_or_area(request.target)
    name = request.name or f"Hazard at {place}"
    hazard = Hazard(name=name, on=on, target=target, target_name=place, secret=request.secret)
    old = scene.records.get(HAZARD, key_of(name)) if request.name else None
    has_terms = bool(request.begins or request.until or request.obstacle or request.forget)
    if old and has_terms and (old["on"], old["target"]) == (on, target):
        forgotten = {TERMS[term] for term in request.forget}
        kept = {term: value for term, value in old.items() if term not in forgotten}
        hazard = cast("Hazard", kept | {"secret": request.secret or old.get("secret", False)})
    elif request.forget:
        hint = ("; give its own place, and its ", OptionRef("name"))
        raise BadInput("needs a hazard that is there already", field="forget", hint=hint)
    else:
        refuse_taken(scene, name)
        _refuse_one_too_many(scene)
    if request.obstacle:
        hazard["obstacle"] = request.obstacle
    _set_dates(scene, hazard, request)
    scene.records.put(HAZARD, key_of(name), hazard)
    effect = ", ".join(filter(None, [_effect(scene, hazard), dates_in_words(scene, hazard)]))
    name = marked_secret(hazard["name"], hazard.get("secret", False))
    return Notice(f"{'Changed' if old else 'Added'} {name}: {place} is {effect}")


@command("atlas hazards", for_players=True)
def hazards(scene: AnyScene, _: Request) -> Hazards:
    """List the hazards."""
    dates = [dates_in_words(scene, hazard) for hazard in scene.hazards]
    rows = [
        [
            scene.secrets.labelled(hazard["name"], hazard_mark(hazard)),
            target_name(scene, hazard),
            _effect(scene, hazard),
            *([when] if any(dates) else []),
        ]
        for hazard, when in zip(scene.hazards, dates, strict=True)
    ]
    table = Table("", ["Hazard", "At", "Effect", *(["When"] if any(dates) else [])], rows)
    listed = [listed_hazard(scene, hazard) for hazard in scene.hazards]
    return Hazards(
        count(len(rows), "hazard"),
        tables=[table],
        hazards=listed,
        listed=[_listed(scene, hazard) for hazard in scene.hazards],
        add=Edit("Add a hazard", "atlas hazard", {}),
    )


def _listed(scene: AnyScene, hazard: Hazard) -> Listed:
    name, target, secret = hazard["name"], target_name(scene, hazard), hazard.get("secret", False)
    edits = [
        Edit("Change", "atlas hazard", {"name": name, "target": target}),
        secrecy_edit(name, secret),
        Edit("Remove", "atlas remove", {"name": name}, at_once=True),
    ]
    details = filter(None, [f"{target} is {_effect(scene, hazard)}", dates_in_words(scene, hazard)])
    is_unseen = scene.secrets.hides([hazard_mark(hazard)])
    tags = ["secret"] if secret else ["held back"] if is_unseen else []
    return Listed(name, ", ".join(details), tags, edits, target)


def _refuse_one_too_many(scene: AnyScene) -> None:
    most, where = MOST_HAZARDS, ""
    if len(scene.chart) > LARGE:
        most, where = MOST_HAZARDS_IF_LARGE, " on a chart this large"
    if len(scene.records.all(HAZARD)) >= most:
        mend = ("; take away one that has lifted with ", CommandRef("atlas remove"))
        raise BadInput(f"a campaign holds at most {most} hazards{where}", hint=mend)


def _set_dates(scene: AnyScene, hazard: Hazard, request: AddHazard) -> None:
    if request.begins:
        hazard["begins"] = str(scene.clock + scene.hours_until(request.begins, "begins"))
    if request.until:
        hazard["lifts"] = str(scene.clock + scene.hours_until(request.until, "until"))
    if {"begins", "lifts"} <= hazard.keys():
        begins, lifts = Fraction(hazard["begins"]), Fraction(hazard["lifts"])
        if lifts <= begins:
            raise BadInput(
                f"a hazard must lift after it begins, but {scene.date(lifts)} is not after "
                f"{scene.date(begins)}; both times count from now",
                field="until",
            )


def _effect(scene: AnyScene, hazard: Hazard) -> str:
    if "obstacle" not in hazard:
        return "to be avoided"
    return f"an obstacle ({hazard['obstacle']} {scene.game.obstacle})"
