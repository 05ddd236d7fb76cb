"""The saved games that there are: listing, finding, renaming and deleting them."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from solo.library.files import file_stem, is_file, own
from solo.problems import SoloError, did_you_mean
from solo.saves.places import (
    MAX_NAME,
    SUFFIX,
    is_rerun,
    own_paths,
    removing,
    rerun_paths,
)
from solo.saves.records import BadSave, Card, distrusting
from solo.saves.store import Store
from solo.text import clean, single_line, slug


class SaveInfo(Struct, frozen=True, kw_only=True):
    """`updated` is in local time. With a `problem`, only the file's own facts are known."""

    name: str
    path: Path
    episode: str = ""
    title: str = ""
    hero: str = ""
    moves: int = 0
    progress: str = ""
    result: str = ""
    updated: datetime
    rerun: bool
    problem: str = ""


def all_saves() -> list[SaveInfo]:
    """The user's games, newest first, then the shipped reruns."""
    return [*_listed(own_paths()), *_listed(rerun_paths())]


def info_from(path: Path, card: Card) -> SaveInfo:
    with distrusting(path):
        updated = card.updated.astimezone()
    return SaveInfo(
        name=single_line(path.stem),
        path=path,
        episode=single_line(card.episode),
        title=single_line(card.title),
        hero=single_line(card.hero),
        moves=card.moves,
        progress=single_line(card.progress),
        result=card.result,
        updated=updated,
        rerun=is_rerun(path),
    )


def finished_cuts(episode: str) -> set[str]:
    cuts = set()
    for path in own_paths():
        with suppress(BadSave):
            card = Store(path).card()
            if card.result and card.episode == episode:
                cuts.add(card.cut)
    return cuts


def find_save(name: str | None) -> Path:
    """A save by name or path, or else the latest unfinished game."""
    if name is None:
        for info in _listed(own_paths()):
            if not info.result and not info.problem:
                return info.path
        raise SoloError('There is no unfinished game. Start one with "solo play pilot".')
    if is_file(name):
        return Path(name)
    paths = [*own_paths(), *rerun_paths()]
    exact = [path for path in paths if name in (path.stem, path.name)]
    if found := exact or [path for path in paths if slug(path.stem) == slug(name)]:
        return found[0]
    fix = did_you_mean(name, (path.stem for path in paths)) or '"solo saves" lists them.'
    raise SoloError(f'There is no save or file called "{name}". {fix}')


def name_for(path: Path) -> str:
    """What to type for this save: its name if that finds it, or else its path."""
    with suppress(SoloError, OSError):
        if not path.stem.startswith("-") and find_save(path.stem).samefile(path):
            return path.stem
    return str(path)


def rename(path: Path, new: str) -> Path:
    _check_ours(path, "renamed")
    stem = file_stem(clean(new).strip().removesuffix(SUFFIX))
    if not 0 < len(stem) <= MAX_NAME:
        raise SoloError(f"A save's name is 1 to {MAX_NAME} letters and digits.")
    target = path.with_name(stem + SUFFIX)
    if target == path:
        return path
    try:
        with removing(path.resolve()):
            others = [each for each in (*own_paths(), *rerun_paths()) if not each.samefile(path)]
            clash = target.exists() and not target.samefile(path)
            if clash or any(slug(each.stem) == slug(stem) for each in others):
                raise SoloError(f'There is already a save called "{stem}".')
            path.rename(target)
    except OSError as error:
        raise SoloError(f"{path} cannot be renamed: {error.strerror}.") from None
    return target


def delete(path: Path) -> None:
    _check_ours(path, "deleted")
    try:
        with removing(path.resolve()):
            path.unlink()
    except OSError as error:
        raise SoloError(f"{path} cannot be deleted: {error.strerror}.") from None


def _check_ours(path: Path, done: str) -> None:
    if is_rerun(path):
        raise SoloError(f'"{path.stem}" is a rerun that comes with the game. It cannot be {done}.')
    # A broken file may be cleared off the shelf, but a mistyped path must cost nothing.
    if path.parent.resolve() != own("saves").resolve():
        Store(path).card()


def _listed(paths: list[Path]) -> list[SaveInfo]:
    return sorted(map(_info, paths), key=lambda info: info.updated, reverse=True)


def _info(path: Path) -> SaveInfo:
    try:
        return info_from(path, Store(path).card())
    except BadSave as bad:
        updated = datetime.fromtimestamp(0, UTC)
        with suppress(OSError, ValueError, OverflowError):
            updated = datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
        name, rerun = single_line(path.stem), is_rerun(path)
        return SaveInfo(name=name, path=path, updated=updated, rerun=rerun, problem=bad.problem)
