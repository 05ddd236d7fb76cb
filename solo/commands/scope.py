"""All that a player's words can point at just now, and what is done when they are unclear."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from solo.commands.english import clause_of, is_open_question, telling, trimmed, words_in
from solo.commands.matching import GUESS, Found, Thing, Words, closest, described, find
from solo.commands.people import People
from solo.commands.scenery import scene_prose
from solo.commands.targets import Target, sorts_in, targets
from solo.engine import loop
from solo.engine.actions import Action, AskAbout, Conclude, LetGo
from solo.engine.events import Event
from solo.engine.ids import Move, id_of
from solo.engine.offers import AnyOffer, Candidate
from solo.engine.view import Entry, Question
from solo.present.navigator import Navigator
from solo.present.options import Fold, Option, Step
from solo.session.session import Session

MOST_ASKED = 9

CANNOT = "That is not something you can do here."


class Query(NamedTuple):
    """No move yet. With `meanings` it is a question that the player can answer."""

    text: str
    meanings: Sequence[Option] = ()
    # It says why the line cannot be done, so its meanings are only other things to try.
    refuses: bool = False
    # What the line did give of a move, which is kept.
    so_far: Action | None = None


class Retort(list[Event]):
    """A reply that leaves something open. `options` are those that it mentions."""

    def __init__(self, events: Iterable[Event], options: Sequence[Option] = ()) -> None:
        super().__init__(events)
        self.options = options


class Recalled(Retort):
    """What came of an option that has been taken already."""


class Unanswered(Retort):
    """Somebody has nothing on the subject."""


# A list of events is a reply that costs nothing and is no move.
Parsed = Step | list[Event] | Query
# A line that the player typed, after the length that the transcript had then.
Typed = tuple[int, str]


class Scope:
    def __init__(self, navigator: Navigator, session: Session, typed: Sequence[Typed]) -> None:
        view, transcript, self.typed = session.view, session.transcript, typed
        self.last_move = session.moves[-1] if session.moves else Move("")
        menus, last = navigator.menus, next(reversed(navigator.trail), None)
        self.menus, self.menu, self.view, self.transcript = menus, navigator.menu, view, transcript
        # The move whose slots the open menu is filling.
        self.pending = last if isinstance(last, Action) else None
        self.turn, known = menus.turn, menus.turn.episode
        self.entries = [Thing(e, e.name, known.entries[e.id].aka) for e in view.notebook]
        self.people = People(self.turn, [person for person in view.people if not person.origin])

    @cached_property
    def offers(self) -> list[AnyOffer]:
        """With those that are unlisted, which no suggestion may ever name."""
        return loop.offers(self.turn)

    def offer(self, action: Step) -> AnyOffer | None:
        return next((offer for offer in self.offers if offer.action == action), None)

    def subjects(self, who: str) -> list[Candidate]:
        """What someone can be asked about. A stranger counts once the story has named them."""
        offer, cast = self.offer(AskAbout(who)), self.turn.episode.cast
        slot = offer.slot(offer.action) if offer else None
        return [
            each
            for each in (slot.candidates if slot else ())
            if not (each.unlisted and each.id in cast) or self._has_read_of(each.label)
        ]

    def _has_read_of(self, name: str) -> bool:
        own = [term.word for term in telling(name) if term.stem not in self.people.words.stems]
        told = " ".join(event.text for event in self.transcript if event.kind != "move")
        return any(re.search(rf"\b{word.capitalize()}\b", told) for word in own)

    @cached_property
    def targets(self) -> list[Target]:
        """A command means the same whether or not a list is open, so these are the top menu's."""
        top = self.menus.at(()) if self.menu.prompt else self.menu
        return targets(self.turn, top, self.people, self.transcript)

    def target(self, step: Parsed | None) -> Target | None:
        return next((target for target in self.targets if target.option.step == step), None)

    def known_as(self, line: str) -> list[Target]:
        """The options to which their author gave just this other name."""
        said = {_bare(line), _bare(trimmed(line))} - {()}
        return [t for t in self.targets if said & {*map(_bare, t.aka)} and not t.answer]

    @cached_property
    def listed(self) -> list[Thing[Option]]:
        """The options that are in view."""
        return [*map(self.named, self.menu.options)]

    def named(self, option: Option) -> Thing[Option]:
        """An option with its other names, or with those of what it picks."""
        others = next((t.names for t in self.targets if t.option.id == option.id), ())
        if entry := self.turn.episode.entries.get(option.pick):
            others = entry.aka
        elif person := next((p for p in self.people.known if p.id == option.pick), None):
            others = self.people.names(person)
        return Thing(option, option.label, others)

    @cached_property
    def prose(self) -> dict[str, str]:
        return scene_prose(self.view, self.transcript)

    @cached_property
    def nouns(self) -> Words:
        """The words that mean something here, so that an option which lacks one is a poor fit."""
        names = (name for t in (*self.entries, *self.people.things) for name in t[1:2] + t[2])
        return Words(*self.prose, *names, *(target.option.label for target in self.targets))

    def entry(self, text: str) -> Found[Entry]:
        """An entry by its name or, failing that, by what it says."""
        named = find(text, self.entries)
        if named.doubt < GUESS:
            return named
        return found if (found := described(text, self.histories)).values else named

    @cached_property
    def histories(self) -> list[Thing[Entry]]:
        """Each entry with what it says, and with how and where it was found, and from whom."""
        found_by, move, scene = dict[str, tuple[str, str]](), "", ""
        sorts, asked = sorts_in(self.transcript), {q.entry: q.text for q in self.view.questions}
        for event in self.transcript:
            move = event.text if event.kind == "move" else move
            scene = event.title if event.kind == "scene" else scene
            if event.kind == "clue":
                found_by.setdefault(event.title, (move, scene))

        def history(entry: Entry) -> Iterator[str]:
            how, where = found_by.get(entry.name, ("", ""))
            yield from (entry.text, how, where, asked.get(entry.id, ""))
            yield from (sort for sort, name in sorts if name in entry.text)
            for person in self.people.named_in(how)[:1]:
                yield from self.people.names(person)

        return [Thing(e.value, e.label, (*e.other_names, *history(e.value))) for e in self.entries]

    def has_just(self, action: Action) -> bool:
        """Whether the last move was this one, however its slots were filled."""
        return self.last_move.option == id_of(action)

    @cached_property
    def last_reply(self) -> Words:
        told = takewhile(lambda event: event.kind != "move", reversed(self.transcript))
        return Words(*(event.text for event in told))

    @cached_property
    def last_addressed(self) -> str:
        """Of those who are here, the one whom the hero has turned to most lately."""
        lately = takewhile(lambda event: event.kind != "scene", reversed(self.transcript))
        named = (p for e in lately if e.kind == "move" for p in self.people.named_in(e.text)[:1])
        return next((person.id for person in named if person.here), "")

    def evidence_for(self, question: Question) -> tuple[str, ...]:
        """The words of the entries that bear on a question, as far as the notebook has them."""
        case = self.turn.case
        deductions = (case.deductions[name] for name in case.inquiries[question.id].deductions)
        used = {name for each in deductions for route in each.routes for name in route}
        held = [entry for entry in self.entries if entry.value.id in used]
        return tuple(text for e in held for text in (e.label, e.value.text, *e.other_names))

    def suggest(self, text: str, said: str = CANNOT) -> Query:
        things = [t for t in self.listed if t.value != self.menu.back]
        shown = {thing.value.id for thing in things}
        things += [t.thing for t in self.targets if not (t.answer or t.option.id in shown)]
        # A place shares words with all that is in it, which is no reason to go back there.
        going = "go" in clause_of(text).kinds
        things = [thing for thing in things if going or thing.value.group != "back"]
        things = [t for t in things if not isinstance(t.value.step, LetGo | Conclude)]
        # Where the story waits on one of a few choices, one word is worth a question, and no more.
        few, close = not (self.turn.roaming or self.turn.contest), closest(text, things)
        if near := close or (few and closest(text, things, least=1)):
            asked = f"{said} Do you mean {'one of these' if near[1:] else 'this'}?"
            return Query(asked, near, refuses=not close)
        if is_open_question(text):
            return Query("Nothing that you have found so far answers that.")
        if text.endswith("?"):
            return Query(f'{said} To put a yes-or-no question to the oracle, start with "?".')
        first = f'"{self.listed[0].label}", another option, or ' if self.listed else ""
        return Query(f'{said} Try {first}"help".')


def _bare(text: str) -> tuple[str, ...]:
    return tuple(word for word in words_in(text) if word not in ("the", "a", "an"))


def decide(found: Found[Option], question: str = "Which do you mean?") -> Parsed | None:
    """The step if there is no doubt of it, and otherwise a question."""
    values = [
        option for option in found.values if not isinstance(option.step, Fold)
    ] or found.values
    if not values:
        return None
    if len(values) == 1 and found.doubt < GUESS:
        return values[0].step
    if len(values) == 1:
        return Query("Do you mean this?", values)
    return Query(question, values[:MOST_ASKED])


def settled(parsed: Parsed | None) -> Parsed | None:
    """What was parsed, unless it is a question back."""
    return None if isinstance(parsed, Query) else parsed


def is_move(parsed: Parsed | None) -> bool:
    return not isinstance(parsed, Query | list | None)


def meanings_of(parsed: Parsed | None) -> Sequence[Option]:
    return parsed.meanings if isinstance(parsed, Query) else ()


def best(readings: Sequence[Found[Option]]) -> Found[Option]:
    """Of several ways to split a line, the one that leaves the least doubt."""
    nothing = Found[Option]([], GUESS)
    return min(readings, key=lambda f: (not f.values, f.doubt, len(f.values)), default=nothing)


def meaning(action: Action, label: str) -> Option:
    """A whole action, as one of the things that a line may have meant."""
    return Option(action, " ".join((id_of(action), *action.picks)), label)
