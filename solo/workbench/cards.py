"""Checks cards by dealing them, and tells each fault of the case at the card's own line."""

from collections.abc import Callable, Iterator

from solo.dice.roller import Roller
from solo.generator.cards import Card
from solo.generator.cases import case_of, on_the_cards
from solo.generator.dealer import Dealer, Hand, NoDeal
from solo.generator.deck import Deck, cards_in, is_own, load_deck
from solo.library.shows import Loaded
from solo.problems import FileProblems, Problem

# The full check of an episode, which is in a module that calls this one.
Judge = Callable[[Loaded], list[Problem]]


def check_cards(text: str, file: str, judge: Judge) -> tuple[list[Card], list[Problem]]:
    """One file's cards, tried with all the others."""
    cards, problems = cards_in(text, file)
    return cards, sorted({*problems, *_tried(load_deck().plus(cards), cards, judge)})


def check_deck(judge: Judge) -> tuple[list[Card], list[Problem]]:
    """Every card is read. The user's own are also tried."""
    deck = load_deck()
    cards = list(deck.cards.values())
    return cards, [*deck.problems, *_tried(deck, list(filter(is_own, cards)), judge)]


def _tried(deck: Deck, cards: list[Card], judge: Judge) -> Iterator[Problem]:
    """Each card is read under every frame that takes it, and checked in full under one."""
    dealer, frames = Dealer(deck), deck.of_kind("frame")
    for seed, card in enumerate(cards, 1):
        hands, why = list[Hand](), "no frame has a place for it"
        for frame in Roller(seed, "frames").shuffled(frames):
            try:
                hands += [dealer.hand(seed, wanted)] if (wanted := _wanted(card, frame)) else []
            except NoDeal as refusal:
                why = refusal.why
        if not hands:
            yield Problem(card.file, card.line, f'"{card.name}" can never be dealt: {why}.')
        for hand in hands:
            yield from _faults(hand, card, judge if hand is hands[0] else None)


def _wanted(card: Card, frame: Card) -> list[Card]:
    if card.kind == "routine":
        return [frame] if any(name == card.id for name, _, _ in frame.uses()) else []
    if card.kind == "frame":
        return [frame] if frame is card else []
    return [frame, card] if {*card.words("bends")} <= {*frame.words("tricks")} else []


def _faults(hand: Hand, card: Card, judge: Judge | None) -> list[Problem]:
    try:
        dealt = case_of(hand)
        found = on_the_cards(judge(dealt.loaded) if judge else dealt.loaded.warnings, dealt.rows)
    except FileProblems as error:
        found = error.problems
    # A fault in another card's line may still be this one's doing, as when it gives a bad name.
    elsewhere = f'This is in a case that has the card "{card.name}".'
    return [
        p if p.file == card.file else p._replace(fix=f"{p.fix} {elsewhere}".strip()) for p in found
    ]
