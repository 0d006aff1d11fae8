"""Reading and writing the files that users name."""

import base64
import logging
import os
import re
from dataclasses import dataclass
from pathlib import Path

from navicomp.core.errors import BadInput
from navicomp.core.fields import Value, text
from navicomp.core.messages import OptionRef

MEGABYTE = 1_000_000
MOST_MEGABYTES = 200
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


@dataclass(frozen=True)
class UserFile:
    """A file's name and bytes, whether it came from a path or an upload."""

    name: str
    content: bytes

    @classmethod
    def read(cls, path: str | Path, megabytes: int = MOST_MEGABYTES) -> "UserFile":
        try:
            with expanded(path).open("rb") as file:
                content = file.read(megabytes * MEGABYTE + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BadInput(f"cannot read {path}: {cause}") from None
        if len(content) > megabytes * MEGABYTE:
            raise BadInput(f"{path} is larger than the limit of {megabytes} MB")
        return cls(Path(path).name, content)

    def text(self) -> str:
        from bs4.dammit import UnicodeDammit

        # It logs a warning for an empty file, which would reach the terminal.
        logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
        decoded = UnicodeDammit(self.content, user_encodings=["utf-8", "windows-1252"])
        return decoded.unicode_markup or ""


def expanded(path: str | Path) -> Path:
    """Expand `~` in a path. Unlike `Path.expanduser`, leave an unknown `~name` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def files_at(path: str, suffix: str) -> list[str]:
    """Return the files in a folder whose names have some ending, or the path if it is no folder."""
    try:
        found = sorted(expanded(path).iterdir())
    except (OSError, ValueError):
        # Reading it as a file says what is wrong, if anything is.
        return [path]
    if files := [str(each) for each in found if each.suffix.lower() == suffix and each.is_file()]:
        return files
    raise BadInput(f"the folder {path} holds no {suffix} files")


def is_reserved(stem: str) -> bool:
    """Return whether Windows keeps this file name for a device, whatever ending it is given."""
    return bool(_RESERVED.fullmatch(stem))


def _read_upload(value: object) -> UserFile:
    """Accept a file's contents, but never a path, so that no HTTP request can name a local file."""
    if isinstance(value, UserFile):
        return value
    try:
        if isinstance(value, dict):
            content = base64.b64decode(value["content"], validate=True)
            return UserFile(text(255).read(value["name"]), content)
    except (KeyError, TypeError, ValueError):
        pass
    raise BadInput("must be a file: its name, and its content in base64")


PATH = text(4096, "PATH", lines=True)
FILE = Value(
    _read_upload,
    "FILE",
    {
        "type": "object",
        "required": ["name", "content"],
        "properties": {
            "name": {"type": "string"},
            "content": {"type": "string", "contentEncoding": "base64"},
        },
    },
    kind="file",
    accepts=(str, os.PathLike),
)


def write_new(path: str | Path, text: str, *, overwrite: bool) -> None:
    """Write a whole file or none of it, and replace an old one only when asked."""
    target = expanded(path)
    if target.is_dir() or not target.name:
        raise BadInput(f"{path} is a folder; name a file")
    if target.exists() and not overwrite:
        raise BadInput(
            f"{path} already exists; choose another name, or add ", OptionRef("overwrite")
        )
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="")
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
