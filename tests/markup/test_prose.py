"""An author's Markdown, from the episode to each place where it is read."""

import pytest

from solo.commands.controller import Controller
from solo.console.lines import story
from solo.library.heroes import find_hero
from solo.library.shows import show_from
from solo.saves.export import export
from solo.saves.tape import Tape
from solo.session.session import Session
from solo.tui.widgets.story import event_lines
from tests.support import Play

EPISODE = """\
# The Ledger

## Scene: The *Back* Room
It is *very* quiet, and **cold**, {hero}. The sign says 2 \\* 3.

> Come alone.
>
> Bring the money.

| Day | Paid |
|---|---|
| Monday | 40 |
| Friday | 900 |

On the desk:

- a pen
- a *blotter*

```
NO   REFUNDS
  - the management
```

- Leave *now*
"""
HERO = find_hero("frankie-dace").text.replace("Frankie Dace", "Sam *Star* Spade")


@pytest.fixture
def session():
    loaded = show_from(EPISODE, "ledger.md", "ledger")
    with Session.begin(loaded, loaded.cast(None), seed=1) as begun:
        yield begun


def test_plain_mode_drops_the_marks_and_keeps_the_shapes(session):
    lines = story(session.transcript).splitlines()
    assert "It is very quiet, and cold, " in lines[5] and lines[5].endswith("says 2 * 3.")
    for row in ("Come alone.", "Monday", "Friday", "a blotter", "NO   REFUNDS"):
        (line,) = (line for line in lines if row in line)
        assert len(line) < 30 and "*" not in line
    assert [option.label for option in Controller(session).menu.options] == ["Leave now"]
    assert session.view.scene == "The Back Room"


def test_the_screen_styles_emphasis_and_lines_up_a_table(session):
    lines = [line for event in session.transcript for line in event_lines(event, 60)]
    styled = {
        line.plain[span.start : span.end]: str(span.style) for line in lines for span in line.spans
    }
    assert "italic" in styled["very"] and "bold" in styled["cold"]
    day, monday = (
        next(line.plain for line in lines if word in line.plain) for word in ("Day", "Monday")
    )
    assert day.index("Paid") == monday.index("40")


@pytest.mark.parametrize(
    ("form", "wanted"),
    [
        ("html", ["<em>very</em>", "<strong>cold</strong>", "<blockquote", "<td>900</td>", "<pre"]),
        ("markdown", ["*very*", "**cold**", "> Come alone.", "| Friday | 900 |", "2 \\* 3"]),
        ("lonelog", ["very", "Come alone.", "Friday"]),
    ],
)
def test_exports_keep_the_markdown(session, form, wanted):
    text = export([Tape.open(session.path)], form)
    assert [each for each in wanted if each not in text] == []


def test_a_name_is_never_read_as_markdown():
    assert "Hello, Sam *Star* Spade." in Play("# T\n## Scene: A\nHello, {hero}.", HERO).story
