"""Legwork: Streetwise, paid for in dollars and bruises."""

from typing import ClassVar

from solo.engine.picture import Picture
from solo.rulebooks.noir.inquiry import Inquiry
from solo.rulebooks.noir.scene import pocket
from solo.rulebooks.noir.tally import NoirTurn, bruise, pay
from solo.rulebooks.scenes import OUTCOME, conclude
from solo.script.fields import Field, Fields

BRIBES = 5


class Legwork(Inquiry, kw_only=True):
    FIELDS: ClassVar[Fields] = {
        "contact": Field("person", required=True),
        "found": OUTCOME,
        "dropped": OUTCOME,
    }
    FOE: ClassVar[str] = "contact"
    MOMENT: ClassVar[str] = "street"
    KIND: ClassVar[str] = "legwork"
    SKILL: ClassVar[str] = "streetwise"
    MINUTES: ClassVar[int] = 30
    WORDS: ClassVar[tuple[str, str, str]] = (
        "Ask around",
        "Stand {} a drink, and ask around",
        "$5 to $20 unless you raise",
    )

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Legwork",
            "You always get your answer. A raise gets it free, a success costs $5 to $20 in "
            "bribes, and a failure costs that and a beating.",
        )
        self.doing = turn.flavor("street contacts", foe=turn.short(self.who))

    def price(self, turn: NoirTurn, successes: int) -> None:
        if successes < 2:
            pay(turn, BRIBES * turn.dice.die(4))
        if not successes:
            bruise(turn)
        conclude(turn, self.who, "found")

    def picture(self, turn: NoirTurn) -> Picture:
        return Picture("Legwork", (pocket(turn),), caption=self.doing)
