"""The ways to keep watch, and what each does to a Stakeout roll."""

from typing import NamedTuple

from msgspec.structs import replace

from solo.rulebooks.mean_streets.rolls import Aim, aim
from solo.rulebooks.mean_streets.tally import StreetTurn

SKILL = "stakeout"


class Method(NamedTuple):
    """What it adds to the roll that sets it up, and to the one for waiting on."""

    label: str
    minutes: int
    now: int
    later: int


METHODS = {
    "watch": Method("Sit tight and watch for {foe}", 20, 0, -1),
    "tail": Method("Pick up {foe}'s trail and follow", 10, -1, 1),
    "tap": Method("Tap {foe}'s telephone", 20, 1, 0),
    "bug": Method("Slip in and plant a bug", 10, -1, 3),
}
WIRES = ("tap", "bug")
# Close in, you are easier to spot but better placed for whatever comes next.
SPOTS = {"close": (-1, 1, 0), "far": (1, -1, 10)}


def bargain(now: int, later: int) -> str:
    changes = ((now, "on the first roll"), (later, "if you stay on"))
    return ", ".join(f"{change:+} {what}" for change, what in changes if change)


def watchful(turn: StreetTurn, modifier: int) -> Aim:
    """However badly it is set up, a 1 will do."""
    target = aim(turn, SKILL, modifier)
    return replace(target, level=max(1, min(6, target.level)))
