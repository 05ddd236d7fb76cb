"""What a fist fight and a shootout share: foes, rounds, and how it all ends."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from solo.engine.api import Contest, Gauge, Picture, begin
from solo.rulebooks.mean_streets.chase import Chase
from solo.rulebooks.mean_streets.exchange import LEAST_ATTACK, MOST_DEFENSE, Threat, exchange_odds
from solo.rulebooks.mean_streets.getaway import Getaway
from solo.rulebooks.mean_streets.rolls import Aim, chance, hero_face, hint, show, to_blame
from solo.rulebooks.mean_streets.scenes import allowed, sentence, wrap_up
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.tally import StreetTurn, current, full, lose, rating
from solo.rulebooks.mean_streets.traits import NAMES
from solo.script.fields import number_from, one_of
from solo.script.parts import ContestScene, Ids, Outcome, YesNo, against
from solo.text import counted

AT_ONCE = 2
LONGEST = 100
COWARD_ROUNDS = 3

# What the foes are up to, and what it does to their attack and their defense.
MOODS = {"steady": (0, 0), "wild": (1, -1), "wary": (-1, 1)}
_READINGS = {
    "wild": " That is +1 to hit, -1 to defend.",
    "wary": " That is -1 to hit, +1 to defend.",
}


class Foe(Struct):
    who: str
    points: int
    weapon: str = ""


class Stance(NamedTuple):
    """How the hero's side attacks: what is added to hit, to defend and to a hit either way."""

    attack: int = 0
    defense: int = 0
    stakes: int = 0
    partner: Sheet | None = None


class CombatScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("foes", several=True)] = ()
    surprise: Annotated[str, one_of("no", "yes", "by foe", "by hero")] = "no"
    runs_after: Annotated[int, number_from(0, LONGEST)] = 10
    tricks: YesNo = True
    won: Outcome = ()
    fled: Outcome = ()
    withdrew: Outcome = ()
    lost: Outcome = ()


class Combat(Contest[StreetTurn]):
    SCENE = CombatScene
    MOMENT = "fight"
    KIND: ClassVar[str]
    SKILL: ClassVar[str]
    DEFENSE: ClassVar[str]

    foes: list[Foe]
    # The round after which the foes break off.
    limit: int
    rounds: int = 0
    # "ambush" or "reply" while the hero has an attack that nobody answers.
    opening: str = ""
    mood: str = "steady"
    doing: str = ""
    used: list[str] = field(default_factory=list)
    ducked: bool = False
    bolting: bool = False

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        scene = turn.scene_as(CombatScene)
        foes = [Foe(who, turn.stats(who).of(cls.DEFENSE)) for who in dict.fromkeys(scene.foes)]
        for foe in foes if cls.KIND == "fight" else ():
            weapon = turn.stats(foe.who).weapon
            foe.weapon = re.sub(r"(?i)^(an?|the|his|her|their) |^(no|none)$", "", weapon)
        return cls(foes, scene.runs_after if allowed(turn, "fled") else 0)

    @property
    def standing(self) -> list[Foe]:
        """Those who are in the fight now. Any others wait their turn."""
        return [foe for foe in self.foes if foe.points > 0][:AT_ONCE]

    @property
    def weakest(self) -> Foe:
        return min(self.standing, key=lambda foe: foe.points)

    @property
    def rounds_left(self) -> int:
        return (self.limit or LONGEST) - self.rounds

    def takes_choices(self) -> bool:
        return not self.bolting

    def attackers(self, turn: StreetTurn) -> list[Foe]:
        return self.standing

    def begin(self, turn: StreetTurn) -> None:
        surprise, attackers = turn.scene_as(CombatScene).surprise, self.attackers(turn)
        if surprise == "by hero":
            self.opening = "ambush"
        elif surprise != "no" and attackers:
            self.opening = "reply"
            if self._from_behind(turn, attackers[0]):
                self.end(turn, "lost")
                return
        turn.explain(
            f"{self.KIND.capitalize()}s",
            f"Each choice runs until somebody loses a point of {NAMES[self.DEFENSE]}, which is "
            "also what they defend with. At 0 they are beaten.",
        )
        self.carry_on(turn)

    def picture(self, turn: StreetTurn) -> Picture:
        trait = self.DEFENSE
        gauges = [Gauge(f"Your {NAMES[trait]}", current(turn, trait), full(turn, trait))]
        for foe in self.foes:
            note = foe.weapon if foe.points > 0 else "beaten"
            gauges.append(
                Gauge(turn.short(foe.who), foe.points, turn.stats(foe.who).of(trait), note)
            )
        if self.limit and self.takes_choices():
            gauges.append(Gauge("Makes a break", note=f"in {counted(self.rounds_left, 'round')}"))
        return Picture(self.KIND.capitalize(), tuple(gauges), caption=self.doing)

    # An exchange

    def odds(self, turn: StreetTurn, foe: Foe, stance: Stance) -> tuple[float, float]:
        """The chances that the hero scores in this exchange, and that they are hurt."""
        attack = max(LEAST_ATTACK, self._attack(turn, stance))
        lands = chance(attack) * (1 - chance(self._guard(foe)))
        if self.opening:
            return lands, 0
        threats = tuple(self._threat(turn, each, stance.stakes) for each in self.attackers(turn))
        points, defense = current(turn, self.DEFENSE), rating(turn, self.DEFENSE) + stance.defense
        return exchange_odds(lands, threats, points, defense, self.rounds_left)

    def exchange(self, turn: StreetTurn, foe: Foe, stance: Stance) -> None:
        who = (stance.partner or turn.sheet).name
        attack = Aim(who, self.SKILL, NAMES[self.SKILL], self._attack(turn, stance))
        turn.chance.use_bonus()
        self.ducked = False
        mark, empty, drawback = len(turn.events), 0, ""
        while True:
            self.rounds += 1
            beaten = not self.opening and any(self._foes_attack(turn, stance))
            if not beaten:
                drawback = self._hero_attacks(turn, foe, attack, 1 + stance.stakes) or drawback
            if len(turn.events) > mark:
                break
            empty += 1
            if self.opening or not self.rounds_left:
                break
        if empty:
            # What came to nothing is told first, in a line.
            told, turn.events = turn.events[mark:], turn.events[:mark]
            line = turn.flavor(f"{self.KIND} lulls", foe=turn.short(foe.who))
            turn.say(f"{line} ({counted(empty, 'round')})")
            hint(turn, drawback, self.used)
            turn.events += told
        else:
            hint(turn, drawback, self.used)
        self.opening = ""
        if beaten:
            self.end(turn, "lost")
        else:
            self.carry_on(turn)

    def carry_on(self, turn: StreetTurn) -> None:
        """The foes give in, break off or show what they mean to do next."""
        if not self.standing:
            self.end(turn, "won")
            return
        name = turn.short(self.standing[0].who)
        if not self.attackers(turn) and allowed(turn, "fled"):
            self.limit = min(self.limit or LONGEST, self.rounds + COWARD_ROUNDS)
        if self.rounds_left > 0:
            # Never the same mood twice running, and the first is the book's.
            moods = [mood for mood in MOODS if mood != self.mood]
            if turn.scene_as(CombatScene).tricks and self.doing:
                self.mood = turn.chance.stream("foes").pick(moods)
            mood = self.mood if self.attackers(turn) else "cowering"
            self.doing = sentence(turn.flavor(f"{self.KIND} foes {mood}", foe=name))
            self.doing += _READINGS.get(mood, "")
        elif self.limit:
            self.bolting, self.doing = True, f"{name} is getting away."
            turn.tell("foes bolting", foe=name)
        else:
            self.end(turn, "lost")

    def wound(self, turn: StreetTurn, foe: Foe, points: int) -> None:
        """Takes points off a foe. A weapon goes in place of the first."""
        name = turn.short(foe.who)
        if foe.weapon:
            turn.emit("change", f"{name} is disarmed.")
            foe.weapon, points = "", points - 1
        if points:
            foe.points = max(0, foe.points - points)
            left = f"is down to {NAMES[self.DEFENSE]} {foe.points}" if foe.points else "is beaten"
            turn.emit("change", f"{name} {left}.")

    def suffer(self, turn: StreetTurn, points: int) -> bool:
        """Takes points off the hero, and says whether that beat them."""
        self.ducked, beaten = True, lose(turn, self.DEFENSE, points)
        left = f"down to {NAMES[self.DEFENSE]} {current(turn, self.DEFENSE)}"
        turn.emit("change", f"You are {'beaten' if beaten else left}.")
        return beaten

    def end(self, turn: StreetTurn, how: str) -> None:
        """`how` is an outcome, or else "chase" or "getaway"."""
        foe, tricks = (self.standing or self.foes)[0].who, turn.scene_as(CombatScene).tricks
        if how == "chase":
            begin(turn, Chase.out_of_a_fight(foe, tricks, {"caught": "won", "escaped": "fled"}))
        elif how == "getaway":
            ends = {"escaped": "withdrew", "caught": "lost"}
            begin(turn, Getaway.out_of_a_fight(foe, tricks, ends))
        else:
            wrap_up(turn, foe, how == "won", how)

    def _attack(self, turn: StreetTurn, stance: Stance) -> int:
        level = rating(turn, self.SKILL, stance.partner) + stance.attack + turn.chance.bonus
        return level + (self.opening == "ambush")

    def _guard(self, foe: Foe) -> int:
        return (
            0 if self.opening == "ambush" else min(MOST_DEFENSE, foe.points + MOODS[self.mood][1])
        )

    def _threat(self, turn: StreetTurn, foe: Foe, stakes: int = 0) -> Threat:
        armed = bool(foe.weapon)
        level = turn.stats(foe.who).of(self.SKILL) + armed + MOODS[self.mood][0]
        return Threat(max(LEAST_ATTACK, level), 1 + armed + stakes)

    def _foes_attack(self, turn: StreetTurn, stance: Stance) -> Iterator[bool]:
        """For each attack that hurts, whether it beat the hero."""
        for foe in self.attackers(turn):
            threat, hit = self._threat(turn, foe, stance.stakes), turn.chance.die(6)
            if hit > threat.level:
                continue
            level = min(MOST_DEFENSE, rating(turn, self.DEFENSE) + stance.defense)
            defense = Aim(turn.sheet.name, self.DEFENSE, f"{NAMES[self.DEFENSE]} to defend", level)
            face, name = hero_face(turn, defense), turn.short(foe.who)
            if not defense.passes(face):
                show(turn, defense, face, f"{name} hit with a {hit}.")
                if face <= MOST_DEFENSE:
                    hint(turn, to_blame(turn, defense, face), self.used)
                table = "weapon blows" if foe.weapon else f"{self.KIND} hits taken"
                turn.tell(table, foe=name, weapon=foe.weapon)
                yield self.suffer(turn, threat.damage)

    def _hero_attacks(self, turn: StreetTurn, foe: Foe, aimed: Aim, points: int) -> str:
        """Returns the disadvantage to blame for a miss, if there is one."""
        attack = replace(aimed, level=max(LEAST_ATTACK, aimed.level))
        face, guard, name = hero_face(turn, attack), self._guard(foe), turn.short(foe.who)
        if not attack.passes(face):
            return to_blame(turn, aimed, face)
        detail = ""
        if guard > 0:
            if (parry := turn.chance.die(6)) <= guard:
                return ""
            detail = f"{name} fails to defend with a {parry}."
        show(turn, attack, face, detail)
        table = "disarmings" if foe.weapon else f"{self.KIND} hits landed"
        if attack.who != turn.sheet.name:
            table = f"{self.KIND} hits by a partner"
        turn.tell(table, foe=name, weapon=foe.weapon, partner=attack.who)
        self.wound(turn, foe, points)
        return ""

    def _from_behind(self, turn: StreetTurn, foe: Foe) -> bool:
        threat, name = self._threat(turn, foe), turn.short(foe.who)
        blow = Aim(name, self.SKILL, f"{NAMES[self.SKILL]}, from behind", threat.level + 1)
        face = turn.chance.die(6)
        show(turn, blow, face)
        turn.say(turn.row(f"{self.KIND} surprises", foe=name)[0 if blow.passes(face) else 1])
        return blow.passes(face) and self.suffer(turn, threat.damage)
