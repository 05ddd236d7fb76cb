"""Measures saves against their targets: python benchmarks/saves.py"""

import os
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

from solo.engine import loop
from solo.engine.actions import Accuse, LetGo, Note, Wait
from solo.engine.turn import Turn
from solo.library.episodes import episode_paths, find_episode
from solo.library.files import read_text
from solo.library.shows import Loaded, load_show, show_from
from solo.saves.shelf import all_saves
from solo.saves.tape import Tape
from solo.session.session import Session
from solo.workbench.bots import any_action

ENDS_IT = (Accuse(), Wait(), LetGo())
USUAL, LONG, SHELF = 150, 1500, 500


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def wander(loaded: Loaded, moves: int) -> tuple[Session, list[float]]:
    """Plays at random, taking back any move that ends the game, and times each move."""
    dice, times = random.Random(1), []
    with Session.begin(loaded, loaded.cast(), seed=1) as session:
        while len(session.moves) < moves:
            offers = loop.offers(Turn(session.game, session.state))
            move = any_action([offer for offer in offers if offer.action not in ENDS_IT], dice)
            if not move or dice.random() < 0.1:
                move = Note(f"Note {len(times)}")
            times.append(timed(partial(session.play, move)))
            if session.view.ending:
                session.undo()
    notes = sum(move.option == "note" for move in session.moves)
    print(f"Played {loaded.sources.episode}: {moves:,} moves, {notes} of them notes")
    return session, times


def main() -> bool:
    usual = [wander(load_show(path), USUAL)[0].path for path in episode_paths()]
    largest = max(filter(None, usual), key=lambda path: path.stat().st_size)
    # No episode's clock lasts this many moves.
    endless = re.sub(r"(?m)^hours:.*", "hours: 700", read_text(find_episode("pilot")), count=1)
    long, times = wander(show_from(endless, "pilot.md", "long"), LONG)
    assert long.path
    path, size = long.path, largest.stat().st_size / 1000
    resume = median(timed(lambda: Session.resume(path).close()) for _ in range(5))
    replay = median(timed(lambda: Tape.open(path)) for _ in range(5))
    for number in range(SHELF - len(usual) - 1):
        shutil.copy(largest, largest.with_stem(f"copy-{number}"))
    figures = [
        (f"Largest save at move {USUAL} ({largest.stem})", size, 300, "kB"),
        (f"Slowest of the 50 moves up to {LONG:,}, saved", max(times[-50:]), 50, "ms"),
        (f"Resume at move {LONG:,}", resume, 500, "ms"),
        (f"Open a rerun of {LONG:,} moves", replay, 500, "ms"),
        (f"List {SHELF} saves", median(timed(all_saves) for _ in range(3)), 1000, "ms"),
    ]
    for label, value, target, unit in figures:
        verdict = "ok" if value < target else "MISSED"
        print(f"{label:<48}{value:>6.0f} {unit}   target {target:>4} {unit}   {verdict}")
    return all(value < target for _, value, target, _ in figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        sys.exit(0 if main() else 1)
