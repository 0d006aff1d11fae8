"""What the scripts that make campaign fixtures share: running commands and noting the results."""

import io
import json
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

FIXTURES = Path(__file__).parents[1] / "tests" / "campaign" / "fixtures"
STATUS = ("position", "clock_hours", "date", "ship", "navigator", "under_way")


def printed(line: str) -> str:
    """Run one command line, and return what it printed."""
    # Imported late, so that a script can first choose which navicomp it runs.
    from navicomp.cli.main import main

    with redirect_stdout(io.StringIO()) as output:
        if main(shlex.split(line)):
            raise SystemExit(f"This command failed: {line}")
    return output.getvalue()


def run(line: str) -> Any:
    """Run one command line, and return its result."""
    return json.loads(printed(f"{line} --json"))


@contextmanager
def new_campaign(name: str, game: str, commands: str) -> Iterator[Path]:
    """Play commands, one a line, in a new campaign in a scratch folder, and give its file."""
    with TemporaryDirectory() as home:
        os.environ["NAVICOMP_HOME"] = home
        run(f"campaign new {name} --system {game}")
        for line in filter(str.strip, commands.splitlines()):
            run(line)
        yield next(Path(home, "campaigns").iterdir())


def keep(name: str, file: Path, said: dict[str, Any]) -> None:
    """Save the current campaign's file and export as fixtures, with what navicomp said of it."""
    (FIXTURES / f"{name}.navicomp").write_bytes(file.read_bytes())
    export(f"{name}.export.json")
    text = json.dumps(said, indent=1, ensure_ascii=False) + "\n"
    (FIXTURES / f"{name}.json").write_text(text, encoding="utf-8")


def export(file_name: str, options: str = "") -> None:
    printed(f"campaign export {shlex.quote(str(FIXTURES / file_name))} --overwrite {options}")


def picked(result: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: result.get(name) for name in names}
