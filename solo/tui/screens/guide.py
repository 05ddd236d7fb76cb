"""The episode guide, laid out as an evening's listings."""

from pathlib import Path

from solo.library.episodes import Listing, all_episodes
from solo.library.files import read_text
from solo.library.shows import load_show
from solo.problems import Problem, Report, SoloError
from solo.saves.shelf import all_saves, finished_cuts
from solo.script.load import header_value
from solo.script.outline import outline
from solo.text import span
from solo.tui.ink import BLANK, Lines, ink, joined, stripes, wrap
from solo.tui.screens.browser import Browser
from solo.tui.screens.cast import cast, rules_name
from solo.tui.screens.reader import reporting
from solo.tui.widgets.picker import Row
from solo.tui.widgets.story import RESULTS

# From the best to the worst: an episode bears the best mark among its games.
_MARKS = {**RESULTS, "": ("○ Begun", "$secondary")}


class Guide(Browser[Listing]):
    KEYS = (("↑↓", "choose", "down"), ("Enter", "play", "enter"))

    def __init__(self, series: str | None = None) -> None:
        super().__init__("Episode guide", series or "")
        self._series = series
        self._best: dict[str, str] = {}

    def load(self) -> tuple[list[Listing], list[Problem]]:
        games = [info for info in all_saves() if not info.rerun and not info.problem]
        games.sort(key=lambda info: list(_MARKS).index(info.result), reverse=True)
        self._best = {info.episode: info.result for info in games}
        return all_episodes()

    def row(self, item: Listing) -> Row:
        channel = ink((f"{self.items.index(item) + 1:>2} ", "bold $primary"))
        group = "Your own" if item.own else rules_name(item.rules)
        mark, color = self._mark(item)
        return Row(ink(item.title), ink((mark[:1], color)), channel, group)

    def describe(self, item: Listing, width: int) -> Lines:
        kind = "A case to solve" if item.case else "An adventure"
        cuts, length = self._cuts(item), f"About {span(item.how_long)}" if item.how_long else ""
        terms = joined((item.how_hard.capitalize(), length))
        return [
            *wrap((item.title.upper(), "bold $accent"), width),
            stripes(min(width, 30)),
            *wrap(joined((kind, f"{rules_name(item.rules)} rules")).stylize("$secondary"), width),
            *(wrap(terms, width) if terms else []),
            *(wrap(self._mark(item), width) if item.id in self._best else []),
            BLANK,
            *wrap(item.blurb, width),
            BLANK,
            *(wrap((cuts, "italic $accent"), width) if cuts else []),
            *wrap((str(item.path) if item.own else "", "$muted"), width),
        ]

    def open(self, item: Listing) -> None:
        with reporting(self, "This episode cannot be played"):
            cast(self, load_show(item.path), self._series)

    def _mark(self, item: Listing) -> tuple[str, str]:
        return _MARKS[self._best[item.id]] if item.id in self._best else ("", "")

    def _cuts(self, item: Listing) -> str:
        if len(culprits := _culprits(item.path)) < 2:
            return ""
        how = ", each with a different culprit" if len({*culprits}) == len(culprits) else ""
        seen = min(len(culprits), len(finished_cuts(item.id))) if self._best.get(item.id) else 0
        if seen == len(culprits):
            return f"You have finished all {seen} cuts."
        more = f" You have finished {seen}, and will be dealt another." if seen else ""
        return f"{len(culprits)} cuts{how}.{more}"


def _culprits(path: Path) -> list[str]:
    """One for each cut. Only the episode under the pointer is read, and only in outline."""
    try:
        sections = outline(read_text(path), Report(str(path)))
    except SoloError:
        return []
    return [header_value(section, "guilty") for section in sections if section.kind == "cut"]
