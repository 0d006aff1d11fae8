"""Make the format-1 campaigns that the migration is tested on, with the release that wrote them.

    git worktree add ../format-1 4178374
    python scripts/format_1_fixtures.py ../format-1

Each game has two. Its `history` has trips of every ending, secrets, an abandoned trip and
something to redo. In its `fleet`, several ships wait at different questions. A game's
`defaults` has trips that today's planner would send another way.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fixture_tools import STATUS, export, keep, new_campaign, picked, run

SPHERE = """
    atlas add Rock 0 0 0
    atlas add Beacon 130 0 0
    atlas add Reef 260 40 0
    atlas add Spire 400 40 30
    navigator add Teldin --rank 1 --bonus 60 --spell-points 60
"""
# Each history ends with edits around one more answer, and with two things to redo.
ENDING = """
    wait 5h
    note add "Ask about the cargo"
    resume {answer}
    wait 1h
    undo
    undo
"""
HISTORIES = {
    "ffg": """
        navigator add Hera --intellect 3 --rank 2
        ship add Kestrel --at Tatooine --hull 2/20
        ship add Hunter --npc --at Coruscant
        ship add Mule --at Coruscant
        note add "A debt is due" --secret
        atlas add Refuge Q-16 --secret
        jump Ryloth --rolled "3 success 2 advantage" --seed 1
        wait 9d
        undo
        jump Geonosis --stepwise --seed 1
        resume 1s
        jump Kuat --ship Mule --arrive hour --avoid Corellia --rolled 1f --seed 1
        jump Tatooine --ship Hunter --rolled 1s --prefer fewest-checks --seed 1
        jump Naboo --stepwise --seed 2
        resume "2 success"
        abandon
        jump Corellia --stepwise --seed 3
        resume 1s
        ship set --transponder Dove
    """
    + ENDING.format(answer="1f"),
    "d6": """
        navigator add Rhen --skill 5D
        ship add Kestrel --at Tatooine --drive 2 --backup 10
        ship add Hunter --npc --at Coruscant
        ship add Mule --at Tatooine --backup 10
        note add "A debt is due" --secret
        atlas add Refuge Q-16 --secret
        jump Bespin --rolled 30 --seed 1
        wait 9d
        undo
        jump Sullust --stepwise --seed 1
        resume 40
        jump Bespin --ship Mule --rolled 9 --follow-up mishap=2 --follow-up point=50 --seed 1
        jump Tatooine --ship Hunter --rolled 40 --seed 1
        jump Naboo --stepwise --difficulty 20 --seed 2
        resume 2
        abandon
        jump Corellia --via Naboo --stepwise --seed 3
        resume 40
        ship set --backup 12
    """
    + ENDING.format(answer="1"),
    "serenity": """
        navigator add Wash --attribute d8 --skill d10
        ship add Kestrel --at Ariel
        ship add Hunter --npc --at Ezra --speed 1
        note add "A debt is due" --secret
        jump Boros --rolled 9 --seed 1
        wait 9d
        undo
        jump Ezra --stepwise --seed 1
        resume --finish
        jump Athens --ship Hunter --seed 1
        serenity wave Athens --message "On our way"
        jump Persephone --stepwise --seed 2
        resume 7
        abandon
        jump Muir --stepwise --seed 3
        resume 7 60
        ship set --burn-speed 7
    """
    + ENDING.format(answer="8"),
    "spelljammer": SPHERE
    + """
        ship add Kestrel --at Rock --astral-speed 100 --pilot-rank 2
        ship add Hunter --npc --at Spire --astral-speed 5
        ship add Mule --at Rock --astral-speed 100
        note add "A debt is due" --secret
        atlas add Refuge 0 900 0 --secret
        jump Beacon --rolled 90 --seed 1
        wait 9d
        undo
        jump Rock --stepwise --seed 1
        resume 90
        jump Reef --ship Mule --bonus 70 --astral-speed 50 --rolled 1 --seed 1
        jump Reef --ship Hunter --rank 1 --bonus 60 --rolled 90 --retry --seed 1
        jump Beacon --stepwise --seed 2
        resume 1
        abandon
        jump Spire --via Beacon --stepwise --seed 3
        resume 90
        navigator set --spell-points 40
    """
    + ENDING.format(answer="1"),
}
FLEETS = {
    "ffg": """
        navigator add Hera --intellect 3 --rank 2
        ship add Kestrel --at Tatooine --hull 2/20
        ship add Spender --at Tatooine
        ship add Failed --at Coruscant
        ship add Rough --at Tatooine --hull 0/20
        ship add Hunter --npc --at Coruscant
        jump Coruscant --stepwise --seed 1
        jump Corellia --ship Spender --prefer fastest --stress --stepwise --seed 2
        resume "3 success 2 advantage" --ship Spender
        resume 1s
        jump Kuat --ship Failed --drive 2 --stepwise --seed 3
        resume 1s2a --ship Failed
        resume --back --ship Failed
        resume 1f --ship Failed
        jump Bespin --ship Rough --depart edge --stepwise --seed 4
        resume "1 success 1 despair" --ship Rough
        house set hop_chains false
        atlas hazard Loronar --name Blockade
        jump Naboo --ship Hunter --intellect 2 --rank 2 --stepwise --seed 5
        resume 1s --ship Hunter
    """,
    "d6": """
        navigator add Rhen --skill 5D
        ship add Kestrel --at Tatooine
        ship add Mishap --at Tatooine
        ship add Failed --at Coruscant
        ship add Astray --at Tatooine --backup 10
        ship add Hunter --npc --at Coruscant
        jump Coruscant --prefer fastest --stepwise --seed 1
        jump Bespin --ship Mishap --stepwise --seed 2
        resume 12 --ship Mishap
        resume no --ship Mishap
        resume 40
        jump Hoth --ship Failed --drive 2 --difficulty 25 --stepwise --seed 3
        resume 20 --ship Failed
        resume --back --ship Failed
        resume 2 no --ship Failed
        jump Bespin --ship Astray --rolled 12 --follow-up mishap=2 --stepwise --seed 4
        resume no --ship Astray
        resume 50 --ship Astray
        jump Naboo --via Corellia --ship Hunter --skill 6D --stepwise --seed 5
        resume 40 --ship Hunter
    """,
    "serenity": """
        navigator add Wash --attribute d8 --skill d10
        ship add Kestrel --at Ezra
        ship add Short --at Ariel
        ship add Black --at Sanctuary
        ship add Hunter --npc --at Ezra
        jump Athens --stepwise --seed 1
        jump Ezra --ship Short --speed 3 --stepwise --seed 2
        resume 9 --ship Short
        resume --back --ship Short
        resume 10 --ship Short
        resume 4 --ship Short
        resume 7
        resume 40
        resume 6
        jump Jiuxing --ship Black --black --stepwise --seed 3
        resume roll --ship Black
        jump Muir --ship Hunter --attribute d6 --skill d6 --stepwise --seed 5
        resume 5 50 --ship Hunter
    """,
    "spelljammer": SPHERE
    + """
        ship add Kestrel --at Rock --astral-speed 100 --astral-limit 150 --pilot-rank 2
        navigator add Ana --rank 1 --bonus 60 --spell-points 20
        navigator add Gaye --rank 1 --bonus 60 --spell-points 20
        ship add Near --at Rock --astral-speed 100 --navigator Ana
        ship add Failed --at Rock --astral-speed 100 --navigator Gaye
        ship add Hunter --npc --at Spire --astral-speed 5
        jump Spire --stepwise --seed 1
        jump Beacon --ship Near --stepwise --seed 2
        resume 45 --ship Near
        resume 100
        jump --miles 190 --anchor --ship Failed --bonus 70 --stepwise --seed 3
        resume 50 --ship Failed
        resume --back --ship Failed
        resume 1 --ship Failed
        jump Rock --via Reef --ship Hunter --rank 1 --bonus 60 --stepwise --seed 5
        resume 100 --ship Hunter
    """,
}
# Half-finished trips on courses, or at questions, that later defaults would not give.
OLD_DEFAULTS = {
    "serenity": """
        navigator add Wash --attribute d8 --skill d10
        ship add Kestrel --at Domino
        ship add Second --at Reno
        ship add Answered --at Springfield
        atlas move Whitefall --note "Patience is waiting"
        jump Sanctuary --stepwise --seed 1
        resume 10 3
        jump Dandelion --ship Second --course 2 --stepwise --seed 2
        jump Ezra --ship Answered --via Reno --stepwise --seed 3
        resume 10 3 yes --ship Answered
    """,
    "spelljammer": SPHERE
    + """
        ship add Kestrel --at Rock --astral-speed 100 --pilot-rank 2
        ship add Hopeless --at Rock
        ship add Second --at Rock
        ship add Limited --at Rock --astral-limit 60
        navigator add Ana --rank 1
        jump 0,-150,0 --stepwise --seed 1
        jump --miles 400 --ship Hopeless --stepwise --seed 2
        jump 0,150,0 --ship Second --course 2 --stepwise --seed 3
        jump --miles 100 --ship Limited --navigator Ana --stepwise --seed 4
    """,
}
# What the GM answers next, before the rest is rolled.
FURTHER_ANSWERS = "auto"


@contextmanager
def put_back(file: Path) -> Iterator[None]:
    """Leave the campaign as it was before the block."""
    before = file.read_bytes()
    yield
    file.write_bytes(before)


def told(trip: dict[str, Any]) -> dict[str, Any]:
    facts = picked(trip, "ending", "outcome", "position", "hours", "elapsed_hours")
    rolls = [beat["text"] for beat in trip["story"] if beat["kind"] in ("check", "roll")]
    return {**facts, "legs": [leg["path"] for leg in trip["legs"]], "rolls": rolls}


def paused_trip(file: Path, ship: str) -> dict[str, Any]:
    """Return where a ship's half-finished trip stands, and what it comes to."""
    trip = run(f"resume --ship {ship}")
    with put_back(file):
        for other in paused_ships(file):
            if other != ship:
                run(f"abandon --ship {other}")
        course = [leg["path"] for leg in run("trip")["entries"][0]["trip"]["legs"]]
        finished = run(f"resume {FURTHER_ANSWERS} --finish --ship {ship}")
        status = run(f"status --ship {ship}")
    return {
        "course": course,
        "question": picked(trip["question"], "name", "prompt"),
        "answers": trip["answers"],
        "so_far": told(trip),
        "further": FURTHER_ANSWERS,
        "finished": told(finished),
        "then": {**picked(status, "clock_hours"), "details": details(status, ship)},
    }


def details(status: dict[str, Any], ship: str) -> list[str]:
    own = [each for each in status["ships"] if each["name"] == ship]
    return [each["details"] for each in (*own, *status["navigators"])]


def kept(file: Path, kind: str) -> Any:
    from navicomp.campaign import shelf

    with shelf.opened(file) as campaign:
        return campaign.all(kind)


def paused_ships(file: Path) -> list[str]:
    return [kept(file, "ship")[key]["name"] for key in kept(file, "under-way")]


def walked(file: Path, verb: str) -> list[dict[str, Any]]:
    """Undo or redo all that there is, and return how things stood after each."""
    stood = []
    with put_back(file):
        while summary := run("status").get(verb):
            run(verb)
            questions = {
                ship: run(f"resume --ship {ship}")["question"]["name"]
                for ship in paused_ships(file)
            }
            status = picked(run("status"), "position", "clock_hours")
            stood.append({"summary": summary, **status, "questions": questions})
    return stood


def what_it_says(file: Path) -> dict[str, Any]:
    status, heading_on = run("status"), {}
    for ship in kept(file, "ship").values():
        if "onward" in ship:
            course = run(f"plot --ship {ship['name']}")
            heading_on[ship["name"]] = {
                **picked(course, "origin", "destination", "hours"),
                "legs": [leg["path"] for leg in course["legs"]],
            }
    logs = {
        name: [list(picked(e, "number", "date", "summary").values()) for e in run(line)["entries"]]
        for name, line in (("log", "log --last 999"), ("players_log", "log --last 999 --players"))
    }
    return {
        "status": picked(status, *STATUS, "undo", "redo"),
        "ships": [picked(s, "name", "position", "details", "arrives") for s in status["ships"]],
        "navigators": [each["details"] for each in status["navigators"]],
        **logs,
        "heading_on": heading_on,
        "paused": {ship: paused_trip(file, ship) for ship in paused_ships(file)},
        "undoing": walked(file, "undo"),
        "redoing": walked(file, "redo"),
    }


def main(checkout: str) -> None:
    sys.path.insert(0, str(Path(checkout, "src").resolve()))
    from navicomp.campaign.file import FORMAT_VERSION

    if FORMAT_VERSION != 1:
        raise SystemExit(f"{checkout} is not a checkout of the release that wrote format 1")
    for kind, scripts in (("history", HISTORIES), ("fleet", FLEETS), ("defaults", OLD_DEFAULTS)):
        for game, commands in scripts.items():
            name = f"{game}-format-1-{kind}"
            with new_campaign(name, game, commands) as file:
                keep(name, file, what_it_says(file))
                if kind == "history":
                    export(f"{name}.players.json", "--players")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
