"""The rulebook, as the engine sees it."""

from collections.abc import Mapping
from typing import ClassVar

from solo.engine.api import Contests, Gauge, Rulebook
from solo.rulebooks.noir import creator, rolls, tally
from solo.rulebooks.noir import sheet as sheets
from solo.rulebooks.noir.errands import errands
from solo.rulebooks.noir.extras import Extra
from solo.rulebooks.noir.fight import Fight
from solo.rulebooks.noir.interrogation import Interrogation
from solo.rulebooks.noir.lab import Lab
from solo.rulebooks.noir.legwork import Legwork
from solo.rulebooks.noir.patter import Patter
from solo.rulebooks.noir.research import Research
from solo.rulebooks.noir.sheet import Sheet
from solo.rulebooks.noir.tail import Tail
from solo.rulebooks.noir.tally import NoirTurn, Tally
from solo.rulebooks.noir.traits import MOST_WOUNDS, TRAITS
from solo.script.fields import Field, Fields
from solo.script.steps import Do


class Noir(Rulebook[Sheet, NoirTurn]):
    id = sheets.RULES
    title = "Noir"
    default_hero = "marchetti"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {trait: trait.capitalize() for trait in TRAITS}
    facts = ("cash", "wounds", "fatigue", "notoriety", "partner")
    stats = Extra
    unsteady = ("cash", "wounds", "fatigue", "benny")
    effects: ClassVar[Fields] = {
        "dollars": Field("number", low=-500, high=500),
        "benny": Field("number", low=1, high=3),
    }
    contests: ClassVar[Contests] = {
        "interrogation": Interrogation,
        "patter": Patter,
        "tail": Tail,
        "fight": Fight,
        "legwork": Legwork,
        "research": Research,
        "lab": Lab,
    }

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    form_values = staticmethod(creator.form_values)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    new_tally = staticmethod(tally.new_tally)
    ways = staticmethod(rolls.ways)
    second_chances = staticmethod(rolls.second_chances)
    notice = staticmethod(rolls.notice)
    setback = staticmethod(tally.bruise)
    errands = staticmethod(errands)
    file_line = staticmethod(sheets.file_line)
    sheet_parts = staticmethod(sheets.sheet_parts)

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

    def risk(self, turn: NoirTurn, step: Do) -> str:
        return f"costs ${-step.number}" if step.verb == "dollars" and step.number < 0 else ""

    def misconduct(self, turn: NoirTurn, amount: int) -> None:
        tally.get_talked_about(turn, amount)

    def standing(self, turn: NoirTurn, carried: int) -> int:
        return carried + turn.tally.notoriety

    def time_passes(self, turn: NoirTurn, minutes: int) -> None:
        tally.recover(turn, minutes)

    def arrive(self, turn: NoirTurn) -> None:
        # What patter won does not keep.
        turn.tally.cowed.clear()

    def partner(self, turn: NoirTurn) -> str:
        return turn.sheet.partner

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
