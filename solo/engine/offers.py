"""An action that the player may take now, with all that they may know of it beforehand."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct

from solo.case.model import Frame
from solo.engine.actions import Action
from solo.problems import SoloError

A = TypeVar("A", bound=Action)


class IllegalMove(SoloError):
    pass


class Candidate(Struct, frozen=True):
    id: str
    label: str
    odds: float | None = None
    trait: str = ""
    note: str = ""
    risk: str = ""
    # It is there only for a player who types it.
    unlisted: bool = False
    # Its id is that of a notebook entry.
    entry: bool = False


class Filling(Struct, frozen=True):
    """A sentence whose next blank is to be filled. `words` are in the ones before it."""

    question: str
    frame: Frame
    words: tuple[str, ...]

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.question else " "
        return f"{self.question}{gap}{self.frame.reading(self.words)}"


class Slot(Struct, frozen=True):
    """The next field of an action to fill. `about` is the question or challenge that it answers.

    A `prompt` of several lines has a heading for its first. `who` is shown the pick, or accused.
    """

    field: str
    prompt: str
    candidates: list[Candidate]
    about: str = ""
    filling: Filling | None = None
    who: str = ""

    def candidate(self, pick: str) -> Candidate:
        for candidate in self.candidates:
            if candidate.id == pick:
                return candidate
        raise IllegalMove(f'"{pick}" is not on offer.')


class Offer(Struct, Generic[A], frozen=True):
    """`act` is given the Turn, and the action with its slots filled, and carries it out.

    `label`, `trait`, `note` and `risk` are words for the player, and no logic reads them.
    """

    action: A
    label: str
    act: Callable[[Any, A], object]
    # The exact chance of what `trait` names.
    odds: float | None = None
    trait: str = ""
    minutes: int = 0
    about: tuple[str, ...] = ()
    note: str = ""
    risk: str = ""
    # It breaks the law, starts a side scene, or comes with its author's warning.
    trouble: bool = False
    # It uses up something that the hero has only so much of.
    spends: bool = False
    # The other ways to make its roll, which are worked out only for whoever wants them.
    others: Callable[[], Iterable["Offer[A]"]] | None = None
    # The first slot that is still blank, or None when all are filled.
    ask: Callable[[A], Slot | None] | None = None
    # It is seldom the thing to do. A rulebook may file its own under a `topic`.
    minor: bool = False
    topic: str = ""
    # It is there only for a player who thinks of it.
    unlisted: bool = False
    # It gives up the contest in hand.
    quits: bool = False

    def slot(self, action: A) -> Slot | None:
        return self.ask(action) if self.ask else None

    def fill(self, action: A, picks: Iterable[str]) -> tuple[A, list[Candidate]]:
        """The action with these picks in its next slots, and what each pick was."""
        picked = []
        for pick in picks:
            if (slot := self.slot(action)) is None:
                raise IllegalMove(f'"{pick}" is not on offer.')
            picked.append(slot.candidate(pick))
            action = action.filled(slot.field, pick)
        return action, picked


AnyOffer = Offer[Any]


def every_way(offers: Iterable[AnyOffer]) -> Iterator[AnyOffer]:
    """Each offer, followed by the other ways to make its roll."""
    for offer in offers:
        yield offer
        if offer.others:
            yield from offer.others()
