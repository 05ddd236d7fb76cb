"""A night on the rooftops, looking for somebody in a city that keeps needing to be saved."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, Self

from solo.engine import tips
from solo.engine.offers import Offer
from solo.engine.passages import finish, pass_time
from solo.engine.picture import Gauge, Picture
from solo.engine.rulebook import Contest, Way
from solo.engine.turn import Turn
from solo.rulebooks.scenes import OUTCOME, action, either
from solo.rulebooks.vigilantes import checks, tally
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.script.fields import Field, Fields

TRAIL = 3
HELP_MINUTES, HUNT_MINUTES, RIDE_MINUTES = 10, 5, 15
HUNT_POINTS, HUNT_GAIN = -4, 2
FOR_A_RESCUE, FOR_REFUSING = 50, 100
KNOCK = 3


class Patrol(Contest):
    FIELDS: ClassVar[Fields] = {
        "target": Field("person", required=True),
        "sweeps": Field("number", 4, low=2, high=6),
        "found": OUTCOME,
        "missed": OUTCOME,
    }
    FOE: ClassVar[str] = "target"
    MOMENT: ClassVar[str] = "stakeout"

    left: int
    trail: int = 0
    # The trouble in hand: what it takes, then its row of the oracle's table.
    trait: str = ""
    trouble: tuple[str, ...] = ()
    # "", then "offered" after the first rescue, then "settled".
    reward: str = ""

    @classmethod
    def open(cls, turn: Turn[Any, Any]) -> Self:
        return cls(turn.scene["sweeps"], reward="settled" * turn.sheet.employed)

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
        name = turn.short(turn.scene["target"])
        gauges = (
            Gauge("Trail", self.trail, TRAIL),
            Gauge("Sweeps left", self.left, turn.scene["sweeps"]),
        )
        where = ("could be anywhere", "has been this way", "is close by", "is in sight")[self.trail]
        return Picture("Patrol", gauges, caption=f"{name} {where}.")

    def offers(self, turn: HeroTurn) -> Iterable[Offer]:
        return self._rewards(turn) if self.reward == "offered" else self._choices(turn)

    def _choices(self, turn: HeroTurn) -> Iterator[Offer]:
        def gamble(
            name: str,
            label: str,
            way: Way,
            then: Callable[[HeroTurn, bool], None],
            minutes: int,
            note: str,
        ) -> Offer:
            note = ", ".join(filter(None, (note, way.note)))
            return action(
                turn,
                name,
                label,
                lambda: then(turn, way.roll()),
                minutes,
                way.odds,
                way.trait,
                note,
            )

        label, note = self.trouble[1], f"trail +1 and experience, or {KNOCK} damage"
        yield gamble(
            "help", label, checks.plain_way(turn, self.trait), self._helped, HELP_MINUTES, note
        )
        if way := checks.powered_way(turn, self.trait):
            yield gamble(
                "help~power", f"{label}: {way.label}", way, self._helped, HELP_MINUTES, "the same"
            )
        way = checks.plain_way(turn, "intelligence", HUNT_POINTS)
        label = "Leave it to the police, and hunt"
        yield gamble("hunt", label, way, self._hunted, HUNT_MINUTES, f"trail +{HUNT_GAIN}")
        yield action(turn, "go-home", "Call it a night", partial(self._end, turn, "missed"))

    def _rewards(self, turn: HeroTurn) -> Iterator[Offer]:
        note = f"experience +{FOR_REFUSING}"
        yield action(
            turn, "refuse", "Refuse the reward", partial(self._settle, turn, False), note=note
        )
        note = f"cab fare: saves {RIDE_MINUTES} min"
        yield action(turn, "take", "Take the reward", partial(self._settle, turn, True), note=note)

    def _sweep(self, turn: HeroTurn) -> None:
        if self.trail >= TRAIL:
            self._end(turn, "found")
        elif self.trail + HUNT_GAIN * self.left < TRAIL:
            self._end(turn, "missed")
        else:
            self.trait = turn.dice.pick([t for t in CHARACTERISTICS if t != self.trait])
            self.trouble = turn.row(f"trouble for {self.trait}")
            turn.say(self.trouble[0])

    def _helped(self, turn: HeroTurn, success: bool) -> None:
        self.left -= 1
        turn.say(self.trouble[2 if success else 3])
        if not success:
            tally.knock(turn, KNOCK)
        else:
            self.trail += 1
            turn.say(turn.flavor("sightings", foe=turn.short(turn.scene["target"])))
            tally.earn(turn, FOR_A_RESCUE)
            if not self.reward and turn.episode.deadline:
                self.reward = "offered"
                turn.say(turn.flavor("rewards"))
                return
        self._sweep(turn)

    def _hunted(self, turn: HeroTurn, success: bool) -> None:
        self.left -= 1
        self.trail = min(TRAIL, self.trail + HUNT_GAIN * success)
        either(turn, "hunts", success, foe=turn.short(turn.scene["target"]))
        self._sweep(turn)

    def _settle(self, turn: HeroTurn, taken: bool) -> None:
        self.reward = "settled"
        if taken:
            pass_time(turn, -RIDE_MINUTES)
        else:
            tally.earn(turn, FOR_REFUSING)
        self._sweep(turn)

    def _end(self, turn: HeroTurn, outcome: str) -> None:
        if not turn.scene[outcome]:
            turn.say(turn.flavor(f"patrol ends {outcome}", foe=turn.short(turn.scene["target"])))
            if outcome == "found":
                tips.bring_forward(turn)
        finish(turn, outcome)
