import pytest

from solo.desk.watch import WatchDesk
from solo.library.shows import load_show
from tests.support import words_of

EPISODE = """\
# T
oracle: off
## Suspect: Ann
## Suspect: Bob
## Scene: Hall
A hall. {if guilty Ann: Perfume. | Cigars.}
- Knock
  set: knocked
  Nobody comes.
- Climb
  roll: running secret
  success: Up.
  failure: Down.
- Leave
  go: Yard
## Scene: Yard
A yard.
- Return
  go: Hall
## Clue: The glove
## Cut: Hers
guilty: Ann
## Cut: His
guilty: Bob
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "draft.md"
    path.write_text(EPISODE)
    return path


@pytest.fixture
def desk(path):
    desk = WatchDesk(path, load_show(path), None, 1)
    desk.type("knock")
    desk.type("leave")
    return desk


def test_an_edit_reloads_and_replays_and_saves_nothing(desk, path, home):
    assert desk.poll() is None
    path.write_text(EPISODE.replace("- Knock", "- Shout\n- Knock").replace("Nobody", "A dog"))
    assert desk.poll().rewound
    assert "A dog comes." in words_of(desk.session.transcript) and desk.view.scene == "Yard"
    assert not (home / "saves").exists()


def test_the_replay_stops_at_a_move_that_no_longer_fits_and_takes_it_up_when_mended(desk, path):
    path.write_text(EPISODE.replace("- Leave", "- Depart"))
    assert "Move 2 no longer fits" in words_of(desk.poll().events) and desk.view.scene == "Hall"
    path.write_text(EPISODE)
    desk.poll()
    assert desk.view.scene == "Yard"


@pytest.mark.parametrize("edit", [b"# T\n## Scene: A\ngo: Nowhere", b"\xff", None])
def test_a_broken_edit_shows_its_errors_once_and_keeps_the_game(desk, path, edit):
    path.write_bytes(edit) if edit else path.unlink()
    assert "draft.md" in words_of(desk.poll().events)
    assert desk.poll() is None and not desk.type("return").error


def test_a_gm_can_jump_force_give_and_peek_and_it_all_replays(desk, path):
    for line in ("/jump hall", "/force fail", "/give glove"):
        assert not desk.type(line).error
    assert "Down." in words_of(desk.type("climb").events)
    peek = words_of(desk.type("/peek").events)
    assert "knocked 1" in peek and "Running" in peek and "Truth: " in peek
    for cut, smell in (("hers", "Perfume"), ("his", "Cigars")):
        desk.type(f"/cut {cut}")
        told = words_of(desk.session.transcript)
        assert smell in told and "Down." in told and desk.view.notebook
    assert desk.type("/jump attic").error == "Name one: Hall or Yard."
    assert desk.type("/restart").rewound and not desk.session.moves
