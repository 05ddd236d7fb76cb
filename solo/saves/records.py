"""What a save holds, and what is said of a file that is not one."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, MsgspecError, Struct

from solo.case.model import Result
from solo.engine.events import Event
from solo.engine.heroes import Record
from solo.engine.ids import Move
from solo.engine.past import Past
from solo.library.shows import Sources
from solo.problems import SoloError
from solo.saves.edits import Edit

FORMAT = 2
MAKER = "mean-streets"
MAX_MOVES = 5000
MAX_FILE = 30_000_000
MAX_UNPACKED = 60_000_000
MAX_STUMBLES = 200
MAX_TYPED = 200

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Growth(Struct, frozen=True):
    """What a game has added to its hero, and whether its latest ending has yet to be added.

    Every copy of a game has the same `game`. `gave` is None where an old save does not tell.
    """

    game: Annotated[str, Meta(pattern=r"^[0-9a-f]{8,32}\Z")]
    gave: Record | None = {}
    owed: bool = False


class HalfMade(Struct, frozen=True):
    """A move that waits for the player's dice, with the answers that they have given so far."""

    move: Move
    answers: tuple[tuple[int, ...], ...]


class Card(Struct, frozen=True):
    """The label on the tape: all that a listing reads. `cut` is blank until the game is over.

    `menus` are those that the player left open.
    """

    episode: str
    title: str
    hero: str
    moves: Count
    progress: str
    result: Result | Literal[""]
    updated: Annotated[datetime, Meta(tz=True)]
    cut: str = ""
    undos: Count = 0
    hints: Count = 0
    spoiled: bool = False
    # All that version 0.1.0 kept of `growth`: whether the hero had been updated.
    advanced: bool = False
    growth: Growth | None = None
    menus: tuple[Move, ...] | None = None
    # Whether the player rolls their own dice, if this game does not follow their setting.
    own_dice: bool | None = None
    half_made: HalfMade | None = None
    checksum: int = 0


class Setup(Struct, frozen=True):
    """What a game is played with.

    `own_hero` is whether the player had a file of that id at the start. `hero_file` is the path of
    a hero who is kept somewhere else.
    """

    sources: Sources
    hero: str
    hero_text: str
    own_hero: bool
    seed: int
    cut: str
    hero_file: str = ""
    # As it was named, if the episode is not one that its id would find.
    episode_file: str = ""
    # The flags of `solo play` that deal it, if it is a generated case.
    dealt_by: tuple[str, ...] = ()
    past: Past | None = None


class Frame(Struct, frozen=True, omit_defaults=True):
    """A move and what came of it. The first frame has no move."""

    move: Move | None
    events: list[Event] = []
    edits: list[Edit] = []


StumbleKind = Literal[
    "refused", "asked back", "no effect", "answer", "near answer", "typed answer", "evidence",
    "pairing", "accusation", "challenge", "hint",
]  # fmt: skip


class Stumble(Struct, frozen=True, omit_defaults=True):
    """Something that a player tried in vain, or a hint that they needed, after `move` moves.

    `scene` and `about` are ids. `prompt` is that of the menu that a typed line was put to, and
    `then` is the move that followed the line.
    """

    kind: StumbleKind
    text: str
    scene: str
    move: Count
    about: str = ""
    prompt: str = ""
    then: str = ""


class BadSave(SoloError):
    def __init__(self, path: Path | None, problem: str) -> None:
        self.problem = problem
        super().__init__(f"{path}: {problem}" if path else problem)


DAMAGED = "The save is damaged."


@contextmanager
def distrusting(path: Path | None, said: str = DAMAGED) -> Iterator[None]:
    """Turns whatever data of the wrong shape can raise into one plain refusal."""
    try:
        yield
    except (
        MsgspecError, zlib.error, LookupError, ValueError, TypeError, ArithmeticError,
        RecursionError, AssertionError,
    ) as error:  # fmt: skip
        raise BadSave(path, said) from error
