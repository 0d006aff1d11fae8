"""Format 1, in which a half-finished trip was only its request and its answers so far."""

import json
import sqlite3
from typing import Any

from pydantic import TypeAdapter

from navicomp.campaign.migrations.format_1.history import converted
from navicomp.campaign.replay import Event

__all__ = ["converted", "read_events"]


def read_events(connection: sqlite3.Connection) -> list[Event]:
    """Return the events of a format-1 file, as its export would hold them."""
    query = "SELECT kind, summary, recorded, folds, trip, changes FROM events ORDER BY number"
    events: list[dict[str, Any]] = [
        {
            "kind": kind,
            "summary": summary,
            "recorded": recorded,
            "folds": folds,
            "changes": [
                {"kind": record_kind, "key": key, "record": after}
                for record_kind, key, _, after in json.loads(changes)
            ],
            **({"trip": json.loads(trip)} if trip else {}),
        }
        for kind, summary, recorded, folds, trip, changes in connection.execute(query)
    ]
    return TypeAdapter(list[Event]).validate_python(events)
