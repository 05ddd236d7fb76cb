"""Hitting the books: Investigation, paid for in hours, while the office is open."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from solo.dice.roller import Roller
from solo.engine.clock import span
from solo.engine.offers import Offer, Option
from solo.engine.picture import Gauge, Picture
from solo.rulebooks.noir.inquiry import Inquiry
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about, pay
from solo.rulebooks.scenes import OUTCOME, action, conclude, either
from solo.script.fields import Field, Fields
from solo.text import counted

OPENS, CLOSES, DAY = 9 * 60, 17 * 60, 24 * 60
STEP = 10
WATCHMAN = 5
# For a failure, a success and a raise: the dice of hours, and the dollars to each pip of a d4.
PRICES = (((8, 8), 5), ((10,), 1), ((6,), 0))


def hours_and_fees(dice: Roller, successes: int) -> tuple[int, int]:
    hours, rate = PRICES[successes]
    return sum(map(dice.die, hours)), rate and rate * dice.die(4)


class Research(Inquiry, kw_only=True):
    FIELDS: ClassVar[Fields] = {
        "clerk": Field("person", required=True),
        "office": Field("yesno", True),
        "found": OUTCOME,
        "dropped": OUTCOME,
    }
    FOE: ClassVar[str] = "clerk"
    MOMENT: ClassVar[str] = "indoors"
    KIND: ClassVar[str] = "research"
    SKILL: ClassVar[str] = "investigation"
    MINUTES: ClassVar[int] = 0
    WORDS: ClassVar[tuple[str, str, str]] = (
        "Hit the books",
        "Tip {}, and hit the books",
        "1d10 hours, or 2d8 if you fail",
    )

    # Minutes of reading still to do, once the roll is made.
    left: int = 0
    after_hours: bool = False
    thrown_out: bool = False

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Hitting the books",
            "You always find it in the end, and the roll sets the hours and the fees. A raise "
            "takes 1d6 hours, and is free. Offices are open from nine to five.",
        )
        self._look_up(turn)

    def moves(self, turn: NoirTurn) -> Iterator[Offer]:
        if not self._shut(turn):
            yield from super().moves(turn)
            return
        if turn.tally.cash >= WATCHMAN:
            act, note = partial(self._square, turn), f"${WATCHMAN}"
            yield action(turn, "watchman", "Square the night watchman", act, 0, 1.0, "Stay", note)
        if not self.thrown_out:
            skill, label = (
                ("stealth", "Hide in the stacks")
                if self.left
                else ("lockpicking", "Try the side door")
            )
            yield self.gamble(turn, "sneak", label, aim(turn, skill), risk="1 notoriety if caught")
        wait, time_left = (OPENS - self._now(turn)) % DAY, turn.minutes_left
        if time_left is None or wait < time_left:
            option = Option(
                "morning", "Come back at nine", minutes=wait * bool(time_left), group="here"
            )
            yield Offer(option, partial(self._sleep, turn))
        yield self.giving_up(turn)

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        if move != "sneak":
            super().settle(turn, move, aim, total)
            return
        self.after_hours = aim.successes(total) > 0
        either(turn, f"after hours by {aim.trait}", self.after_hours)
        if not self.after_hours:
            self.thrown_out = True
            get_talked_about(turn, 1)
        self._carry_on(turn)

    def price(self, turn: NoirTurn, successes: int) -> None:
        hours, fees = hours_and_fees(turn.dice, successes)
        self.left = hours * 60
        turn.emit("change", f"It is {counted(hours, 'hour')} of reading.")
        pay(turn, fees)
        self._carry_on(turn)

    def picture(self, turn: NoirTurn) -> Picture:
        gauges = [Gauge("Still to read", note=span(self.left))] * bool(self.left)
        if turn.scene["office"] and not self.after_hours:
            gauges.append(
                Gauge("Office", note="shut" if self._shut(turn) else "open until 5:00 pm")
            )
        return Picture("Hitting the books", tuple(gauges), caption=self.doing)

    def _carry_on(self, turn: NoirTurn) -> None:
        reading = self.left > 0
        while self.left and not self._shut(turn) and turn.minutes_left != 0:
            turn.spend(STEP)
            self.left -= STEP
        if reading and not self.left:
            turn.emit("change", f"It is {turn.time} when you find it.")
            conclude(turn, self.who, "found")
        elif turn.minutes_left == 0:
            conclude(turn, self.who, "dropped")
        else:
            self._look_up(turn)

    def _look_up(self, turn: NoirTurn) -> None:
        table = "shut offices" if self._shut(turn) else "clerks"
        self.doing = turn.flavor(table, foe=turn.short(self.who))

    def _square(self, turn: NoirTurn) -> None:
        pay(turn, WATCHMAN)
        self.after_hours = True
        self._carry_on(turn)

    def _sleep(self, turn: NoirTurn) -> None:
        turn.say(turn.flavor("nights"))
        while self._shut(turn):
            turn.spend(STEP)
        self.thrown_out = False
        self._carry_on(turn)

    def _now(self, turn: NoirTurn) -> int:
        return (turn.episode.clock + turn.state.now) % DAY

    def _shut(self, turn: NoirTurn) -> bool:
        # Somebody who has been let in to make the roll is not put out before making it.
        if self.after_hours or not turn.scene["office"] or (self.chatted and not self.left):
            return False
        return not OPENS <= self._now(turn) < CLOSES
