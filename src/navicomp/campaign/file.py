"""The SQLite file that holds one campaign: opening it safely, and one transaction on it."""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from navicomp.campaign.filenames import SUFFIX
from navicomp.core.errors import CampaignError
from navicomp.games import GAMES

FORMAT_VERSION = 2
# "NAVC", which tells our files from other programs' databases.
APPLICATION_ID = 0x4E415643
_WAIT_SECONDS = 30
# Checking every page takes time in proportion to the file. Past this size SQLite's own checks of
# the pages that it touches have to do.
_CHECK_UP_TO_BYTES = 2_000_000
# A copy lets writers in after this many pages.
_PAGES_AT_A_TIME = 1024
# No command works on one draft for this long, so an older one was left by a process that died.
_DRAFT_SECONDS = 3600

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE campaign (name TEXT NOT NULL, game TEXT NOT NULL);
CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    summary TEXT NOT NULL,
    clock TEXT NOT NULL,
    recorded TEXT NOT NULL,
    target INTEGER,
    below INTEGER,
    undo_top INTEGER,
    redo_top INTEGER,
    folds INTEGER NOT NULL,
    voyage INTEGER,
    marks TEXT,
    marked_below INTEGER,
    trip TEXT,
    checksum INTEGER NOT NULL,
    changes BLOB NOT NULL
);
CREATE TABLE records (kind TEXT, key TEXT, doc TEXT NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE stamps (kind TEXT PRIMARY KEY, stamp TEXT NOT NULL, checksum INTEGER NOT NULL);
CREATE TRIGGER no_rewriting BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_deleting BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
"""


class Damaged(CampaignError):
    """A campaign file that cannot be read as it was written."""


class State(NamedTuple):
    """A file's path, with figures that change when the file does."""

    path: Path
    changed_ns: int
    size: int


_checked: set[State] = set()


@contextmanager
def transaction(
    path: Path, *, writing: bool, upgrade: Callable[[sqlite3.Connection, int], None] | None
) -> Iterator[sqlite3.Connection]:
    """Open a transaction that saves all that the block does, or none of it. Writers take turns.

    A file of an earlier format is first copied, then given to `upgrade` with its version.
    """
    begin = "BEGIN IMMEDIATE" if writing else "BEGIN"
    with explained(path), closing(connect(path)) as connection:
        connection.execute(begin)
        if _checked_version(connection, path) < FORMAT_VERSION and upgrade:
            connection.execute("COMMIT")
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have upgraded it while this one waited for its turn.
            if (version := _checked_version(connection, path)) < FORMAT_VERSION:
                _keep_copy(path, version)
                upgrade(connection, version)
            connection.execute("COMMIT")
            connection.execute(begin)
        yield connection
        connection.commit()


@contextmanager
def unlocked(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    """End a reader's transaction, so that it holds up no writer while it works.

    It may go on reading the log, which only grows unless the whole campaign is replaced.
    """
    tables_version = connection.execute("PRAGMA schema_version").fetchone()
    connection.execute("COMMIT")
    try:
        yield
    finally:
        if connection.execute("PRAGMA schema_version").fetchone() != tables_version:
            raise CampaignError(f"{path} was replaced while it was being read; try again")


def start_afresh(connection: sqlite3.Connection) -> None:
    """Replace all of a file's tables with empty ones of today's format, in the open transaction."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        connection.execute('DROP TABLE "{}"'.format(table.replace('"', '""')))
    # `executescript` would end the transaction.
    for statement in _SCHEMA.split(";\n"):
        connection.execute(statement)


def name_and_game(connection: sqlite3.Connection) -> tuple[str, str]:
    """Return the name and the game that are stored in a file of any format."""
    about = connection.execute("SELECT name, game FROM campaign").fetchone()
    if not (about and isinstance(about[0], str) and about[1] in GAMES):
        raise sqlite3.DatabaseError("it names no game that this navicomp knows")
    return about[0], about[1]


def name_in(path: Path) -> str | None:
    """Return the name that is stored in a file, or None if it cannot be read."""
    try:
        with explained(path), closing(connect(path)) as connection:
            return name_and_game(connection)[0]
    except CampaignError:
        return None


def files_in(folder: Path) -> list[Path]:
    """Return a folder's campaign files, without the hidden ones that macOS puts beside them."""
    return sorted(path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith("."))


def state_of(path: Path) -> State:
    status = path.stat()
    return State(path, status.st_mtime_ns, status.st_size)


def journal_of(path: Path) -> Path:
    """Return the file in which SQLite keeps what it needs to take back a half-finished write."""
    return path.with_name(f"{path.name}-journal")


def new_draft(folder: Path) -> Path:
    """Return an unused path for a file that is not yet whole."""
    return folder / f".{os.urandom(8).hex()}.part"


def drafts_in(folder: Path) -> list[Path]:
    return list(folder.glob(".*.part*"))


def drop_draft(draft: Path) -> None:
    for path in (draft, journal_of(draft)):
        with suppress(OSError):
            path.unlink()


def drop_old_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes have left in a folder and in those inside it."""
    with suppress(OSError):
        for draft in folder.rglob(".*.part*"):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def copy(source: Path, target: Path) -> None:
    """Make one file a copy of another, in one transaction, with SQLite's backup call."""

    def stop_if_held(status: int, _remaining: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorname = "SQLITE_BUSY"
            raise error

    # SQLite does the reading, since closing the file any other way would release its locks.
    with closing(connect(source)) as old, closing(connect(target, "rwc")) as new:
        old.backup(new, pages=_PAGES_AT_A_TIME, progress=stop_if_held)


def _keep_copy(path: Path, version: int) -> None:
    """Copy a campaign, whole or not at all, to the folder that is named after its format."""
    folder = path.parent / f"format-{version}"
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CampaignError(
            f"{path} has to be upgraded, but its copy cannot be kept in {folder}: "
            f"{error.strerror}. Nothing was changed."
        ) from None
    draft = new_draft(folder)
    try:
        copy(path, draft)
        # Named by its content, it never replaces the copy of a different campaign.
        check = zlib.crc32(draft.read_bytes())
        draft.replace(folder / f"{path.stem[:50]}-{check:08x}{path.suffix}")
    finally:
        drop_draft(draft)


def address_of(path: PurePath) -> str:
    """Return an absolute path as a `file:` address that SQLite takes."""
    address = path.as_uri()
    # SQLite refuses `file://host/share`, and reads `file:////host/share` as that network path.
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    uri = f"{address_of(path.absolute())}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the format of a file, or raise an error if this navicomp cannot read it."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged(f"{path} is not a navicomp campaign, so it was left as it is")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise CampaignError(
            f"{path} was written by a newer navicomp (format {version}; this one reads up to "
            f"{FORMAT_VERSION}), so it was left as it is; upgrade navicomp to open it"
        )
    return version


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("its pages do not add up")


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """Return the format of a file, or raise an error if it cannot be trusted."""
    version, state = version_of(connection, path), state_of(path)
    if state.size <= _CHECK_UP_TO_BYTES and state not in _checked:
        check_pages(connection)
        _checked.clear()
        _checked.add(state)
    return version


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the system's and SQLite's errors about a file into ones that a GM can act on."""
    try:
        yield
    except OSError as error:
        raise CampaignError(f"cannot use {path}: {error.strerror}. Nothing was changed.") from None
    except UnicodeDecodeError:
        # SQLite's own message quotes the damaged bytes, and then Python cannot decode it.
        raise Damaged(f"cannot use {path}: it is damaged") from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = f"another program has held it for {_WAIT_SECONDS} seconds; try again"
        elif code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            cause = f"the disk is full or failing ({error}); free some space and try again"
        elif code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            cause = f"{error}; check its permissions"
        else:
            # Past its first clause, the message may quote a whole record.
            detail = str(error).partition(" with text ")[0]
            raise Damaged(
                f"cannot use {path}: it is damaged, or is not a navicomp campaign ({detail})"
            ) from None
        raise CampaignError(f"cannot use {path}: {cause}. Nothing was changed.") from None
