"""Finding the secrets in what the GM exports, so that each can be marked."""

from collections.abc import Sequence
from dataclasses import replace

from navicomp.campaign.events import Entry, StoredLeg
from navicomp.campaign.kinds import kept_kinds
from navicomp.campaign.players import PlayersView
from navicomp.campaign.public_records import is_hidden_record
from navicomp.campaign.store import Campaign, Change
from navicomp.core.names import marked_secret
from navicomp.engine.course import AnyCourse
from navicomp.engine.crew import NAVIGATOR, SHIP
from navicomp.engine.encounters.records import ENCOUNTER, ENCOUNTER_TABLE, is_shared
from navicomp.engine.game import GameScene
from navicomp.engine.secrets import FORMER_NAMES, chart_marks, ids_in, mark_of


def with_secrets_marked(
    campaign: Campaign, scene: GameScene, entries: Sequence[Entry]
) -> list[Entry]:
    """Return log entries with "(secret)" on each one, and each line, that tells of a secret."""
    shown, marked = set(PlayersView(campaign.game, campaign).shown_entries), []
    for entry in entries:
        if entry.kind == "change":
            changes = campaign.changes_of(entry.number)
            # Here a search can only add a warning, so the whole summary is searched.
            is_secret = bool(scene.secrets.named_in(entry.summary)) or any(
                _is_secret(scene, change) for change in changes
            )
        else:
            is_secret = entry.number not in shown
        trip = entry.trip
        if trip:
            trip = {**trip, "legs": [_marked_leg(scene, leg) for leg in trip["legs"]]}
        marked.append(replace(entry, summary=marked_secret(entry.summary, is_secret), trip=trip))
    return marked


def secrets_in_course(scene: GameScene, course: AnyCourse) -> list[str]:
    """Return the names of the secrets that a course or its alternatives tell of."""
    secrets, chart = scene.secrets, scene.whole_chart
    legs = [leg for each in (course, *course.alternatives) for leg in each.legs]
    ids = ids_in(key for leg in legs for on, key in scene.game.touches(leg) if on != "square")
    names = chart.typed | chart.secrets()
    found = [names[key][0] for key in sorted(ids & secrets.chart_ids)]
    found += [hazard.name for hazard in course.hazards if hazard.secret]
    found += [job.name for job in course.jobs if job.secret]
    met = [hazard for leg in legs for hazard in leg.obstacles]
    found += [hazard["name"] for hazard in met if hazard in secrets.hazards]
    if secrets.hides([mark_of(SHIP.name, scene.ship_key or "")]):
        found.append(scene.ship["name"])
    if scene.navigator and secrets.hides([mark_of(NAVIGATOR.name, scene.navigator_key or "")]):
        found.append(scene.navigator["name"])
    return list(dict.fromkeys(found))


def holds_secrets(scene: GameScene) -> bool:
    """Return whether a campaign holds anything that is hidden from the players."""
    encounters = scene.records.all(ENCOUNTER).values()
    if scene.records.all(ENCOUNTER_TABLE) or not all(is_shared(scene, met) for met in encounters):
        return True
    return bool(scene.secrets.marks) or any(
        is_hidden_record(scene.secrets, kind, key, record)
        for kind in kept_kinds(scene.game)
        if not kind.gm_only
        for key, record in scene.records.all(kind).items()
    )


def _is_secret(scene: GameScene, change: Change) -> bool:
    kinds = {kind.name: kind for kind in kept_kinds(scene.game)}
    if change.kind not in kinds:
        return scene.secrets.hides(chart_marks([change.key]))
    kind = kinds[change.kind]
    record = scene.records.doc(change.kind, change.key) or change.after or change.before
    # A removed note's number may have been used again.
    if kind.numbered and change.after and record and change.after.get("text") != record.get("text"):
        record = change.after
    if kind in (ENCOUNTER, ENCOUNTER_TABLE):
        return True
    if kind is FORMER_NAMES:
        return change.after is not None and not change.after.get("revealed")
    return bool(record and is_hidden_record(scene.secrets, kind, change.key, record))


def _marked_leg(scene: GameScene, leg: StoredLeg) -> StoredLeg:
    secret = {line for line, mark in leg.get("line_marks", ()) if scene.secrets.hides([mark])}
    if not secret:
        return leg
    working = [
        (figure, marked_secret(label, at in secret), amount, basis)
        for at, (figure, label, amount, basis) in enumerate(leg["working"])
    ]
    return {**leg, "working": working}
