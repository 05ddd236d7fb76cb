"""Hand to hand, sometimes near an edge."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from solo.engine.offers import Offer
from solo.engine.picture import Gauge
from solo.rulebooks.scenes import conclude, either
from solo.rulebooks.stray_bullet.codes import ONE_DIE, code_of
from solo.rulebooks.stray_bullet.combat import FOE_FIELD, OUTCOMES, Combat
from solo.rulebooks.stray_bullet.gear import MELEE
from solo.rulebooks.stray_bullet.tally import BulletTurn, steps
from solo.rulebooks.stray_bullet.traits import GRADE
from solo.rulebooks.stray_bullet.volley import Volley
from solo.rulebooks.stray_bullet.wounds import LOWEST_FALL, fall, report, wound_hero
from solo.script.fields import Field, Fields

HEIGHT = Field("number", low=LOWEST_FALL, high=60)


class Fight(Combat):
    FIELDS: ClassVar[Fields] = {**FOE_FIELD, "drop": HEIGHT, **OUTCOMES}

    @classmethod
    def open(cls, turn: BulletTurn) -> Self:
        return cls(turn.scene["foe"])

    def intend(self, turn: BulletTurn) -> str:
        intents = ("swing", "swing", "charge", "charge", "guard")
        return turn.dice.pick([each for each in intents if each != self.intent])

    def incoming(self, turn: BulletTurn) -> Volley | None:
        if self.intent not in ("swing", "charge"):
            return None
        damage = self.rating(turn, "strength").plus(MELEE[turn.person(self.foe)["melee"]])
        attack = self.theirs(turn, "dexterity", "attack")
        return Volley(attack, damage.plus(GRADE if self.intent == "charge" else 0))

    def foe_acts(self, turn: BulletTurn) -> None:
        if blow := self.incoming(turn):
            struck = self.attacked(turn, blow.attack) > 0
            either(turn, "blows coming", struck, foe=turn.short(self.foe))
            if struck:
                report(turn, wound_hero(turn, blow.damage))

    def moves(self, turn: BulletTurn) -> Iterator[Offer]:
        foe, drop = turn.short(self.foe), turn.scene["drop"]
        dodge = self.theirs(turn, "dexterity", "dodge" * (self.intent != "charge"))
        guard = dodge.plus(ONE_DIE if self.intent == "guard" else 0)
        strike = self.task(turn, "dexterity", "brawl", guard)
        yield self.gamble(turn, "strike", f"Hit {foe}", strike, partial(self._struck, turn))
        footing = self.foe_points // 2 + GRADE * (self.intent in ("swing", "charge"))
        tackle = self.task(
            turn, "strength", "athletics", self.theirs(turn, "strength").plus(footing)
        )
        risk = f"a {drop} m fall if you miss" if drop else f"-{GRADE} on your next roll if you miss"
        then = partial(self._tackled, turn)
        yield self.gamble(turn, "tackle", f"Tackle {foe}", tackle, then, "ends it", risk)
        yield self.talk(turn)
        yield from self.cover(turn, "Give ground")

    def _struck(self, turn: BulletTurn, margin: int) -> None:
        either(turn, "blows going", margin > 0, foe=turn.short(self.foe))
        if margin > 0:
            self.wound_foe(turn, code_of(steps(turn, "strength")).plus(MELEE["fists"]))

    def _tackled(self, turn: BulletTurn, margin: int) -> None:
        either(turn, "tackles", margin > 0, foe=turn.short(self.foe))
        if margin > 0:
            conclude(turn, self.foe, "won")
        elif drop := turn.scene["drop"]:
            fall(turn, drop)
            conclude(turn, self.foe, "fled", "withdrew")
        else:
            turn.state.bonus = -1

    def gauges(self, turn: BulletTurn) -> tuple[Gauge, ...]:
        drop = turn.scene["drop"]
        return (Gauge("The edge", note=f"{drop} m down"),) if drop else ()
