"""A campaign to import into."""

import json
from pathlib import Path

import pytest

import navicomp
from navicomp.core.files import UserFile


class Importer:
    """One game's atlas commands, in a new campaign."""

    def __init__(self, game, campaign):
        navicomp.campaigns.new(campaign, system=game)
        self.atlas, self.campaign = getattr(navicomp, game).atlas, campaign

    def __call__(self, *contents, **options):
        """Import paths, or files made of text, bytes or JSON data."""
        files = [each if isinstance(each, Path) else _file(each) for each in contents]
        return self.atlas.import_(*files, campaign=self.campaign, **options)

    def do(self, command, *words, **options):
        return getattr(self.atlas, command)(*words, campaign=self.campaign, **options)

    def place(self, name):
        return next((p for p in self.do("find", name).matches if p.name == name), None)

    def secret(self, *names):
        return [self.do("show", name).headline.endswith("(secret)") for name in names]

    def stops(self, lane):
        return dict(self.do("show", lane).facts)["Stops"].split(", ")


def _file(content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return UserFile("file", text.encode() if isinstance(text, str) else text)


@pytest.fixture
def importer(home):
    made = []

    def make(game="d6"):
        made.append(Importer(game, f"campaign {len(made)}"))
        return made[-1]

    return make


@pytest.fixture
def load(importer):
    return importer()
