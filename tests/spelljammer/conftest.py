import pytest

import navicomp


@pytest.fixture
def sphere():
    """A campaign with three anchors in a row, as the option that names it."""
    navicomp.campaigns.new("sphere", system="spelljammer")
    for name, x in (("Rock", 0), ("Gate", 100), ("Reef", 200)):
        navicomp.spelljammer.atlas.add(name, x, 0, campaign="sphere")
    return {"campaign": "sphere"}
