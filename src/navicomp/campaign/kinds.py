"""Every kind of record that a campaign of some game can hold."""

from typing import Any

from navicomp.atlas.chart import HAZARD
from navicomp.campaign.events import HOUSE_RULE, NOTE
from navicomp.campaign.secrets import FORMER_NAMES
from navicomp.core.records import Kind, Records
from navicomp.engine.crew import CLOCK, HELM, NAVIGATOR, SHIP, UNDER_WAY
from navicomp.engine.game import AnyGame


def kept_kinds(game: AnyGame) -> list[Kind[Any]]:
    """All but those that make the chart."""
    return [
        CLOCK,
        SHIP,
        NAVIGATOR,
        HELM,
        UNDER_WAY,
        HAZARD,
        NOTE,
        HOUSE_RULE,
        FORMER_NAMES,
        *game.kinds()[1],
    ]


def house_rules(records: Records) -> dict[str, Any]:
    return {path: rule["value"] for path, rule in records.all(HOUSE_RULE).items()}
