import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from tests.workbench.episodes import CASE, edited

TWO_CUTS = edited(
    "She was at home.",
    "if: guilty Bob\n    She yawns.\n  else:\n    She sweats.",
    more="## Cut: Two\nguilty: Bob",
)
DEAD_END = """\
# Door
## Scene: Door
The door is shut. The door is shut.
- Pick it
  roll: stakeout
  success: Out
  failure: Snap.
## Ending: Out
result: solved
## Scene: Attic
Nobody reads this.
"""


def run(*arguments, typed=None):
    return CliRunner().invoke(solo, list(map(str, arguments)), typed, catch_exceptions=False)


def report(*arguments):
    return json.loads(run("playtest", *arguments, "--json").stdout)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "my episode.md").write_text(text, "utf-8")
        return tmp_path / "my episode.md"

    return write


@pytest.mark.parametrize("flags", [(), ("--case",)])
def test_a_starter_is_clean_can_be_won_and_is_never_overwritten(tmp_path, flags):
    path = tmp_path / "new" / "mine.md"
    assert run("new", path, *flags).exit_code == 0
    assert ": clean." in run("check", path).stdout
    assert report(path, "--runs", 7)["results"]["solved"] >= 6
    path.write_text("my work")
    again = run("new", path)
    assert (again.exit_code, path.read_text()) == (1, "my work") and "already" in again.stderr
    assert "cannot be written" in run("new", path / "under.md").stderr


def test_check_shows_the_line_and_a_fix_and_fails_only_on_errors(file):
    path = file(CASE + "## Scene: [red]Cellar[/]\n")
    line, checked = CASE.count("\n") + 1, run("check", path)
    assert checked.exit_code == 1
    assert f"{path}:{line}: " in checked.stdout and '"go: [red]Cellar[/]"' in checked.stdout
    assert f"{line} | ## Scene: [red]Cellar[/]" in checked.stdout
    warned = run("check", file(CASE + "## Place: Park\n"))
    assert warned.exit_code == 0 and "1 warning" in warned.stdout
    assert "Proved:" in warned.stdout and "Not shown:" not in warned.stdout


def test_check_giveaways_of_a_file_that_does_not_load_and_goes_on(file, tmp_path):
    (tmp_path / "latin.md").write_bytes("# Café".encode("latin-1"))
    checked = run("check", tmp_path / "latin.md", file(edited("Ink, Slip", "Ink, Slipp")))
    assert "UTF-8" in checked.stdout and 'Did you mean "Slip"?' in checked.stdout
    assert checked.exit_code == 1


def test_check_alone_takes_the_users_episodes_and_heroes(home, monkeypatch):
    monkeypatch.setattr("solo.library.episodes.bundled", lambda folder: home / "none")
    for name, text in {"scenarios/mine.md": CASE, "heroes/zed.md": "# Zed\nagility: 9"}.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text, "utf-8")
    checked = run("check")
    assert "mine.md: clean." in checked.stdout and "zed.md:2" in checked.stdout
    assert checked.exit_code == 1


def test_a_seed_gives_one_report_for_any_number_of_jobs(file):
    path = file(TWO_CUTS)
    one, two, other = (
        report(path, "--bot", "random", "--runs", 45, "--jobs", jobs, "--seed", seed)
        | {"seconds": 0}
        for jobs, seed in ((1, 5), (2, 5), (1, 6))
    )
    assert json.dumps(one) == json.dumps(two) and one["moves"] != other["moves"]
    assert one["runs"] == sum(one["results"].values()) == 45 and len(one["heroes"]) > 1


def test_a_playtest_of_one_cut_and_hero_with_every_roll_failed(file):
    figures = report(file(TWO_CUTS), "--cut", "bob", "--hero", "dace", "--fail-rolls", "--runs", 4)
    assert (list(figures["cuts"]), list(figures["heroes"])) == (["Two"], ["dace"])
    assert [each["text"] for each in figures["unseen"]] == ["He tells."]
    assert figures["entries"]["Same pen"] == {"Two": 1}
    assert "Use One or Two" in run("playtest", file(TWO_CUTS), "--cut", "zzz").stderr


def test_a_stuck_game_is_counted_and_replays(file):
    figures = report(file(DEAD_END), "--bot", "random", "--runs", 20)
    game = figures["stuck_games"][0]
    assert 0 < figures["stuck"] == 20 - figures["results"]["solved"] and game["line"] == 2
    assert figures["repeats"]["The door is shut"] == 20 and figures["repeated"] > 0.1
    _, *command, _, moves = shlex.split(game["replay"])
    replayed = run(*command, typed=Path(moves).read_text("utf-8")).stdout
    assert "Snap." in replayed and "no way on" in replayed
    rigged = report(file(DEAD_END), "--fail-rolls", "--runs", 1)["stuck_games"][0]
    assert "Snap.\n\nStuck at line 2" in run(*shlex.split(rigged["replay"])[1:]).stdout


def test_the_charts_count_contests_and_suspensions(file):
    text = """\
# Rough
## Suspect: Al
## Chase: Alley
quarry: Al
justice: +8
caught: Out
escaped: Out
## Ending: Out
result: solved
"""
    charts = run("playtest", file(text), "--runs", 5, "--hero", "dace", "--fail-rolls").stdout
    assert re.search(r"Alley: escaped +█+·* +\d+%", charts)
    assert re.search(r"suspended +█+ 100%  5", charts)


def test_the_map_draws_scenes_and_trails(file):
    drawn = run("map", file(CASE)).stdout
    assert "Bank (place; 30 min)\n└─ Ask the teller + Slip" in drawn
    assert "└─ Same pen (deduction)\n   ├─ from Ink (clue: Office)\n   └─ and Slip" in drawn


def test_mermaid_keeps_text_as_text(file):
    text = edited("Look at the desk", 'Say "hi" <b>|`x`')
    chart = run("map", file(text), "--mermaid").stdout
    assert '-->|"Say #34;hi#34; #60;b#62;#124;#96;x#96;"|' in chart
    declared = set(re.findall(r"(?m)^  (n\d+)[^ \d]", chart))
    assert declared == set(re.findall(r"\bn\d+\b", chart)) and len(declared) == 9


def test_reading_a_cut_shows_its_prose_and_not_the_others(file):
    read = run("map", file(TWO_CUTS), "--read", "--cut", "Two").stdout
    assert "She yawns." in read and "She sweats." not in read
    assert "He tells." in read and "He will call." in read


HERO = "# Kit\ntoughness: 3\nresourcefulness: 3\ndress sense: 3\ncoolness: 3\n"


@pytest.mark.parametrize(
    ("text", "read_as", "fault", "said"),
    [
        (HERO, "a hero: Kit, Cop, 8 points", "drivng: 2", 'A sheet has no "drivng"'),
        (
            "# Hats\n- Felt\n- Straw\n",
            "a file of tables: Hats (2 rows)",
            "- {table: zz}",
            "missing",
        ),
        ("## Event: Rain\nIt rains.\n", "a file of events: Rain", "mood: damp", "not one of"),
    ],
)
def test_check_takes_a_file_for_what_it_is(file, text, read_as, fault, said):
    result = run("check", file(text))
    assert (result.exit_code, f"clean.\n  Read as {read_as}." in result.stdout) == (0, True)
    assert f"This looks like {read_as.partition(':')[0]}, not" in run("map", file(text)).output
    result = run("check", file(text + fault))
    assert (result.exit_code, said in result.stdout, "1 error." in result.stdout) == (1, True, True)


@pytest.mark.parametrize("text", ["# T\n## Scen: Bar\n- a\n- b", "# T\nhours: 3\n- a\n- b", ""])
def test_a_broken_episode_is_still_an_episode(file, text):
    result = run("check", file(text))
    assert (result.exit_code, "Read as" in result.stdout) == (1, False)


def test_playtest_says_when_check_has_errors(file):
    broken, sound = (run("playtest", file(t), "--runs", 1, "--json") for t in (DEAD_END, CASE))
    assert re.search(r'This episode has \d errors?, .* Run "solo check', broken.stderr)
    assert (json.loads(broken.stdout)["runs"], "solo check" in sound.stderr) == (1, False)


def test_check_lists_errors_warnings_and_notes_as_json(tmp_path):
    path = tmp_path / "case.md"
    more = "## Clue: Hat\nabout: Ann\n## Place: Park"
    path.write_text(edited("  clue: Ink", "  clue: Ink, Hat", more=more), "utf-8")
    result = CliRunner().invoke(solo, ["check", str(path), "--json"])
    rows = json.loads(result.stdout)
    assert (result.exit_code, [row["severity"] for row in rows]) == (0, ["warning", "note"])
    assert all(list(row) == ["file", "line", "severity", "message"] for row in rows)
    path.write_text(edited("late: 1 hour", "late: never"), "utf-8")
    result = CliRunner().invoke(solo, ["check", str(path), "--json"])
    [row] = json.loads(result.stdout)
    assert (result.exit_code, row["severity"], row["file"]) == (1, "error", str(path))
    assert path.read_text("utf-8").split("\n")[row["line"] - 1] == "late: never"
