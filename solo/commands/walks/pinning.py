"""Finds dice that make a move come out as a walk says.

A walk pins what came of the dice, and each move throws its own, so that a roll added in one place
moves no other. A roll that is not pinned passes, and an event that is not pinned stays away.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from zlib import crc32

from solo.commands.walks.reading import Line
from solo.engine import loop
from solo.engine.actions import Action
from solo.engine.events import Event, Throw
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.state import Rig, State, copy_of
from solo.problems import Report, did_you_mean
from solo.text import slug

# The streams whose dice can change the story, in the order of a `dice:` line.
STREAMS = ("rules", "foes", "events")
MOST_TRIES = 400

_ROLL = re.compile(r"(.*?)-?(?:(pass(?:e[sd])?|succe(?:ss|eds))|fail(?:s|ed|ure)?)")
_DICE = re.compile(r"(\d{1,9}),? (\d{1,9}),? (\d{1,9})")

# How far each of STREAMS has got.
Dice = tuple[int, ...]
Played = tuple[State, list[Event]]


class RollPin(NamedTuple):
    """With no `trait`, it is for the next open roll."""

    line: Line
    trait: str
    passes: bool


class Pins(NamedTuple):
    rolls: list[RollPin]
    events: dict[str, Line]
    dice: Dice = ()


class Fall(NamedTuple):
    """One way for a move to come out. `left` are the pins that it had no use for."""

    dice: Dice
    rig: Rig
    played: Played
    left: Pins
    defied: list[RollPin]
    unasked_failures: int
    unasked_events: int

    @property
    def faults(self) -> tuple[int, ...]:
        return len(self.defied), len(self.left.events), self.unasked_events, self.unasked_failures


def read_pins(lines: list[Line], game: Game[Any], report: Report) -> Pins:
    pins, deck = Pins([], {}), game.show.decks[game.cut]
    for line in lines:
        number, key, text = line
        if key == "roll" and (roll := _ROLL.fullmatch(slug(text))):
            pins.rolls.append(RollPin(line, roll[1], bool(roll[2])))
        elif key == "roll":
            fix = 'Write "roll: fails", or "roll: driving passes".'
            report.error(number, "This does not say how the roll goes.", fix)
        elif key == "event" and slug(text) in deck:
            pins.events[slug(text)] = line
        elif key == "event":
            fix = did_you_mean(text, (card.event.name for card in deck.values()))
            report.error(number, f'There is no random event called "{text}".', fix)
        elif dice := _DICE.fullmatch(text):
            pins = pins._replace(dice=tuple(map(int, dice.groups())))
        else:
            fix = 'Delete it, and write "roll: passes" or "roll: fails".'
            report.error(number, 'A "dice:" line is three numbers that /keep wrote.', fix)
    return pins


def dice_of(state: State) -> Dice:
    return tuple(state.luck.dice.get(stream, 0) for stream in STREAMS)


def own_throws(game: Game[Any], before: State, played: Played) -> Iterator[tuple[Throw, bool]]:
    """The rolls that can be pinned, and whether each is secret. The other side's cannot be."""
    contest = before.contest or played[0].contest
    for event in played[1]:
        throw = event.throw
        if throw and throw.success is not None and (throw.who == game.hero.name or not contest):
            yield throw, event.secret


def events_between(game: Game[Any], before: State, after: State) -> list[str]:
    deck = game.show.decks[game.cut]
    return [name for name in after.story.seen if name in deck and name not in before.story.seen]


def pinned_start(game: Game[Any], pins: Pins) -> Fall:
    """The opening has no state to set the dice in, so other dice come from other seeds."""
    seed, _ = game.seed, game.names

    def start(dice: Dice, rig: Rig) -> Played:
        game.seed = seed + sum(dice)
        return loop.start(game, rig)

    try:
        return _search(game, State(), pins._replace(dice=(0, 0, 0)), 0, start)
    finally:
        game.seed = seed


def pinned_move(game: Game[Any], state: State, action: Action, pins: Pins, nth: int) -> Fall:
    """`nth` counts the earlier moves with this id, so that a move made again has new dice."""

    def play(dice: Dice, rig: Rig) -> Played:
        return loop.play(game, loaded_with(copy_of(state), dice, rig), action)

    return _search(game, state, pins, crc32(f"{id_of(action)} {nth}".encode()), play)


def loaded_with(state: State, dice: Dice, rig: Rig) -> State:
    state.luck.dice.update(zip(STREAMS, dice, strict=True))
    state.luck.rig = rig
    return state


@contextmanager
def dealing_only(game: Game[Any], state: State, pins: Pins) -> Iterator[None]:
    """Leaves in the deck only the pinned events, those in play and those that a scene names."""
    whole = game.deck
    named = (slug(scene.oracle) for scene in game.episode.scenes.values())
    wanted = {*pins.events, *state.story.seen, *dict(state.story.pending), *named}
    game.deck = {name: card for name, card in whole.items() if name in wanted}
    try:
        yield
    finally:
        game.deck = whole


def _search(
    game: Game[Any], state: State, pins: Pins, salt: int, play: Callable[[Dice, Rig], Played]
) -> Fall:
    """The first fall with no fault, or else the one with the fewest."""
    forced = state.luck.rig if state.luck.rig.endswith("once") else ""
    rigs: list[Rig] = [forced] if forced else ["", "pass"] if pins.dice else ["pass"]
    rules, foes, events = pins.dice or (salt, salt, salt)
    best = None
    with dealing_only(game, state, pins):
        for tries in range(1, MOST_TRIES):
            dice, rig = (rules, foes, events), rigs[0] if rigs else forced
            fall = _judged(game, state, pins, dice, rig, play(dice, rig))
            if not best or fall.faults < best.faults:
                best = fall
            if not any(fall.faults):
                break
            if fall.left.events or fall.unasked_events:
                events += tries
            if fall.defied or fall.unasked_failures:
                rigs = rigs[1:]
                rules += 0 if rigs else tries
    assert best
    return best


def _judged(
    game: Game[Any], state: State, pins: Pins, dice: Dice, rig: Rig, played: Played
) -> Fall:
    rolls, defied, failures = list(pins.rolls), [], 0
    for throw, secret in own_throws(game, state, played):
        trait = f"-{slug(throw.trait)}-"
        fitting = (p for p in rolls if (f"-{p.trait}-" in trait if p.trait else not secret))
        if pin := next(fitting, None):
            rolls.remove(pin)
            if pin.passes != throw.success:
                defied.append(pin)
        elif not throw.success and rig != "pass" and not state.luck.rig.endswith("once"):
            failures += 1
    came = events_between(game, state, played[0])
    left = Pins(rolls, {name: line for name, line in pins.events.items() if name not in came})
    return Fall(dice, rig, played, left, defied, failures, len({*came} - pins.events.keys()))
