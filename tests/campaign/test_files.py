"""No campaign is lost or mistaken for another: names, replacing, backups, damage and readers."""

import errno
import os
import random
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import navicomp
from navicomp.campaign import backups, file, folder

DAY = 86_400


def begin(cli, name, note=None):
    cli(f"campaign new {shlex.quote(name)} --system d6 --at Tatooine")
    cli(f"note add {shlex.quote(note or name)}")
    return folder.find(name)


def listed(cli):
    return sorted(each["name"] for each in cli("campaign list")["campaigns"])


def notes(cli, name):
    return [each["text"] for each in cli(f"note list --campaign {shlex.quote(name)}")["entries"]]


def make_older(paths, seconds):
    for path in paths:
        then = path.stat().st_mtime - seconds
        os.utime(path, (then, then))


def change_later(cli, path, note, seconds=backups.SECONDS_BETWEEN + 1):
    make_older(backups.backups_of(path), seconds)
    cli(f"note add {note}")


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        raw.executescript(statement)


class TestNames:
    @pytest.mark.parametrize("names", [("Season 1.5", "Season 15"), ("Season 15", "Season 1.5")])
    def test_numbers_that_differ_make_campaigns_that_differ(self, cli, names):
        first, second = names
        begin(cli, first)
        assert f"Did you mean {first}?" in cli.error(f"campaign delete '{second}' --yes")
        begin(cli, second)
        assert [notes(cli, name.upper()) for name in names] == [[first], [second]]
        cli(f"campaign delete '{first}' --yes")
        assert listed(cli) == [second]
        assert cli("status")["campaign"] == second
        assert "no campaign called" in cli.error(f"status --campaign '{first}'")

    @pytest.mark.parametrize("spelling", ["rebels", "The Rebels", "Re-bels"])
    def test_only_the_listed_name_destroys_or_replaces(self, cli, tmp_path, spelling):
        before = begin(cli, "Rebels").read_bytes()
        cli.text(f"campaign export {tmp_path}/r.json")
        for line in (
            f"campaign delete '{spelling}' --yes",
            f"campaign import {tmp_path}/r.json --overwrite --name '{spelling}'",
            f"campaign restore '{spelling}'",
        ):
            assert "Rebels" in cli.error(line)
        assert folder.find(spelling).read_bytes() == before

    def test_every_file_is_listed_and_opens_under_a_name_of_its_own(self, cli):
        path = begin(cli, "Rebels")
        stems = ["rebels (conflicted copy)", "rebels (1)", "rebels 1", "x" * 150, " !? ", "a  b"]
        if not path.with_stem("REBELS").exists():
            stems += ["Rebels", "REBELS"]
        for stem in stems:
            shutil.copy(path, path.with_stem(stem))
        path.with_stem("._rebels").write_bytes(b"what macOS leaves on a memory stick")
        names = listed(cli)
        assert len(set(names)) == len(stems) + 1
        assert {"Rebels", "rebels (conflicted copy)"} < set(names)
        for number, name in enumerate(names):
            navicomp.campaigns.use(name)
            cli(f"note add {number}")
        for number, name in enumerate(names):
            assert navicomp.status(campaign=name).campaign == name
            assert notes(cli, name) == ["Rebels", str(number)]
        cli("campaign delete 'rebels (conflicted copy)' --yes")
        cli("campaign restore 'rebels (conflicted copy)'")
        assert listed(cli) == names

    def test_a_file_moved_back_by_hand_opens(self, cli):
        path = begin(cli, "Rebels")
        cli("campaign delete Rebels --yes")
        (kept,) = (path.parent / "deleted").iterdir()
        kept.rename(path.with_name(kept.name))
        assert notes(cli, listed(cli)[0]) == notes(cli, "Rebels") == ["Rebels"]

    @pytest.mark.parametrize("name", ["Con", "AUX", "nul", "Com 1", "lpt1"])
    def test_no_file_has_a_name_that_windows_reserves(self, cli, home, name):
        path = begin(cli, name)
        reserved = [each for each in home.rglob("*") if PureWindowsPath(each.name).is_reserved()]
        assert reserved == []
        assert not PureWindowsPath(navicomp.campaigns.export(campaign=name).filename).is_reserved()
        if os.name == "posix":
            path.rename(folder.path_of(name))
            assert (listed(cli), notes(cli, name)) == ([name], [name])


def test_a_drive_without_hard_links_holds_campaigns(cli, monkeypatch):
    def as_on_fat(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", as_on_fat)
    begin(cli, "Rebels")
    assert notes(cli, "Rebels") == ["Rebels"]


def test_a_network_path_has_an_address_that_sqlite_takes(tmp_path):
    assert file.address_of(PureWindowsPath(r"\\nas\games\a b")) == "file:////nas/games/a%20b"
    assert file.address_of(PureWindowsPath(r"C:\games\a")) == "file:///C:/games/a"
    if os.name == "posix":
        address = file.address_of(PureWindowsPath(f"/{tmp_path}/a#b"))
        sqlite3.connect(f"{address}?mode=rwc", uri=True).close()
        assert (tmp_path / "a#b").exists()


class TestReplacing:
    @pytest.fixture
    def export(self, cli, tmp_path):
        begin(cli, "Rebels", "exported")
        cli.text(f"campaign export {tmp_path}/r.json")
        cli("note add later")
        return tmp_path / "r.json"

    def test_what_an_import_replaced_can_be_restored(self, cli, export):
        cli(f"campaign import {export} --overwrite")
        assert notes(cli, "Rebels") == ["exported"]
        assert "is not damaged" in cli.error("campaign restore Rebels")
        copies = [each["backup"] for each in cli("campaign list --backups")["backups"]]
        (replaced,) = (copy for copy in copies if "deleted" in copy)
        cli(f"campaign restore Rebels --backup {replaced} --rename Before")
        assert notes(cli, "Rebels") == ["exported"]
        cli(f"campaign restore Rebels --backup {replaced}")
        assert notes(cli, "Rebels") == notes(cli, "Before") == ["exported", "later"]

    def test_an_import_that_fails_at_any_step_leaves_the_campaign(self, cli, export, monkeypatch):
        steps_left = 0

        def failing(step):
            def counted(*arguments):
                nonlocal steps_left
                steps_left -= 1
                if steps_left == 0:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return step(*arguments)

            return counted

        monkeypatch.setattr(file, "copy", failing(file.copy))
        monkeypatch.setattr(Path, "replace", failing(Path.replace))
        for failing_step in (1, 2, 3):
            steps_left = failing_step
            assert "Nothing was changed" in cli.error(f"campaign import {export} --overwrite")
            assert notes(cli, "Rebels") == ["exported", "later"]
        assert [path for path in folder.home().rglob("*") if ".part" in path.name] == []

    def test_a_reader_is_told_if_the_campaign_is_replaced_under_it(self, cli, export):
        def read_while_replacing():
            with folder.opened(folder.find("Rebels")) as campaign:
                cli(f"campaign import {export} --overwrite")
                list(campaign.entries())

        with pytest.raises(navicomp.CampaignError, match="was replaced"):
            read_while_replacing()

    def test_a_deleted_campaign_comes_back_whole(self, cli, export):
        cli("campaign delete Rebels --yes")
        assert "Did you mean Rebels?" in cli.error("campaign restore Rebles")
        cli("campaign restore Rebels")
        assert notes(cli, "Rebels") == ["exported", "later"]
        assert cli("undo")["headline"].endswith("later")

    def test_the_draft_that_a_kill_leaves_is_cleared_away(self, cli):
        path = begin(cli, "Rebels")
        code = """
import os
from navicomp.campaign import replacing
with replacing.created("Half", "d6"):
    os._exit(9)
"""
        assert subprocess.run([sys.executable, "-c", code]).returncode == 9
        cli("wait 1h")
        drafts = file.drafts_in(path.parent)
        assert drafts
        make_older(drafts, DAY)
        cli("wait 1h")
        assert list(path.parent.iterdir()) == [path]


class TestBackups:
    def test_a_few_are_kept_from_the_latest_days_of_play(self, cli):
        path = begin(cli, "Rebels")
        assert len(backups.backups_of(path)) == 1
        for week in range(8):
            change_later(cli, path, f"week{week}", 7 * DAY)
        assert len(backups.backups_of(path)) == backups.DAYS_KEPT
        for number in range(8):
            change_later(cli, path, f"tonight{number}")
        kept = backups.backups_of(path)
        assert len(kept) <= backups.DAYS_KEPT + backups.LATEST_KEPT
        assert time.time() - kept[-1].stat().st_mtime > 14 * DAY

    def test_a_folder_that_cannot_hold_them_stops_no_command(self, cli, home):
        home.mkdir()
        (home / "backups").write_text("in the way")
        begin(cli, "Rebels")
        assert notes(cli, "Rebels") == ["Rebels"]

    @pytest.mark.parametrize(
        ("damage", "line"),
        [
            ("UPDATE records SET doc = '{}' WHERE kind = 'ship'", "status"),
            ("UPDATE records SET doc = '[1]' WHERE kind = 'clock'", "d6 plot Bespin"),
            ("UPDATE records SET doc = CAST(x'ff' AS TEXT) WHERE kind = 'note'", "note list"),
            ("DELETE FROM records WHERE kind = 'ship'", "status --players"),
            ("UPDATE events SET trip = '{\"legs\": 1}' WHERE number = 2", "log 2"),
            ("UPDATE events SET clock = 'noon' WHERE number = 2", "log"),
            ("UPDATE events SET changes = x'00' WHERE number = 3", "undo"),
            ("DELETE FROM events WHERE number = 2", "campaign export"),
            ("DELETE FROM campaign", "status"),
        ],
    )
    def test_damage_names_the_latest_good_backup_which_restores(self, cli, damage, line):
        path = begin(cli, "Season 1.5", "first")
        change_later(cli, path, "second")
        run_sql(path, f"DROP TRIGGER no_rewriting; DROP TRIGGER no_deleting; {damage}")
        good = backups.backups_of(path)[0]
        good.with_stem(good.stem + "-9").write_bytes(good.read_bytes()[:5000])
        for failing in (line, "wait 1h"):
            assert f"latest good backup is {good}." in cli.error(failing)
        (row,) = cli("campaign list")["campaigns"]
        assert (row["name"], good.name in row["problem"]) == ("Season 1.5", True)
        cli("campaign restore 'Season 1.5'")
        cli("note add third")
        assert notes(cli, "Season 1.5") == ["first", "second", "third"]

    def test_no_changed_byte_gives_a_traceback(self, cli):
        path = begin(cli, "Rebels")
        cli("d6 jump Bespin --rolled 30")
        whole, chance, refused = path.read_bytes(), random.Random(1), 0
        used = [at for at, byte in enumerate(whole) if byte]
        for at in chance.sample(used, 60):
            path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
            try:
                for call in (navicomp.status, navicomp.campaigns.export, navicomp.undo):
                    call(campaign="Rebels")
            except navicomp.NavicompError:
                refused += 1
        assert refused > 20

    def test_a_large_file_is_backed_up_and_checked_by_another_process(self, cli):
        def wait_for_the_backup():
            while file.drafts_in(backups.folder_for(path)):
                time.sleep(0.05)

        path, chance = begin(cli, "Rebels"), random.Random(1)
        with folder.opened(path, writing=True) as campaign:
            for _ in range(300):
                campaign.append("change", chance.randbytes(4000).hex(), {})
        change_later(cli, path, "saved")
        wait_for_the_backup()
        good = backups.backups_of(path)[0]
        assert good.stat().st_size > 2_000_000
        with path.open("r+b") as damaged:
            damaged.seek(4096 * 200)
            damaged.write(b"\xff" * 4096)
        change_later(cli, path, "unnoticed")
        wait_for_the_backup()
        assert good.name in cli.error("wait 1h")
        cli("campaign restore Rebels")
        wait_for_the_backup()
        assert "saved" in navicomp.campaigns.export(campaign="Rebels").text


def test_a_reader_holds_up_no_writer_and_sees_none_of_its_changes(cli):
    path = begin(cli, "Rebels")
    with folder.opened(path) as campaign:
        events, entries = campaign.events(), campaign.entries(undone_too=True)
        begun = [next(events), next(entries)]
        line = [sys.executable, "-m", "navicomp", "note", "add", "meanwhile"]
        subprocess.run(line, check=True, capture_output=True)
        assert len([*begun, *events, *entries]) == 3
        assert list(campaign.all("note")) == ["1"]
    assert notes(cli, "Rebels") == ["Rebels", "meanwhile"]
