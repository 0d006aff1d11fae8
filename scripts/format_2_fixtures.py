"""Make the format-2 campaigns that every later navicomp must open.

Each has a finished trip, a ship in flight and a voyage that is paused part-way. Once format 2 has
been released they stand for its users' files, so they are not made again.
"""

from fixture_tools import STATUS, keep, new_campaign, picked, run

CAMPAIGNS = {
    "ffg": """
        navigator add Hera --intellect 3 --rank 2
        ship add Kestrel --at Ryloth --hull 2/20
        ship add Mule --at Coruscant
        jump Tatooine --rolled 1s --seed 1
        jump Tatooine --ship Mule --prefer fewest-checks --rolled 1s --meanwhile --seed 2
        jump Naboo --via Geonosis --stepwise --seed 3
        resume 1s
        wait 5h
        resume "3 success 2 advantage"
    """,
    "d6": """
        navigator add Rhen --skill 5D
        ship add Kestrel --at Bespin
        ship add Mule --at Coruscant
        jump Tatooine --rolled 40 --seed 1
        jump Tatooine --ship Mule --rolled 40 --meanwhile --seed 2
        jump Naboo --via Bespin --stepwise --seed 3
        resume 40
        wait 5h
        resume 3
    """,
    "serenity": """
        navigator add Wash --attribute d8 --skill d10
        ship add Kestrel --at Ariel
        ship add Mule --at Ezra --speed 1
        jump Boros --rolled 9 --seed 1
        jump Athens --ship Mule --meanwhile --seed 2
        jump Ezra --via Persephone --stepwise --seed 3
        resume 7
        wait 5h
        resume 8
    """,
    "spelljammer": """
        atlas add Rock 0 0 0
        atlas add Beacon 130 0 0
        atlas add Reef 260 40 0
        navigator add Teldin --rank 1 --bonus 60 --spell-points 60
        ship add Kestrel --at Beacon --astral-speed 100
        ship add Mule --at Reef --astral-speed 5
        jump Rock --rolled 90 --seed 1
        jump Beacon --ship Mule --rolled 90 --meanwhile --seed 2
        jump Reef --via Beacon --stepwise --seed 3
        resume 90
        wait 5h
        resume 45
    """,
}


def main() -> None:
    for game, commands in CAMPAIGNS.items():
        name = f"{game}-format-2"
        with new_campaign(name, game, commands) as file:
            status, trip = run("status"), run("resume")
            mule = next(ship for ship in status["ships"] if ship["name"] == "Mule")
            said = {
                "status": picked(status, *STATUS),
                "log": [entry["summary"] for entry in run("log")["entries"]],
                "question": trip["question"]["name"],
                "course": [leg["path"] for leg in run("trip")["entries"][0]["trip"]["legs"]],
                "in_flight": picked(mule, "name", "destination", "arrives"),
            }
            keep(name, file, said)


if __name__ == "__main__":
    main()
