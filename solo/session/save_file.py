"""The file that a game in play is kept in, which no other game may write to."""

import errno
from contextlib import suppress
from pathlib import Path
from typing import Self

from solo.library.writing import make_folder
from solo.saves.places import Claim, InUse, free_paths
from solo.saves.records import Card
from solo.saves.store import Store

SPARE_NAMES = 100


class SaveFile:
    def __init__(self, claim: Claim, episode: str) -> None:
        self._claim, self._episode = claim, episode

    @classmethod
    def new(cls, episode: str) -> Self:
        return cls(Claim(next(free_paths(episode))), episode)

    @classmethod
    def existing(cls, path: Path, episode: str) -> Self:
        """Raises InUse if another game has it open. A folder that cannot be locked can be read."""
        claim = Claim(path.resolve())
        with suppress(OSError):
            claim.take()
        claim.remember()
        return cls(claim, episode)

    @property
    def path(self) -> Path:
        return self._claim.path

    def write(self, store: Store, card: Card) -> None:
        """Moves to a new file if another game has got to this one first. Raises OSError."""
        spares = free_paths(self._episode)
        for _ in range(SPARE_NAMES):
            make_folder(self.path.parent)
            with suppress(InUse):
                self._claim.take()
                if not self._claim.overtaken:
                    store.write(self.path, card)
                    self._claim.remember()
                    return
                self._claim.release()
            self._claim = Claim(next(spares))
        raise OSError(errno.EBUSY, "no name is free")

    def release(self) -> None:
        self._claim.release()
