"""Records games, one for each episode.

python tools/record.py                  rewrites tests/playthroughs/
python tools/record.py ID ...           rewrites only these episodes' playthroughs
python tools/record.py --rerun ID ...   also adds a rerun of each to saves/

A playthrough keeps its moves while they still solve the episode, so that its diff shows only what
changed in the story. Otherwise the detective bot plays a new game.
"""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from solo.console.lines import story
from solo.engine.game import Game
from solo.engine.ids import Move, written
from solo.engine.offers import IllegalMove
from solo.library.episodes import all_episodes
from solo.library.shows import Loaded, load_show
from solo.session.session import Session
from solo.workbench.games import play_out, player_for

ROOT = Path(__file__).resolve().parent.parent
SEEDS = range(1, 100)


def moves_in(text: str) -> tuple[int, list[Move]]:
    lines = (line.split(" | ") for line in re.findall(r"(?m)^\$ (.*)", text))
    return int(text.split()[1]), [
        Move(*option.split(" = "), picks=tuple(picks)) for option, *picks in lines
    ]


def playthrough(session: Session, moves: list[Move]) -> str:
    """The seed, then each move after a "$", with all that it showed."""
    blocks = [f"seed {session.game.seed}", story(session.transcript)]
    for move in moves:
        events = session.play(session.read(move))
        option = " = ".join(filter(None, (move.option, move.text)))
        blocks += [f"$ {' | '.join((option, *move.picks))}", story(events)]
    return "\n".join(filter(None, blocks)) + "\n"


def rehearsal(loaded: Loaded, seed: int) -> Session:
    return Session.begin(loaded, loaded.cast(), seed, rehearsal=True)


def succeeds(loaded: Loaded, seed: int, moves: list[Move]) -> bool:
    session = rehearsal(loaded, seed)
    with suppress(IllegalMove):
        playthrough(session, moves)
        ending, case = session.view.ending, session.game.episode.case
        return bool(ending and (ending.result == "solved" or not case.questions))
    return False


def best_game(loaded: Loaded, path: Path) -> tuple[int, list[Move]]:
    if path.exists() and succeeds(loaded, *(kept := moves_in(path.read_text("utf-8")))):
        return kept
    for seed in SEEDS:
        game = Game(loaded.show, loaded.cast(), seed)
        moves = [written(action) for action in play_out(game, player_for(game, "detective")).moves]
        if succeeds(loaded, seed, moves):
            return seed, moves
    sys.exit(f"The bot never solved {loaded.show.script.title}.")


def record_rerun(loaded: Loaded, seed: int, moves: list[Move], path: Path) -> None:
    if path.exists():
        sys.exit(f"{path} exists. A released rerun guards its format, so it is never rewritten.")
    with Session.begin(loaded, loaded.cast(), seed) as session:
        playthrough(session, moves)
    assert session.path
    shutil.copy(session.path, path)


def main(names: list[str], rerun: bool) -> None:
    for listing in all_episodes()[0]:
        if names and listing.id not in names:
            continue
        loaded, path = (
            load_show(listing.path),
            ROOT / "tests" / "playthroughs" / f"{listing.id}.txt",
        )
        seed, moves = best_game(loaded, path)
        path.write_text(playthrough(rehearsal(loaded, seed), moves), encoding="utf-8", newline="\n")
        if rerun and names:
            record_rerun(loaded, seed, moves, ROOT / "saves" / f"rerun-{listing.id}.json")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        main([name for name in sys.argv[1:] if name != "--rerun"], "--rerun" in sys.argv)
