"""What legwork and research share: one roll, which money or a kind word can ease."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from solo.engine.api import AnyOffer, conclude, giving_up, sway_next_roll, tactic
from solo.rulebooks.noir.dice import RAISE, TARGET, chance
from solo.rulebooks.noir.rolls import BRIBE, BRIBE_BONUS, Aim, aim
from solo.rulebooks.noir.scene import Scene
from solo.rulebooks.noir.tally import NoirTurn, pay
from solo.text import percent

CHAT_MINUTES = 15
CHAT_BONUS = 2


class Inquiry(Scene, kw_only=True):
    """The hero always learns it in the end. The roll sets the price."""

    KIND: ClassVar[str]
    SKILL: ClassVar[str]
    MINUTES: ClassVar[int]
    # The labels of the plain roll and of the one with money down, and what is at stake.
    WORDS: ClassVar[tuple[str, str, str]]

    who: str
    chatted: bool = False

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        return cls(who=turn.scene.foes[0])

    def price(self, turn: NoirTurn, successes: int) -> None:
        raise NotImplementedError

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        name, (plain, paid, stakes) = turn.short(self.who), self.WORDS
        usual = aim(turn, self.SKILL)
        yield self.gamble(turn, "dig", plain, usual, self.MINUTES, f"{stakes}; {_raise(usual)}")
        if turn.tally.cash >= BRIBE:
            eased = aim(turn, self.SKILL, BRIBE_BONUS)
            act, note = partial(self._bribe, turn, eased), f"${BRIBE} more; {_raise(eased)}"
            yield tactic(
                turn, "bribe", paid.format(name), act, self.MINUTES, eased.odds, eased.label, note
            )
        if not self.chatted:
            skill = turn.stats(self.who).soft_spot or "persuasion"
            note, risk = f"+{CHAT_BONUS} on the roll", "-1 if it fails"
            yield self.gamble(
                turn, "chat", f"Work on {name} first", aim(turn, skill), CHAT_MINUTES, note, risk
            )
        yield self.giving_up(turn)

    def giving_up(self, turn: NoirTurn) -> AnyOffer:
        return giving_up(tactic(turn, "stop", "Let it drop", partial(conclude, turn, "dropped")))

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        count = aim.successes(total)
        if move == "chat":
            self.chatted = True
            turn.tell(f"warming up by {aim.trait}", count > 0)
            sway_next_roll(turn, CHAT_BONUS if count else -1)
        else:
            row = turn.row(f"{self.KIND} results")
            turn.say(row[min(count, 2)])
            self.price(turn, min(count, 2))

    def _bribe(self, turn: NoirTurn, eased: Aim) -> None:
        pay(turn, BRIBE)
        self.attempt(turn, "bribe", eased)


def _raise(roll: Aim) -> str:
    return f"a raise {percent(chance(roll.pool, TARGET + RAISE))}"
