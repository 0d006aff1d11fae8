import pytest

import navicomp


@pytest.fixture
def verse():
    """A new campaign, as the option that names it."""
    navicomp.campaigns.new("verse", system="serenity")
    return {"campaign": "verse"}
