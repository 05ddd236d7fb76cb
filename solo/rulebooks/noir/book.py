"""The rulebook, as the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from solo.dice.roller import Roller
from solo.engine.heroes import Form, Hero
from solo.engine.offers import Offer
from solo.engine.picture import Gauge, SheetPart
from solo.engine.rulebook import Contest, Rulebook, Way
from solo.problems import Report
from solo.rulebooks.noir import creator, rolls, tally
from solo.rulebooks.noir import sheet as sheets
from solo.rulebooks.noir.errands import errands
from solo.rulebooks.noir.fight import Fight
from solo.rulebooks.noir.interrogation import Interrogation
from solo.rulebooks.noir.lab import Lab
from solo.rulebooks.noir.legwork import Legwork
from solo.rulebooks.noir.patter import Patter
from solo.rulebooks.noir.research import Research
from solo.rulebooks.noir.sheet import Sheet
from solo.rulebooks.noir.tail import Tail
from solo.rulebooks.noir.tally import NoirTurn, Tally
from solo.rulebooks.noir.traits import APPROACHES, DICE, MOST_WOUNDS, TRAITS, WEAPONS
from solo.script.fields import Field, Fields
from solo.script.model import Check, Do
from solo.script.outline import Section

# A person's Notice is their `alertness`, because `notice:` opens a passage.
_FOE_TRAITS = ("smarts", "spirit", "strength", "vigor", "fighting", "shooting", "alertness")


class Noir(Rulebook[Sheet, Tally]):
    id = sheets.RULES
    title = "Noir"
    default_hero = "marchetti"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {trait: trait.capitalize() for trait in TRAITS}
    facts = ("cash", "wounds", "fatigue", "notoriety", "partner")
    person_fields: ClassVar[Fields] = {
        **dict.fromkeys(_FOE_TRAITS, Field("choice", "d6", choices=tuple(DICE))),
        "weapon": Field("choice", "fists", choices=tuple(WEAPONS)),
        "wild-card": Field("yesno", False),
        "soft-spot": Field("choice", choices=tuple(APPROACHES)),
    }
    effects: ClassVar[Fields] = {
        "dollars": Field("number", low=-500, high=500),
        "benny": Field("number", low=1, high=3),
    }
    contests: ClassVar[Mapping[str, type[Contest]]] = {
        "interrogation": Interrogation,
        "patter": Patter,
        "tail": Tail,
        "fight": Fight,
        "legwork": Legwork,
        "research": Research,
        "lab": Lab,
    }

    def read_hero(self, own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
        return sheets.read_hero(own, others, report)

    def form(self, values: Mapping[str, str], seed: int) -> Form:
        return creator.form(values)

    def random_hero(self, dice: Roller) -> dict[str, str]:
        return creator.random_hero(dice)

    def random_foe(self, dice: Roller) -> dict[str, Any]:
        return creator.random_foe(dice)

    def new_tally(self, sheet: Sheet) -> Tally:
        return tally.new_tally(sheet)

    def ways(self, turn: NoirTurn, check: Check) -> Iterable[Way]:
        return rolls.ways(turn, check)

    def second_chances(self, turn: NoirTurn, check: Check, failed: str) -> Iterable[Way]:
        return rolls.second_chances(turn, check, failed)

    def notice(self, turn: NoirTurn, searching: bool) -> Way:
        return rolls.notice(turn, searching)

    def level(self, turn: NoirTurn, name: str) -> int:
        now = turn.tally
        facts = {
            "cash": now.cash,
            "wounds": len(now.injuries),
            "fatigue": now.fatigue,
            "notoriety": now.notoriety,
            "partner": int(bool(turn.sheet.partner)),
        }
        return facts[name] if name in facts else turn.sheet.dice[name]

    def effect(self, turn: NoirTurn, step: Do) -> None:
        if step.verb == "dollars":
            tally.pay(turn, -step.number)
        else:
            turn.tally.bennies += step.number
            turn.emit("change", f"Your luck turns: {rolls.bennies_left(turn)}.")

    def risk(self, step: Do) -> str:
        return f"costs ${-step.number}" if step.verb == "dollars" and step.number < 0 else ""

    def setback(self, turn: NoirTurn) -> None:
        tally.bruise(turn)

    def misconduct(self, turn: NoirTurn, amount: int) -> None:
        tally.get_talked_about(turn, amount)

    def broken_lie(self, turn: NoirTurn, liar: str) -> None:
        turn.tally.caught.append(liar)

    def time_passes(self, turn: NoirTurn, minutes: int) -> None:
        tally.recover(turn, minutes)

    def arrive(self, turn: NoirTurn) -> None:
        # What patter won does not keep.
        turn.tally.cowed.clear()

    def errands(self, turn: NoirTurn) -> Iterable[Offer]:
        return errands(turn)

    def partner(self, turn: NoirTurn) -> str:
        return turn.sheet.partner

    def sheet_parts(self, sheet: Sheet) -> list[SheetPart]:
        return sheets.sheet_parts(sheet)

    def condition(self, turn: NoirTurn) -> list[Gauge]:
        now = turn.tally
        most = max(now.bennies, tally.new_tally(turn.sheet).bennies)
        troubles = (
            Gauge("Wounds", len(now.injuries), MOST_WOUNDS, ", ".join(now.injuries)),
            Gauge("Fatigue", now.fatigue, tally.MOST_FATIGUE),
            Gauge("Notoriety", now.notoriety, tally.MOST_NOTORIETY),
        )
        purse = Gauge("Bennies", now.bennies, most), Gauge("Cash", note=f"${now.cash}")
        return [*purse, *(gauge for gauge in troubles if gauge.value)]

    def figures(self, turn: NoirTurn) -> list[tuple[str, str]]:
        gain = turn.tally.cash - tally.new_tally(turn.sheet).cash
        return [("The books", f"${abs(gain)} {'down' if gain < 0 else 'up'} on the case")]


RULEBOOK = Noir()
