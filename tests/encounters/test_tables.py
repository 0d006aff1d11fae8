"""Loading encounter tables, and rolling on them by hand."""

from io import BytesIO

import pytest
from openpyxl import Workbook

import navicomp
from navicomp.games import GAMES


@pytest.fixture
def load(cli, tmp_path):
    cli("campaign new C --system d6 --ship Falcon --at Tatooine")

    def load(text, name="trouble.csv", more="", run=cli):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return run(f"encounter load '{tmp_path / name}' {more}")

    return load


def rows_of(loaded):
    return [(row["weight"], row["text"]) for table in loaded["entries"] for row in table["rows"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "weight,text\n3,Pirates\n1,Café\n"),
        ("a.csv", "Trouble;\r\n\r\nEncounter;Chance\r\nPirates;3\r\nCafé;1\r\n".encode("cp1252")),
        ("a.tsv", "d4\tResult\n1-3\tPirates\n4\tCafé\n".encode("utf-16")),
        ("a.csv", "d100,Encounter,Secret\n01–03,Pirates,yes\n00,Café,maybe\n"),
        ("secret.csv", "weight,text\n3%,Pirates\n,Café\n"),
        ("a.json", '[{"weight": 3, "text": "Pirates"}, {"weight": 1, "text": "Café"}]'),
        ("a.toml", '[[encounter]]\nweight = 3\ntext = "Pirates"\n[[encounter]]\ntext = "Café"'),
        ("a.toml", '\ufeffrows = [{Weight = 3.0, Text = "Pirates"}, "Café"]'),
    ],
)
def test_a_table_reads_alike_in_any_form(load, name, text):
    loaded = load(text, name)
    assert rows_of(loaded) == [(3, "Pirates"), (1, "Café")]
    assert not loaded["skipped"]
    assert "secret" not in " ".join(loaded["warnings"]).replace("secret.csv", "")


def test_every_row_and_column_is_used_or_reported(load):
    loaded = load(
        "weight,text,region,lane,loot\n2,Good,outer rim; Core Worlds,minor,x\nlots,A,,,\n0,B,,,\n"
        "1,,,,\n1-Mar,C,,,\n1,Lost,Narnia,canal,\n"
    )
    good, lost = loaded["entries"][0]["rows"]
    assert (good["regions"], good["lanes"]) == (["Outer Rim", "Core"], ["light"])
    assert [row["line"] for row in loaded["skipped"]] == [3, 4, 5, 6]
    assert loaded["ignored_columns"] == ["loot"]
    assert all(word in " ".join(loaded["warnings"]) for word in ("Narnia", "canal"))
    assert lost["regions"] == ["Narnia"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "3,Pirates\n1,Whales\n", "needs a text column"),
        ("a.csv", "weight,text\n-1,Pirates\n", "its weight must be from 0"),
        ("a.csv", "text\n" + "Pirates\n" * 1001, "limit is 1,000"),
        ("a.toml", "weight = ", "is not TOML"),
        ("a.toml", 'text = "Pirates"', "no list of encounters"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(cli, load, name, text, cause):
    assert cause in load(text, name, run=cli.error)
    assert cli("encounter tables")["entries"] == []


def test_columns_can_be_named_and_a_dry_run_loads_nothing(cli, load):
    loaded = load("3,Pirates\n1,Whales\n", more="--columns weight=1,text=2 --dry-run")
    assert rows_of(loaded) == [(3, "Pirates"), (1, "Whales")]
    assert "no encounter table is loaded" in cli.error("encounter roll")


def test_a_table_replaces_its_namesake_and_can_be_unloaded(cli, load):
    load("text\nPirates\n")
    assert "Dropped" in load("text\nWhales\n")["notes"][0]
    load("text\nMynocks\n", more="--name Pests")
    assert cli("encounter roll trouble")["headline"] == "Whales"
    cli("encounter unload trouble")
    assert rows_of(cli("encounter tables")) == [(1, "Mynocks")]
    cli("undo")
    assert len(cli("encounter tables")["entries"]) == 2


def test_a_typed_die_counts_through_the_rows_that_fit(cli, load):
    load("weight,text,region\n2,A,\n5,B,Core\n1,C,Outer Rim\n")
    assert [cli(f"encounter roll --rolled {n}")["headline"] for n in (1, 2, 3)] == ["A", "A", "C"]
    assert "from 1 to 3" in cli.error("encounter roll --rolled 4")
    assert cli("encounter roll --rolled 4 --region Coruscant")["headline"] == "B"
    assert "no 'Narnia'" in cli.error("encounter roll --region Narnia").replace('"', "'")
    last = cli("encounter list")["entries"][-1]
    assert (last["number"], last["place"], last["date"]) == (4, "Tatooine", cli("status")["date"])


def test_a_named_lane_or_sector_counts_as_what_it_is_part_of(cli, load):
    load("text,region,lane\nA,,lane\nB,,major\nC,,off-lane\nD,Mid Rim,\n")
    on_the_run = "encounter roll --lane 'Corellian Run' --rolled"
    assert [cli(f"{on_the_run} {n}")["headline"] for n in (1, 2)] == ["A", "B"]
    assert cli("encounter roll --region Chommell")["headline"] == "D"
    assert "no row" in cli.error("encounter roll")


def test_each_tab_of_a_workbook_is_a_table(cli, load):
    book, saved = Workbook(), BytesIO()
    book.active.title = "Rim"
    for row in (["Trouble on the Rim"], [], ["Weight", "Encounter"], [2.5, "Pirates"]):
        book.active.append(row)
    core = book.create_sheet("Core")
    for row in (["d6", "What happens"], ["1-5", "A patrol"], [6, "A yacht"]):
        core.append(row)
    book.save(saved)
    loaded = load(saved.getvalue(), "trouble.xlsx")
    assert [table["name"] for table in loaded["entries"]] == ["Rim", "Core"]
    assert rows_of(loaded) == [(2.5, "Pirates"), (5, "A patrol"), (1, "A yacht")]


def test_a_check_that_finds_nothing_records_nothing(cli, load):
    load("text\nPirates\n")
    cli("house set encounters.chance 0")
    assert cli("encounter roll --check")["encounter"] is None
    assert cli("encounter list")["entries"] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_starter_table_reads_cleanly_and_needs_no_campaign(game, tmp_path):
    calls = getattr(navicomp, game)
    (table,) = calls.encounter.tables().entries
    assert table.model_labelled
    assert calls.encounter.roll(seed=3).headline in [row.text for row in table.rows]
    navicomp.campaigns.new("C", system=game)
    file = f"{navicomp.__path__[0]}/games/{game}/encounters.toml"
    loaded = calls.encounter.load(file, campaign="C")
    assert (loaded.entries[0].rows, loaded.warnings, loaded.skipped) == (table.rows, [], [])
