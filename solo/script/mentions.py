"""Where each name was read, for an editor. The loader keeps this only when it is asked to."""

from typing import Literal, NamedTuple

# How a name stands on its line: as a value or in a list, in the blank of a sentence, in a
# condition, in the condition of an "{if ...}", in other braces, or first or last on the line.
Setting = Literal["item", "blank", "condition", "either", "slot", "first", "last"]


class Mention(NamedTuple):
    """A name as it was `written`, and what it was taken for.

    It is in a field or paragraph that starts on one of `lines`, after the word `cue` if any.
    """

    lines: tuple[int, ...]
    group: str
    id: str
    written: str
    setting: Setting = "item"
    cue: str = ""
    defines: bool = False


class Mentions:
    def __init__(self) -> None:
        self.found: set[Mention] = set()
        # The last line of each field or paragraph that is wrapped, by its first.
        self.wrapped: dict[int, int] = {}
