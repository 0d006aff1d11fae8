"""Stock ships, and OggDude's vehicle files as further models."""

import pytest

from navicomp.core.files import UserFile
from navicomp.games.starwars.oggdude import read_vehicle


def vehicle(name="Moth Courier", key="MOTH", drive="1.5", consumables="Two Months"):
    return (
        f"<?xml version='1.0' encoding='utf-8'?>\n<Vehicle><Key>{key}</Key><Name>{name}</Name>"
        f"<HyperdrivePrimary>{drive}</HyperdrivePrimary><HyperdriveBackup>0</HyperdriveBackup>"
        f"<Consumables>{consumables}</Consumables><HullTrauma>17</HullTrauma>"
        "<Silhouette>3</Silhouette><VehicleWeapons><Name>Laser</Name></VehicleWeapons></Vehicle>"
    )


def options(cli, at=0):
    return cli("status")["ships"][at]["options"]


def test_a_model_fills_in_the_figures_and_is_credited(cli):
    began = cli("campaign new Arc --system ffg --ship Krayt --model yt1300 --at Tatooine")
    assert "not been checked against the books" in began["notes"][0]
    assert options(cli) == {
        "drive": "2",
        "backup": "12",
        "consumables": "1440",
        "hull": "0/22",
        "silhouette": 4,
    }
    assert cli("plot Bespin")["hours"] == 2 * cli("plot Bespin --drive 1")["hours"]


def test_given_figures_win_and_a_refit_keeps_damage(cli):
    cli("campaign new Arc --system ffg")
    cli("ship add Krayt --model YT-1300 --drive 0.5 --hull 3/22")
    assert options(cli)["drive"] == "1/2"
    cli("ship set --model HWK")
    assert (options(cli)["hull"], options(cli).get("backup")) == ("3/18", None)


@pytest.mark.parametrize(("game", "models"), [("ffg", 12), ("d6", 12), ("serenity", 1)])
def test_every_stock_ship_can_be_made(cli, game, models):
    cli(f"campaign new Arc --system {game}")
    for model in cli("ship models")["models"]:
        cli(f"ship add '{model['name']}' --model '{model['name']}'")
    assert sum(ship["supplies_hours"] > 0 for ship in cli("status")["ships"]) == models


def test_a_month_is_the_games_own(cli):
    cli("campaign new Arc --system d6 --model Falcon")
    assert cli("status")["ships"][0]["supplies_hours"] == 70 * 24


def test_a_ship_named_for_a_model_is_told_of_it(cli):
    cli("campaign new Arc --system ffg")
    assert "--model" in cli.text("ship add YT-1300")


def test_unknown_and_unclear_models_are_refused(cli):
    assert "YT-2400" in cli.error("campaign new Arc --system ffg --model YT")
    assert "no stock ships" in cli.error("campaign new Arc --system spelljammer --model Squid")
    assert cli("campaign list")["campaigns"] == []


@pytest.mark.parametrize(
    ("written", "read", "doubts"),
    [
        ("Two Months.", "2 months", 0),
        ("72 hours", "72 hours", 0),
        ("Two-and-a-half years", "2.5 years", 0),
        ("Half a year", "0.5 years", 0),
        ("Twenty-one days", "21 days", 0),
        ("A week", "1 week", 0),
        ("Three months to three years", "3 months", 1),
        ("2-3 weeks", "2 weeks", 1),
        ("None", "", 0),
        ("Plenty", "", 1),
    ],
)
def test_consumables_are_free_text(written, read, doubts):
    found = read_vehicle(UserFile("v.xml", vehicle(consumables=written).encode()))
    assert (found.consumables, len(found.doubts)) == (read, doubts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_any_usual_encoding_reads(encoding):
    assert read_vehicle(UserFile("v.xml", vehicle("Café").encode(encoding))).name == "Café"


@pytest.mark.parametrize("game", ["ffg", "d6"])
def test_a_folder_is_imported_with_what_cannot_be_read_listed(cli, tmp_path, game):
    folder = tmp_path / "Vehicles"
    folder.mkdir()
    files = {
        "a.xml": vehicle(),
        "b.XML": vehicle(key="MOTH2", drive="0"),
        "c.xml": vehicle("Odd", "ODD", drive="fast"),
        "d.xml": "<CharVehicle><ItemKey>MOTH</ItemKey></CharVehicle>",
        "e.xml": "<Vehicle><Name>",
        "f.xml": '<!DOCTYPE v [<!ENTITY a "Moth">]><Vehicle><Name>&a;</Name></Vehicle>',
        "notes.txt": "not a vehicle",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    cli(f"campaign new Arc --system {game}")
    cli(f"ship import {folder} --dry-run")
    assert cli("ship models moth")["models"] == []
    report = cli(f"ship import {folder}")
    assert report["models"] == ["Moth Courier", "Moth Courier (MOTH2)"]
    reasons = [each["reason"] for each in report["skipped"]]
    for reason, cause in zip(reasons, ("drive", "own ship", "not XML", "DOCTYPE"), strict=True):
        assert cause in reason
    assert cli(f"ship import {folder}")["added"] == 0
    cli("ship add Ours --model 'moth courier'")
    cli("ship add Wreck --model MOTH2")
    assert (options(cli)["drive"], options(cli, 1)["drive"]) == ("3/2", "none")
    assert cli("ship models moth --players")["models"] == []
    cli.text(f"campaign export {tmp_path / 'arc.json'}")
    cli(f"campaign import {tmp_path / 'arc.json'} --name Copy")
    assert len(cli("ship models moth")["models"]) == 2


def test_an_import_with_nothing_in_it_is_refused(cli, tmp_path):
    cli("campaign new Arc --system ffg")
    assert "holds no .xml files" in cli.error(f"ship import {tmp_path}")
    (tmp_path / "gun.xml").write_text("<Weapons/>", encoding="utf-8")
    assert "not a vehicle" in cli.error(f"ship import {tmp_path / 'gun.xml'}")
