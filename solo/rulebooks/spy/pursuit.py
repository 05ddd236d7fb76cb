"""What a chase and a getaway share: ranges, maneuvers, redlines and safety rolls."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar, Self

from solo.engine.api import AnyOffer, Gauge, Picture, Track, folded
from solo.rulebooks.spy.bidding import Bidding, Outlook
from solo.rulebooks.spy.rolls import Aim, aim, foe_aim, foe_roll, roll
from solo.rulebooks.spy.tables import (
    CLOSE,
    EXTREME,
    GOOD,
    HEAVY,
    LIGHT,
    MEDIUM,
    ON_FOOT,
    PLAIN_EASE,
    RANGES,
    VEHICLES,
    Vehicle,
    crash_wound,
    worsened,
)
from solo.rulebooks.spy.tally import SpyTurn, expose, set_wound
from solo.script.fields import number_from, one_of
from solo.script.parts import ContestScene, YesNo
from solo.text import percent

SHORTCUT_GAIN = 2
# When the road runs out, the pursuer wins from this range or nearer.
REACH = RANGES.index("medium")


def _crash_odds(success: float, bid: int, vehicle: Vehicle) -> float:
    """The chance of needing a safety roll, and failing it."""
    return 1 - success if bid < vehicle.redline else (1 - success) ** 2


class Road(ContestScene, frozen=True, kw_only=True):
    on_foot: YesNo = False
    ride: Annotated[str, one_of(*VEHICLES)] = ""
    range: Annotated[str, one_of(*RANGES)] = "long"
    rounds: Annotated[int, number_from(1, 8)] = 4


class Pursuit(Bidding):
    """`dented` is the EF that the foe has lost to crashes. `spare` is what the round's first move
    had left over at the end of the scale, which comes off the reply."""

    MOMENT = "chase"
    LONGEST = 10
    MINUTES = 2
    # Which way the hero wants the range to go, and the outcomes when they win and lose.
    WAY: ClassVar[int]
    WON: ClassVar[str]
    LOST: ClassVar[str]
    QUIT: ClassVar[str]

    range: int = CLOSE
    dented: int = 0
    spare: int = 0
    cut_through: bool = False

    @classmethod
    def open(cls, turn: SpyTurn) -> Self:
        return cls(turn.scene.foes[0], range=RANGES.index(turn.scene_as(Road).range))

    def begin(self, turn: SpyTurn) -> None:
        turn.explain(
            "Chases",
            "Range is close, medium, long, distant or extreme. A success gains 1, or 2 if Good or "
            "better, and 1 more if you go first. Succeed from close to catch, or from extreme to "
            "escape. A failure, or a bid under your redline (your safe limit), risks a crash.",
        )
        self.open_round(turn)

    def arena(self, turn: SpyTurn) -> str:
        return "foot" if turn.scene_as(Road).on_foot else "road"

    def desperate(self) -> bool:
        return self.range in (CLOSE, EXTREME)

    def target(self, turn: SpyTurn, bid: int, edge: int) -> Aim:
        return aim(turn, self._skill(turn), bid + edge + self._vehicle(turn, True).modifier)

    def outlook(self, turn: SpyTurn, bid: int, target: Aim) -> Outlook:
        lost = walkover = 0.0
        if bid > self.theirs:
            vehicle, theirs = self._vehicle(turn, False), self._their_aim(turn).odds
            if self.range == self._goal(False):
                lost = theirs * theirs if self.theirs < vehicle.redline else theirs
            if crash_wound(self.theirs, vehicle) == MEDIUM:
                walkover = _crash_odds(theirs, self.theirs, vehicle)
        acts = max(0, 1 - lost - walkover)
        crash = _crash_odds(target.odds, bid, self._vehicle(turn, True))
        return Outlook(acts, walkover, acts * crash)

    def terms(self, turn: SpyTurn, bid: int, harm: float) -> tuple[str, str]:
        vehicle = self._vehicle(turn, True)
        redlined = bid < vehicle.redline
        kind = "wreck" if crash_wound(bid, vehicle) == MEDIUM else "crash"
        least = 1 + (bid < self.theirs)
        # The odds alone make the safest bid look the best, though it gains the least ground.
        notes = [f"gain {least} or {least + 1}"] if self.range != self._goal(True) else []
        if redlined:
            notes.append("under your redline")
        return ", ".join(notes), f"{kind} {percent(harm)}" if harm >= 0.01 else ""

    def extras(self, turn: SpyTurn) -> Iterator[AnyOffer]:
        if not self.cut_through and self.range != self._goal(True):
            target = aim(turn, "perception", PLAIN_EASE)
            label = "Cut through the " + ("kitchens" if turn.scene_as(Road).on_foot else "market")
            note = f"once, no bid: gain {SHORTCUT_GAIN} first"
            act = partial(self._shortcut, turn, target)
            yield self.instead(turn, "shortcut", label, act, target, note, "exposure +1")
        act = partial(self.end, turn, self.LOST)
        yield folded(self.instead(turn, "give-up", self.QUIT, act))

    def play_round(self, turn: SpyTurn, bid: int, target: Aim) -> None:
        first = bid < self.theirs
        for hero in (first, not first):
            theirs = None if hero else self._their_aim(turn)
            if self._maneuver(turn, hero, self.theirs if theirs else bid, theirs or target, first):
                return
        self._next(turn)

    def picture(self, turn: SpyTurn) -> Picture:
        names = (turn.hero.name, turn.short(self.foe))
        behind, ahead = names if self.WAY < 0 else names[::-1]
        track = Track(behind, ahead, self.range + 1, len(RANGES), f"{RANGES[self.range]} range")
        gauges = (Gauge("Round", self.round, turn.scene_as(Road).rounds),)
        if self.range == self._goal(True):
            stakes = " Succeed first, and you win."
        elif self.range == self._goal(False):
            stakes = f" If {names[1]} succeeds first, you lose."
        elif self.round == turn.scene_as(Road).rounds:
            stakes = (
                f" Last round: end it at {'medium or nearer' if self.WAY < 0 else 'long or more'}."
            )
        else:
            stakes = ""
        return Picture(turn.title(turn.scene), gauges, track, self.standing(turn) + stakes)

    def _skill(self, turn: SpyTurn) -> str:
        return "evasion" if turn.scene_as(Road).on_foot else "driving"

    def _vehicle(self, turn: SpyTurn, hero: bool) -> Vehicle:
        if turn.scene_as(Road).on_foot:
            return ON_FOOT
        own = turn.scene_as(Road).ride or turn.sheet.vehicle
        return VEHICLES[own if hero else turn.stats(self.foe).vehicle]

    def _their_aim(self, turn: SpyTurn) -> Aim:
        ease = self.theirs + self._vehicle(turn, False).modifier - self.dented
        return foe_aim(turn, self.foe, self._skill(turn), ease)

    def _way(self, hero: bool) -> int:
        return self.WAY if hero else -self.WAY

    def _goal(self, hero: bool) -> int:
        return CLOSE if self._way(hero) < 0 else EXTREME

    def _shift(self, hero: bool, steps: int) -> None:
        self.range = max(CLOSE, min(EXTREME, self.range + steps * self._way(hero)))

    def _gain(self, turn: SpyTurn, hero: bool, steps: int) -> None:
        before, steps = self.range, max(0, steps - self.spare)
        self._shift(hero, steps)
        self.spare = steps - abs(self.range - before)
        who, now = "You make" if hero else f"{turn.short(self.foe)} makes", RANGES[self.range]
        spare = f", with {self.spare} over to set against a reply" if self.spare else ""
        turn.emit("change", f"{who} it {now} range{spare}." if steps else f"It stays {now} range.")

    def _maneuver(self, turn: SpyTurn, hero: bool, bid: int, target: Aim, led: bool) -> bool:
        """One side's move, and whether it ended the scene. `led` says that the hero went first."""
        throw, vehicle = roll if hero else foe_roll, self._vehicle(turn, hero)
        result = throw(turn, target)
        if not result or bid < vehicle.redline:
            safety = Aim(target.who, "Safety roll", target.primary, target.ease)
            if not throw(turn, safety):
                return self._crash(turn, hero, crash_wound(bid, vehicle))
        if result and self.range == self._goal(hero):
            self.end(turn, self.WON if hero else self.LOST)
            return True
        if hero:
            turn.tell(f"{self.arena(turn)} moves", bool(result))
        if result:
            self._gain(turn, hero, 1 + (result >= GOOD) + (hero == led))
        return False

    def _crash(self, turn: SpyTurn, hero: bool, wound: int) -> bool:
        kind = "wrecks" if wound == MEDIUM else "scrapes"
        turn.tell(f"{self.arena(turn)} {kind}", hero)
        if hero:
            set_wound(turn, min(HEAVY, worsened(turn.tally.wound, wound)))
        else:
            self.dented += wound == LIGHT
        if wound == MEDIUM:
            self.end(turn, self.LOST if hero else self.WON)
            return True
        self._shift(hero, -1)
        turn.emit("change", f"That makes it {RANGES[self.range]} range.")
        return False

    def _shortcut(self, turn: SpyTurn, target: Aim) -> None:
        self.cut_through = True
        result = roll(turn, target)
        turn.tell(f"{self.arena(turn)} shortcuts", bool(result))
        expose(turn, 1)
        if result:
            self._gain(turn, True, SHORTCUT_GAIN)
        if not self._maneuver(turn, False, self.theirs, self._their_aim(turn), led=True):
            self._next(turn)

    def _next(self, turn: SpyTurn) -> None:
        self.spare = 0
        if self.round < turn.scene_as(Road).rounds:
            self.open_round(turn)
            return
        turn.tell("ends of the road")
        self.end(turn, self.WON if (self.range <= REACH) == (self.WAY < 0) else self.LOST)
