"""Any rulebook, as the search plays it: a roll goes either way, and a contest takes any course."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, Self

from msgspec import defstruct

from solo.engine.api import evidence_on_the_table, tactic
from solo.engine.late_clues import SAVED_INSTEAD
from solo.engine.offers import AnyOffer
from solo.engine.passages import finish, hear_of, run, standing_in
from solo.engine.rulebook import PLAIN, Contest, Course, Rulebook, Way
from solo.script.fields import spoken
from solo.script.parts import ContestScene
from solo.script.steps import Check, Do
from solo.workbench.search.probe import Cost, Probe
from solo.workbench.search.skeleton import HURRY, LINGER, SPEND


def standing_in_for(book: Rulebook[Any, Any]) -> Rulebook[Any, Any]:
    contests = {kind: _bout(real) for kind, real in book.contests.items()}
    rules: Rulebook[Any, Any] = type("StandIn", (_Rules, type(book)), {"contests": contests})()
    return rules


class _Rules(Rulebook[Any, Probe]):
    def ways(self, turn: Probe, check: Check) -> Iterable[Way]:
        return (_either_way(turn, spoken(check.trait)),)

    def notice(self, turn: Probe, searching: bool) -> Way:
        return _either_way(turn, "the roll to notice")

    def second_chances(self, turn: Probe, check: Check, failed: str) -> Iterable[Way]:
        return ()

    def errands(self, turn: Probe) -> Iterable[AnyOffer]:
        return ()

    def broken_lie(self, turn: Probe) -> None:
        return

    def time_passes(self, turn: Probe, minutes: int) -> None:
        return

    def effect(self, turn: Probe, step: Do) -> None:
        if step.verb == SPEND:
            turn.costs.append(Cost(step.number, step.line, "this"))
            turn.spend(step.number)
        elif step.verb == LINGER:
            turn.linger(step.number, step.line, f"this {spoken(step.name)}")
        elif step.verb == HURRY:
            turn.doubt.credit += SAVED_INSTEAD if turn.terms.drifts else 0
        else:
            super().effect(turn, step)


def _either_way(turn: Probe, what: str) -> Way:
    return Way(PLAIN, "", what, 0.5, partial(turn.goes_well, what))


class Bout(Contest[Probe]):
    """Each approach is a tactic, named by its number."""

    REAL: ClassVar[type[Contest[Any]]]

    choices: bool

    @classmethod
    def open(cls, turn: Probe) -> Self:
        # A fight can be over before the hero's first move.
        return cls(cls.MOMENT != "fight" or not turn.terms.drifts)

    def begin(self, turn: Probe) -> None:
        if not turn.terms.drifts:
            hear_of(turn, *turn.scene.foes)

    def takes_choices(self) -> bool:
        return self.choices

    def offers(self, turn: Probe) -> Iterator[AnyOffer]:
        approaches = self.REAL.approaches(turn)
        for number, courses in enumerate(approaches):
            yield tactic(turn, str(number), "", partial(self._play, turn, courses))

        def shown(*_: object) -> None:
            # Evidence that tells may end the talk.
            if turn.terms.drifts and turn.decide(2):
                self._play(turn, approaches[0])

        if self.TAKES_EVIDENCE:
            yield from evidence_on_the_table(turn, turn.scene.foes[0], shown, "", "")

    def _play(self, turn: Probe, courses: list[Course]) -> None:
        scene = turn.scene_as(ContestScene)
        course, written = courses[-1 - turn.decide(len(courses))], scene.passages()
        turn.luck.append(f'it ends in "{spoken(course.outcome)}"')
        turn.linger(course.minutes, scene.line, f"this {spoken(scene.kind)}")
        onward = None
        for key in course.before:
            run(turn, written.get(key, ()))
            if not turn.contest or (turn.next and key not in scene.outcomes()):
                return
            # An outcome on the way leads on only if the last one does not.
            onward, turn.next = turn.next or onward, None
        finish(turn, *standing_in(turn, course.outcome))
        turn.next = turn.next or onward


def _bout(real: type[Contest[Any]]) -> type[Any]:
    kept = ("SCENE", "MOMENT", "FALLS_BACK", "TAKES_EVIDENCE")
    words = {"REAL": real} | {name: getattr(real, name) for name in kept}
    return defstruct(real.__name__, (), bases=(Bout,), namespace=words)
