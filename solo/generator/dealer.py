"""Deals a hand of cards that go together.

Seeds come in shoes of ten: 1 to 10, 11 to 20 and so on. Each shoe shuffles every kind of card
once, and its hands take the cards that it has used least. So a shoe seldom repeats a card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from solo.dice.roller import Roller
from solo.generator.cards import Card
from solo.generator.deck import Deck
from solo.generator.kinds import KINDS
from solo.generator.rows import SLOT, every_row
from solo.problems import SoloError
from solo.script.fields import spoken
from solo.text import slug

SHOE = 10
# How many cards the dealer may turn over for one hand.
MOST_TRIES = 20_000
# How much of a case is still remembered after each later one.
FADING = Fraction(4, 5)
# Two people in one case may share these.
_TITLES = frozenset((
    "the", "a", "of", "de", "van", "old", "big", "little", "mr", "mrs", "miss", "madame", "dr",
    "doctor", "professor", "nurse", "father", "sister", "brother", "aunt", "uncle", "captain",
    "lieutenant", "sergeant", "officer", "agent",
))  # fmt: skip


class NoDeal(SoloError):
    def __init__(self, why: str, gave_up: bool) -> None:
        self.why = why
        more = f" The search stopped after {MOST_TRIES:,} tries." if gave_up else ""
        super().__init__(f"These cards can deal no case: {why}.{more}")


class Hand(Struct, frozen=True):
    """A seat has a person and what they are hiding, or else a trick."""

    seed: int
    frame: Card
    setting: Card
    seats: dict[str, tuple[Card, ...]]
    routines: dict[str, Card]
    # Routines that the frame did not ask for.
    extras: tuple[Card, ...] = ()

    @property
    def cards(self) -> list[Card]:
        return [self.frame, self.setting, *(card for seat in self.seats.values() for card in seat)]


class Dealer:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._piles = {kind: [_Face(card, deck) for card in deck.of_kind(kind)] for kind in KINDS}

    def hand(self, seed: int, wanted: Sequence[Card] = ()) -> Hand:
        """The hand of this seed, or the nearest to it that has the `wanted` cards."""
        *_, hand = self.shoe_up_to(seed, wanted)
        return hand

    def shoe_up_to(self, seed: int, wanted: Sequence[Card] = ()) -> Iterator[Hand]:
        shoe, place = divmod(seed - 1, SHOE)
        piles = {k: Roller(shoe, f"shoe {k}").shuffled(pile) for k, pile in self._piles.items()}
        piles["frame"] = _spread_out(piles["frame"])
        used = Counter[str]()
        for each in range(seed - place, seed + 1):
            ranked = {
                kind: sorted(pile, key=lambda face: used[face.card.id])
                for kind, pile in piles.items()
            }
            cards = _Search(ranked, wanted if each == seed else ()).cards()
            used.update(card.id for card in cards)
            yield self._seated(each, cards)

    def _seated(self, seed: int, cards: list[Card]) -> Hand:
        frame, setting, *rest = cards
        dice = Roller(seed, "seats")
        # Shuffled, so that a card which was asked for may sit anywhere.
        piles = [
            dice.shuffled([card for card in rest if card.kind == kind])
            for kind in ("person", *frame.hiding)
        ]
        seats: dict[str, tuple[Card, ...]] = dict(
            zip(frame.words("people"), zip(*piles, strict=True), strict=True)
        )
        seats |= {card.words("bends")[0]: (card,) for card in rest if card.kind == "trick"}
        routines = {name: self.deck.cards[name] for name, _, _ in frame.uses()}
        return Hand(seed, frame, setting, seats, routines)


class _Face:
    """What the dealer needs to know of a card."""

    def __init__(self, card: Card, deck: Deck) -> None:
        self.card, self._deck, kind = card, deck, KINDS[card.kind]
        self.tags = {*card.words("has"), slug(card.name)}
        self.needs, self.excludes = {*card.words("needs")}, {*card.words("excludes")}
        self.fact = next(iter(card.words("bends")), "")
        names = [text for key in kind.names for text in card.texts(key) if "{" not in text]
        people = [text for key in kind.people for text in card.texts(key)]
        for section in card.sections:
            sort, _, name = section.heading.text.partition(":")
            if "{" not in name:
                (people if slug(sort) in ("cast", "witness") else names).append(name)
        self.names = {slug(name).removeprefix("the-") for name in names}
        self.names |= {word for name in people for word in slug(name).split("-")} - _TITLES

    @cached_property
    def kit(self) -> set[str]:
        """What a player would know again in a frame, whatever its plot."""
        card = self.card
        return {*(name for name, _, _ in card.uses()), *card.words("tricks"), *card.hiding}

    @cached_property
    def lacks(self) -> list[str]:
        """The routines that a frame uses, and the deck does not have."""
        return [name for name, _, _ in self.card.uses() if name not in self._deck.cards]

    @cached_property
    def asks_for(self) -> set[str]:
        """The optional fields of a secret that a frame uses."""
        plots = [self.card, *(self._deck.cards[name] for name, _, _ in self.card.uses())]
        rows = [row for plot in plots for each in plot.fields.values() for w in each for row in w]
        sections = [part for plot in plots for s in plot.sections for part in (s, *s.parts)]
        rows += [row for section in sections for row in (section.heading, *section.rows)]
        slots = {slot for row in every_row(rows) for slot in SLOT.findall(row.text)}
        return {slug(slot.rpartition(".")[2]) for slot in slots} & {*KINDS["secret"].optional}


class _Search:
    """Fills a hand's places in order, taking the first card that fits and backing up if stuck."""

    def __init__(self, piles: dict[str, list[_Face]], wanted: Sequence[Card]) -> None:
        self.wanted = {card.id: card for card in wanted}
        self.piles = {
            kind: sorted(pile, key=lambda face: face.card.id not in self.wanted)
            for kind, pile in piles.items()
        }
        self.tries = 0
        # The most cards that went together, and what stood in the way of the next.
        self.furthest, self.why = -1, ""

    def cards(self) -> list[Card]:
        if found := self._filled([], [("frame", "")], ""):
            return [face.card for face in found]
        raise NoDeal(self.why, self.tries > MOST_TRIES)

    def _filled(
        self, held: list[_Face], places: list[tuple[str, str]], objection: str
    ) -> list[_Face] | None:
        """`objection` is to a card of this kind that has already been passed over."""
        if not places:
            return held
        kind, fact = places[0]
        pile = [face for face in self.piles[kind] if face.fact == fact]
        # Cards of one kind are taken in the pile's order, so that no set is tried twice.
        start = pile.index(held[-1]) + 1 if held and held[-1] in pile else 0
        objection = objection if start else ""
        for face in pile[start:]:
            self.tries += 1
            if self.tries > MOST_TRIES:
                return None
            left = _places(face.card) if kind == "frame" else places[1:]
            if fault := _objection(face, held) or self._crowded_out([*held, face], left):
                objection = objection or fault
            elif found := self._filled([*held, face], left, objection):
                return found
            if face.card.id in self.wanted:
                break
        if len(held) > self.furthest:
            self.furthest = len(held)
            self.why = objection or f"there are too few {_plural(kind, fact)}"
        return None

    def _crowded_out(self, held: list[_Face], places: list[tuple[str, str]]) -> str:
        """Says which wanted card could no longer be dealt."""
        room = Counter(places)
        dealt = {face.card.id for face in held}
        for card in (card for key, card in self.wanted.items() if key not in dealt):
            face = next(face for face in self.piles[card.kind] if face.card is card)
            room[card.kind, face.fact] -= 1
            if room[card.kind, face.fact] < 0:
                return f'"{held[0].card.name}" has no place for the {card.kind} "{card.name}"'
            if objection := _objection(face, held):
                return objection
        return ""


def _spread_out(frames: list[_Face]) -> list[_Face]:
    """Each of a shoe's frames is followed by the one least like it and those just before it."""
    spread: list[_Face] = []

    def likeness(frame: _Face) -> Fraction:
        shared = (Fraction(len(frame.kit & f.kit), len(frame.kit | f.kit)) for f in spread[::-1])
        return sum((share * FADING**age for age, share in enumerate(shared)), Fraction())

    while left := [frame for frame in frames[:SHOE] if frame not in spread]:
        spread.append(min(left, key=likeness))
    return spread + frames[SHOE:]


def _places(frame: Card) -> list[tuple[str, str]]:
    seats = [(kind, "") for kind in ("person", *frame.hiding) for _ in frame.words("people")]
    tricks = [("trick", fact) for fact in frame.words("tricks")]
    return [("setting", ""), *tricks, *seats]


def _plural(kind: str, fact: str) -> str:
    return f"tricks that bend the {fact}" if fact else "people" if kind == "person" else f"{kind}s"


def _objection(face: _Face, held: list[_Face]) -> str:
    """Why a card cannot join a hand, if it cannot."""
    name, kind = f'"{face.card.name}"', face.card.kind
    if kind == "frame" and face.lacks:
        routine = spoken(face.lacks[0].partition(":")[2])
        return f'{name} uses the routine "{routine}", which is missing'
    for other in held:
        both = f'{name} and "{other.card.name}"'
        if face.excludes & other.tags or other.excludes & face.tags:
            return f"{both} exclude each other"
        if shared := face.names & other.names:
            return f'{both} both use the name "{spoken(min(shared))}"'
    hand = [*held, face]
    if len(held) > 1 or kind == "setting":
        tags = {tag for each in hand[:2] for tag in each.tags}
        for each in (each for each in hand if each.needs - tags):
            need = spoken(min(each.needs - tags))
            return f'"{each.card.name}" needs a frame or a setting that has "{need}"'
    if kind == "secret" and held and (lacking := held[0].asks_for - face.card.fields.keys()):
        return f'{name} lacks "{spoken(min(lacking))}:", which "{held[0].card.name}" uses'
    return ""
