"""Importing this adds the toy game to navicomp. Running it is the `navicomp` command."""

from pathlib import Path

import navicomp.games

# As if its folder were beside the other games'.
navicomp.games.__path__.append(str(Path(__file__).with_name("games")))
navicomp.games.GAMES["toy"] = "Toy Balloons"

if __name__ == "__main__":
    from navicomp.cli.main import run

    run()
