"""The things that a hero can invent, and who can. All of it is house rules."""

from solo.rulebooks.vigilantes.powers import describe, titled

# Each gives one of the powers on list A, which is the list of gadgets.
DEVICES = {
    "ray pistol": "power weapon",
    "shock gloves": "energy blast",
    "plated suit": "armor",
    "shield belt": "force field",
    "jet pack": "flight",
    "survival mask": "adaptation",
    "mirror cloak": "invisibility",
    "radar goggles": "super senses",
}
# The Intelligence that it takes, for anyone who did not make themselves.
INVENTIVE = 13
HOMEMADE = "homemade"


def room_for(origin: str, level: int) -> int:
    """How many inventions a hero can keep working."""
    return level + (1 if origin == HOMEMADE else 0)


def about_device(device: str) -> str:
    return f"{titled(DEVICES[device])}. {describe(DEVICES[device])}"
