"""Hitting the books: Investigation, paid for in hours, while the office is open."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec.structs import replace

from solo.dice.roller import Roller
from solo.engine.api import AnyOffer, Course, Gauge, Picture, conclude, tactic
from solo.rulebooks.noir.inquiry import Inquiry
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about, pay
from solo.script.parts import ContestScene, Ids, Outcome, YesNo, against
from solo.text import counted, span

OPENS, CLOSES, DAY = 9 * 60, 17 * 60, 24 * 60
STEP = 10
WATCHMAN = 5
# For a failure, a success and a raise: the dice of hours, and the dollars to each pip of a d4.
PRICES = (((8, 8), 5), ((10,), 1), ((6,), 0))


def hours_and_fees(dice: Roller, successes: int) -> tuple[int, int]:
    hours, rate = PRICES[successes]
    return sum(map(dice.die, hours)), rate and rate * dice.die(4)


class ResearchScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("clerk")] = ()
    office: YesNo = True
    found: Outcome = ()
    dropped: Outcome = ()


class Research(Inquiry, kw_only=True):
    SCENE = ResearchScene
    MOMENT = "indoors"
    KIND = "research"
    SKILL = "investigation"
    MINUTES = 0
    WORDS: ClassVar[tuple[str, str, str]] = (
        "Hit the books",
        "Tip {}, and hit the books",
        "1d10 hours, or 2d8 if you fail",
    )

    # Minutes of reading still to do, once the roll is made.
    left: int = 0
    after_hours: bool = False
    thrown_out: bool = False

    @classmethod
    def approaches(cls, turn: NoirTurn) -> list[list[Course]]:
        reading = sum(PRICES[0][0]) * 60
        nights = 2 * (DAY - CLOSES + OPENS) if turn.scene_as(ResearchScene).office else 0
        return [[Course("dropped", 0)], [Course("found", reading + nights)]]

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Hitting the books",
            "You always find it in the end, and the roll sets the hours and the fees. A raise "
            "takes 1d6 hours, and is free. Offices are open from nine to five.",
        )
        self._look_up(turn)

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        if not self._shut(turn):
            yield from super().moves(turn)
            return
        if turn.tally.cash >= WATCHMAN:
            act, note = partial(self._square, turn), f"${WATCHMAN}"
            yield tactic(turn, "watchman", "Square the night watchman", act, 0, 1.0, "Stay", note)
        if not self.thrown_out:
            skill, label = (
                ("stealth", "Hide in the stacks")
                if self.left
                else ("lockpicking", "Try the side door")
            )
            yield self.gamble(turn, "sneak", label, aim(turn, skill), risk="1 notoriety if caught")
        wait, time_left = (OPENS - turn.minute_of_day) % DAY, turn.minutes_left
        if time_left is None or wait < time_left:
            # The night goes by the wall clock, however the episode's own is paced.
            night = tactic(turn, "morning", "Come back at nine", partial(self._sleep, turn))
            yield replace(night, minutes=wait if time_left else 0)
        yield self.giving_up(turn)

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        if move != "sneak":
            super().settle(turn, move, aim, total)
            return
        self.after_hours = aim.successes(total) > 0
        turn.tell(f"after hours by {aim.trait}", self.after_hours)
        if not self.after_hours:
            self.thrown_out = True
            get_talked_about(turn, 1)
        self._carry_on(turn)

    def price(self, turn: NoirTurn, successes: int) -> None:
        hours, fees = hours_and_fees(turn.chance, successes)
        self.left = hours * 60
        turn.emit("change", f"It is {counted(hours, 'hour')} of reading.")
        pay(turn, fees)
        self._carry_on(turn)

    def picture(self, turn: NoirTurn) -> Picture:
        gauges = [Gauge("Still to read", note=span(self.left))] if self.left else []
        if turn.scene_as(ResearchScene).office and not self.after_hours:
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
            conclude(turn, "found")
        elif turn.minutes_left == 0:
            conclude(turn, "dropped")
        else:
            self._look_up(turn)

    def _look_up(self, turn: NoirTurn) -> None:
        table = "shut offices" if self._shut(turn) else "clerks"
        self.doing = turn.flavor(table)

    def _square(self, turn: NoirTurn) -> None:
        pay(turn, WATCHMAN)
        self.after_hours = True
        self._carry_on(turn)

    def _sleep(self, turn: NoirTurn) -> None:
        turn.tell("nights")
        while self._shut(turn):
            turn.spend(STEP)
        self.thrown_out = False
        self._carry_on(turn)

    def _shut(self, turn: NoirTurn) -> bool:
        # Somebody who has been let in to make the roll is not put out before making it.
        if (
            self.after_hours
            or not turn.scene_as(ResearchScene).office
            or (self.chatted and not self.left)
        ):
            return False
        return not OPENS <= turn.minute_of_day < CLOSES
