"""Schemathesis sends what the OpenAPI document allows, and what it forbids."""

import subprocess
import sys

import pytest

from navicomp.games import GAMES

PARTS = {game: f"^/api/{game}/" for game in GAMES} | {"campaign": f"^/api/(?!{'|'.join(GAMES)})"}

TRIPS = {
    "ffg": {"origin": "Tatooine", "destination": "Bespin", "intellect": 3},
    "d6": {"origin": "Tatooine", "destination": "Bespin", "skill": "5D"},
    "serenity": {"origin": "Ezra", "destination": "Athens", "attribute": "d8", "skill": "d6"},
    "spelljammer": {"miles": 3000, "rank": 10, "bonus": 60},
}


@pytest.mark.parametrize("part", PARTS)
def test_no_request_is_a_server_error(server, tmp_path, part):
    game = part if part in GAMES else "ffg"
    server("campaign new", name="Fuzz", system=game, ship="Gull")
    # With a trip under way, the commands that steer one get past their first refusal.
    server(f"{game} jump", **TRIPS[game], stepwise=True)
    options = {
        "--include-path-regex": PARTS[part],
        "--checks": "not_a_server_error,status_code_conformance,response_schema_conformance",
        "--phases": "fuzzing",
        "--max-examples": "6",
        "--seed": "1",
        "--generation-database": "none",
        "--suppress-health-check": "all",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += [word for pair in options.items() for word in pair]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=600)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert " generated" in done.stdout
