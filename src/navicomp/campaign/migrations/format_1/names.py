"""Format 1 stored options under their own names. These are the fields that now hold them.

The names on the left never change. When a stored field is renamed, its right side follows.
"""

from collections.abc import Mapping
from typing import Any

from navicomp.engine.game import AnyGame


def _unchanged(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


_HYPERDRIVE = "drive backup use_backup drive_damaged mynocks"
FIELDS = {
    "ffg": {
        "ship": _unchanged(
            f"{_HYPERDRIVE} hull stale damaged_navcomp silhouette system_strain crew_strain "
            "criticals transponder"
        ),
        "navigator": _unchanged(
            "intellect rank galaxy_mapper master_starhopper strain piloting computers"
        ),
        "orders": _unchanged(
            "squares on_lanes route quarters origin_lane destination_lane hours turns jumps "
            "difficulty depart arrive stress add upgrade downgrade upgrade_ability "
            "downgrade_ability remove policy spend exchange"
        ),
    },
    "d6": {
        "ship": _unchanged(f"{_HYPERDRIVE} damage no_navcomp lost uncalibrated"),
        "navigator": _unchanged("skill"),
        "orders": _unchanged(
            "difficulty hours squares traffic from_port to_port from_region to_region obstacles "
            "micro run checks planned_stop hours_left extra_hours save_hours chance hasty "
            "data_age_days stored_data calculation character_points force_point points_after "
            "mishap_damage"
        ),
    },
    "serenity": {
        "ship": _unchanged("speed burn_speed"),
        "navigator": _unchanged("attribute skill"),
        "orders": _unchanged("rlm distance difficulty black hard_burn plot_points points_after"),
    },
    "spelljammer": {
        "ship": _unchanged("astral_limit astral_speed pilot_rank pilot_points"),
        "navigator": _unchanged("rank bonus spell_points"),
        "orders": _unchanged("miles anchor modifier rounds no_overpower fed_by hold"),
    },
}


def stored_fields(game: AnyGame, part: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the old options that belong to the `ship`, `navigator` or `orders`, as its fields."""
    fields = FIELDS[game.name][part]
    return {fields[name]: value for name, value in options.items() if name in fields}


def todays_options(game: AnyGame, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options of an old jump under the names that a jump takes today."""
    parts = FIELDS[game.name]
    stored = {name for fields in parts.values() for name in fields}
    renamed = {name: value for name, value in options.items() if name not in stored}
    for part in parts:
        fields = stored_fields(game, part, options)
        renamed |= game.jump_request.options_for(getattr(game, part), fields)
    return renamed
