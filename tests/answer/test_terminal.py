"""A plot, a forecast or a jump fits one screen, and loses nothing that the table must hear."""

import shlex
from collections import Counter

import pytest
from rich.cells import cell_len

import navicomp

WORLDS = (
    "Naboo,Hoth,Kashyyyk,Bespin,Corellia,Dantooine,Ryloth,Kuat,Endor,Mandalore,"
    "Sullust,Bothawui,Alderaan,Geonosis,Yavin,Eriadu,Kessel,Denon,Dagobah,Ord Mantell"
)
VERSE = (
    "Ezra,Whitefall,Persephone,Lilac,Osiris,Jiuxing,Bellerophon,Dandelion,Sihnon,Ezra,"
    "Springfield,Whitefall,Londinium,Lilac,Sanctuary,Persephone,Ezra,Osiris,Whitefall,Sihnon"
)


def by(stops):
    return " ".join(f"--via '{stop}'" for stop in stops.split(","))


FFG, D6, SERENITY = "--intellect 3 --rank 1", "--skill 4D", "--attribute d8 --skill d6"
SPELLJAMMER = "--rank 8 --bonus 50 --astral-speed 500 --astral-limit 9000 --pilot-rank 5"
ZIGZAG = " ".join(f"--via {1500 * n},{n % 2 * 900},0" for n in range(1, 21))
TRIPS = [
    f"ffg Tatooine Geonosis {FFG}",
    f"ffg Tatooine Mandalore {FFG} --stale 3 --stress --depart orbit --arrive atmosphere",
    f"ffg Tatooine Coruscant {FFG} --prefer fastest --upgrade 2 --consumables 2d",
    f"ffg Tatooine Coruscant {FFG} {by(WORLDS)}",
    f"ffg --squares 30 --jumps 12 {FFG}",
    f"d6 Tatooine Bespin {D6} --hasty --mynocks --data-age-days 90 --consumables 10h",
    f"d6 Coruscant Kessel {D6} --prefer fastest",
    "d6 Formos Kessel --skill 7D --run 'Kessel Run'",
    "d6 Coruscant Dagobah --skill 9D --scout",
    f"d6 Tatooine Hoth {D6} --chance 95",
    f"d6 Tatooine Coruscant --skill 7D {by(WORLDS)}",
    f"serenity Ariel Osiris {SERENITY}",
    f"serenity Ezra Whitefall {SERENITY} --prefer safest --black --fuel 200h",
    f"serenity Ariel Bellerophon {SERENITY} {by(VERSE)}",
    f"spelljammer --miles 400 {SPELLJAMMER}",
    f"spelljammer --miles 40000 {SPELLJAMMER} --spell-points 60",
    f"spelljammer 0,0,0 33000,0,0 {ZIGZAG} {SPELLJAMMER}",
]
COMMANDS = ["plot", "forecast", "forecast --deadline 9d --brief"]
COMMANDS += [f"jump --retry --seed {seed}" for seed in (2, 3)] + ["jump --stepwise"]


def line_for(trip, command):
    game, _, options = trip.partition(" ")
    return f"{game} {command} {options}"


def flat(text):
    return " ".join(text.split())


def assert_fits(text):
    lines = text.splitlines()
    assert len(lines) <= 40, text
    assert max(map(cell_len, lines)) <= 80, text


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("trip", TRIPS, ids=lambda trip: "-".join(shlex.split(trip)[:4]))
def test_it_fits_one_screen_with_every_warning(cli, trip, command):
    text, result = cli.text(line_for(trip, command)), cli(line_for(trip, command))
    assert_fits(text)
    warnings = [note for note in result["notes"] if "--" not in note]
    for said in (*warnings, result.get("warning") or ""):
        assert flat(said) in flat(text)


@pytest.mark.parametrize("seed", range(6))
def test_a_long_jump_tells_of_every_mishap(cli, seed):
    via = WORLDS.split(",")[:8]
    trip = navicomp.d6.jump("Tatooine", "Coruscant", via=via, skill="6D", retry=True, seed=seed)
    text = cli.text(
        f"d6 jump Tatooine Coruscant --via {','.join(via)} --skill 6D --retry --seed {seed}"
    )
    for beat in trip.story:
        if beat.kind in ("roll", "effect") and not beat.routine:
            assert beat.text in flat(text)


@pytest.mark.parametrize("crew", [f"ffg {FFG}", f"d6 {D6}"])
def test_a_crowded_campaign_fits_with_its_hazards_jobs_supplies_and_secrets(cli, crew):
    game, _, navigator = crew.partition(" ")
    cli(f"campaign new C --system {game} --ship Gull --at Coruscant")
    cli(f"navigator add Vex {navigator}")
    cli("ship set --consumables 4d --navigator Vex")
    cli("atlas hazard Denon --name Blockade --until 3d")
    cli("atlas hazard Ryloth --name Ambush --obstacle 2 --secret")
    cli("job add Spice --to Ryloth --due 12d --pay 100")
    cli("job add Plans --to Ryloth --due 20d --secret")
    for command in ("plot", "forecast", "forecast --via Naboo,Hoth", "jump --retry --seed 1"):
        notes = cli(f"{command} Ryloth" + " --dry-run" * command.startswith("jump"))["notes"]
        text = cli.text(f"{command} Ryloth")
        assert_fits(text)
        assert "Ambush" in text
        for note in notes if "jump" not in command else ():
            assert "--" in note or flat(note) in flat(text)


def test_a_long_serenity_trip_tells_of_every_miss(cli):
    line = f"serenity jump Ariel Bellerophon {SERENITY} {by(VERSE)} --seed 1"
    checks = [beat["text"] for beat in cli(line)["story"] if beat["kind"] == "check"]
    misses = [text.partition(": ")[2] for text in checks if "success" not in text]
    text = flat(cli.text(line))
    assert len(misses) > 10
    assert all(text.count(miss) >= misses.count(miss) for miss in misses)


def test_working_gives_every_leg_and_brief_gives_none(cli):
    trip = f"ffg plot Tatooine Mandalore {FFG}"
    legs = range(1, len(cli(trip)["legs"]) + 1)
    assert all(f"Working for leg {leg}" in cli.text(f"{trip} --working") for leg in legs)
    assert "--working shows everything" in cli.text(trip)
    assert "Working" in cli.text("d6 plot Tatooine Bespin")
    assert "Working" not in cli.text("d6 plot Tatooine Bespin --brief")


def test_like_legs_are_one_row(cli):
    assert "1–5 Formos → Kessel, the Kessel Run, 5 rolls" in flat(
        cli.text("d6 plot Formos Kessel --run 'Kessel Run'")
    )
    assert "3–154 152 Risky Plots" in flat(
        cli.text("spelljammer plot --miles 100000 --rank 8 --bonus 50 --astral-limit 9000")
    )


def test_the_histogram_and_the_rounds_wait_until_they_are_asked_for(cli):
    trip = f"Tatooine Geonosis {FFG} --deadline 2d"
    unasked, asked = cli.text(f"ffg plot {trip}"), cli.text(f"ffg forecast {trip}")
    assert "█" not in unasked and "Away by round" not in unasked
    assert "█" in asked and "Away by round" in asked


@pytest.mark.parametrize("seed", [0, 2])
def test_a_jump_with_dozens_of_mishaps_counts_them_and_fits(cli, seed):
    line = f"d6 jump Tatooine Coruscant {by(WORLDS)} --skill 2D --retry --seed {seed}"
    text, story = cli.text(line), cli(line)["story"]
    assert_fits(text)
    mishaps = Counter(beat["text"] for beat in story if beat["text"].startswith("Mishap"))
    [(commonest, times)] = mishaps.most_common(1)
    assert mishaps.total() > 20 and f"{times} times {commonest}" in flat(text)


def test_a_long_hazards_name_runs_across_the_table_of_courses(cli):
    name = "Imperial Interdiction Cordon of the Seswenna Sector Fleet"
    cli("campaign new Long --system d6 --ship Gull --at Tatooine")
    cli(f"atlas hazard Eriadu --name '{name}' --until 1d")
    text = cli.text("plot Bespin --skill 5D --deadline 3d")
    assert_fits(text)
    lines = text.splitlines()
    heading = next(line for line in lines if "Checks" in line)
    at = next(at for at, line in enumerate(lines) if "◂" in line)
    assert f"Go round {name}" in lines[at]
    assert lines[at + 1].index("1d 1h") == heading.index("Takes")


def test_a_long_date_does_not_run_across_a_table(cli):
    cli("campaign new Long --system d6 --ship Gull --at Tatooine")
    cli("job add 'Guns for Haven' --from Naboo --to Corellia --due 12d --pay 3000 --secret")
    row = next(line for line in cli.text("job list").splitlines() if "Guns" in line)
    assert "3,000" in row
