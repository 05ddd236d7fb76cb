"""Verbal combat: Interrogation against a suspect's resolve, with a lawyer on the way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec import field

from solo.engine.choices import is_open, take
from solo.engine.offers import Offer, Option, asking
from solo.engine.picture import Gauge, Picture
from solo.engine.reasoning import confront, evidence_menu
from solo.engine.rulebook import Contest
from solo.rulebooks.mean_streets import checks, justice
from solo.rulebooks.mean_streets.exchange import LEAST_ATTACK, MOST_DEFENSE
from solo.rulebooks.mean_streets.rolls import Aim, aim, chance, hero_face, hint, show, to_blame
from solo.rulebooks.mean_streets.scenes import by_way, combined, conclude, gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, current, full, lose
from solo.rulebooks.scenes import OUTCOME, action, either, shortlist
from solo.script.fields import Field, Fields
from solo.script.model import Check
from solo.text import counted

SKILL = "interrogation"
MOODS = ("cocky", "jumpy", "weary")
GAMBIT_POINTS = 2
GAMBIT_MINUTES = 2
COFFEE_MINUTES = 5
MINUTES_A_RANK = 3
MINOR_MINUTES, PATIENT_MINUTES = 5, 15


class Interrogation(Contest):
    FIELDS: ClassVar[Fields] = {
        "suspect": Field("person", required=True),
        "moods": Field("choices", choices=tuple(MOODS)),
        "lawyer": Field("minutes", 20),
        "talks": OUTCOME,
        "holds-out": OUTCOME,
    }
    FOE: ClassVar[str] = "suspect"
    MOMENT: ClassVar[str] = "interrogation"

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
        who, partner = turn.scene["suspect"], best_partner(turn, SKILL)
        person = turn.person(who)
        most = 1 if person["minor"] else max(person["toughness"], person["coolness"])
        resolve = max(1, most - turn.tally.rattled.get(who, 0))
        lawyer = max(1, turn.scene["lawyer"]) + MINUTES_A_RANK * current(turn, "rank")
        return cls(who, resolve, most, lawyer, partner.levels[SKILL] if partner else 0)

    def begin(self, turn: StreetTurn) -> None:
        name = turn.short(self.who)
        if turn.tally.held_out.get(self.who, -1) >= len(turn.state.notebook):
            self.spent = True
            if not (self.shift and turn.first_time(f"shift with {self.who}")):
                turn.emit("change", f"{name} has heard it all. Going back in takes new evidence.")
                self._end(turn, talks=False)
                return
        if not turn.person(self.who)["minor"]:
            turn.explain(
                "Interrogations",
                "A question that gets through costs the suspect a point of resolve, or you a "
                "point of Interrogation. The odds are those of scoring first, and the lawyer is "
                "coming.",
            )
        if self.resolve < self.most:
            turn.emit("change", f"{name} is already rattled: resolve {self.resolve}.")
        self._carry_on(turn)

    def offers(self, turn: StreetTurn) -> Iterable[Offer]:
        minor = turn.person(self.who)["minor"]
        return shortlist(self._one_roll(turn) if minor else self._offers(turn))

    def picture(self, turn: StreetTurn) -> Picture:
        gauges = [Gauge(f"{turn.short(self.who)}'s resolve", self.resolve, self.most)]
        if not turn.person(self.who)["minor"]:
            left = 0 if self.spent else current(turn, SKILL)
            gauges.append(Gauge("Your Interrogation", left, full(turn, SKILL)))
            if partner := best_partner(turn, SKILL):
                gauges.append(Gauge(partner.name, self.shift, partner.levels[SKILL]))
            gauges.append(Gauge("Lawyer", note=f"{self.lawyer} min away"))
        return Picture("Interrogation", tuple(gauges), caption=self.doing)

    def _offers(self, turn: StreetTurn) -> Iterator[Offer]:
        name, partner = turn.short(self.who), best_partner(turn, SKILL)
        if not self.spent:
            yield self._question(turn, "question", f"Keep after {name}", self._own_aim(turn))
            yield from self._evidence(turn)
        if partner and self.shift:
            worn = self.shift - partner.levels[SKILL] + turn.person(self.who)["coward"]
            label = f"Let {partner.name} take a shift"
            yield self._question(turn, "shift", label, aim(turn, SKILL, worn, partner))
        if not self.spent:
            # Whatever the suspect's mood invites comes first.
            gambits = {"cocky": self._bluff, "weary": self._coffee, "jumpy": self._rough}
            for mood in sorted(gambits, key=lambda each: each != self.mood):
                yield from gambits[mood](turn)
        yield action(turn, "stop", "Call it a day", partial(self._end, turn, False))

    def _one_roll(self, turn: StreetTurn) -> Iterator[Offer]:
        name, coward = turn.short(self.who), int(turn.person(self.who)["coward"])
        then, label = partial(self._gave_way, turn), f"Lean on {name}"
        for way in checks.ways(turn, Check(SKILL, coward)):
            if way.id == checks.PLAIN:
                yield by_way(turn, "question", label, way, then, MINOR_MINUTES)
            else:
                variant = f"question~{way.id}", f"{label}: {way.label}"
                yield by_way(turn, *variant, way, then, MINOR_MINUTES)
        target, label = aim(turn, SKILL, coward + 1), "Take it slowly, from the beginning"
        yield gamble(turn, "coffee", label, target, then, PATIENT_MINUTES)
        yield from self._evidence(turn)

    def _own_aim(self, turn: StreetTurn) -> Aim:
        return aim(turn, SKILL, int(turn.person(self.who)["coward"]))

    def _question(
        self, turn: StreetTurn, name: str, label: str, asked: Aim, ease: int = 0
    ) -> Offer:
        target = Aim(asked.who, SKILL, asked.label, max(LEAST_ATTACK, asked.level))
        defense, delay = min(MOST_DEFENSE, self.resolve - ease), COFFEE_MINUTES * bool(ease)
        in_time = 1 - (1 - target.odds) ** (self.lawyer - delay)
        odds, act = (
            in_time * (1 - chance(defense)),
            partial(self._ask, turn, asked, target, defense, delay),
        )
        risk = "their Interrogation -1" if name == "shift" else "Interrogation -1"
        note = f"once: -{ease} to their defense" * bool(ease)
        return action(turn, name, label, act, delay, odds, "Take a point", note, risk)

    def _coffee(self, turn: StreetTurn) -> Iterator[Offer]:
        if "coffee" not in self.used and self.lawyer > COFFEE_MINUTES:
            label, ease = "Send out for coffee, and go gently", 1 + (self.mood == "weary")
            yield self._question(turn, "coffee", label, self._own_aim(turn), ease)

    def _bluff(self, turn: StreetTurn) -> Iterator[Offer]:
        if "bluff" not in self.used:
            target = aim(turn, "fast-talking", -1 if self.mood == "cocky" else -2)
            label, then = "Bluff that you know it all", partial(self._bluffed, turn)
            note, risk = f"once: takes {GAMBIT_POINTS} points", "gives a point back"
            plain = gamble(turn, "bluff", label, target, then, GAMBIT_MINUTES, note, risk)
            yield plain
            yield from combined(turn, plain, target, then, GAMBIT_MINUTES)

    def _rough(self, turn: StreetTurn) -> Iterator[Offer]:
        points, then = 1 + (self.mood == "jumpy"), partial(self._roughed_up, turn)
        target, note = aim(turn, "toughness", -1), f"takes {counted(points, 'point')}"
        label, risk = f"Rough {turn.short(self.who)} up", justice.BRUTALITY
        yield gamble(turn, "rough", label, target, then, GAMBIT_MINUTES, note, risk)

    def _evidence(self, turn: StreetTurn) -> Iterator[Offer]:
        if turn.state.notebook:
            name = turn.short(self.who)
            note, risk = "a broken lie takes a point", "Interrogation -1"
            label = "Put evidence on the table"
            option = Option(f"show:{self.who}", label, None, "", 0, (), risk, note, "here")
            menu = asking(partial(evidence_menu, turn, f"What do you put in front of {name}?"))
            yield Offer(option, partial(self._show, turn), menu)

    def _ask(self, turn: StreetTurn, aimed: Aim, target: Aim, defense: int, delay: int) -> None:
        name, own = turn.short(self.who), target.who == turn.sheet.name
        turn.take_bonus()
        if delay:
            self.used.append("coffee")
            self._tell(turn, "kindnesses")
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
            turn.say(f"{turn.flavor('stonewalling', foe=name)} ({empty} min)")
            hint(turn, max(to_blame(turn, aimed, miss) for miss in faces[:empty]), self.used)
        if target.passes(face):
            parry = turn.dice.die(6) if defense > 0 else 6
            shaken = parry > defense
            reply = f"{name} {'fails to defend' if shaken else 'defends'} with a {parry}."
            show(turn, target, face, reply * (defense > 0))
            either(turn, "questions that land" if own else "a partner's shift", shaken, foe=name)
            if shaken:
                self._shake(turn, 1)
            else:
                self._tire(turn, own)
        self._carry_on(turn)

    def _bluffed(self, turn: StreetTurn, success: bool) -> None:
        self.used.append("bluff")
        self.lawyer -= GAMBIT_MINUTES
        either(turn, "bluffs", success, foe=turn.short(self.who))
        self._shake(turn, GAMBIT_POINTS if success else -1)
        self._carry_on(turn)

    def _roughed_up(self, turn: StreetTurn, success: bool) -> None:
        either(turn, "roughing up", success, foe=turn.short(self.who))
        if success:
            self._shake(turn, 1 + (self.mood == "jumpy"))
        # Once is a lapse. Twice is gross.
        justice.tip_scale(turn, 2 if "rough" in self.used else 1)
        self.used.append("rough")
        self.lawyer -= GAMBIT_MINUTES
        self._carry_on(turn)

    def _gave_way(self, turn: StreetTurn, success: bool) -> None:
        either(turn, "small fry", success, foe=turn.short(self.who))
        self._end(turn, success)

    def _show(self, turn: StreetTurn, entry: str) -> None:
        before = turn.tally.rattled.get(self.who, 0)
        wanted = (
            c for c in (*turn.scene.choices, *turn.person(self.who).choices) if entry in c.shown
        )
        if confront(turn, self.who, entry):
            if turn.contest is self and not turn.next:
                self._shake(turn, turn.tally.rattled[self.who] - before)
        elif choice := next((c for c in wanted if is_open(turn, c)), None):
            take(turn, choice)
            return
        elif self._old_news(turn, entry):
            turn.emit("aside", f"{turn.short(self.who)} has already been caught out on that.")
            return
        else:
            self._tell(turn, "evidence that misses")
            self._tire(turn, own=True)
        if turn.contest is self and not turn.next:
            self._carry_on(turn)

    def _old_news(self, turn: StreetTurn, entry: str) -> bool:
        claims, broken = turn.episode.case.claims, turn.state.broken.items()
        return any(entry in pair and claims[pair[0]].liar == self.who for pair in broken)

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
            self._tell(turn, "lawyers")
            self._end(turn, talks=False)
        elif self.spent and (not self.shift or turn.person(self.who)["minor"]):
            self._end(turn, talks=False)
        else:
            moods = turn.scene["moods"] or MOODS
            self.mood = turn.stream("foes").pick(
                [mood for mood in moods if mood != self.mood] or moods
            )
            self.doing = turn.flavor(f"{self.mood} suspects", foe=turn.short(self.who))

    def _end(self, turn: StreetTurn, talks: bool) -> None:
        conclude(turn, self.who, talks, "talks" if talks else "holds-out")
        if talks:
            turn.tally.held_out.pop(self.who, None)
        else:
            turn.tally.held_out[self.who] = len(turn.state.notebook)

    def _tell(self, turn: StreetTurn, table: str) -> None:
        turn.say(turn.flavor(table, foe=turn.short(self.who)))
