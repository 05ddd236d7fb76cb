import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo import __version__
from solo.cli.group import solo

AWKWARD = "[sic] [/ [@click=app.quit] {x} 20% Room #4"
ATTRIBUTES = "toughness: 3\nresourcefulness: 3\ndress sense: 3\ncoolness: 3\n"


def run(*args, lines=()):
    return CliRunner().invoke(solo, args, "".join(f"{line}\n" for line in lines))


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_answers_every_line_and_saves_every_move():
    result = run(
        "play", "pilot", "--seed", "1", "--json", lines=["clock", "xyzzy", "", "1", "quit"]
    )
    start, clock, unknown, blank, first, _ = objects(result)
    assert result.exit_code == 0
    assert [line["moves"] for line in (start, clock, unknown, blank, first)] == [0, 1, 1, 1, 2]
    assert start["error"] is None and start["ending"] is None and "Saw Nothing" in start["text"]
    assert unknown["error"] and unknown["options"] == clock["options"]
    (resumed,) = objects(run("resume", first["save"], "--json"))
    assert (resumed["moves"], resumed["options"]) == (2, first["options"])


def test_json_tells_the_ending():
    last = objects(run("play", "pilot", "--json", lines=["clock", "let-go", "1", "wait"]))[-1]
    assert last["ending"]["result"] == "failed" and last["options"] == [] and last["error"]


def test_plain_is_what_a_pipe_gets_and_shows_odds_before_and_dice_after():
    result = run("play", "pilot", "--seed", "1", lines=["1", "search"])
    assert result.exit_code == 0
    assert "Search the place (Eye for Detail" in result.stdout and "%; 15 min)" in result.stdout
    assert "Roll: " in result.stdout and "Secret" not in result.stdout
    assert "Saw Nothing" in run("resume").stdout


def test_replay_shows_what_play_showed():
    played = objects(run("play", "pilot", "--seed", "2", "--json", lines=["1", "1", "search"]))
    replay = run("replay", played[0]["save"]).stdout
    assert all(line["text"] in replay for line in played)
    assert "spoil" in run("replay", played[0]["save"], "--commentary").stderr


@pytest.mark.parametrize("front_end", ["--plain", "--json"])
def test_users_text_stays_text_and_no_escape_gets_through(tmp_path, front_end):
    episode, hero = tmp_path / "e.md", tmp_path / "h.md"
    episode.write_text(f"# T\n## Scene: A\nProse {AWKWARD} \x1b[2J {{hero}}\n- Go\n")
    hero.write_text(f"# Al {AWKWARD} {{time}}\x1b\n{ATTRIBUTES}")
    typed = [f"note Mine {AWKWARD} \x1b]0;x\x07"]
    shown = run("play", str(episode), "--hero", str(hero), front_end, lines=typed).stdout
    for text in (f"Prose {AWKWARD}", f"[2J Al {AWKWARD} {{time}}", f"Mine {AWKWARD}"):
        assert text in shown
    assert "\x1b" not in shown and "\\u001b" not in shown


def test_listings():
    episodes = json.loads(run("episodes", "--json").stdout)
    assert (episodes[0]["id"], episodes[0]["rules"], episodes[0]["case"]) == (
        "pilot",
        "mean-streets",
        True,
    )
    assert all(each["how_hard"] and each["how_long"] for each in episodes if each["case"])
    heroes = [h for h in json.loads(run("heroes", "--json").stdout) if h["rules"] == "mean-streets"]
    assert sorted(hero["points"] for hero in heroes) == [16, 22, 22, 33, 41, 44, 46]
    assert heroes[0]["name"] in run("heroes").stdout
    assert "Toughness" in run("heroes", heroes[0]["id"]).stdout
    assert run("--version").stdout == f"solo {__version__}\n"


def test_a_users_own_episode_is_listed_and_a_bad_file_hides_nothing(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "My Story.md").write_text("# Mine\n## Scene: A\nHello.\n- Go\n")
    (home / "scenarios" / "bad.md").write_bytes(b"# Caf\xe9")
    result = run("episodes")
    assert "my-story" in result.stdout and "bad.md:1" in result.stderr
    assert "Hello." in run("play", "my-story").stdout


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (("play", "pilto"), 'Did you mean "pilot"?'),
        (("play", "x" * 5000), "no episode"),
        (("play", "pilot", "--hero", "nobody"), "no hero"),
        (("resume", "nothing"), "nothing"),
    ],
    ids=["episode", "long", "hero", "save"],
)
def test_errors_go_to_standard_error(args, said):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (1, "") and said in result.stderr


def test_commands_that_draw_no_screen_do_not_import_one():
    command = [sys.executable, "-X", "importtime", "-m", "solo", "play", "pilot", "--plain"]
    done = subprocess.run(command, input=b"\xff\n", capture_output=True, check=True)
    assert b"solo.engine.loop" in done.stderr and b"textual" not in done.stderr


def test_a_save_with_one_byte_changed_is_listed_as_damaged_and_hides_no_other():
    good, bad = (objects(run("play", "pilot", "--json", lines=["1"]))[0]["save"] for _ in range(2))
    text = Path(bad).read_text()
    at = text.rindex('"packed"') + 30
    Path(bad).write_text(text[:at] + "AB"[text[at] == "A"] + text[at + 1 :])
    problems = {save["path"]: save["problem"] for save in json.loads(run("saves", "--json").stdout)}
    assert "damaged" in problems[bad] and not problems[good]
    assert objects(run("resume", "--json"))[0]["save"] == good


def test_an_export_never_overwrites_an_episode(tmp_path):
    mine = tmp_path / "mine.md"
    run("new", str(mine))
    text, save = mine.read_text(), objects(run("play", str(mine), "--json"))[0]["save"]
    assert run("export", save, "-o", str(mine)).exit_code == 1 and mine.read_text() == text
