"""The SQLite file that holds one campaign: opening it safely, and one transaction on it."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from navicomp.core.errors import CampaignError
from navicomp.core.messages import OptionRef, Part

FORMAT_VERSION = 2
# "NAVC", which tells our files from other programs' databases.
APPLICATION_ID = 0x4E415643
_WAIT_SECONDS = 30
# Checking every page takes time in proportion to the file. Past this size SQLite's own checks of
# the pages that it touches have to do.
_CHECK_UP_TO_BYTES = 2_000_000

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
    changes BLOB NOT NULL
);
CREATE TABLE records (kind TEXT, key TEXT, doc TEXT NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE stamps (kind TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TRIGGER no_rewriting BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_deleting BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
"""

_checked: set[tuple[Path, int, int]] = set()


@contextmanager
def transaction(
    path: Path, *, writing: bool, upgrade: Callable[[sqlite3.Connection, int], None] | None
) -> Iterator[sqlite3.Connection]:
    """Open a transaction that saves all that the block does, or none of it. Writers take turns.

    A file of an earlier format is first copied, then given to `upgrade` with its version.
    """
    begin = "BEGIN IMMEDIATE" if writing else "BEGIN"
    with _explained(path), closing(_connect(path, "rw")) as connection:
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
        connection.execute("COMMIT")


def start_afresh(connection: sqlite3.Connection) -> None:
    """Replace all of a file's tables with empty ones of today's format, in the open transaction."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        connection.execute('DROP TABLE "{}"'.format(table.replace('"', '""')))
    # `executescript` would end the transaction.
    for statement in _SCHEMA.split(";\n"):
        connection.execute(statement)


@contextmanager
def creation(path: Path, *, overwrite: bool) -> Iterator[sqlite3.Connection]:
    """Create a campaign file, which appears at its path whole or not at all."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(_connect(draft, "rwc")) as connection:
                connection.execute("BEGIN")
                start_afresh(connection)
                yield connection
                connection.execute("COMMIT")
            if overwrite:
                discard(path)
            # Unlike a rename, a link fails if another process has just taken the name.
            os.link(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def discard(path: Path) -> None:
    """Move a campaign to the folder `deleted`, along with any half-finished write to it."""
    with _explained(path):
        folder = path.parent / "deleted"
        folder.mkdir(exist_ok=True)
        kept = f"{path.stem[:50]}-{os.urandom(4).hex()}{path.suffix}"
        for ending in ("", "-journal"):
            if (file := path.with_name(path.name + ending)).exists():
                file.replace(folder / (kept + ending))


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
    draft = folder / f".{os.urandom(8).hex()}.part"
    try:
        # SQLite does the reading, since closing the file any other way would release its locks.
        with closing(_connect(path, "ro")) as old, closing(_connect(draft, "rwc")) as copy:
            old.backup(copy)
        # Named by its content, it never replaces the copy of a different campaign.
        check = zlib.crc32(draft.read_bytes())
        draft.replace(folder / f"{path.stem[:50]}-{check:08x}{path.suffix}")
    finally:
        draft.unlink(missing_ok=True)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """Return the format of a file, or raise an error if it cannot be trusted."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise CampaignError(f"{path} is not a navicomp campaign, so it was left as it is")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise CampaignError(
            f"{path} was written by a newer navicomp (format {version}; this one reads up to "
            f"{FORMAT_VERSION}), so it was left as it is; upgrade navicomp to open it"
        )
    status = path.stat()
    state = (path, status.st_mtime_ns, status.st_size)
    if status.st_size <= _CHECK_UP_TO_BYTES and state not in _checked:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("its pages do not add up")
        _checked.clear()
        _checked.add(state)
    return version


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise CampaignError(f"{path} already exists, so it was left as it is") from None
    except OSError as error:
        raise CampaignError(f"cannot use {path}: {error.strerror}. Nothing was changed.") from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        hint: list[Part] = []
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = f"another program has held it for {_WAIT_SECONDS} seconds; try again"
        elif code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            cause = f"the disk is full or failing ({error}); free some space and try again"
        elif code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            cause = f"{error}; check its permissions"
        else:
            cause = (
                f"it is damaged, or is not a navicomp campaign ({error}). Restore it from a copy "
                "or an export"
            )
            hint = [" To carry on without it, add ", OptionRef("no_campaign"), "."]
        raise CampaignError(
            f"cannot use {path}: {cause}. Nothing was changed.", hint=hint
        ) from None
