"""A fight, and what the hero can do on their card."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from solo.engine.events import Throw
from solo.engine.offers import Offer
from solo.engine.picture import Gauge, Picture
from solo.rulebooks.noir import cards
from solo.rulebooks.noir.dice import TARGET, Damage, blow_chance, damage_chance, throw_damage
from solo.rulebooks.noir.harm import DROP, FOE_BENNIES, Foe, punch
from solo.rulebooks.noir.rolls import Aim, aim, bennies_left, passes, spend_benny
from solo.rulebooks.noir.rounds import MOST_ROUNDS, WILD_SWING, Rounds
from solo.rulebooks.noir.talk import band
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about, pool
from solo.rulebooks.noir.traits import APPROACHES, MOST_WOUNDS, PISTOL
from solo.rulebooks.scenes import OUTCOME, action, either
from solo.script.fields import Field, Fields
from solo.text import counted

RUN = -2
TALK = 2


class Fight(Rounds, kw_only=True):
    FIELDS: ClassVar[Fields] = {
        "foes": Field("people", required=True),
        "drop": Field("choice", "nobody", choices=("nobody", "hero", "foes")),
        **dict.fromkeys(("won", "broken-up", "escaped", "lost"), OUTCOME),
    }
    FOE: ClassVar[str] = "foes"
    MOMENT: ClassVar[str] = "fight"

    # Damage that fell short, and that a Benny may roll again.
    weak: Damage | None = None
    tricked: bool = False
    fired: bool = False
    speeches: int = 0

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        names = turn.scene["foes"]
        foes = [Foe(who, FOE_BENNIES * turn.person(who)["wild-card"]) for who in names]
        return cls(foes=foes, drop=turn.scene["drop"])

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Fights",
            "The higher card acts first. Damage that reaches Toughness leaves you Shaken, and "
            "each 4 over, or a second Shaken, is a wound. One wound drops a goon.",
        )
        self.cowed = band(max(turn.tally.cowed.pop(foe.who, 0) for foe in self.foes))
        if self.cowed:
            prize = ("a Joker", "a free round", "the Drop")[self.cowed - 1]
            turn.emit("change", f"Your patter has bought you {prize}.")
            self.drop = "hero" if self.cowed == 3 else self.drop
        if self.drop == "foes":
            warned = passes(turn, aim(turn, "notice"))
            either(turn, "ambushes", warned, foe=turn.short(self.foes[0].who))
            self.drop = "nobody" if warned else "foes"
        self._teach_the_drop(turn)
        self.carry_on(turn)

    def takes_choices(self) -> bool:
        return not (self.failed or self.blow or self.weak or self.shaken)

    def moves(self, turn: NoirTurn) -> Iterator[Offer]:
        if self.blow:
            yield from self.soak_offers(turn, self.blow)
        elif self.weak:
            yield from self._harder(turn, self.weak)
        elif self.shaken:
            yield from self.shaken_offers(turn)
        else:
            yield from self._tactics(turn, self.standing[0])

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        count, name = aim.successes(total), turn.short(self.standing[0].who)
        if move in ("talk", "trick", "run"):
            either(turn, f"{move} in a fight", count > 0, foe=name)
            self.speeches += move == "talk"
            self.tricked |= move == "trick"
            self.drop = "hero" if move == "trick" and count else "nobody"
            self._teach_the_drop(turn)
            if count and move != "trick":
                self.end(turn, *(("won",) if move == "talk" else ("escaped", "broken-up", "lost")))
            self.carry_on(turn)
            return
        self.exposed = move == "swing"
        if move == "shoot" and not self.fired and not self._under_fire(turn):
            get_talked_about(turn, 1)
        self.fired |= move == "shoot"
        either(turn, f"attacks by {aim.trait}", count > 0, foe=name)
        if count:
            damage = self._damage(turn, move)
            self._hurt(turn, damage.raised() if count > 1 else damage, True)
        else:
            self._pass(turn, "foes" if self.exposed else "nobody")

    def picture(self, turn: NoirTurn) -> Picture:
        gauges = [Gauge("Round", self.rounds, MOST_ROUNDS)]
        mine = [
            cards.name(self.hand[0]),
            *["Shaken"] * self.shaken,
            *["the Drop"] * (self.drop == "hero"),
        ]
        gauges.append(Gauge("You", note=", ".join(mine)))
        for foe in self.foes:
            state = "down" if foe.down else "Shaken" if foe.shaken else "standing"
            if turn.person(foe.who)["wild-card"] and not foe.down:
                wounds = f"{len(foe.injuries)} of {MOST_WOUNDS + 1} wounds"
                state += f", {wounds}, {counted(foe.bennies, 'Benny', 'Bennies')}"
            gauges.append(Gauge(turn.short(foe.who), note=state))
        return Picture("Fight", tuple(gauges), caption=self.doing)

    def _tactics(self, turn: NoirTurn, foe: Foe) -> Iterator[Offer]:
        name, armed = turn.short(foe.who), turn.sheet.weapon == "pistol"
        if armed:
            risk = "" if self.fired or self._under_fire(turn) else "gets you talked about"
            yield self._attack(turn, "shoot", f"Shoot {name}", risk)
        else:
            yield self._attack(
                turn, "hit", f"{'Sap' if turn.sheet.weapon == 'sap' else 'Slug'} {name}"
            )
        yield self._attack(
            turn,
            "swing",
            "Swing from the heels",
            f"-{WILD_SWING} Parry, and a miss gives them the Drop",
        )
        if not self.tricked and self.drop != "hero" and self.rounds < MOST_ROUNDS:
            trick = aim(turn, "smarts", self.joker, foe.pool(turn, "smarts"))
            yield self.gamble(
                turn, "trick", "Try the oldest trick there is", trick, note="once: wins the Drop"
            )
        yield self.gamble(
            turn, "talk", f"Talk {name} out of it", self._speech(turn, foe), note="ends it"
        )
        if armed:
            yield self._attack(turn, "hit", f"Slug {name}")
        yield self.gamble(
            turn, "run", "Run for it", aim(turn, "agility", self.joker + RUN), risk="no arrest"
        )
        yield action(turn, "stop", "Put your hands up", partial(self.end, turn, "lost"))

    def _speech(self, turn: NoirTurn, foe: Foe) -> Aim:
        """People listen once they are hurting, and less to each speech than to the last."""
        hurting = any(f.shaken or f.down or f.injuries for f in self.foes)
        modifier = self.joker - TALK * (self.speeches + 2 * (not hurting))
        lines = (
            aim(turn, s, modifier, foe.pool(turn, resists)) for s, resists in APPROACHES.items()
        )
        return max(lines, key=lambda line: line.odds)

    def _bonus(self, move: str) -> int:
        return self.joker + DROP * (self.drop == "hero") + WILD_SWING * (move == "swing")

    def _damage(self, turn: NoirTurn, move: str) -> Damage:
        if move == "shoot":
            return Damage(PISTOL.dice, self._bonus(move))
        return punch(pool(turn, "strength"), turn.sheet.weapon, self._bonus(move))

    def _attack(self, turn: NoirTurn, move: str, label: str, risk: str = "") -> Offer:
        foe, shot = self.standing[0], move == "shoot"
        target = aim(turn, "shooting" if shot else "fighting", self._bonus(move))
        target = replace(target, need=TARGET if shot else foe.parry(turn))
        odds = blow_chance(target.pool, target.need, self._damage(turn, move), foe.toughness(turn))
        act = partial(self.attempt, turn, move, target)
        return action(turn, move, label, act, 0, odds, "Shaken or worse", "", risk)

    def _hurt(self, turn: NoirTurn, damage: Damage, first: bool) -> None:
        foe = self.standing[0]
        need = foe.toughness(turn)
        rolled = turn.attempt(partial(throw_damage, turn.dice, damage), lambda r: r.total >= need)
        hurts, odds = rolled.total >= need, damage_chance(damage, need)
        who, detail = turn.game.hero.name, f"Total {rolled.total}."
        turn.rolled(Throw(who, "Damage", rolled.faces, damage.dice, str(need), hurts, odds, detail))
        if hurts:
            turn.emit("change", foe.suffer(turn, rolled.total, self.drop == "hero"))
        elif first and turn.tally.bennies:
            self.weak = damage
            return
        self._pass(turn)

    def _harder(self, turn: NoirTurn, damage: Damage) -> Iterator[Offer]:
        def again() -> None:
            spend_benny(turn)
            self._hurt(turn, damage, False)

        odds = damage_chance(damage, self.standing[0].toughness(turn))
        label = "Spend a Benny on the damage"
        yield action(turn, "benny", label, again, 0, odds, "Shaken or worse", bennies_left(turn))
        yield action(turn, "accept", "Let it ride", partial(self._pass, turn))

    def _pass(self, turn: NoirTurn, drop: str = "nobody") -> None:
        self.weak, self.drop = None, drop
        self._teach_the_drop(turn)
        self.carry_on(turn)

    def _under_fire(self, turn: NoirTurn) -> bool:
        return any(turn.person(foe.who)["weapon"] == "pistol" for foe in self.foes)

    def _teach_the_drop(self, turn: NoirTurn) -> None:
        if self.drop != "nobody":
            turn.explain("The Drop", "It acts first, with +4 to hit and damage, and may knock out.")
