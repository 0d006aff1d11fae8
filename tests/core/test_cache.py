from navicomp.core.cache import Recent


def test_the_values_used_longest_ago_make_room_for_a_heavy_one():
    built, recent = [], Recent(10, weight=len)

    def get(word):
        return recent.get(word, lambda: built.append(word) or word)

    for word in ("Hoth", "Lok", "Hoth", "Naboo", "Hoth", "Naboo", "Lok"):
        assert get(word) == word
    assert built == ["Hoth", "Lok", "Naboo", "Lok"]
    assert get("Mon Calamari") == get("Mon Calamari") == "Mon Calamari"
    assert built.count("Mon Calamari") == 2
