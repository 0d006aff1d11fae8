"""What a campaign gives a trip's form: the values of its blank boxes, and the names to pick."""

from typing import Any

from navicomp.api.status import Status
from navicomp.engine.commands.roster import Member


def aboard(status: Status | None, given: dict[str, Any]) -> tuple[Member | None, Member | None]:
    """Return the ship and navigator whose profiles fill in what the form leaves blank."""
    if not status:
        return None, None
    ships = {each.name: each for each in status.ships}
    navigators = {each.name: each for each in status.navigators}
    ship = ships.get(given.get("ship") or status.ship or "")
    name = given.get("navigator") or (ship.navigator if ship else status.navigator)
    return ship, navigators.get(name or "")


def usual_for(status: Status | None, given: dict[str, Any]) -> dict[str, Any]:
    """Return the values that a trip's blank boxes stand for."""
    ship, navigator = aboard(status, given)
    _, own_navigator = aboard(status, {"ship": given.get("ship")})
    usual = {
        "origin": ship and (ship.rolled_to or ship.position),
        "destination": ship and ship.bound_for,
        "ship": status and status.ship,
        "navigator": own_navigator and own_navigator.name,
    }
    for member in (ship, navigator):
        usual |= member.options if member else {}
    return usual


def names_in(status: Status | None) -> dict[str, dict[str, str]]:
    """Return the campaign's names, for the fields that take one."""
    if not status:
        return {}
    ships = {each.name: each.name for each in status.ships}
    navigators = {each.name: each.name for each in status.navigators}
    return {"ship": ships, "rival": ships, "navigator": navigators}
