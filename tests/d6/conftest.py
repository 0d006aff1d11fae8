import pytest


@pytest.fixture
def campaign(cli):
    """A current campaign: a class 2 freighter at Tatooine, with a 5D navigator."""
    cli("campaign new Rim --system d6")
    cli("ship add Thunder --drive 2 --at Tatooine")
    cli("navigator add Rhen --skill 5D")
    return "Rim"


@pytest.fixture
def galaxy(cli, tmp_path):
    """Start a campaign on a galaxy of its own, and give its name.

    Worlds are rows of `name,grid,sector,region,starport`; lanes map a name to a class and stops.
    """
    made = []

    def make(worlds, lanes=None):
        made.append(name := f"galaxy{len(made)}")
        rows = [
            f"{lane},{traffic},{stop}"
            for lane, (traffic, stops) in (lanes or {}).items()
            for stop in stops
        ]
        files = {"worlds": ["name,grid,sector,region,starport", *worlds]}
        files |= {"lanes": ["lane,class,world", *rows]} if rows else {}
        for kind, lines in files.items():
            (tmp_path / f"{kind}.csv").write_text("\n".join(lines), encoding="utf-8")
        cli(f"campaign new {name} --system d6")
        cli("atlas import --replace " + " ".join(f"'{tmp_path / kind}.csv'" for kind in files))
        return name

    return make
