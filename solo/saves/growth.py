"""Keeps what a hero gained from an episode, without ever undoing the player's own edits."""

from pathlib import Path

from solo.library.files import file_stem, files_in, own, read_text
from solo.library.heroes import SUFFIXES, hero_paths
from solo.library.writing import write_bytes
from solo.problems import FileProblems
from solo.saves.records import Setup
from solo.text import slug


def own_hero_file(hero: str) -> Path | None:
    return {slug(path.stem): path for path in files_in(own("heroes"), *SUFFIXES)}.get(hero)


def store_grown(setup: Setup, text: str) -> None:
    """Does nothing if the hero's file has been edited, replaced or deleted since the start."""
    mine = own_hero_file(setup.hero)
    # The id comes from the save, and is about to become a path.
    if not setup.hero or slug(file_stem(setup.hero)) != setup.hero or (setup.own_hero and not mine):
        return
    namesakes = [mine] if mine else [p for p in hero_paths() if slug(p.stem) == setup.hero]
    try:
        if namesakes and setup.hero_text not in map(read_text, namesakes):
            return
    except FileProblems:
        return
    write_bytes(mine or own("heroes") / f"{file_stem(setup.hero)}.md", text.encode(), replace=True)
