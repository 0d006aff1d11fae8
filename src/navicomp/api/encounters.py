"""Rolling an encounter by hand, listing the encounters so far, and sharing one."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from secrets import randbelow
from typing import Annotated, Any, NamedTuple

from navicomp.api.caller import Transaction
from navicomp.api.notes import put_note
from navicomp.campaign.events import Note
from navicomp.core.errors import BadInput, CampaignError, either, quoted
from navicomp.core.fields import NAME, whole
from navicomp.core.messages import CommandRef, Message
from navicomp.core.numbers import count, number, percent
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import INTERNAL, Notice, Table
from navicomp.engine import saving
from navicomp.engine.command import command
from navicomp.engine.crew import SHIP
from navicomp.engine.encounters import reading, records, rolling, tables, telling
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import VOYAGE, voyages_of
from navicomp.engine.secrets import chart_marks, mark_of
from navicomp.engine.trip import Encounter

_WHICH = whole(1, 10**9)


class RollEncounter(Request):
    words = ("table",)

    table: Annotated[str | None, NAME] = option(None, "only this table, and not all together")
    ship: Annotated[str | None, NAME] = option(None, "whose encounter it is", common=True)
    check: bool = option(False, "first roll the chance that there is one at all", common=True)
    region: Annotated[str | None, NAME] = option(None, "roll as if in this region", common=True)
    lane: Annotated[str | None, NAME] = option(None, "roll as if on this kind of lane", common=True)
    rolled: Annotated[int | None, _WHICH] = option(
        None, "the real die, from 1 to the total weight of the rows that fit"
    )
    seed: Annotated[int | None, whole(0, 2**63)] = option(None, "repeat a roll")
    dry_run: bool = option(False, "record nothing")


class ListEncounters(Request):
    last: Annotated[int, whole(1, 10**6)] = option(20, "how many to show")


class ShareEncounter(Request):
    words = ("number",)

    number: Annotated[int, _WHICH] = option(REQUIRED, "the encounter's number")
    text: Annotated[str | None, reading.TEXT] = option(
        None, "what to tell the players, in place of the table's words", common=True
    )
    seen: Annotated[str | None, reading.TEXT] = option(None, "only if this is still its text")


@dataclass(kw_only=True)
class EncounterRoll(Notice):
    """`encounter` is None if a check found none. `chance` is that check's, if one was made."""

    encounter: Encounter | None
    chance: float | None
    # Whether the ship is on a trip, which can be stopped where the encounter is.
    can_stop: bool
    seed: int
    # Which table it came from, and for what surroundings, as a sentence.
    working: str = field(default="", metadata=INTERNAL)


@dataclass(kw_only=True)
class EncounterList(Notice):
    """Oldest first. Those that the clock has yet to reach come last, and have no number."""

    entries: list[Encounter]


class _Moment(NamedTuple):
    """Where and when a ship is, and the orders that it is flying under."""

    scene: GameScene
    clock: Fraction
    where: rolling.Surroundings
    orders: Any
    on_a_trip: bool


@command("encounter roll", writes=lambda request: not request.dry_run)
def roll(transaction: Transaction, request: RollEncounter) -> EncounterRoll:
    """Roll an encounter where the ship is, for the GM's eyes only."""
    scene = transaction.scene(request)
    if not (in_use := tables.tables_in_use(scene, request.table)):
        raise CampaignError("no encounter table is loaded", hint=["; ", *tables.HOW_TO_LOAD])
    now = _moment(transaction, scene)
    where = _as_asked(scene, now.where, request)
    among = ", ".join([*where.regions, *where.lanes])
    if not (entries := rolling.entries_for(in_use, where)):
        raise BadInput(f"no row of the tables is for {among or 'a ship that is nowhere'}")
    seed = randbelow(1_000_000) if request.seed is None else request.seed
    dice, chance = rolling.EncounterDice(seed), rolling.chance_of_one(now.scene, now.orders)
    entry = dice.pick(entries) if request.rolled is None else _typed(entries, request.rolled)
    result = EncounterRoll(
        "No encounter",
        [("Chance", percent(float(chance)))] if request.check else [],
        encounter=None,
        chance=float(chance) if request.check else None,
        can_stop=False,
        seed=seed,
    )
    if request.check and not dice.finds_one(chance):
        return result
    met = records.Met(
        roll_id=f"entry {transaction.store.latest + 1 if scene.campaign else 0}",
        voyage=None,
        ship_key=scene.ship_key or "",
        ship_name=scene.ship["name"],
        clock=str(now.clock),
        place=where.place,
        occasion="by hand",
        table=entry.table,
        text=entry.text,
    )
    kept = records.keep(scene, met) if scene.campaign and not request.dry_run else None
    result.encounter = encounter = telling.encounter_of(scene, met, kept)
    result.headline, result.can_stop = entry.text, now.on_a_trip
    weights = f"weight {number(entry.weight)} of {number(rolling.total_weight(entries))}"
    labelled = any(t.get("model_labelled") for t in in_use if t["name"] == entry.table)
    table = f"{entry.table}{' (model-labelled)' if labelled else ''}, {weights}"
    result.working = f"From the table {table}" + (f", for {among}." if among else ".")
    facts = [
        ("Encounter", f"{kept}, for the GM only" if kept else ""),
        ("Date", encounter.date or ""),
        ("Place", encounter.place or ""),
        ("Rolled for", among),
        ("Table", table),
    ]
    result.facts += [fact for fact in facts if fact[1]]
    if kept:
        transaction.record(f"Encounter {kept} (GM only), {telling.in_words(encounter)}")
        result.notes += _what_next(kept, can_stop=now.on_a_trip)
    elif scene.campaign:
        result.notes.append("A dry run: nothing was recorded.")
    return result


@command("encounter list", needs_campaign=True)
def list_encounters(scene: GameScene, request: ListEncounters) -> EncounterList:
    """List the encounters that have been rolled."""
    every = telling.all_encounters(scene)
    entries = every[-request.last :]
    rows = [
        [
            str(each.number or ""),
            f"{each.ship}, {telling.in_words(each)}",
            "shared" if each.shared else "GM only" if each.number else "still to come",
        ]
        for each in entries
    ]
    shown = f"The last {len(entries):,} of " if len(entries) < len(every) else ""
    headline = shown + count(len(every), "encounter")
    return EncounterList(headline, tables=[Table("", [], rows)], entries=entries)


@command("encounter share", writes=True, needs_campaign=True)
def share(transaction: Transaction, request: ShareEncounter) -> Notice:
    """Tell the players of an encounter, in their notes and their log."""
    scene = transaction.scene()
    if not (met := records.numbered(scene).get(which := request.number)):
        raise BadInput(
            f"there is no encounter {which}", hint=["; see ", CommandRef("encounter list")]
        )
    if request.seen and request.seen != met["text"]:
        raise CampaignError(f"encounter {which} is now {quoted(met['text'])}, so it was not shared")
    if records.is_shared(scene, met):
        raise CampaignError(f"encounter {which} has been shared already")
    told = telling.encounter_of(scene, {**met, "text": request.text or met["text"]})
    words = f"{told.ship}, {telling.in_words(told)}"
    if secret := scene.secrets.named_in(words):
        hint = ("; reveal that first, or tell them in a ", CommandRef("note add"))
        raise CampaignError(f"that would tell the players of the secret {secret}", hint=hint)
    note = put_note(transaction, Note(text=words))
    scene.records.put(records.SHARED_ENCOUNTER, met["roll_id"], records.Shared(text=met["text"]))
    marks = chart_marks([met["place"]["id"]] if met["place"] else [])
    marks.add(mark_of(SHIP.name, met["ship_key"]))
    transaction.record(f"Encounter: {words}", "reveal", marks=marks)
    return Notice(f"Shared encounter {which}, as note {note}", [("The players read", words)])


def _moment(transaction: Transaction, scene: GameScene) -> _Moment:
    """A ship on a trip is where that has paused, or else where the clock has it."""
    key, voyage = next(iter(voyages_of(scene).items()), ("", None))
    if not (voyage and scene.records.get(VOYAGE, key)):
        orders = scene.game.orders.from_doc(scene.ship.get("remaining", {}).get("orders", {}))
        where = rolling.at_place(scene, scene.ship_place())
        return _Moment(scene, scene.clock, where, orders, on_a_trip=False)
    take_up = saving.reopen if voyage["ending"] == "paused" else saving.cut_short
    flight = take_up(transaction.voyage_scene(key).branch(), key)
    where = rolling.on_leg(flight, flight.log.share)
    return _Moment(flight.scene, flight.voyage.now, where, flight.voyage.orders, on_a_trip=True)


def _as_asked(
    scene: GameScene, where: rolling.Surroundings, request: RollEncounter
) -> rolling.Surroundings:
    """Return the surroundings with the region and the lane that the GM named, if any."""
    terms = scene.game.encounter_terms
    if request.region:
        if place := scene.chart.lookup(request.region):
            regions = rolling.at_place(scene, place).regions
        elif region := reading.region_named(scene, request.region):
            regions = [*terms.wider_than(scene, region), region]
        else:
            raise BadInput(f"the chart has no {quoted(request.region)}", field="region")
        where = where._replace(regions=regions)
    if request.lane:
        if not (lane := reading.lane_named(scene, request.lane)):
            kinds = either(terms.lane_kinds or ["left out"])
            raise BadInput(f"must be {kinds}, not {quoted(request.lane)}", field="lane")
        where = where._replace(lanes=[*terms.wider_than(scene, lane), lane])
    return where


def _typed(entries: list[rolling.Entry], rolled: int) -> rolling.Entry:
    total = rolling.total_weight(entries)
    if rolled > ceil(total):
        problem = f"must be from 1 to {ceil(total):,}, the total weight of the rows that fit"
        raise BadInput(problem, field="rolled")
    return rolling.entry_at(entries, min(Fraction(rolled), total))


def _what_next(kept: int, *, can_stop: bool) -> list[str]:
    notes: list[str] = []
    if can_stop:
        stop = (" ", CommandRef("stop"), " ends it there.")
        notes.append(Message("The ship is on a trip, which can be stopped here.", hint=stop))
    share_it = (" ", CommandRef("encounter share", str(kept)), " shows it to them.")
    return [*notes, Message("The players do not see it.", hint=share_it)]
