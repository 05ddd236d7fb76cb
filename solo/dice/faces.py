"""The faces of real dice, as people type them."""

import re
from collections.abc import Sequence
from itertools import groupby
from unicodedata import normalize

from solo.dice.notation import Dice, Rolled
from solo.dice.roller import Roller
from solo.problems import SoloError
from solo.text import counted

Faces = tuple[int, ...]

_PIPS = str.maketrans({chr(0x267F + face): f" {face} " for face in range(1, 7)})
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: str(number) for number, word in enumerate(_WORDS.split())}
_FILLER = {"i", "ive", "rolled", "roll", "got", "a", "an", "and", "plus", "its", "wild"}
_TOTAL = {"total", "sum", "="}
_FIGURES = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_LONGEST = 6


def notation(sides: Sequence[int]) -> str:
    """As in "3d6" or "1d8+1d6"."""
    return "+".join(f"{len(list(alike))}d{kind}" for kind, alike in groupby(sides))


def looks_like_faces(text: str) -> bool:
    words = [word for word in _words(text) if word not in _TOTAL]
    return bool(words) and all(map(_FIGURES.fullmatch, words))


def fits(faces: Faces, sides: Sequence[int], summed: bool) -> bool:
    """Whether these dice could have shown this. Those that are `summed` may give one total."""
    if len(faces) == len(sides):
        return all(1 <= face <= most for face, most in zip(faces, sides, strict=True))
    return summed and len(faces) == 1 and len(sides) <= faces[0] <= sum(sides)


def read_faces(text: str, sides: Sequence[int], summed: bool = False) -> Faces:
    """One face for each die or, if the dice are only `summed`, perhaps their total alone."""
    words, dice = _words(text), notation(sides)
    figures = [word for word in words if word not in _TOTAL]
    called_total = len(figures) == 1 < len(words)
    if len(figures) == 1 < len(sides):
        (lone,) = figures
        if lone.isdecimal() and len(lone) == len(sides) > 2 and max(sides) < 10:
            figures = list(lone)
        elif summed:
            return (_total(lone, sides, called_total),)
    if tuple(sides) == (100,) and len(figures) == 2:
        return (_percentile(*figures),)
    if len(figures) != len(sides):
        why = " A total will not do, because each die matters here." if len(figures) == 1 else ""
        raise SoloError(
            f"{dice} shows {counted(len(sides), 'face')}, and you gave {len(figures)}.{why}"
        )
    return tuple(map(_face, figures, sides))


def rolled_by_hand(dice: Dice, text: str) -> Rolled:
    """What any dice come to with these faces, given in the order in which they were thrown."""
    if any(term.fudge for term in dice.terms):
        raise SoloError("Fudge dice have no numbers to type. Put the result in a note.")
    if not looks_like_faces(text):
        raise SoloError('After the "=", give the faces, as in "roll 2d6 = 3 5".')
    table = _OnTheTable(dice, [word for word in _words(text) if word not in _TOTAL])
    rolled = dice.roll(table)
    if table.left:
        gave = len(rolled.faces) + len(table.left)
        raise SoloError(f"{dice} shows {counted(len(rolled.faces), 'face')}, and you gave {gave}.")
    return rolled


class _OnTheTable(Roller):
    def __init__(self, dice: Dice, figures: list[str]) -> None:
        super().__init__(0)
        self._dice, self.left = dice, figures

    def die(self, sides: int) -> int:
        if not self.left:
            raise SoloError(f"{self._dice} shows more faces than that. Give one for each die.")
        return _face(self.left.pop(0), sides)


def _words(text: str) -> list[str]:
    plain = re.sub("['’]", "", normalize("NFKC", text).translate(_PIPS).lower())
    # A dash between two faces only parts them.
    plain = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", " ", plain.replace("−", "-")).rstrip(".!% ")
    words = re.findall(r"=|[^\s,;+&/:=()\[\]]+", plain)
    return [_SPELLED.get(word, word) for word in words if word not in _FILLER]


def _number(figure: str) -> int:
    """Anything that no die shows comes out as -1."""
    return int(figure) if figure.isdecimal() and len(figure) <= _LONGEST else -1


def _face(figure: str, sides: int) -> int:
    face = _number(figure)
    if face == 0 and sides in (10, 100):
        return sides
    if not 1 <= face <= sides:
        raise SoloError(f"A d{sides} cannot show {figure[:12]}. Its faces run from 1 to {sides}.")
    return face


def _total(figure: str, sides: Sequence[int], called_total: bool) -> int:
    total, dice = _number(figure), notation(sides)
    if not len(sides) <= total <= sum(sides):
        raise SoloError(
            f"{dice} cannot come to {figure[:12]}. Give {len(sides)} faces, "
            f"or a total from {len(sides)} to {sum(sides)}."
        )
    if total <= max(sides) and not called_total:
        raise SoloError(
            f'{total} could be one die or the total of {dice}. Give every face, or "total {total}".'
        )
    return total


def _percentile(tens: str, units: str) -> int:
    high, low = _number(tens), _number(units)
    high = high // 10 if len(tens) == 2 and high % 10 == 0 else high
    if not (0 <= high <= 9 and 0 <= low <= 9):
        raise SoloError('Give a d100 as one number, or as its tens and then its units: "40 7".')
    return 10 * high + low or 100
