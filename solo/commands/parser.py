"""Turns one typed command into a move, a free reply, or a question back."""

import re
from collections.abc import Callable

from solo.commands import (
    answering,
    case_verbs,
    deciding,
    entering,
    favors,
    looking,
    objections,
    picking,
    rule_names,
    statements,
    talking,
    travel,
)
from solo.commands.dead_ends import come_to_nothing
from solo.commands.english import (
    Clause,
    Kinds,
    clause_of,
    english,
    is_negated,
    reworded,
    telling,
    trimmed,
)
from solo.commands.line import Line
from solo.commands.matching import EXACT, NEAR, described, find, slip
from solo.commands.pronouns import readings
from solo.commands.scope import Parsed, Query, Scope, decide, meanings_of, settled
from solo.commands.scoring import choose, pick
from solo.engine.actions import (
    Accuse,
    Action,
    Ask,
    AskAbout,
    Choose,
    Conclude,
    Enter,
    Go,
    Note,
    Press,
    Roll,
    Show,
    Tactic,
    Try,
    Worded,
)
from solo.engine.ids import id_of, id_of_pick
from solo.text import slug

Verb = Callable[[Scope, Clause], Parsed | None]

_OFF_SCRIPT: dict[str, type[Worded]] = {"try": Try, "roll": Roll, "note": Note}
LONGEST_NAME = 5
_PLAIN_GOING = ("go", "visit", "see")
# "Go" only leads up to these, as in "go toss the room".
_ERRANDS = frozenset(("look", "search", "threaten", "follow", "wait", "help", "phone", "burgle"))
_WHAT_IS = re.compile(r"(?i)(?:who|what)(?: is| are| was|['’]?s) (.+)")
_SPOKEN = re.compile(r"(?i)(tell (me|us)|(have|do) you|(see|hear|notice)\w* any\w*)\b")
_GO_AND = re.compile(r"(?i)^((let['’]?s|i['’]ll|now|i) )?go (?!ahead)")
_READY = re.compile(
    r"(?i)(i['’]?m |i am |we['’]?re )?ready to (ask|tell|name|make|give|say|call|accuse|present)\b"
    r"|(i['’]?m|i am|we['’]?re) ready(,|\W*$)"
)
_DID_IT = re.compile(
    r"(?i)(?:i think )?(?:it was (.+)|(.+) (?:did it|is guilty|is the killer)"
    r"|(.+) (?:killed|murdered) \w+)\W*$"
)


def parse(scope: Scope, line: str) -> tuple[Parsed, str]:
    """What a command comes to, and the reading of it that does."""
    if parsed := literal(scope, line):
        return parsed, line
    typed, (parsed, line) = line, by_its_verb(scope, line)
    parsed = deciding.settle(Line(scope, line, typed), parsed)
    if isinstance(parsed, Show):
        parsed = objections.aimed(scope, parsed, trimmed(typed))
    if scope.turn.story.failed and isinstance(parsed, Query) and not parsed.meanings:
        return Query("First settle this roll: pick one of the options."), line
    return parsed, line


def by_its_verb(scope: Scope, line: str) -> tuple[Parsed, str]:
    """The plain reading of a line, before it is weighed against the others."""
    clause = clause_of(text := trimmed(line))
    if plain := case_verbs.proof(scope, line) or objections.unbacked(scope, text):
        return plain, line
    setting_out = _GO_AND.search(line) and "go" not in clause.kinds
    if setting_out and (whom := scope.people.addressed(clause.rest)[0]) and not whom.here:
        # "Go confront Ray" has agreed to the trip already.
        text = f"go to {whom.name}"
    meant = [(_parse(scope, each), each) for each in readings(scope, text)]
    # A move is a better reading than a reply, and a reply than a question. "Take him downtown" is
    # an accusation only if it is no option.
    kinds = (Query, list, AskAbout, Accuse)
    return min(meant, key=lambda each: [isinstance(each[0], kind) for kind in kinds])


def literal(scope: Scope, line: str) -> Parsed | None:
    """A line that is an id, a label or a name, or that is kept just as it was typed."""
    bare = slug(re.sub(r"^\d+[.)]\s", "", line))
    plain = reworded(line)
    labels = (bare, slug(plain))
    for option in scope.menu.playable:
        if line == option.id or slug(option.label) in labels:
            return option.step
    # In an open list, a word or two is more likely a pick from it.
    if (known_as := scope.known_as(line)) and (not scope.menu.prompt or len(line.split()) > 2):
        return pick(known_as, True, "Which do you mean?")
    for question in scope.view.questions:
        if bare == slug(question.text) and (
            scope.offer(Conclude(question.id)) or not scope.people.here
        ):
            return answering.theory_of(scope, question.id, "")
    if by_id := _unlisted_id(scope, line):
        return by_id
    if line.startswith("?"):
        return Ask(line[1:].strip())
    word, _, rest = line.partition(" ")
    word = word.removesuffix(":")
    if word.casefold() == "answer" and scope.view.questions and "," in rest:
        return answering.answer(scope, Clause("answer", Kinds(), rest))
    words = answering.at_a_blank(scope, line) or picking.pair(scope, line)
    found = find(plain, scope.listed if scope.menu.prompt and not settled(words) else ())
    # An entry is left to `picking`, which knows what has been struck out.
    if found.sure and not found.values[0].heading:
        return found.values[0].step
    if words := words or answering.whole_sentence(scope, line):
        return words
    follow_ups = (objections.retargeted, answering.second_try, entering.once_more)
    for reading in (picking.picked, *follow_ups, _by_its_name):
        if parsed := reading(scope, line):
            return parsed
    if typed := entering.right_answer(scope, line):
        return typed
    kind = _OFF_SCRIPT.get(word.casefold())
    return _off_script(scope, word.casefold(), kind, rest) if kind else None


def _by_its_name(scope: Scope, line: str) -> Parsed | None:
    """An entry, a lead or a subject that is named in full, with or without its plain verb."""
    verb, _, rest = line.partition(" ")
    verb = verb.casefold()

    def is_named(name: str, *verbs: str) -> bool:
        texts = (line, rest, rest.removeprefix("to ")) if verb in verbs else (line,)
        return slug(name).removeprefix("the-") in (slug(t).removeprefix("the-") for t in texts)

    for entry in (each for each in scope.entries if is_named(each.label, "examine", "x")):
        # "Examine the safe" may be an option as well as an entry.
        looks = (t.thing for t in scope.targets if "look" in t.kinds and not (t.trip or t.answer))
        if is_named(entry.label) or find(entry.label, looks).doubt > EXACT:
            return looking.read(scope, entry.label)
    for trip in (target.option for target in scope.targets if target.trip):
        assert isinstance(trip.step, Go)
        if is_named(scope.turn.title(scope.turn.place(trip.step.place)), "go") and not trip.risk:
            return trip.step
    return talking.about_by_name(scope, rest) if verb == "ask" else None


def _unlisted_id(scope: Scope, line: str) -> Action | None:
    """Programs play by ids, whether or not a menu shows them."""
    if " " in line or ":" not in line:
        return None
    action = scope.pending
    offer = scope.offer(action.blank()) if action else None
    if action and offer and (slot := offer.slot(action)):
        for candidate in slot.candidates:
            if line == id_of_pick(candidate.id):
                return action.filled(slot.field, candidate.id)
    return next((offer.action for offer in scope.offers if line == id_of(offer.action)), None)


def _parse(scope: Scope, line: str) -> Parsed:
    clause = _clause(scope, line)
    if typed := entering.enter(scope, clause):
        return typed
    aimed = "show" in clause.kinds and re.search(r"(?i)\bagainst (statement )?\d", line)
    if aimed and not statements.audience(scope):
        return Query(statements.NOBODY, refuses=True)
    bare = not clause.verb and "?" not in line and len(telling(line)) <= LONGEST_NAME
    if bare and (place := travel.unlisted(scope, clause)):
        return place
    if (asked := _WHAT_IS.match(line)) and (known := looking.read(scope, asked[1])):
        return _ask_aloud(scope, line) or known
    if _READY.match(line) and scope.offer(Accuse()):
        return Accuse()
    if blamed := _DID_IT.match(line):
        if scope.people.find(name := blamed[1] or blamed[2] or blamed[3]).sure:
            clause = Clause("accuse", Kinds(("accuse",)), name)
    elif not clause.verb or _SPOKEN.match(line):
        clause = talking.as_speech(scope, line) or clause
    # An option whose own words these are comes before anything that its verb may also mean.
    own = [t for t in scope.targets if not t.answer and t.option.group in ("here", "talk", "leads")]
    own = [t for t in own if not isinstance(t.option.step, Press)]
    own = [t for t in own if not (t.trip and "go" in clause.kinds and clause.verb in _PLAIN_GOING)]
    own = [t for t in own if clause.verb in t.verbs and not t.kinds & {"look", "ask"}]
    parsed = settled(choose(scope, clause, own)) if clause.rest else None
    about = clause.kinds & {"ask", "press"} and telling(scope.people.addressed(clause.rest)[1])
    if scope.turn.contest and not (about or clause.kinds & {"look", "show", "contradict"}):
        parsed = parsed or settled(choose(scope, clause, scope.targets))
    parsed = parsed or favors.ask_favor(scope, line)
    unsure = None
    for kind, verb in _VERBS.items() if not parsed else ():
        if kind in clause.kinds and (found := verb(scope, clause)):
            if parsed := settled(found):
                break
            unsure = unsure or found
    return parsed or unsure or _otherwise(scope, clause)


def _otherwise(scope: Scope, clause: Clause) -> Parsed:
    """Any option that fits, and then whatever can be said at no cost."""
    line = clause.text
    if "+" in line and (pair := case_verbs.connect(scope, clause._replace(rest=line))):
        return pair
    near = choose(scope, clause, scope.targets)
    # A word that is a verb elsewhere may be a noun here, as "watch" is.
    noun = clause.verb and (clause.rest or " " not in clause.verb)
    named = choose(scope, Clause("", Kinds(), line), scope.targets) if noun else None
    near = near if clause.rest else named or near
    if parsed := settled(near) or settled(named) or rule_names.named_by_rule(scope, line):
        return parsed
    if not clause.verb and not near and (known := looking.read(scope, line)):
        return known
    meant = [target for target in scope.targets if target.option in meanings_of(near)]
    risky = any(t.option.risk for t in meant) and not clause.kinds & {"look", "sense"}
    really_open = sum(bool(target.kinds & clause.kinds) for target in meant) > 1
    if near and (risky or really_open or not clause.verb or not clause.rest):
        return near
    if is_negated(line):
        return scope.suggest(line)
    if not near and not clause.kinds & {"look", "ask", "go", "take"}:
        alike = [t for t in scope.targets if clause.verb in t.verbs and not (t.folded or t.answer)]
        alike = [t for t in alike if not t.trip]
        # An errand for somebody else may be a lead.
        alike += [t for t in scope.targets if clause.kinds & t.kinds & {"send"} and t not in alike]
        near = pick(alike, False, "Which do you mean?")
    return come_to_nothing(scope, clause, near or (None if clause.rest else named))


def _clause(scope: Scope, line: str) -> Clause:
    """The line's verb, allowing for a slip in it and for a name that looks like one."""
    clause, (word, _, rest) = clause_of(line), line.partition(" ")
    if word.casefold() == "mark" and not (scope.people.find(word).sure and "?" in line):
        return Clause("mark", Kinds(("mark",)), rest)
    if word.endswith((",", ":")) and scope.people.find(word).sure:
        return Clause("", Kinds(), line)
    if clause.verb == "go" and (deed := clause_of(clause.rest)).rest and deed.kinds & _ERRANDS:
        return deed
    if clause.verb or not (typed := telling(word)) or scope.nouns.doubt(typed[0]) == EXACT:
        return clause
    slips = (verb for verb in english().spellings if slip(typed[0].word, verb) == NEAR)
    verb = None if english().knows(typed[0]) else next(slips, None)
    return clause_of(f"{verb} {rest}") if verb else clause


def _ask_aloud(scope: Scope, line: str) -> Parsed | None:
    """A question that is on offer comes before what the notebook has to say."""
    questions = [t for t in scope.targets if "ask" in t.kinds and not (t.trip or t.answer)]
    questions = [t for t in questions if isinstance(t.option.step, Choose)]
    return settled(choose(scope, Clause("ask", talking.ASKING, line), questions))


def _off_script(scope: Scope, name: str, kind: type[Worded], rest: str) -> Parsed | None:
    line = f"{name} {rest}"
    if find(line, scope.listed).doubt <= NEAR:
        return decide(find(line, scope.listed)) if not rest or kind is not Try else None
    if name == "roll" and re.match(r"(?i)(up|down|over|back) (the|my|your|his|her) ", rest):
        return None
    if not rest:
        return Query(f'Say what to {name}: "{name} ...".')
    if kind is Try:
        if scope.menu.prompt and (listed := described(rest, scope.listed)).sure:
            return listed.values[0].step
        # "Try the door" and "try to open it" mean the option, where there is one.
        attempt = clause_of(rest.removeprefix("to "))
        fresh = [target for target in scope.targets if not target.answer]
        if typed := entering.enter(scope, clause_of(line)) if re.search(r"\d", rest) else None:
            return typed
        if parsed := settled(choose(scope, attempt if attempt.verb else clause_of(line), fresh)):
            return parsed
        # What is named, as in "try the pawnshop", is no feat either.
        named = rest.startswith("to ") or not attempt.verb
        likely = deciding.settle(Line(scope, attempt.text), Query("")) if named else None
        if isinstance(likely, Choose | Enter | Tactic | Go | Conclude) or meanings_of(likely):
            return likely
    return kind(rest)


def _lean(scope: Scope, clause: Clause) -> Parsed | None:
    """With no statement to press, pressing someone is asking them."""
    if parsed := statements.press(scope, clause):
        return parsed
    person, _ = scope.people.addressed(clause.rest)
    asking = Clause("ask", talking.ASKING, clause.rest)
    return talking.talk(scope, asking) if person and clause.verb == "press" else None


def _go(scope: Scope, clause: Clause) -> Parsed | None:
    """Going to someone who is here is talking to them."""
    person = scope.people.find(clause.rest)
    if person.sure and person.values[0].here and "look" not in clause.kinds:
        return talking.talk(scope, Clause("talk", Kinds(("ask",)), clause.rest))
    return travel.go(scope, clause)


def _look(scope: Scope, clause: Clause) -> Parsed | None:
    """To watch is also to wait, and "watch" alone may be a noun."""
    if "wait" in clause.kinds and not clause.rest:
        return None
    waits = [target for target in scope.targets if clause.kinds & target.kinds & {"wait"}]
    return settled(choose(scope, clause, waits)) or looking.look(scope, clause)


_VERBS: dict[str, Verb] = {
    "go": _go,
    "burgle": travel.unlisted,
    "conclude": answering.answer,
    "press": _lean,
    "contradict": statements.contradict,
    "leave": travel.leave,
    "look": _look,
    "search": looking.look,
    "ask": talking.talk,
    "tell": talking.talk,
    "show": case_verbs.show,
    "connect": case_verbs.connect,
    "accuse": case_verbs.accuse,
    "mark": case_verbs.mark,
}
