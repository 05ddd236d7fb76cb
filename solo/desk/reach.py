"""All that a player's words can point at just now, and what is done when they are unclear."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from solo.desk.matching import GUESS, Found, Thing, closest, find, words_in
from solo.engine.events import Event
from solo.engine.loop import BACK, FOLD, PICK
from solo.engine.offers import Move, Option
from solo.engine.turn import AnyTurn, Turn
from solo.engine.view import View, view

MOST_ASKED = 9


class Meaning(NamedTuple):
    option: Option
    move: Move


class Query(NamedTuple):
    """No move yet. With `meanings` it is a question that the player can answer."""

    text: str
    meanings: Sequence[Meaning] = ()


Parsed = Move | Event | Query


class Reach:
    def __init__(self, turn: AnyTurn, view: View, transcript: Sequence[Event]) -> None:
        self.turn, self.view, self.transcript = turn, view, transcript
        known = turn.episode
        self.entries = [Thing(e, e.name, known.entries[e.id]["aka"]) for e in view.notebook]
        self.people = [Thing(p, p.name, (*known.cast[p.id]["aka"], p.role)) for p in view.people]
        self.listed = [self._thing(option) for option in view.options]
        self.folded = [self._thing(option) for option in view.folded]

    def outside_menu(self) -> "Reach":
        """A command means the same whether or not a list is open."""
        if not self.view.prompt:
            return self
        game, state = self.turn.game, replace(self.turn.state, picking=None)
        return Reach(Turn(game, state), view(game, state), self.transcript)

    def in_group(self, *groups: str) -> list[Thing[Meaning]]:
        return [thing for thing in self.listed if thing.value.option.group in groups]

    def options(self, text: str) -> Parsed | None:
        """The option that these are the telling words of."""
        found, hidden = find(text, self.listed), find(text, self.folded)
        if hidden.values and (not found.values or hidden.doubt < found.doubt):
            # The player has not seen this one's cost, so it takes more than a word.
            found = Found(hidden.values, hidden.doubt if len(words_in(text)) > 1 else GUESS)
        if found.sure and found.values[0].option.risk and not found.doubt:
            option = found.values[0].option
            verb = "break" if option.id.startswith("break-in:") else words_in(option.label)[0]
            if verb in words_in(text):
                return found.values[0].move
        return decide(found)

    def suggest(self, text: str, said: str = "That is not something you can do here.") -> Query:
        things = [t for t in self.listed + self.folded if t.value.option.id not in _NEVER_SUGGESTED]
        if near := closest(text, things):
            return Query(
                f"{said} Do you mean {'this' if len(near) == 1 else 'one of these'}?", near
            )
        if text.endswith("?"):
            return Query(f'{said} To put a yes-or-no question to the oracle, start with "?".')
        first = f'"{self.listed[0].label}", another option, or ' if self.listed else ""
        return Query(f'{said} Try {first}"help".')

    def _thing(self, option: Option) -> Thing[Meaning]:
        name, episode = option.id.partition(":")[2], self.turn.episode
        part = episode.entries.get(name) or episode.cast.get(name) or episode.scenes.get(name)
        others = [*option.about, *["break into"] * option.id.startswith("break-in:")]
        if part and (option.id.startswith(PICK) or option.group in ("leads", "back")):
            others += [self.turn.title(part), *part.fields.get("aka", ())]
        for person in self.people:
            if person.label in others:
                others += person.other_names[: None if option.group == "talk" else -1]
        return Thing(Meaning(option, Move(option.id)), option.label, tuple(others))


_NEVER_SUGGESTED = (BACK.id, "let-go")


def decide(found: Found[Meaning], question: str = "Which do you mean?") -> Parsed | None:
    """The move if there is no doubt of it, and otherwise a question. A risk is always asked."""
    values = [m for m in found.values if not m.option.id.startswith(FOLD)] or found.values
    if not values:
        return None
    if len(values) == 1 and found.doubt < GUESS and not values[0].option.risk:
        return values[0].move
    return Query(question if len(values) > 1 else "Do you mean this?", values[:MOST_ASKED])


def best(readings: Sequence[Found[Meaning]]) -> Found[Meaning]:
    """Of several ways to split a line, the one that leaves the least doubt."""
    nothing = Found[Meaning]([], GUESS)
    return min(readings, key=lambda f: (not f.values, f.doubt, len(f.values)), default=nothing)
