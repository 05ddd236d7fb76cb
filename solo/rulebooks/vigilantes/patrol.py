"""A night on the rooftops, looking for somebody in a city that keeps needing to be saved."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Self

from solo.engine.api import (
    AnyOffer,
    Contest,
    Gauge,
    Picture,
    Tactic,
    bring_forward,
    finish,
    gamble_by,
    pass_time,
    stock_ending,
    tactic,
)
from solo.rulebooks.vigilantes import checks, tally
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.script.fields import number_from
from solo.script.parts import ContestScene, Ids, Outcome, against

TRAIL = 3
HELP_MINUTES, HUNT_MINUTES, RIDE_MINUTES = 10, 5, 15
HUNT_POINTS, HUNT_GAIN = -4, 2
FOR_A_RESCUE, FOR_REFUSING = 50, 100
KNOCK = 3


class PatrolScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("target")] = ()
    sweeps: Annotated[int, number_from(2, 6)] = 4
    found: Outcome = ()
    missed: Outcome = ()


class Patrol(Contest[HeroTurn]):
    SCENE = PatrolScene
    MOMENT = "stakeout"
    LONGEST = 45

    left: int
    trail: int = 0
    # The trouble in hand: what it takes, then its row of the oracle's table.
    trait: str = ""
    trouble: tuple[str, ...] = ()
    # "", then "offered" after the first rescue, then "settled".
    reward: str = ""

    @classmethod
    def open(cls, turn: HeroTurn) -> Self:
        return cls(
            turn.scene_as(PatrolScene).sweeps, reward="settled" if turn.sheet.employed else ""
        )

    def begin(self, turn: HeroTurn) -> None:
        turn.tally.patrols += 1
        turn.explain(
            "Patrols",
            f"Build the trail to {TRAIL} before your sweeps run out. People you save tell you "
            "what they saw. Hunting alone is quicker, and chancier.",
        )
        self._sweep(turn)

    def takes_choices(self) -> bool:
        return self.reward != "offered"

    def picture(self, turn: HeroTurn) -> Picture:
        name = turn.short(turn.scene.foes[0])
        gauges = (
            Gauge("Trail", self.trail, TRAIL, goal=True),
            Gauge("Sweeps left", self.left, turn.scene_as(PatrolScene).sweeps),
        )
        where = ("could be anywhere", "has been this way", "is close by", "is in sight")[self.trail]
        return Picture("Patrol", gauges, caption=f"{name} {where}.")

    def offers(self, turn: HeroTurn) -> Iterable[AnyOffer]:
        return self._rewards(turn) if self.reward == "offered" else self._choices(turn)

    def _choices(self, turn: HeroTurn) -> Iterator[AnyOffer]:
        label, note = self.trouble[1], f"trail +1 and experience, or {KNOCK} damage"
        plain, helped = checks.plain_way(turn, self.trait), partial(self._helped, turn)
        yield gamble_by(turn, "help", label, plain, helped, HELP_MINUTES, note)
        if way := checks.powered_way(turn, self.trait):
            action, label = Tactic("help", way=way.id), f"{label}: {way.label}"
            yield gamble_by(turn, action, label, way, helped, HELP_MINUTES, "the same")
        way, hunted = (
            checks.plain_way(turn, "intelligence", HUNT_POINTS),
            partial(self._hunted, turn),
        )
        label, note = "Leave it to the police, and hunt", f"trail +{HUNT_GAIN}"
        yield gamble_by(turn, "hunt", label, way, hunted, HUNT_MINUTES, note)
        yield tactic(turn, "go-home", "Call it a night", partial(self._end, turn, "missed"))

    def _rewards(self, turn: HeroTurn) -> Iterator[AnyOffer]:
        note = f"experience +{FOR_REFUSING}"
        yield tactic(
            turn, "refuse", "Refuse the reward", partial(self._settle, turn, False), note=note
        )
        note = f"cab fare: saves {RIDE_MINUTES} min"
        yield tactic(turn, "take", "Take the reward", partial(self._settle, turn, True), note=note)

    def _sweep(self, turn: HeroTurn) -> None:
        if self.trail >= TRAIL:
            self._end(turn, "found")
        elif self.trail + HUNT_GAIN * self.left < TRAIL:
            self._end(turn, "missed")
        else:
            self.trait = turn.chance.pick([t for t in CHARACTERISTICS if t != self.trait])
            self.trouble = turn.row(f"trouble for {self.trait}")
            turn.say(self.trouble[0])

    def _helped(self, turn: HeroTurn, success: bool) -> None:
        self.left -= 1
        turn.say(self.trouble[2 if success else 3])
        if not success:
            tally.knock(turn, KNOCK)
        else:
            self.trail += 1
            turn.tell("sightings")
            tally.earn(turn, FOR_A_RESCUE)
            if not self.reward and turn.has_clock:
                self.reward = "offered"
                turn.tell("rewards")
                return
        self._sweep(turn)

    def _hunted(self, turn: HeroTurn, success: bool) -> None:
        self.left -= 1
        self.trail = min(TRAIL, self.trail + (HUNT_GAIN if success else 0))
        turn.tell("hunts", success)
        self._sweep(turn)

    def _settle(self, turn: HeroTurn, taken: bool) -> None:
        self.reward = "settled"
        if taken:
            pass_time(turn, -RIDE_MINUTES)
        else:
            tally.earn(turn, FOR_REFUSING)
        self._sweep(turn)

    def _end(self, turn: HeroTurn, outcome: str) -> None:
        if stock_ending(turn, outcome) and outcome == "found":
            bring_forward(turn)
        finish(turn, outcome)
