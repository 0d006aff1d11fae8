"""A bundled Serenity world that the GM edited was stored whole, without today's further facts."""

from navicomp.core.records import Doc
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import bundled_places

_ADDED_SINCE = ("sites", "trades", "moon_of")


def with_bundled_facts(key: str, record: Doc) -> Doc:
    """Return a place's record with the sites, trades and planet of the bundled world that it is."""
    bundled = bundled_places(SerenityRules.with_house_rules({})).get(key)
    if not (bundled and isinstance(fields := record.get("fields"), dict)):
        return record
    added = {name: fact for name in _ADDED_SINCE if (fact := bundled["fields"][name])}
    return {**record, "fields": added | fields}
