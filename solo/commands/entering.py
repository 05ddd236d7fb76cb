"""Typed answers that are given with their verb, as in "dial 555-0142"."""

import re

from msgspec.structs import replace

from solo.commands.english import Clause, clause_of, is_question, telling
from solo.commands.matching import words_of
from solo.commands.scope import Parsed, Scope, settled
from solo.commands.scoring import choose, pick
from solo.commands.targets import Target
from solo.engine.actions import Enter
from solo.engine.choices import letters

LONGEST_ANSWER, LONGEST_LINE = 4, 10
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
    if enter(scope, clause_of(line)):
        return None
    words = line.split()
    # A list of guesses has thought of nothing.
    if len(words) > LONGEST_LINE or "or" in words or line.count(",") > 1:
        return None
    runs = [
        " ".join(words[n : n + count])
        for count in range(1, LONGEST_ANSWER + 1)
        for n in range(len(words))
    ]
    ways = {
        step: replace(step, words=run)
        for target in scope.targets
        if isinstance(step := target.option.step, Enter)
        for run in runs
        if letters(run) in map(letters, _answers(scope, step))
    }
    return next(iter(ways.values())) if len(ways) == 1 else None


def _answers(scope: Scope, step: Enter) -> list[str]:
    part = scope.turn.person(step.who) if step.who else scope.turn.scene
    return [each for choice in part.choices if choice.id == step.choice for each in choice.typed]


def enter(scope: Scope, clause: Clause) -> Parsed | None:
    meant = []
    if clause.verb in ("press", "contradict", "answer") and re.search(r"\b\d$", clause.rest):
        return None
    for target in scope.targets:
        step = target.option.step
        if isinstance(step, Enter) and (words := _words(scope, clause, target, step)):
            option = replace(target.option, step=replace(step, words=words))
            meant.append((_fit(clause, target, words), target._replace(option=option)))
    others = [t for t in scope.targets if not isinstance(t.option.step, Enter) and not t.answer]
    if not meant or settled(choose(scope, clause, others)):
        return None
    best = max(fit for fit, _ in meant)
    targets = [target for fit, target in meant if fit == best]
    return pick(targets, not any(t.option.risk for t in targets), "Where?")


def _fit(clause: Clause, target: Target, words: str) -> tuple[int, bool, bool]:
    """How well a line names one of several places to type: by words, verb or number."""
    label = words_of(target.option.label)
    named = sum(term.stem in label.stems for term in telling(clause.rest))
    dialed = ("phone" in target.kinds) == bool(re.search(r"\d{3}", words))
    return named, clause.verb in target.verbs, dialed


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
