"""What a fist fight and a shootout share: foes, rounds, and how it all ends."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import replace

from solo.engine.api import QUIET, Contest, Course, Gauge, Picture, begin
from solo.rulebooks.mean_streets.chase import Chase
from solo.rulebooks.mean_streets.exchange import LEAST_ATTACK, MOST_DEFENSE, Threat, exchange_odds
from solo.rulebooks.mean_streets.getaway import Getaway
from solo.rulebooks.mean_streets.intents import COWERING, HEAVY, INTENTS, STEADY, Intent
from solo.rulebooks.mean_streets.rolls import Aim, chance, hero_face, hint, show, to_blame
from solo.rulebooks.mean_streets.scenes import allowed, wrap_up
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.tally import StreetTurn, current, full, lose, rating
from solo.rulebooks.mean_streets.traits import NAMES
from solo.script.fields import number_from, one_of
from solo.script.parts import ContestScene, Ids, Outcome, YesNo, against
from solo.text import counted

AT_ONCE = 2
LONGEST = 100
COWARD_ROUNDS = 3


class Foe(Struct):
    who: str
    points: int
    weapon: str = ""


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
    # What the first foe is about to do, and the caption that says so.
    plan: str = "steady"
    doing: str = ""
    # What the hero holds, and what is lying there for either side to pick up.
    weapon: str = ""
    loose: str = ""
    used: list[str] = field(default_factory=list)
    ducked: bool = False
    bolting: bool = False

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        scene = turn.scene_as(CombatScene)
        foes = [Foe(who, turn.stats(who).of(cls.DEFENSE)) for who in dict.fromkeys(scene.foes)]
        return cls(foes, scene.runs_after if allowed(turn, "fled") else 0)

    @classmethod
    def approaches(cls, turn: StreetTurn) -> list[list[Course]]:
        ends = (end for end in cls.SCENE.outcomes() if end in ("won", "lost") or allowed(turn, end))
        return [[Course(end, cls.LONGEST) for end in ends]]

    @property
    def standing(self) -> list[Foe]:
        """Those who are in the fight now. Any others wait their turn."""
        return [foe for foe in self.foes if foe.points > 0][:AT_ONCE]

    @property
    def lead(self) -> Foe:
        """The foe whose intention shows."""
        return self.standing[0]

    @property
    def intent(self) -> Intent:
        return COWERING if self.plan == "cowering" else INTENTS[self.KIND].get(self.plan, STEADY)

    @property
    def unanswered(self) -> bool:
        """Whether the hero's next attack is a single one, with nothing coming back."""
        return bool(self.opening) or self.intent.helpless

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
            "Watch what they are about to do: the right reply does the most harm, and a wrong one "
            f"may do none, whatever its odds. At {NAMES[self.DEFENSE]} 0, either side is beaten.",
        )
        self.carry_on(turn)

    def picture(self, turn: StreetTurn) -> Picture:
        trait = self.DEFENSE
        gauges = [
            Gauge(f"Your {NAMES[trait]}", current(turn, trait), full(turn, trait), self.weapon)
        ]
        for foe in self.foes:
            note = foe.weapon if foe.points > 0 else "beaten"
            gauges.append(
                Gauge(turn.short(foe.who), foe.points, turn.stats(foe.who).of(trait), note)
            )
        if self.limit and self.takes_choices():
            gauges.append(Gauge("Makes a break", note=f"in {counted(self.rounds_left, 'round')}"))
        return Picture(self.KIND.capitalize(), tuple(gauges), caption=self.doing)

    # An exchange

    def odds(self, turn: StreetTurn, foe: Foe, partner: Sheet | None) -> tuple[float, float]:
        """The chances that the hero scores in this exchange, and that they are hurt."""

        def lands(armed: bool) -> float:
            level = self._attack(turn, partner) + (armed and not partner)
            return chance(max(LEAST_ATTACK, level)) * (1 - chance(self._guard(foe)))

        now, disarmed = lands(bool(self.weapon)), lands(False) if self.weapon else None
        if self.unanswered:
            return now, 0
        threats = tuple(self.threat(turn, each) for each in self.attackers(turn))
        points, defense = current(turn, self.DEFENSE), rating(turn, self.DEFENSE)
        return exchange_odds(now, disarmed, threats, points, defense, self.rounds_left)

    def exchange(self, turn: StreetTurn, foe: Foe, partner: Sheet | None) -> None:
        who, lead = (partner or turn.sheet).name, self.lead
        attack = Aim(who, self.SKILL, NAMES[self.SKILL], self._attack(turn, partner))
        turn.chance.use_bonus()
        self.ducked = False
        mark, empty, drawback, points = len(turn.events), 0, "", lead.points
        while True:
            self.rounds += 1
            beaten = not self.unanswered and any(self._foes_attack(turn))
            if not beaten:
                drawback = self._hero_attacks(turn, foe, attack, not partner) or drawback
            if any(event.tag != QUIET for event in turn.events[mark:]):
                break
            mark, empty = len(turn.events), empty + 1
            if self.unanswered or not self.rounds_left:
                break
        if empty:
            # What came to nothing is told first, in a line.
            told, turn.events = turn.events[mark:], turn.events[:mark]
            table = f"{self.KIND} {'misses' if self.unanswered else 'lulls'}"
            line = turn.flavor(table, foe=turn.short(foe.who))
            if self.unanswered:
                turn.say(line)
            else:
                turn.say_aside(f"({counted(empty, 'round')})", after=line)
            hint(turn, drawback, self.used)
            turn.events += told
        else:
            hint(turn, drawback, self.used)
        self.opening = ""
        if beaten:
            self.end(turn, "lost")
            return
        if lead.points == points:
            self.unchecked(turn)
        self.carry_on(turn)

    def unchecked(self, turn: StreetTurn) -> None:
        """Nothing that the hero did has put the first foe off."""

    def plans(self, turn: StreetTurn) -> list[str]:
        """What the first foe might do next. Nobody is helpless with a friend beside them."""
        alone = len(self.attackers(turn)) == 1
        return [
            plan
            for plan, intent in INTENTS[self.KIND].items()
            if plan != self.plan and (alone or not intent.helpless)
        ]

    def show_plan(self, turn: StreetTurn) -> None:
        turn.tell(f"{self.KIND} foes {self.plan}", foe=turn.short(self.lead.who), weapon=self.loose)

    def carry_on(self, turn: StreetTurn) -> None:
        """The foes give in, break off or show what they mean to do next."""
        if not self.standing:
            self.end(turn, "won")
            return
        name = turn.short(self.standing[0].who)
        if not self.attackers(turn) and allowed(turn, "fled"):
            self.limit = min(self.limit or LONGEST, self.rounds + COWARD_ROUNDS)
        if self.rounds_left > 0:
            if self.lead not in self.attackers(turn):
                self.plan = "cowering"
            elif turn.scene_as(CombatScene).tricks and not self.opening:
                self.plan = turn.chance.stream("foes").pick(self.plans(turn))
            else:
                self.plan = "steady"
            if self.opening:
                self.doing = f"{name} is off guard for a moment."
            else:
                self.doing = f"{name} {self.intent.caption}."
                self.show_plan(turn)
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
            self.loose, foe.weapon, points = foe.weapon, "", points - 1
        if points:
            foe.points = max(0, foe.points - points)
            left = f"is down to {NAMES[self.DEFENSE]} {foe.points}" if foe.points else "is beaten"
            turn.emit("change", f"{name} {left}.")

    def suffer(self, turn: StreetTurn, points: int) -> bool:
        """Takes points off the hero, and says whether that beat them. A weapon goes instead."""
        if self.weapon:
            self.loose, self.weapon = self.weapon, ""
            turn.emit("change", f"You are disarmed: the {self.loose} is on the floor.")
            return False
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

    def threat(self, turn: StreetTurn, foe: Foe) -> Threat:
        armed = bool(foe.weapon)
        heavy = armed or (self.intent.heavy and foe is self.lead)
        return Threat(turn.stats(foe.who).of(self.SKILL) + armed, HEAVY if heavy else 1)

    def _attack(self, turn: StreetTurn, partner: Sheet | None) -> int:
        """The level of an attack, before any weapon."""
        return rating(turn, self.SKILL, partner) + turn.chance.bonus + (self.opening == "ambush")

    def _guard(self, foe: Foe) -> int:
        intent = self.intent if foe is self.lead else STEADY
        if self.opening == "ambush" or intent.helpless:
            return 0
        return min(MOST_DEFENSE, foe.points + intent.guard)

    def _foes_attack(self, turn: StreetTurn) -> Iterator[bool]:
        """For each attack that hurts, whether it beat the hero."""
        for foe in self.attackers(turn):
            threat, hit = self.threat(turn, foe), turn.chance.die(6)
            if hit > threat.level:
                continue
            level = min(MOST_DEFENSE, rating(turn, self.DEFENSE))
            defense = Aim(turn.sheet.name, self.DEFENSE, f"{NAMES[self.DEFENSE]} to defend", level)
            name = turn.short(foe.who)
            face = hero_face(turn, defense, f"{name} hits with a {hit}, unless you stop it.")
            if defense.passes(face):
                turn.rolled_quietly(defense.thrown(face, f"{name} does you no harm."))
            else:
                show(turn, defense, face, f"{name} hit with a {hit}.")
                if face <= MOST_DEFENSE:
                    hint(turn, to_blame(turn, defense, face), self.used)
                table = "weapon blows" if foe.weapon else f"{self.KIND} hits taken"
                turn.tell(table, foe=name, weapon=foe.weapon)
                yield self.suffer(turn, threat.damage)

    def _hero_attacks(self, turn: StreetTurn, foe: Foe, aimed: Aim, own: bool) -> str:
        """Returns the disadvantage to blame for a miss, if there is one."""
        armed = own and bool(self.weapon)
        aimed = replace(aimed, level=aimed.level + armed)
        attack = replace(aimed, level=max(LEAST_ATTACK, aimed.level))
        guard, name = self._guard(foe), turn.short(foe.who)
        face = hero_face(turn, attack, f"Round {self.rounds}: the attack on {name}.")
        if not attack.passes(face):
            turn.rolled_quietly(attack.thrown(face))
            return to_blame(turn, aimed, face)
        detail = ""
        if guard > 0:
            if (parry := turn.chance.die(6)) <= guard:
                turn.rolled_quietly(attack.thrown(face, f"{name} defends with a {parry}."))
                return ""
            detail = f"{name} fails to defend with a {parry}."
        show(turn, attack, face, detail)
        table = "blows with a weapon" if armed else f"{self.KIND} hits landed"
        points = HEAVY if armed else self.intent.takes["attack"] if foe is self.lead else 1
        if foe.weapon:
            table, points = "disarmings", 1
        if not own:
            table = f"{self.KIND} hits by a partner"
        turn.tell(table, foe=name, weapon=foe.weapon or self.weapon, partner=attack.who)
        self.wound(turn, foe, points)
        return ""

    def _from_behind(self, turn: StreetTurn, foe: Foe) -> bool:
        threat, name = self.threat(turn, foe), turn.short(foe.who)
        blow = Aim(name, self.SKILL, f"{NAMES[self.SKILL]}, from behind", threat.level + 1)
        face = turn.chance.die(6)
        show(turn, blow, face)
        turn.say(turn.row(f"{self.KIND} surprises", foe=name)[0 if blow.passes(face) else 1])
        return blow.passes(face) and self.suffer(turn, threat.damage)
