"""The creator's form under any rulebook: rows asked one by one, and the file that they make."""

from collections.abc import Iterable, Mapping

from solo.engine.api import Form, Pick, Row
from solo.text import clean

# Opens the key of what a hero who is being edited had, which stays on offer whatever the rules say.
HAD = "had "


def one_line(text: str) -> str:
    """A player's words, made safe to stand as one value in a hero file."""
    return " ".join(clean(text).replace("<!--", "").replace("%%", "%").split())


def file_lines(fields: Iterable[tuple[str, object]]) -> str:
    """A line of a hero file for each field that is not blank."""
    return "".join(f"{key}: {value}\n" for key, value in fields if value != "")


def not_allowed(breaches: Iterable[str], who: str = "hero") -> list[str]:
    return [f"This {who} is not allowed: {breach}." for breach in breaches]


class Questions:
    """Each question adds a row to the form, and returns its answer as things stand."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        self._rows: list[Row] = []

    def answer(self, key: str, picks: Mapping[str, str], usual: str = "") -> str:
        """What was picked or, failing that, `usual` or the first pick. It adds no row."""
        given = self._values.get(key, "")
        return given if given in picks else usual or next(iter(picks))

    def had(self, key: str) -> str:
        return self._values.get(HAD + key, "")

    def has(self, key: str) -> bool:
        """Whether this row has ever been set."""
        return key in self._values

    def pick(
        self,
        key: str,
        label: str,
        group: str,
        picks: Mapping[str, str],
        about: str,
        usual: str = "",
    ) -> str:
        """`picks` maps each value to its label."""
        value = self.answer(key, picks, usual)
        listing = tuple(Pick(*pick) for pick in picks.items())
        self._rows.append(Row(key, label, value, group, listing, about))
        return value

    def text(self, key: str, label: str, group: str, about: str) -> str:
        value = one_line(self._values.get(key, ""))
        self._rows.append(Row(key, label, value, group, (), about))
        return value

    def form(self, budget: str, problems: Iterable[str], text: str) -> Form:
        return Form(tuple(self._rows), budget, tuple(problems), text)
