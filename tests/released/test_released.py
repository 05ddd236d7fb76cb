"""Files from each released version, which every later one must read as that version did.

A version's folder is recorded once, with that version, and is never rewritten:

saves/, scenarios/, heroes/, oracle/   the files
reruns/                                what `solo replay --plain` printed, with any commentary
resumed.json                           what `solo resume --json` first showed of each save
read.json                              what `solo heroes` and `solo tables` made of each file
"""

import json
import random
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.commands.controller import Controller
from solo.library.files import bundled
from solo.library.shows import load_show
from solo.session.session import Session
from solo.workbench.check import check_file

VERSIONS = [folder for folder in Path(__file__).parent.iterdir() if (folder / "saves").is_dir()]
SHIPPED = {
    "rerun-last-couple-standing": "c25aefb4d2585652",
    "rerun-party-line": "56e344b55de7db29",
    "rerun-pilot": "adaca402a6191506",
}
# These stop inside a contest whose options have changed since.
NEW_OPTIONS = {"mean-streets-contest", "against-a-stranger"}


def recorded(name):
    return [
        pytest.param(folder, key, value, id=f"{folder.name} {key}")
        for folder in VERSIONS
        for key, value in json.loads((folder / name).read_text("utf-8")).items()
    ]


def files(pattern):
    found = (path for folder in VERSIONS for path in sorted(folder.glob(pattern)))
    return [pytest.param(path, id=f"{path.parent.parent.name} {path.name}") for path in found]


def run(*words, typed=""):
    result = CliRunner().invoke(solo, [str(word) for word in words], typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def copy_of(folder, name, home):
    (home / "saves").mkdir(parents=True)
    source = (bundled("saves") if name in SHIPPED else folder / "saves") / f"{name}.json"
    return Path(shutil.copy(source, home / "saves" / "old.json"))


def rerun(path, was):
    return run("replay", path, "--plain", *(["--commentary"] if was["result"] else []))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_rerun_is_never_recorded_again(name):
    assert (
        sha256((bundled("saves") / f"{name}.json").read_bytes()).hexdigest()[:16] == SHIPPED[name]
    )


@pytest.mark.parametrize(("folder", "name", "was"), recorded("resumed.json"))
def test_a_save_replays_unchanged_and_opens_where_it_stopped(folder, name, was, home):
    path = copy_of(folder, name, home)
    before = path.read_bytes()
    assert rerun(path, was) == (folder / "reruns" / f"{name}.txt").read_text("utf-8")
    assert path.read_bytes() == before

    seen = json.loads(run("resume", path, "--json").splitlines()[0])
    options = [option["id"] for option in seen["options"]]
    if name in NEW_OPTIONS:
        assert options
        options = was["options"]
    assert was == {
        **{key: seen[key] for key in ("title", "act", "scene", "hero", "clock", "moves")},
        "prompt": seen["prompt"],
        "notes": seen["notes"],
        "options": options,
        "notebook": [entry["id"] for entry in seen["notebook"]],
        "broken": [entry["id"] for entry in seen["notebook"] if entry.get("broken_by")],
        "people": [
            [person["id"], person.get("mark", "")]
            for person in seen["people"]
            if "origin" not in person
        ],
        "result": seen["ending"] and seen["ending"]["result"],
    }


@pytest.mark.parametrize(("folder", "name", "was"), recorded("resumed.json"))
def test_a_save_plays_on_to_an_ending_and_keeps_its_past(folder, name, was, home):
    path, dice = copy_of(folder, name, home), random.Random(name)
    past = run("replay", path, "--plain")
    with Session.resume(path) as session:
        controller = Controller(session)
        if was["result"]:
            assert not controller.type("undo").error and not controller.view.ending
            past = run("replay", path, "--plain")
        for _ in range(1500):
            if controller.view.ending:
                break
            # Random play is slow to find the way out, so it takes one when it sees it.
            ids = [option.id for option in controller.menu.options + controller.menu.folded]
            way_out = [each for each in ids if each == "let-go" and not controller.menu.prompt]
            assert not controller.type(dice.choice(way_out or ids)).error
        assert controller.view.ending
    assert run("replay", path, "--plain").startswith(past)


@pytest.mark.parametrize("path", files("scenarios/*"))
def test_an_episode_loads_without_a_warning(path):
    assert not load_show(path).warnings


@pytest.mark.parametrize("path", files("oracle/*"))
def test_a_file_of_tables_or_events_has_no_error(path):
    assert not [problem for problem in check_file(path).problems if not problem.warning]


@pytest.mark.parametrize(("folder", "name", "was"), recorded("read.json"))
def test_a_hero_or_a_table_reads_as_it_did(folder, name, was):
    if name.startswith("heroes/"):
        (hero,) = json.loads(run("heroes", folder / name, "--json"))
        assert all(hero[key] == was[key] for key in ("name", "rules", "role"))
        # A later sheet may say more, but never less.
        shown = iter(run("heroes", folder / name).split())
        assert all(word in shown for word in was["sheet"])
    else:
        now = json.loads(run("tables", folder / name, "--json"))
        assert [{key: table[key] for key in was[0]} for table in now] == was
