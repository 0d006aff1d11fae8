"""A navigation computer for tabletop game masters.

>>> import navicomp
>>> navicomp.d6.plot("Tatooine", "Bespin", drive=2).hours
Fraction(32, 1)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from navicomp.core.errors import BadInput, CampaignError, NavicompError, NoCourse, UnknownName

if TYPE_CHECKING:
    from navicomp.api.python import (
        abandon,
        campaigns,
        d6,
        date,
        divert,
        ffg,
        log,
        note,
        redo,
        resume,
        serenity,
        spelljammer,
        status,
        stop,
        timeline,
        trip,
        undo,
        wait,
    )
    from navicomp.core.results import plain

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "CampaignError",
    "NavicompError",
    "NoCourse",
    "UnknownName",
    "abandon",
    "campaigns",
    "d6",
    "date",
    "divert",
    "ffg",
    "log",
    "note",
    "plain",
    "redo",
    "resume",
    "serenity",
    "spelljammer",
    "status",
    "stop",
    "timeline",
    "trip",
    "undo",
    "wait",
]


def __getattr__(name: str) -> Any:
    """The commands load when first used, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'navicomp' has no attribute {name!r}")
    module = "navicomp.core.results" if name == "plain" else "navicomp.api.python"
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return __all__
