"""A fight, and what the hero can do on their card."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from solo.engine.api import AnyOffer, Gauge, HeroRoll, Picture, Throw, giving_up, tactic
from solo.rulebooks.noir import cards
from solo.rulebooks.noir.dice import TARGET, Damage, blow_chance, damage_chance
from solo.rulebooks.noir.harm import DROP, FOE_BENNIES, Foe, punch
from solo.rulebooks.noir.rolls import Aim, aim, benny_price, passes, spend_benny
from solo.rulebooks.noir.rounds import MOST_ROUNDS, WILD_SWING, Rounds
from solo.rulebooks.noir.talk import band
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about, pool
from solo.rulebooks.noir.traits import APPROACHES, MOST_WOUNDS, PISTOL
from solo.script.fields import one_of
from solo.script.parts import ContestScene, Ids, Outcome, against
from solo.text import counted

RUN = -2
TALK = 2


class FightScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("foes", several=True)] = ()
    drop: Annotated[str, one_of("nobody", "hero", "foes")] = "nobody"
    won: Outcome = ()
    broken_up: Outcome = ()
    escaped: Outcome = ()
    lost: Outcome = ()


class Fight(Rounds, kw_only=True):
    SCENE = FightScene
    MOMENT = "fight"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "broken-up": ("lost",),
        "escaped": ("broken-up", "lost"),
    }
    LONGEST = 10

    # Damage that fell short, and that a Benny may roll again.
    weak: Damage | None = None
    tricked: bool = False
    fired: bool = False
    speeches: int = 0

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        scene = turn.scene_as(FightScene)
        foes = [Foe(who, FOE_BENNIES if turn.stats(who).wild_card else 0) for who in scene.foes]
        return cls(foes=foes, drop=scene.drop)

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
            turn.tell("ambushes", warned, foe=turn.short(self.foes[0].who))
            self.drop = "nobody" if warned else "foes"
        self._teach_the_drop(turn)
        self.carry_on(turn)

    def takes_choices(self) -> bool:
        return not (self.failed or self.blow or self.weak or self.shaken)

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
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
            turn.tell(f"{move} in a fight", count > 0, foe=name)
            self.speeches += move == "talk"
            self.tricked |= move == "trick"
            self.drop = "hero" if move == "trick" and count else "nobody"
            self._teach_the_drop(turn)
            if count and move != "trick":
                self.end(turn, "won" if move == "talk" else "escaped")
            self.carry_on(turn)
            return
        self.exposed = move == "swing"
        if move == "shoot" and not self.fired and not self._under_fire(turn):
            get_talked_about(turn, 1)
        self.fired |= move == "shoot"
        turn.tell(f"attacks by {aim.trait}", count > 0, foe=name)
        if count:
            damage = self._damage(turn, move)
            self._hurt(turn, damage.raised() if count > 1 else damage, True)
        else:
            self._pass(turn, "foes" if self.exposed else "nobody")

    def picture(self, turn: NoirTurn) -> Picture:
        gauges = [Gauge("Round", self.rounds, MOST_ROUNDS)]
        mine = [
            cards.name(self.hand[0]),
            *(["Shaken"] if self.shaken else []),
            *(["the Drop"] if self.drop == "hero" else []),
        ]
        gauges.append(Gauge("You", note=", ".join(mine)))
        for foe in self.foes:
            state = "down" if foe.down else "Shaken" if foe.shaken else "standing"
            if turn.stats(foe.who).wild_card and not foe.down:
                wounds = f"{len(foe.injuries)} of {MOST_WOUNDS + 1} wounds"
                state += f", {wounds}, {counted(foe.bennies, 'Benny', 'Bennies')}"
            gauges.append(Gauge(turn.short(foe.who), note=state))
        return Picture("Fight", tuple(gauges), caption=self.doing)

    def _tactics(self, turn: NoirTurn, foe: Foe) -> Iterator[AnyOffer]:
        name, armed = turn.short(foe.who), turn.sheet.weapon == "pistol"
        if armed:
            shot = self._attack(turn, "shoot", f"Shoot {name}")
            fair = self.fired or self._under_fire(turn)
            yield shot if fair else replace(shot, risk="gets you talked about", trouble=True)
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
        yield giving_up(tactic(turn, "stop", "Put your hands up", partial(self.end, turn, "lost")))

    def _speech(self, turn: NoirTurn, foe: Foe) -> Aim:
        """People listen once they are hurting, and less to each speech than to the last."""
        hurting = any(f.shaken or f.down or f.injuries for f in self.foes)
        modifier = self.joker - TALK * (self.speeches + (0 if hurting else 2))
        lines = (
            aim(turn, s, modifier, foe.pool(turn, resists)) for s, resists in APPROACHES.items()
        )
        return max(lines, key=lambda line: line.odds)

    def _bonus(self, move: str) -> int:
        return (
            self.joker
            + (DROP if self.drop == "hero" else 0)
            + (WILD_SWING if move == "swing" else 0)
        )

    def _damage(self, turn: NoirTurn, move: str) -> Damage:
        if move == "shoot":
            return Damage(PISTOL.dice, self._bonus(move))
        return punch(pool(turn, "strength"), turn.sheet.weapon, self._bonus(move))

    def _attack(self, turn: NoirTurn, move: str, label: str, risk: str = "") -> AnyOffer:
        foe, shot = self.standing[0], move == "shoot"
        target = aim(turn, "shooting" if shot else "fighting", self._bonus(move))
        target = replace(target, need=TARGET if shot else foe.parry(turn))
        odds = blow_chance(target.pool, target.need, self._damage(turn, move), foe.toughness(turn))
        act = partial(self.attempt, turn, move, target)
        return tactic(turn, move, label, act, 0, odds, "Shaken or worse", "", risk)

    def _hurt(self, turn: NoirTurn, damage: Damage, first: bool) -> None:
        foe = self.standing[0]
        need = foe.toughness(turn)
        who, odds = turn.hero.name, damage_chance(damage, need)
        plus = f", with {damage.modifier:+}" if damage.modifier else ""
        note = f"The dice are added up{plus}, against {turn.short(foe.who)}'s Toughness."
        wanted = HeroRoll(who, "Damage", damage.dice, f"{need} or more", odds, note, aces=True)
        rolled = turn.chance.attempt(
            lambda: damage.showing(turn.chance.for_hero(wanted)), lambda r: r.total >= need
        )
        hurts, detail = rolled.total >= need, f"Total {rolled.total}."
        turn.rolled(
            Throw(
                who,
                "Damage",
                rolled.faces,
                damage.dice,
                str(need),
                hurts,
                odds,
                detail,
                rolled.total,
            )
        )
        if hurts:
            turn.emit("change", foe.suffer(turn, rolled.total, self.drop == "hero"))
        elif first and turn.tally.bennies:
            self.weak = damage
            return
        self._pass(turn)

    def _harder(self, turn: NoirTurn, damage: Damage) -> Iterator[AnyOffer]:
        def again() -> None:
            spend_benny(turn)
            self._hurt(turn, damage, False)

        odds = damage_chance(damage, self.standing[0].toughness(turn))
        label = "Make it count"
        yield tactic(turn, "benny", label, again, 0, odds, "Shaken or worse", benny_price(turn))
        yield tactic(turn, "accept", "Let it ride", partial(self._pass, turn))

    def _pass(self, turn: NoirTurn, drop: str = "nobody") -> None:
        self.weak, self.drop = None, drop
        self._teach_the_drop(turn)
        self.carry_on(turn)

    def _under_fire(self, turn: NoirTurn) -> bool:
        return any(turn.stats(foe.who).weapon == "pistol" for foe in self.foes)

    def _teach_the_drop(self, turn: NoirTurn) -> None:
        if self.drop != "nobody":
            turn.explain("The Drop", "It acts first, with +4 to hit and damage, and may knock out.")
