"""Verbal combat: Interrogation against a suspect's resolve, with a lawyer on the way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from solo.engine.api import (
    PLAIN,
    AnyOffer,
    Contest,
    Effect,
    Gauge,
    Picture,
    Tactic,
    evidence_on_the_table,
    folded,
    gamble_by,
    giving_up,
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
MINUTES = {"bluff": 2, "rough": 2, "coffee": 4}
# How much sooner the lawyer comes once a suspect has asked for one.
SENT_FOR = 10
# Walking out means waiting for the lawyer and signing the suspect over, for this long at most.
PAPERWORK_MINUTES = 30
# What a second trait takes off the suspect's defense. The question itself seldom needs the help.
CONFUSION = 2
MINUTES_A_RANK = 3
MINOR_MINUTES, PATIENT_MINUTES = 5, 15


class Stakes(NamedTuple):
    """The resolve that a reply takes if it comes off, and the Interrogation it costs if not."""

    takes: int = 0
    costs: int = 1


# A mood leaves the odds alone, so the best reply has to be read from the story.
MOODS = {
    "cocky": {"bluff": Stakes(2), "question": Stakes(1, 2), "rough": Stakes(1, 0)},
    "jumpy": {"question": Stakes(1, 0), "bluff": Stakes(1), "rough": Stakes(2, 0)},
    "weary": {"coffee": Stakes(2), "question": Stakes(1), "rough": Stakes(1, 0)},
    "cagey": {"coffee": Stakes(1, 0), "question": Stakes(1), "rough": Stakes(1, 0)},
}
_CAPTIONS = {
    "cocky": "is cocky, and about to show off",
    "jumpy": "is all nerves, and about to slip",
    "weary": "is tired, and about to droop",
    "cagey": "is cagey, and about to ask for a lawyer",
}
_NOTES = {
    "question": "best on bad nerves",
    "bluff": "best on a show-off",
    "coffee": "best on the tired or cagey",
    "rough": "best on bad nerves",
}


class InterrogationScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("suspect")] = ()
    moods: Annotated[Ids, some_of(*MOODS)] = ()
    lawyer: Minutes = 20
    talks: Outcome = ()
    holds_out: Outcome = ()


class Interrogation(Contest[StreetTurn]):
    SCENE = InterrogationScene
    MOMENT = "interrogation"
    LONGEST = 15
    TAKES_EVIDENCE = True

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
                "Watch the suspect: the right approach wears down their resolve, and a wrong one "
                "may do nothing, whatever its odds. You have until your Interrogation runs out or "
                "the lawyer comes.",
            )
        if self.resolve < self.most:
            turn.emit("change", f"{name} is already rattled: resolve {self.resolve}.")
        self._carry_on(turn)

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return shortlist(self._one_roll(turn)) if turn.stats(self.who).minor else self._offers(turn)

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
        partner = best_partner(turn, SKILL)
        if not self.spent:
            yield from shortlist(self._approaches(turn))
        if partner and self.shift:
            worn = self.shift - partner.levels[SKILL] + turn.stats(self.who).coward
            label = f"Let {partner.name} take a shift"
            yield self._question(turn, Tactic("shift"), label, aim(turn, SKILL, worn, partner))
        act, minutes = partial(self._end, turn, False), min(PAPERWORK_MINUTES, self.lawyer)
        stop = giving_up(
            tactic(turn, "stop", "Call it a day", act, minutes, note="there is paperwork")
        )
        yield stop if self.spent else folded(stop)

    def _approaches(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        name, asked = turn.short(self.who), aim(turn, SKILL, int(turn.stats(self.who).coward))
        yield self._question(turn, Tactic("question"), f"Lean on {name}", asked)
        if left := turn.tally.combinations:
            level = asked.level + current(turn, "fast-talking")
            both = replace(asked, label=f"{asked.label} with Fast Talking", level=level)
            action, label = Tactic("question", way="with-fast-talking"), f"Tie {name} in knots"
            offer = self._question(turn, action, label, both)
            yield replace(offer, note=f"{counted(left, 'combination')} left", spends=True)
        yield from self._gambit(turn, "bluff", "Bluff that you know it all", "fast-talking")
        yield from self._gambit(turn, "coffee", "Ease off, and send for coffee", "coolness")
        yield from self._evidence(turn)
        target, then = aim(turn, "toughness", -1), partial(self._roughed_up, turn)
        label, note, risk = f"Rough {name} up", _NOTES["rough"], justice.BRUTALITY
        yield gamble(turn, "rough", label, target, then, MINUTES["rough"], note, risk, trouble=True)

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

    def _stakes(self, name: str) -> Stakes:
        return MOODS[self.mood].get(name, Stakes())

    def _risk(self, name: str, whose: str = "") -> str:
        costs = self._stakes(name).costs
        return f"{whose}Interrogation -{costs}" if costs else ""

    def _question(self, turn: StreetTurn, action: Tactic, label: str, asked: Aim) -> AnyOffer:
        target = replace(asked, level=max(LEAST_ATTACK, asked.level))
        defense = min(MOST_DEFENSE, self.resolve) - (CONFUSION if action.way else 0)
        odds = (1 - (1 - target.odds) ** self.lawyer) * (1 - chance(defense))
        act = partial(self._ask, turn, asked, target, defense, bool(action.way))
        risk = self._risk("question", "their " if action.name == "shift" else "")
        return tactic(turn, action, label, act, 0, odds, "Take a point", _NOTES["question"], risk)

    def _gambit(self, turn: StreetTurn, name: str, label: str, trait: str) -> Iterator[AnyOffer]:
        target, then, minutes = aim(turn, trait), partial(self._tried, turn, name), MINUTES[name]
        plain = gamble(turn, name, label, target, then, minutes, _NOTES[name], self._risk(name))
        yield plain
        yield from combined(turn, plain, target, then, minutes)

    def _evidence(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        then = partial(self._shown, turn, turn.rattled(self.who))
        note, risk = "a broken lie takes a point", "Interrogation -1"
        return evidence_on_the_table(turn, self.who, then, note, risk)

    def _ask(self, turn: StreetTurn, aimed: Aim, target: Aim, defense: int, both: bool) -> None:
        name, own = turn.short(self.who), target.who == turn.sheet.name
        turn.chance.use_bonus()
        if both:
            turn.tally.combinations -= 1
            turn.tell("double talk")
        elif not own:
            turn.say(turn.flavor("partner's questions"), target.who)
        faces: list[int] = []
        while True:
            left = f"The lawyer is {counted(self.lawyer - len(faces), 'minute')} away."
            face = hero_face(turn, target, f"Each question takes a minute. {left}")
            faces.append(face)
            if not target.passes(face):
                turn.rolled_quietly(target.thrown(face))
            if target.passes(face) or len(faces) >= self.lawyer:
                break
        asked = len(faces)
        self.lawyer -= asked
        turn.spend(asked)
        if empty := asked - target.passes(face):
            turn.say_aside(f"({empty} min)", after=turn.flavor("stonewalling"))
            hint(turn, max(to_blame(turn, aimed, miss) for miss in faces[:empty]), self.used)
        if target.passes(face):
            parry = turn.chance.die(6) if defense > 0 else 6
            shaken = parry > defense
            reply = f"{name} {'fails to defend' if shaken else 'defends'} with a {parry}."
            show(turn, target, face, reply if defense > 0 else "")
            turn.tell("questions that land" if own else "a partner's shift", shaken)
            if shaken:
                self._shake(turn, self._stakes("question").takes)
            else:
                self._tire(turn, own, self._stakes("question").costs)
        self._pushed(turn)

    def _tried(self, turn: StreetTurn, name: str, success: bool) -> None:
        stakes = self._stakes(name)
        self.lawyer -= MINUTES[name]
        if success and not stakes.takes:
            turn.tell(f"wasted {name}")
        else:
            turn.tell("bluffs" if name == "bluff" else "going gently", success)
            if success:
                self._shake(turn, stakes.takes)
            else:
                self._tire(turn, True, stakes.costs)
        if name == "coffee":
            self._carry_on(turn)
        else:
            self._pushed(turn)

    def _pushed(self, turn: StreetTurn) -> None:
        """Carries on after anything but kindness, which is the last straw for a cagey suspect."""
        if self.mood == "cagey" and self.resolve and self.lawyer > 0:
            self.lawyer -= SENT_FOR
            turn.tell("asking for a lawyer")
            turn.emit("change", f"The lawyer is {SENT_FOR} minutes closer.")
        self._carry_on(turn)

    def _roughed_up(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("roughing up", success)
        if success:
            self._shake(turn, self._stakes("rough").takes)
        # Once is a lapse. Twice is gross.
        justice.tip_scale(turn, 2 if "rough" in self.used else 1)
        self.used.append("rough")
        self.lawyer -= MINUTES["rough"]
        self._pushed(turn)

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
        turn.emit("change", f"{turn.short(self.who)}'s resolve drops to {self.resolve}.")

    def _tire(self, turn: StreetTurn, own: bool, points: int = 1) -> None:
        if not points:
            return
        if own:
            self.spent = lose(turn, SKILL, points)
            left = 0 if self.spent else current(turn, SKILL)
        else:
            left = self.shift = max(0, self.shift - points)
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
        elif not turn.stats(self.who).minor:
            moods = turn.scene_as(InterrogationScene).moods or tuple(MOODS)
            self.mood = turn.chance.stream("foes").pick(
                [mood for mood in moods if mood != self.mood] or moods
            )
            self.doing = f"{turn.short(self.who)} {_CAPTIONS[self.mood]}."
            turn.tell(f"{self.mood} suspects")

    def _end(self, turn: StreetTurn, talks: bool) -> None:
        wrap_up(turn, self.who, talks, "talks" if talks else "holds-out")
        if talks:
            turn.tally.held_out.pop(self.who, None)
        else:
            turn.tally.held_out[self.who] = len(turn.notebook)
