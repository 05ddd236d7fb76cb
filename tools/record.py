"""Records the detective bot's games.

python tools/record.py            rewrites tests/playthroughs/, one game for each episode
python tools/record.py ID ...     also adds a rerun of each of these episodes to saves/
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from solo.console.lines import story
from solo.engine import loop
from solo.engine.events import public
from solo.engine.game import Game
from solo.engine.offers import Move
from solo.library.episodes import all_episodes
from solo.library.shows import Loaded, load_show
from solo.saves.session import Session
from solo.workbench.games import Played, as_typed, play_out, player_for

ROOT = Path(__file__).resolve().parent.parent
SEEDS = range(1, 100)


def best_game(loaded: Loaded) -> tuple[int, Played]:
    for seed in SEEDS:
        game = Game(loaded.show, loaded.cast(), seed)
        played = play_out(game, player_for(game, "detective"))
        if played.state.ending and (
            played.state.ending.result == "solved" or not game.episode.case.questions
        ):
            return seed, played
    sys.exit(f"The bot never solved {loaded.show.script.title}.")


def playthrough(loaded: Loaded, seed: int, moves: list[str]) -> str:
    """The seed, then each move after a "$", with all that it showed."""
    game = Game(loaded.show, loaded.cast(), seed)
    state, events = loop.start(game)
    blocks = [f"seed {seed}", story(public(events))]
    for move in moves:
        state, events = loop.play(game, state, Move(move))
        blocks += [f"$ {move}", story(public(events))]
    return "\n".join(filter(None, blocks)) + "\n"


def record_rerun(loaded: Loaded, seed: int, moves: list[Move], path: Path) -> None:
    if path.exists():
        sys.exit(f"{path} exists. A released rerun guards its format, so it is never rewritten.")
    with Session.begin(loaded, loaded.cast(), seed) as session:
        for move in moves:
            session.play(move)
    assert session.path
    shutil.copy(session.path, path)


def main(reruns: list[str]) -> None:
    for listing in all_episodes()[0]:
        loaded = load_show(listing.path)
        seed, played = best_game(loaded)
        text = playthrough(loaded, seed, as_typed(played.moves).split())
        path = ROOT / "tests" / "playthroughs" / f"{listing.id}.txt"
        path.write_text(text, encoding="utf-8", newline="\n")
        if listing.id in reruns:
            record_rerun(loaded, seed, played.moves, ROOT / "saves" / f"rerun-{listing.id}.json")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        main(sys.argv[1:])
