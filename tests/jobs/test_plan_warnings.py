"""What a plan tells the table before the ship sets out."""


def test_a_plan_warns_of_each_hazard_that_it_runs_and_only_the_gm_of_a_secret_one(table):
    here, a, b, *_ = table.places
    table("job add", "Spice", origin=a, to=b)
    table("atlas hazard", a, name="Blockade", until="900d")
    table("atlas hazard", b, name="Ambush", secret=True, begins="1m", until="900d")
    plan = table("job plan")
    assert f"{here} → {a}: The ship runs into Blockade." in plan.warnings
    secret = f"{a} → {b}: The ship runs into Ambush (secret)"
    assert any(each.startswith(secret) for each in plan.warnings)
    assert plan.notes[: len(plan.warnings)] == plan.warnings
    assert "Ambush" not in repr(table("job plan", players=True))


def test_a_plan_that_was_given_options_says_that_flying_it_needs_them(d6):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", to="Naboo")
    assert "same options" not in d6("job plan").notes[-1]
    assert "same options" in d6("job plan", ship="Tern").notes[-1]
    assert "same options" in d6("job plan", stay="2h").notes[-1]
