"""What goes wrong with a user's input, said so that they can mend it."""

from collections.abc import Iterable
from typing import NamedTuple

from solo.text import nearest


class Problem(NamedTuple):
    file: str
    line: int
    message: str
    fix: str = ""
    warning: bool = False

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        said = f"{where}: {'warning: ' if self.warning else ''}{self.message}"
        return f"{said} {self.fix}".rstrip()


class SoloError(Exception):
    """A fault in what the user gave us. Its text is the whole message to them."""


class FileProblems(SoloError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """Gathers a file's problems, so that all are told at once.

    A `strict` reading refuses a line that can be read, but probably not as it was meant. The copy
    of an episode inside a save is not read so: it cannot be mended, and its game must go on.
    """

    def __init__(self, file: str, strict: bool = True) -> None:
        self.file, self.strict = file, strict
        self._found: set[Problem] = set()

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._found)

    def error(self, line: int, message: str, fix: str = "") -> None:
        self._found.add(Problem(self.file, line, message, fix))

    def warn(self, line: int, message: str, fix: str = "") -> None:
        self._found.add(Problem(self.file, line, message, fix, warning=True))

    @property
    def has_errors(self) -> bool:
        return any(not problem.warning for problem in self._found)

    def raise_errors(self) -> None:
        if self.has_errors:
            raise FileProblems(self._found)


def did_you_mean(name: str, names: Iterable[str]) -> str:
    close = nearest(name, names)
    return f'Did you mean "{close}"?' if close else ""
