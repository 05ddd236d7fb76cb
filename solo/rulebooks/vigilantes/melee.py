"""A battle as it stands, and how one fifteen-second turn of it plays out."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, ClassVar, Self

from msgspec import Struct

from solo.dice.notation import Dice, Term
from solo.engine.api import Contest, Gauge, HeroRoll, Picture, Throw, Track, conclude, pass_time
from solo.rulebooks.vigilantes import tally
from solo.rulebooks.vigilantes.checks import PERCENT_STEP
from solo.rulebooks.vigilantes.fighter import FLANK, FRONT, REAR, Fighter, chance_to_hit
from solo.rulebooks.vigilantes.powers import ATTACKS, FISTS, defenses, titled
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.script.fields import number_from
from solo.script.parts import ContestScene, Ids, Outcome, YesNo, against

SIDES = {FRONT: "front", FLANK: "flank", REAR: "rear"}
MOST_TURNS = 8
USUAL_DISTANCE, FARTHEST = 6, 20
POINT_BLANK = -15
FLANK_DAMAGE = 2
KNOWN_MOVES = 5
MINUTES = {"won": 5, "fled": 5, "withdrew": 5, "lost": 15}
EXPERIENCE_A_HIT_POINT = 10


class Foe(Struct):
    who: str
    hit_points: int
    spent: int = 0


class Blow(Struct, frozen=True):
    """An attack that is yet to be rolled."""

    attack: str
    chance: int
    dice: int = 1
    extra: int = 0


class BattleScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("foes", several=True)] = ()
    distance: Annotated[int, number_from(0, FARTHEST)] = USUAL_DISTANCE
    costume: YesNo = False
    won: Outcome = ()
    fled: Outcome = ()
    withdrew: Outcome = ()
    lost: Outcome = ()


class Melee(Contest[HeroTurn]):
    """The hero faces the first foe standing. The other side makes one attack a turn."""

    SCENE = BattleScene
    MOMENT = "fight"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "fled": ("withdrew", "lost"),
        "lost": ("withdrew", "fled"),
        "withdrew": ("fled", "lost"),
    }
    LONGEST = 25

    foes: list[Foe]
    gap: int
    dressed: bool
    turns: int = 0
    first: bool = True
    # What the other side is about to do, in a word and in the oracle's words.
    intent: str = "attack"
    telegraph: str = ""
    # Where the hero stands to the foe, and where the next attack comes from.
    angle: int = FRONT
    threat: int = FRONT
    evading: bool = False
    # Doing nothing but evade, and so ready to use a miss.
    poised: bool = False
    appeals: int = 0

    @classmethod
    def open(cls, turn: HeroTurn) -> Self:
        scene = turn.scene_as(BattleScene)
        foes = [Foe(who, turn.stats(who).hit_points) for who in scene.foes]
        return cls(foes, scene.distance, scene.costume or not tally.has_secret(turn))

    def begin(self, turn: HeroTurn) -> None:
        if self.dressed:
            self.next_turn(turn)

    def takes_choices(self) -> bool:
        return self.dressed

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.hit_points]

    @property
    def target(self) -> Foe:
        return (self.standing or self.foes)[0]

    @property
    def attacker(self) -> Foe:
        return self.standing[-1] if self.intent == "pincer" else self.target

    def picture(self, turn: HeroTurn) -> Picture:
        most, points = tally.hero(turn).hit_points, tally.power_points(turn)
        gauges = [Gauge("You", tally.hit_points(turn), most, f"{points} PP")]
        for foe in self.foes:
            them = tally.villain(turn, foe.who)
            note = ", ".join(map(titled, them.powers)) if foe.hit_points else "beaten"
            gauges.append(Gauge(turn.short(foe.who), foe.hit_points, them.hit_points, note))
        name = turn.short(self.target.who)
        if not self.dressed:
            caption = f"You are in street clothes, and {name} has not looked your way yet."
            return Picture("Battle", tuple(gauges), caption=caption)
        where = f"{self.gap} inches" if self.gap else "in melee"
        where += f", and you have the {SIDES[self.angle]}" if self.angle else ""
        track = Track("You", name, min(self.gap, FARTHEST), FARTHEST, where)
        blow, foe = self.foe_blow(turn), self.attacker
        damage = tally.villain(turn, foe.who).damage(blow.attack, blow.dice)
        coming = f"Coming: {titled(blow.attack)}, {blow.chance}% for {damage}"
        if self.intent == "guard":
            coming = "No attack is coming"
        order = "You act first" if self.first else f"{turn.short(foe.who)} acts first"
        caption = f"{self.telegraph} {coming}. {order}."
        return Picture(f"Battle, turn {self.turns}", tuple(gauges), track, caption)

    # The chance to hit

    def blow(
        self, turn: HeroTurn, attack: str, angle: int, extra: int = 0, luck: bool = True
    ) -> Blow:
        """An attack of the hero's on the foe in front."""
        them = tally.villain(turn, self.target.who)
        modifiers = angle + (PERCENT_STEP * turn.chance.bonus if luck else 0)
        modifiers += POINT_BLANK if ATTACKS[attack].ranged and not self.gap and not angle else 0
        modifiers -= them.evasion if self.intent == "guard" else 0
        chance = chance_to_hit(tally.hero(turn), attack, them, modifiers)
        return Blow(
            attack, chance, 1 + (angle == REAR), extra + (FLANK_DAMAGE if angle == FLANK else 0)
        )

    def foe_blow(self, turn: HeroTurn, evading: bool = False) -> Blow:
        foe, hero = self.attacker, tally.hero(turn)
        them = tally.villain(turn, foe.who)
        left = them.power_potential - foe.spent
        usable = [attack for attack in them.attacks if ATTACKS[attack].cost <= left]
        attack = usable[self.turns % len(usable)] if usable else FISTS
        modifiers = (
            self.threat
            + (KNOWN_MOVES if tally.is_public(turn) else 0)
            - (hero.evasion if evading else 0)
        )
        # Whoever has the hero behind them must strike over a shoulder.
        modifiers -= self.angle if foe is self.target else 0
        return Blow(
            attack, chance_to_hit(them, attack, hero, modifiers), 1 + (self.intent == "windup")
        )

    def acts(self, turn: HeroTurn, evading: bool = False) -> float:
        """The chance that the hero is still standing when their action comes."""
        if self.first or self.intent in ("guard", "spent"):
            return 1
        them, blow = tally.villain(turn, self.attacker.who), self.foe_blow(turn, evading)
        if not ATTACKS[blow.attack].ranged and self.gap > them.movement:
            return 1
        damage = Dice(
            (Term(1, blow.dice, ATTACKS[blow.attack].die),), them.damage_bonus(blow.attack)
        )
        return 1 - blow.chance / 100 * _fells(damage, tally.hit_points(turn))

    # A turn

    def next_turn(self, turn: HeroTurn) -> None:
        self.turns += 1
        self.evading = self.poised = False
        hero, them = tally.hero(turn), tally.villain(turn, self.target.who)
        note = f"Turn {self.turns}: the higher acts first. Your Dexterity adds {hero.dexterity}."
        (face,) = turn.chance.for_hero(HeroRoll("", "Initiative", (10,), note=note))
        mine, theirs = face + hero.dexterity, turn.chance.die(10) + them.dexterity
        self.first = mine >= theirs
        intents = ["attack", "windup", "windup", "circle", "circle", "guard"]
        intents += ["pincer"] * 4 if len(self.standing) > 1 else []
        self.intent = turn.chance.pick([each for each in intents if each != self.intent])
        if self.intent == "circle" and (self.first or self.angle):
            # A hero who acts first turns for nothing, and nobody outflanks from in front of one.
            self.intent = "attack"
        self.threat = {"circle": FLANK, "pincer": REAR}.get(self.intent, FRONT)
        self.telegraph = turn.flavor(f"foes {self.intent}", foe=turn.short(self.attacker.who))
        detail = f"With Dexterity: you {mine}, {turn.short(self.target.who)} {theirs}."
        turn.rolled(
            Throw(
                "",
                "Initiative",
                (mine - hero.dexterity, theirs - them.dexterity),
                10,
                detail=detail,
            )
        )
        turn.explain(
            "Battles",
            "Each turn you see what is coming, and take one action in order of d10 + Dexterity. "
            "Powers cost Power Points (PP). From the flank an attack gets +20%, and from the rear "
            "+40%, and yours hits harder. Distances are in inches, as on a tabletop.",
        )

    def play(self, turn: HeroTurn, act: Callable[[], object]) -> None:
        """The hero's action and the other side's, in order of initiative."""
        for step in (act, None) if self.first else (None, act):
            if step:
                step()
            else:
                self._foe_acts(turn)
            if turn.contest is not self:
                return
        if "regeneration" in tally.hero(turn).powers:
            turn.tally.wounds = max(0, turn.tally.wounds - 1)
        for foe in self.standing:
            them = tally.villain(turn, foe.who)
            foe.hit_points = min(them.hit_points, foe.hit_points + ("regeneration" in them.powers))
        if self.turns >= MOST_TURNS:
            turn.tell("sirens", foe=turn.short(self.target.who))
            self.end(turn, "fled")
        else:
            self.next_turn(turn)

    def strike(self, turn: HeroTurn, blow: Blow) -> None:
        foe, hero = self.target, tally.hero(turn)
        name, them = turn.short(foe.who), tally.villain(turn, foe.who)
        turn.tally.spent += ATTACKS[blow.attack].cost
        damage = _hero_attacks(turn, hero, blow)
        numbers = defenses(blow.attack, them.powers)
        turn.explain(
            "The chance to hit",
            f"It is the sum of five defenses, here {' + '.join(map(str, numbers))} = "
            f"{sum(numbers)}%, and then facing, level and evasion. The game does the adding.",
        )
        turn.tell(f"hits with {blow.attack}" if damage else "misses", foe=name)
        foe.hit_points, self.angle = max(0, foe.hit_points - damage), FRONT
        if not self.standing:
            self.end(turn, "won")
        elif not foe.hit_points:
            turn.tell("knockouts", foe=name)
            # The next one steps up, and does not inherit a half-finished attack.
            self.intent = self.intent if self.intent == "pincer" else "spent"
        elif damage and self.first and self.intent == "windup":
            turn.emit("change", "That spoils the big one.")
            self.intent = "spent"

    def end(self, turn: HeroTurn, outcome: str) -> None:
        won = outcome == "won"
        beaten = [foe for foe in self.foes if won or not foe.hit_points]
        if worth := sum(turn.stats(f.who).hit_points * turn.stats(f.who).level for f in beaten):
            tally.earn(turn, EXPERIENCE_A_HIT_POINT * worth)
        turn.tally.wounds = min(turn.tally.wounds, tally.hero(turn).hit_points - 1)
        pass_time(turn, MINUTES[outcome])
        conclude(turn, outcome, foe=self.foes[-1].who)

    def _foe_acts(self, turn: HeroTurn) -> None:
        if self.intent in ("guard", "spent"):
            return
        foe, blow = self.attacker, self.foe_blow(turn, self.evading)
        name, them = turn.short(foe.who), tally.villain(turn, foe.who)
        if not ATTACKS[blow.attack].ranged:
            self.gap = max(0, self.gap - them.movement)
            if self.gap:
                turn.tell("falling short", foe=name)
                return
        foe.spent += ATTACKS[blow.attack].cost
        damage = _foe_attacks(turn, name, them, blow)
        turn.tally.wounds += damage
        turn.tell("hits taken" if damage else "near misses", foe=name)
        if not tally.hit_points(turn):
            self.end(turn, "lost")
        elif self.poised and not damage:
            self.angle = REAR if self.intent == "windup" else max(self.angle, FLANK)
            turn.emit("change", f"The miss gives you the {SIDES[self.angle]}.")


@cache
def _fells(damage: Dice, hit_points: int) -> float:
    return float(sum(p for total, p in damage.odds().items() if max(1, total) >= hit_points))


def _to_hit(name: str, blow: Blow) -> HeroRoll:
    return HeroRoll(name, titled(blow.attack), (100,), f"{blow.chance} or less", blow.chance / 100)


def _damage(attacker: Fighter, blow: Blow, faces: Iterable[int]) -> int:
    return max(1, sum(faces) + attacker.damage_bonus(blow.attack) + blow.extra)


def _hero_attacks(turn: HeroTurn, hero: Fighter, blow: Blow) -> int:
    """Rolls and shows an attack, and returns the damage that it does."""
    to_hit = _to_hit(turn.sheet.name, blow)
    face = turn.chance.attempt(lambda: turn.chance.for_hero(to_hit)[0], lambda n: n <= blow.chance)
    turn.chance.use_bonus()
    if face > blow.chance:
        turn.rolled(to_hit.thrown((face,), False))
        return 0
    sides, plus = (
        (ATTACKS[blow.attack].die,) * blow.dice,
        hero.damage_bonus(blow.attack) + blow.extra,
    )
    note = f"{to_hit.trait} hits: you rolled {face}, and needed {to_hit.need}."
    note += f" The game adds {plus:+}." if plus else ""
    harm = HeroRoll(to_hit.who, "Damage", sides, note=note, summed=True, plus=plus)
    faces = turn.chance.for_hero(harm)
    damage = _damage(hero, blow, faces)
    turn.rolled(to_hit.thrown((face,), True, f"{damage} damage."))
    turn.rolled_quietly(harm.thrown(faces, detail=f"Total {damage}.", total=damage))
    return damage


def _foe_attacks(turn: HeroTurn, name: str, foe: Fighter, blow: Blow) -> int:
    face, damage = turn.chance.die(100), 0
    if hit := face <= blow.chance:
        damage = _damage(foe, blow, turn.chance.dice(blow.dice, ATTACKS[blow.attack].die))
    turn.rolled(_to_hit(name, blow).thrown((face,), hit, f"{damage} damage." if hit else ""))
    return damage
