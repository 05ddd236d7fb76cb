import pytest

from solo.commands.watch import WatchController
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
def controller(path):
    controller = WatchController(path, load_show(path), None, 1)
    controller.type("knock")
    controller.type("leave")
    return controller


def test_an_edit_reloads_and_replays_and_saves_nothing(controller, path, home):
    assert controller.poll() is None
    path.write_text(EPISODE.replace("- Knock", "- Shout\n- Knock").replace("Nobody", "A dog"))
    assert controller.poll().rewound
    assert (
        "A dog comes." in words_of(controller.session.transcript)
        and controller.view.scene == "Yard"
    )
    assert not (home / "saves").exists()


def test_the_replay_stops_at_a_move_that_no_longer_fits_and_takes_it_up_when_mended(
    controller, path
):
    path.write_text(EPISODE.replace("- Leave", "- Depart"))
    assert (
        "Move 2 no longer fits" in words_of(controller.poll().events)
        and controller.view.scene == "Hall"
    )
    path.write_text(EPISODE)
    controller.poll()
    assert controller.view.scene == "Yard"


@pytest.mark.parametrize("edit", [b"# T\n## Scene: A\ngo: Nowhere", b"\xff", None])
def test_a_broken_edit_shows_its_errors_once_and_keeps_the_game(controller, path, edit):
    path.write_bytes(edit) if edit else path.unlink()
    assert "draft.md" in words_of(controller.poll().events)
    assert controller.poll() is None and not controller.type("return").error


def test_a_gm_can_jump_force_give_and_peek_and_it_all_replays(controller, path):
    for line in ("/jump hall", "/force fail", "/give glove"):
        assert not controller.type(line).error
    assert "Down." in words_of(controller.type("climb").events)
    peek = words_of(controller.type("/peek").events)
    assert "knocked 1" in peek and "Running" in peek and "Truth: " in peek
    for cut, smell in (("hers", "Perfume"), ("his", "Cigars")):
        controller.type(f"/cut {cut}")
        told = words_of(controller.session.transcript)
        assert smell in told and "Down." in told and controller.view.notebook
    assert controller.type("/jump attic").error == "Name one: Hall or Yard."
    assert controller.type("/restart").rewound and not controller.session.moves
