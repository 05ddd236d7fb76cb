"""The heroes: to look over, or to cast in an episode."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from solo.commands.controller import Controller
from solo.engine.heroes import HERO_PART, Hero, whole_sheet
from solo.library.heroes import all_heroes
from solo.library.shows import Loaded
from solo.problems import Problem
from solo.rulebooks import REGISTRY, rulebook
from solo.session.new_cases import deal
from solo.session.series import star_of
from solo.session.session import Session
from solo.tui.ink import Lines, ink, joined, stripes, wrap
from solo.tui.screens.base import Page
from solo.tui.screens.browser import Browser
from solo.tui.screens.creator import Creator
from solo.tui.screens.dialogs import choose
from solo.tui.screens.game import GameScreen
from solo.tui.screens.reader import Reader, reporting
from solo.tui.widgets.meters import sheet_lines
from solo.tui.widgets.picker import Picker, Row

Begin = Callable[[Hero[Any]], GameScreen]


def rules_name(rules: str) -> str:
    return rulebook(rules).title if rules in REGISTRY else rules


class Cast(Browser[Hero[Any]]):
    KEYS = (
        ("↑↓", "choose", "down"),
        ("Enter", "pick", "enter"),
        ("N", "new hero", "n"),
        ("E", "edit", "e"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n,N", "new"), Binding("e,E", "edit")]

    def __init__(self, loaded: Loaded | None = None, begin: Begin | None = None) -> None:
        super().__init__("Starring" if loaded else "Heroes")
        self._loaded, self._begin = loaded, begin
        self._usual = loaded.cast() if loaded else None
        self._made = ""

    def load(self) -> tuple[list[Hero[Any]], list[Problem]]:
        if not self._loaded or not self._usual:
            heroes, problems = all_heroes()
            return sorted(heroes, key=lambda hero: REGISTRY.index(hero.rules)), problems
        heroes, problems = all_heroes(self._usual.rules)
        others = [hero for hero in heroes if hero.id != self._usual.id]
        return [self._usual, *others], problems + self._loaded.oracle_problems

    def reload(self) -> None:
        super().reload()
        for index, hero in enumerate(self.items):
            if hero.id == self._made:
                self.query_one(Picker).point(index)
        self._made = ""

    def row(self, item: Hero[Any]) -> Row:
        role = ink((f"  {item.role}", "$muted"))
        group = "" if self._loaded else rules_name(item.rules)
        return Row(ink(item.name), group=group, under=(role,) if item.role else ())

    def describe(self, item: Hero[Any], width: int) -> Lines:
        billing = joined((f"{item.points} points" if item.points else "", item.note))
        parts = whole_sheet(item, rulebook(item.rules).sheet_parts(item.sheet))
        return [
            *wrap((item.name.upper(), "bold $accent"), width),
            stripes(min(width, 30)),
            *(wrap(billing.stylize("$secondary"), width) if billing else []),
            *sheet_lines(sorted(parts, key=lambda part: part.title != HERO_PART), width),
        ]

    def open(self, item: Hero[Any]) -> None:
        if not self._begin:
            self.app.push_screen(
                Reader(item.name, lambda width: self.describe(item, width), billed=True)
            )
            return
        with reporting(self, "The game cannot begin"):
            self.app.switch_screen(self._begin(item))

    def action_new(self) -> None:
        def create(rules: str) -> None:
            self.app.push_screen(Creator(rulebook(rules), self._point_at))

        books = [self._usual.rules] if self._usual else list(REGISTRY)
        if len(books) == 1:
            create(books[0])
        else:
            names = list(map(rules_name, books))
            choose(self.app, "A hero for which rules?", names, lambda n: create(books[n]))

    def action_edit(self) -> None:
        if hero := self.current:
            self.app.push_screen(Creator(rulebook(hero.rules), self._point_at, hero))

    def _point_at(self, hero: Hero[Any]) -> None:
        self._made = hero.id
        if self._usual and self._usual.id == hero.id:
            self._usual = hero


def cast(
    page: Page, loaded: Loaded, series: str | None, begun: Callable[[], object] = tuple
) -> None:
    """Asks who is to star, unless the series has settled that, and starts the game."""

    def begin(hero: Hero[Any]) -> GameScreen:
        session = Session.begin(loaded, hero, series=series)
        begun()
        return GameScreen(Controller(session))

    star = None if series is None else star_of(series, loaded.show.rulebook.id)
    page.app.push_screen(begin(star) if star else Cast(loaded, begin))


def cast_new_case(page: Page, series: str | None = None) -> None:
    """Its cards count as seen only once the game begins."""
    with reporting(page, "No case can be dealt"):
        dealt = deal(series=series)
        cast(page, dealt.loaded, series, dealt.remember)
