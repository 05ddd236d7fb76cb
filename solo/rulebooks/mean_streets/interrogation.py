"""Verbal combat: Interrogation against a suspect's resolve, with a lawyer on the way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Self

from msgspec import field

from solo.engine.api import (
    PLAIN,
    AnyOffer,
    Contest,
    Effect,
    Gauge,
    Picture,
    Tactic,
    evidence_on_the_table,
    gamble_by,
    shortlist,
    tactic,
)
from solo.rulebooks.mean_streets import checks, justice
from solo.rulebooks.mean_streets.exchange import LEAST_ATTACK, MOST_DEFENSE
from solo.rulebooks.mean_streets.rolls import Aim, aim, chance, hero_face, hint, show, to_blame
from solo.rulebooks.mean_streets.scenes import combined, gamble, wrap_up
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, current, full, lose
from solo.script.fields import some_of
from solo.script.parts import ContestScene, Ids, Minutes, Outcome, against
from solo.script.steps import Check
from solo.text import counted

SKILL = "interrogation"
MOODS = ("cocky", "jumpy", "weary")
GAMBIT_POINTS = 2
GAMBIT_MINUTES = 2
COFFEE_MINUTES = 5
MINUTES_A_RANK = 3
MINOR_MINUTES, PATIENT_MINUTES = 5, 15


class InterrogationScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("suspect")] = ()
    moods: Annotated[Ids, some_of(*MOODS)] = ()
    lawyer: Minutes = 20
    talks: Outcome = ()
    holds_out: Outcome = ()


class Interrogation(Contest[StreetTurn]):
    SCENE = InterrogationScene
    MOMENT = "interrogation"

    who: str
    resolve: int
    most: int
    # Minutes until the lawyer comes. A question takes one.
    lawyer: int
    # What is left of the partner's Interrogation, and whether the hero's has run out.
    shift: int
    spent: bool = False
    mood: str = ""
    doing: str = ""
    used: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        who, partner = turn.scene.foes[0], best_partner(turn, SKILL)
        them = turn.stats(who)
        most = 1 if them.minor else max(them.toughness, them.coolness)
        resolve = max(1, most - turn.rattled(who))
        lawyer = max(1, turn.scene_as(InterrogationScene).lawyer) + MINUTES_A_RANK * current(
            turn, "rank"
        )
        return cls(who, resolve, most, lawyer, partner.levels[SKILL] if partner else 0)

    def begin(self, turn: StreetTurn) -> None:
        name = turn.short(self.who)
        if turn.tally.held_out.get(self.who, -1) >= len(turn.notebook):
            self.spent = True
            if not (self.shift and turn.first_time(f"shift with {self.who}")):
                turn.emit("change", f"{name} has heard it all. Going back in takes new evidence.")
                self._end(turn, talks=False)
                return
        if not turn.stats(self.who).minor:
            turn.explain(
                "Interrogations",
                "A question that gets through costs the suspect a point of resolve, or you a "
                "point of Interrogation. The odds are those of scoring first, and the lawyer is "
                "coming.",
            )
        if self.resolve < self.most:
            turn.emit("change", f"{name} is already rattled: resolve {self.resolve}.")
        self._carry_on(turn)

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        minor = turn.stats(self.who).minor
        return shortlist(self._one_roll(turn) if minor else self._offers(turn))

    def picture(self, turn: StreetTurn) -> Picture:
        gauges = [Gauge(f"{turn.short(self.who)}'s resolve", self.resolve, self.most)]
        if not turn.stats(self.who).minor:
            left = 0 if self.spent else current(turn, SKILL)
            gauges.append(Gauge("Your Interrogation", left, full(turn, SKILL)))
            if partner := best_partner(turn, SKILL):
                gauges.append(Gauge(partner.name, self.shift, partner.levels[SKILL]))
            gauges.append(Gauge("Lawyer", note=f"{self.lawyer} min away"))
        return Picture("Interrogation", tuple(gauges), caption=self.doing)

    def _offers(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        name, partner = turn.short(self.who), best_partner(turn, SKILL)
        if not self.spent:
            yield self._question(turn, "question", f"Keep after {name}", self._own_aim(turn))
            yield from self._evidence(turn)
        if partner and self.shift:
            worn = self.shift - partner.levels[SKILL] + turn.stats(self.who).coward
            label = f"Let {partner.name} take a shift"
            yield self._question(turn, "shift", label, aim(turn, SKILL, worn, partner))
        if not self.spent:
            # Whatever the suspect's mood invites comes first.
            gambits = {"cocky": self._bluff, "weary": self._coffee, "jumpy": self._rough}
            for mood in sorted(gambits, key=lambda each: each != self.mood):
                yield from gambits[mood](turn)
        yield tactic(turn, "stop", "Call it a day", partial(self._end, turn, False))

    def _one_roll(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        name, coward = turn.short(self.who), int(turn.stats(self.who).coward)
        then, label = partial(self._gave_way, turn), f"Lean on {name}"
        for way in checks.ways(turn, Check(SKILL, coward)):
            action = Tactic("question", way="" if way.id == PLAIN else way.id)
            worded = f"{label}: {way.label}" if action.way else label
            yield gamble_by(turn, action, worded, way, then, MINOR_MINUTES)
        target, label = aim(turn, SKILL, coward + 1), "Take it slowly, from the beginning"
        yield gamble(turn, "coffee", label, target, then, PATIENT_MINUTES)
        yield from self._evidence(turn)

    def _own_aim(self, turn: StreetTurn) -> Aim:
        return aim(turn, SKILL, int(turn.stats(self.who).coward))

    def _question(
        self, turn: StreetTurn, name: str, label: str, asked: Aim, ease: int = 0
    ) -> AnyOffer:
        target = Aim(asked.who, SKILL, asked.label, max(LEAST_ATTACK, asked.level))
        defense, delay = min(MOST_DEFENSE, self.resolve - ease), COFFEE_MINUTES if ease else 0
        in_time = 1 - (1 - target.odds) ** (self.lawyer - delay)
        odds, act = (
            in_time * (1 - chance(defense)),
            partial(self._ask, turn, asked, target, defense, delay),
        )
        risk = "their Interrogation -1" if name == "shift" else "Interrogation -1"
        note = f"once: -{ease} to their defense" if ease else ""
        return tactic(turn, name, label, act, delay, odds, "Take a point", note, risk)

    def _coffee(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "coffee" not in self.used and self.lawyer > COFFEE_MINUTES:
            label, ease = "Send out for coffee, and go gently", 1 + (self.mood == "weary")
            yield self._question(turn, "coffee", label, self._own_aim(turn), ease)

    def _bluff(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "bluff" not in self.used:
            target = aim(turn, "fast-talking", -1 if self.mood == "cocky" else -2)
            label, then = "Bluff that you know it all", partial(self._bluffed, turn)
            note, risk = f"once: takes {GAMBIT_POINTS} points", "gives a point back"
            plain = gamble(turn, "bluff", label, target, then, GAMBIT_MINUTES, note, risk)
            yield plain
            yield from combined(turn, plain, target, then, GAMBIT_MINUTES)

    def _rough(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        points, then = 1 + (self.mood == "jumpy"), partial(self._roughed_up, turn)
        target, note = aim(turn, "toughness", -1), f"takes {counted(points, 'point')}"
        label, risk = f"Rough {turn.short(self.who)} up", justice.BRUTALITY
        yield gamble(turn, "rough", label, target, then, GAMBIT_MINUTES, note, risk, trouble=True)

    def _evidence(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        then = partial(self._shown, turn, turn.rattled(self.who))
        note, risk = "a broken lie takes a point", "Interrogation -1"
        return evidence_on_the_table(turn, self.who, then, note, risk)

    def _ask(self, turn: StreetTurn, aimed: Aim, target: Aim, defense: int, delay: int) -> None:
        name, own = turn.short(self.who), target.who == turn.sheet.name
        turn.chance.use_bonus()
        if delay:
            self.used.append("coffee")
            turn.tell("kindnesses")
        elif not own:
            turn.say(turn.flavor("partner's questions"), target.who)
        self.lawyer -= delay
        asked, face = 1, hero_face(turn, target)
        faces = [face]
        while not target.passes(face) and asked < self.lawyer:
            asked, face = asked + 1, hero_face(turn, target)
            faces.append(face)
        self.lawyer -= asked
        turn.spend(asked)
        if empty := asked - target.passes(face):
            turn.say(f"{turn.flavor('stonewalling')} ({empty} min)")
            hint(turn, max(to_blame(turn, aimed, miss) for miss in faces[:empty]), self.used)
        if target.passes(face):
            parry = turn.chance.die(6) if defense > 0 else 6
            shaken = parry > defense
            reply = f"{name} {'fails to defend' if shaken else 'defends'} with a {parry}."
            show(turn, target, face, reply if defense > 0 else "")
            turn.tell("questions that land" if own else "a partner's shift", shaken)
            if shaken:
                self._shake(turn, 1)
            else:
                self._tire(turn, own)
        self._carry_on(turn)

    def _bluffed(self, turn: StreetTurn, success: bool) -> None:
        self.used.append("bluff")
        self.lawyer -= GAMBIT_MINUTES
        turn.tell("bluffs", success)
        self._shake(turn, GAMBIT_POINTS if success else -1)
        self._carry_on(turn)

    def _roughed_up(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("roughing up", success)
        if success:
            self._shake(turn, 1 + (self.mood == "jumpy"))
        # Once is a lapse. Twice is gross.
        justice.tip_scale(turn, 2 if "rough" in self.used else 1)
        self.used.append("rough")
        self.lawyer -= GAMBIT_MINUTES
        self._carry_on(turn)

    def _gave_way(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("small fry", success)
        self._end(turn, success)

    def _shown(self, turn: StreetTurn, rattled: int, _: str, effect: Effect) -> None:
        if effect is Effect.BREAKS:
            self._shake(turn, turn.rattled(self.who) - rattled)
        else:
            turn.tell("evidence that misses")
            self._tire(turn, own=True)
        self._carry_on(turn)

    def _shake(self, turn: StreetTurn, points: int) -> None:
        self.resolve = max(0, self.resolve - points)
        self.most = max(self.most, self.resolve)
        change = "rises" if points < 0 else "drops"
        turn.emit("change", f"{turn.short(self.who)}'s resolve {change} to {self.resolve}.")

    def _tire(self, turn: StreetTurn, own: bool) -> None:
        if own:
            self.spent = lose(turn, SKILL)
            left = 0 if self.spent else current(turn, SKILL)
        else:
            left = self.shift = self.shift - 1
        whose = "Your" if own else "Your partner's"
        turn.emit("change", f"{whose} Interrogation drops to {left}.")

    def _carry_on(self, turn: StreetTurn) -> None:
        if self.resolve == 0:
            self._end(turn, talks=True)
        elif self.lawyer <= 0:
            turn.tell("lawyers")
            self._end(turn, talks=False)
        elif self.spent and (not self.shift or turn.stats(self.who).minor):
            self._end(turn, talks=False)
        else:
            moods = turn.scene_as(InterrogationScene).moods or MOODS
            self.mood = turn.chance.stream("foes").pick(
                [mood for mood in moods if mood != self.mood] or moods
            )
            self.doing = turn.flavor(f"{self.mood} suspects")

    def _end(self, turn: StreetTurn, talks: bool) -> None:
        wrap_up(turn, self.who, talks, "talks" if talks else "holds-out")
        if talks:
            turn.tally.held_out.pop(self.who, None)
        else:
            turn.tally.held_out[self.who] = len(turn.notebook)
