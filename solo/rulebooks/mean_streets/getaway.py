"""The hero is the one who runs."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from solo.engine.api import AnyOffer, shortlist, tactic
from solo.rulebooks.mean_streets.pursuit import STRETCH_MINUTES, Pursuit, Road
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
from solo.rulebooks.mean_streets.tally import StreetTurn, wind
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
    GAIN = 1
    OTHER = "pursuer"

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return shortlist(self._offers(turn))

    def teach(self, turn: StreetTurn) -> None:
        turn.explain(
            "Getaways",
            "Keep the gap above 0 until the last stretch ends. Each stretch is a clear run, "
            "which closes it by 1, and then a hazard.",
        )

    def caption(self, turn: StreetTurn) -> str:
        name, short = turn.short(self.foe), self.left + 1 - self.gap
        if short > 0:
            return f"{name} will have you unless you gain {short}."
        return f"{name} is hanging on, and waiting for you to slip."

    def fizzle(self, turn: StreetTurn) -> None:
        self.tell(turn, "false starts")
        self.end(turn, False, "caught")

    def decided(self) -> bool:
        return self.gap > 2 * self.left + 1 + self.tricks_left

    def gap_closed(self, turn: StreetTurn) -> None:
        if self.mode == "foot":
            self.tell(turn, "run down")
        else:
            self.tell(turn, "your crashes")
            if not roll(turn, aim(turn, "toughness")):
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

    def _offers(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        yield from self.head_on(turn)
        ahead = self.gap > self.left
        yield from self.detour(turn) if ahead else ()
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
        yield from self.shortcut(turn)
        yield from self.sidewalk(turn)
        yield from () if ahead else self.detour(turn)
        yield tactic(turn, "give-up", "Give yourself up", partial(self.end, turn, False, "caught"))

    def _obstruct(self, turn: StreetTurn, dodge: Aim) -> None:
        self.used.append("obstacle")
        dodged = foe_roll(turn, dodge)
        table = "obstacles on foot" if self.mode == "foot" else "obstacles at speed"
        turn.tell(table, not dodged, foe=turn.short(self.foe))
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
