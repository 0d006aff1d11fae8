"""Nothing is lost: real processes that are killed, that collide, and that run out of disk."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import navicomp
from navicomp.campaign import folder

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def path():
    navicomp.campaigns.new("C", system="d6", at="Tatooine")
    navicomp.campaigns.use("C")
    navicomp.wait("1h", campaign="C")
    return folder.find("C")


def python(code, **options):
    command = [sys.executable, "-c", "import navicomp\n" + code]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def assert_whole():
    """Every entry is an hour's wait, so the clock and the log must agree."""
    hours = navicomp.status(campaign="C").clock_hours
    assert len(navicomp.log(last=10**6, campaign="C").entries) == hours
    return hours


@posix_only
def test_a_writer_killed_at_any_moment_loses_nothing_it_reported(path):
    delays = random.Random(1)
    for _ in range(5):
        before = assert_whole()
        with python("while True: navicomp.wait('1h', campaign='C'); print(flush=True)") as writer:
            writer.stdout.readline()
            time.sleep(delays.random() / 20)
            writer.kill()
            reported = 1 + len(writer.stdout.read())
        assert assert_whole() - before in (reported, reported + 1)


@posix_only
def test_a_writer_killed_with_pages_already_on_disk_is_rolled_back(path):
    before = path.read_bytes()
    code = """
import os, signal
from navicomp.campaign import folder
with folder.opened(folder.find("C"), writing=True) as campaign:
    campaign.append("change", "huge", {("note", str(n)): {"text": "x" * 9000} for n in range(900)})
    os.kill(os.getpid(), signal.SIGKILL)
"""
    with python(code) as writer:
        assert writer.wait() == -signal.SIGKILL
    assert path.read_bytes() != before
    assert assert_whole() == 1
    assert path.read_bytes() == before


def test_several_writers_at_once_all_get_through(path):
    writers = [python("for _ in range(15): navicomp.wait('1h', campaign='C')") for _ in range(5)]
    for writer in writers:
        with writer:
            assert writer.wait() == 0
    assert assert_whole() == 1 + 5 * 15


def test_of_several_processes_making_one_campaign_exactly_one_does():
    code = "navicomp.campaigns.new('Race', system='ffg')"
    makers = [python(code, stderr=subprocess.PIPE) for _ in range(4)]
    errors = [maker.communicate()[1] for maker in makers]
    assert sorted("already" in error for error in errors) == [False, True, True, True]
    assert navicomp.status(campaign="Race").system == "ffg"


@posix_only
@pytest.mark.parametrize("room", [0, 8192, 40_000])
def test_a_full_disk_gives_a_clear_error_and_changes_nothing(path, room):
    import resource

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    before = path.read_bytes()
    done = subprocess.run(
        [sys.executable, "-B", "-m", "navicomp", "note", "add", "x" * 9000],
        preexec_fn=fill_the_disk,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "disk is full" in " ".join(done.stderr.split())
    assert assert_whole() == 1
    assert path.read_bytes() == before


def foreign_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")


def newer(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA user_version = 99")


def scribbled(path):
    content = bytearray(path.read_bytes())
    content[-4096:-4000] = b"\xff" * 96
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"Dear diary," * 500), "not a navicomp campaign"),
        (lambda path: path.write_bytes(b""), "not a navicomp campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (scribbled, "damaged"),
        (foreign_database, "not a navicomp campaign"),
        (newer, "newer navicomp"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_named_and_left_alone(cli, path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    for line in ("status", "log", "undo", "wait 1h", "d6 jump Bespin --rolled 30"):
        assert message in cli.error(line)
    assert message in cli("campaign list")["campaigns"][0]["problem"]
    assert cli("d6 plot Tatooine Bespin --no-campaign")["hours"] == 16
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_the_log_refuses_to_be_rewritten(path):
    with closing(sqlite3.connect(path)) as raw, pytest.raises(sqlite3.IntegrityError):
        raw.execute("DELETE FROM events")
