"""Pistols, two shots a round: Speed, range, cover, dodging and spray fire."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from solo.engine.offers import OTHER_WAYS, Offer
from solo.engine.picture import Picture
from solo.rulebooks.scenes import either
from solo.rulebooks.spy.combat import DODGE, DODGING_BID, ENDINGS, FOE_FIELD, Combat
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
from solo.script.fields import Field, Fields

SHOTS, COVER = 2, 2
SPRAY_SHOTS, SPRAY_EASE = 4, 2
# The range at which shots are neither easier nor harder.
EVEN_RANGE = RANGES.index("medium")


class Gunfight(Combat):
    """`covered` and `foe_covered` say who has something to get behind."""

    FIELDS: ClassVar[Fields] = {
        **FOE_FIELD,
        "range": Field("choice", "long", choices=RANGES),
        "cover": Field("yesno", True),
        **ENDINGS,
    }

    range: int = EVEN_RANGE
    covered: bool = False
    foe_covered: bool = False
    sprayed: bool = False

    @classmethod
    def open(cls, turn: SpyTurn) -> Self:
        scene = turn.scene
        distance, cover = RANGES.index(scene["range"]), scene["cover"]
        return cls(scene["foe"], range=distance, covered=cover, foe_covered=cover)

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
        ease += EVEN_RANGE - self.range - COVER * self.foe_covered
        return aim(turn, "fire-combat", ease, SHOTS)

    def their_aim(self, turn: SpyTurn, bid: int | None) -> Aim:
        foe = turn.person(self.foe)
        ease = self.theirs + foe["speed"] + GUNS[foe["gun"]].modifier + EVEN_RANGE - self.range
        if bid is None or bid == TOP_BID:
            ease -= COVER * self.covered
        elif bid <= DODGING_BID:
            ease -= DODGE
        return foe_aim(turn, self.foe, "fire-combat", ease - wound_penalty(self.hurt), SHOTS)

    def terms(self, turn: SpyTurn, bid: int, harm: float) -> tuple[str, str]:
        if bid <= DODGING_BID:
            note = "dodge in" + " past their cover" * self.foe_covered
        elif bid == TOP_BID:
            note = "use up your cover" if self.covered else "in the open"
        else:
            note = "reach new cover" * (turn.scene["cover"] and not self.covered)
        return note, self.danger(harm)

    def wound(self, turn: SpyTurn, hero: bool, result: int, first: bool) -> int:
        gun = turn.sheet.gun if hero else turn.person(self.foe)["gun"]
        return WOUND_CHART[GUNS[gun].damage][result - 1]

    def after(self, turn: SpyTurn, bid: int) -> None:
        if bid <= DODGING_BID:
            self.range, self.foe_covered = max(CLOSE, self.range - 1), False
        self.covered = DODGING_BID < bid < TOP_BID and turn.scene["cover"]

    def busy(self) -> bool:
        return not self.sprayed and not self.hurt

    def extras(self, turn: SpyTurn) -> Iterator[Offer]:
        if not self.sprayed:
            target = aim(turn, "fire-combat", SPRAY_EASE + EVEN_RANGE - self.range, SPRAY_SHOTS)
            note, act = "once: a light wound and no reply", partial(self._spray, turn, target)
            fold = "" if self.busy() else OTHER_WAYS
            yield self.instead(turn, "spray", "Spray fire", act, target, note, "exposure +1", fold)
        yield from super().extras(turn)

    def picture(self, turn: SpyTurn) -> Picture:
        cover = ", from cover" * self.foe_covered
        caption = f"{self.standing(turn)} Shots come at {RANGES[self.range]} range{cover}."
        return replace(super().picture(turn), caption=caption)

    def _spray(self, turn: SpyTurn, target: Aim) -> None:
        self.sprayed = True
        result = roll(turn, target)
        either(turn, "spray fire", bool(result), foe=turn.short(self.foe))
        expose(turn, 1)
        if result:
            self.hurt_foe(turn, LIGHT)
        else:
            self.attack(turn, False, self.their_aim(turn, None), first=False)
        if not self.decided(turn):
            self.next_round(turn)
