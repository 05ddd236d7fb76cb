"""A laboratory that knows only what 1935 knew."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Annotated, NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from solo.engine.api import AnyOffer, Course, Picture, Tactic, conclude, giving_up, run, tactic
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.scene import Scene, pocket
from solo.rulebooks.noir.tally import NoirTurn, pay
from solo.script.parts import ContestScene, Ids, Outcome, Told, against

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


class LabScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("expert")] = ()
    bullet: Told = ()
    cartridge: Told = ()
    burns: Told = ()
    blood: Told = ()
    prints: Told = ()
    teeth: Told = ()
    photograph: Told = ()
    done: Outcome = ()


class Lab(Scene, kw_only=True):
    SCENE = LabScene
    MOMENT = "indoors"

    who: str
    botched: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        return cls(who=turn.scene.foes[0])

    @classmethod
    def approaches(cls, turn: NoirTurn) -> list[list[Course]]:
        written = [test for test in TESTS if test in turn.scene.passages()]
        orders = (each for n in range(len(written) + 1) for each in combinations(written, n))
        return [[Course("done", MINUTES * len(tests), tests)] for tests in orders]

    def begin(self, turn: NoirTurn) -> None:
        self._carry_on(turn)

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        for test in self._waiting(turn):
            label, act = TESTS[test].label, partial(self._buy, turn, test)
            yield tactic(turn, test, label, act, MINUTES, 1.0, "A report", f"${FEE}")
            if test not in self.botched:
                own = self.gamble(
                    turn, test, f"{label} yourself", aim(turn, "smarts"), MINUTES, "free"
                )
                yield replace(own, action=Tactic(test, way="self"))
        yield giving_up(tactic(turn, "stop", "Get your hat", partial(conclude, turn, "done")))

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        if aim.successes(total):
            self._report(turn, move)
        else:
            self.botched.append(move)
            turn.tell("botched tests")

    def picture(self, turn: NoirTurn) -> Picture:
        return Picture("The lab", (pocket(turn),), caption=self.doing)

    def _waiting(self, turn: NoirTurn) -> list[str]:
        tests = [test for test in TESTS if test in turn.scene.passages()] or _ROUTINE
        return [test for test in tests if f"{turn.scene.id}/{test}" not in turn.tally.tested]

    def _buy(self, turn: NoirTurn, test: str) -> None:
        pay(turn, FEE)
        self._report(turn, test)

    def _report(self, turn: NoirTurn, test: str) -> None:
        turn.tally.tested.append(f"{turn.scene.id}/{test}")
        turn.explain(f"{test.capitalize()}, in 1935", TESTS[test].limit)
        if report := turn.scene.passages().get(test):
            run(turn, report)
        else:
            turn.tell("empty reports")
        if turn.still_in(self):
            self._carry_on(turn)

    def _carry_on(self, turn: NoirTurn) -> None:
        if self._waiting(turn):
            self.doing = turn.flavor("experts")
        else:
            conclude(turn, "done")
