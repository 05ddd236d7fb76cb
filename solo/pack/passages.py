"""Passages for the GM: prose to read aloud, with its branches, rolls and effects set apart."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from html import escape

from solo.engine.choices import SEARCH_MINUTES, WRONG_MINUTES
from solo.engine.passages import plain_way
from solo.engine.prose import filled, steady
from solo.engine.rulebook import Way
from solo.engine.turn import AnyTurn
from solo.markup.html import inline
from solo.markup.read import read_blocks, read_line
from solo.pack.binder import Binder
from solo.pack.conditions import in_words, settled
from solo.pack.tags import laid_out, tag
from solo.script.effects import CHOOSE
from solo.script.fields import spoken
from solo.script.parts import AnyScene, Part
from solo.script.steps import Branch, Choice, Do, Either, Notice, Passage, Prose, Roll, Text
from solo.text import capital, counted, listed, percent, span

# No file can hold these characters, so they carry the GM's asides safely through the Markdown.
_ASIDE = re.compile("\x01(\\d+)\x02")
COUNT = re.compile(r"(?i)\{count ?:([^{}]{1,80})\}")
# The slots that only play can fill.
_IN_PLAY = {
    "time": "the time",
    "accused": "the accused",
    "person": "someone they have met",
    "place": "a place they have seen",
    "liar": "someone caught lying",
    "cleared": "someone ruled out",
    "entry": "a clue they have not used",
    "question": "an open question",
    "foe": "the other side",
}


class Teller:
    """Writes the passages of one part."""

    def __init__(self, binder: Binder, part: Part | None = None) -> None:
        self.binder, self.episode, self.part = binder, binder.episode, part
        self._asides: list[str] = []
        self._slots = {slot: self._aside(f"[{words}]") for slot, words in _IN_PLAY.items()}
        if culprit := binder.case.culprit:
            name = binder.opening.name(culprit)
            known = (part and part.kind == "ending") or len(binder.case.questions[0].choices) == 1
            hidden = self._aside(f"[“somebody”, or once accused, {escape(name)}]")
            self._slots["culprit"] = name if known else hidden

    def line(self, text: Text, afresh: bool = False) -> str:
        block = read_line(self._all_ways(text)).reworded(partial(self._filled, afresh))
        return self._with_asides(inline(block.rows[0][0]))

    def passage(self, passage: Passage) -> str:
        return "\n".join(self._steps(passage))

    def under(self, head: str, passage: Passage) -> str:
        """A branch of the story, after the words that say when it plays."""
        if not passage:
            return ""
        html, label = self.passage(passage), tag("span", head, "when")
        # A short branch stays on its label's line, which saves a good deal of paper.
        if first := re.match(r'<p class="(said|do)">', html):
            return tag("div", f"{first[0]}{label} {html[first.end() :]}", "branch")
        return tag("div", tag("p", label, "head") + html, "branch")

    def options(self, part: Part) -> Iterator[str]:
        for choice in sorted(part.choices, key=lambda choice: not choice.listed):
            yield self._option(choice)

    def _option(self, choice: Choice) -> str:
        binder, notes = self.binder, []
        if (condition := settled(binder, choice.condition)) is False:
            return ""
        if condition is not True:
            notes.append(f"only if {in_words(binder, condition)}")
        notes += [binder.cost(choice.minutes), choice.risk and f"warn them: {escape(choice.risk)}"]
        if not choice.listed:
            shown = binder.entries(choice.shown, "or")
            topics = listed([*filter(None, map(self._topic, choice.asked))], "or")
            ways = [topics and f"asked about <b>{topics}</b>", shown and f"shown <b>{shown}</b>"]
            head = "; ".join(filter(None, (", or ".join(filter(None, ways)), *notes)))
            return self.under(f"If {head}:", choice.body) if any(ways) else ""
        if choice.typed:
            right = listed([f"“{escape(words)}”" for words in choice.typed], "or")
            told = binder.entries(choice.revealed_by)
            notes.append(f"they must say {right}" + (f", from {told}" if told else ""))
        label, said = tag("b", self.line(choice.label)), "; ".join(filter(None, notes))
        terms = tag("span", said and f"({said})", "terms")
        lost = binder.cost(WRONG_MINUTES)
        wrong = self.under(f"Anything else{lost and f' ({lost})'}:", choice.wrong)
        return tag(
            "div",
            [tag("p", f"{label} {terms}", "head"), self.passage(choice.body), wrong],
            "option",
        )

    def _topic(self, name: str) -> str:
        episode = self.episode
        if name in episode.entries:
            return self.binder.entries([name])
        part = episode.cast.get(name) or episode.scenes.get(name)
        return escape(self.binder.title(part) if part else spoken(name))

    def _steps(self, passage: Passage) -> Iterator[str]:
        # As in play, a scene is left only when its passage has ended.
        effects: list[str] = []
        for step in sorted(passage, key=lambda s: isinstance(s, Do) and s.verb == "go"):
            if isinstance(step, Do):
                effects.append(self._effect(step))
                continue
            yield from filter(None, [tag("p", " ".join(effects), "do")])
            effects = []
            if isinstance(step, Prose):
                yield self._prose(step)
            elif isinstance(step, Branch):
                yield from self._branch(step, "If")
            elif isinstance(step, Roll):
                yield from self._roll(step)
            elif isinstance(step, Notice):
                yield self.under("If noticed:", step.found)
        yield from filter(None, [tag("p", " ".join(effects), "do")])

    def _branch(self, step: Branch, word: str) -> Iterator[str]:
        condition = settled(self.binder, step.condition)
        if isinstance(condition, bool):
            passage = step.then if condition else step.otherwise
            yield self.passage(passage) if word == "If" else self.under("Otherwise:", passage)
            return
        if not step.then:
            yield self.under(f"{word} {in_words(self.binder, condition, False)}:", step.otherwise)
            return
        yield self.under(f"{word} {in_words(self.binder, condition)}:", step.then)
        if len(step.otherwise) == 1 and isinstance(step.otherwise[0], Branch):
            yield from self._branch(step.otherwise[0], "Or else, if")
        else:
            yield self.under("Otherwise:", step.otherwise)

    def _roll(self, step: Roll) -> Iterator[str]:
        check = step.check
        trait = self.binder.game.rulebook.traits[check.trait]
        words = [escape(trait), f"{check.modifier:+}" if check.modifier else ""]
        words += ["reversed" if check.reversed else "", "in secret" if check.secret else ""]
        odds = chance_of(self.binder, lambda turn: plain_way(turn, check))
        yield tag("p", f"<b>Roll {' '.join(filter(None, words))}</b> ({odds})", "head roll")
        yield self.under("Success:", step.success)
        yield self.under("Failure:", step.failure)

    def _prose(self, step: Prose) -> str:
        # The words of a card must be the same wherever they are printed.
        afresh = id(step) not in self.binder.on_cards
        if step.block:
            blocks = read_blocks(self._all_ways(step.text))
            html = "".join(
                laid_out(block.reworded(partial(self._filled, afresh))) for block in blocks
            )
            return tag("div", self._with_asides(html), "document")
        speaker = tag("span", escape(self._speaker(step.speaker)), "who")
        return tag("p", f"{speaker} {self.line(step.text, afresh)}".strip(), "said")

    def _speaker(self, who: str) -> str:
        turn = self.binder.opening
        if who in self.episode.cast:
            scene = self.part
            alias = isinstance(scene, AnyScene) and scene.foes[:1] == (who,) and scene.known_as
            return f"{alias or turn.short(who)}:"
        if who == "partner":
            return f"{turn.rulebook.partner(turn) or 'A partner, if there is one'}:"
        return who and f"{turn.hero.name}:"

    def _effect(self, step: Do) -> str:
        binder, episode, name, number = self.binder, self.episode, step.name, step.number
        words = escape(spoken(name))
        match step.verb:
            case "go":
                return f"Go to {binder.ref(episode.scenes[name])}." if name else "Go back."
            case "clue" if name in episode.entries:
                entry = episode.entries[episode.listed_as(name)]
                return f"{'Read out' if entry.kind == 'deduction' else 'Give'} {binder.ref(entry)}."
            case "clue":
                return ""
            case "meet":
                return f"They meet {binder.ref(episode.cast[name])}."
            case "arrest":
                return f"{binder.person(name)} is under arrest."
            case "escape":
                return f"{binder.person(name)} escapes."
            case "win" | "lose":
                return f"They {step.verb} the stake “{escape(episode.stakes[name].name)}”."
            case "set":
                return f"{'Tick' if number else 'Untick'} “{words}”."
            case "count":
                return f"Count “{words}” {number:+}."
            case "time":
                return f"{span(number)} goes by." if number >= 0 else f"They save {span(-number)}."
            case "bonus":
                way = "easier" if number > 0 else "harder"
                return f"Their next roll is {counted(abs(number), 'step')} {way}."
            case "setback":
                return f"The hero takes {counted(number, 'knock')}."
            case "tip":
                return f"Make {counted(number, 'late call')} now."
            case "call":
                kind = "side scene of their choice" if name == CHOOSE else words
                return f"Play a {kind}{' on wheels' if number else ''} against a stranger."
            case "deal-a-case":
                return "Put this episode aside, and run one from “solo generate”."
            case "outcome":
                return f"The scene ends as “{words}”."
        if isinstance(number, bool):
            words = "yes" if number else "no"
        return f"{capital(spoken(step.verb))}: {words or f'{number:+}'}."

    def _all_ways(self, text: Text) -> str:
        return "".join(piece if isinstance(piece, str) else self._either(piece) for piece in text)

    def _either(self, piece: Either) -> str:
        if isinstance(condition := settled(self.binder, piece.condition), bool):
            return piece.then if condition else piece.otherwise
        head = self._aside(f"[if {in_words(self.binder, condition, bool(piece.then))}:]")
        both = piece.then and piece.otherwise
        words = (piece.then, self._aside("[otherwise:]") if both else "", piece.otherwise)
        return f"{head} {' '.join(filter(None, words))} {self._aside('[end]')}"

    def _filled(self, afresh: bool, text: str) -> str:
        """A table gives the same words the same roll, unless it is rolled `afresh`."""
        binder = self.binder
        text = COUNT.sub(lambda n: self._aside(f"[the count of “{escape(n[1].strip())}”]"), text)
        if afresh:
            return filled(binder.opening, text, self._slots, binder.dice, binder.rows_used)
        return steady(binder.opening, text, **self._slots)

    def _aside(self, html: str) -> str:
        self._asides.append(tag("span", html, "aside"))
        return f"\x01{len(self._asides) - 1}\x02"

    def _with_asides(self, html: str) -> str:
        return _ASIDE.sub(lambda mark: self._asides[int(mark[1])], html)


def chance_of(binder: Binder, way_in: Callable[[AnyTurn], Way]) -> str:
    """What a fresh hero needs on a roll. The rules say so only when they roll it."""
    turn = binder.new_turn()
    way = way_in(turn)
    way.roll()
    need = next((event.throw.need for event in turn.events if event.throw), "")
    return ", ".join(filter(None, (need and f"needs {escape(need)}", percent(way.odds))))


def how_to_notice(binder: Binder) -> str:
    def roll(searching: bool) -> str:
        trait = binder.game.rulebook.notice(binder.opening, searching).trait
        odds = chance_of(binder, lambda turn: turn.rulebook.notice(turn, searching))
        return f"{escape(trait)}: {odds}"

    cost = binder.cost(SEARCH_MINUTES)
    return (
        f"For a passage marked “If noticed”, roll in secret when they arrive ({roll(False)}). "
        f"A search{cost and f' takes {cost} and'} gives one more roll ({roll(True)})."
    )
