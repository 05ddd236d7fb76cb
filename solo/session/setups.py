"""What a new game is played with, and the command that deals it again."""

import random
from pathlib import Path
from typing import Any

from solo.engine.game import Game
from solo.library.episodes import episode_paths
from solo.library.shell import shell_words
from solo.library.shows import Loaded
from solo.saves.records import Setup
from solo.saves.shelf import finished_cuts
from solo.session.growth import outside_file, own_hero_file

SEEDS = 1_000_000


def seed_for(loaded: Loaded) -> int:
    """A seed for a cut that this player has not finished, or for cards that they have not seen."""
    show, cuts = loaded.show, set(loaded.show.script.cuts)
    if loaded.seed is not None:
        return loaded.seed
    if show.deals_a_case:
        from solo.generator.cases import fresh_seed

        return fresh_seed()
    wanted = (cuts - finished_cuts(loaded.sources.episode) if len(cuts) > 1 else cuts) or cuts
    while show.cut_for(seed := random.randrange(SEEDS)) not in wanted:
        pass
    return seed


def setup_of(game: Game[Any], loaded: Loaded) -> Setup:
    hero, found_by_id = game.hero, loaded.dealt_by or Path(loaded.file) in episode_paths()
    return Setup(
        sources=loaded.sources,
        hero=hero.id,
        hero_text=hero.text,
        own_hero=own_hero_file(hero.id) is not None,
        seed=game.seed,
        cut=game.cut,
        hero_file=outside_file(hero),
        episode_file="" if found_by_id else loaded.file,
        dealt_by=loaded.dealt_by,
        past=game.past,
    )


def deal_command(setup: Setup) -> str:
    """A friend needs copies of any files that it names."""
    episode = setup.dealt_by or [setup.episode_file or setup.sources.episode]
    hero = Path(setup.hero_file).name or setup.hero
    return shell_words("solo", "play", *episode, "--hero", hero, "--seed", setup.seed)
