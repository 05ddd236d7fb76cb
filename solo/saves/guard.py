"""Keeps a command that replaces a file from replacing a player's record."""

from contextlib import suppress
from pathlib import Path

from solo.library.files import is_file
from solo.problems import SoloError
from solo.saves.records import BadSave
from solo.saves.series import read_series
from solo.saves.store import Store


def spare_records(path: Path) -> None:
    """Raises if the file is a saved game or a series, which not even `--force` replaces."""
    if not is_file(str(path)):
        return
    with suppress(BadSave):
        read_series(path)
        raise SoloError(f"{path} is a series. Write to another file.")
    with suppress(BadSave):
        Store(path).card()
        raise SoloError(f"{path} is a saved game. Write to another file.")
