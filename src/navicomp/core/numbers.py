"""Exact numbers, read as people type them and shown as people read them."""

import math
import re
from fractions import Fraction

from navicomp.core.errors import BadInput, quoted

_LONGEST = 60
_VULGAR = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "−": "-", "\xa0": " ", "_": ""})
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+)(?:\.\d+)?", re.ASCII)
_DECIMAL = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?", re.ASCII)
_RATIO = re.compile(r"(?:(\d+) +)?(\d+) */ *(0*[1-9]\d*)", re.ASCII)
_SCALED = re.compile(r"([+-]?) *(.*?) *(k|thousand|million|billion)?", re.DOTALL)
_SCALES = {None: 1, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}


def read_number(value: object) -> Fraction:
    """Read `15,000`, `1/2`, `1 1/2`, `0.5` or `2.5 million` as an exact number."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, float) and math.isfinite(value):
        return Fraction(repr(float(value)))
    if isinstance(value, str) and len(value) <= _LONGEST:
        scaled = _SCALED.fullmatch(value.translate(_VULGAR).strip().lower())
        assert scaled
        sign, digits, scale = scaled.groups()
        factor = _SCALES[scale] * (-1 if sign == "-" else 1)
        if _GROUPED.fullmatch(digits):
            digits = re.sub("[, ]", "", digits)
        if _DECIMAL.fullmatch(digits):
            return Fraction(digits) * factor
        if ratio := _RATIO.fullmatch(digits):
            return (int(ratio[1] or 0) + Fraction(int(ratio[2]), int(ratio[3]))) * factor
        if re.fullmatch(r"\d+,\d+", digits):
            raise BadInput(f"{quoted(value)} is ambiguous; write decimals with a point, as 7.5")
    raise BadInput(f"{quoted(value)} is not a number")


def number(value: Fraction | float, places: int = 3) -> str:
    """Return a number as in `2,081.25`: grouped, and rounded to at most `places`."""
    text = f"{float(value):,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: Fraction | float) -> str:
    return ("+" if value >= 0 else "") + number(value)


def percent(chance: float) -> str:
    """Return a chance in whole percent, but never 0% if it is possible nor 100% if uncertain."""
    if chance <= 0 or chance >= 1 - 1e-12:
        return "0%" if chance <= 0 else "100%"
    if chance < 0.001 or chance > 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}" if chance < 0.01 or chance > 0.99 else f"{chance:.0%}"


def count(amount: Fraction | float, one: str, many: str = "") -> str:
    """Return a number with its noun, as in `1 turn` or `3 turns`."""
    shown = number(amount, 2)
    return f"{shown} {one if shown == '1' else many or one + 's'}"
