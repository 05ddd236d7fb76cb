"""All that stays fixed through one game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from solo.case import solver
from solo.case.model import Case
from solo.engine.chance import dealt
from solo.engine.heroes import Hero
from solo.engine.offers import AnyOffer
from solo.engine.past import Past
from solo.engine.rulebook import Rulebook
from solo.oracle.draw import draw
from solo.oracle.table import Tables
from solo.script.episode import Episode
from solo.script.load import Script
from solo.script.parts import Clue, Person, Place, RandomEvent
from solo.script.slots import SLOT, SUBJECTS
from solo.script.steps import Do, Prose, steps_in, words_of
from solo.text import slug

S = TypeVar("S")

SIDE_SCENE_MINUTES = 15


class EventCard(Struct, frozen=True):
    """A random event, with what it needs, the most time it can cost, and if it asks a choice."""

    event: RandomEvent
    needs: frozenset[str]
    minutes: int
    interrupts: bool


@dataclass(frozen=True)
class Production(Generic[S]):
    """An episode with all that it draws on, ready for any hero and seed."""

    script: Script
    rulebook: Rulebook[S, Any]
    tables: Tables
    events: tuple[RandomEvent, ...]

    @cached_property
    def decks(self) -> dict[str, dict[str, EventCard]]:
        """Each cut's random events. An episode's own replace stock ones of the same name."""
        stock = _cards(self.events)
        return {
            cut: {k: v for k, v in stock.items() if k not in episode.scenes}
            | _cards(episode.events)
            for cut, episode in self.script.cuts.items()
        }

    @cached_property
    def findable(self) -> dict[str, list[str]]:
        return {cut: _findable(episode) for cut, episode in self.script.cuts.items()}

    @cached_property
    def grounds(self) -> dict[str, set[str]]:
        """For each claim, all that goes to break it in any cut. For each deduction, all that it is
        from. A reply that went by one cut's alone would tell the player which they are in."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        for case in (cut.case for cut in self.script.cuts.values()):
            for name, claim in case.claims.items():
                found[name] |= solver.parts_of(case, claim.broken_by)
            for name in case.deductions:
                found[name] |= solver.parts_of(case, [name]) - {name}
        return found

    @cached_property
    def favors(self) -> set[str]:
        """What contacts can do that turns something up, in any cut."""
        clues = (e for cut in self.script.cuts.values() for e in cut.entries.values())
        return {favor.service for clue in clues if isinstance(clue, Clue) for favor in clue.favors}

    @cached_property
    def deals_a_case(self) -> bool:
        steps = (s for cut in self.script.cuts.values() for p in cut.parts() for s in p.steps())
        return any(isinstance(step, Do) and step.verb == "deal-a-case" for step in steps)

    @cached_property
    def hero_words(self) -> set[str]:
        """The names in conditions that ask about the hero, and are not the episode's own flags."""
        book, cuts = self.rulebook, self.script.cuts.values()
        steps = (step for cut in cuts for part in cut.parts() for step in part.steps())
        flags = {s.name for s in steps if isinstance(s, Do) and s.verb in ("set", "count")}
        return {*book.facts, *book.traits} - flags.intersection(book.newer_words)

    @cached_property
    def descriptions(self) -> set[int]:
        """The lines of prose that the board or the notebook shows again."""
        cuts = self.script.cuts.values()
        parts = (part for cut in cuts for part in (*cut.cast.values(), *cut.entries.values()))
        return {s.line for part in parts for s in steps_in(part.body) if isinstance(s, Prose)}

    @cached_property
    def outlines(self) -> dict[str, dict[str, tuple[AnyOffer, bool]]]:
        """For each cut, what has been worked out so far of its options, by their keys."""
        return {cut: {} for cut in self.script.cuts}

    def cut_for(self, seed: int) -> str:
        return dealt(seed, "cut").pick(list(self.script.cuts))


class Game(Generic[S]):
    """In a `rehearsal`, a GM may also make the moves of `backstage`."""

    def __init__(
        self,
        show: Production[S],
        hero: Hero[S],
        seed: int,
        cut: str | None = None,
        rehearsal: bool = False,
        past: Past | None = None,
    ) -> None:
        self.past = past
        self.show, self.hero, self.seed, self.rehearsal = show, hero, seed, rehearsal
        self.cut = show.cut_for(seed) if cut is None else cut
        self.episode: Episode = show.script.cuts[self.cut]
        self.deck, self.outlines = show.decks[self.cut], show.outlines[self.cut]
        # The kinds of scene that the hero may leave at will.
        self.hubs = ("place" if self.episode.places else "scene", "street")
        self.rulebook, self.tables = show.rulebook, show.tables
        # What `roll` draws on: these tables, with any that the player has edited since.
        self.rollable = show.tables
        # The case as it stands, by what has been broken.
        self.cases: dict[tuple[str, ...], Case] = {}
        # The command that deals this game again, for the epilogue.
        self.deal = ""
        # The cuts that the player has finished in other games, which only a session can know.
        # It is None for a generated case, whose other cuts are not on offer.
        self.cuts_played: Callable[[], set[str]] | None = set
        # Told of each paragraph as it is shown, so that a playtest can list those never seen.
        self.on_prose: Callable[[Prose], object] | None = None

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """The names that people and places draw from tables, by kind and id."""
        dice, used = dealt(self.seed, "names"), dict[str, list[int]]()

        def drawn(slot: re.Match[str]) -> str:
            rolled = slot[1].lower() == "table" and slug(slot[2] or "") in self.tables
            return draw(self.tables, slot[2], dice, used).text if rolled else slot[0]

        return {
            (part.kind, part.id): SLOT.sub(drawn, part.called)
            for part in self.episode.parts()
            if isinstance(part, Person | Place) and part.called
        }


def _findable(episode: Episode) -> list[str]:
    """The entries that a cut holds for a player who went everywhere."""
    given = {
        step.name
        for part in episode.parts()
        for step in part.steps()
        if isinstance(step, Do) and step.verb == "clue"
    }
    given |= {e.id for e in episode.entries.values() if isinstance(e, Clue) and e.favors}
    known = solver.closure(episode.case, given)
    return [name for name in episode.entries if name in known]


def _cards(events: Iterable[RandomEvent]) -> dict[str, EventCard]:
    found = {}
    for event in events:
        steps = list(event.steps())
        prose = [step for step in steps if isinstance(step, Prose)]
        texts = [*(step.text for step in prose), *(choice.label for choice in event.choices)]
        words = " ".join(map(words_of, texts)).lower()
        effects = [step for step in steps if isinstance(step, Do)]
        leaves = any(step.verb in ("go", "call") for step in effects)
        minutes = sum(max(0, step.number) for step in effects if step.verb == "time")
        minutes += max((choice.minutes for choice in event.choices), default=0)
        minutes += SIDE_SCENE_MINUTES if leaves else 0
        needs = frozenset(name for name in (*SUBJECTS, "partner") if f"{{{name}}}" in words)
        found[event.id] = EventCard(event, needs, minutes, leaves or bool(event.choices))
    return found
