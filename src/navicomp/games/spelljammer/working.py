"""The reasons for a Spelljammer plot's figures."""

from fractions import Fraction
from functools import lru_cache

from navicomp.core.numbers import count, number, signed
from navicomp.core.results import Basis, Line
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.plots import Astrogator, Prospect


@lru_cache(maxsize=256)
def plot_lines(astrogator: Astrogator, mode: str, steps: int) -> tuple[Line, ...]:
    """Return lines for the rank's distances, and what going past them and hurrying cost."""
    rules, rank = astrogator.rules, astrogator.rank
    row, penalty, last_row = rules.row(rank), rules.figures.penalty, len(rules.ranks)
    usual: Basis = "ruling" if rank > last_row else "text"
    path, lines = f"ranks.{min(rank, last_row)}", []
    if mode != "risky":
        safe = "any distance" if isinstance(row.safe, str) else f"{number(row.safe)} mi"
        label = f"Safe anchor distance at rank {rank}"
        lines.append(Line("Distance", label, safe, rules.basis(f"{path}.safe", usual)))
    if mode != "safe":
        label, risky = f"Risky Plot distance at rank {rank}", f"{number(row.risky)} mi"
        lines.append(Line("Distance", label, risky, rules.basis(f"{path}.risky", usual)))
        free, step = number(astrogator.free_miles(mode)), count(astrogator.step_miles(mode), "mile")
        label = f"Past {free} miles, -{penalty} for each {step} or part"
        figures = ("penalty", "risky_step_percent") if mode == "risky" else ("penalty",)
        basis = rules.basis_of(*figures)
        lines.append(
            Line(
                "Modifier",
                label if steps else f"Within {free} miles",
                signed(-penalty * steps),
                basis,
            )
        )
    if haste := astrogator.haste_steps(mode):
        label = f"Haste, {astrogator.rounds} of {rules.figures.risky_rounds} rounds"
        basis = rules.basis_of("penalty", "risky_rounds", "haste_rounds")
        lines.append(Line("Modifier", label, signed(-penalty * haste), basis))
    elif mode == "risky" and rules.basis_of("risky_rounds", "round_seconds") != "text":
        label = f"Rounds of {count(rules.figures.round_seconds, 'second')}"
        lines.append(Line("Plotting", label, str(astrogator.rounds), "house rule"))
    return tuple(lines)


def roll_lines(astrogator: Astrogator, state: SpelljammerState, mode: str) -> list[Line]:
    """Return lines for what the roll needs, and what a near miss costs."""
    rules, lines = astrogator.rules, []
    if state.orders.modifier:
        lines.append(Line("Modifier", "Set by the GM", signed(state.orders.modifier), "GM"))
    if rules.open_ended:
        lines.append(Line("Roll", "Open-ended", "d100", "house rule"))
    if state.navigator.bonus is not None:
        lines.append(Line("Roll", "Skill bonus", signed(state.navigator.bonus), "GM"))
    least = (rules.results[below] + 1 for below in ("failure", "partial_success", "near_success"))
    label, totals = "Total for Partial, Near and full Success", ", ".join(map(str, least))
    lines.append(Line("Roll", label, totals, rules.basis("results", "ruling")))
    if not astrogator.may_overpower(mode):
        lines.append(Line("Roll", "Overpowering a Risky Plot", "not allowed", "house rule"))
    elif astrogator.overpowers:
        costs = rules.spell_points
        points = f"{costs['partial_success']}, {costs['near_success']}"
        basis = rules.basis("spell_points", "ruling" if mode == "risky" else "text")
        lines.append(Line("Roll", "Spell points to overpower a Partial, a Near", points, basis))
    return lines


def point_lines(astrogator: Astrogator, mode: str, prospect: Prospect) -> list[Line]:
    """Return the lines that lead from the cost of one attempt to the spell points expected."""
    rules, odds, figure = astrogator.rules, prospect.odds, "Spell points"
    costs = rules.spell_points
    if not prospect.entered:
        return []
    label = "One attempt, which cannot fail" if mode == "safe" else "Each attempt"
    lines = [Line(figure, label, str(costs["attempt"]), rules.basis("spell_points.attempt"))]
    if mode == "safe":
        return lines
    if astrogator.will_overpower(mode):
        near, partial = costs["near_success"], costs["partial_success"]
        label = (
            f"Overpowering, {_exact_percent(odds.near)} Near × {near} "
            f"+ {_exact_percent(odds.partial)} Partial × {partial}"
        )
        lines.append(Line(figure, label, signed(odds.near * near + odds.partial * partial)))
    return [
        *lines,
        Line(figure, "Chance that an attempt enters it", f"÷{_exact_percent(prospect.entered)}"),
        Line(figure, "Expected, with retries", number(prospect.spell_points, 2)),
    ]


def _exact_percent(chance: float) -> str:
    return f"{chance * 100:.4g}%"


def time_lines(miles: Fraction, speed: Fraction | None) -> list[Line]:
    """Return the line for the flight's time, if it takes any that is known."""
    if not (speed and miles):
        return []
    label = f"{count(miles, 'mile')} at {number(speed)} an hour"
    return [Line("Time", label, f"{number(miles / speed)} h", "ruling")]
