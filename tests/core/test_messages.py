"""One message, as each of its readers gets it."""

import copy
import dataclasses
import pickle

import pytest

import navicomp
from navicomp.core.errors import BadInput, UnknownName
from navicomp.core.messages import CommandRef, Message, OptionRef, for_terminal, worded
from navicomp.core.result_json import plain
from navicomp.core.results import Notice, Table
from navicomp.report import html, markdown
from navicomp.report.blocks import Facts, Headline, Notes, Story, Working
from navicomp.report.terminal import Terminal

MOVE = CommandRef("ship set", "Gull", (OptionRef("at", "Hoth"),))
LOST = Message("Give ", OptionRef("pilot_rank"), ".", hint=[" Try ", MOVE, "."])
REPORT = [
    Headline(LOST),
    Facts([("Fact", LOST)]),
    Working([("Time", LOST, "2", "text")]),
    Story([{"leg": 1, "kind": "effect", "text": LOST, "hours": 0, "faces": []}]),
    Table("", [], [["Row", LOST]]),
    Notes([LOST, Message(hint=["See ", OptionRef("limit")])]),
]


def test_the_terminal_spells_flags_and_commands_in_every_block(capsys):
    Terminal().show(REPORT)
    shown = " ".join(capsys.readouterr().out.split())
    assert shown.count("Give --pilot-rank. Try `navicomp ship set Gull --at Hoth`.") == 6
    assert shown.endswith("See --limit")


@pytest.mark.parametrize("render", [markdown.render, html.page])
def test_handouts_have_plain_words_and_no_hints(render):
    handout = render(REPORT).rpartition("</style>")[2]
    assert handout.count("Give pilot rank.") == 6
    assert not any(hint in handout for hint in ("Try", "See", "<li></li>", "- **\n"))


def test_programs_get_the_names_of_fields():
    notes = plain(Notice("Lost", notes=[LOST]))["notes"]
    assert notes == ["Give `pilot_rank`. Try `ship set Gull at=Hoth`."]
    assert type(notes[0]) is str


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
        lambda text: dataclasses.replace(Notice(text), campaign="Other").headline,
        lambda text: dataclasses.asdict(Notice(text))["headline"],
    ],
)
def test_a_copy_keeps_its_parts_and_hint(duplicate):
    twin = duplicate(LOST)
    assert (twin, twin.parts, twin.hint) == (LOST, LOST.parts, LOST.hint)


@pytest.mark.parametrize(
    "error", [BadInput(LOST, field="rank"), UnknownName("ship", "Gull", [], "Try ", MOVE)]
)
def test_an_error_can_be_pickled(error):
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), twin.field) == (str(error), error.field)
    assert worded(twin.message, for_terminal) == worded(error.message, for_terminal)


def test_only_the_gm_is_told_how_to_add_a_missing_place():
    with pytest.raises(UnknownName, match=r"Add it with `atlas add`\.$"):
        navicomp.serenity.plot("Ezra", "Qqqqqq")
    with pytest.raises(UnknownName, match=r'called "Qqqqqq"\.$'):
        navicomp.serenity.plot("Ezra", "Qqqqqq", players=True)
