"""The case board: the open questions, who might have done it, what is known, and what joins up."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal

from solo.engine.actions import Action, Conclude, Connect, Mark
from solo.engine.events import Stake
from solo.engine.offscript import MARKS
from solo.engine.state import Own
from solo.engine.view import Entry, Person, Question, View
from solo.text import counted, slug
from solo.tui.ink import BLANK, Lines, beside, fit, ink, joined, titled, wrap
from solo.tui.prose import prose
from solo.tui.screens.base import Page
from solo.tui.screens.own_board import Jotting, add_own, own_items, own_lines, own_row, tend
from solo.tui.screens.reader import Reader
from solo.tui.widgets.canvas import Banner, Keys, Panel
from solo.tui.widgets.casework import (
    chart_lines,
    entry_lines,
    question_lines,
    question_sign,
    stake_lines,
    stake_sign,
)
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row
from solo.tui.widgets.side import entry_name, entry_sign, standing

_CARD_WIDTH, _CARD_LINES = 24, 9
_NOTHING_OWN = "Nothing yet. N adds a person, a place, a thread or a note."


class Board(Page):
    AUTO_FOCUS = ".first"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2,tab", "close"),
        Binding("left", "focus_on('#people')"),
        Binding("right", "focus_on('#entries')"),
        Binding("c", "chart"),
        Binding("r", "read"),
        Binding("n,N", "new"),
    ]

    def __init__(self, seen: Callable[[], View], mover: Callable[[Action], str] | None) -> None:
        super().__init__("-questions" if seen().questions or seen().stakes else "")
        self._seen, self._mover = seen, mover
        self._left = _left_column(seen())
        self._entries = seen().notebook[::-1]
        self._right = [*self._entries, *own_items(seen())]
        self._pinned: Entry | None = None
        self._who = Picker(id="people", empty="Nobody yet.")
        empty = _NOTHING_OWN if seen().free and mover else "Nothing in the notebook yet."
        self._what = Picker(id="entries", empty=empty)
        waiting = any(not question.answered for question in seen().questions)
        (self._who if waiting else self._what).add_class("first")

    def compose(self) -> ComposeResult:
        view = self._seen()
        made = sum(bool(entry.made_from) for entry in view.notebook)
        tally = f"{counted(len(view.notebook) - made, 'clue')}, {counted(made, 'deduction')}"
        yield Banner("The case board", ("" if view.free and not view.notebook else tally, "$muted"))
        yield Panel(id="cards")
        yield Container(Horizontal(self._who, self._what), Pages(), id="cork")
        yield Keys()

    def on_mount(self) -> None:
        self._redraw()

    def on_picker_pointed(self) -> None:
        self._describe()

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        if not self._mover or not self.is_active:
            return
        item = (self._left if picked.picker is self._who else self._right)[picked.index]
        if isinstance(item, Own | Jotting) or (isinstance(item, Person) and _is_own(item)):
            tend(self.solo, item, self._seen(), self._change)
        elif not isinstance(item, Entry):
            if isinstance(person := item, Question):
                self._answer(person, self._mover)
            if not isinstance(person, Person):
                return
            mark = MARKS[(MARKS.index(person.mark or MARKS[0]) + 1) % len(MARKS)]
            if refusal := self._mover(Mark(person.id, slug(mark))):
                self.solo.warn(refusal)
        elif self._pinned in (None, entry := item):
            self._pinned = None if self._pinned else entry
        elif self._pinned:
            # The board goes first: the move may bring up a title card.
            self.solo.leave()
            if refusal := self._mover(Connect(self._pinned.id, entry.id)):
                self.solo.warn(refusal)
            return
        self._redraw()

    def _answer(self, question: Question, mover: Callable[[Action], str]) -> None:
        if not question.sentence:
            self._what.focus()
            return
        self.solo.leave()
        if mover(Conclude(question.id)):
            self.solo.warn("You cannot answer that just now.")

    def _change(self, action: Action) -> str:
        assert self._mover
        refusal = self._mover(action)
        self._redraw()
        return refusal

    def action_new(self) -> None:
        if self._mover and not self._seen().ending:
            add_own(self.solo, self._change)

    def action_chart(self) -> None:
        if self._seen().chart.placings:
            self.app.push_screen(chart_page(self._seen()))

    def action_read(self) -> None:
        """The whole notebook, from the entry under the pointer, with room for any document."""
        view, start = self._seen(), self._what.index or 0
        entries = (*self._entries[start:], *self._entries[:start])

        def block(entry: Entry, width: int) -> Lines:
            return [*entry_lines(entry, view, ", ".join(entry.about), width), BLANK]

        self.app.push_screen(Reader("The notebook", *(partial(block, e) for e in entries)))

    def action_focus_on(self, selector: str) -> None:
        self.query_one(selector).focus()

    def action_close(self) -> None:
        super().action_leave()

    def action_leave(self) -> None:
        if self._pinned:
            self._pinned = None
            self._redraw()
        else:
            self.action_close()

    def _redraw(self) -> None:
        view = self._seen()
        self._left, self._right = _left_column(view), [*self._entries, *own_items(view)]
        self._who.show(map(_left_row, self._left), self._who.index or 0)
        rows = [_entry_row(entry, view, entry == self._pinned) for entry in self._entries]
        rows += map(own_row, own_items(view))
        self._what.show(rows, self._what.index or 0)
        self.query_one("#cards", Panel).show(partial(_cards, view))
        self._describe()

    def _describe(self) -> None:
        view, blocks = self._seen(), []
        index = self._who.index if self.focused is self._who else None
        left = None if index is None else self._left[index]
        right = None if self._what.index is None else self._right[self._what.index]
        act = "join the two" if self._pinned else "pin it to another"
        if isinstance(left, Question):
            blocks.append(partial(question_lines, left))
            act = "think again" if left.answered else "answer it" if left.sentence else ""
        elif isinstance(left, Stake):
            blocks.append(partial(stake_lines, left))
            act = ""
        elif left:
            blocks.append(partial(_person_lines, left, view))
            act = "edit, mark or close" if _is_own(left) else "change your mark"
        elif isinstance(right, Own | Jotting):
            blocks.append(partial(own_lines, right))
            act = "edit or delete" if isinstance(right, Jotting) else "edit or close"
        elif not right:
            act = ""
        else:
            for entry in dict.fromkeys(filter(None, (self._pinned, right))):
                about = "pinned" if entry == self._pinned else ", ".join(entry.about)
                blocks.append(partial(entry_lines, entry, view, about))
        self.query_one(Pages).show(*blocks)
        other = "questions" if view.questions else "people"
        self.query_one(Keys).show(
            *([("Enter", act, "enter")] if self._mover and act else []),
            ("→", "notebook", "right") if left else ("←", other, "left"),
            *([("C", "chart", "c")] if view.chart.placings else []),
            *([("R", "read all", "r")] if view.notebook else []),
            ("Esc", "unpin" if self._pinned else "back", "escape"),
            *([("N", "new", "n")] if self._mover and not view.ending else []),
        )


def chart_page(view: View) -> Reader:
    return Reader("Who was where", partial(chart_lines, view))


def _left_column(view: View) -> list[Question | Stake | Person]:
    """Open questions, stakes and people, and last the questions that are done with."""
    questions = sorted(view.questions, key=lambda question: not question.announced)
    people = sorted(view.people, key=lambda person: (not person.suspect, _is_own(person)))
    return [
        *(q for q in questions if not q.answered),
        *view.stakes,
        *people,
        *(q for q in questions if q.answered),
    ]


def _left_row(item: Question | Stake | Person) -> Row:
    if isinstance(item, Stake):
        return Row(ink(item.name), ink((item.due, "$error")), stake_sign(item), "At stake")
    if isinstance(item, Question):
        group = "Answered" if item.answered else "Questions"
        return Row(ink(item.text), lead=question_sign(item), group=group)
    mark = standing(item)
    group = "Suspects" if item.suspect else "Your people" if _is_own(item) else "Others"
    return Row(ink(item.name), group=group, under=(ink("  ", mark),) if mark else ())


def _entry_row(entry: Entry, view: View, pinned: bool) -> Row:
    names = {each.id: each.name for each in view.notebook}
    parts = " + ".join(names.get(part, part) for part in entry.made_from)
    room = 32 if view.questions or view.stakes else 44
    brief = len(entry.about) == 1 and len(entry.name + entry.about[0]) < room
    about = entry.about[0] if brief else ""
    note = (" PINNED ", "bold $background on $primary") if pinned else (about, "$muted")
    return Row(
        entry_name(entry),
        joined((("! unlawful" if entry.unlawful else "", "$error"), note), " "),
        entry_sign(entry),
        "Notebook",
        (ink((f"  └ {parts}", "$muted")),) if parts else (),
    )


def _known(person: Person, view: View, width: int) -> Lines:
    about = (entry for entry in view.notebook if person.name in entry.about)
    return [line for entry in about for line in wrap(entry_name(entry), width, entry_sign(entry))]


def _person_lines(person: Person, view: View, width: int) -> Lines:
    nothing = [] if person.origin else [ink(("Nothing in the notebook yet.", "$muted"))]
    return [
        *titled(person.name, person.role, width),
        *(prose(person.text, person.blocks, width) if person.text else ()),
        *(_known(person, view, width) or nothing),
    ]


def _is_own(person: Person) -> bool:
    return person.origin in ("own", "stranger")


def _cards(view: View, width: int) -> Lines:
    """An index card for each suspect, as many as fit."""
    suspects = [person for person in view.people if person.suspect][: width // _CARD_WIDTH]
    each = min(44, (width + 1) // max(1, len(suspects)) - 1)
    return beside((_card(person, view, each) for person in suspects), each)


def _card(person: Person, view: View, width: int) -> Lines:
    inner = width - 4
    known = _known(person, view, inner) or [ink(("Nothing yet", "italic $muted"))]
    body = [ink((person.name.upper(), "bold $accent")), ink((person.role, "$muted"))]
    body += [standing(person), *known]
    if len(body) > _CARD_LINES:
        body[_CARD_LINES - 1 :] = [ink(("and more", "$muted"))]
    body += [BLANK] * (_CARD_LINES - len(body))
    left = (width - 3) // 2
    return [
        ink(
            ("╭" + "─" * left, "$faint"),
            ("●", "$error"),
            ("─" * (width - 3 - left) + "╮", "$faint"),
        ),
        *(ink(("│ ", "$faint"), fit(line, inner), (" │", "$faint")) for line in body),
        ink(("╰" + "─" * (width - 2) + "╯", "$faint")),
    ]
