"""A game as a shooting script: one page, with no scripts and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from solo.engine.events import Ending, Event
from solo.engine.previously import RECAP
from solo.markup.html import inline, marked_up, page
from solo.saves.export.story import Episode, cast_of, episodes_of, summing_up
from solo.saves.export.told import UNFINISHED, outcome
from solo.saves.tape import Tape
from solo.text import listed, sentence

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
{script}
</main>
"""
_NEW_SHEET = '</section>\n<section class="sheet">'


def write(tapes: Sequence[Tape], series: str) -> str:
    episodes = episodes_of(tapes, bool(series))
    title, finished = series or episodes[0].info.title, episodes[-1].ending
    updated = max(each.info.updated for each in episodes)
    cast = f"<h2>Cast</h2>\n{_rows(cast_of(episodes).items())}"
    scripts = (_script(each, n if series else 0) for n, each in enumerate(episodes, 1))
    body = _BODY.format(
        title=escape(title),
        hero=escape(listed([*dict.fromkeys(each.info.hero for each in episodes)])),
        stamp="As broadcast" if finished else "In production",
        draft="Final shooting script" if finished else "Revised draft",
        date=f"{updated:%B} {updated.day}, {updated.year}",
        lists=f"{_contents(episodes)}\n{cast}" if series else f"{cast}\n{_sets(episodes[0])}",
        script="\n".join(block for script in scripts for block in script),
    )
    style = files(__package__).joinpath("script.css").read_text(encoding="utf-8")
    return page(title, style, body)


def _contents(episodes: Sequence[Episode]) -> str:
    rows = (
        f'<div><dt>Episode {n}</dt><dd><a href="#episode-{n}">{escape(e.info.title)}</a></dd></div>'
        for n, e in enumerate(episodes, 1)
    )
    return "\n".join(["<h2>Contents</h2>", "<dl>", *rows, "</dl>"])


def _is_numbered(event: Event) -> bool:
    return event.kind == "scene" and event.tag != RECAP


def _sets(episode: Episode) -> str:
    sets: dict[str, list[str]] = {}
    for number, scene in enumerate(filter(_is_numbered, episode.events), 1):
        sets.setdefault(scene.title, []).append(str(number))
    return f"<h2>Scenes</h2>\n{_rows((title, ', '.join(each)) for title, each in sets.items())}"


def _script(episode: Episode, number: int) -> Iterator[str]:
    """`number` is the episode's place in its series, or 0."""
    yield '<section class="sheet">'
    if number:
        yield f'<h2 id="episode-{number}">Episode {number}: “{escape(episode.info.title)}”</h2>'
    yield _tag("p", "fade-in", "Fade in:")
    scenes, speaker = 0, ""
    for at, event in enumerate(episode.events):
        scenes += _is_numbered(event)
        if event.kind == "act":
            yield f"{_NEW_SHEET if at else ''}\n<h2>{escape(event.title)}</h2>"
        elif event.kind == "scene":
            slug = escape(" - ".join(filter(None, (event.title, event.text))))
            yield f'<h3 data-scene="{scenes if _is_numbered(event) else ""}">{slug}</h3>'
        elif event.kind == "speech":
            cue = f"{event.title} (cont'd)" if event.title == speaker else event.title
            yield _speech(cue, "", _words(event))
        else:
            yield _block(event, episode.info.hero)
        speaker = (
            event.title
            if event.kind == "speech"
            else speaker
            if event.kind in ("narration", "clue")
            else ""
        )
    yield _ending(episode.ending) if episode.ending else _tag("p", "fade-out", UNFINISHED)
    yield "</section>"


def _block(event: Event, hero: str) -> str:
    lead = escape(sentence(event.title))
    match event.kind:
        case "deduction":
            return _speech(f"{hero} (v.o.)", "", f"{lead} {_words(event)}".strip())
        case "inquiry":
            return _speech(f"{hero} (v.o.)", "", lead)
        case "question":
            return _speech("The oracle (v.o.)", event.title, escape(event.text))
        case "note":
            return _tag("p", "pencil", event.text)
        case "clue":
            return f'<div class="insert"><span>Insert - notebook</span>{lead} {_words(event)}</div>'
    return f'<div class="action">{_words(event)}</div>'


def _words(event: Event) -> str:
    if [block.form for block in event.blocks] == ["paragraph"]:
        return inline(event.blocks[0].rows[0][0])
    return marked_up(event.blocks) or escape(event.text)


def _speech(who: str, how: str, spoken: str) -> str:
    parts = [
        _tag("p", "cue", who),
        _tag("p", "how", f"({how})") if how else "",
        f'<div class="line">{spoken}</div>',
    ]
    return f'<div class="speech">{"".join(parts)}</div>'


def _ending(ending: Ending) -> str:
    return "\n".join(
        [
            _tag("p", "fade-out", "Fade out."),
            "<h2>The end</h2>",
            _tag("p", "stamp", outcome(ending)),
            *(_tag("p", "action", each) for each in summing_up(ending)),
        ]
    )


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    pairs = (f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in rows)
    return "\n".join(["<dl>", *pairs, "</dl>"])


def _tag(tag: str, kind: str, text: str) -> str:
    return f'<{tag} class="{kind}">{escape(text)}</{tag}>'
