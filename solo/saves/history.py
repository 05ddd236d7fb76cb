"""A saved game, read move by move for what an author can learn from it. Nothing is written."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import convert, json

from solo.engine import inquiries
from solo.engine.game import Game
from solo.engine.ids import Move, id_of_pick
from solo.engine.state import State
from solo.engine.turn import AnyTurn
from solo.library.heroes import hero_from
from solo.library.shows import show_again
from solo.problems import FileProblems
from solo.saves.records import BadSave, Card, Setup, Stumble, distrusting
from solo.saves.store import Store
from solo.saves.stumbles import scene_of, stumbles_in
from solo.saves.upgrade import Snapshot, upgraded

LONG_RUN = 8


class DryRun(NamedTuple):
    """Moves that turned up nothing new, after `move` moves, and the scene that had most of them."""

    move: int
    length: int
    scene: str


class History(NamedTuple):
    """`game` is the same for every copy of a game. `end` is where this one has got to."""

    game: str
    moves: list[Move]
    end: AnyTurn
    stumbles: list[Stumble]
    # The typed lines and undone moves that the save kept beside its frames.
    kept: list[Stumble]
    dry_runs: list[DryRun]
    unanswered: list[str]
    from_first_release: bool


class _Frame(NamedTuple):
    """`made` is None for the start, and for a step through a menu, which 0.1.0 stored too."""

    stored: Move | None
    made: Move | None
    turn: AnyTurn
    old: bool


def history_of(path: Path, store: Store, card: Card, setup: Setup) -> History:
    """It is read against the save's own copy of the episode. Raises BadSave."""
    try:
        with distrusting(path):
            hero = hero_from(setup.hero_text, setup.hero, setup.hero)
            game = Game(show_again(setup.sources).show, hero, setup.seed, setup.cut)
            frames = _frames(store, game)
            first = next(frames)
            moves, stumbles, dry = list[Move](), list[Stumble](), []
            before = first.turn
            for stored, made, after, _ in frames:
                if made:
                    stumbles += stumbles_in(before, made, after, len(moves))
                    dry.append((_is_dry(before, after), len(moves), scene_of(before)))
                moves += [stored] if stored else []
                before = after
            waiting = [*inquiries.unanswered(before), *before.state.case.closed]
            waiting = [name for name in waiting if not inquiries.answer_to(before, name)]
    except FileProblems:
        raise BadSave(path, "This version cannot read the save's copy of the episode.") from None
    # Version 0.1.0 gave a game no id, but its copies have the same deal.
    deal = json.encode((setup.sources.text, setup.hero_text, setup.seed))
    name = card.growth.game if card.growth and not first.old else sha256(deal).hexdigest()
    kept, runs = store.stumbles(), list(_long_runs(dry))
    return History(name, moves, before, stumbles, kept, runs, waiting, first.old)


def _frames(store: Store, game: Game[object]) -> Iterator[_Frame]:
    snapshot, menus = Snapshot(), tuple[Move, ...]()
    for frame in store.wind(snapshot):
        current, made = upgraded(snapshot), frame.move
        were_open, menus = menus, convert(current.get("menus", ()), tuple[Move, ...])
        old = current is not snapshot
        if made and old:
            made = None if menus else _from_menus(made, were_open)
        state = json.decode(json.encode(current["state"]), type=State)
        yield _Frame(frame.move, made, AnyTurn(game, state), old)


def _from_menus(step: Move, menus: tuple[Move, ...]) -> Move | None:
    """The whole move that the last step through 0.1.0's menus made."""
    pick = step.option.removeprefix(id_of_pick(""))
    if pick == step.option or not menus:
        return None if step.option == "back" else step
    begun = menus[-1]
    confirms = (begun.option, pick) in (("accuse", "rest"), ("let-go", "yes"))
    return begun if confirms else Move(begun.option, begun.text, (*begun.picks, pick))


def _is_dry(before: AnyTurn, after: AnyTurn) -> bool:
    """A contest always moves, and a random event is no progress."""

    def progress(turn: AnyTurn) -> object:
        story, case, scenes = turn.story, turn.state.case, turn.episode.scenes
        seen = [name for name in story.seen if name in scenes and scenes[name].kind != "event"]
        replies = [key for key in story.spent if key.partition("/")[0] not in turn.game.deck]
        return story.started, seen, replies, case.notebook, case.broken, turn.state.people.met

    return not before.contest and progress(before) == progress(after)


def _long_runs(moves: list[tuple[bool, int, str]]) -> Iterator[DryRun]:
    for dry, group in groupby(moves, key=lambda move: move[0]):
        if dry and len(run := list(group)) >= LONG_RUN:
            ((scene, _),) = Counter(scene for _, _, scene in run).most_common(1)
            yield DryRun(run[0][1], len(run), scene)
