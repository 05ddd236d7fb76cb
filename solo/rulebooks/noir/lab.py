"""A laboratory that knows only what 1935 knew."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, NamedTuple, Self

from msgspec import field

from solo.engine.offers import Offer
from solo.engine.passages import run
from solo.engine.picture import Picture
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.scene import Scene, pocket
from solo.rulebooks.noir.tally import NoirTurn, pay
from solo.rulebooks.scenes import OUTCOME, action, conclude
from solo.script.fields import Field, Fields

FEE, MINUTES = 2, 30


class Test(NamedTuple):
    label: str
    limit: str


TESTS = {
    "bullet": Test("Weigh the bullet", "A bullet gives its caliber, but never which gun fired it."),
    "cartridge": Test("Match the cartridge", "A spent case can be matched to a gun that you have."),
    "burns": Test("Read the powder burns", "Burns tell a contact shot from a near or a far one."),
    "blood": Test("Type the blood", "Blood is A, B, AB or O. It can clear you, but not convict."),
    "prints": Test(
        "Dust for prints", "Powder lifts nothing from wood or cloth, and the registry takes weeks."
    ),
    "teeth": Test("Check the dental chart", "Teeth back up a name, but cannot prove it alone."),
    "photograph": Test("Blow up the photograph", "A darkroom brings out only what the lens saw."),
}
_ROUTINE = ("blood", "prints")


class Lab(Scene, kw_only=True):
    FIELDS: ClassVar[Fields] = {
        "expert": Field("person", required=True),
        **dict.fromkeys(TESTS, Field("passage")),
        "done": OUTCOME,
    }
    FOE: ClassVar[str] = "expert"
    MOMENT: ClassVar[str] = "indoors"

    who: str
    botched: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        return cls(who=turn.scene["expert"])

    def begin(self, turn: NoirTurn) -> None:
        self._carry_on(turn)

    def moves(self, turn: NoirTurn) -> Iterator[Offer]:
        for test in self._waiting(turn):
            label, act = TESTS[test].label, partial(self._buy, turn, test)
            yield action(turn, test, label, act, MINUTES, 1.0, "A report", f"${FEE}")
            if test not in self.botched:
                own = f"{label} yourself"
                yield self.gamble(turn, f"{test}~self", own, aim(turn, "smarts"), MINUTES, "free")
        yield action(turn, "stop", "Get your hat", partial(conclude, turn, self.who, "done"))

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        test = move.partition("~")[0]
        if aim.successes(total):
            self._report(turn, test)
        else:
            self.botched.append(test)
            turn.say(turn.flavor("botched tests", foe=turn.short(self.who)))

    def picture(self, turn: NoirTurn) -> Picture:
        return Picture("The lab", (pocket(turn),), caption=self.doing)

    def _waiting(self, turn: NoirTurn) -> list[str]:
        tests = [test for test in TESTS if turn.scene[test]] or _ROUTINE
        return [test for test in tests if f"{turn.state.at}/{test}" not in turn.tally.tested]

    def _buy(self, turn: NoirTurn, test: str) -> None:
        pay(turn, FEE)
        self._report(turn, test)

    def _report(self, turn: NoirTurn, test: str) -> None:
        turn.tally.tested.append(f"{turn.state.at}/{test}")
        turn.explain(f"{test.capitalize()}, in 1935", TESTS[test].limit)
        if turn.scene[test]:
            run(turn, turn.scene[test])
        else:
            turn.say(turn.flavor("empty reports", foe=turn.short(self.who)))
        if turn.contest is self and not turn.next:
            self._carry_on(turn)

    def _carry_on(self, turn: NoirTurn) -> None:
        if self._waiting(turn):
            self.doing = turn.flavor("experts", foe=turn.short(self.who))
        else:
            conclude(turn, self.who, "done")
