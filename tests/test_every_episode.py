"""What holds for any episode under any rulebook, tried on every bundled one."""

import json
import os
import random
import subprocess
import sys

import pytest
from msgspec import json as codec

from solo.console.lines import story
from solo.engine import loop
from solo.engine.events import public
from solo.engine.game import Game
from solo.engine.state import State
from solo.engine.turn import Turn
from solo.engine.view import view
from solo.library.episodes import all_episodes
from solo.library.files import read_text
from solo.library.heroes import all_heroes
from solo.library.shows import load_show
from solo.present.menus import Menus
from solo.workbench.bots import ENDS, any_action
from solo.workbench.games import as_typed

EPISODES = {listing.id: listing for listing in all_episodes()[0] if not listing.own}
MOST_MOVES = 3000


def pick(game, state, dice, patient):
    """Any move. A patient player puts off the end, and so sees more of the episode."""
    offers = loop.offers(Turn(game, state))
    staying = [offer for offer in offers if not patient or offer.action not in ENDS]
    return any_action(staying, dice) or any_action(offers, dice)


def random_game(game, seed):
    dice, (state, events) = random.Random(seed), loop.start(game)
    yield None, state, events
    for count in range(MOST_MOVES):
        if state.story.ending:
            return
        move = pick(game, state, dice, patient=count < 80)
        state, events = loop.play(game, codec.decode(codec.encode(state), type=State), move)
        yield move, state, events


@pytest.mark.parametrize("name", EPISODES)
def test_random_play_ends_and_keeps_the_engines_promises(name):
    loaded = load_show(EPISODES[name].path)
    heroes = all_heroes(loaded.show.rulebook.id)[0]
    for seed in range(4):
        game = Game(loaded.show, heroes[(len(name) + seed) % len(heroes)], seed)
        for _, state, events in random_game(game, seed):
            stored = codec.encode(state)
            assert codec.encode(codec.decode(stored, type=State)) == stored
            view(game, state)
            seen = Menus(game, state).at(())
            assert codec.encode(state) == stored, "looking moved something"
            assert len({o.id for o in seen.options}) == len(seen.options)
            assert len({o.label for o in seen.options}) == len(seen.options)
            assert seen.options or state.story.ending
            assert "{" not in story(events) + seen.prompt + "".join(o.label for o in seen.options)
        assert state.story.ending


# The committed playthroughs, which another process wrote, show the same of every other episode.
@pytest.mark.parametrize("name", {e.rules: name for name, e in EPISODES.items() if e.case}.values())
def test_a_seed_and_its_moves_give_the_same_text_in_another_process(name):
    loaded = load_show(EPISODES[name].path)
    game = Game(loaded.show, loaded.cast(), 7)
    game.deal = f"solo play {name} --hero {game.hero.id} --seed 7"
    steps = list(random_game(game, 7))[:40]
    played = subprocess.run(
        [sys.executable, "-m", "solo", "play", name, "--seed", "7", "--json"],
        input=as_typed([move for move, _, _ in steps[1:]]),
        env={**os.environ, "PYTHONHASHSEED": "1977"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    there = [json.loads(line)["text"] for line in played.stdout.splitlines()]
    here = [story(public(events)) for _, _, events in steps]
    assert list(filter(None, there)) == list(filter(None, here))


def outward(seen):
    """A view less the words of the notebook and the cast, which are the clues themselves."""
    shown = codec.decode(codec.encode(seen))
    for each in shown["notebook"] + shown["people"]:
        each.pop("text", None)
        each.pop("blocks", None)
    return shown


@pytest.mark.parametrize("name", [n for n, e in EPISODES.items() if "# Cut:" in read_text(e.path)])
def test_nothing_but_the_evidence_tells_one_cut_from_another(name):
    loaded = load_show(EPISODES[name].path)
    cuts = list(loaded.show.script.cuts)
    for seed in range(3):
        games = [Game(loaded.show, loaded.cast(), seed, cut) for cut in cuts]
        states, dice = [loop.start(game)[0] for game in games], random.Random(seed)
        # Once the notebooks differ, or the case is judged, the player has earned the difference.
        for _ in range(120):
            earned = {codec.encode((s.case.notebook, s.case.broken, s.trial)) for s in states}
            if len(earned) > 1 or states[0].trial.verdict or states[0].story.ending:
                break
            views = [view(game, state) for game, state in zip(games, states, strict=True)]
            assert all(outward(other) == outward(views[0]) for other in views)
            menus = [Menus(game, state).at(()) for game, state in zip(games, states, strict=True)]
            assert all(other == menus[0] for other in menus)
            assert not {*cuts} & {*codec.encode(views[0]).decode().split('"')} - {""}
            move = pick(games[0], states[0], dice, patient=seed > 0)
            states = [loop.play(g, s, move)[0] for g, s in zip(games, states, strict=True)]
