"""The words for regions, starports and traffic, with the other spellings that people use."""

from navicomp.core.fields import choice
from navicomp.core.names import key_of

# From the centre outwards, then those that lie apart.
REGIONS = (
    *("Deep Core", "Core", "Colonies", "Inner Rim", "Expansion Region", "Mid Rim", "Outer Rim"),
    *("Hutt Space", "Wild Space", "Unknown Regions"),
)
STARPORTS = ("imperial", "stellar", "standard", "limited", "field", "none")
TRAFFIC = ("major", "common", "light", "infrequent", "disused", "never")

REGION = choice(
    *REGIONS,
    also={
        "Core Worlds": "Core",
        "Expansion": "Expansion Region",
        "Expansion Regions": "Expansion Region",
        "Inner Rim Territories": "Inner Rim",
        "Mid Rim Territories": "Mid Rim",
        "Outer Rim Territories": "Outer Rim",
        "Unknown Region": "Unknown Regions",
    },
)
STARPORT = choice(
    *STARPORTS,
    also={
        "imperial class": "imperial",
        "stellar class": "stellar",
        "standard class": "standard",
        "limited services": "limited",
        "landing field": "field",
        "no starport": "none",
    },
)
TRAFFIC_CLASS = choice(
    *TRAFFIC,
    also={
        "major trade route": "major",
        "commonly": "common",
        "lightly": "light",
        "minor": "light",
        "infrequently": "infrequent",
    },
)

# The lane id of each major route, by the key of each name that it goes by.
MAJOR_ROUTES = {
    key_of(name): key_of(names[0])
    for names in (
        ("Corellian Run",),
        ("Corellian Trade Spine", "Trade Spine", "Corellian Spine", "Spine"),
        ("Hydian Way", "Hydian"),
        ("Perlemian Trade Route", "Perlemian Route", "Perlemian"),
        ("Rimma Trade Route", "Rimma Route", "Rimma"),
    )
    for name in names
}
