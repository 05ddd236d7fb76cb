"""The cards that this player has been dealt, and a seed that deals them others."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from solo.generator.dealer import FADING, SHOE, Dealer, Hand
from solo.library.files import own, read_text
from solo.library.writing import make_folder
from solo.problems import FileProblems

SHOES = 100_000
SHOES_TRIED = 40
# How much it matters to meet a card again. A plot is remembered longer than a face.
_WEIGHTS = {"frame": 6, "setting": 3, "trick": 3, "secret": 2, "skeleton": 3, "person": 1}


def remember(hand: Hand) -> None:
    """Adds a line to the record. Without one, a card may only come round sooner."""
    with suppress(OSError):
        make_folder(_record().parent)
        with _record().open("a", encoding="utf-8") as file:
            file.write(" ".join((str(hand.seed), *(card.id for card in hand.cards))) + "\n")


def unseen_seed(dealer: Dealer) -> int:
    """The next seed of the player's shoe or, if its cards have been seen, the freshest of many."""
    past = list(_past())
    last_seen = {card: n for n, (_, cards) in enumerate(past, 1) for card in cards}
    staleness = {card: float(FADING) ** (len(past) - n) for card, n in last_seen.items()}

    def stale(hand: Hand) -> tuple[bool, float]:
        """A known plot spoils a case, so no frame comes again while any is unseen."""
        weight = sum(_WEIGHTS[card.kind] * staleness.get(card.id, 0) for card in hand.cards)
        return hand.frame.id in last_seen, weight

    def hands() -> Iterator[Hand]:
        if past:
            yield dealer.hand(past[-1][0] + 1)
        for shoe in random.sample(range(SHOES), SHOES_TRIED):
            yield from dealer.shoe_up_to((shoe + 1) * SHOE)

    tried = []
    for hand in hands():
        if not any(stale(hand)):
            return hand.seed
        tried.append(hand)
    return min(tried, key=stale).seed


def _past() -> Iterator[tuple[int, list[str]]]:
    with suppress(FileProblems):
        for seed, *cards in filter(None, map(str.split, read_text(_record()).splitlines())):
            with suppress(ValueError):
                yield int(seed), cards


def _record() -> Path:
    return own("dealt.txt")
