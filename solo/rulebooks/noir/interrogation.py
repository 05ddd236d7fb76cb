"""Three rounds with someone who cannot leave."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from solo.engine.choices import is_open, take
from solo.engine.offers import Offer, Option, asking
from solo.engine.passages import sway_next_roll
from solo.engine.picture import Gauge, Picture
from solo.engine.reasoning import confront, evidence_menu
from solo.rulebooks.noir.rolls import Aim
from solo.rulebooks.noir.scene import HELPER, helper, hire, wages
from solo.rulebooks.noir.talk import BANDS, GOOD_POINT, MINUTES, Talk, band
from solo.rulebooks.noir.tally import NoirTurn, get_talked_about
from solo.rulebooks.noir.traits import foe_pool
from solo.rulebooks.scenes import OUTCOME, action, conclude
from solo.script.fields import Field, Fields

FISHING = 4
SCREWS = 2
# On this or less, on a d6, what was said under duress is false.
FALSE_ON = 3
RESULTS = ("mum", "hints", "talks", "spills")
_OTHER_COP = {"intimidation": ("persuasion", "good"), "persuasion": ("intimidation", "bad")}


class Interrogation(Talk, kw_only=True):
    FIELDS: ClassVar[Fields] = {
        "suspect": Field("person", required=True),
        "evidence": Field("entries"),
        # Lies stand last, so that they are never phoned in as something missed.
        **dict.fromkeys((*reversed(RESULTS), "lies"), OUTCOME),
    }
    FOE: ClassVar[str] = "suspect"
    MOMENT: ClassVar[str] = "interrogation"
    KIND: ClassVar[str] = "interrogation"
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
        return cls(who=turn.scene["suspect"])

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
        wanted = turn.scene["evidence"]
        armed = self.who in turn.tally.caught or any(e in turn.state.notebook for e in wanted)
        return FISHING if wanted and not armed else 0

    def moves(self, turn: NoirTurn) -> Iterator[Offer]:
        name = turn.short(self.who)
        yield from self.lines(turn)
        yield from self._other_cop(turn)
        if turn.state.notebook and not self.shown:
            note, risk = f"+{GOOD_POINT} if it hits home", f"-{GOOD_POINT} if not"
            option = Option(
                f"show:{self.who}", "Put evidence on the table", None, "", 0, (), risk, note, "here"
            )
            menu = asking(partial(evidence_menu, turn, f"What do you put in front of {name}?"))
            yield Offer(option, partial(self._show, turn), menu)
        line, label = self.line(turn, "intimidation", SCREWS), f"Put the screws to {name}"
        yield self.gamble(
            turn, "screws", label, line, MINUTES["intimidation"], risk="you may get lies"
        )
        yield action(turn, "stop", "Settle for what you have", partial(self.end, turn))

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        self.last = aim.trait
        if move == "screws" and not self.duress:
            self.duress = True
            turn.explain("Duress", "People in pain say anything. Half the time, it is false.")
            get_talked_about(turn, 1)
        super().settle(turn, move, aim, total)

    def end(self, turn: NoirTurn) -> None:
        outcomes = RESULTS[band(self.won) :: -1]
        if self.won and self.duress and turn.dice.die(6) <= FALSE_ON:
            outcomes = ("lies", "mum")
        conclude(turn, self.who, *outcomes)

    def picture(self, turn: NoirTurn) -> Picture:
        fishing = [Gauge("Fishing", note=f"+{FISHING} to resist")] * bool(self.resistance(turn))
        return Picture("Interrogation", (*self.gauges(BANDS[-1]), *fishing), caption=self.doing)

    def _other_cop(self, turn: NoirTurn) -> Iterator[Offer]:
        if self.last not in _OTHER_COP or self.helped or not (name := helper(turn)):
            return
        skill, sort = _OTHER_COP[self.last]
        against = foe_pool(turn.person(self.who).fields, "spirit").plus(self.resistance(turn))
        pool = HELPER.plus(GOOD_POINT * (1 + (skill == self.opening)) + turn.state.bonus)
        line = Aim(skill, pool, against=against, who=turn.sheet.partner or "The legman")

        def act() -> None:
            hire(turn)
            self.attempt(turn, "team", line)

        label, note = f"Have {name} play {sort} cop", f"once only, {wages(turn)}".strip(", ")
        yield action(turn, "team", label, act, MINUTES["persuasion"], line.odds, line.label, note)

    def _show(self, turn: NoirTurn, entry: str) -> None:
        choices = (*turn.scene.choices, *turn.person(self.who).choices)
        broke = confront(turn, self.who, entry)
        if not broke and (
            reply := next((c for c in choices if entry in c.shown and is_open(turn, c)), None)
        ):
            take(turn, reply)
        elif turn.contest is self and not turn.next:
            telling = broke or entry in turn.scene["evidence"]
            # A broken lie may uncover another, so it leaves the table open.
            self.shown = not broke
            if not broke:
                table = "evidence that tells" if telling else "shrugs"
                turn.say(turn.flavor(table, person=turn.short(self.who)))
            sway_next_roll(turn, GOOD_POINT if telling else -GOOD_POINT)
