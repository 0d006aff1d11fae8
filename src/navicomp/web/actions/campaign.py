"""The commands that keep a campaign: its ships, navigators, jobs, notes, clock and files."""

from navicomp.engine.actions import COMMON, Action

_WHOSE = {"npc": "Not the party's", "secret": "Secret"}
_WHOSE_HINTS = {
    "npc": "The players do not see it or its trips",
    "secret": "Even its name is kept from the players",
}
_SHIP_HINTS = _WHOSE_HINTS | {
    "name": "",
    "rename": "",
    "at": "",
    "navigator": "",
    "model": "Fills in the figures, which have not been checked against the books",
}
_JOB_LABELS = {"origin": "Pick up at", "destination": "Deliver to", "rename": "Name"}
_JOB_HINTS = {
    "name": "",
    "rename": "",
    "destination": "",
    "origin": "Leave it empty if it needs no pick-up",
    "ready": "A time from now, or a date",
    "due": "A time from now, or a date",
    "pay": "Paid if it is on time",
}
_JOB_TERMS = ("pay", "origin", "destination", "ready", "due", "secret")

ACTIONS = {
    "campaign new": Action("Begin a campaign", screen="/campaign/new"),
    "campaign list": Action("Campaigns", screen="/campaigns"),
    "campaign use": Action("Campaigns", screen="/campaigns"),
    "campaign export": Action("Export the campaign", verb="Download", fields=("players",)),
    "campaign import": Action(
        "Import a campaign",
        fields=("file", "name", "overwrite"),
        labels={"name": "Call it", "overwrite": "Replace a campaign of that name"},
        hints={"name": "Leave it empty to keep its own name", "overwrite": ""},
    ),
    "campaign delete": Action(
        "Delete a campaign",
        title="Delete {name}?",
        about="Its file is kept, so Restore can bring it back.",
        fixed=("name", "yes"),
        destroys=True,
    ),
    "campaign restore": Action(
        "Restore a campaign",
        title="Restore {name}",
        about="If this replaces a campaign, that one is kept as another copy.",
        fields=("backup", "rename"),
        fixed=("name",),
        labels={"backup": "Which copy", "rename": "Under another name"},
        hints={"backup": "", "rename": "Leave it empty to keep its own name"},
    ),
    "status": Action("Campaign", screen="/campaign"),
    "timeline": Action("Timeline", screen="/campaign#ahead"),
    "wait": Action("Let time pass", screen="/campaign#ahead"),
    "date": Action(
        "Set the first date",
        verb="Save",
        about="Every date in the campaign is counted from the day on which it began.",
        labels={"date": "It began on"},
        hints={"date": ""},
    ),
    "log": Action("Log", screen="/campaign#log"),
    "undo": Action("Undo", about="There is nothing to undo.", fixed=("seen",)),
    "redo": Action("Redo", about="There is nothing to redo.", fixed=("seen",)),
    "note add": Action(
        "Add a note",
        labels={"text": "Note"},
        hints={
            "text": "",
            "at": "It then shows on that place's card",
            "secret": "The players see any note that is not secret",
        },
    ),
    **{
        f"note {verb}": Action("Notes", screen="/campaign#notes")
        for verb in ("list", "hide", "reveal", "remove")
    },
    "ship add": Action(
        "Add a ship",
        fields=("name", "model", "at", "navigator", COMMON, "consumables", "npc"),
        labels=_WHOSE,
        hints=_SHIP_HINTS,
    ),
    "ship set": Action(
        "Change the ship",
        verb="Save",
        title="Change {name}",
        fields=("rename", "model", "at", "navigator", COMMON, "consumables"),
        fixed=("name",),
        without=("forget",),
        labels=_WHOSE | {"rename": "Name", "model": "Refit as"},
        hints=_SHIP_HINTS,
    ),
    "ship import": Action("Import ship models", without=("dry_run",), hints={"files": ""}),
    "ship models": Action("Ship models", without=("name",), at_once=True),
    "resupply": Action(
        "Resupply",
        title="Resupply {ship}",
        fixed=("ship",),
    ),
    "navigator add": Action("Add a navigator", labels=_WHOSE, hints=_WHOSE_HINTS | {"name": ""}),
    "navigator set": Action(
        "Change the navigator",
        verb="Save",
        title="Change {name}",
        fields=("rename", COMMON),
        fixed=("name",),
        without=("forget",),
        labels=_WHOSE | {"rename": "Name"},
        hints=_WHOSE_HINTS | {"rename": ""},
    ),
    **{
        f"{role} {verb}": Action(f"{role.capitalize()}s", screen=f"/campaign#{role}s")
        for role in ("ship", "navigator")
        for verb in ("list", "use", "remove")
    },
    "job add": Action(
        "Add a job", fields=("name", *_JOB_TERMS), labels=_JOB_LABELS, hints=_JOB_HINTS
    ),
    "job set": Action(
        "Change a job",
        verb="Save",
        title="Change {name}",
        fields=("rename", *_JOB_TERMS, "state", "ship"),
        fixed=("name", "nth"),
        without=("forget",),
        labels=_JOB_LABELS | {"state": "Mark it as"},
        hints=_JOB_HINTS | {"state": "As of now", "ship": "That has it aboard, or delivered it"},
    ),
    "job plan": Action(
        "Plan the jobs",
        verb="Plan again",
        fields=("stay", "prefer"),
        labels={"stay": "Time at each stop", "prefer": "Courses"},
        hints={"stay": "", "prefer": ""},
        at_once=True,
    ),
    **{f"job {verb}": Action("Jobs", screen="/campaign#jobs") for verb in ("list", "drop", "fly")},
    "encounter roll": Action(
        "Roll an encounter",
        fields=("table", "ship", "rolled", "check"),
        without=("dry_run",),
        labels={"rolled": "Real die", "check": "There may be none"},
        hints={"table": "", "ship": ""},
    ),
    "encounter share": Action(
        "Tell the players",
        fields=("text",),
        fixed=("number", "seen"),
        labels={"text": "In your own words"},
        hints={"text": "Leave it empty to use the table's words"},
    ),
    "encounter load": Action("Load a table", without=("dry_run",)),
    "encounter list": Action("Every encounter", fixed=("last",), at_once=True),
    "encounter tables": Action("Encounter tables", title="{name}", fixed=("name",), at_once=True),
    **{
        f"encounter {verb}": Action("Encounters", screen="/campaign#encounters")
        for verb in ("starter", "unload")
    },
}
