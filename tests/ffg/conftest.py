from itertools import count

import pytest

from navicomp import campaigns, ffg


@pytest.fixture
def galaxy(tmp_path):
    """Start a campaign in a galaxy of these worlds and lanes alone, and give its name."""
    numbers = count(1)

    def chart(worlds, lanes):
        name = f"Galaxy {next(numbers)}"
        rows = {
            "worlds.csv": ["name,grid", *(f"{world},{grid}" for world, grid in worlds.items())],
            "lanes.csv": ["lane,class,world"]
            + [
                f"{lane},{'common' if lane.startswith('Lane') else 'major'},{stop}"
                for lane, stops in lanes.items()
                for stop in stops
            ],
        }
        for file, lines in rows.items():
            (tmp_path / file).write_text("\n".join(lines), encoding="utf-8")
        campaigns.new(name, system="ffg")
        campaigns.use(name)
        files = [str(tmp_path / file) for file in rows]
        ffg.atlas.import_(*files[: 1 + bool(lanes)], replace=True, campaign=name)
        return name

    return chart


@pytest.fixture
def small(galaxy):
    """Wild is on no lane. Farm and Mine are on a minor one. The rest are on major routes."""
    worlds = {"Wild": "A-1", "Farm": "A-4", "Mine": "D-4", "West": "C-2", "Hub": "H-2"}
    worlds |= {"East": "K-2", "Far": "N-2", "South": "H-8", "Pole": "H-12"}
    lanes = {
        "Corellian Run": ["West", "Hub", "East", "Far"],
        "Hydian Way": ["Hub", "South", "Pole"],
        "Lane 1": ["Farm", "Mine"],
    }
    return galaxy(worlds, lanes)
