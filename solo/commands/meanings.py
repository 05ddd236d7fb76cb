"""Every move that a line could mean just now, whether or not a menu lists it, with its words."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from solo.commands.filling import Given, given_by
from solo.commands.scope import Scope, meaning
from solo.commands.targets import SPEAKING, Target, gist_of, names_of
from solo.engine import actions as a
from solo.engine.evidence import reply_to
from solo.engine.inquiries import sentence_of
from solo.engine.offers import Filling
from solo.engine.showing import statements
from solo.present.options import Confirm, Option, Step
from solo.script.steps import Do, Prose, steps_in

_DEEDS = a.Choose | a.Go | a.Tactic | a.Errand | a.Retry | a.Accept | a.Begin | a.Wait


class Meaning(NamedTuple):
    """`gist` is what it says or leads to, and `hosts` are the people whom it is put to.

    An option's `sort` is deed, question or trip. The others are subject, statement, entry, answer
    and accusation. `given` is what the line has for an answer's blanks.
    """

    sort: str
    option: Option
    name: str
    other_names: tuple[str, ...] = ()
    gist: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    target: Target | None = None
    given: Given = Given([])


def meanings(scope: Scope, text: str) -> dict[Hashable, Meaning]:
    """By their keys. Subjects that get the same reply are one meaning."""
    found: dict[Hashable, Meaning] = {}
    for each in (*options_of(scope), *_talk(scope), *_answers(scope, text), *_accusation(scope)):
        first = found.setdefault(key := key_of(scope, each.option.step), each)
        if first is not each:
            found[key] = first._replace(
                other_names=(*first.other_names, each.name, *each.other_names)
            )
    return found


def key_of(scope: Scope, step: Step) -> Hashable:
    """The same for all steps that come to one move, whether or not their last slots are filled."""
    match step.action if isinstance(step, Confirm) else step:
        case a.Conclude(question):
            return a.Conclude(question)
        case a.Accuse():
            return a.Accuse()
        case a.Enter() as typed:
            return replace(typed, words="")
        case a.Show(who, entry) if entry:
            return a.Show(who, entry)
        case a.AskAbout(who, subject) if subject in scope.turn.notebook:
            return a.Show(who, subject)
        case a.AskAbout(who, subject) if subject:
            turn = scope.turn
            if reply := reply_to(turn, who, subject) or reply_to(turn, who, subject, again=True):
                return a.Choose(reply.id, who if reply in turn.person(who).choices else "")
    return step


def options_of(scope: Scope) -> Iterator[Meaning]:
    for t in scope.targets:
        step = t.option.step
        # Another way to make a roll, and a way to break in, are never guessed at.
        odd = "~" in t.option.id and not isinstance(step, a.Retry)
        odd = odd or (isinstance(step, a.Go) and step.breaking_in)
        blank = isinstance(step, a.Enter) or (isinstance(step, _DEEDS) and not odd)
        if blank and not t.answer:
            sort = "trip" if t.trip else "question" if t.kinds & SPEAKING else "deed"
            names = (*t.names, t.option.note if scope.turn.contest else "")
            gist = (*t.gist, *_outcome(scope, step))
            yield Meaning(sort, t.option, t.option.label, names, gist, t.hosts, t)


def _outcome(scope: Scope, step: Step) -> Iterator[str]:
    """The notes that an option gives, and how the scene opens that it leads to."""
    turn, episode = scope.turn, scope.turn.episode
    if isinstance(step, a.Choose):
        choices = (turn.person(step.who) if step.who else turn.scene).choices
        for each in (s for c in choices if c.id == step.choice for s in steps_in(c.body)):
            if isinstance(each, Do) and each.verb == "clue":
                entry = episode.entries[each.name]
                yield from (*entry.aka, *gist_of(turn, entry.body))
                yield from map(episode.name_of, episode.case.accounts.get(entry.id, ()))
            elif isinstance(each, Do) and each.verb == "go" and each.name in episode.scenes:
                scene = episode.scenes[each.name]
                yield from (scene.name, *islice(gist_of(turn, scene.body), 1))


def _talk(scope: Scope) -> Iterator[Meaning]:
    turn = scope.turn
    for action in (offer.action for offer in scope.offers):
        match action:
            case a.AskAbout(who):
                yield from _subjects(scope, who)
            case a.Press(who):
                for name, each in statements(turn, who).items():
                    option, claim = (
                        meaning(a.Press(who, each.id), f"Press: {each.label}"),
                        turn.episode.entries[name],
                    )
                    gist = tuple(gist_of(turn, claim.body))
                    yield Meaning("statement", option, each.label, claim.aka, gist, (who,))
            case a.Show(who):
                for (entry, name, aka), (*_, told) in zip(
                    scope.entries, scope.histories, strict=True
                ):
                    label = f"Show {turn.alias(who) or turn.name(who)}: {name}"
                    option = meaning(a.Show(who, entry.id), label)
                    others = (*aka, *names_of(reply_to(turn, who, entry.id)))
                    yield Meaning("entry", option, name, others, told, (who,))


def _subjects(scope: Scope, who: str) -> Iterator[Meaning]:
    turn = scope.turn
    names = {person.id: scope.people.names(person) for person in scope.people.known}
    for each in scope.subjects(who):
        reply = reply_to(turn, who, each.id) or reply_to(turn, who, each.id, again=True)
        if reply and each.id not in turn.notebook:
            option = meaning(a.AskAbout(who, each.id), f"Ask {turn.name(who)} about {each.label}")
            # One that costs time, rolls or gives something has to be asked for by name.
            free = not reply.minutes and all(isinstance(step, Prose) for step in reply.body)
            gist = tuple(gist_of(turn, reply.body)) if free else ()
            others = (*names_of(reply), *names.get(each.id, ()))
            yield Meaning("subject", option, each.label, others, gist, (who,))


def _answers(scope: Scope, text: str) -> Iterator[Meaning]:
    """One that is not ready counts too, so that a theory of it is known for one."""
    for question in scope.view.questions:
        sentence = sentence_of(scope.turn, question.id)
        filling = Filling(question.text, sentence.frame, ()) if sentence else None
        given = given_by(scope, filling, text) if filling else Given([])
        if given.whole or not question.answered:
            option = meaning(a.Conclude(question.id), f"Answer: {question.text}")
            name = f"{question.text} {' '.join(filling.frame.pieces) if filling else ''}"
            words = tuple(word.label for each in given.words for word in each)
            yield Meaning("answer", option, name, words, scope.evidence_for(question), given=given)


def _accusation(scope: Scope) -> Iterator[Meaning]:
    """Where something other than a person is to be named, its words may be all that is said."""
    offer = scope.offer(a.Accuse())
    if offer and (slot := offer.slot(offer.action)) and not scope.turn.episode.case.culprit:
        option, words = meaning(a.Accuse(), offer.label), [each.label for each in slot.candidates]
        words += [name for each in scope.turn.episode.questions.values() for name in each.aka]
        yield Meaning("accusation", option, f"{offer.label} {slot.prompt}", tuple(words))
