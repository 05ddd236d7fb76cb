"""Following someone, an hour to a roll."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from solo.engine.api import AnyOffer, Course, Gauge, Picture, conclude, giving_up, tactic
from solo.rulebooks.noir.dice import TARGET
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.scene import Scene, helper
from solo.rulebooks.noir.tally import NoirTurn
from solo.script.fields import number_from, one_of
from solo.script.parts import ContestScene, Ids, Outcome, against

HOUR = 60
WARY = {"no": 0, "suspects": 2, "knows": 4}
# By what the hour is like: the change to the subject's Notice, and to a guess at their route.
STRETCHES = {"crowds": (-1, -2), "empty streets": (1, -2), "errands": (0, 0)}
HANG_BACK = 2
GUESS = -2


def result(total: int, notice: int, need: int = TARGET) -> str:
    """An hour's outcome. A tie goes to the subject."""
    if total > notice:
        return "followed" if total >= need else "lost"
    return "spotted" if total >= TARGET else "made"


class TailScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("subject")] = ()
    hours: Annotated[int, number_from(1, 6)] = 2
    by: Annotated[str, one_of("foot", "car")] = "foot"
    wary: Annotated[str, one_of(*WARY)] = "no"
    followed: Outcome = ()
    lost: Outcome = ()
    spotted: Outcome = ()
    made: Outcome = ()


class Tail(Scene, kw_only=True):
    SCENE = TailScene
    MOMENT = "chase"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "spotted": ("lost",),
        "made": ("spotted", "lost"),
    }

    who: str
    wary: int
    hours: int = 0
    stretch: str = ""
    guessed: bool = False

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        return cls(who=turn.scene.foes[0], wary=WARY[turn.scene_as(TailScene).wary])

    @classmethod
    def approaches(cls, turn: NoirTurn) -> list[list[Course]]:
        minutes = turn.scene_as(TailScene).hours * HOUR
        return [[Course(end, minutes) for end in TailScene.outcomes()], [Course("lost", 0)]]

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Tailing",
            "Each hour, your Stealth must reach 4 and beat their Notice. Under 4, you lose them. "
            "Fail to beat them, and you are spotted. Fail at both, and they know your face.",
        )
        self._next_hour(turn)

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        name, (exposure, guess) = turn.short(self.who), STRETCHES[self.stretch]
        eyes = turn.stats(self.who).pool("alertness").plus(self.wary)
        skills = ("stealth", "driving") if turn.scene_as(TailScene).by == "car" else ("stealth",)
        close = aim(turn, min(skills, key=turn.sheet.dice.__getitem__), 0, eyes.plus(exposure))
        yield self.gamble(turn, "close", f"Stay close to {name}", close, HOUR)
        far = replace(close, need=TARGET + 1, against=eyes.plus(-HANG_BACK))
        yield self.gamble(
            turn, "back", "Hang well back", far, HOUR, "harder to spot, easier to lose"
        )
        if second := helper(turn):
            risk = "your helper is spotted on double 1s"
            yield self.together(turn, "team", f"Trade off with {second}", close, HOUR, risk)
        if not self.guessed:
            label, note = (
                "Guess the next stop, and get there first",
                "once only: you cannot be seen",
            )
            yield self.gamble(
                turn, "guess", label, aim(turn, "streetwise", GUESS + guess), HOUR, note
            )
        yield giving_up(tactic(turn, "stop", f"Let {name} go", partial(conclude, turn, "lost")))

    def helper_blunders(self, turn: NoirTurn) -> None:
        self.wary = max(self.wary, WARY["knows"])
        turn.tell("blown helpers")

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        self.guessed |= move == "guess"
        hour = result(total, total - 1 if aim.opposing is None else aim.opposing, aim.need)
        self.hours += 1
        if hour != "followed" or self.hours == turn.scene_as(TailScene).hours:
            conclude(turn, hour)
        else:
            table = "good guesses" if move == "guess" else "hours on a tail"
            turn.tell(table)
            self._next_hour(turn)

    def picture(self, turn: NoirTurn) -> Picture:
        mind = {0: "suspects nothing", 2: "suspects a tail", 4: "knows there is a tail"}[self.wary]
        gauges = (
            Gauge("Hour", self.hours + 1, turn.scene_as(TailScene).hours),
            Gauge(turn.short(self.who), note=mind),
        )
        return Picture("Tail", gauges, caption=self.doing)

    def _next_hour(self, turn: NoirTurn) -> None:
        self.stretch = turn.chance.stream("foes").pick([s for s in STRETCHES if s != self.stretch])
        self.doing = turn.flavor(f"tailing through {self.stretch}")
