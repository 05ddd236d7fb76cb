"""What changes about a gumshoe in play: Bennies, dollars, bruises and a name around town."""

from typing import TypeAlias

from msgspec import Struct

from solo.engine.api import Turn, shifted
from solo.rulebooks.noir.dice import Pool
from solo.rulebooks.noir.extras import Extra
from solo.rulebooks.noir.sheet import Sheet
from solo.rulebooks.noir.traits import EDGE_FOR, pool_of
from solo.text import span

BENNIES, POOR, COMFORTABLE = 3, 20, 50
MOST_FATIGUE = MOST_NOTORIETY = 2
FATIGUE_MINUTES = 360
MINUTES_A_DOLLAR = 5
EDGE_BONUS = 2
_RESPECTABLE = ("persuasion", "investigation")


class Tally(Struct):
    bennies: int
    cash: int
    # One for each wound.
    injuries: list[str] = []
    fatigue: int = 0
    rested: int = 0
    notoriety: int = 0
    # Whether the hero's last open roll was a critical failure.
    stuck: bool = False
    # Successes of patter that carry into a fight, and lab tests done.
    cowed: dict[str, int] = {}
    tested: list[str] = []


NoirTurn: TypeAlias = Turn[Sheet, Tally, Extra]


def new_tally(sheet: Sheet) -> Tally:
    cash = COMFORTABLE if "comfortable" in sheet.edges else POOR
    return Tally(BENNIES + ("lucky" in sheet.edges), cash)


def pool(turn: NoirTurn, trait: str, modifier: int = 0, luck: bool = True) -> Pool:
    """The hero's dice as things stand. `luck` counts in any pending bonus."""
    tally, sheet = turn.tally, turn.sheet
    modifier += (turn.chance.bonus if luck else 0) + (
        EDGE_BONUS if EDGE_FOR.get(trait) in sheet.edges else 0
    )
    modifier -= tally.fatigue + (tally.notoriety if trait in _RESPECTABLE else 0)
    return pool_of(sheet.dice[trait], trait, tally.injuries).plus(modifier)


def toughness(turn: NoirTurn) -> int:
    return turn.sheet.toughness(pool(turn, "vigor").sides)


def pay(turn: NoirTurn, dollars: int) -> None:
    """What the hero has not got, they must go and raise."""
    tally = turn.tally
    short, tally.cash = max(0, dollars - tally.cash), max(0, tally.cash - dollars)
    if short:
        turn.tell("raising money")
        lost = turn.cost(short * MINUTES_A_DOLLAR)
        took = f", and raising it takes {span(lost)}" if lost else ""
        turn.emit("change", f"That costs ${dollars}. You are ${short} short{took}.")
        turn.spend(short * MINUTES_A_DOLLAR)
    elif dollars:
        verb = "pay" if dollars > 0 else "pocket"
        turn.emit("change", f"You {verb} ${abs(dollars)}, and have ${tally.cash}.")


def bruise(turn: NoirTurn) -> None:
    tally = turn.tally
    tally.fatigue, tally.rested = min(MOST_FATIGUE, tally.fatigue + 1), 0
    turn.emit("change", f"Bumps and bruises: -{tally.fatigue} on every roll, until it wears off.")


def recover(turn: NoirTurn, minutes: int) -> None:
    tally = turn.tally
    if tally.fatigue:
        levels, tally.rested = divmod(tally.rested + minutes, FATIGUE_MINUTES)
        tally.fatigue = max(0, tally.fatigue - levels)


def get_talked_about(turn: NoirTurn, amount: int) -> None:
    tally = turn.tally
    before, tally.notoriety = tally.notoriety, shifted(tally.notoriety, amount, MOST_NOTORIETY)
    if tally.notoriety > before:
        turn.emit(
            "change", f"Word gets around: -{tally.notoriety} to Persuasion and Investigation."
        )
    elif tally.notoriety < before:
        turn.emit("change", "Your name is a little cleaner around town.")
