import pytest

from solo.workbench.check import check_episode, check_library
from tests.support import load
from tests.workbench.episodes import CASE, edited, found

END = "\n## Ending: End\nresult: solved\n"
SECOND_CUT = "## Cut: Two\nguilty: Bob\n"
SECOND_SLIP = "## Place: Attic\n- Rummage\n  clue: Slip\n"
FORK = """\
## Beat: Two doors
when: has Ink
- Left
  clue: Key
- Right
  Nothing.
"""
NEEDS_KEY = ("answered by: Alibi", "answered by: Key")


def story(text):
    return f"# Story\noracle: off\n\n{text}\n{END}"


FAULTS = {
    "unreachable scene": (
        edited(more="## Scene: Cellar\nDark."),
        ("error", "## Scene: Cellar", "never be reached"),
    ),
    "lead that waits on its own clue": (
        edited(more="## Place: Vault\nopens: has Key\nclue: Key\n"),
        ("error", "## Place: Vault", "never be reached"),
    ),
    "entry that nothing gives": (
        edited(more="## Clue: Button\nBrass."),
        ("error", "## Clue: Button", "never be had"),
    ),
    "entry missing from one cut": (
        edited(more=SECOND_CUT + "### Clue: Button\nBrass."),
        ("error", "### Clue: Button", 'In the cut "Two": The clue'),
    ),
    "claim that nothing breaks": (
        edited("broken by: Slip\n", ""),
        ("error", "## Claim: Alibi", "Nothing breaks"),
    ),
    "challenge that nothing meets": (
        edited("answered by: Alibi\n", ""),
        ("error", "## Challenge: What lie?", "cannot be proved"),
    ),
    "culprit never heard of": (
        edited("guilty: Ann", "guilty: Cy", more="## Suspect: Cy"),
        ("error", "## Suspect: Cy", "never hears of Cy"),
    ),
    "proof against an innocent": (
        edited(more="## Challenge: Why Bob?\nagainst: Bob\nanswered by: Ink"),
        ("error", "## Challenge: Whose hand?", "against Bob"),
    ),
    "culprit cleared": (
        edited("from: Ink, Slip", "from: Ink, Slip\nclears: Ann"),
        ("error", "## Deduction: Same pen", "clears the right answer"),
    ),
    "call that never comes": (
        edited("late: 1 hour", "late: never"),
        ("error", "# The Ledger", "no proof within 3 h"),
    ),
    "lead that costs too much": (
        edited("about: the money", "takes: 3 hours"),
        ("error", "# The Ledger", "no proof within 3 h"),
    ),
    "no reasoning": (
        edited("by: Same pen", "by: Slip", "answered by: Alibi", "answered by: Ink"),
        ("warning", "## Challenge: Whose hand?", "no deduction made"),
    ),
    "clue lost to the dice": (
        edited("late: 1 hour", "late: never"),
        ("warning", "## Clue: Slip", "late: never"),
    ),
    "clue lost to closing time": (
        edited("about: the money", "closes: 11:00 am"),
        ("warning", "## Clue: Slip", "once its lead closes"),
    ),
    "clue lost to a choice": (
        edited(*NEEDS_KEY, more=FORK),
        ("warning", "clue: Key", "wrong choice"),
    ),
    "filler": (
        edited(more="## Place: Park\n- Look\n  clue: Pigeons\n"),
        ("warning", "## Place: Park", "filler"),
    ),
    "cost that tells": (
        edited(more=SECOND_CUT + "### Place: Bank\ntakes: 20 minutes"),
        ("warning", "### Place: Bank", "cost of the lead"),
    ),
    "option that tells": (
        edited(
            "- Look at the desk", "- Glare\n  if: guilty Bob\n- Look at the desk", more=SECOND_CUT
        ),
        ("warning", "- Glare", "Only some cuts"),
    ),
    "challenge that tells": (
        edited(more=SECOND_CUT + "### Challenge: Why Bob?\nanswered by: Ink"),
        ("warning", "### Challenge: Why Bob?", "Only some cuts"),
    ),
    "person at no place": (
        edited(more="## Witness: Cy\n- Ask Cy\n  No."),
        ("warning", "## Witness: Cy", "never gets to choose"),
    ),
    "options spent": (
        story("## Scene: Door\n- Pick it\n  roll: stakeout\n  success: End\n  failure: No."),
        ("error", "## Scene: Door", "stop dead"),
    ),
    "way out spent on a second visit": (
        story(
            "## Scene: A\n- On\n  once: yes\n  go: B\n"
            "## Scene: B\n- Back\n  go: A\n- Out\n  go: End"
        ),
        ("error", "## Scene: A", "stop dead"),
    ),
    "loop with no move": (
        story(
            "## Scene: S\n- In\n  go: A\n- Out\n  go: End\n## Scene: A\ngo: B\n## Scene: B\ngo: A"
        ),
        ("error", "## Scene: A", "circle"),
    ),
    "loop on a condition": (
        story(
            "## Scene: S\n- In\n  set: x\n  go: A\n## Scene: A\nif: x\n  go: A\n- Out\n  go: End"
        ),
        ("error", "## Scene: S", "circle"),
    ),
    "trap": (
        story("## Scene: S\n- In\n  go: A\n- Out\n  go: End\n## Scene: A\n- Pace\n  go: A"),
        ("error", "## Scene: A", "No ending can be reached"),
    ),
    "no ending": ("# Story\n## Scene: A\n- Pace\n  go: A", ("error", "# Story", "never end")),
}

SOUND = {
    "the case": CASE,
    "two cuts": edited(more=SECOND_CUT),
    "no clock": edited("hours: 3\n", ""),
    "a second source for a clue never phoned": edited("1 hour", "never", more=SECOND_SLIP),
    "a second source past closing": edited("about: the money", "closes: 11:00", more=SECOND_SLIP),
    "a clue on both sides of a roll": edited("1 hour", "never", "He will call.", "clue: Slip"),
    "a clue on both sides of a fork": edited(
        *NEEDS_KEY, more=FORK.replace("Nothing.", "clue: Key")
    ),
    "a lead that only opens a lead": edited(
        "about: the money", "opens: has Card", more="## Place: Park\nclue: Card\n"
    ),
    "a lead that only clears": edited(
        more="## Place: Park\nclue: Bench\n## Deduction: Not Bob\nfrom: Bench, Ink\nclears: Bob"
    ),
    "a lead earned by one cut's clue": edited(
        "  clue: Ink",
        "  clue: Ink\n  if: guilty Bob\n    clue: Card",
        more=SECOND_CUT + "### Place: Attic\nopens: has Card\nclue: Slip",
    ),
    "evidence that must be shown": edited(
        *NEEDS_KEY, "## Suspect: Bob", "## Suspect: Bob\n- The ink\n  shown: Ink\n  clue: Key"
    ),
    "waivers": edited(
        "hours: 3",
        "hours: 3\nwaive: filler, single clue",
        "about: the money",
        "closes: 11:00 am",
        more="## Place: Park\nPigeons.",
    ),
    "a loop that the dice break": story("## Scene: A\nroll: coolness\nsuccess: End\nfailure: A"),
    "a dead end that a beat mends": story(
        "## Scene: A\n- Sit\n  set: x\n## Beat: B\nwhen: x\ngo: End"
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_at_its_line(name):
    text, (kind, line, words) = FAULTS[name]
    problems = found(text)
    assert any(p[:2] == (kind, line) and words in p[2] for p in problems), problems
    assert len(problems) <= 2, problems


@pytest.mark.parametrize("name", SOUND)
def test_no_false_alarm(name):
    assert found(SOUND[name]) == []


def test_faults_are_told_at_once_and_once_for_all_cuts():
    text = edited(more=f"## Scene: Cellar\n## Clue: Button\n## Place: Park\n{SECOND_CUT}")
    assert [line for _, line, _ in found(text)] == [
        "## Scene: Cellar",
        "## Clue: Button",
        "## Place: Park",
    ]


def test_it_says_what_it_proved_and_claims_nothing_of_a_broken_episode():
    sound = check_episode(load(CASE), "episode.md")
    assert "every roll failed" in sound.proved[-1] and "of 3 h" in sound.proved[-1]
    assert "random play" in sound.sampled[0]
    assert check_episode(load(FAULTS["call that never comes"][0]), "episode.md")[1:3] == ([], [])


def test_a_chain_deeper_than_the_stack_is_followed_to_its_end():
    scenes = "".join(f"## Scene: S{n}\n- On\n  go: S{n + 1}\n" for n in range(1200))
    problems = found(story(f"{scenes}## Scene: S1200\n- Out\n  go: End\n## Scene: Lost\ngo: End"))
    assert [line for _, line, _ in problems] == ["## Scene: Lost"]


def test_the_library_check_finds_a_users_bad_table_event_and_hero(home):
    assert check_library().problems == []
    files = {
        "oracle/hats.md": "## Table: Hats\n- {table: no such thing}\n",
        "oracle/odd.md": "## Event: Odd\nroll: knitting\n",
        "heroes/zed.md": "# Zed\ndriving: lots\n",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    assert {p.file for p in check_library().problems} == {str(home / name) for name in files}
