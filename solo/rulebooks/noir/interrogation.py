"""Three rounds with someone who cannot leave."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from solo.engine.api import (
    AnyOffer,
    Effect,
    Gauge,
    Picture,
    conclude,
    evidence_on_the_table,
    giving_up,
    sway_next_roll,
    tactic,
)
from solo.rulebooks.noir.rolls import Aim
from solo.rulebooks.noir.scene import HELPER, helper, hire, wages
from solo.rulebooks.noir.talk import BANDS, GOOD_POINT, MINUTES, Talk, band
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about
from solo.script.parts import ContestScene, Entries, Ids, Outcome, against

FISHING = 4
SCREWS = 2
# On this or less, on a d6, what was said under duress is false.
FALSE_ON = 3
RESULTS = ("mum", "hints", "talks", "spills")
_OTHER_COP = {"intimidation": ("persuasion", "good"), "persuasion": ("intimidation", "bad")}


class InterrogationScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("suspect")] = ()
    evidence: Entries = ()
    spills: Outcome = ()
    talks: Outcome = ()
    hints: Outcome = ()
    mum: Outcome = ()
    # Lies stand last, so that they are never phoned in as something missed.
    lies: Outcome = ()


class Interrogation(Talk, kw_only=True):
    SCENE = InterrogationScene
    MOMENT = "interrogation"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "spills": ("talks", "hints", "mum"),
        "talks": ("hints", "mum"),
        "hints": ("mum",),
        "lies": ("mum",),
    }
    LONGEST = 45
    TAKES_EVIDENCE = True
    KIND = "interrogation"
    LABELS: ClassVar[dict[str, str]] = {
        "intimidation": "Lean on {}",
        "persuasion": "Sweet-talk {}",
        "taunt": "Trip {} up",
    }

    last: str = ""
    duress: bool = False
    shown: bool = False

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        return cls(who=turn.scene.foes[0])

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Interrogations",
            "Three rounds, and each success or raise counts. 1 gets a little, 3 gets most and 5 "
            "gets everything. Switching is -2 for each other approach that you have used.",
        )
        if self.resistance(turn):
            name = turn.short(self.who)
            turn.emit("change", f"You are fishing, with nothing on {name}: +{FISHING} to resist.")
        self.next_round(turn)

    def resistance(self, turn: NoirTurn) -> int:
        wanted = turn.scene_as(InterrogationScene).evidence
        armed = turn.rattled(self.who) or any(e in turn.notebook for e in wanted)
        return FISHING if wanted and not armed else 0

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        name = turn.short(self.who)
        yield from self.lines(turn)
        yield from self._other_cop(turn)
        if not self.shown:
            note, risk = f"+{GOOD_POINT} if it hits home", f"-{GOOD_POINT} if not"
            yield from evidence_on_the_table(turn, self.who, partial(self._shown, turn), note, risk)
        line, label = self.line(turn, "intimidation", SCREWS), f"Put the screws to {name}"
        screws = self.gamble(turn, "screws", label, line, MINUTES["intimidation"])
        yield replace(screws, risk="you may get lies", trouble=True)
        yield giving_up(tactic(turn, "stop", "Settle for what you have", partial(self.end, turn)))

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        self.last = aim.trait
        if move == "screws" and not self.duress:
            self.duress = True
            turn.explain("Duress", "People in pain say anything. Half the time, it is false.")
            get_talked_about(turn, 1)
        super().settle(turn, move, aim, total)

    def end(self, turn: NoirTurn) -> None:
        false = self.won and self.duress and turn.chance.die(6) <= FALSE_ON
        conclude(turn, "lies" if false else RESULTS[band(self.won)])

    def picture(self, turn: NoirTurn) -> Picture:
        fishing = [Gauge("Fishing", note=f"+{FISHING} to resist")] if self.resistance(turn) else []
        return Picture("Interrogation", (*self.gauges(BANDS[-1]), *fishing), caption=self.doing)

    def _other_cop(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        if self.last not in _OTHER_COP or self.helped or not (name := helper(turn)):
            return
        skill, sort = _OTHER_COP[self.last]
        against = turn.stats(self.who).pool("spirit").plus(self.resistance(turn))
        pool = HELPER.plus(GOOD_POINT * (1 + (skill == self.opening)) + turn.chance.bonus)
        line = Aim(skill, pool, against=against, who=turn.sheet.partner or "The legman")

        def act() -> None:
            hire(turn)
            self.attempt(turn, "team", line)

        label, note = f"Have {name} play {sort} cop", f"once only, {wages(turn)}".strip(", ")
        yield tactic(turn, "team", label, act, MINUTES["persuasion"], line.odds, line.label, note)

    def _shown(self, turn: NoirTurn, entry: str, effect: Effect) -> None:
        broke = effect is Effect.BREAKS
        telling = broke or entry in turn.scene_as(InterrogationScene).evidence
        # A broken lie may uncover another, so it leaves the table open.
        self.shown = not broke
        if not broke:
            turn.tell("evidence that tells" if telling else "shrugs", person=turn.short(self.who))
        sway_next_roll(turn, GOOD_POINT if telling else -GOOD_POINT)
