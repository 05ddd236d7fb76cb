"""Hand to hand, sometimes near an edge."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from solo.engine.api import AnyOffer, Gauge, conclude
from solo.rulebooks.stray_bullet.codes import ONE_DIE, code_of
from solo.rulebooks.stray_bullet.combat import Combat, CombatScene
from solo.rulebooks.stray_bullet.gear import MELEE
from solo.rulebooks.stray_bullet.tally import BulletTurn, best, steps
from solo.rulebooks.stray_bullet.traits import GRADE
from solo.rulebooks.stray_bullet.volley import Volley
from solo.rulebooks.stray_bullet.wounds import LOWEST_FALL, fall, report, wound_hero
from solo.script.fields import Field

HEIGHT = Field("number", low=LOWEST_FALL, high=60)


class FightScene(CombatScene, frozen=True, kw_only=True):
    drop: Annotated[int | None, HEIGHT] = None


class Fight(Combat):
    SCENE = FightScene

    @classmethod
    def open(cls, turn: BulletTurn) -> Self:
        return cls(turn.scene.foes[0])

    def intend(self, turn: BulletTurn) -> str:
        intents = ("swing", "swing", "charge", "charge", "guard")
        return turn.chance.pick([each for each in intents if each != self.intent])

    def incoming(self, turn: BulletTurn) -> Volley | None:
        if self.intent not in ("swing", "charge"):
            return None
        damage = self.rating(turn, "strength").plus(MELEE[turn.stats(self.foe).melee])
        attack = self.theirs(turn, "dexterity", "attack")
        return Volley(attack, damage.plus(GRADE if self.intent == "charge" else 0))

    def foe_acts(self, turn: BulletTurn) -> None:
        if blow := self.incoming(turn):
            struck = self.attacked(turn, blow.attack) > 0
            turn.tell("blows coming", struck)
            if struck:
                report(turn, wound_hero(turn, blow.damage))

    def moves(self, turn: BulletTurn) -> Iterator[AnyOffer]:
        foe, drop = turn.short(self.foe), turn.scene_as(FightScene).drop
        dodge = self.theirs(turn, "dexterity", "dodge" if self.intent != "charge" else "")
        guard = dodge.plus(ONE_DIE if self.intent == "guard" else 0)
        strike = self.task(turn, "dexterity", "brawl", guard)
        punch = partial(self._struck, turn, "fists")
        yield self.gamble(turn, "strike", f"Hit {foe}", strike, punch)
        footing = self.foe_points // 2 + (GRADE if self.intent in ("swing", "charge") else 0)
        tackle = self.task(
            turn, "strength", "athletics", self.theirs(turn, "strength").plus(footing)
        )
        risk = f"a {drop} m fall if you miss" if drop else f"-{GRADE} on your next roll if you miss"
        then = partial(self._tackled, turn)
        yield self.gamble(turn, "tackle", f"Tackle {foe}", tackle, then, "ends it", risk)
        yield self.talk(turn)
        yield from self.cover(turn, "Give ground")
        if steps(turn, best(turn, "melee")):
            swing, label = self.task(turn, "dexterity", "melee", guard), "Swing something heavy"
            then = partial(self._struck, turn, "club")
            yield self.gamble(turn, "club", label, swing, then, "hits harder than a fist")

    def _struck(self, turn: BulletTurn, weapon: str, margin: int) -> None:
        turn.tell("blows going", margin > 0)
        if margin > 0:
            self.wound_foe(turn, code_of(steps(turn, "strength")).plus(MELEE[weapon]))

    def _tackled(self, turn: BulletTurn, margin: int) -> None:
        turn.tell("tackles", margin > 0)
        if margin > 0:
            conclude(turn, "won")
        elif drop := turn.scene_as(FightScene).drop:
            fall(turn, drop)
            conclude(turn, "fled")
        else:
            turn.chance.bonus = -1

    def gauges(self, turn: BulletTurn) -> tuple[Gauge, ...]:
        drop = turn.scene_as(FightScene).drop
        return (Gauge("The edge", note=f"{drop} m down"),) if drop else ()
