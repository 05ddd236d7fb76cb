"""Entries, questions and the chart, drawn the same wherever the player thinks."""

from collections.abc import Iterator

from textual.content import Content

from solo.engine.chart import Placing
from solo.engine.events import Stake
from solo.engine.view import Entry, Question, View
from solo.tui.ink import BLANK, Lines, beside, fit, ink, titled, wrap
from solo.tui.prose import prose

STAKE_SIGNS = {None: ("◇", "$warning"), True: ("✓", "$success"), False: ("✗", "$error")}
_COLUMN, _WIDEST = 16, 30


def entry_lines(entry: Entry, view: View, about: str, width: int) -> Lines:
    names = {each.id: each.name for each in view.notebook}
    lines = titled(entry.name, about, width) + prose(entry.text, entry.blocks, width)
    if entry.broken_by:
        false = "Struck out" if entry.made_from else "Not true"
        lines += wrap((f"✗ {false}, because of: {names.get(entry.broken_by)}", "$error"), width)
    return lines


def stake_sign(stake: Stake) -> Content:
    return ink(STAKE_SIGNS[stake.won], " ")


def stake_lines(stake: Stake, width: int, brief: bool = False) -> Lines:
    due = (f" until {stake.due}" if stake.due else "", "$error")
    name = stake.name, "strike $muted" if stake.won is False else "" if brief else "bold"
    told = wrap(stake.text, width, "  ") if stake.text and not brief else []
    return [*wrap(ink(name, due), width, stake_sign(stake)), *told]


def question_sign(question: Question) -> Content:
    """That one is ready stays quiet until the story has said so."""
    if question.answered:
        return ink(("✓ ", "$success"))
    return ink(("! ", "bold $success") if question.announced else ("? ", "$secondary"))


def question_lines(question: Question, width: int) -> Lines:
    if question.answered:
        state = question.answer or "Answered.", "$success"
    elif question.ready:
        state = question.sentence or "Put two entries together to answer it.", "bold"
    else:
        state = "Your notebook does not hold enough to answer this yet.", "italic $muted"
    return [
        *titled(question.text, "", width),
        *wrap(state, width),
        *tried_lines(question, width),
    ]


def tried_lines(question: Question, width: int) -> Lines:
    # A true answer fails too, if it comes before the evidence.
    sign = ("Did not hold then: ", "$warning")
    tried = (wrap((said, "$muted"), width, sign) for said in reversed(question.tried))
    return [line for lines in tried for line in lines]


def chart_lines(view: View, width: int) -> Lines:
    """A column for each person, in as many bands as the width needs."""
    chart = view.chart
    if not chart.placings:
        return wrap(("Nobody has been placed anywhere yet.", "italic $muted"), width)
    suspects = {person.name for person in view.people if person.suspect}
    people = sorted(dict.fromkeys(p.who for p in chart.placings), key=lambda n: n not in suspects)
    margin = min(max(map(len, chart.times)), _COLUMN) + 1
    across = min(len(people), max(1, (width - margin) // _COLUMN))
    each = min(_WIDEST, (width - margin) // across)
    return [
        line
        for start in range(0, len(people), across)
        for line in (*_band(view, people[start : start + across], margin, each), BLANK)
    ]


def _band(view: View, people: list[str], margin: int, each: int) -> Iterator[Content]:
    def row(label: Lines, cells: list[Lines]) -> Iterator[Content]:
        height = max(map(len, (label, *cells)))
        edge = ink(("│", "$faint"))
        padded = ([edge + line for line in (*c, *[BLANK] * (height - len(c)))] for c in cells)
        for index, line in enumerate(beside(padded, each, gap=0)):
            yield fit(label[index] if index < len(label) else "", margin) + line

    rule = ink(("─" * margin + f"┼{'─' * (each - 1)}" * len(people), "$faint"))
    yield from row([], [wrap((name, "bold $accent"), each - 1) for name in people])
    for time in view.chart.times:
        then = [placing for placing in view.chart.placings if time in placing.times]
        cells = [
            [line for p in then if p.who == name for line in _placing(p, time, view, each - 1)]
            for name in people
        ]
        if any(cells):
            yield rule
            yield from row(wrap((time, "bold"), margin), cells)


def _placing(placing: Placing, time: str, view: View, width: int) -> Lines:
    sign = ("✗", "$error") if placing.broken else "↓" if time != placing.times[0] else "•"
    where = wrap((placing.where, "strike $muted" if placing.broken else ""), width, ink(sign, " "))
    if time != placing.times[0]:
        return where
    source = next(entry.name for entry in view.notebook if entry.id == placing.entry)
    if placing.by:
        source = "own word" if placing.by == placing.who else placing.by
    return [*where, fit((f"  {source}", "italic $muted"), width)]
