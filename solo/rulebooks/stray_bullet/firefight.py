"""Guns, and where the bullets go that miss."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Annotated, Self

from solo.engine.api import AnyOffer, Course, Gauge, Tactic, pass_time, run, tactic
from solo.rulebooks.stray_bullet.codes import Code, margins
from solo.rulebooks.stray_bullet.combat import ACTION_MINUTES, Combat, CombatScene
from solo.rulebooks.stray_bullet.gear import ARMOR, BURSTS, GUNS, WALLS, Burst, Gun, Wall, hits
from solo.rulebooks.stray_bullet.rolls import Task, quiet_roll, target
from solo.rulebooks.stray_bullet.tally import BulletTurn
from solo.rulebooks.stray_bullet.traits import HARD
from solo.rulebooks.stray_bullet.volley import Volley
from solo.rulebooks.stray_bullet.wounds import report, wound_hero
from solo.script.fields import number_from, one_of
from solo.script.parts import Told, Words
from solo.text import counted, percent

STRAY_MINUTES = 15
# Within this many meters a rifle is pointed, with Dexterity, and not aimed.
POINT_BLANK = 25


@cache
def stray_odds(dice: Code, against: Code, burst: Burst, loaded: int, danger: int) -> float:
    """The chance that any bullet which misses finds something behind the wall."""
    return float(
        sum(
            p * q * (1 - (1 - danger / 6) ** (fired - hits(margin, fired)))
            for rolled, p in margins(burst.bullets, Code())
            for fired in (burst.fired(rolled, loaded),)
            for margin, q in margins(dice, against)
        )
    )


class FirefightScene(CombatScene, frozen=True, kw_only=True):
    range: Annotated[int, number_from(1, 900)] = 10
    wall: Annotated[str, one_of(*WALLS)] = "wallboard"
    behind: Words = "the neighbors"
    stray: Told = ()


class Firefight(Combat):
    SCENE = FirefightScene

    meters: int = 0
    loaded: int = 0
    foe_loaded: int = 0
    strayed: bool = False

    @classmethod
    def open(cls, turn: BulletTurn) -> Self:
        foe = turn.scene.foes[0]
        mine, theirs = GUNS[turn.tally.gun], GUNS[turn.stats(foe).gun]
        return cls(
            foe,
            meters=turn.scene_as(FirefightScene).range,
            loaded=mine.magazine,
            foe_loaded=theirs.magazine,
        )

    def foe_gun(self, turn: BulletTurn) -> Gun:
        return GUNS[turn.stats(self.foe).gun]

    def wall(self, turn: BulletTurn) -> Wall:
        return WALLS[turn.scene_as(FirefightScene).wall]

    # The foe

    def intend(self, turn: BulletTurn) -> str:
        gun = self.foe_gun(turn)
        if not self.foe_loaded:
            return "reload"
        if gun.handicap(self.meters) is None:
            return "advance"
        face = turn.chance.die(6)
        if face <= 2 and self.round > 1 and self.intent != "hide":
            return "hide"
        return "spray" if gun.automatic and face >= 4 else "shoot"

    def incoming(self, turn: BulletTurn) -> Volley | None:
        if self.intent not in ("shoot", "spray") or not self.foe_loaded:
            return None
        gun, burst = self.foe_gun(turn), BURSTS["long" if self.intent == "spray" else "single"]
        aid = burst.aid - (gun.handicap(self.meters) or 0)
        attack, armor = self.theirs(turn, "dexterity", "attack").plus(aid), ARMOR[turn.tally.armor]
        return Volley(attack, gun.damage, armor, gun.piercing, burst, self.foe_loaded)

    def foe_acts(self, turn: BulletTurn) -> None:
        if self.intent == "reload":
            self.foe_loaded = self.foe_gun(turn).magazine
        elif self.intent == "advance":
            self._close()
        elif volley := self.incoming(turn):
            fired = volley.burst.fired(
                volley.burst.bullets.roll(turn.chance).total, self.foe_loaded
            )
            self.foe_loaded -= fired
            struck = hits(self.attacked(turn, volley.attack), fired)
            turn.tell("hits taken" if struck else "near misses")
            if struck:
                wound = partial(wound_hero, turn, volley.damage, volley.armor, volley.piercing)
                report(turn, sum(wound() for _ in range(struck)))

    # The hero

    def moves(self, turn: BulletTurn) -> Iterator[AnyOffer]:
        gun = GUNS[turn.tally.gun]
        handicap = gun.handicap(self.meters)
        if self.loaded and handicap is not None:
            yield from self._shots(turn, gun, handicap)
        if handicap != 0:
            act, note = partial(self.act, turn, partial(self._rush, turn)), "halves the range"
            yield tactic(turn, "close", "Close in", act, ACTION_MINUTES, note=note)
        yield self.talk(turn)
        label = "Take cover" if self.loaded == gun.magazine else "Take cover and reload"
        yield from self.cover(turn, label)

    def _shots(self, turn: BulletTurn, gun: Gun, handicap: int) -> Iterator[AnyOffer]:
        hidden, foe = self.intent == "hide", turn.short(self.foe)
        dodge = self.theirs(turn, "dexterity", "dodge" if self.intent != "reload" else "")
        trait = "perception" if gun.skill == "rifle" and self.meters > POINT_BLANK else "dexterity"
        danger = self.wall(turn).danger_from(gun)
        for name in BURSTS if gun.automatic else ("single",):
            burst = BURSTS[name]
            against = target(HARD) if hidden else dodge
            task = self.task(turn, trait, gun.skill, against, burst.aid - handicap)
            label = f"Fire a {name} burst" if burst.aid else f"Fire at {foe}"
            label += " through the wall" if hidden else ""
            key = Tactic(
                "fire" if name == "single" else "burst",
                way="" if name in ("single", "short") else name,
            )
            fire = partial(self._fired, turn, gun, burst)
            risk = self._risk(turn, task, burst, danger)
            yield self.gamble(turn, key, label, task, fire, risk=risk)

    def _risk(self, turn: BulletTurn, task: Task, burst: Burst, danger: int) -> str:
        chance = self.acts(turn) * stray_odds(task.dice, task.against, burst, self.loaded, danger)
        return f"{percent(chance)} a stray finds something" if chance else ""

    def _fired(self, turn: BulletTurn, gun: Gun, burst: Burst, margin: int) -> None:
        bullets = quiet_roll(turn, "Burst", burst.bullets, "This is how many rounds you let off.")
        fired = burst.fired(bullets, self.loaded)
        self.loaded -= fired
        struck, hidden, wall = hits(margin, fired), self.intent == "hide", self.wall(turn)
        if burst.aid:
            turn.emit("change", f"{counted(fired, 'round')} fired, {struck} on target.")
        if struck:
            turn.tell("hits through walls" if hidden else "hits scored")
            armor = ARMOR[turn.stats(self.foe).armor].plus(wall.armor if hidden else 0)
            self.wound_foe(turn, gun.damage, struck, armor, gun.piercing)
        if min(turn.chance.dice(fired - struck, 6), default=6) <= wall.danger_from(gun):
            self._stray(turn)
        elif not struck:
            turn.tell("misses")

    @classmethod
    def approaches(cls, turn: BulletTurn) -> list[list[Course]]:
        ends, minutes = cls.SCENE.outcomes(), cls.LONGEST + STRAY_MINUTES
        return [[Course(end, minutes, stray) for stray in ((), ("stray",)) for end in ends]]

    def _stray(self, turn: BulletTurn) -> None:
        own, self.strayed = not self.strayed and turn.scene_as(FirefightScene).stray, True
        turn.tally.strays += 1
        if own:
            run(turn, own)
        else:
            turn.tell("strays")
        pass_time(turn, STRAY_MINUTES)
        turn.explain(
            "Stray bullets",
            "Every round that misses goes on through the wall. One that finds something costs "
            "time, and the experience for a clean record.",
        )

    def _close(self) -> None:
        self.meters = (self.meters + 1) // 2

    def _rush(self, turn: BulletTurn) -> None:
        self._close()
        turn.tell("closing in")

    def regroup(self, turn: BulletTurn) -> None:
        super().regroup(turn)
        self.loaded = GUNS[turn.tally.gun].magazine

    def gauges(self, turn: BulletTurn) -> tuple[Gauge, ...]:
        gun = turn.tally.gun
        return (
            Gauge(f"Your {gun}", self.loaded, GUNS[gun].magazine, f"range {self.meters} m"),
            Gauge(
                f"Behind the {turn.scene_as(FirefightScene).wall}",
                note=turn.scene_as(FirefightScene).behind,
            ),
        )
