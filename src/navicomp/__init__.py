"""A navigation computer for tabletop game masters.

>>> import navicomp
>>> navicomp.campaigns.list().campaigns
[]

Each game, and each command that works on any campaign, is an attribute of this module.
`dir(navicomp)` lists them, and `help` on a call gives its options and an example.
"""

from navicomp.core.errors import BadInput, CampaignError, NavicompError, NoCourse, UnknownName

__version__ = "0.2.0"

_ERRORS = (BadInput, CampaignError, NavicompError, NoCourse, UnknownName)


def __getattr__(name: str) -> object:
    """Load a call when it is first used, so that the command line starts quickly."""
    if name == "__all__":
        return __dir__()
    if name.startswith("_"):
        raise AttributeError(f"navicomp has no attribute {name!r}")
    if name == "plain":
        from navicomp.core.result_json import plain

        return plain
    from navicomp.api.python import member

    return member("", name)


def __dir__() -> list[str]:
    from navicomp.api.python import members

    return [*(error.__name__ for error in _ERRORS), "plain", *members("")]
