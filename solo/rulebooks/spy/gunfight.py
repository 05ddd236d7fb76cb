"""Pistols, two shots a round: Speed, range, cover, dodging and spray fire."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from msgspec.structs import replace

from solo.engine.api import AnyOffer, Picture, folded
from solo.rulebooks.spy.combat import DODGE, DODGING_BID, Combat, CombatScene
from solo.rulebooks.spy.rolls import Aim, aim, foe_aim, roll
from solo.rulebooks.spy.tables import (
    CLOSE,
    GUNS,
    LIGHT,
    RANGES,
    TOP_BID,
    WOUND_CHART,
    wound_penalty,
)
from solo.rulebooks.spy.tally import SpyTurn, expose
from solo.script.fields import one_of
from solo.script.parts import YesNo

SHOTS, COVER = 2, 2
SPRAY_SHOTS, SPRAY_EASE = 4, 2
# The range at which shots are neither easier nor harder.
EVEN_RANGE = RANGES.index("medium")


class GunfightScene(CombatScene, frozen=True, kw_only=True):
    range: Annotated[str, one_of(*RANGES)] = "long"
    cover: YesNo = True


class Gunfight(Combat):
    """`covered` and `foe_covered` say who has something to get behind."""

    SCENE = GunfightScene

    range: int = EVEN_RANGE
    covered: bool = False
    foe_covered: bool = False
    sprayed: bool = False

    @classmethod
    def open(cls, turn: SpyTurn) -> Self:
        scene = turn.scene_as(GunfightScene)
        distance, cover = RANGES.index(scene.range), scene.cover
        return cls(scene.foe, range=distance, covered=cover, foe_covered=cover)

    def begin(self, turn: SpyTurn) -> None:
        turn.explain(
            "Gunfights",
            "Each side fires twice, at its bid plus Speed. Cover or dodging is -2 EF to hit. "
            "Whoever is hit first needs Willpower to shoot back.",
        )
        self.open_round(turn)

    def arena(self, turn: SpyTurn) -> str:
        return "gun"

    def target(self, turn: SpyTurn, bid: int, edge: int) -> Aim:
        ease = bid + edge + turn.sheet.speed + GUNS[turn.sheet.gun].modifier
        ease += EVEN_RANGE - self.range - (COVER if self.foe_covered else 0)
        return aim(turn, "fire-combat", ease, SHOTS)

    def their_aim(self, turn: SpyTurn, bid: int | None) -> Aim:
        foe = turn.stats(self.foe)
        ease = self.theirs + foe.speed + GUNS[foe.gun].modifier + EVEN_RANGE - self.range
        if bid is None or bid == TOP_BID:
            ease -= COVER if self.covered else 0
        elif bid <= DODGING_BID:
            ease -= DODGE
        return foe_aim(turn, self.foe, "fire-combat", ease - wound_penalty(self.hurt), SHOTS)

    def terms(self, turn: SpyTurn, bid: int, harm: float) -> tuple[str, str]:
        if bid <= DODGING_BID:
            note = "dodge in" + (" past their cover" if self.foe_covered else "")
        elif bid == TOP_BID:
            note = "use up your cover" if self.covered else "in the open"
        else:
            note = (
                "reach new cover" if turn.scene_as(GunfightScene).cover and not self.covered else ""
            )
        return note, self.danger(harm)

    def wound(self, turn: SpyTurn, hero: bool, result: int, first: bool) -> int:
        gun = turn.sheet.gun if hero else turn.stats(self.foe).gun
        return WOUND_CHART[GUNS[gun].damage][result - 1]

    def after(self, turn: SpyTurn, bid: int) -> None:
        if bid <= DODGING_BID:
            self.range, self.foe_covered = max(CLOSE, self.range - 1), False
        self.covered = DODGING_BID < bid < TOP_BID and turn.scene_as(GunfightScene).cover

    def busy(self) -> bool:
        return not self.sprayed and not self.hurt

    def extras(self, turn: SpyTurn) -> Iterator[AnyOffer]:
        if not self.sprayed:
            target = aim(turn, "fire-combat", SPRAY_EASE + EVEN_RANGE - self.range, SPRAY_SHOTS)
            note, act = "once: a light wound and no reply", partial(self._spray, turn, target)
            spray = self.instead(
                turn, "spray", "Spray the place with bullets", act, target, note, "exposure +1"
            )
            yield spray if self.busy() else folded(spray)
        yield from super().extras(turn)

    def picture(self, turn: SpyTurn) -> Picture:
        cover = ", from cover" if self.foe_covered else ""
        caption = f"{self.standing(turn)} Shots come at {RANGES[self.range]} range{cover}."
        return replace(super().picture(turn), caption=caption)

    def _spray(self, turn: SpyTurn, target: Aim) -> None:
        self.sprayed = True
        result = roll(turn, target)
        turn.tell("spray fire", bool(result))
        expose(turn, 1)
        if result:
            self.hurt_foe(turn, LIGHT)
        else:
            self.attack(turn, False, self.their_aim(turn, None), first=False)
        if not self.decided(turn):
            self.next_round(turn)
