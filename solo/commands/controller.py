"""One game, and all that a player can say to it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from solo.commands import describe, dice_lines
from solo.commands.answering import at_a_blank
from solo.commands.drafts import Draft
from solo.commands.english import agrees, clause_of, declines
from solo.commands.matching import Thing, find
from solo.commands.ordinals import at_place
from solo.commands.own_things import own_things
from solo.commands.own_words import own_words
from solo.commands.parser import parse
from solo.commands.pronouns import LOOK_BACK
from solo.commands.scope import Query, Retort, Scope, Typed
from solo.commands.sentences import adds_nothing, first_command
from solo.commands.standing import COMMANDS, WORDS, standing_command
from solo.dice.faces import Faces
from solo.engine.actions import (
    Accept,
    Action,
    AskAbout,
    Backstage,
    Choose,
    Conclude,
    Enter,
    Go,
    Hint,
    Press,
    Reveal,
    Show,
    Wait,
    Worded,
)
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.engine.loop import MAX_WORDS
from solo.engine.offers import IllegalMove
from solo.engine.own_dice import GAME_ROLLS
from solo.engine.view import View
from solo.present.dice_prompt import dice_menu
from solo.present.menus import bookmark
from solo.present.navigator import Navigator
from solo.present.options import Back, GameRolls, Menu, Option, Shown, Step
from solo.problems import SoloError
from solo.saves.records import StumbleKind
from solo.session.new_cases import handed_over
from solo.session.rolling import Rolling
from solo.session.session import Session
from solo.text import sentence, single_line, slug

_SPOILED = "You have seen the answer. You can play on, and the epilogue will say so."
_ESCAPES = ("back", "undo", "quit", "notes", "help")
_DROPPING = re.compile(
    r"(?i)(no,? )?(never ?mind|forget (it|that)|cancel)(\W*|[,.;!] (?P<rest>.+))"
)
_MORE = ("more", "more-please", "tell-me-more", "go-on", "another")
_LOOKS = {"look", "sense", "listen"}


class Reply(Struct):
    """`error` means that no move was made. `panel` names a screen that may replace `events`."""

    events: list[Event] = []
    error: str = ""
    panel: str = ""
    rewound: bool = False
    # Whether another game has taken this one's place, and has yet to be shown from its start.
    replaced: bool = False
    quit: bool = False
    # The player wants to write this at length.
    draft: Draft | None = None


class Controller:
    watching = False

    def __init__(self, session: Session) -> None:
        self.session = session
        # What the last line may have meant. While there are any, numbers pick among them.
        self.asking: list[Option] = []
        self._last: Step | str = ""
        self._typed: list[Typed] = []
        # The one option that the last reply mentioned, which a yes takes.
        self._offered: Step | None = None
        self._navigator = Navigator(session.game, session.state)
        self._navigator.go_to(self._navigator.menus.restored(session.menus))

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def menu(self) -> Menu:
        rolling = self.session.rolling
        return dice_menu(rolling.roll, self.view.hero) if rolling else self._navigator.menu

    def poll(self) -> Reply | None:
        """News that no move brought."""
        return None

    def take(self, step: Step) -> Reply:
        if rolling := self.session.rolling:
            return self._throw(rolling, step)
        self.asking, self._offered, events = [], None, []
        try:
            if action := self._navigator.take(step):
                events = self._play(action)
                if dealt := self._handed_over(events):
                    return dealt
        except IllegalMove as error:
            # The engine's own words name an id, which means nothing to a player.
            its_own = isinstance(step, Worded | Backstage) or self.view.ending
            return Reply(error=str(error) if its_own else "You cannot do that just now.")
        except SoloError as error:
            return Reply(error=str(error))
        self._last, self.session.menus = step, bookmark(self._navigator.trail)
        return Reply(events)

    def type(self, line: str) -> Reply:
        """Plays each command on the line, as far as the first that is refused or asked about."""
        if len(line) > MAX_WORDS:
            return Reply(error=f"That line is over the limit of {MAX_WORDS:,} characters.")
        rest, whole = single_line(line), Reply()
        if (own := dice_lines.switch_in(rest, self.menu)) is not None:
            return self.switch_dice(own)
        if rolling := self.session.rolling:
            return self._at_the_dice(rolling, rest)
        if (self._navigator.trail or self.asking) and (dropped := _DROPPING.fullmatch(rest)):
            self._close_menus()
            rest = dropped["rest"] or ""
        if not rest:
            self.asking = []
        elif (typing := self.menu.typing) and not self._leaves(typing, rest):
            return self.take(replace(typing, words=rest))
        elif reply := self._own(rest):
            return reply
        loose = fought = False
        while rest and not (whole.error or whole.quit or self.session.rolling):
            scope, made = self.scope(), [e.text for e in whole.events if e.kind == "move"]
            tacked_on, (command, rest, loose) = loose, first_command(scope, rest)
            # Each round of a contest is chosen after the last has been seen.
            if tacked_on and made and (fought or adds_nothing(scope, command, made[-1])):
                continue
            fought = bool(scope.turn.contest)
            reply = self._command(command)
            if reply.error and not self.view.ending and slug(command) != "undo":
                asked_back = bool(self.asking) and not command.rstrip(".)").isdecimal()
                kind: StumbleKind = "asked back" if asked_back else "refused"
                self.session.keep_line(kind, command, self.menu.prompt)
            rewound, panel = whole.rewound or reply.rewound, "" if whole.events else reply.panel
            whole = replace(reply, events=whole.events + reply.events, rewound=rewound, panel=panel)
            whole.panel = "" if rest else whole.panel
        if rest and whole.error:
            whole.error = f'"{rest}" was not done. {whole.error}'
        elif rest and self.session.rolling:
            whole.error = f'"{rest}" was not done. The dice come first.'
        return whole

    def _leaves(self, typing: Enter, line: str) -> bool:
        """A whole command for another option is no answer, and would cost time as one."""
        if slug(line) in _ESCAPES:
            return True
        whole = (clause := clause_of(line)).verb and clause.rest.count(" ") > 1
        other = parse(self.scope(), line)[0] if whole else None
        return isinstance(other, Enter | Go | Choose | AskAbout | Show) and other.blank() != typing

    def switch_dice(self, own: bool) -> Reply:
        if self.watching:
            return Reply(error='A rehearsal uses the game\'s dice. Settle a roll with "/force".')
        self.session.choose_dice(own)
        reply = self.take(GameRolls(rest=True)) if self.session.rolling and not own else Reply()
        return replace(reply, events=[Event("aside", dice_lines.SWITCHED[own]), *reply.events])

    def _at_the_dice(self, rolling: Rolling, line: str) -> Reply:
        try:
            if step := dice_lines.answer_in(line, rolling.roll):
                return self.take(step)
        except SoloError as error:
            return Reply(error=str(error))
        name = standing_command(line, Menu("", [], []), False)
        if name in dice_lines.MEANWHILE:
            return self._obey(name)
        return Reply(error=dice_lines.dice_first(rolling.roll))

    def _throw(self, rolling: Rolling, step: Step) -> Reply:
        if isinstance(step, Back):
            return self._undo()
        if not isinstance(step, Shown | GameRolls):
            return Reply(error=dice_lines.dice_first(rolling.roll))
        faces = step.faces if isinstance(step, Shown) else GAME_ROLLS
        try:
            events = self._play(rolling.action, (*rolling.answers, faces))
            while step == GameRolls(rest=True) and (still := self.session.rolling):
                events += self._play(still.action, (*still.answers, GAME_ROLLS))
            if dealt := self._handed_over(events):
                return dealt
        except SoloError as error:
            return Reply(error=str(error))
        self.session.menus = bookmark(self._navigator.trail)
        return Reply(events)

    def _handed_over(self, events: list[Event]) -> Reply | None:
        if self.session.rolling or not (new := handed_over(self.session, events)):
            return None
        self.session = new
        self._rejoin()
        return Reply(replaced=True, rewound=True)

    def _own(self, line: str) -> Reply | None:
        """The player's own words are kept whole, whatever commands they seem to hold."""
        labels = (slug(option.label) for option in (*self.asking, *self.menu.playable))
        if self.view.ending or (slug(line) in labels and ":" not in line):
            return None
        scope = self.scope()
        if not (parsed := own_things(scope, line) or own_words(scope, line)):
            return None
        self.asking = list(parsed.meanings) if isinstance(parsed, Query) else []
        if isinstance(parsed, Draft):
            return Reply(draft=parsed)
        if isinstance(parsed, Query):
            return Reply(error=parsed.text)
        return Reply(parsed) if isinstance(parsed, list) else self.take(parsed)

    def _command(self, line: str) -> Reply:
        asked, self.asking = self.asking, []
        if line.rstrip(".)").isdecimal():
            options = asked or self.menu.options
            if 1 <= (number := int(line.rstrip(".)"))) <= len(options):
                return self.take(options[number - 1].step)
            # It may be a time for a blank, or a number to dial.
            typing = any(isinstance(option.step, Enter) for option in options) and len(line) > 2
            if typing or (self.menu.filling and not asked):
                return self._parse(line)
            self.asking = asked
            return Reply(
                error=f"Pick from 1 to {len(options)}." if options else "There is no option."
            )
        if asked and (answer := self._answer(line, asked)):
            return answer
        if (
            self.menu.filling
            and slug(line) == "no"
            and isinstance(self._navigator.trail[-1], Conclude)
        ):
            return self._obey("cancel")
        if agreed := self._yes_or_no(line):
            return self.take(agreed.step)
        if agrees(line) and (offered := self._offered):
            return self.take(offered)
        if self._last == Hint() and slug(line) in _MORE:
            return self.take(Hint())
        if name := standing_command(line, self.menu, bool(self.view.ending)):
            return self._obey(name)
        if ending := self.view.ending:
            still = f"""{'"reveal" the answer, ' if ending.sealed else ""}"undo", read "notes\""""
            return Reply(error=f'The episode is over. You can still {still} or "quit".')
        return self._parse(line)

    def _play(self, action: Action, answers: tuple[Faces, ...] = ()) -> list[Event]:
        events = self.session.play(action, answers)
        if not self.session.rolling:
            self._navigator.follow(self.session.game, self.session.state, action)
        return events

    def _rejoin(self) -> None:
        """The game has gone back, or been replaced."""
        self.asking, self._typed = [], []
        self._navigator.follow(self.session.game, self.session.state)

    def scope(self) -> Scope:
        return Scope(self._navigator, self.session, self._typed)

    def _parse(self, line: str) -> Reply:
        parsed, line = parse(self.scope(), line)
        if isinstance(parsed, Query):
            if parsed.so_far:
                self.take(parsed.so_far)
            self.asking = list(parsed.meanings)
            return Reply(error=parsed.text)
        self._typed = [*self._typed[-LOOK_BACK:], (len(self.session.transcript), line)]
        if isinstance(parsed, list):
            options = parsed.options if isinstance(parsed, Retort) else ()
            self._last, self._offered = line, options[0].step if len(options) == 1 else None
            # A look gets what it asked for. Any other deed has only been brushed off.
            if (clause := clause_of(line)).verb and not clause.kinds & _LOOKS:
                self.session.keep_line("no effect", line, self.menu.prompt)
            return Reply([*parsed])
        return self.take(parsed)

    def word_meant(self, line: str) -> Step | None:
        """What a line comes to at the blank that is open, if no word is spelled so."""
        if slug(line).partition("-")[0] == "back" and self.menu.back:
            return self.menu.back.step
        if agreed := self._yes_or_no(line):
            return agreed.step
        parsed = at_a_blank(self.scope(), line)
        if isinstance(parsed, Query):
            return parsed.so_far
        return None if isinstance(parsed, list) else parsed

    def completions(self) -> list[str]:
        view = self.view
        here = [person.name for person in view.people if person.here]
        entries = [entry.name for entry in view.notebook]
        subjects = [each.name for each in view.people if not each.origin]
        subjects += [each.name for each in view.leads]
        steps = [option.step for option in self.menu.playable]
        pressed = [p.name for p in view.people if Press(p.id) in steps]
        return [
            *WORDS,
            *(option.label for option in self.menu.playable),
            *(f"go {lead.name}" for lead in view.leads if lead.status in ("new", "visited")),
            *(f"talk to {name}" for name in here),
            *(f"examine {name}" for name in (*(person.name for person in view.people), *entries)),
            *(f"show {entry} to {name}" for entry in entries for name in here),
            *(f"connect {entry} and " for entry in entries),
            *(f"connect {a} and {b}" for a in entries for b in entries if a != b),
            *(f"ask {name} about {each}" for name in here for each in subjects if each != name),
            *(f"press {name} on " for name in pressed),
            *(f"contradict {name} with {entry}" for name in pressed for entry in entries),
            *(f"answer {n} " for n, q in enumerate(view.questions, 1) if q.ready and q.sentence),
            *(f"accuse {person.name}" for person in view.people if person.suspect),
            *(f"{verb} {own.name}" for verb in ("edit", "close", "remove") for own in view.own),
        ]

    def _answer(self, line: str, asked: list[Option]) -> Reply | None:
        if declines(line) or slug(line) in ("back", "neither"):
            return Reply()
        if agrees(line) and len(asked) == 1:
            return self.take(asked[0].step)
        for option in (*asked, *self.menu.playable):
            if line == option.id:
                return self.take(option.step)
        if placed := at_place(line, asked):
            return self.take(placed.step)
        found = find(line, (Thing(option, option.label) for option in asked))
        narrowed = found.sure and len(asked) > 1 and slug(line) not in COMMANDS
        return self.take(found.values[0].step) if narrowed else None

    def _yes_or_no(self, line: str) -> Option | None:
        """Settles a menu that asks only whether to go ahead, or whether to roll again."""
        options = self.menu.options
        last = options[-1] if options else None
        if not last or not (last.id == id_of(Accept()) or (self.menu.back and len(options) == 2)):
            return None
        if declines(line):
            return last
        return options[0] if agrees(line) and len(options) == 2 else None

    def _obey(self, command: str) -> Reply:
        match command:
            case "quit":
                return Reply(quit=True)
            case "options":
                return Reply()
            case "undo":
                return self._undo()
            case "again" if any("retry" in target.stock for target in self.scope().targets):
                return self._parse("retry")
            case "time":
                return Reply([describe.time(self.view)])
            case "again":
                return self._again()
            case "wait":
                reply = self.take(Wait())
                return self._parse("wait") if reply.error and not self.view.ending else reply
            case "reveal" if self.view.ending and not self.view.ending.sealed:
                return Reply(error="Nothing is being held back.")
            case "reveal":
                return self.take(Reveal())
            case "hint":
                return self.take(Hint())
            case "cancel" if self._navigator.trail:
                self._close_menus()
                return Reply()
            case "back" | "cancel":
                return self.take(self.menu.back.step if self.menu.back else Back())
        self._last = command
        if command == "look":
            return Reply([describe.around(self.view, self.session.transcript)])
        return Reply(
            describe.PANELS[command](self.view, self.menu),
            panel="" if command == "inventory" else command,
        )

    def _close_menus(self) -> None:
        self._navigator.go_to(())
        self.asking, self.session.menus = [], ()

    def _undo(self) -> Reply:
        if self._navigator.trail and not self.session.rolling:
            self.take(Back())
            return Reply([Event("aside", "You take that back.")], rewound=True)
        before, ending, half_made = self.session.told, self.view.ending, self.session.rolling
        if not self.session.undo():
            return Reply(error="There is no move to take back.")
        self._rejoin()
        undone = [e.text for e in before[len(self.session.transcript) :] if e.kind == "move"]
        said = f"You take back: {undone[0]}" if undone else "You take that back."
        said = f"{sentence(said)} It counts as an undo." if half_made else said
        shown = [Event("warning", _SPOILED)] if ending and ending.proof else []
        return Reply([Event("aside", said), *shown], rewound=True)

    def _again(self) -> Reply:
        if not self._last:
            return Reply(error="There is nothing to repeat yet.")
        if isinstance(self._last, str):
            return self._command(self._last)
        reply = self.take(self._last)
        return Reply(error="You cannot do that again.") if reply.error else reply
