"""Turns a typed line into a move, something to look at, or a question back."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solo.desk import looks
from solo.desk.matching import GUESS, TYPO, Found, Thing, closest, find, slip, words_in
from solo.engine.events import Event
from solo.engine.loop import BACK, FOLD, PICK, offers
from solo.engine.offers import Move, Option
from solo.engine.offscript import MARKS
from solo.engine.turn import AnyTurn
from solo.engine.view import View
from solo.text import listed, slug

MOST_ASKED = 9

_LOOKING = {"look", "examine", "inspect", "read", "study", "check", "peer", "search"}
_JOINS = re.compile(r"\s*\+\s*|\s*,\s*|\s+(?:together with|and|with|to|against|&)\s+", re.I)


class Meaning(NamedTuple):
    option: Option
    move: Move


class Query(NamedTuple):
    """No move yet. With `meanings` it is a question that the player can answer."""

    text: str
    meanings: Sequence[Meaning] = ()


Parsed = Move | Event | Query


class Parser:
    def __init__(self, turn: AnyTurn, view: View) -> None:
        self.turn, self.view = turn, view
        self.listed = [self._thing(option) for option in view.options]
        self.folded = [self._thing(option) for option in view.folded]
        known = turn.episode
        self.entries = [Thing(e, e.name, known.entries[e.id]["aka"]) for e in view.notebook]
        self.people = [Thing(p, p.name, (*known.cast[p.id]["aka"], p.role)) for p in view.people]

    def parse(self, line: str) -> Parsed:
        for thing in self.listed + self.folded:
            if line == thing.value.option.id or slug(line) == slug(thing.label):
                return thing.value.move
        if line.startswith("?"):
            return Move("ask", line[1:].strip())
        verb, _, rest = line.partition(" ")
        verb, rest = verb.casefold(), rest.strip()
        if self.view.prompt and (found := find(line, self.listed)).sure:
            return found.values[0].move
        handler = self._handler(verb, line)
        if parsed := handler(rest) if handler else None:
            return parsed
        if "+" in line and (parsed := self._connect(line)):
            return parsed
        return self._options(line) or self._suggest(line)

    def _handler(self, verb: str, line: str) -> Callable[[str], Parsed | None] | None:
        def off_script(name: str) -> Callable[[str], Parsed | None]:
            # "try the door" means the option, where there is one.
            def handle(rest: str) -> Parsed | None:
                if not rest:
                    return self._options(line) or Query(f'Say what to {name}: "{name} ...".')
                return None if find(line, self.listed).doubt <= TYPO else Move(name, rest)

            return handle

        handlers = {
            **dict.fromkeys(("go", "visit", "goto"), self._go),
            **dict.fromkeys(("examine", "x", "look", "l", "inspect", "read"), self._examine),
            **dict.fromkeys(("talk", "speak", "question", "interview"), self._talk),
            **dict.fromkeys(("show", "confront"), self._show),
            **dict.fromkeys(("connect", "combine", "link", "compare", "put"), self._connect),
            **{name: off_script(name) for name in ("try", "roll", "note")},
            "search": self._search,
            "ask": self._ask,
            "accuse": self._accuse,
            "mark": self._mark,
        }
        slips = (name for name in handlers if slip(verb, name) == TYPO)
        return handlers.get(verb) or handlers.get(next(slips, ""))

    def _thing(self, option: Option) -> Thing[Meaning]:
        name = option.id.partition(":")[2]
        episode = self.turn.episode
        part = episode.entries.get(name) or episode.cast.get(name) or episode.scenes.get(name)
        others = [*option.about, *["break into"] * option.id.startswith("break-in:")]
        if part and (option.id.startswith(PICK) or option.group in ("leads", "back")):
            others += [self.turn.title(part), *part.fields.get("aka", ())]
        others += [aka for who in episode.cast.values() if who.name in others for aka in who["aka"]]
        return Thing(Meaning(option, Move(option.id)), option.label, tuple(others))

    def _options(self, text: str) -> Parsed | None:
        found, hidden = find(text, self.listed), find(text, self.folded)
        if hidden.values and (not found.values or hidden.doubt < found.doubt):
            # The player has not seen this one's cost, so it takes more than a word.
            named = len(words_in(text)) > 1 and hidden.doubt < GUESS
            found = Found(hidden.values, hidden.doubt if named else GUESS)
        if found.sure and found.values[0].option.risk:
            verb = words_in(found.values[0].option.label)[:1]
            meant = not found.doubt and ({*verb, "break"} & {*words_in(text)})
            found = Found(found.values, found.doubt if meant else GUESS)
        return _decide(found)

    def _suggest(self, line: str, said: str = "") -> Query:
        things = [t for t in self.listed + self.folded if t.value.option.id != BACK.id]
        near = closest(line, things) or [thing.value for thing in self.listed[:2]]
        labels = listed([f'"{meaning.option.label}"' for meaning in near], "or")
        oracle = ' To ask the oracle, start with "?".' * line.endswith("?")
        said = said or "That is not something you can do here."
        return Query(f'{said} Try {labels}, or "help".{oracle}' if near else said + oracle)

    def _go(self, rest: str) -> Parsed | None:
        leads = [
            thing
            for thing in self.listed + self.folded
            if thing.value.option.id.startswith(("go:", "break-in:"))
        ]
        if rest and (found := find(f"go {rest}", self.listed)).sure:
            return found.values[0].move
        if not words_in(rest) or slug(rest) == "back":
            ways = [t.value for t in leads if not rest or t.value.option.group == "back"]
            return Query("Go where?", ways) if ways else None
        if parsed := _decide(find(re.sub(r"(?i)^(back|see|into)\s", "", rest), leads)):
            return self._careful(parsed, leads)
        for lead in find(rest, (Thing(lead, lead.name) for lead in self.view.leads)).values:
            why = {"here": "You are there now.", "closed": "That lead is closed."}
            idle = lead.status == "visited" and self.turn.roaming and not lead.to_do
            reason = "There is nothing more to do there." if idle else "You cannot go there now."
            return Query(why.get(lead.status, reason))
        return None

    def _careful(self, parsed: Parsed, things: list[Thing[Meaning]]) -> Parsed:
        risky = [t.value for t in things if t.value.move == parsed and t.value.option.risk]
        return _decide(Found(risky, GUESS)) or parsed

    def _examine(self, rest: str) -> Parsed | None:
        looking = [t for t in self.listed if _LOOKING & {*words_in(t.label)[:1]}]
        subject = re.sub(r"(?i)^(in|into|under|through|over)\s", "", rest)
        people, entries = find(subject, self.people), find(subject, self.entries)
        if people.sure:
            return looks.aside("", [looks.person_line(people.values[0])])
        if parsed := _decide(find(subject, looking)):
            return self._careful(parsed, looking)
        if entries.values:
            return looks.aside("", (looks.entry_line(e, self.view) for e in entries.values))
        # Looking must never force a lock, so anything else is put as a question.
        others = find(subject, self.listed).values
        return _decide(Found(others, GUESS)) or self._suggest(
            rest, "Nothing there catches your eye."
        )

    def _search(self, rest: str) -> Parsed | None:
        everywhere = Thing(None, "place room around here scene", (self.view.scene,))
        whole = not words_in(rest) or find(rest, [everywhere]).values
        if whole and any(thing.value.option.id == "search" for thing in self.listed):
            return Move("search")
        if parsed := self._options(f"search {rest}"):
            return parsed
        return (
            self._suggest(rest, "A search turns up nothing new.") if whole else self._examine(rest)
        )

    def _talk(self, rest: str) -> Parsed | None:
        whom = re.sub(r"(?i)^with\s", "", rest)
        if re.search(r"(?i)\babout\b", whom):
            return self._ask(whom)
        talk = [thing for thing in self.listed if thing.value.option.group == "talk"]
        questions = find(whom, talk) if words_in(whom) else Found([t.value for t in talk], 0)
        if parsed := self._options(f"talk {whom}") or _decide(questions, "Ask what?"):
            return self._careful(parsed, talk)
        others = find(whom, [t for t in self.listed + self.folded if ":" in t.value.option.id])
        return _decide(Found(others.values, GUESS))

    def _ask(self, rest: str) -> Parsed | None:
        whom, *topic = re.split(r"(?i)\s*\babout\s+", rest, maxsplit=1)
        if not topic:
            return self._options(f"ask {rest}") or self._talk(rest)
        spoken = [t for t in self.listed if t.value.option.group in ("talk", "here")]
        found = find(f"{whom} {topic[0]}", spoken)
        asks = all(
            m.option.group == "talk" or "ask" in words_in(m.option.label) for m in found.values
        )
        if parsed := _decide(found if asks else Found(found.values, GUESS)):
            return self._careful(parsed, spoken)
        shown = self._showings(topic[0], whom)
        return _decide(Found(shown.values, GUESS)) or self._suggest(rest, "That gets you nowhere.")

    def _show(self, rest: str) -> Parsed | None:
        splits = [(rest[: m.start()], rest[m.end() :]) for m in re.finditer(r"\s+(with\s+)?", rest)]
        readings = [(rest, ""), *splits, *(pair[::-1] for pair in splits)]
        found = min((self._showings(*pair) for pair in readings[:40]), key=_rank)
        return _decide(found, "Show which?") or self._options(f"show {rest}")

    def _showings(self, what: str, whom: str) -> Found[Meaning]:
        entries, meanings = find(what, self.entries), []
        named = find(whom, self.people)
        for offer in offers(self.turn, folded=False) if entries.values else ():
            menu = offer.menu(()) if offer.menu and offer.option.id != "connect" else None
            people = {*offer.option.about} or {self.turn.name(w) for w in self._facing()}
            if not menu or (words_in(whom) and not people & {p.name for p in named.values}):
                continue
            for entry in entries.values:
                if any(pick.id == entry.id and pick.label == entry.name for pick in menu.options):
                    label = f"Show {listed(sorted(people)) or 'them'}: {entry.name}"
                    move = Move(offer.option.id, picks=(entry.id,))
                    meanings.append(Meaning(Option(f"{move.option} {entry.id}", label), move))
        return Found(meanings, max(entries.doubt, named.doubt if words_in(whom) else 0))

    def _facing(self) -> tuple[str, ...]:
        foes = self.turn.scene.fields.get(self.turn.contest.FOE) if self.turn.contest else None
        return (foes,) if isinstance(foes, str) else foes or ()

    def _connect(self, rest: str) -> Parsed | None:
        rest = re.sub(r"(?i)\s+together$", "", rest)
        readings = []
        for join in list(_JOINS.finditer(rest))[:20]:
            left = find(rest[: join.start()], self.entries)
            right = find(rest[join.end() :], self.entries)
            meanings = [
                Meaning(
                    Option(f"connect {a.id} {b.id}", f"{a.name} + {b.name}"),
                    Move("connect", picks=(a.id, b.id)),
                )
                for a in left.values
                for b in right.values
                if a is not b
            ]
            readings.append(Found(meanings, max(left.doubt, right.doubt)))
        if parsed := readings and _decide(min(readings, key=_rank), "Which two?"):
            return parsed
        if (first := find(rest, self.entries)).sure:
            return Move("connect", picks=(first.values[0].id,))
        return Move("connect") if not rest else None

    def _accuse(self, rest: str) -> Parsed | None:
        offer = next((o for o in offers(self.turn, False) if o.option.id == "accuse"), None)
        menu = offer.menu(()) if offer and offer.menu else None
        if not menu:
            return self._options(f"accuse {rest}") or Query("You cannot accuse anyone just now.")
        named = {person.id for person in find(rest, self.people).values}
        # Naming someone only opens the challenges, so a near match does no harm.
        picks = [pick.id for pick in menu.options if pick.id in named]
        return Move("accuse", picks=tuple(picks) if len(picks) == 1 else ())

    def _mark(self, rest: str) -> Parsed | None:
        whom, *how = re.split(r"(?i)\s+as\s+", rest, maxsplit=1)
        person = find(whom, self.people)
        mark = find("".join(how), (Thing(slug(mark), mark) for mark in MARKS))
        picks = (person.values[0].id, *mark.values[:1]) if person.sure else ()
        return Move("mark", picks=picks) if picks or (self.people and not rest) else None


def _rank(found: Found[Meaning]) -> tuple[bool, int, int]:
    return not found.values, found.doubt, len(found.values)


def _decide(found: Found[Meaning], question: str = "Which do you mean?") -> Parsed | None:
    values = [m for m in found.values if not m.option.id.startswith(FOLD)] or found.values
    if len(values) == 1 and found.doubt < GUESS:
        return values[0].move
    if not values:
        return None
    return Query(question if len(values) > 1 else "Do you mean this?", values[:MOST_ASKED])
