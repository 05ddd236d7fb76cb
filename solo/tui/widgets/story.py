"""The story: how each kind of event looks on the page."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from textual.content import Content

from solo.engine.events import INQUIRY_LABELS, OWN, OWN_DICE, STAKE_LABELS, Ending, Event, Throw
from solo.markup.blocks import Blocks
from solo.text import percent
from solo.tui.ink import BLANK, Block, Lines, centered, heading, ink, joined, stripes, wrap
from solo.tui.prose import prose
from solo.tui.widgets.casework import STAKE_SIGNS, stake_lines
from solo.tui.widgets.pages import Pages

RESULTS = {
    "solved": ("✓ Solved", "$success"),
    "partial": ("◐ Partly solved", "$warning"),
    "failed": ("✗ Unsolved", "$error"),
    "told": ("✎ Told your way", "$secondary"),
}
# Events that follow one of their own kind with no gap.
_RUNS = ("roll", "change", "clue", "warning")


class Story(Pages):
    def __init__(self, key: str) -> None:
        super().__init__(key=key)
        self._last = ""
        self._act: tuple[int, Event] | None = None
        self._scenes: list[tuple[int, Event]] = []

    def scene_reached(self) -> Event | None:
        """The last of the newest text's scenes whose heading the reader has got to."""
        last = self.last_in_view
        return next((scene for at, scene in reversed(self._scenes) if at <= last), None)

    def act_reached(self) -> Event | None:
        """The newest act, once, when the reader gets to its heading."""
        if not self._act or self._act[0] > self.last_in_view:
            return None
        act, self._act = self._act[1], None
        return act

    def retell(self, told: Iterable[Event], fresh: Sequence[Event]) -> None:
        self._last = ""
        self.show(*self._blocks_of(told))
        self._top = (len(self._blocks), 0)
        self.tell(fresh)
        self._act = None

    def tell(self, events: Sequence[Event]) -> None:
        acts = (pair for pair in enumerate(events, len(self._blocks)) if pair[1].kind == "act")
        self._act = next(acts, None) if events else self._act
        if events:
            told = enumerate(events, len(self._blocks))
            self._scenes = [(at, event) for at, event in told if event.kind == "scene"]
        self.extend(self._blocks_of(events))

    def _blocks_of(self, events: Iterable[Event]) -> Iterator[Block]:
        for event in events:
            run = event.kind == self._last and event.kind in _RUNS
            yield partial(_spaced, event, not run and self._last != "move")
            self._last = event.kind


def _spaced(event: Event, gap: bool, width: int) -> Lines:
    return ([BLANK] if gap or event.kind in ("scene", "act") else []) + event_lines(event, width)


def event_lines(event: Event, width: int) -> Lines:
    text, title = event.text, event.title
    if event.secret:
        said = str(event.throw) if event.throw else ": ".join(filter(None, (title, text)))
        badge = ink("  ", (" DIRECTOR ", "bold $background on $secondary"), " ")
        return wrap((said, "italic $secondary"), width, badge)
    match event.kind:
        case "title":
            name = centered((title.upper(), "bold $accent"), width)
            return [*name, *centered((text, "italic $muted"), width)]
        case "act":
            bar = stripes(min(width, 30)).pad_left(max(0, width - 30) // 2)
            return [*centered((title.upper(), "bold $accent"), width), bar]
        case "scene":
            return [heading(title.upper(), width, end=(text, "$muted"))]
        case "move":
            return wrap((text, "bold $primary"), width, ("❯ ", "bold $primary"))
        case "narration" if event.tag == OWN:
            return wrap(ink(text, _OWN), width)
        case "speech" if event.tag == OWN:
            line = ink((title.upper(), "bold $secondary"), "  ", text, _OWN)
            return wrap(line, width, _BAR, _BAR)
        case "narration":
            return prose(text, event.blocks, width)
        case "speech":
            return prose(
                text, event.blocks, width, _BAR, ink((title.upper(), "bold $secondary"), "  ")
            )
        case "roll" if event.throw:
            return wrap(_throw(event.throw), width, "  ")
        case "clue":
            return _card("◆ CLUE", title, text, "$accent", width, blocks=event.blocks)
        case "deduction":
            return _card("★ IT CLICKS", title, text, "$success", width, event.tag, event.blocks)
        case "broken":
            return _card("✗ NOT TRUE", title, f"Broken by: {text}", "$error", width)
        case "inquiry":
            shade = "$success" if event.tag == "ready" else "$secondary"
            return _card(f"? {INQUIRY_LABELS[event.tag].upper()}", title, text, shade, width)
        case "stake":
            sign, shade = STAKE_SIGNS[{"won": True, "lost": False}.get(event.tag)]
            return _card(f"{sign} {STAKE_LABELS[event.tag].upper()}", title, text, shade, width)
        case "struck":
            return _card("✗ STRUCK OUT", title, f"It falls with: {text}", "$error", width)
        case "question":
            return _card("? ORACLE", title, text, "$secondary", width, event.tag)
        case "hint":
            return _card("HINT", "", text, "$secondary", width)
        case "warning":
            return wrap((text, "bold $error"), width, ("  ! ", "bold $error"))
        case "change":
            return wrap((text, "italic $muted"), width, ("  » ", "$muted"))
        case "note":
            return wrap((text, "italic"), width, ("  ✎ ", "$accent"))
        case "ending" if event.ending:
            return _ending(event.ending, width)
    label = f"RULE · {title}  " if event.kind == "rule" else f"{title}\n" if title else ""
    shade = "$muted" if event.kind == "rule" else ""
    return wrap(ink((label, "bold $muted"), (text, shade)), width, _DOTS, _DOTS)


_BAR = ("  │ ", "$secondary")
_OWN = ("\N{NO-BREAK SPACE}✎", "$muted")
_DOTS = ("  ┊ ", "$muted")


def _card(
    label: str, title: str, text: str, color: str, width: int, tag: str = "", blocks: Blocks = ()
) -> Lines:
    edge = ("  ┃ ", color)
    head = ink((f" {label} ", f"bold $background on {color}"), " ", (title, f"bold {color}"))
    parts = (head, ink((tag, "italic $muted")))
    lines = [line for part in parts if part for line in wrap(part, width, edge, edge)]
    return lines + prose(text, blocks, width, edge) if text else lines


def _throw(throw: Throw) -> Content:
    dice = joined(((f" {face} ", "bold $background on $foreground") for face in throw.faces), " ")
    verdict = {True: ("✓ Success", "bold $success"), False: ("✗ Failure", "bold $error")}
    odds = "" if throw.odds is None else f" ({percent(throw.odds)})"
    need = f"needs {throw.need}{odds}" if throw.need else ""
    terms = (", ".join(filter(None, (throw.who, throw.trait, need))), "$muted")
    dice = ink(dice, (f" {OWN_DICE}" if throw.own else "", "italic $accent"))
    return joined(
        (dice, "" if throw.success is None else verdict[throw.success], terms, throw.detail), "  "
    )


def _ending(ending: Ending, width: int) -> Lines:
    result, color = RESULTS[ending.result]
    return [
        stripes(width),
        *centered((f"THE END · {ending.title.upper()}", "bold $accent"), width),
        *centered(joined(((result, f"bold {color}"), ending.verdict)), width),
        *(line for deed in ending.recap for line in centered(deed, width)),
        *(line for stake in ending.stakes for line in (BLANK, *stake_lines(stake, width))),
    ]
