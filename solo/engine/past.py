"""What a series brings to an episode, and how the episode opens on it."""

from msgspec import Struct

from solo.engine.state import Own

# The hero's name with the captain. Below zero is a good one.
BEST_NAME, WORST_NAME = -3, 5


class Recalled(Struct, frozen=True):
    """An earlier episode. `stakes` says of each whether it was won."""

    title: str
    result: str
    stakes: dict[str, bool] = {}


class Fugitive(Struct, frozen=True):
    name: str
    episode: str


class Past(Struct, frozen=True):
    """A series as it stood when a game began. `id` tells it from a later one of the same name."""

    name: str
    id: str
    episodes: tuple[Recalled, ...] = ()
    standing: int = 0
    own: tuple[Own, ...] = ()
    fugitives: tuple[Fugitive, ...] = ()


def standing_in_words(standing: int) -> str:
    if standing >= WORST_NAME - 2:
        return "on thin ice"
    return "under a cloud" if standing > 0 else "well thought of" if standing else "a clean slate"
