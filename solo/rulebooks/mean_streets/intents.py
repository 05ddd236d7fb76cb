"""What a foe can be about to do in a fight or a shootout, and what each reply is worth then.

An intention mostly leaves the odds alone and changes the stakes, so the best reply has to be read
from the story.
"""

from typing import NamedTuple

# No blow takes more than this, whatever is behind it.
HEAVY = 2


class Intent(NamedTuple):
    """`takes` has the points that each reply takes if it comes off. Any other takes none."""

    caption: str
    takes: dict[str, int]
    # Their blow is a heavy one.
    heavy: bool = False
    # What they add to their defense.
    guard: int = 0
    # One attack on them meets no defense and no answer.
    helpless: bool = False


# The book's own round, for a foe who has no tricks or has not yet shown any.
STEADY = Intent("is ready for you", {"attack": 1, "trick": 1, "talk": 1, "cool": 1})
COWERING = Intent("is wavering, and will soon run", {"attack": 1, "trick": 1, "talk": 2, "cool": 1})
INTENTS = {
    "fight": {
        "wild": Intent(
            "is winding up a big swing", {"duck": 2, "attack": 1, "trick": 1}, heavy=True
        ),
        "winded": Intent(
            "is winded and wide open", {"attack": 1, "talk": 1, "trick": 1}, helpless=True
        ),
        "reaching": Intent("is going for a weapon", {"trick": 1, "attack": 1}),
        "wary": Intent("is covering up, and wavering", {"talk": 2, "attack": 1}, guard=1),
    },
    "shootout": {
        "aiming": Intent("is taking careful aim", {"trick": 2, "attack": 1}, heavy=True),
        "moving": Intent("is breaking cover", {"attack": 2, "trick": 1}),
        "reloading": Intent("is reloading", {"cool": 2, "attack": 1, "talk": 1}, helpless=True),
        "wary": Intent("is dug in, and wavering", {"talk": 2, "attack": 1, "cool": 1}, guard=1),
    },
}
