"""Reading the vehicle files of OggDude's character generator."""

import re
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import NAME
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.numbers import number, read_number
from navicomp.games.starwars.hyperdrive import NO_DRIVE

_UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())}
_NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_UNIT = re.compile(r"(hour|day|week|month|year)s?\b")
_RANGE = re.compile(r"\s+(?:to|or)\s+|(?<=\d)\s*[-–]\s*(?=\d)")
_NOTHING = ("", "none", "n/a", "-")


class Vehicle(NamedTuple):
    """One vehicle, with its figures as they would be typed. A blank one is not in the file.

    `doubts` say what was left out, or was read in one of several ways.
    """

    name: str
    key: str
    drive: str
    backup: str
    consumables: str
    hull_threshold: str
    strain_threshold: str
    silhouette: str
    has_navcomp: bool
    doubts: list[str]


def read_vehicle(file: UserFile) -> Vehicle:
    """Return the vehicle in a file, or raise an error that says why there is none."""
    root = _parsed(file)

    def text(tag: str) -> str:
        return " ".join((root.findtext(tag) or "").split())

    def drive(tag: str) -> str:
        return NO_DRIVE if re.fullmatch(r"[0.]*", text(tag)) else text(tag)

    if root.tag == "CharVehicle":
        key = quoted(text("ItemKey"))
        raise BadInput(f"it is a player's own ship; import the vehicle file whose key is {key}")
    if root.tag != "Vehicle":
        raise BadInput(f"it holds {quoted(root.tag)}, and not a vehicle")
    if not text("Name"):
        raise BadInput("the vehicle has no name")
    consumables, doubts = _consumables(text("Consumables"))
    return Vehicle(
        name=NAME.read(text("Name")),
        key=NAME.read(text("Key") or text("Name")),
        drive=drive("HyperdrivePrimary"),
        backup=drive("HyperdriveBackup"),
        consumables=consumables,
        hull_threshold=text("HullTrauma").lstrip("0"),
        strain_threshold=text("SystemStrain").lstrip("0")[:10],
        silhouette=text("Silhouette"),
        has_navcomp=text("NaviComputer").lower() == "true",
        doubts=doubts,
    )


def _parsed(file: UserFile) -> Element:
    """Parse XML. Entities can only be declared in a DOCTYPE, so a file with one is refused."""
    if len(file.content) > MEGABYTE:
        raise BadInput("it is larger than the limit of 1 MB for a vehicle")
    if not (text := file.text().strip()):
        raise BadInput("it is empty")

    def refuse(*_: object) -> None:
        raise BadInput("it has a DOCTYPE, which no vehicle file needs")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise BadInput(f"it is not XML: {error}") from None
    return builder.close()


def _consumables(written: str) -> tuple[str, list[str]]:
    """Read free text such as `Two-and-a-half years` as a duration, with any doubt about it."""
    text = written.lower().strip(" .")
    if text in _NOTHING:
        return "", []
    first, *others = _RANGE.split(text[:200])
    unit = _UNIT.search(first) or _UNIT.search(text)
    amount = _amount(_UNIT.split(first)[0])
    if not (unit and amount):
        return "", [f"its consumables, {quoted(written)}, are not a time, and were left out"]
    time = f"{number(amount)} {unit[1]}" + ("" if amount == 1 else "s")
    if others or text[unit.end() :]:
        return time, [f"its consumables, {quoted(written)}, were read as {time}"]
    return time, []


def _amount(text: str) -> Fraction | None:
    """Read a number in digits or in words, with or without a half."""
    words = re.sub(r"\b(?:(?:a|one)[ -])?half(?: an?)?\b", " half ", text).replace("-", " ").split()
    total = Fraction(0)
    for word in words:
        if word in _NUMBERS:
            total += _NUMBERS[word]
        elif word == "half":
            total += Fraction(1, 2)
        elif word in ("a", "an"):
            total += 1
        elif word not in ("and", "standard"):
            try:
                total += read_number(word)
            except BadInput:
                return None
    return total
