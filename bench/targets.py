"""The waits that a table would notice, each against its target."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import navicomp
from bench.features import posting
from bench.inputs import Inputs, logged_campaign
from bench.largest import NAVIGATORS, busy_campaign
from bench.timing import NAVICOMP, Table, medians, ms, peak_megabytes, run, verdict

COMMUNITY = Path(__file__).parents[2] / "shared" / "data"
COLD_COMMANDS = (
    "ffg plot Tatooine Mandalore --intellect 3 --rank 2",
    "ffg jump Tatooine Mandalore --intellect 3 --rank 2 --retry",
    "ffg forecast Tatooine Mandalore --intellect 3 --rank 2",
    "d6 plot Hoth Mandalore --skill 5D",
    "d6 forecast Hoth Mandalore --skill 5D",
    "serenity plot Ezra Athens",
    "spelljammer plot --rank 4 --miles 180",
    "atlas find Tatoine",
)
_NAVIGATORS = {game: NAVIGATORS[game] for game in ("ffg", "d6")}

Row = tuple[str, str, str]


def measure(inputs: Inputs) -> list[Table]:
    rows = [
        *_planning(inputs),
        *_forecasts(inputs),
        _many_stops(inputs),
        *_large_galaxies(inputs),
        *_nearby(inputs),
        *_long_logs(),
        _players_export(),
        *_community(),
    ]
    return [
        Table(
            "Starting a command",
            ["Command", "Time", "Against `python -c pass`", "Target"],
            list(_cold()),
        ),
        Table("Other targets", ["Work", "Measured", "Target"], rows),
    ]


def _cold() -> Iterator[tuple[str, ...]]:
    for line in COLD_COMMANDS:
        bare, ours = medians(
            lambda _: run(sys.executable, "-c", "pass"),
            lambda _, line=line: run(NAVICOMP, *line.split(), "--no-campaign"),
            rounds=15,
        )
        name = " ".join(line.split()[:2])
        yield f"`{name}`", ms(ours), f"{ours / bare:.1f}×", verdict("28×", ours <= 28 * bare)


def _within(work: str, taken: float, most: float) -> Row:
    return work, ms(taken), verdict(ms(most), taken <= most)


def _planning(inputs: Inputs) -> Iterator[Row]:
    pairs = inputs.pairs(inputs.galaxy(2000)[1])
    for game, navigator in _NAVIGATORS.items():
        plot, campaign = getattr(navicomp, game).plot, inputs.campaign(game, 2000)
        (taken,) = medians(lambda n: plot(*pairs[n], campaign=campaign, **navigator), rounds=300)  # noqa: B023
        yield _within(f"A warm `{game}` plan with alternatives, 2,000 worlds", taken, 10)
    pairs = inputs.pairs(_bundled_names())
    with posting() as post:
        trip = post(
            lambda n: (
                "ffg plot",
                {"from": pairs[n][0], "to": pairs[n][1], **_NAVIGATORS["ffg"]},
                None,
            )
        )
        yield _within(
            "A warm `ffg` plot with alternatives over HTTP", *medians(trip, rounds=300), 10
        )


def _forecasts(inputs: Inputs) -> Iterator[Row]:
    """Different trips each time. The time to plan them is part of the figure."""
    pairs = inputs.pairs(_bundled_names(), 3000)
    five_legs = [pair for pair in pairs if len(navicomp.ffg.plot(*pair).legs) == 5][:61]
    six_worlds = [random.Random(inputs.seed + n).sample(_bundled_names(), 6) for n in range(61)]
    trips = {
        "ffg": [{"origin": a, "destination": b} for a, b in five_legs],
        "d6": [{"origin": a, "via": via, "destination": b} for a, b, *via in six_worlds],
    }
    for game, navigator in _NAVIGATORS.items():
        for what, asked, most in (
            ("", {"forecast": True}, 20),
            (", with a deadline, alternatives and advice", {"deadline": "8d", "advice": True}, 100),
        ):
            plot, fields = (
                getattr(navicomp, game).plot,
                [trip | navigator | asked for trip in trips[game]],
            )
            (taken,) = medians(lambda n: plot(**fields[n]), rounds=len(fields) - 1)  # noqa: B023
            yield _within(f"A five-leg `{game}` forecast{what}", taken, most)


def _large_galaxies(inputs: Inputs) -> Iterator[Row]:
    for game in _NAVIGATORS:
        commands = [
            [
                (NAVICOMP, game, "plot", *pair, "--campaign", inputs.campaign(game, size))
                for pair in inputs.pairs(inputs.galaxy(size)[1])
            ]
            for size in (5000, 50_000)
        ]
        small, large = medians(
            *(lambda n, each=each: run(*each[n]) for each in commands), rounds=11
        )
        measured = f"{ms(large)} against {ms(small)}: {large / small:.2f}×"
        yield (
            f"A cold `{game} plot`, 50,000 worlds against 5,000",
            measured,
            verdict("2×", large <= 2 * small),
        )
        peak = peak_megabytes(*commands[1][0])
        yield "Its peak memory", f"{peak:.0f} MB", verdict("300 MB", peak <= 300)


def _many_stops(inputs: Inputs) -> Row:
    trips = [random.Random(inputs.seed + n).sample(_bundled_names(), 22) for n in range(16)]
    few, many = medians(
        *(
            lambda n, stops=stops: navicomp.ffg.forecast(
                *trips[n][:2], via=trips[n][-stops:], **_NAVIGATORS["ffg"]
            )
            for stops in (2, 20)
        ),
        rounds=len(trips) - 1,
    )
    measured = f"{ms(many)} against {ms(few)}: {many / few:.1f}×"
    return "An `ffg` forecast, 20 stops against 2", measured, "7× is in step with the legs"


def _nearby(inputs: Inputs) -> Iterator[Row]:
    charts = {g: (inputs.campaign(g, 50_000), inputs.galaxy(50_000)[1]) for g in _NAVIGATORS}
    charts["serenity"] = busy_campaign(inputs, "serenity", "large")
    for game, (campaign, names) in charts.items():
        near = partial(getattr(navicomp, game).atlas.near, campaign=campaign)
        (taken,) = medians(lambda n: near(names[n]), rounds=15)  # noqa: B023
        size = "1,950 places" if game == "serenity" else "50,000 worlds"
        yield _within(f"A warm `{game} atlas near`, {size}", taken, 200)


def _players_export() -> Row:
    export = (NAVICOMP, "log", "export", "--players", "--campaign", logged_campaign("ffg", 5000))
    (taken,) = medians(lambda _: run(*export), rounds=3)
    return _within("`log export --players` of 5,000 trips, as a command", taken, 2000)


def _long_logs() -> Iterator[Row]:
    campaigns = [logged_campaign("ffg", entries) for entries in (0, 20_000)]
    for line in ("status", "ffg jump Tatooine Naboo --retry"):
        works = [
            lambda _, c=c, line=line: run(NAVICOMP, *line.split(), "--campaign", c)
            for c in campaigns
        ]
        new, old = medians(*works, rounds=11)
        measured = f"{ms(old)} against {ms(new)}: {old / new:.2f}×"
        yield (
            f"`{line.removeprefix('ffg ').split()[0]}`, 20,000 entries against none",
            measured,
            verdict("1.5×", old <= 1.5 * new),
        )


def _community() -> Iterator[Row]:
    if not (files := [str(path) for path in COMMUNITY.glob("geojson/*.geojson")]):
        return
    for number in range(4):
        navicomp.campaigns.new(f"community {number}", system="ffg")
    (taken,) = medians(
        lambda n: run(NAVICOMP, "atlas", "import", *files, "--campaign", f"community {n}"), rounds=3
    )
    yield _within("Importing the community GeoJSON, as a command", taken, 2000)


def _bundled_names() -> list[str]:
    return list(navicomp.ffg.atlas.map().chart["worlds"]["name"])
