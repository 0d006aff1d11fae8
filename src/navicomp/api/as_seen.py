"""Refusing to act on what an old page shows, when the campaign has moved on since."""

from typing import Annotated

from navicomp.api.caller import Transaction
from navicomp.core.errors import CampaignError
from navicomp.core.fields import whole
from navicomp.core.request import Request, option

ENTRY = whole(1, 10**9)


class AsSeen(Request):
    seen: Annotated[int | None, ENTRY] = option(
        None, "only if the latest entry in `log --all` still has this number"
    )

    def refuse_if_changed(self, transaction: Transaction, outcome: str) -> None:
        """Refuse if anything has been logged since. `outcome` says what then did not happen."""
        if transaction.campaign:
            refuse_unless_seen(self.seen, transaction.store.latest, outcome)


def refuse_unless_seen(seen: int | None, entry: int | None, outcome: str) -> None:
    if seen and seen != entry:
        raise CampaignError(f"the campaign has changed since you looked, so {outcome}")
