"""The hero is the one who runs."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from solo.engine.api import AnyOffer, folded, giving_up, tactic
from solo.rulebooks.mean_streets.pursuit import EDGE, STRETCH_MINUTES, Pursuit, Road
from solo.rulebooks.mean_streets.rolls import (
    Aim,
    aim,
    chance,
    foe_aim,
    foe_roll,
    hero_face,
    reversed_aim,
    roll,
    show,
)
from solo.rulebooks.mean_streets.scenes import gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, wind
from solo.rulebooks.mean_streets.tells import Tell
from solo.script.parts import Ids, Outcome, against

OBSTACLE_GAIN = 2
SPOTTED_LOSS = 2
OUT_OF_SIGHT = 2
HIDING_MINUTES = 10


class GetawayScene(Road, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("pursuer")] = ()
    escaped: Outcome = ()
    caught: Outcome = ()


class Getaway(Pursuit):
    SCENE = GetawayScene
    ON_WHEELS = "A getaway, in your own vehicle"
    GAIN = 1
    OTHER = "pursuer"
    TELLS: ClassVar[dict[str, Tell]] = {
        "sprint": Tell("a sprint", "is about to sprint", "hazard", "round"),
        "blind": Tell("a blind spot", "is coming to a blind spot", "shortcut", "force"),
        "trap": Tell("an ambush", "is planning an ambush", "round", "hazard"),
        "lunge": Tell("a lunge", "is about to lunge", "force", "shortcut"),
    }
    ADVICE = "Outrun a sprint, slip off at a blind spot, go round an ambush, and hit a lunge."
    LABELS: ClassVar[dict[str, str]] = {
        "shortcut": "Slip off to one side",
        "round": "Ease off and go round",
        "force": "Brace, and hit back",
    }

    def teach(self, turn: StreetTurn) -> None:
        turn.explain(
            "Getaways",
            "Keep the gap above 0 until the last stretch ends. Each stretch is a clear run, "
            "which closes it by 1, and then a hazard. An option's +2/-1 is what you gain or lose.",
        )

    def caption(self, turn: StreetTurn) -> str:
        if self.wreck:
            return f"You are out of the wreck, and {turn.short(self.foe)} is coming."
        short = self.left + 1 - self.gap
        return f"You need to gain {short}." if short > 0 else "You are on course to get clear."

    def fizzle(self, turn: StreetTurn) -> None:
        self.tell(turn, "false starts")
        self.end(turn, False, "caught")

    def decided(self) -> bool:
        return self.gap > 2 * self.left + 1 + (EDGE if self.tricks else 0)

    def gap_closed(self, turn: StreetTurn) -> None:
        if self.mode == "foot":
            self.tell(turn, "run down")
        else:
            self.tell(turn, "your crashes")
            if roll(turn, aim(turn, "toughness")):
                self.wreck = "cornered"
                self.tell(turn, "out of your wreck")
                return
            wind(turn)
        self.end(turn, False, "caught")

    def road_ends(self, turn: StreetTurn) -> None:
        if self.mode == "foot":
            self.tell(turn, "shaken off")
        else:
            self.tell(turn, f"crashes {self.way}")
            unhurt = foe_roll(turn, foe_aim(turn, self.foe, "toughness"))
            turn.tell("wrecks in the mirror", unhurt, foe=turn.short(self.foe))
        self.end(turn, True, "escaped")

    def at_the_wreck(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        ways = (("bolt", "Run for it", "running"), ("stand", "Stand and fight", "fighting"))
        for name, label, trait in ways:
            target, then = aim(turn, trait, -1), partial(self._last_chance, turn, name)
            yield gamble(turn, name, label, target, then, STRETCH_MINUTES, risk="you are caught")

    def extras(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        name = turn.short(self.foe)
        hidden = self.stretch > 1 and self.gap >= OUT_OF_SIGHT
        if self.mode == "foot" and hidden and "crowd" not in self.used:
            blend = reversed_aim(turn, "dress-sense")
            eye = turn.stats(self.foe).eye_for_detail
            faces = filter(blend.passes, range(1, 7))
            odds = sum(1 - chance(eye - (face - blend.level - 1)) for face in faces) / 6
            act, note = (
                partial(self._blend_in, turn, blend),
                f"get clean away, or lose {SPOTTED_LOSS}",
            )
            label = "Melt into the crowd"
            yield tactic(turn, "crowd", label, act, HIDING_MINUTES, odds, blend.label, note)
        if "obstacle" not in self.used:
            dodge, label = foe_aim(turn, self.foe, self.skill), f"Put something in {name}'s way"
            act, trait = partial(self._obstruct, turn, dodge), f"Beats their {dodge.label}"
            note = f"once: gain {OBSTACLE_GAIN}, or lose 1"
            yield tactic(turn, "obstacle", label, act, STRETCH_MINUTES, 1 - dodge.odds, trait, note)
        yield from self.sidewalk(turn)
        act, minutes = partial(self.end, turn, False, "caught"), self.quitting_minutes
        yield folded(giving_up(tactic(turn, "give-up", "Give yourself up", act, minutes)))

    def _last_chance(self, turn: StreetTurn, how: str, success: bool) -> None:
        turn.tell(f"last chances {how}", success, foe=turn.short(self.foe))
        self.end(turn, success, "escaped" if success else "caught")

    def _obstruct(self, turn: StreetTurn, dodge: Aim) -> None:
        self.used.append("obstacle")
        dodged = foe_roll(turn, dodge)
        turn.tell(f"obstacles {self.pace}", not dodged, foe=turn.short(self.foe))
        self.move_on(turn, -1 if dodged else OBSTACLE_GAIN)

    def _blend_in(self, turn: StreetTurn, blend: Aim) -> None:
        self.used.append("crowd")
        face = hero_face(turn, blend)
        turn.chance.use_bonus()
        self.teach_crowds(turn)
        show(turn, blend, face)
        spot = foe_aim(turn, self.foe, "eye-for-detail", blend.level + 1 - face)
        hidden = blend.passes(face) and not (spot.odds and foe_roll(turn, spot))
        turn.tell("hiding in crowds", hidden, foe=turn.short(self.foe))
        if hidden:
            self.end(turn, True, "escaped")
        else:
            self.move_on(turn, -SPOTTED_LOSS)
