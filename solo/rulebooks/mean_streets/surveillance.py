"""The ways to keep watch, what the other side may do, and the replies to it."""

from typing import NamedTuple

from msgspec.structs import replace

from solo.rulebooks.mean_streets.rolls import Aim, aim, reversed_aim
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner
from solo.rulebooks.mean_streets.tells import Tell

SKILL = "stakeout"


class Method(NamedTuple):
    """What it adds to a Stakeout roll, before the first thing is seen and after."""

    label: str
    minutes: int
    now: int
    later: int


METHODS = {
    "watch": Method("Sit tight and watch for {foe}", 20, 1, 0),
    "tail": Method("Pick up {foe}'s trail and follow", 10, 0, 1),
    "tap": Method("Tap {foe}'s telephone", 20, 1, 1),
    "bug": Method("Slip in and plant a bug", 10, 0, 2),
}
WIRES = ("tap", "bug")

TELLS = {
    "show": Tell("open business", "Something is about to happen in the open", "hold", "shift"),
    "murmur": Tell("a murmur", "The business is about to drop to a murmur", "closer", "cover"),
    "move": Tell("a move", "The business is about to move elsewhere", "shift", "hold"),
    "check": Tell("a check", "Somebody is about to check for snoopers", "cover", "closer"),
}
# Each reply's option: for somebody who is watching, and for somebody who is listening in.
REPLIES = {
    "hold": ("Hold still and watch", "Hold still and listen"),
    "closer": ("Creep in closer", "Turn it right up"),
    "shift": ("Find another angle", "Patch in somewhere else"),
    "cover": ("Act as if you belong here", "Pass for a repairman"),
}


def bargain(method: Method) -> str:
    changes = ((method.now, "at first"), (method.later, "if you stay on"))
    return "Stakeout " + ", ".join(f"{change:+} {when}" for change, when in changes if change)


def reply_aim(turn: StreetTurn, reply: str, modifier: int) -> Aim:
    """`modifier` is the method's. Where there are two ways to make the roll, it is the better."""
    if reply == "hold":
        # However badly it is set up, a 1 will do.
        own = aim(turn, SKILL, modifier)
        ways = [replace(own, level=max(1, own.level))]
        if partner := best_partner(turn, SKILL):
            theirs = aim(turn, SKILL, modifier, partner)
            ways.append(replace(theirs, label=f"{theirs.label}, by {partner.name}"))
    elif reply == "cover":
        ways = [aim(turn, "disguise"), reversed_aim(turn, "dress-sense", -1)]
    else:
        ways = [aim(turn, "coolness" if reply == "closer" else "resourcefulness")]
    return max(ways, key=lambda way: way.odds)
