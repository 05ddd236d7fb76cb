"""Action cards. A card is its place in the order of play, so the lowest acts first."""

from solo.dice.roller import Roller

_RANKS = ("ace", "king", "queen", "jack", *map(str, range(10, 1, -1)))
_SUITS = ("spades", "hearts", "diamonds", "clubs")
DECK = ("a Joker", "a Joker", *(f"the {rank} of {suit}" for rank in _RANKS for suit in _SUITS))
JOKER = 0
JOKER_BONUS = 2
NO_CARD = len(DECK)
_LOW = DECK.index("the 5 of spades")


def is_joker(card: int) -> bool:
    return card < 2


def name(card: int) -> str:
    return "no card" if card == NO_CARD else DECK[card]


def deal(dice: Roller, dealt: list[int], quick: bool = False) -> int:
    """Takes a card that is not in `dealt`. The quick throw back a 5 or under."""
    while True:
        dealt.append(card := dice.pick([c for c in range(len(DECK)) if c not in dealt]))
        if not quick or card < _LOW:
            return card
