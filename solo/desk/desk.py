"""One game, and all that a player can say to it."""

from msgspec import Struct

from solo.desk import looks
from solo.desk.matching import TYPO, Thing, find, slip
from solo.desk.parser import parse
from solo.desk.reach import Meaning, Query, Reach
from solo.engine.events import Event
from solo.engine.loop import BACK, MAX_WORDS, REVEAL, IllegalMove
from solo.engine.offers import Move, Option
from solo.engine.turn import Turn
from solo.engine.view import View
from solo.problems import SoloError
from solo.saves.session import Session
from solo.text import single_line, slug

_WORDS = {
    "look": ("l", "look-around", "examine", "x"),
    "inventory": ("i", "inv"),
    "notes": ("notebook", "clues", "board", "suspects"),
    "sheet": ("hero", "stats", "x-me"),
    "map": ("leads", "city"),
    "help": ("h", "?", "commands"),
    "hint": ("hints",),
    "wait": ("z",),
    "again": ("g",),
    "undo": (),
    "back": ("cancel", "never-mind"),
    "options": (),
    "quit": ("q", "exit"),
}
_COMMANDS = {word: name for name, others in _WORDS.items() for word in (name, *others)}
_REVEAL = (REVEAL.id, "answer", "solution", "show-the-answer", "show-answer")
_SPOILED = "You have seen the answer. You can play on, and the epilogue will say so."
_YES = ("yes", "y", "yeah", "yep", "ok", "okay", "sure", "yes-please")
_NO = ("no", "n", "nope", "no-thanks")


class Reply(Struct):
    """`error` means that no move was made. `panel` names a screen that may replace `events`."""

    events: list[Event] = []
    error: str = ""
    panel: str = ""
    rewound: bool = False
    quit: bool = False


class Desk:
    watching = False

    def __init__(self, session: Session) -> None:
        self.session = session
        self._meanings: list[Meaning] = []
        self._last: Move | str = ""

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def asking(self) -> list[Option]:
        """What the last line may have meant. While there are any, numbers pick among them."""
        return [meaning.option for meaning in self._meanings]

    def poll(self) -> Reply | None:
        """News that no move brought."""
        return None

    def make(self, move: Move) -> Reply:
        self._meanings = []
        try:
            events = self.session.play(move)
        except IllegalMove as error:
            known = move.option in ("wait", "connect", "back") and not self.view.ending
            return Reply(error="You cannot do that just now." if known else str(error))
        except SoloError as error:
            return Reply(error=str(error))
        self._last = move
        return Reply(events)

    def type(self, line: str) -> Reply:
        if len(line) > MAX_WORDS:
            return Reply(error=f"That line is over the limit of {MAX_WORDS:,} characters.")
        line = single_line(line)
        meanings, self._meanings = self._meanings, []
        if not line:
            return Reply()
        if line.rstrip(".)").isdecimal():
            moves = [m.move for m in meanings] or [Move(o.id) for o in self.view.options]
            if 1 <= (number := int(line.rstrip(".)"))) <= len(moves):
                return self.make(moves[number - 1])
            self._meanings = meanings
            return Reply(error=f"Pick from 1 to {len(moves)}." if moves else "There is no option.")
        if meanings and (answer := self._answer(line, meanings)):
            return answer
        if command := self._command(line):
            return self._obey(command)
        if ending := self.view.ending:
            still = f"""{'"reveal" the answer, ' if ending.sealed else ""}"undo", read "notes\""""
            return Reply(error=f'The episode is over. You can still {still} or "quit".')
        if self.view.prompt and (settled := self._yes_or_no(line)):
            return self.make(settled)
        return self._parse(line)

    def _parse(self, line: str) -> Reply:
        session = self.session
        parsed = parse(
            Reach(Turn(session.game, session.state), self.view, session.transcript), line
        )
        if isinstance(parsed, Move):
            return self.make(parsed)
        if isinstance(parsed, Query):
            self._meanings = list(parsed.meanings)
            return Reply(error=parsed.text)
        self._last = line
        return Reply([parsed])

    def completions(self) -> list[str]:
        view = self.view
        here = [person.name for person in view.people if person.here]
        entries = [entry.name for entry in view.notebook]
        return [
            *_WORDS,
            *(option.label for option in view.options + view.folded),
            *(f"go {lead.name}" for lead in view.leads if lead.status in ("new", "visited")),
            *(f"talk to {name}" for name in here),
            *(f"examine {name}" for name in (*(person.name for person in view.people), *entries)),
            *(f"show {entry} to {name}" for entry in entries for name in here),
            *(f"connect {entry} and " for entry in entries),
            *(f"connect {a} and {b}" for a in entries for b in entries if a != b),
            *(f"accuse {person.name}" for person in view.people if person.suspect),
        ]

    def _answer(self, line: str, meanings: list[Meaning]) -> Reply | None:
        if slug(line) in (*_NO, "back", "cancel", "never-mind", "neither"):
            return Reply()
        if slug(line) in _YES and len(meanings) == 1:
            return self.make(meanings[0].move)
        for meaning in meanings:
            if line == meaning.option.id:
                return self.make(meaning.move)
        found = find(line, (Thing(meaning, meaning.option.label) for meaning in meanings))
        narrowed = found.sure and len(meanings) > 1 and slug(line) not in _COMMANDS
        return self.make(found.values[0].move) if narrowed else None

    def _yes_or_no(self, line: str) -> Move | None:
        """Settles a menu that asks only whether to go ahead."""
        ahead = [option for option in self.view.options if option.id != BACK.id]
        if len(ahead) == 1 and slug(line) in _YES:
            return Move(ahead[0].id)
        return Move(BACK.id) if len(ahead) == 1 and slug(line) in _NO else None

    def _command(self, line: str) -> str:
        word = slug(line)
        if line.startswith("?") and line != "?":
            return ""
        if any(word in (option.id, slug(option.label)) for option in self.view.options):
            return ""
        if word in _REVEAL and self.view.ending:
            return REVEAL.id
        if word in _COMMANDS:
            return _COMMANDS[word]
        labels = (Thing(option, option.label) for option in self.view.options)
        if word == "note" or find(line, labels).doubt <= TYPO:
            return ""
        return next((name for name in _WORDS if slip(word, name) == TYPO), "")

    def _obey(self, command: str) -> Reply:
        match command:
            case "quit":
                return Reply(quit=True)
            case "options":
                return Reply()
            case "undo":
                return self._undo()
            case "again":
                return self._again()
            case "wait":
                reply = self.make(Move("wait"))
                return self._parse("wait") if reply.error and not self.view.ending else reply
            case REVEAL.id if self.view.ending and not self.view.ending.sealed:
                return Reply(error="Nothing is being held back.")
            case "hint" | BACK.id | REVEAL.id:
                return self.make(Move(command))
        self._last = command
        if command == "look":
            return Reply([looks.around(self.view, self.session.transcript)])
        return Reply(looks.PANELS[command](self.view), panel=command * (command != "inventory"))

    def _undo(self) -> Reply:
        before, ending = self.session.transcript, self.view.ending
        if not self.session.undo():
            return Reply(error="There is no move to take back.")
        undone = [e.text for e in before[len(self.session.transcript) :] if e.kind == "move"]
        said = f"You take back: {undone[0]}" if undone else "You take that back."
        shown = [Event("warning", _SPOILED)] if ending and ending.proof else []
        return Reply([Event("aside", said), *shown], rewound=True)

    def _again(self) -> Reply:
        if not self._last:
            return Reply(error="There is nothing to repeat yet.")
        if isinstance(self._last, str):
            return self.type(self._last)
        reply = self.make(self._last)
        return Reply(error="You cannot do that again.") if reply.error else reply
