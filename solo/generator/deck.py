"""All the cards that can be dealt: the shipped ones, with the user's laid over them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solo.generator.cards import Card, read_cards
from solo.library.files import bundled, own
from solo.library.oracle import card_files
from solo.problems import FileProblems, Problem, Report, SoloError, did_you_mean
from solo.text import slug


class Deck(NamedTuple):
    """`cards` is by id. `problems` are those of the cards that had to be left out."""

    cards: dict[str, Card]
    problems: list[Problem]

    def of_kind(self, kind: str) -> list[Card]:
        """In the order of their ids, so that no file's name or place changes a deal."""
        return [self.cards[key] for key in sorted(self.cards) if self.cards[key].kind == kind]

    def plus(self, cards: Iterable[Card]) -> "Deck":
        return Deck(self.cards | {card.id: card for card in cards}, self.problems)

    def named(self, name: str) -> Card:
        dealt = [card for card in self.cards.values() if card.kind != "routine"]
        for card in dealt:
            if slug(name) in (slug(card.name), slug(card.id)):
                return card
        fix = did_you_mean(name, (card.name for card in dealt))
        raise SoloError(f'There is no card called "{name}". {fix}'.strip())


def load_deck(with_own: bool = True) -> Deck:
    """A card replaces one of the same kind and name. A bad card costs only itself."""
    deck = Deck({}, [])
    for folder in (bundled("oracle"), own("oracle"))[: 1 + with_own]:
        for path, text in card_files(folder):
            cards, problems = cards_in(text, str(path))
            deck = deck.plus(cards)
            deck.problems.extend(problems)
    return deck


def is_own(card: Card) -> bool:
    return not card.file.startswith(str(bundled("oracle")))


@lru_cache(maxsize=64)
def cards_in(text: str, file: str) -> tuple[list[Card], list[Problem]]:
    report = Report(file)
    try:
        return read_cards(text, report), report.problems
    except FileProblems as error:
        return [], error.problems
