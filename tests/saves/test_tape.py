from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from solo.commands.controller import Controller
from solo.saves.export import FORMATS, export
from solo.saves.places import rerun_paths
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.saves.games import ALLEY, TO_THE_END, saved

AWKWARD = [
    "<script>alert(1)</script> &amp; <b>co</b>",
    "*stars* _lines_ ~~gone~~ `code` [a](b) ![c](d) \\ | {title}",
    "``` fenced ````",
    "# 1. - heading #",
    "1. first",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def test_a_tape_shows_things_as_they_were_then():
    tape = Tape.open(saved(*TO_THE_END))
    assert (len(tape), tape.finished) == (5, True)
    assert tape.scenes[:2] == [(0, "The Alley"), (3, "The Office")]
    assert [len(tape.view(n).notebook) for n in (1, 0)] == [1, 0]


def test_the_commentary_waits_for_the_end():
    path = saved(*TO_THE_END[:3])
    assert not any(event.secret for event in Tape.open(path).events(3, commentary=True))
    tape = Tape.open(saved(*TO_THE_END))
    assert any(event.secret and event.throw for event in tape.events(3, commentary=True))
    assert not any(event.secret for event in tape.events(3))


@pytest.mark.parametrize("kind", FORMATS)
def test_an_unfinished_export_spoils_nothing(kind):
    path = saved("Look in the bin", episode=ALLEY + "\n## Cut: Lola did it\n")
    text = export([Tape.open(path)], kind)
    assert "A ticket stub." in text
    assert "To be continued" in text
    assert not [word for word in ("did it", "did-it", "Office", "blotter") if word in text]


@pytest.mark.parametrize("kind", FORMATS)
def test_players_text_stays_text(kind):
    text = export([Tape.open(saved(*TO_THE_END, notes=AWKWARD))], kind)
    page = Page(text if kind == "html" else MarkdownIt().enable("strikethrough").render(text))
    assert [note for note in AWKWARD if note not in page.text] == []
    assert not page.tags & {"script", "b", "a", "img", "s", "ol", "link"}
    assert not page.attributes & {"src", "href"}


@pytest.mark.parametrize("path", rerun_paths(), ids=lambda path: path.stem)
def test_a_shipped_rerun_replays_exports_and_can_be_taken_over(path):
    tape = Tape.open(path)
    assert tape.finished
    assert tape.info.rerun
    assert len(tape) == tape.info.moves + 1
    assert any(e.secret for n in range(len(tape)) for e in tape.events(n, commentary=True))
    assert all("the end" in export([tape], kind).lower() for kind in FORMATS)
    with Session.take_over(path, len(tape) // 2) as session:
        assert session.view.notebook == tape.view(len(tape) // 2).notebook
        session.play(Controller(session).menu.options[0].step)
    assert len(Tape.open(session.path)) == len(tape) // 2 + 2
