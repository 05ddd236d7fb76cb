"""A game as a shooting script: one page, with no scripts and nothing to fetch."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from solo.engine.events import Ending, Event
from solo.markup.html import inline, marked_up, page
from solo.saves.export.story import (
    UNFINISHED,
    finding,
    label_of,
    outcome,
    summing_up,
    whole,
)
from solo.saves.tape import Tape
from solo.text import sentence

_BODY = """\
<header class="sheet cover">
<p class="series">Mean Streets</p>
<h1>“{title}”</h1>
<p>starring</p>
<p class="star">{hero}</p>
<p class="stamp">{stamp}</p>
<p class="draft">{draft}<br>{date}</p>
</header>
<section class="sheet">
{lists}
</section>
<main>
<section class="sheet">
<p class="fade-in">Fade in:</p>
{script}
</section>
</main>
"""


def write(tapes: Sequence[Tape], title: str) -> str:
    style = files(__package__).joinpath("script.css").read_text(encoding="utf-8")
    return page(title or tapes[0].info.title, style, "".join(map(_episode, tapes)))


def _episode(tape: Tape) -> str:
    info, script, scenes = tape.info, [], 0
    for event in whole(tape):
        scenes += event.kind == "scene"
        script.append(_block(event, scenes, info.hero))
    if not tape.finished:
        script.append(_tag("p", "fade-out", UNFINISHED))
    return _BODY.format(
        title=escape(info.title),
        hero=escape(info.hero),
        stamp="As broadcast" if tape.finished else "In production",
        draft="Final shooting script" if tape.finished else "Revised draft",
        date=f"{info.updated:%B} {info.updated.day}, {info.updated.year}",
        lists=_lists(tape),
        script="\n".join(script),
    )


def _lists(tape: Tape) -> str:
    """The cast and the sets, as far as the player has met them."""
    cast = [(tape.info.hero, "our hero"), *((p.name, p.role) for p in tape.view(-1).people)]
    sets: dict[str, list[str]] = {}
    for number, (_, title) in enumerate(tape.scenes, 1):
        sets.setdefault(title, []).append(str(number))
    numbered = [(title, ", ".join(numbers)) for title, numbers in sets.items()]
    return f"<h2>Cast</h2>\n{_rows(cast)}\n<h2>Scenes</h2>\n{_rows(numbered)}"


def _block(event: Event, scene: int, hero: str) -> str:
    match event.kind:
        case "act":
            return f'</section>\n<section class="sheet">\n<h2>{escape(event.title)}</h2>'
        case "scene":
            slug = escape(" - ".join(filter(None, (event.title, event.text))))
            return f'<h3 data-scene="{scene}">{slug}</h3>'
        case "move":
            return f'<p class="move"><span>{escape(hero)}:</span> {escape(event.text)}</p>'
        case "narration" if event.blocks:
            return f'<div class="action">{marked_up(event.blocks)}</div>'
        case "narration":
            return _tag("p", "action", event.text)
        case "speech":
            return _speech(
                event.title,
                "",
                inline(event.blocks[0].rows[0][0]) if event.blocks else escape(event.text),
            )
        case "question":
            return _speech("The oracle (v.o.)", f"{event.title} - {event.tag}", escape(event.text))
        case "roll":
            return _tag("p", "dice", f"({event.throw})")
        case "note":
            return _tag("p", "pencil", event.text)
        case "clue" | "deduction" | "broken" | "struck" | "inquiry" | "stake":
            head = f"<span>Insert - {label_of(event)}</span>"
            if event.blocks:
                note = f"{escape(sentence(event.title))}{marked_up(event.blocks)}"
                return f'<div class="insert {event.kind}">{head}{note}</div>'
            return f'<p class="insert {event.kind}">{head}{escape(finding(event))}</p>'
        case "ending" if event.ending:
            return _ending(event.ending)
    label = f"{label_of(event)}: " if label_of(event) else ""
    return _tag("p", "direction", f"({label}{finding(event)})")


def _speech(who: str, how: str, spoken: str) -> str:
    parts = [
        _tag("p", "cue", who),
        _tag("p", "how", f"({how})") if how else "",
        f'<p class="line">{spoken}</p>',
    ]
    return f'<div class="speech">{"".join(parts)}</div>'


def _ending(ending: Ending) -> str:
    return "\n".join(
        [
            _tag("p", "fade-out", "Freeze frame."),
            _tag("p", "fade-out", "Fade out."),
            '<h2>The end</h2>\n</section>\n<section class="sheet">',
            f"<h2>{escape(ending.title)}</h2>",
            _tag("p", "stamp", outcome(ending)),
            *(_tag("p", "action", each) for each in summing_up(ending)),
            _rows(ending.figures),
        ]
    )


def _rows(rows: list[tuple[str, str]]) -> str:
    pairs = (f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in rows)
    return "\n".join(["<dl>", *pairs, "</dl>"])


def _tag(tag: str, kind: str, text: str) -> str:
    return f'<{tag} class="{kind}">{escape(text)}</{tag}>'
