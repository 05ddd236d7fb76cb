"""The words on a character sheet, and which rolls each of them suits."""

LEVEL_NAMES = {
    "toughness": ("Puny", "Frail", "Healthy", "Rugged", "Athletic", "Herculean"),
    "resourcefulness": (
        "Brain Dead", "Unimaginative", "Mundane", "Cunning", "Ingenious", "Gerry-Rigger",
    ),
    "dress-sense": ("Scruffy", "Bland", "Uniform", "Smart", "Trendy", "Outrageous"),
    "coolness": (
        "Paranoid", "Easily Excited", "Staid", "Unruffled", "Imperturbable", "Totally Hoopy",
    ),
}  # fmt: skip
ATTRIBUTES = tuple(LEVEL_NAMES)
SKILLS = (
    "disguise", "driving", "fast-talking", "fighting", "interrogation", "running", "shooting",
    "stakeout",
)  # fmt: skip
CONTACTS = ("police-contacts", "street-contacts", "other-contacts")
VEHICLES = ("car", "boat", "bike", "helicopter")

# The highest level of each. One with no levels in the book is bought once.
ADVANTAGES = {
    **dict.fromkeys(VEHICLES, 4),
    **dict.fromkeys(CONTACTS, 3),
    "eye-for-detail": 3,
    "rank": 3,
    "blond": 1,
    "veteran": 1,
}
DISADVANTAGES = {
    "absent-minded": 1,
    "bald": 1,
    "coward": 1,
    "handicapped": 3,
    "overweight": 1,
    "rookie": 1,
    "short-sighted": 1,
}

NAMES = {
    trait: trait.replace("-", " ").title().replace(" For ", " for ")
    for trait in (*ATTRIBUTES, *SKILLS, *ADVANTAGES, *DISADVANTAGES)
}
ROLLED = (*ATTRIBUTES, *SKILLS, "eye-for-detail", *CONTACTS)

OCCUPATIONS = ("cop", "undercover cop", "private eye", "agent", "informer")
FREE_POLICE_CONTACTS = {"cop": 3, "undercover cop": 2}

# An advantage adds its level to the rolls that it suits, and a disadvantage takes its level off.
SUITS = {
    "blond": ("dress-sense",),
    "rank": ("police-contacts", "other-contacts"),
    "veteran": ("coolness", "street-contacts"),
    "absent-minded": ("stakeout",),
    "bald": ("dress-sense",),
    "coward": ("fighting",),
    "handicapped": ("running", "fighting"),
    "overweight": ("running", "disguise"),
    "rookie": ("coolness", "interrogation", "street-contacts"),
    "short-sighted": ("shooting", "eye-for-detail"),
}

# What may be added to each trait, or stand in for it. Wit never finds a clue at a scene.
ALLIES = {
    "toughness": ("resourcefulness", "fighting"),
    "resourcefulness": ("eye-for-detail", "fast-talking"),
    "dress-sense": ("fast-talking", "coolness"),
    "coolness": ("toughness", "fast-talking"),
    "disguise": ("fast-talking", "resourcefulness"),
    "driving": ("resourcefulness", "coolness"),
    "fast-talking": ("dress-sense", "disguise", "interrogation"),
    "fighting": ("toughness", "resourcefulness"),
    "interrogation": ("fast-talking", "toughness"),
    "running": ("resourcefulness", "toughness"),
    "shooting": ("coolness", "eye-for-detail"),
    "stakeout": ("disguise", "resourcefulness"),
    "eye-for-detail": ("stakeout",),
    "police-contacts": ("other-contacts", "fast-talking"),
    "street-contacts": ("fast-talking", "disguise"),
    "other-contacts": ("police-contacts", "dress-sense"),
}

# What bringing in each of them looks like, for an option's label.
APPROACHES = {
    "toughness": "put your back into it",
    "resourcefulness": "use your head",
    "dress-sense": "look the part",
    "coolness": "keep a straight face",
    "disguise": "be somebody else",
    "fast-talking": "talk fast",
    "fighting": "hit it",
    "interrogation": "ask the hard question",
    "stakeout": "watch and wait",
    "eye-for-detail": "look closer",
    "police-contacts": "ask at the precinct",
    "other-contacts": "go over their heads",
}
