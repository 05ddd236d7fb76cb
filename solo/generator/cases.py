"""From a seed to an episode that is ready to play."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from solo.engine.past import Fugitive
from solo.generator.cards import Card
from solo.generator.dealer import Dealer, Hand
from solo.generator.deck import Deck, is_own, load_deck
from solo.generator.history import remember, unseen_seed
from solo.generator.rows import Row
from solo.generator.script import script_of
from solo.library.shows import Loaded, show_from
from solo.problems import FileProblems, Problem
from solo.text import slug

# How many of the user's cards may be put aside, for one case, as they turn out to be faulty.
MOST_DISCARDS = 5
OLD_SCORE = "routine:old-score"


class Dealt(NamedTuple):
    """`rows` are the episode's lines."""

    hand: Hand
    rows: list[Row]
    loaded: Loaded

    def remember(self) -> None:
        """Counts its cards as seen."""
        remember(self.hand)


def fresh_seed() -> int:
    return unseen_seed(Dealer(load_deck()))


def generate(
    seed: int | None = None,
    names: Sequence[str] = (),
    routine: str = "",
    fugitives: Sequence[Fugitive] = (),
) -> Dealt:
    """The case of a seed, or one of unseen cards. `names` are cards that it must have.

    It gains the `routine` with that id, and the first of the `fugitives` who fits in.
    """
    deck = load_deck()
    wanted = [deck.named(name) for name in names]
    problems = list(deck.problems)
    discards = 0
    while True:
        dealer = Dealer(deck)
        hand = dealer.hand(unseen_seed(dealer) if seed is None else seed, wanted)
        try:
            extras = tuple(card for card in [deck.cards.get(f"routine:{routine}")] if card)
            dealt = case_of(replace(hand, extras=extras), names)
            dealt = next(_with_one_of(fugitives, dealt, deck), dealt)
            problems += dealt.loaded.oracle_problems
            return dealt._replace(loaded=dealt.loaded._replace(oracle_problems=problems))
        except FileProblems as error:
            faulty = [card for card in _blamed(hand, error.problems) if is_own(card)]
            if not faulty or discards == MOST_DISCARDS or any(card in wanted for card in faulty):
                raise
            problems += error.problems
            deck, discards = _without(deck, faulty), discards + 1


def case_of(hand: Hand, names: Sequence[str] = ()) -> Dealt:
    """Raises FileProblems, at the lines of the cards, if the episode cannot be read."""
    rows, name = script_of(hand), f"generated-{hand.seed}"
    try:
        loaded = show_from("\n".join(row.text for row in rows), name, name)
    except FileProblems as error:
        raise FileProblems(on_the_cards(error.problems, rows)) from None
    command = ("--generate", *(word for name in names for word in ("--card", name)))
    return Dealt(hand, rows, loaded._replace(seed=hand.seed, dealt_by=command))


def _with_one_of(fugitives: Sequence[Fugitive], dealt: Dealt, deck: Deck) -> Iterator[Dealt]:
    """The same case with an old score to settle, for each whose name is not taken in it."""
    routine, hand = deck.cards[OLD_SCORE], dealt.hand
    cast = {who for cut in dealt.loaded.show.script.cuts.values() for who in cut.cast}
    for fugitive in fugitives:
        words = {"fugitive": fugitive.name, "old-case": fugitive.episode}
        # A name from the user's own episode may hold anything.
        plain = {key: re.sub(r"[{}\[\]|,:()]", "", text) for key, text in words.items()}
        given = {key: ((Row(text, routine.file, routine.line),),) for key, text in plain.items()}
        extras = (*hand.extras, replace(routine, fields=routine.fields | given))
        if slug(fugitive.name) not in cast:
            with suppress(FileProblems):
                again = case_of(replace(hand, extras=extras))
                yield again._replace(loaded=again.loaded._replace(dealt_by=dealt.loaded.dealt_by))


def on_the_cards(problems: Iterable[Problem], rows: list[Row]) -> list[Problem]:
    """Problems of a dealt episode, moved to the lines that it was made from."""
    origins = ((problem, rows[max(problem.line, 1) - 1]) for problem in problems)
    return sorted({problem._replace(file=row.file, line=row.line) for problem, row in origins})


def _blamed(hand: Hand, problems: list[Problem]) -> list[Card]:
    """The cards that the errors stand in or, if those are all shipped, the user's own."""
    cards = [*hand.cards, *hand.routines.values()]
    above = (
        [card for card in cards if card.file == problem.file and card.line <= problem.line]
        for problem in problems
        if not problem.warning
    )
    blamed = [max(each, key=lambda card: card.line) for each in above if each]
    return blamed if any(map(is_own, blamed)) else cards


def _without(deck: Deck, faulty: list[Card]) -> Deck:
    """A shipped card comes back, if the faulty one had replaced it."""
    kept = (card for card in deck.cards.values() if card not in faulty)
    return load_deck(with_own=False).plus(kept)
