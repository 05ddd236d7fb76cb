"""Guns, and where the bullets go that miss."""

from collections.abc import Iterator
from functools import cache, partial
from typing import ClassVar, Self

from solo.engine.offers import Offer
from solo.engine.passages import pass_time, run
from solo.engine.picture import Gauge
from solo.rulebooks.scenes import action
from solo.rulebooks.stray_bullet.codes import Code, margins
from solo.rulebooks.stray_bullet.combat import ACTION_MINUTES, FOE_FIELD, OUTCOMES, Combat
from solo.rulebooks.stray_bullet.gear import ARMOR, BURSTS, GUNS, WALLS, Burst, Gun, Wall, hits
from solo.rulebooks.stray_bullet.rolls import Task, target
from solo.rulebooks.stray_bullet.tally import BulletTurn
from solo.rulebooks.stray_bullet.traits import HARD
from solo.rulebooks.stray_bullet.volley import Volley
from solo.rulebooks.stray_bullet.wounds import report, wound_hero
from solo.script.fields import Field, Fields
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


class Firefight(Combat):
    FIELDS: ClassVar[Fields] = {
        **FOE_FIELD,
        "range": Field("number", 10, low=1, high=900),
        "wall": Field("choice", "wallboard", choices=tuple(WALLS)),
        "behind": Field("text", "the neighbors"),
        "stray": Field("passage"),
        **OUTCOMES,
    }

    meters: int = 0
    loaded: int = 0
    foe_loaded: int = 0
    strayed: bool = False

    @classmethod
    def open(cls, turn: BulletTurn) -> Self:
        foe = turn.scene["foe"]
        mine, theirs = GUNS[turn.tally.gun], GUNS[turn.person(foe)["gun"]]
        return cls(
            foe, meters=turn.scene["range"], loaded=mine.magazine, foe_loaded=theirs.magazine
        )

    def foe_gun(self, turn: BulletTurn) -> Gun:
        return GUNS[turn.person(self.foe)["gun"]]

    def wall(self, turn: BulletTurn) -> Wall:
        return WALLS[turn.scene["wall"]]

    # The foe

    def intend(self, turn: BulletTurn) -> str:
        gun = self.foe_gun(turn)
        if not self.foe_loaded:
            return "reload"
        if gun.handicap(self.meters) is None:
            return "advance"
        face = turn.dice.die(6)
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
            fired = volley.burst.fired(volley.burst.bullets.roll(turn.dice).total, self.foe_loaded)
            self.foe_loaded -= fired
            struck = hits(self.attacked(turn, volley.attack), fired)
            turn.say(self.line(turn, "hits taken" if struck else "near misses"))
            if struck:
                wound = partial(wound_hero, turn, volley.damage, volley.armor, volley.piercing)
                report(turn, sum(wound() for _ in range(struck)))

    # The hero

    def moves(self, turn: BulletTurn) -> Iterator[Offer]:
        gun = GUNS[turn.tally.gun]
        handicap = gun.handicap(self.meters)
        if self.loaded and handicap is not None:
            yield from self._shots(turn, gun, handicap)
        if handicap != 0:
            act, note = partial(self.act, turn, partial(self._rush, turn)), "halves the range"
            yield action(turn, "close", "Close in", act, ACTION_MINUTES, note=note)
        yield self.talk(turn)
        label = "Take cover" if self.loaded == gun.magazine else "Take cover and reload"
        yield from self.cover(turn, label)

    def _shots(self, turn: BulletTurn, gun: Gun, handicap: int) -> Iterator[Offer]:
        hidden, foe = self.intent == "hide", turn.short(self.foe)
        dodge = self.theirs(turn, "dexterity", "dodge" * (self.intent != "reload"))
        trait = "perception" if gun.skill == "rifle" and self.meters > POINT_BLANK else "dexterity"
        danger = self.wall(turn).danger_from(gun)
        for name in BURSTS if gun.automatic else ("single",):
            burst = BURSTS[name]
            against = target(HARD) if hidden else dodge
            task = self.task(turn, trait, gun.skill, against, burst.aid - handicap)
            label = f"Fire a {name} burst" if burst.aid else f"Fire at {foe}"
            label += " through the wall" * hidden
            key = {"single": "fire", "short": "burst"}.get(name, f"burst~{name}")
            fire = partial(self._fired, turn, gun, burst)
            risk = self._risk(turn, task, burst, danger)
            yield self.gamble(turn, key, label, task, fire, risk=risk)

    def _risk(self, turn: BulletTurn, task: Task, burst: Burst, danger: int) -> str:
        chance = self.acts(turn) * stray_odds(task.dice, task.against, burst, self.loaded, danger)
        return f"{percent(chance)} a stray finds something" if chance else ""

    def _fired(self, turn: BulletTurn, gun: Gun, burst: Burst, margin: int) -> None:
        fired = burst.fired(burst.bullets.roll(turn.dice).total, self.loaded)
        self.loaded -= fired
        struck, hidden, wall = hits(margin, fired), self.intent == "hide", self.wall(turn)
        if burst.aid:
            turn.emit("change", f"{counted(fired, 'round')} fired, {struck} on target.")
        if struck:
            turn.say(self.line(turn, "hits through walls" if hidden else "hits scored"))
            armor = ARMOR[turn.person(self.foe)["armor"]].plus(wall.armor if hidden else 0)
            self.wound_foe(turn, gun.damage, struck, armor, gun.piercing)
        if min(turn.dice.dice(fired - struck, 6), default=6) <= wall.danger_from(gun):
            self._stray(turn)
        elif not struck:
            turn.say(self.line(turn, "misses"))

    def _stray(self, turn: BulletTurn) -> None:
        own, self.strayed = not self.strayed and turn.scene["stray"], True
        turn.tally.strays += 1
        if own:
            run(turn, own)
        else:
            turn.say(turn.flavor("strays"))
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
        turn.say(self.line(turn, "closing in"))

    def regroup(self, turn: BulletTurn) -> None:
        super().regroup(turn)
        self.loaded = GUNS[turn.tally.gun].magazine

    def gauges(self, turn: BulletTurn) -> tuple[Gauge, ...]:
        gun = turn.tally.gun
        return (
            Gauge(f"Your {gun}", self.loaded, GUNS[gun].magazine, f"range {self.meters} m"),
            Gauge(f"Behind the {turn.scene['wall']}", note=turn.scene["behind"]),
        )
