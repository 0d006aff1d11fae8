"""Telling which rows of a file are secret. Doubt hides a row, or stops the import."""

import re
from collections.abc import Iterable
from functools import lru_cache

from navicomp.atlas.chart import REVEALED, revealed_key
from navicomp.atlas.files.report import Report
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import words_of
from navicomp.core.records import Records

_SECRET = (
    r"se[ck]ret\w*|secrecy|segret\w*|geheim\w*|hidden|hide|cachee?s?|oc+ult[oa]s?|verborgen"
    r"|versteckt|spoilers?|classified|confidential|concealed|private|invisible|withheld|redacted"
    r"|un(?:discovered|revealed|charted|listed|published|seen)|(?:gm|dm|referee)s? ?(?:eyes )?only"
)
_GM = r"gms?|dms?|referee|game ?master|dungeon ?master"
_HIDING = re.compile(
    rf"\b(?:{_SECRET}|{_GM}|hid\w+|conceal|unknown|unexplored|restricted|locked|fog|masked"
    r"|obscured|privacy|sensitive|eyes only|off limits|hush)\b"
)
_SHOWING = re.compile(
    r"\b(?:public\w*|publish\w*|visib\w+|sichtbar|bekannt|known?|knows|knowledge|reveal\w*|see"
    r"|seen|sees|discover\w*|show[ns]?|charted|explored|unlocked|shared?|display\w*|disclosed?"
    r"|found|mapped|on (?:\w+ )?(?:map|chart))\b"
)
_AUDIENCE = re.compile(r"\b(?:players?|pcs?|party|handouts?|audience|clearance|access)\b")
_NOT = r"not|never|cannot|(?:do|does|did|ca|wo|must|should|have|has|are|is)nt"
_NEGATION = re.compile(rf"\b(?:no|non|{_NOT})\b")
# Headers of prose, such as "GM notes" and "Known for", which mark nothing.
_PROSE = re.compile(r"\b(?:notes?|comments?|descriptions?|remarks?|known (?:for|as))\b")
_KEEP_BACK = (
    r".*\b(?:not|dont|never|from)\b.*\b(?:players?|pcs)\b.*"
    r"|.*\b(?:unknown to|hidden from|secret from) (?:the )?(?:players?|pcs|party)\b.*"
    r"|(?:.*\b(?:is|are|keep|kept|stays?) (?:\w+ )?)?(?:secret|hidden)(?: (?:until|for now).*)?"
    r"|(?:hide (?:this|it|until)|spoilers?)\b.*"
    rf"|(?:the )?(?:players?|pcs|party) (?:\w+ )?(?:{_NOT})\b.*"
    r"|(?:do not|dont|never|not yet|not) (?:show|reveal|share|publish|public|visible|discover)\w*"
    r"|not (?:yet )?(?:found|known|revealed|discovered) yet|not yet (?:found|known)"
)
_MARK = re.compile(rf"(?:top |keep )?(?:{_SECRET}|{_GM})(?: only)?|{_KEEP_BACK}")
_HEADING = re.compile(
    rf"(?:.* )?(?:{_SECRET})(?: (?:\w+s|below|stuff|only)\b.*)?|{_GM}|(?:{_GM}) .*|{_KEEP_BACK}"
)
_KIND = re.compile(r"(?:secret|hidden)(?: \w+){1,2}", re.IGNORECASE)
# A quick test that spares most cells the slower ones.
_MAY_MARK = re.compile(rf"{_SECRET}|\b(?:{_GM}|pcs|not|don.?t|never)\b|cach|player|party|🔒")
_PARTS = re.compile(r"[,;|:.!()\[\]/]| [-–—] ")
_WORD_STARTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])")
# Words that are told apart even when run together with others, as in `issecret`.
_STEMS = re.compile(r"secrets?|hidden|(?:in)?visible|(?:un)?revealed|(?:un)?known|players?", re.I)

_YES = frozenset({"yes", "y", "true", "t", "1", "x", "✓", "✔", "✅", "☑", "ja", "oui", "si", "sí"})
_YES |= {"wahr", "vrai", "verdadero", "checked", "on", "sì", "sim", "tak", "да", "是", "はい"}
_NO = frozenset({"no", "n", "false", "f", "0", "none", "nein", "non", "falsch", "faux", "falso"})
_NO |= {"☐", "unchecked", "off", "nee", "nej", "não", "nie", "нет", "否", "いいえ"}
_PUBLIC = frozenset({"public", "visible", "known", "revealed", "shown", "discovered"})
_EVERYONE = frozenset({"everyone", "all", "players"})
_SILENT = frozenset({"", "-", "–", "—", "n/a"})
# These are marks only among other marks: elsewhere, 1 is a count and F is a class of star.
_WEAK_MARKS = frozenset({"0", "1", "t", "f", "n", "y"})
_SYMBOL = re.compile(r"[^\w?]{1,3}")
# Headers under which a yes or a 1 is a fact about the place or lane, and no sign of a secret.
_FACT = re.compile(
    r"(?:is |has )?(?:canon(?:ical)?|legends|homebrew|official|(?:un|in)*habit(?:ed|able)|capital"
    r"|breathable|atmosphere|gravity|water|life|(?:re)?fuel|repairs?|shipyard|cantina|imperial"
    r"|visited|dangerous|hostile|toll|one way|moon|sun|star|ring|population|hour|day|length"
    r"|distance|id|zm|zoom(?: level)?)s?"
)


@lru_cache(maxsize=1024)
def is_about_secrets(header: str) -> bool:
    """Return whether a header speaks of what is hidden or shown, or of who may see it."""
    words = _plain(header)
    if re.search(r"\bknown (?:for|as)\b", words):
        return False
    return any(pattern.search(words) for pattern in (_HIDING, _SHOWING, _AUDIENCE))


def marking_field(header: str, cells: Iterable[str]) -> str | None:
    """Return whether a column marks `secret` or `public` rows.

    The answer is empty if it marks neither, and None if that cannot be told.
    """
    words = _plain(header)
    marks = {cell.lower() for cell in set(cells)} - _SILENT
    if not is_about_secrets(header):
        # Beside "public" or "known", a word such as "draft" may well mean the opposite.
        shown = marks & (_PUBLIC | {"everyone"})
        return None if shown and not all(map(is_secret_mark, marks - shown)) else ""
    says_yes_or_no = bool(marks & (_YES | _NO))
    if _PROSE.search(words) and not says_yes_or_no:
        return ""
    hiding, showing = _HIDING.search(words), _SHOWING.search(words)
    if _NEGATION.search(words) or bool(hiding) == bool(showing):
        return None if marks else ""
    if hiding:
        return "secret"
    return "public" if not marks or says_yes_or_no or marks & (_PUBLIC | _EVERYONE) else None


def holds_marks(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column has ticks, or yes and no, and a header that does not explain them."""
    values = {cell.lower() for cell in set(cells)}
    filled = values - _SILENT - {"none"}
    if not filled or _FACT.fullmatch(_plain(header)) or _PROSE.fullmatch(_plain(header)):
        return False
    if filled <= {"0", "1"}:
        # Database dumps have unheaded flags, and one figure all the way down marks nothing.
        return bool(header) and "1" in values and len(values) > 1
    marks = {value for value in filled if is_yes(value) or is_no(value) or _SYMBOL.fullmatch(value)}
    return marks == filled or 2 * len(marks - _WEAK_MARKS) >= len(filled)


def says_secret(field: str, cell: str) -> bool | None:
    """Read a cell of a `secret` or `public` column. None means that it says nothing."""
    word = cell.lower()
    if word in _PUBLIC:
        return False
    if field == "public":
        return word not in _YES and word not in _EVERYONE
    return None if word in _SILENT else word not in _NO


def is_yes(cell: str) -> bool:
    return cell.lower() in _YES


def is_no(cell: str) -> bool:
    return cell.lower() in _NO or cell.lower() in _SILENT


def is_secret_mark(cell: str) -> bool:
    """Return whether a cell of some other column, such as Status or Tags, says to keep a secret."""
    text = cell[:500]
    if not _MAY_MARK.search(text.lower()):
        return False
    return any(_MARK.fullmatch(_plain(part)) for part in _PARTS.split(text))


def is_secret_kind(header: str, cell: str) -> bool:
    """Return whether a cell such as "Hidden outpost" is under a header such as Type, not Notes."""
    return bool(_KIND.fullmatch(cell)) and not _PROSE.search(_plain(header[:100]))


def is_secret_heading(text: str) -> bool:
    """Return whether a title or a tab's name, such as "Secret bases", covers secrets."""
    return bool(_HEADING.fullmatch(_plain(text[:200]))) or is_secret_mark(text)


def speaks_of_secrets(text: str) -> bool:
    """Return whether a heading has a word for secret, and does not only name the GM."""
    return is_secret_heading(text) and bool(re.search(rf"{_SECRET}|player", _plain(text[:200])))


def mentions_secret(text: str) -> bool:
    """Return whether prose has a word for secret, or for the GM."""
    return bool(re.search(rf"\b(?:{_SECRET}|{_GM})\b", text.lower()))


class Secrecy:
    """Decides between what a file says of a secret and what the chart says."""

    def __init__(self, records: Records, *, overwrite: bool) -> None:
        self._revealed = records.all(REVEALED)
        self._overwrite = overwrite
        self._marked: set[str] = set()

    def decide(
        self, on: str, target: str, name: str, was: bool, says: bool | None, report: Report
    ) -> bool:
        """Return whether a place or lane is secret, given what it `was` and what a row `says`."""
        key = revealed_key(on, target)
        if says and not was and key in self._revealed:
            kept = "what you revealed stays revealed, unless you use "
            report.warn_of(Message(kept, CommandRef("atlas hide")), name)
            return False
        if says:
            self._marked.add(key)
        elif says is False and was:
            if self._overwrite and key not in self._marked:
                report.warn_of("secrets that it calls public are revealed", name)
                return False
            kept = "secrets that it calls public stay secret, unless you add "
            report.warn_of(Message(kept, OptionRef("overwrite")), name)
        return was or bool(says)


def _plain(text: str) -> str:
    spaced = _STEMS.sub(r" \g<0> ", _WORD_STARTS.sub(" ", text.replace("🔒", "secret")))
    return " ".join(words_of(spaced))
