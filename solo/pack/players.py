"""The players' pages. They say only what the game would, to a player who knows nothing yet."""

from collections.abc import Iterator
from html import escape

from solo.case.model import WHO, Sentence
from solo.engine.passages import note_of
from solo.markup.blocks import Block
from solo.pack.binder import Binder
from solo.pack.tags import boxes, laid_out, tag, titled
from solo.script.parts import Account, Part
from solo.script.slots import SUBJECTS

BLANK = "________"
# The longest gauge that is drawn as boxes to cross off.
MOST_BOXES = 30


def players_pages(binder: Binder) -> str:
    cards: list[str] = []
    handouts: list[str] = []
    for part in binder.cards:
        note = _note(binder, part)
        shaped = note[:-1] if isinstance(part, Account) else note
        is_document = any(block.form in ("table", "fixed", "quote") for block in shaped)
        card = _card(binder.number(part), part.name, _html(note))
        (handouts if is_document else cards).append(card)
    sheets = {"handouts": handouts, "cards": cards, "slips": list(_slips(binder))}
    return "\n".join([_hero(binder), *(tag("div", each, kind) for kind, each in sheets.items())])


def _note(binder: Binder, part: Part) -> list[Block]:
    slots = dict.fromkeys(("time", *SUBJECTS), BLANK)
    return note_of(binder.opening, part, accused="the accused", **slots)


def _html(note: list[Block]) -> str:
    return "".join(map(laid_out, note))


def _card(number: str, name: str, html: str) -> str:
    return tag("article", tag("h3", tag("span", number, "number") + escape(name)) + html, "card")


def _slips(binder: Binder) -> Iterator[str]:
    case = binder.case
    for name in binder.inquiries:
        inquiry = case.inquiries[name]
        blanks = _blanks(case.deductions[inquiry.deductions[0]].sentence, "which cards?")
        yield _card(binder.question_number(name), inquiry.text, blanks)
    for question in case.questions:
        if len(question.choices) == 1:
            continue
        if question.id == WHO:
            # The suspects are not listed, since the players may not have heard of them all.
            yield _card("", question.text, _blanks(None, "person"))
        else:
            choices = (tag("p", f"{boxes(1)} {escape(c)}") for c in question.choices.values())
            yield _card("", question.text, "".join(choices))
    for challenge, part in zip(case.challenges, binder.challenges, strict=True):
        inside = _html(_note(binder, part)) + _blanks(challenge.sentence, "your evidence")
        yield _card(binder.number(part), part.name, inside)


def _blanks(sentence: Sentence | None, otherwise: str) -> str:
    if not sentence:
        return tag("p", tag("span", tag("small", otherwise), "blank long"), "sentence")
    offered = " / ".join(sorted(word.label for word in sentence.frame.choices))
    hints = [offered if kind == "choice" else kind for kind in sentence.frame.kinds]
    blanks = [tag("span", tag("small", hint), "blank") for hint in hints]
    pairs = zip(sentence.frame.pieces, [*blanks, ""], strict=True)
    return tag("p", "".join(escape(piece) + blank for piece, blank in pairs), "sentence")


def _hero(binder: Binder) -> str:
    hero, book = binder.game.hero, binder.game.rulebook
    parts = [
        titled("h4", part.title, (_row(name, escape(value)) for name, value in part.rows))
        for part in (*book.sheet_parts(hero.sheet), *hero.own_parts)
    ]
    gauges = []
    for gauge in book.condition(binder.opening):
        reading = f"{gauge.value} of {gauge.most}" if gauge.most else ""
        marks = boxes(gauge.most) if gauge.most <= MOST_BOXES else BLANK
        gauges.append(_row(gauge.label, " ".join((reading, marks, escape(gauge.note)))))
    inside = [
        tag("h2", escape(hero.name) + tag("span", escape(hero.role), "kind")),
        tag("p", escape(hero.blurb), "said"),
        tag("div", [*parts, titled("h4", "In play", gauges)], "columns"),
    ]
    return tag("article", inside, "card hero")


def _row(name: str, html: str) -> str:
    return tag("p", f"{tag('b', escape(name))} {tag('span', html)}", "row")
