"""A chase or a stakeout shows what is coming. One reply beats it, and another walks into it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solo.engine.api import AnyOffer, Tactic, folded
from solo.rulebooks.mean_streets.tally import StreetTurn

LISTED = 5


class Tell(NamedTuple):
    """`name` is for an option's note, and `warning` for the caption."""

    name: str
    warning: str
    right: str
    wrong: str


def next_tell(turn: StreetTurn, tells: Iterable[str], last: str) -> str:
    """Never the same twice running."""
    return turn.chance.stream("foes").pick([tell for tell in tells if tell != last])


def beaten_by(tells: dict[str, Tell], reply: str) -> str:
    return next(tell.name for tell in tells.values() if tell.right == reply)


def in_view(offers: Iterable[AnyOffer]) -> Iterator[AnyOffer]:
    """The four replies and one thing besides. The rest are folded, or dropped if hopeless."""
    listed = 0
    for offer in offers:
        if listed and offer.odds == 0:
            continue
        combination = isinstance(offer.action, Tactic) and offer.action.way
        if listed < LISTED and not (combination or offer.minor):
            listed += 1
            yield offer
        else:
            yield folded(offer)
