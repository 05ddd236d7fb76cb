"""Writes a game down as a walk. It expects what the story turns on, and never any prose."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from solo.commands.walks import pinning
from solo.commands.walks.pinning import Played
from solo.commands.walks.reading import Line
from solo.commands.walks.wording import worded
from solo.engine import loop
from solo.engine.actions import Action, Aside, Hint
from solo.engine.game import Game
from solo.engine.ids import id_of, read
from solo.engine.state import Luck, State
from solo.engine.turn import AnyTurn
from solo.library.shows import Loaded
from solo.problems import Report
from solo.script.fields import spoken
from solo.script.parts import Part
from solo.session.growth import outside_file
from solo.session.session import Session
from solo.text import single_line, slug

_MODIFIER = re.compile(r" [+−-]\d+$")
_GUIDE = """\
# Each line is a move, which you may also write as a player would type it.
# The lines under a move say how its dice fell and what must be so after it.
# You can add "expect: CONDITION", "at: SCENE", "time: 2:30 pm", "told: PHRASE"
# and "roll: fails", and delete any that you do not care about."""


def walk_of(loaded: Loaded, session: Session, path: Path, command: str) -> str:
    """`path` is where it will be kept, and `command` is the one that plays it."""
    game = session.game
    hero = outside_file(game.hero)
    lines = [
        f"# A walk through {loaded.show.script.title}. To play it:",
        f"#   {single_line(command)}",
    ]
    lines += [_GUIDE, "", f"seed: {game.seed}"]
    lines += [f"cut: {game.episode.cut}"] if game.cut else []
    lines += [f"hero: {os.path.relpath(hero, path.parent) if hero else game.hero.id}", ""]
    state, made = (opening := loop.start(game))[0], Counter[str]()
    lines += [f"{pin.key}: {pin.text}" for pin in _pins(game, State(), opening)]
    lines += _expectations(game, State(), state)
    for move in session.moves:
        turn = AnyTurn(game, state)
        action = read(move, [*loop.offers(turn), *loop.standing_offers(turn)])
        played = loop.play(game, state, action)
        # What is off the script changes nothing, but a hint can announce a question.
        if not isinstance(action, Aside) or isinstance(action, Hint):
            pins = list(_pins(game, state, played))
            if _needs_dice(game, state, action, played, pins, made[id_of(action)]):
                pins.append(Line(0, "dice", " ".join(map(str, pinning.dice_of(state)))))
            made[id_of(action)] += 1
            under = [*(f"{p.key}: {p.text}" for p in pins), *_expectations(game, state, played[0])]
            lines += [worded(turn, action), *(f"  {line}" for line in under)]
        state = played[0]
    return "\n".join(lines) + "\n"


def _pins(game: Game[Any], before: State, played: Played) -> Iterator[Line]:
    for name in pinning.events_between(game, before, played[0]):
        yield Line(0, "event", _name(game.deck[name].event))
    for throw, _ in pinning.own_throws(game, before, played):
        trait = _MODIFIER.sub("", throw.trait)
        yield Line(0, "roll", f"{trait} {'passes' if throw.success else 'fails'}")


def _needs_dice(
    game: Game[Any], before: State, action: Action, played: Played, lines: list[Line], nth: int
) -> bool:
    """Whether more hangs on the dice than passing or failing, as it does in a contest."""
    after = played[0]
    if pinning.dice_of(before) == pinning.dice_of(after):
        return False
    if before.contest or after.contest:
        return True
    pins = pinning.read_pins(lines, game, Report(""))
    fall = pinning.pinned_move(game, before, action, pins, nth)
    return any(fall.faults) or _but_for_dice(fall.played[0]) != _but_for_dice(after)


def _but_for_dice(state: State) -> State:
    return replace(state, luck=Luck(bonus=state.luck.bonus))


def _expectations(game: Game[Any], before: State, after: State) -> Iterator[str]:
    episode, story = game.episode, after.story
    scene = episode.scenes.get(story.at)
    if scene and story.at != before.story.at and scene.kind != "event":
        yield f"at: {_name(scene)}"
    for name in after.case.notebook:
        if name not in before.case.notebook and episode.listed_as(name) == name:
            yield f"expect: has {_name(episode.entries[name])}"
    for name in after.case.broken:
        if name not in before.case.broken:
            yield f"expect: broke {_name(episode.entries[name])}"
    for name, won in story.stakes.items():
        if won is not None and before.story.stakes.get(name) is None:
            yield f"expect: {'won' if won else 'lost'} {_name(episode.stakes[name])}"
    if story.ending and not before.story.ending:
        yield f"result: {story.ending.result}"


def _name(part: Part) -> str:
    return part.name if slug(part.name) == part.id else spoken(part.id)
