"""Typed answers that are given with their verb, as in "dial 555-0142"."""

import re

from msgspec.structs import replace

from solo.commands.english import Clause, clause_of, is_question, telling
from solo.commands.matching import Thing, described, find, words_of
from solo.commands.scenery import sentences_in
from solo.commands.scope import Parsed, Scope, settled
from solo.commands.scoring import choose, pick
from solo.commands.targets import Target
from solo.engine.actions import Enter
from solo.engine.choices import letters
from solo.engine.loop import offer_of

LONGEST_ANSWER, LONGEST_LINE = 4, 10
_NUMBER = re.compile(r"\b\d{3}-\d{4}\b")
_ANOTHER = re.compile(r"(?i)(?:and|now|try|(?:and )?(?:what|how) about) (\S+(?: \S+){0,2})\W*")
_ENTERING = ("enter", "type", "input", "say", "try", "dial", "guess")
# These begin too many other commands to be taken for the start of an answer.
_EVERYDAY = ("look", "x", "examine", "read", "ask", "go", "give", "show", "open", "take", "tell")


def right_answer(scope: Scope, line: str) -> Enter | None:
    """A line that has a right answer in it has thought of it, whatever else its words may mean."""
    kinds = clause_of(line).kinds
    if (
        kinds & {"ask", "show", "connect", "conclude"}
        or ("go" in kinds and scope.turn.roaming)
        or is_question(line)
    ):
        return None
    # The line may say which of two books to look in, and so be right for neither.
    plain = enter(scope, clause_of(line))
    ways = {
        step: replace(step, words=run)
        for target in scope.targets
        if isinstance(step := target.option.step, Enter)
        for run in _runs(line)
        if letters(run) in map(letters, _answers(scope, step))
    }
    if isinstance(plain, Enter):
        found = ways.get(plain.blank())
        return found if found and letters(found.words) not in letters(plain.words) else None
    return next(iter(ways.values())) if len(ways) == 1 and not plain else None


def _answers(scope: Scope, step: Enter) -> list[str]:
    part = scope.turn.person(step.who) if step.who else scope.turn.scene
    return [each for choice in part.choices if choice.id == step.choice for each in choice.typed]


def enter(scope: Scope, clause: Clause) -> Parsed | None:
    meant = []
    if clause.verb in ("press", "contradict", "answer") and re.search(r"\b\d$", clause.rest):
        return None
    if clause.kinds == {"connect"}:
        return None
    if clause.kinds == {"go"} and scope.turn.roaming and clause.verb not in ("find", *_ENTERING):
        return None
    phoning = clause.kinds & {"phone"} and any(map(is_a_telephone, scope.targets))
    if phoning and not re.search(r"\d", clause.rest) and (number := _number_of(scope, clause.rest)):
        clause = clause._replace(rest=number)
    for target in filter(is_a_telephone, scope.targets) if phoning else scope.targets:
        step = target.option.step
        if isinstance(step, Enter) and (words := _words(scope, clause, target, step)):
            option = replace(target.option, step=replace(step, words=words))
            meant.append((_fit(scope, clause, target, words), target._replace(option=option)))
    others = [t for t in scope.targets if not isinstance(t.option.step, Enter) and not t.answer]
    if not meant or settled(choose(scope, clause, others)):
        return None
    best = max(fit for fit, _ in meant)
    targets = [target for fit, target in meant if fit == best]
    return pick(targets, not any(t.option.risk for t in targets), "Where?")


def once_more(scope: Scope, line: str) -> Enter | None:
    """As in "and Vedder", straight after another name was looked up."""
    steps = (t.option.step for t in scope.targets)
    last = next((s for s in steps if isinstance(s, Enter) and scope.has_just(s)), None)
    said = _ANOTHER.fullmatch(line)
    if not (last and said) or clause_of(said[1]).verb or find(said[1], scope.listed).values:
        return None
    dialed = any(is_a_telephone(t) for t in scope.targets if t.option.step == last)
    return replace(last, words=(dialed and _number_of(scope, said[1])) or said[1])


def typed_in(scope: Scope, step: Enter, line: str) -> Enter:
    """A line that is known to mean this option, with the answer in it if it has one."""
    label = words_of(offer_of(scope.turn, step).label)
    answers = {*map(letters, _answers(scope, step))}
    right = [run for run in _runs(line) if letters(run) in answers]
    names = re.findall(r"(?<=\w )(?:[A-Z][a-z]+|\d[\d-]+)\b(?: [A-Z][a-z]+)*", line)
    names = [name for name in names if not words_of(name).stems <= label.stems]
    dialed = all(re.search(r"\d", answer) for answer in answers)
    found = right[:1] or [name for name in names if name[0].isdecimal() or not dialed]
    return replace(step, words=found[0]) if len(found) == 1 else step


def _runs(line: str) -> list[str]:
    """Each few words that could be an answer. A list of guesses has thought of nothing."""
    words = line.split()
    if len(words) > LONGEST_LINE or "or" in words or line.count(",") > 1:
        return []
    counts = range(1, LONGEST_ANSWER + 1)
    return [" ".join(words[n : n + count]) for count in counts for n in range(len(words))]


def is_a_telephone(target: Target) -> bool:
    return isinstance(target.option.step, Enter) and "phone" in clause_of(target.option.label).kinds


def _number_of(scope: Scope, name: str) -> str:
    """The telephone number that has been read on the same line as a name, if there is one."""
    texts = (*(entry.text for entry in scope.view.notebook), *scope.prose)
    said = (
        part
        for text in texts
        for line in text.splitlines()
        for part in sentences_in(re.sub(r"\.{2,}", "", line))
    )
    theirs = described(name, (Thing(s, s) for s in said if len(_NUMBER.findall(s)) == 1))
    numbers = {number for each in theirs.values for number in _NUMBER.findall(each)}
    return numbers.pop() if len(numbers) == 1 else ""


def _fit(scope: Scope, clause: Clause, target: Target, words: str) -> tuple[int, ...]:
    """How well a line names one of several places to type: by words, verb, number or habit."""
    label = words_of(target.option.label)
    named = sum(term.stem in label.stems for term in telling(clause.rest))
    dialed = ("phone" in target.kinds) == bool(re.search(r"\d{3}", words))
    again = isinstance(step := target.option.step, Enter) and scope.has_just(step)
    return named, clause.verb in target.verbs, dialed, again


def _words(scope: Scope, clause: Clause, target: Target, step: Enter) -> str:
    """What is left of the line after the option's own words, if it is put to that option."""
    label, words = words_of(target.option.label), clause.rest.split()

    def is_own(word: str) -> bool:
        names = words_of(*target.names)
        return all(t.stem in label.stems or t.stem in names.stems for t in telling(word))

    own = [word for word in words if is_own(word)]
    # "Look up Ames in the directory" may also end in where another option would look.
    if "look" in target.kinds:
        words = re.split(r"(?i) in (?=the |\d{4})", " ".join(words))[0].split()
    while words and is_own(words[0]):
        words.pop(0)
    while words and is_own(words[-1]):
        words.pop()
    text, named = " ".join(words), any(map(telling, own))
    answers = _answers(scope, step)
    # Whoever names a right answer has thought of it, however they put it.
    if letters(text) in map(letters, answers):
        return text if clause.verb not in ("ask", "tell", "show") else ""
    if re.search(r"\d", text):
        put = clause.verb in _ENTERING or bool(clause.kinds & (target.kinds | {"use"}))
        bare = not clause.verb and not re.search(r"[^\W\d]", text)
        return text if named or bare or (put and clause.verb not in _EVERYDAY) else ""
    # A name is never tried on a telephone, which would cost time.
    if all(re.search(r"\d", answer) for answer in answers):
        return ""
    put = clause.verb in _ENTERING or (clause.verb in target.verbs and clause.verb not in _EVERYDAY)
    return text if put or (named and (not clause.verb or clause.kinds & target.kinds)) else ""
