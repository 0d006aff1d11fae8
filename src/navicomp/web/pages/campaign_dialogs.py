"""The forms that keep a campaign's ships, navigators, jobs and files."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from starlette.responses import RedirectResponse, Response

from navicomp.core.clock import duration
from navicomp.core.messages import without_hint
from navicomp.core.names import pick
from navicomp.engine.commands.roster import Member
from navicomp.games import game_named
from navicomp.web import ship_models, undoing
from navicomp.web.dialog import Answer, Dialog, Prepare
from navicomp.web.fleet import is_under_way
from navicomp.web.form_defaults import aboard, usual_for
from navicomp.web.rendering import result_of
from navicomp.web.viewers import Viewer

# The word that `job set` takes to forget each term.
_JOB_TERMS = {"origin": "from", "ready": "ready", "due": "due", "pay": "pay"}


def _add_ship(dialog: Dialog) -> None:
    figures = ship_models.figures_by_name(dialog.viewer)
    dialog.fields = ship_models.with_picker(dialog.fields, figures)
    dialog.template, dialog.values["models"] = "crew_dialog", figures
    in_use, _ = aboard(dialog.status, {})
    if in_use and in_use.position and not is_under_way(in_use) and "at" not in dialog.given:
        dialog.change("at", value=in_use.position)


def _change_ship(dialog: Dialog) -> Response | None:
    status = dialog.status
    if not status or not (name := dialog.given.get("name") or status.ship):
        return _back_to("ships")
    ship = pick("ship", name, {each.name: each for each in status.ships})
    dialog.fields = ship_models.with_picker(
        dialog.fields, ship_models.figures_by_name(dialog.viewer)
    )
    _edit_profile(dialog, ship, {"at": ship.position, "navigator": ship.navigator})
    return None


def _change_navigator(dialog: Dialog) -> Response | None:
    status = dialog.status
    if not status or not (name := dialog.given.get("name") or status.navigator):
        return _back_to("navigators")
    _edit_profile(dialog, pick("navigator", name, {e.name: e for e in status.navigators}), {})
    return None


def _edit_profile(dialog: Dialog, member: Member, more: dict[str, Any]) -> None:
    """Fill a form with a ship's or a navigator's figures. It can change no other."""
    dialog.given["name"] = member.name
    supplies = game_named(dialog.viewer.game).supplies
    figures = {
        name: duration(Fraction(value)) if name in supplies and value else value
        for name, value in member.options.items()
    }
    marks = {"rename": member.name, "npc": member.npc, "secret": member.secret}
    options = dialog.command.request.options()
    dialog.edit(figures | marks | more, {name: name for name in options if options[name].target})
    dialog.template = "crew_dialog"


def _change_job(dialog: Dialog) -> Response | None:
    if not (dialog.status and "name" in dialog.given):
        return _back_to("jobs")
    # Of several jobs with one name, the command changes the `nth` or else the first listed.
    listed, nth = dialog.viewer.play("job list").jobs, str(dialog.given.get("nth", ""))
    jobs = {job.name: job for job in reversed(listed) if nth in ("", str(job.nth))}
    job = pick("job", dialog.given["name"], jobs)
    terms = {term: getattr(job, term) for term in (*_JOB_TERMS, "destination", "secret")}
    dialog.edit(terms | {"rename": job.name}, _JOB_TERMS)
    return None


def _plan_jobs(dialog: Dialog) -> None:
    dialog.fill(usual_for(dialog.status, dialog.given))


def _resupply(dialog: Dialog) -> None:
    dialog.fill(dict.fromkeys(game_named(dialog.viewer.game).supplies, "A full load"))


def _first_date(dialog: Dialog) -> None:
    with dialog.viewer.caller.open(None) as transaction:
        dialog.change("date", value=transaction.scene().date("0"), example="")


def _roll_encounter(dialog: Dialog) -> None:
    tables = {each.name: each.name for each in dialog.viewer.play("encounter tables").entries}
    lanes = {kind: kind for kind in game_named(dialog.viewer.game).encounter_terms.lane_kinds}
    usual = {"table": "all of them", "ship": dialog.status and dialog.status.ship}
    dialog.fill(usual, {"table": tables, "lane": lanes})


def _restore(dialog: Dialog) -> Response | None:
    listed, name = dialog.viewer.run("campaign list", {"backups": True}), dialog.given.get("name")
    own = {each.backup: each.made for each in listed.backups if each.name == name}
    if not own:
        return RedirectResponse("/campaigns", 303)
    latest_first = dict(sorted(own.items(), key=lambda each: each[1], reverse=True))
    dialog.fill({"backup": "the latest good one"}, {"backup": latest_first})
    # A campaign that is whole goes back only to a copy that is picked.
    is_whole = any(each.name == name and not each.problem for each in listed.campaigns)
    dialog.change("backup", required=is_whole)
    return None


def _delete(dialog: Dialog) -> Response | None:
    # The form is itself the question.
    dialog.given["yes"] = "true"
    return None if "name" in dialog.given else RedirectResponse("/campaigns", 303)


def _undo_or_redo(dialog: Dialog) -> None:
    if target := getattr(undoing.offered(dialog.viewer), dialog.command.name):
        dialog.action = replace(dialog.action, about=target.words(dialog.action.words))
        dialog.given["seen"] = target.entry


def _back_to(card: str) -> Response:
    """Lead to the list from which the thing to change can be picked."""
    return RedirectResponse(f"/campaign#{card}", 303)


def _show_plan(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    seen, plan = viewer.latest_entry(), viewer.run(name, fields)
    if not plan.first_stage:
        return result_of(viewer, plan)
    # The warnings go above the button, which stands in for the note that names the command.
    plan.notes = [note for note in plan.notes if without_hint(note) and note not in plan.warnings]
    place = plan.first_stage["destination"]
    given = fields | {"seen": seen}
    return result_of(viewer, plan, "job_plan", place=place, given=given, warnings=plan.warnings)


PREPARE: dict[str, Prepare] = {
    "ship add": _add_ship,
    "ship set": _change_ship,
    "navigator set": _change_navigator,
    "resupply": _resupply,
    "date": _first_date,
    "job set": _change_job,
    "job plan": _plan_jobs,
    "encounter roll": _roll_encounter,
    "campaign restore": _restore,
    "campaign delete": _delete,
    "undo": _undo_or_redo,
    "redo": _undo_or_redo,
}
ANSWER: dict[str, Answer] = {"job plan": _show_plan}
