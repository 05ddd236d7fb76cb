"""Puts a frame's sections together with those of its routines, as the text of an episode."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from msgspec.structs import replace

from solo.generator.cards import Card, Passage
from solo.generator.dealer import Hand
from solo.generator.rows import EACH, WIDTH, Row, fields, typed_out
from solo.generator.slots import Filler, Seat, fault, guilt
from solo.script.fields import GATHERED
from solo.text import capital, listed, slug


def script_of(hand: Hand) -> list[Row]:
    """A row for each line of the episode's file."""
    filler, frame = Filler(hand), hand.frame
    by_seat: dict[str, list[Passage]] = {seat: [] for seat in ("", *hand.seats)}
    for name, seats, _ in frame.uses():
        for seat in (
            s for each in seats or [""] for s in (filler.people if each == "people" else [each])
        ):
            by_seat[seat] += _sections(hand.routines[name], filler, Seat(seat))
    own = list(_sections(frame, filler, Seat()))
    stock = [section for sections in by_seat.values() for section in sections]
    stock += [section for card in hand.extras for section in _sections(card, filler, Seat())]
    # The file opens with the frame's own story, though its lines come last in a shared section.
    first = {_name(section) for section in own} - {_name(section) for section in stock}
    sections = sorted(_merged([*stock, *own]), key=lambda s: (_rank(s), _name(s) not in first))
    if not sections or _name(sections[0])[0] != "title":
        raise fault(Row("", frame.file, frame.line), 'This frame has no "## Title:" section.')
    title, *rest = sections
    title = replace(
        title, heading=replace(title.heading, text=title.heading.text.partition(":")[2])
    )
    return [*_typed(title, 1), *_credits(hand), *(row for each in rest for row in _typed(each, 2))]


def _sections(card: Card, filler: Filler, seat: Seat) -> Iterator[Passage]:
    return (new for section in card.sections for new in _repeated(section, filler, seat))


def _repeated(section: Passage, filler: Filler, seat: Seat) -> Iterator[Passage]:
    each = next((row for row in section.rows if row.key == EACH and not row.under), None)
    for one in filler.seats_in(each, seat) if each else [seat]:
        rows = [row for row in section.rows if row is not each]
        yield Passage(
            filler.filled([section.heading], one)[0],
            filler.filled([*(guilt(each, one, "only") if each else ()), *rows], one),
            tuple(new for part in section.parts for new in _repeated(part, filler, one)),
        )


def _name(section: Passage) -> tuple[str, str]:
    kind, _, name = map(slug, section.heading.text.partition(":"))
    return kind, "" if kind == "title" else name


def _rank(section: Passage) -> int:
    return {"title": 0, "cut": 2}.get(_name(section)[0], 1)


def _only(section: Passage) -> str:
    return next((slug(row.value) for row in section.rows if row.key == "only"), "")


def _merged(sections: Iterable[Passage]) -> list[Passage]:
    """A section adds to earlier ones of its name. With `only:`, it adds to the same version."""
    merged: list[Passage] = []
    places: dict[tuple[str, str], list[int]] = {}
    for new in sections:
        named = places.setdefault(_name(new), [])
        same = [n for n in named if _only(new) in ("", _only(merged[n]))]
        for n in same:
            parts = tuple(_merged([*merged[n].parts, *new.parts]))
            merged[n] = Passage(new.heading, _added(merged[n].rows, new.rows), parts)
        if not same:
            named.append(len(merged))
            merged.append(new)
    return merged


def _added(old: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Row, ...]:
    """A field replaces the same field, and an option adds to one with the same label."""
    rows = list(old)
    for row in new:
        places = (n for n, each in enumerate(old) if _identity(each) == _identity(row))
        if not _identity(row) or (n := next(places, None)) is None:
            rows.append(row)
        else:
            rows[n] = replace(row, under=_added(rows[n].under, row.under)) if row.is_option else row
    return tuple(sorted(rows, key=lambda row: (row.is_option, not _is_field(row))))


def _is_field(row: Row) -> bool:
    return row.key in fields() and not (row.key == "if" and row.under)


def _identity(row: Row) -> str:
    if row.is_option:
        return "- " + slug(row.text)
    return row.key if _is_field(row) and fields()[row.key].type not in GATHERED else ""


def _typed(section: Passage, level: int) -> Iterator[Row]:
    kind, colon, name = section.heading.text.strip().partition(": ")
    heading = f"{kind}{colon}{capital(name)}"
    yield replace(section.heading, text=f"{'#' * level} {heading}")
    yield from typed_out(section.rows)
    yield replace(section.heading, text="")
    for part in section.parts:
        yield from _typed(part, level + 1)


def _credits(hand: Hand) -> Iterator[Row]:
    cards = listed([f'"{card.name}"' for card in hand.cards if card.kind != "person"])
    note = (
        f"<!-- Spoilers from here on. Seed {hand.seed} dealt this case from the cards {cards}. Each"
        " suspect is guilty in some cut. To find the details that tell the cuts apart, search for"
        ' "guilty". -->'
    )
    for line in (*wrap(note, WIDTH, subsequent_indent=" " * 5), ""):
        yield Row(line, hand.frame.file, hand.frame.line)
