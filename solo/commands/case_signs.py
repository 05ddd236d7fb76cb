"""The signs that come from how the case stands, and not from the words of a move."""

import re
from collections.abc import Iterator

from solo.commands.english import denies
from solo.commands.line import Line
from solo.commands.matching import words_of
from solo.commands.meanings import Meaning
from solo.commands.scoring import is_free
from solo.engine.actions import AskAbout, Conclude, Show
from solo.engine.evidence import Effect, effect_of

Some = Iterator[tuple[str, float]]

NO_WORD_OF_ITS_OWN, TELLS_AGAINST_THEM = "entry: no word of its own", "entry: it tells against them"
_SECOND_THOUGHTS = re.compile(r"(?i)\b(i was wrong|actually|after all|change my|really)\b|^wait\b")


def standing_of(line: Line, meaning: Meaning, own_word: bool) -> Some:
    """`own_word` is whether the line has a word for it that is no word of a statement's."""
    step = meaning.option.step
    if isinstance(step, Show):
        yield from _of_an_entry(line, step, own_word)
    elif isinstance(step, Conclude):
        yield from _of_an_answer(line, meaning, step)
    elif (target := meaning.target) and is_free(target):
        alike = [t for t in line.scope.targets if is_free(t) and t.hosts == target.hosts]
        yield "one of the free questions left", 1 / sum(not t.answer for t in alike)
    elif meaning.sort in ("subject", "statement"):
        cast = line.scope.turn.episode.cast
        somebody = isinstance(step, AskAbout) and step.subject in cast
        yield "subject: a person", somebody
        yield (
            "subject: a person, and more is asked",
            somebody and len(line.terms) > 2 + len(line.named),
        )
        asked = line.scope.turn.state.people.asked
        yield "asked before", f"{meaning.hosts[0]}/{''.join(getattr(step, 'picks', ()))}" in asked


def _of_an_entry(line: Line, shown: Show, own_word: bool) -> Some:
    scope = line.scope
    age, entry = next(
        (n, e) for n, e in enumerate(scope.view.notebook[::-1]) if e.id == shown.entry
    )
    effect = effect_of(scope.turn, shown.who, shown.entry)
    yield TELLS_AGAINST_THEM, effect in (Effect.BREAKS, Effect.MISPLACED)
    yield "entry: they have a reply", effect in (Effect.ANSWERED, Effect.HALF) and own_word
    yield "entry: new", 1 / (1 + age)
    yield "entry: somebody's account", entry.id in scope.turn.episode.case.accounts
    yield "entry: a conclusion", bool(entry.made_from)
    yield "entry: broken", bool(entry.broken_by)
    yield NO_WORD_OF_ITS_OWN, not own_word
    yield "entry: they have no story", not line.statements_of(shown.who).stems


def _of_an_answer(line: Line, meaning: Meaning, step: Conclude) -> Some:
    scope, given = line.scope, meaning.given
    question = next(each for each in scope.view.questions if each.id == step.question)
    yield "answer: not ready", not question.ready and not question.answered
    yield "answer: given already", question.answered and not _SECOND_THOUGHTS.search(line.typed)
    yield "answer: an opinion", line.is_opinion
    yield "answer: a denial of nothing", denies(line.text) and not any(given.words)
    yield "answer: just tried", scope.has_just(step)
    if given.words:
        said = [word.label.casefold().removeprefix("the ") for each in given.words for word in each]
        yield "answer: share of its blanks", given.worth / len(given.words)
        yield "answer: words for its blanks", given.worth
        yield "answer: every blank", given.whole
        yield "answer: no blank", not said
        evidence = words_of(*meaning.gist).stems
        backed = sum(words_of(word).telling <= evidence for word in said)
        yield "answer: its words are in its evidence", backed / max(1, len(said))
        changed = any(word not in question.answer.casefold() for word in said)
        yield "answer: another one", question.answered and changed and given.whole
