"""What every page draws on: one cut as the game deals it, and a number for each of its parts."""

from collections.abc import Iterable
from html import escape
from typing import Any

from solo.case import solver
from solo.engine.chance import dealt
from solo.engine.game import Game
from solo.engine.loop import blank_state
from solo.engine.turn import AnyTurn, Turn
from solo.pack.tags import tag
from solo.script.parts import AnyScene, Claim, Deduction, Part, Person, Statement
from solo.script.steps import steps_in
from solo.text import DAY, listed, span, time_of_day
from solo.workbench.maps import Map


class Binder:
    """Whatever the players will see is numbered by a shuffle, and all else in the file's order."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.episode, self.case = game, game.episode, game.episode.case
        self.map = Map(game.episode, game.rulebook)
        self.opening = self.new_turn()
        entries = self.map.entries.values()
        self.deductions = [part for part in entries if isinstance(part, Deduction)]
        self.lies = [part for part in entries if isinstance(part, Claim) and self.map.answers(part)]
        self.mistaken = solver.fallen_with(self.case, [lie.id for lie in self.lies])

        dice = dealt(game.seed, f"numbers of {self.episode.title}")
        self.cards = dice.shuffled([e for e in entries if not isinstance(e, Deduction | Statement)])
        asked = (self.case.deductions[part.id].inquiry for part in self.deductions)
        self.inquiries = dice.shuffled(list(dict.fromkeys(filter(None, asked))))
        self.challenges = list(self.episode.challenges.values())

        # The paragraphs that the players get in print, and the dice for slots in all the others.
        self.on_cards = {
            id(step) for part in (*entries, *self.challenges) for step in steps_in(part.body)
        }
        self.dice, self.rows_used = dealt(game.seed, "prose"), dict[str, list[int]]()

        self._numbers: dict[int, str] = {}
        self._number("", self.cards)
        self._number("D", self.deductions)
        self._number("C", self.challenges)
        self._number("S", self.map.scenes.values())
        self._number("P", self.episode.cast.values())
        for card in self.cards:
            statements = self.case.accounts.get(card.id, ())
            self._number(f"{self.number(card)}.", (self.episode.entries[s] for s in statements))

    def new_turn(self) -> AnyTurn:
        """The game before its first scene, when the players know nothing."""
        state = blank_state(self.game)
        state.story.at = self.episode.start
        return Turn(self.game, state)

    def _number(self, prefix: str, parts: Iterable[Part]) -> None:
        self._numbers |= {id(part): f"{prefix}{n}" for n, part in enumerate(parts, 1)}

    def number(self, part: Part) -> str:
        """Empty for a part that never comes into play."""
        return self._numbers.get(id(part), "")

    def question_number(self, inquiry: str) -> str:
        return f"Q{self.inquiries.index(inquiry) + 1}"

    def title(self, part: Part) -> str:
        if isinstance(part, Statement):
            return f"“{part.name}”"
        return self.opening.title(part) if isinstance(part, AnyScene | Person) else part.name

    def badge(self, part: Part) -> str:
        number = self.number(part)
        return tag("span", number, "n card-n" if number[:1].isdigit() else "n")

    def ref(self, part: Part) -> str:
        """A part's number and name, by which the GM finds it."""
        return "&nbsp;".join(filter(None, (self.badge(part), escape(self.title(part)))))

    def refs(self, parts: Iterable[Part], last: str = "and") -> str:
        return listed([self.ref(part) for part in parts], last)

    def entries(self, names: Iterable[str], last: str = "and") -> str:
        """Those of these entries that can be found in this cut."""
        return self.refs((self.map.entries[n] for n in names if n in self.map.entries), last)

    def person(self, who: str) -> str:
        return escape(self.opening.name(who))

    def answer(self, name: str) -> str:
        """A suspect, or one of the choices of a question."""
        choices = (q.choices[name] for q in self.case.questions if name in q.choices)
        return self.person(name if name in self.episode.cast else next(choices, name))

    def moment(self, minutes: int) -> str:
        """A time of day, and which day it is if the episode can last more than one."""
        clock = self.episode.clock + minutes
        long = max(minutes, self.episode.deadline) > DAY
        return time_of_day(clock) + (f" on day {clock // DAY + 1}" if long else "")

    def cost(self, minutes: int) -> str:
        return span(minutes) if minutes and self.episode.deadline else ""
