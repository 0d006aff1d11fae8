"""The figures of the Serenity text, copied apart from the tables under test."""

ZONES = {
    "Core": "Bernadette 20, Ariel 36, Sihnon 43, Londinum 58, Osiris 64",
    "Border": "Dyton Colony 86, Bellerophon 100, Boros 144, Paquin 173, Newhall 186, "
    "Persephone 158, Verbena 173, Santo 186, Hera 288, Beaumonde 359",
    "Nirvana": "Angel 559",
    "Skyplex": "Dandelion 453, Domino 410, Jiuxing 568, Reno 326, Sanctuary 403, "
    "Springfield 682, Xinglong 308",
    "SE": "Deadwood 453, Highgate 355, New Melbourne 390, Regina 372, Salisbury 457, "
    "Three Hills 425, Whittier 397",
    "SW": "Ezra 646, Greenleaf 575, Higgin's Moon 618, Ita 675, Jiangyin 535, St Albans 665, "
    "Triumph 603",
    "NE": "Harvest 561, Kerry 559, Liann Jiun 410, Muir 425, Silverhold 566",
    "NW": "Aberdeen 762, Athens 805, Beylix 748, Border Moons 806, Haven 825, Lilac 733, "
    "Miranda 863, Shadow 796, Whitefall 806",
}
PLACES = {
    entry.rpartition(" ")[0]: (zone, int(entry.rpartition(" ")[2]))
    for zone, entries in ZONES.items()
    for entry in entries.split(", ")
}
LANES = {
    ("Dandelion", "Jiuxing"): 832,
    ("Dandelion", "Springfield"): 1192,
    ("Dandelion", "Xinglong"): 1172,
    ("Domino", "Jiuxing"): 1896,
    ("Domino", "Reno"): 896,
    ("Reno", "Sanctuary"): 780,
    ("Reno", "Xinglong"): 848,
    ("Sanctuary", "Xinglong"): 712,
    ("Springfield", "Xinglong"): 1156,
}
# The quadrants that each Skyplex serves, by our rulings.
SERVES = {
    "Jiuxing": ("SW", "NW"),
    "Sanctuary": ("NE", "SE"),
    "Springfield": ("NW", "NE"),
    "Domino": ("SE", "SW"),
    "Dandelion": ("NW",),
    "Xinglong": ("NE",),
    "Reno": ("SE",),
}


def stops(course):
    return [leg.destination for leg in course.legs]


def bases(course):
    """Each line of working as its label and what it rests on."""
    lines = [line for leg in course.legs for line in leg.working] + course.working
    return [(line.label, line.basis) for line in lines]
