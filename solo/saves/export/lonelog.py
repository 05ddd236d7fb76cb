"""Games in Lonelog 1.6, Roberto Bisceglie's notation for solo play, in its Markdown form."""

import json
from collections.abc import Sequence

from solo.engine import actions as a
from solo.engine.events import OWN, Event, Throw
from solo.engine.heroes import HERO_PART
from solo.engine.ids import kind_of
from solo.engine.previously import RECAP
from solo.rulebooks import REGISTRY, rulebook
from solo.saves.export import notation
from solo.saves.export.markdown import fenced, literal, prose
from solo.saves.export.notation import plain_line
from solo.saves.export.tags import Tags, hero_tag
from solo.saves.export.told import UNFINISHED, is_document, outcome, told
from solo.saves.tape import Tape


def write(tapes: Sequence[Tape], series: str) -> str:
    title, log = series or tapes[0].info.title, _Log()
    for number, tape in enumerate(tapes, 1):
        log.session(number, tape, bool(series))
    return "\n\n".join([_front_matter(tapes, title), f"# {literal(title)}", *log.blocks]) + "\n"


def _front_matter(tapes: Sequence[Tape], title: str) -> str:
    heroes = {tape.info.hero: f"{tape.info.hero} {hero_tag(tape.view(-1))}" for tape in tapes}
    words = {
        "title": title,
        "ruleset": ", ".join(dict.fromkeys(filter(None, map(_ruleset, tapes)))),
        "pcs": ", ".join(heroes.values()),
    }
    # A JSON string is YAML too, whatever is in it.
    lines = [
        f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in words.items() if text
    ]
    lines = [each.replace("<", "\\u003c").replace("](", "]\\u0028") for each in lines]
    days = sorted(f"{tape.info.updated:%Y-%m-%d}" for tape in tapes)
    dates = [f"start_date: {days[0]}", f"last_update: {days[-1]}"]
    return "\n".join(["---", *lines, *dates, "tools: Mean Streets", "---"])


def _ruleset(tape: Tape) -> str:
    """A save from 0.1.0 does not show its rules on the hero's sheet."""
    rows = (row for part in tape.view(-1).sheet if part.title == HERO_PART for row in part.rows)
    rules = dict(rows).get("Rules")
    return rulebook(rules).title if rules in REGISTRY else ""


class _Log:
    """Prose and headings stand between fences, and notation inside them."""

    def __init__(self) -> None:
        self.blocks: list[str] = []
        self._fence: list[str] = []
        self._tags, self._scenes = Tags(), 0
        self._hero = self._actor = ""
        # A scene's place is tagged with its people, after the words that open it.
        self._place: list[str] = []
        # Whether an action or a roll is still waiting for its consequence.
        self._open = self._in_contest = False

    def session(self, number: int, tape: Tape, series: bool) -> None:
        frames = list(told(tape, recap=not series))
        recap = [e for events in frames for e in events if (e.kind, e.tag) == ("narration", RECAP)]
        self._hero, first, head = tape.info.hero, self._scenes + 1, len(self.blocks)
        if recap:
            self._prose("**Recap:** " + "\n\n".join(map(prose, recap)))
        for frame, events in enumerate(frames):
            self._open, self._actor = False, ""
            self._in_contest = bool(frame and tape.view(frame - 1).picture)
            for event in events:
                if event.tag != RECAP:
                    self._event(event, kind_of(tape.moves[frame].option))
            if self._scenes >= first:
                self._fence += [*self._take_place(), *self._tags.changes(tape.view(frame))]
        self._end(tape)
        scenes = "-".join(f"S{n}" for n in dict.fromkeys((first, self._scenes)))
        facts = [
            f"Date: {tape.info.updated:%Y-%m-%d}",
            f"Episode: {literal(tape.info.title)}" if series else "",
            f"Scenes: {scenes}" if self._scenes >= first else "",
        ]
        self.blocks.insert(head, f"## Session {number}\n*{' | '.join(filter(None, facts))}*")

    def _event(self, event: Event, move: type[a.Action] | None) -> None:
        text = plain_line(event.text)
        match event.kind:
            case "act":
                self._prose(f"**{literal(event.title)}**")
            case "scene":
                self._scenes += 1
                where = ", ".join(filter(None, (event.title, event.text)))
                self._fence += self._take_place()
                self._prose(f"### S{self._scenes} *{literal(where)}*")
                self._place = self._tags.new_scene(event.title if event.tag == "place" else "")
            case "move" if move and issubclass(move, a.Begin | a.Reveal):
                pass
            case "move" if move and issubclass(move, a.Backstage):
                self._fence.append(f"(note: {text})")
            case "move":
                self._begin(f"@ {text}")
                self._actor = self._hero
            case "roll" if event.throw:
                self._roll(event.throw)
            case "question":
                self._begin(*notation.oracle(event, asked=move is not a.Roll))
            case "speech":
                self._fence.append(notation.speech(event, self._hero))
                self._open = False
            case "narration" if is_document(event):
                self._fence += notation.document(event)
            case "narration" if not self._open or event.tag == OWN:
                self._prose(prose(event))
            case "note" | "hint":
                self._fence.append(f"({event.kind}: {text})")
            case _ if event.kind in ("inquiry", "stake") or event.tag == OWN:
                # Each has a tag, as does whatever the player adds to their own lists.
                pass
            case _:
                self._fence += notation.consequence(event)
                self._open = self._open and (self._in_contest or event.kind != "narration")

    def _roll(self, throw: Throw) -> None:
        if throw.who and throw.who != self._actor:
            who = "" if throw.who == self._hero else f"({plain_line(throw.who)})"
            self._begin(f"@{who} {plain_line(throw.trait)}")
            self._actor = throw.who
        if throw.who or self._actor:
            self._fence.append(notation.roll(throw))
            self._open = True
        else:
            self._begin(notation.roll(throw))

    def _end(self, tape: Tape) -> None:
        if ending := tape.view(-1).ending:
            missed = [f"Missed: {'; '.join(ending.missed)}"] if ending.missed else []
            notes = [*missed, *(f"{label}: {value}" for label, value in ending.figures)]
            said = [f"The end: {ending.title}. {outcome(ending)}.", *ending.recap, *ending.proof]
            self._begin(*(f"=> {plain_line(each)}" for each in said))
            self._fence += [f"(note: {plain_line(note)})" for note in notes]
        else:
            self._begin(f"(note: {UNFINISHED})")
        self._close()

    def _take_place(self) -> list[str]:
        place, self._place = self._place, []
        return place

    def _begin(self, *lines: str) -> None:
        """Starts a new run of action, roll and consequence."""
        self._fence += ["", *lines] if self._fence else lines
        self._open = True

    def _prose(self, text: str) -> None:
        self._close()
        self.blocks.append(text)
        self._open = False

    def _close(self) -> None:
        if self._fence:
            self.blocks.append("\n".join(fenced(self._fence)))
        self._fence = []
