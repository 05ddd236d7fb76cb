"""The rulebook, as the engine sees it."""

from collections.abc import Mapping
from typing import ClassVar

from solo.engine.api import Contests, Gauge, Rulebook
from solo.rulebooks.spy import checks, creator, tables, tally, tradecraft
from solo.rulebooks.spy import sheet as sheets
from solo.rulebooks.spy.chase import Chase
from solo.rulebooks.spy.extras import Extra
from solo.rulebooks.spy.fight import Fight
from solo.rulebooks.spy.getaway import Getaway
from solo.rulebooks.spy.gunfight import Gunfight
from solo.rulebooks.spy.sheet import Sheet
from solo.rulebooks.spy.tally import BLOWN, MOST_POINTS, SpyTurn, Tally
from solo.script.fields import Field, Fields
from solo.script.steps import Do


class Spy(Rulebook[Sheet, SpyTurn]):
    id = sheets.RULES
    title = "The Almanac"
    default_hero = "strake"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = tables.NAMES
    facts = (*tables.FIELDS, *tables.WEAKNESSES, "hero-points", "exposure", "blown", "wounded")
    stats = Extra
    unsteady = ("hero-points", "exposure", "blown", "wounded")
    effects: ClassVar[Fields] = {
        "hero-points": Field("number", low=-MOST_POINTS, high=MOST_POINTS),
        "exposure": Field("number", low=-BLOWN, high=BLOWN),
    }
    contests: ClassVar[Contests] = {
        "chase": Chase,
        "getaway": Getaway,
        "gunfight": Gunfight,
        "fight": Fight,
    }

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    form_values = staticmethod(creator.form_values)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    ways = staticmethod(checks.ways)
    second_chances = staticmethod(checks.second_chances)
    notice = staticmethod(checks.notice)
    errands = staticmethod(tradecraft.errands)
    file_line = staticmethod(sheets.file_line)
    sheet_parts = staticmethod(sheets.sheet_parts)

    def level(self, turn: SpyTurn, name: str) -> int:
        match name:
            case "hero-points":
                return turn.tally.points
            case "exposure":
                return turn.tally.exposure
            case "blown":
                return turn.tally.exposure == BLOWN
            case "wounded":
                return tables.wound_penalty(turn.tally.wound)
        sheet = turn.sheet
        return (
            sheet.primary(name) if name in self.traits else name in sheet.fields + sheet.weaknesses
        )

    def effect(self, turn: SpyTurn, step: Do) -> None:
        (tally.expose if step.verb == "exposure" else tally.change_points)(turn, step.number)

    def risk(self, turn: SpyTurn, step: Do) -> str:
        if step.verb == "exposure":
            return f"exposure {step.number:+}" if step.number > 0 else ""
        return f"Hero Points {step.number}" if step.number < 0 else ""

    def setback(self, turn: SpyTurn) -> None:
        tally.set_wound(turn, min(tables.HEAVY, tables.worsened(turn.tally.wound, tables.LIGHT)))

    def misconduct(self, turn: SpyTurn, amount: int) -> None:
        tally.expose(turn, amount)

    def broken_lie(self, turn: SpyTurn) -> None:
        tally.change_points(turn, 1, " for breaking a lie")

    def time_passes(self, turn: SpyTurn, minutes: int) -> None:
        if turn.tally.wound and not turn.contest:
            tally.rest(turn, minutes)

    def has_badge(self, turn: SpyTurn) -> bool:
        # Nobody at the office knows an agent whose cover is blown.
        return turn.tally.exposure < BLOWN

    def condition(self, turn: SpyTurn) -> list[Gauge]:
        return [
            Gauge("Hero Points", turn.tally.points, MOST_POINTS),
            Gauge("Exposure", turn.tally.exposure, BLOWN),
            Gauge("Wounds", note=tally.wound_text(turn.tally.wound)),
        ]

    def figures(self, turn: SpyTurn) -> list[tuple[str, str]]:
        return [
            ("Hero Points", f"{turn.tally.earned} earned, {turn.tally.points} left"),
            ("Exposure", f"{turn.tally.exposure} of {BLOWN}"),
        ]


RULEBOOK = Spy()
