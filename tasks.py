#!/usr/bin/env python3
"""Run navicomp or its checks from a checkout, in an environment that this script makes.

python3 tasks.py run [ARGUMENTS]    the web app, or any navicomp command
python3 tasks.py test [ARGUMENTS]   the tests
python3 tasks.py lint               ruff, mypy and the import contract
python3 tasks.py bench [ARGUMENTS]  the benchmark
python3 tasks.py reference          write docs/commands.md and the Python stubs afresh
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def call(program: str, *arguments: str, cwd: Path | None = ROOT) -> None:
    if code := subprocess.call([str(BIN / program), *arguments], cwd=cwd):
        sys.exit(code)


def install(lock: str) -> None:
    """Install the locked packages and the checkout, unless that is already done."""
    wanted = (ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    receipt = VENV / lock
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing {lock} into .venv ...", file=sys.stderr)
    if not BIN.exists():
        venv.create(VENV, with_pip=True)
    call("python", "-m", "pip", "install", "--quiet", "-r", lock, "-e", ".")
    receipt.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> None:
    if task not in ("run", "test", "lint", "bench", "reference"):
        sys.exit(__doc__)
    install("requirements.lock" if task == "run" else "requirements-dev.lock")
    if task == "run":
        call("navicomp", *(arguments or ["serve"]), cwd=None)
    elif task == "test":
        call("python", "-m", "pytest", *(arguments or ["-q", "-n", "auto"]))
    elif task == "bench":
        call("python", "-m", "bench", *arguments)
    elif task == "reference":
        call("python", "scripts/command_reference.py", "docs/commands.md")
        call("python", "scripts/python_stubs.py", "src/navicomp")
    else:
        call("ruff", "check", ".")
        call("ruff", "format", "--check", ".")
        call("mypy", "--strict", "src")
        call("lint-imports")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
