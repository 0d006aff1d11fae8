"""Showing the rules in force, and keeping a campaign's house rules."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, ClassVar

from navicomp.api.desk import Desk, Sitting, read_house_file
from navicomp.api.verbs import Verb
from navicomp.campaign.events import HOUSE_RULE, HouseRule
from navicomp.campaign.kinds import house_rules
from navicomp.core.errors import BadInput
from navicomp.core.fields import text
from navicomp.core.files import FILE, UserFile
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice
from navicomp.rules import GAMES
from navicomp.rules.common.game import AnyGame


class ShowRules(Request):
    words = ("table",)

    table: Annotated[str | None, text()] = option(None, "only this table, such as settings")


class UnsetRule(Request):
    words: ClassVar[tuple[str, ...]] = ("rule",)

    rule: Annotated[str, text(200, "PATH")] = option(
        REQUIRED, "a setting, or a figure such as table.row.column"
    )


class SetRule(UnsetRule):
    words = ("rule", "value")

    value: Annotated[str, text(200, "VALUE")] = option(REQUIRED, "its new value")

    @classmethod
    def name_words(cls, words: tuple[Any, ...]) -> dict[str, Any]:
        """`rule=value` and `rule = value` too."""
        if words and "=" in "".join(map(str, words[:2])):
            words = tuple(part.strip() for part in " ".join(map(str, words)).split("=", 1))
        return super().name_words(words)


class LoadRules(Request):
    words = ("file",)

    file: Annotated[UserFile, FILE] = option(REQUIRED, "a TOML file of house rules")


@dataclass(kw_only=True)
class InForce(Notice):
    """`house_rules` are the changes, by path, that `rules` holds."""

    rules: dict[str, Any]
    house_rules: dict[str, Any]


def rules(game: AnyGame, desk: Desk, request: ShowRules) -> InForce:
    with desk.open(game.name) as sitting:
        book = sitting.scene().rules
        tables = book.tables()
        if request.table:
            tables = {
                request.table: pick(
                    "table", request.table, tables, f"Choose from {', '.join(tables)}."
                )
            }
        result = InForce(
            f"{GAMES[game.name]}, with {count(len(book.changed), 'house rule')}",
            tables=list(tables.values()),
            notes=["A star marks a house rule."] * bool(book.changed),
            rules=book.figures_in_force(),
            house_rules=sitting.house,
        )
        return sitting.signed(result)


def set_rule(game: AnyGame, desk: Desk, request: SetRule) -> Notice:
    with desk.open(game.name, writing=True, needed=True) as sitting:
        return _adopt(sitting, game.rulebook.tidy({request.rule: request.value.removesuffix("%")}))


def load_rules(game: AnyGame, desk: Desk, request: LoadRules) -> Notice:
    with desk.open(game.name, writing=True, needed=True) as sitting:
        if not (house := read_house_file(request.file, game)):
            raise BadInput(f"{request.file.name} has no house rules for [{game.name}]")
        return _adopt(sitting, house)


def unset_rule(game: AnyGame, desk: Desk, request: UnsetRule) -> Notice:
    """A path also stands for all the figures under it."""
    with desk.open(game.name, writing=True, needed=True) as sitting:
        steps, kept = list(map(key_of, request.rule.split("."))), house_rules(sitting.records)
        paths = [path for path in kept if list(map(key_of, path.split(".")))[: len(steps)] == steps]
        for path in paths or [
            pick("house rule in this campaign", request.rule, {p: p for p in kept})
        ]:
            sitting.records.put(HOUSE_RULE, path, None)
        return _checked(sitting, f"Dropped the house rule {request.rule}")


def _adopt(sitting: Sitting, house: dict[str, Any]) -> Notice:
    for path, value in house.items():
        sitting.records.put(HOUSE_RULE, path, HouseRule(value=value))
    listed = ", ".join(f"{path} = {value}" for path, value in house.items())
    return _checked(
        sitting, f"House rule: {listed}" if len(house) < 4 else f"Adopted {len(house)} house rules"
    )


def _checked(sitting: Sitting, summary: str) -> Notice:
    """Record the change only if the rules and the chart still make sense with it."""
    game, records = sitting.game, sitting.records
    game.chart(records, game.rulebook.with_house_rules(house_rules(records)))
    sitting.record(summary)
    return sitting.signed(Notice(summary))


def verbs(game: AnyGame) -> dict[str, Verb]:
    return {
        "rules": Verb(
            "Show the tables and settings in force", ShowRules, partial(rules, game), InForce
        ),
        "house set": Verb(
            "Change a setting or a figure for the campaign", SetRule, partial(set_rule, game)
        ),
        "house unset": Verb(
            "Drop one of the campaign's house rules", UnsetRule, partial(unset_rule, game)
        ),
        "house load": Verb(
            "Adopt a file's house rules for the campaign", LoadRules, partial(load_rules, game)
        ),
    }
