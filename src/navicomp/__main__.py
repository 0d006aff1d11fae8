"""`python -m navicomp`."""

from navicomp.cli.main import run

run()
