"""The GM's side of the case: answers to the questions, the trial, the stakes and every card."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from solo.case.model import Sentence
from solo.markup.read import unmarked
from solo.pack.binder import Binder
from solo.pack.conditions import in_words
from solo.pack.overview import missable_clues, proof_of
from solo.pack.passages import COUNT, Teller
from solo.pack.scenes import article, chapter, other_passages
from solo.pack.tags import noted, tag
from solo.script.fields import spoken
from solo.script.parts import Claim, Clue, Deduction, Entry, Statement
from solo.script.steps import Do, Prose, Step
from solo.text import listed, span
from solo.workbench.maps import Link


def answers(binder: Binder) -> str:
    return chapter("Questions and deductions", [*_deductions(binder), *_hunches(binder)])


def _deductions(binder: Binder) -> Iterator[str]:
    case = binder.case
    for inquiry in binder.inquiries:
        number = tag("span", binder.question_number(inquiry), "n")
        head = f"{number} {escape(case.inquiries[inquiry].text)}"
        parts = [p for p in binder.deductions if case.deductions[p.id].inquiry == inquiry]
        inside = (tag("p", tag("b", binder.ref(p)), "head") + _deduction(binder, p) for p in parts)
        yield article(head, "question", inside)
    for part in binder.deductions:
        if not case.deductions[part.id].inquiry:
            yield article(binder.ref(part), "deduction", [_deduction(binder, part)])


def _deduction(binder: Binder, part: Deduction) -> str:
    teller, logic = Teller(binder, part), binder.case.deductions[part.id]
    routes = (binder.refs(route) for route in binder.map.routes(part))
    wrong = "Accept it for now, and strike it out when what it rests on is disproved."
    lines = [
        noted("Mistaken.", wrong if part.id in binder.mistaken else ""),
        noted("Ask it aloud once", in_words(binder, part.raised) if part.raised else ""),
        noted("From:", "; <b>or</b> ".join(routes)),
        _answer(logic.sentence, part.says),
        noted("Rules out:", listed([binder.answer(name) for name in logic.clears])),
        teller.passage(part.body),
        *_near_answers(teller, part),
        *other_passages(teller, part),
    ]
    return "\n".join(lines)


def _near_answers(teller: Teller, part: Deduction) -> Iterator[str]:
    """Near misses that get the same reply share it."""
    for _, run in groupby(part.near, key=lambda reply: teller.passage(reply.body)):
        replies = list(run)
        tries = [f"“{escape(', '.join(reply.to))}”" for reply in replies]
        yield teller.under(f"If they say {listed(tries, 'or')}:", replies[0].body)


def _answer(sentence: Sentence | None, says: tuple[str, ...]) -> str:
    if not sentence:
        return ""
    readings = []
    for line in says:
        blanks = (map(str.strip, blank.split("|")) for blank in re.findall(r"\[(.*?)\]", line))
        filled = [tag("u", escape(" / ".join(map(unmarked, words)))) for words in blanks]
        pairs = zip(sentence.frame.pieces, [*filled, ""], strict=True)
        readings.append("".join(escape(piece) + words for piece, words in pairs))
    return noted("Answer:", " <b>Or:</b> ".join(readings))


def _hunches(binder: Binder) -> Iterator[str]:
    replies = []
    for hunch in binder.episode.hunches.values():
        routes = ([binder.map.entries.get(name) for name in route] for route in hunch.routes)
        whole = ([binder.badge(each) for each in route if each] for route in routes if all(route))
        if pairs := ", or ".join(map(" + ".join, whole)):
            replies.append(Teller(binder, hunch).under(f"{pairs}:", hunch.body))
    if replies:
        yield article("Pairings that prove nothing", "free replies", replies)


def trial(binder: Binder) -> str:
    title = "The accusation" if binder.case.questions else ""
    title = f"{title} and the stakes" if title and binder.episode.stakes else title or "The stakes"
    return chapter(title, [*_accusation(binder), *_stakes(binder)])


def _accusation(binder: Binder) -> Iterator[str]:
    for question in binder.episode.questions.values():
        teller = Teller(binder, question)
        right = noted("Answer:", escape(question.answer))
        inside = [right, teller.passage(question.body), *other_passages(teller, question)]
        yield article(escape(question.name), "to be named", inside)
    for challenge, part in zip(binder.case.challenges, binder.challenges, strict=True):
        teller = Teller(binder, part)
        against = listed([binder.answer(name) for name in challenge.against], "or")
        inside = [
            noted("Only if they name", against),
            teller.passage(part.body),
            _answer(challenge.sentence, part.says),
            noted("They must also hold:" if part.says else "Met by:", proof_of(binder, part.id)),
            *other_passages(teller, part),
        ]
        yield article(binder.ref(part), "challenge", inside)


def _stakes(binder: Binder) -> Iterator[str]:
    for stake in binder.episode.stakes.values():
        teller = Teller(binder, stake)
        known = "at the start" if stake.known is True else f"once {in_words(binder, stake.known)}"
        inside = [
            noted("Tell them", known if stake.known else ""),
            teller.passage(stake.body),
            noted("Won if", in_words(binder, stake.won_if) if stake.won_if else ""),
            noted("Lost if", in_words(binder, stake.lost_if) if stake.lost_if else ""),
            noted("Lost after", "" if stake.until is None else binder.moment(stake.until)),
            noted("If still open at the end:", stake.otherwise),
            teller.under("At the end, if won:", stake.won),
            teller.under("At the end, if lost:", stake.lost),
        ]
        yield article(escape(stake.name), "stake", inside)


def card_key(binder: Binder) -> str:
    missable = missable_clues(binder)
    cards = (
        article(binder.ref(card), _sort(binder, card), _card(binder, card, card.id in missable))
        for card in binder.cards
    )
    return chapter("What is on each card", cards, "key")


def _sort(binder: Binder, card: Entry) -> str:
    if card in binder.lies:
        return "false"
    return "item" if isinstance(card, Clue) and card.item else ""


def _card(binder: Binder, card: Entry, missable: bool) -> Iterator[str]:
    teller = Teller(binder, card)
    found = list(dict.fromkeys(_source(binder, link) for link in binder.map.sources(card)))
    if isinstance(card, Clue):
        for favor in card.favors:
            errand = f"{spoken(favor.service)}, on {binder.episode.name_of(favor.subject)}"
            found.append(f"a contact’s favor ({escape(errand)})")
        if missable and card.late is not None:
            found.append(f"a call {span(card.late)} after it is missed")
    yield tag("p", f"From {listed(found, 'or')}." if found else "", "note")
    yield teller.passage(card.body)
    if any(map(_varies, card.body)):
        yield tag("p", "Their card says only what holds at the start. Tell them the rest.", "terms")
    yield from _challenged(binder, teller, card)
    for name in binder.case.accounts.get(card.id, ()):
        statement = binder.episode.entries[name]
        verdict = "False." if statement in binder.lies else "Nothing breaks it."
        inside = [
            tag("p", f"{binder.ref(statement)} <b>{verdict}</b>", "head"),
            teller.under("If pressed:", statement.body),
            *_challenged(binder, teller, statement),
        ]
        yield tag("div", inside, "statement")


def _varies(step: Step) -> bool:
    if isinstance(step, Prose):
        return any(not isinstance(piece, str) or COUNT.search(piece) for piece in step.text)
    return not isinstance(step, Do)


def _source(binder: Binder, link: Link) -> str:
    if link.label == "broken":
        return f"disproving {binder.badge(link.start)}"
    pressed = isinstance(link.start, Statement)
    return f"pressing {binder.badge(link.start)}" if pressed else binder.ref(link.start)


def _challenged(binder: Binder, teller: Teller, entry: Entry) -> Iterator[str]:
    if isinstance(entry, Clue):
        yield teller.under("If it comes by a call:", entry.phoned)
    if isinstance(entry, Claim):
        if breakers := binder.refs(binder.map.answers(entry), "or"):
            shown = f", shown to {binder.person(entry.by)}" if entry.by else ""
            head = f"<b>Broken by</b> {breakers}{shown}"
            yield teller.under(f"{head}:", entry.broken) or tag("p", f"{head}.", "note")
        for reply in entry.near:
            if near := binder.entries(reply.to, "or"):
                yield teller.under(f"If they try {near}:", reply.body)
