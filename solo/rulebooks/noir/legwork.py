"""Legwork: Streetwise, paid for in dollars and bruises."""

from typing import Annotated, ClassVar

from solo.engine.api import Course, Picture, conclude
from solo.rulebooks.noir.inquiry import CHAT_MINUTES, Inquiry
from solo.rulebooks.noir.scene import pocket
from solo.rulebooks.noir.tally import NoirTurn, bruise, pay
from solo.script.parts import ContestScene, Ids, Outcome, against

BRIBES = 5


class LegworkScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("contact")] = ()
    found: Outcome = ()
    dropped: Outcome = ()


class Legwork(Inquiry, kw_only=True):
    SCENE = LegworkScene
    MOMENT = "street"
    KIND = "legwork"
    SKILL = "streetwise"
    MINUTES = 30
    WORDS: ClassVar[tuple[str, str, str]] = (
        "Ask around",
        "Stand {} a drink, and ask around",
        "$5 to $20 unless you raise",
    )

    @classmethod
    def approaches(cls, turn: NoirTurn) -> list[list[Course]]:
        return [[Course("found", cls.MINUTES + CHAT_MINUTES)], [Course("dropped", 0)]]

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Legwork",
            "You always get your answer. A raise gets it free, a success costs $5 to $20 in "
            "bribes, and a failure costs that and a beating.",
        )
        self.doing = turn.flavor("street contacts")

    def price(self, turn: NoirTurn, successes: int) -> None:
        if successes < 2:
            pay(turn, BRIBES * turn.chance.die(4))
        if not successes:
            bruise(turn)
        conclude(turn, "found")

    def picture(self, turn: NoirTurn) -> Picture:
        return Picture("Legwork", (pocket(turn),), caption=self.doing)
