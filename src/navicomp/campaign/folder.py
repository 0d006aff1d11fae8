"""The data folder: where campaigns lie, and which is the current one."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from navicomp.core.errors import CampaignError, UnknownName
from navicomp.core.files import expanded, write_new
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import closest, key_of

if TYPE_CHECKING:
    from sqlite3 import Connection

    from navicomp.campaign.store import Campaign

SUFFIX = ".navicomp"


def home() -> Path:
    if folder := os.environ.get("NAVICOMP_HOME"):
        return expanded(folder)
    from platformdirs import user_data_path

    return user_data_path("navicomp", appauthor=False)


def path_of(name: str) -> Path:
    """Return a campaign's file.

    Its name has only ASCII letters and digits, so that it suits any file system and cannot point
    outside the folder.
    """
    key = key_of(name)
    stem = key.encode("ascii", "ignore").decode()[:60]
    check = "" if stem == key else f"-{zlib.crc32(key.encode('utf-8', 'replace')):08x}"
    return home() / "campaigns" / (stem + check + SUFFIX)


def paths() -> list[Path]:
    return sorted((home() / "campaigns").glob(f"*{SUFFIX}"))


def current() -> str | None:
    try:
        return (home() / "current").read_text(encoding="utf-8", errors="replace").strip() or None
    except OSError:
        return None


def set_current(name: str | None) -> None:
    write_new(home() / "current", name or "", overwrite=True)


def find(name: str) -> Path:
    if (path := path_of(name)).is_file():
        return path
    near = closest(name, (path.stem for path in paths()))
    hint = Message(
        "Choose one with ", CommandRef("campaign use"), ", or add ", OptionRef("no_campaign"), "."
    )
    raise UnknownName("campaign", name, near, hint)


@contextmanager
def opened(path: Path, *, writing: bool = False) -> Iterator["Campaign"]:
    """Open a campaign for one transaction, first upgrading a file of an earlier format."""
    # SQLite loads only once there is a campaign to open.
    from navicomp.campaign.file import transaction
    from navicomp.campaign.store import Campaign

    with transaction(path, writing=writing, upgrade=_upgrade) as connection:
        yield Campaign(connection)


def name_and_game(path: Path) -> tuple[str, str]:
    """Return a campaign's name and its game, leaving a file of an earlier format as it is."""
    from navicomp.campaign.file import transaction
    from navicomp.campaign.store import Campaign

    with transaction(path, writing=False, upgrade=None) as connection:
        campaign = Campaign(connection)
        return campaign.name, campaign.game


def _upgrade(connection: "Connection", version: int) -> None:
    from navicomp.campaign.migrations import upgrade_file

    upgrade_file(connection, version)


@contextmanager
def created(name: str, game: str, *, overwrite: bool = False) -> Iterator["Campaign"]:
    from navicomp.campaign.file import creation
    from navicomp.campaign.store import Campaign

    if path_of(name).exists() and not overwrite:
        raise CampaignError(
            f"there is already a campaign called {name}, and it was left as it is; choose another ",
            OptionRef("name"),
            " (an import also takes ",
            OptionRef("overwrite"),
            "), or open it with ",
            CommandRef("campaign use"),
        )
    with creation(path_of(name), overwrite=overwrite) as connection:
        connection.execute("INSERT INTO campaign VALUES (?, ?)", (name, game))
        yield Campaign(connection)
