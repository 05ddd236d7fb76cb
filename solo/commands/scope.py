"""All that a player's words can point at just now, and what is done when they are unclear."""

from collections.abc import Sequence
from typing import NamedTuple

from solo.commands.matching import GUESS, Found, Thing, closest, find, words_in
from solo.engine.actions import Action, Go, LetGo
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.engine.view import View
from solo.present.menus import Menus
from solo.present.options import Fold, Group, Menu, Option, Step

MOST_ASKED = 9


class Query(NamedTuple):
    """No move yet. With `meanings` it is a question that the player can answer."""

    text: str
    meanings: Sequence[Option] = ()


Parsed = Step | Event | Query


class Scope:
    def __init__(self, menus: Menus, menu: Menu, view: View, transcript: Sequence[Event]) -> None:
        self.menus, self.menu, self.view, self.transcript = menus, menu, view, transcript
        self.turn, known = menus.turn, menus.turn.episode
        self.entries = [Thing(e, e.name, known.entries[e.id].aka) for e in view.notebook]
        self.people = [Thing(p, p.name, (*known.cast[p.id].aka, p.role)) for p in view.people]
        self.listed = [self._thing(option) for option in menu.options]
        self.folded = [self._thing(option) for option in menu.folded]

    def outside_menu(self) -> "Scope":
        """A command means the same whether or not a list is open."""
        if not self.menu.prompt:
            return self
        return Scope(self.menus, self.menus.at(()), self.view, self.transcript)

    def in_group(self, *groups: Group) -> list[Thing[Option]]:
        return [thing for thing in self.listed if thing.value.group in groups]

    def options(self, text: str) -> Parsed | None:
        """The option that these are the telling words of."""
        found, hidden = find(text, self.listed), find(text, self.folded)
        if hidden.values and (not found.values or hidden.doubt < found.doubt):
            # The player has not seen this one's cost, so it takes more than a word.
            found = Found(hidden.values, hidden.doubt if len(words_in(text)) > 1 else GUESS)
        if found.sure and (option := found.values[0]).risk and not found.doubt:
            verb = "break" if _breaks_in(option) else words_in(option.label)[0]
            if verb in words_in(text):
                return option.step
        return decide(found)

    def suggest(self, text: str, said: str = "That is not something you can do here.") -> Query:
        things = [t for t in self.listed + self.folded if t.value != self.menu.back]
        if near := closest(text, [thing for thing in things if thing.value.step != LetGo()]):
            return Query(
                f"{said} Do you mean {'this' if len(near) == 1 else 'one of these'}?", near
            )
        if text.endswith("?"):
            return Query(f'{said} To put a yes-or-no question to the oracle, start with "?".')
        first = f'"{self.listed[0].label}", another option, or ' if self.listed else ""
        return Query(f'{said} Try {first}"help".')

    def _thing(self, option: Option) -> Thing[Option]:
        episode, others = self.turn.episode, [*option.about]
        if isinstance(option.step, Go):
            others.append(self.turn.title(episode.places[option.step.place]))
            others += ["break into"] if option.step.breaking_in else []
        elif part := episode.entries.get(option.pick) or episode.cast.get(option.pick):
            others += [option.label, *part.aka]
        for person in self.people:
            if person.label in others:
                others += person.other_names[: None if option.group == "talk" else -1]
        return Thing(option, option.label, tuple(others))


def decide(found: Found[Option], question: str = "Which do you mean?") -> Parsed | None:
    """The step if there is no doubt of it, and otherwise a question. A risk is always asked."""
    values = [
        option for option in found.values if not isinstance(option.step, Fold)
    ] or found.values
    if not values:
        return None
    if len(values) == 1 and found.doubt < GUESS and not values[0].risk:
        return values[0].step
    return Query(question if len(values) > 1 else "Do you mean this?", values[:MOST_ASKED])


def best(readings: Sequence[Found[Option]]) -> Found[Option]:
    """Of several ways to split a line, the one that leaves the least doubt."""
    nothing = Found[Option]([], GUESS)
    return min(readings, key=lambda f: (not f.values, f.doubt, len(f.values)), default=nothing)


def meaning(action: Action, label: str) -> Option:
    """A whole action, as one of the things that a line may have meant."""
    return Option(action, " ".join((id_of(action), *action.picks)), label)


def _breaks_in(option: Option) -> bool:
    return isinstance(option.step, Go) and option.step.breaking_in
