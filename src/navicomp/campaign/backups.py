"""Dated copies of campaigns: backups that are made unasked, and files that were deleted.

Run as a program, it backs up the one campaign file that it is given.
"""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from threading import Thread

from navicomp.campaign import file
from navicomp.campaign.filenames import SUFFIX
from navicomp.campaign.store import Campaign
from navicomp.core.errors import CampaignError

SECONDS_BETWEEN = 600
# A campaign keeps its latest few backups, and the last one of each of its latest days of play.
LATEST_KEPT = 3
DAYS_KEPT = 5
# A larger file is copied by another process, so that no command has to wait for it.
AT_ONCE_UP_TO_BYTES = 1_000_000
_DATED = re.compile(r"(.+?)(?:-deleted)?-\d{4}-\d\d-\d\d-\d{6}(?:-\d+)?")


def folder_for(path: Path) -> Path:
    """Return the folder that holds a campaign file's backups."""
    return path.parent.parent / "backups" / path.name.removesuffix(SUFFIX).rstrip(". ")


def backups_of(path: Path) -> list[Path]:
    """Return a campaign file's backups, newest first."""
    return _newest_first(file.files_in(folder_for(path)))


def all_copies(home: Path) -> list[Path]:
    """Return every backup and every deleted campaign in a data folder, newest first."""
    folders = [home / "campaigns" / "deleted", *(home / "backups").glob("*")]
    return _newest_first([copy for folder in folders for copy in file.files_in(folder)])


def original_stem(copy: Path) -> str | None:
    """Return what a copy's campaign file was called, if the copy's own name tells."""
    dated = _DATED.fullmatch(copy.stem)
    return dated[1] if dated else None


def path_when_deleted(path: Path) -> Path:
    """Return an unused path at which to keep a campaign that is being deleted or replaced."""
    return _dated(path.parent / "deleted", f"{path.stem}-deleted")


def is_sound(path: Path) -> bool:
    """Return whether every page, record and event of a campaign file can be read."""
    with file.explained(path):
        return _is_sound(file.state_of(path))


@lru_cache(64)
def _is_sound(state: file.State) -> bool:
    try:
        with file.explained(state.path), closing(file.connect(state.path)) as connection:
            file.check_pages(connection)
            if file.version_of(connection, state.path) == file.FORMAT_VERSION:
                connection.execute("BEGIN")
                campaign = Campaign(connection)
                connection.execute("COMMIT")
                campaign.check_log()
    except file.Damaged:
        return False
    return True


def note_damage(path: Path) -> None:
    """Remember that a file was found damaged, since the next command may not read that part."""
    with suppress(OSError):
        folder_for(path).mkdir(parents=True, exist_ok=True)
        _damage_note(path).touch()


def refuse_if_still_damaged(path: Path) -> None:
    """Raise `Damaged` if damage was once found in a file and is still there."""
    if not _damage_note(path).exists():
        return
    if not is_sound(path):
        raise file.Damaged(f"cannot use {path}: it is damaged, or is not a navicomp campaign")
    with suppress(OSError):
        _damage_note(path).unlink()


def back_up_if_due(path: Path) -> None:
    """Back a campaign up, unless that was done lately or is being done now."""
    with suppress(OSError):
        attempts = [*backups_of(path), *file.drafts_in(folder_for(path))]
        ages = [abs(time.time() - each.stat().st_mtime) for each in attempts]
        if all(age > SECONDS_BETWEEN for age in ages):
            back_up(path)


def back_up(path: Path) -> None:
    """Back a campaign up, or start to. A failure is silent, as the campaign itself is saved."""
    with suppress(OSError):
        folder_for(path).mkdir(parents=True, exist_ok=True)
        draft = file.new_draft(folder_for(path))
        # The draft shows other commands that a backup is under way.
        draft.touch()
        if path.stat().st_size <= AT_ONCE_UP_TO_BYTES:
            _make_backup(path, draft)
            return
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(path), str(draft)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        Thread(target=process.wait, daemon=True).start()


def _make_backup(path: Path, draft: Path) -> None:
    """Copy a campaign into a draft, and keep the copy only if it is sound."""
    try:
        with suppress(OSError, sqlite3.Error, CampaignError):
            file.copy(path, draft)
            if not is_sound(draft):
                note_damage(path)
                return
            draft.replace(_dated(draft.parent, path.stem))
            _drop_old_backups(path)
    finally:
        file.drop_draft(draft)
    file.drop_old_drafts(draft.parent)


def _drop_old_backups(path: Path) -> None:
    backups = backups_of(path)
    last_of_day: dict[tuple[int, ...], Path] = {}
    for backup in backups:
        last_of_day.setdefault(time.localtime(backup.stat().st_mtime)[:3], backup)
    kept = {*backups[:LATEST_KEPT], *list(last_of_day.values())[:DAYS_KEPT]}
    for backup in backups:
        # A file that the GM put here, or renamed, is theirs.
        if backup not in kept and original_stem(backup) == path.stem:
            backup.unlink()


def _dated(folder: Path, stem: str) -> Path:
    dated = f"{stem}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    path, number = folder / (dated + SUFFIX), 1
    while path.exists():
        number += 1
        path = folder / f"{dated}-{number}{SUFFIX}"
    return path


def _newest_first(paths: list[Path]) -> list[Path]:
    times = {}
    for path in paths:
        # Another process may be dropping old backups.
        with suppress(FileNotFoundError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path.stem), reverse=True)


def _damage_note(path: Path) -> Path:
    return folder_for(path) / "damage-was-found"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    _make_backup(Path(sys.argv[1]), Path(sys.argv[2]))
