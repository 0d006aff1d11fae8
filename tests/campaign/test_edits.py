"""An edit says what it dropped, and one that changes nothing leaves the log and redo alone."""

import pytest

# For each edit: its game, the commands that set it up, the edit, and what it must mention.
DROPS = [
    ("d6", [], "atlas lane 'Hydian Way' Denon Eriadu", [" stops (", " more)"]),
    ("ffg", ["atlas lane Run Hoth Bespin Endor"], "atlas lane Run Hoth Endor", ["1 stop (Bespin)"]),
    (
        "ffg",
        ["atlas hazard Denon --name Blockade"],
        "atlas remove Denon",
        ["1 hazard (Blockade)", "Hydian Way"],
    ),
    ("d6", ["atlas hazard 'Hydian Way' --name Toll"], "atlas remove 'Hydian Way'", ["(Toll)"]),
    (
        "ffg",
        ["ship add Gull --drive 3", "shortcut Hoth Bespin --add"],
        "ship remove Gull",
        ["drive 3", "1 known route record"],
    ),
    (
        "d6",
        ["ship add Gull --at Tatooine", "jump Bespin --rolled 30 --meanwhile"],
        "ship set --at Hoth",
        ["its unfinished trip to Bespin"],
    ),
    ("d6", ["ship add Gull --drive 3"], "ship set --forget drive", ["drive 3"]),
    ("d6", ["navigator add Vex --skill 5D"], "navigator set Vex --forget skill", ["skill 5D"]),
    (
        "d6",
        ["ship add Gull", "navigator add Vex --skill 5D"],
        "navigator remove Vex",
        ["skill 5D", "(Gull)"],
    ),
    (
        "d6",
        ["route Hoth Bespin --hours 7 --difficulty 22"],
        "route Hoth Bespin --forget",
        ["7 hours", "difficulty of 22"],
    ),
    (
        "serenity",
        ["atlas move Ezra --note Dusty --aliases Pit"],
        "atlas move Ezra --forget note --aliases Hole",
        ["Dusty", "Pit"],
    ),
    (
        "d6",
        ["house set figures.repair_difficulty 17"],
        "house unset figures.repair_difficulty",
        ["figures: repair difficulty set to 17"],
    ),
    ("d6", ["note add 'Lando lies'"], "note remove 1", ["Lando lies"]),
]


@pytest.mark.parametrize(("game", "before", "edit", "mentions"), DROPS, ids=[d[2] for d in DROPS])
def test_an_edit_says_what_it_dropped(cli, game, before, edit, mentions):
    cli(f"campaign new C --system {game}")
    for line in before:
        cli(line)
    (note,) = (note for note in cli(edit)["notes"] if note.startswith("Dropped"))
    assert [each for each in mentions if each not in note] == []


def test_an_edit_that_drops_nothing_does_not_say_so(cli):
    cli("campaign new C --system d6")
    for line in (
        "atlas lane Run Hoth Bespin",
        "atlas lane Run Hoth Bespin Endor",
        "atlas lane 'Hydian Way' --class light",
    ):
        assert cli(line)["notes"] == []


@pytest.mark.parametrize(
    ("game", "text", "line"),
    [
        ("d6", "name,grid\nNewhaven,K-9\n", "atlas import {}"),
        ("ffg", "name,grid\nNewhaven,K-9\n", "atlas import {} --overwrite"),
        ("ffg", "lane,stops\nRun,Hoth|Bespin\n", "atlas import {}"),
        ("spelljammer", "name,x,y,z\nRock,1,2,3\n", "atlas import {}"),
        ("d6", "figures.repair_difficulty = 17\n", "house load {}"),
        ("d6", "", "ship set --drive 3"),
        ("d6", "", "date 2 ABY"),
    ],
)
def test_doing_it_again_writes_no_entry_and_keeps_redo(cli, tmp_path, game, text, line):
    (tmp_path / "given.csv").write_text(text)
    line = line.format(tmp_path / "given.csv")
    for each in (f"campaign new C --system {game}", line, "wait 1h", "undo"):
        cli(each)
    log = cli("log --all")["entries"]
    assert any("changed nothing" in note for note in cli(line)["notes"])
    assert cli("log --all")["entries"] == log
    assert cli("redo")["clock_hours"] == 1


@pytest.mark.parametrize(("added", "line"), [("--secret", "note hide 1"), ("", "note reveal 1")])
def test_a_note_that_is_hidden_or_shown_already_keeps_redo(cli, added, line):
    for each in ("campaign new C --system d6", f"note add Hello {added}", "wait 1h", "undo"):
        cli(each)
    assert any("changed nothing" in note for note in cli(line)["notes"])
    assert cli("redo")["clock_hours"] == 1


def test_status_gives_the_command_that_carries_on_each_of_two_trips(cli):
    cli("campaign new C --system d6 --ship Gull --at Tatooine")
    cli("ship add Tern --at Naboo")
    cli("jump Bespin --ship Tern --stepwise")
    assert "--ship" not in cli.text("status")
    cli("jump Bespin --stepwise")
    said = " ".join(cli.text("status").split())
    assert said.count("`navicomp resume` carries on") == 1
    assert said.count('`navicomp resume --ship "Tern"` carries on') == 1
