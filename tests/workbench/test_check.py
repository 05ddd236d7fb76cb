import pytest

from solo.workbench.check import check_episode, check_library
from solo.workbench.search import budget
from tests.support import load
from tests.workbench.episodes import CASE, edited, found

END = "\n## Ending: End\nresult: solved\n"
SECOND_CUT = "## Cut: Two\nguilty: Bob\n### Deduction: Same pen\nabout: Bob\nclears: Ann\n"
STORY = "## Account: Story\nby: Bob\n- I was out.\n  name: Out\n  chart: the park, 1:00 pm\n"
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
COFFEE = ("- Look at the desk", "- Have a coffee\n  set: coffee\n- Look at the desk")
PARK = "## Place: Park\nclue: Key\n"
CY = "## Witness: Cy\n## Place: Park\nwith: Cy\nclue: Slip\ntakes: 2 hours"
BOB_LEAVES = "## Suspect: Bob\naway: has Slip\n- The slip\n  shown: Slip\n  clue: Key"
CHASE = "## Beat: He runs\nwhen: has Ink\ngo: Run\n## Chase: Run\nquarry: Bob\n"
FLOOD = "closed: flood\n## Event: Flood\nset: flood\n"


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
        edited("about: Ann\n", "", more="## Challenge: Why Bob?\nagainst: Bob\nanswered by: Ink"),
        ("error", "## Challenge: Whose hand?", "against Bob"),
    ),
    "culprit cleared": (
        edited("from: Ink, Slip", "from: Ink, Slip\nclears: Ann"),
        ("error", "## Deduction: Same pen", "clears the right answer"),
    ),
    "call that never comes": (
        edited("late: 1 hour", "late: never"),
        ("error", "late: never", "never phoned in"),
    ),
    "clue that needs its own deduction": (
        edited(
            "  clue: Ink",
            "  clue: Ink\n- Dig\n  if: has Lock\n  clue: Key",
            more="## Deduction: Lock\nfrom: Key, Ink",
        ),
        ("error", "- Dig", 'needs "Lock", which needs it in turn'),
    ),
    "closing time before the start": (
        edited("about: the money", "closes: 8:30 am"),
        ("warning", "closes: 8:30 am", "comes only after time is up"),
    ),
    "stake that is over before it can be won": (
        edited(
            "  clue: Ink",
            "  clue: Ink\n- Dig\n  if: has Slip\n  win: Cup",
            more="## Stake: Cup\nuntil: 9:10 am",
        ),
        ("error", "until: 9:10 am", "lost after 9:10 am"),
    ),
    "statement that is on the chart in one cut only": (
        edited(
            "  clue: Ink",
            "  clue: Ink\n  clue: Story",
            more=STORY + SECOND_CUT + "### Account: Story\n- I was out.\n  name: Out",
        ),
        ("warning", "- I was out.", 'The "chart:" line of'),
    ),
    "answer pasted from another cut": (
        edited(
            "from: Ink, Slip",
            "from: Ink, Slip\nask: Who?\nsays: [Ann] signed.",
            "## Suspect: Bob",
            "## Suspect: Bob\n## Witness: Cy",
            "with: Ann, Bob",
            "with: Ann, Bob, Cy",
            more=SECOND_CUT,
        ),
        ("warning", "says: [Ann] signed.", 'in the words that accuse them in "One"'),
    ),
    "call that never comes, in an episode too large to search whole": (
        edited(
            "late: 1 hour",
            "late: never",
            "- Look at the desk",
            "".join(f"- Count {n}\n  set: n{n}\n" for n in range(30)) + "- Look at the desk",
        ),
        ("error", "late: never", "never phoned in"),
    ),
    "proof that takes asking about another cut's entry": (
        edited(
            "  clue: Ink",
            "  if: guilty Ann\n    clue: Key",
            "## Suspect: Bob",
            "## Suspect: Bob\n- The key\n  asked: Key\n  clue: Ink",
            more="### Clue: Key\n" + SECOND_CUT,
        ),
        ("error", "## Challenge: Whose hand?", 'In the cut "Two": Nothing that can be had'),
    ),
    "lead that costs too much": (
        edited("about: the money", "takes: 3 hours"),
        ("error", "takes: 3 hours", "takes 3 h, and time is up at 12:00 pm"),
    ),
    "no reasoning": (
        edited("by: Same pen", "by: Slip", "answered by: Alibi", "answered by: Ink"),
        ("warning", "## Challenge: Whose hand?", "no deduction made"),
    ),
    "success that costs more": (
        edited("    clue: Slip", "    clue: Slip\n    time: 3 hours"),
        ("error", "time: 3 hours", "if the dice go the wrong way: time runs out"),
    ),
    "call that comes too late": (
        edited("late: 1 hour", "late: 170"),
        ("error", "late: 170", 'the call about "Slip" takes 2 h 50 min'),
    ),
    "coffee that closes a lead": (
        edited("about: the money", "closed: coffee", *COFFEE),
        ("error", "- Have a coffee", '"Bank" is closed (line'),
    ),
    "coffee that takes all day": (
        edited(COFFEE[0], COFFEE[1].replace("set: coffee", "time: 150")),
        ("warning", "- Have a coffee", "looks harmless, but loses the case: time runs out"),
    ),
    "coffee that ends the episode": (
        edited(COFFEE[0], COFFEE[1].replace("set: coffee", "go: End"), more=END),
        ("warning", "- Have a coffee", 'leads to the ending "End"'),
    ),
    "question asked too soon": (
        edited(*NEEDS_KEY, "- Ask Ann", "- Press Ann\n  if: has Slip\n    clue: Key\n- Ask Ann"),
        ("error", "- Press Ann", '"has Slip" does not hold then'),
    ),
    "lead that closes before it opens": (
        edited("about: the money", "opens: after 11:00 am\ncloses: 10:00 am"),
        ("error", "closes: 10:00 am", "opens at 11:00 am at the earliest, but closes at 10:00 am"),
    ),
    "two leads that close together": (
        edited(*NEEDS_KEY, "about: the money", "closes: 9:20 am", more=f"{PARK}closes: 9:20 am"),
        ("error", "closes: 9:20 am", "closes at 9:20 am, before the hero is done with it"),
    ),
    "counter that cannot get there": (
        edited(
            "about: the money", "opens: ink >= 3", "  clue: Ink", "  clue: Ink\n  count: ink +2"
        ),
        ("error", "opens: ink >= 3", "has to reach 3, but all that counts it up comes to 2"),
    ),
    "condition that rules itself out": (
        edited(*NEEDS_KEY, more=PARK + "opens: has Same pen and not has Ink\n"),
        ("error", "opens: has Same pen and not has Ink", "cannot hold"),
    ),
    "side road that rules itself out": (
        edited(more="## Beat: Lost\nwhen: has Slip and not seen Bank\nNews."),
        ("error", "when: has Slip and not seen Bank", 'The beat "Lost" can never be reached'),
    ),
    "witness who leaves too soon": (
        edited(*NEEDS_KEY, "## Suspect: Bob", BOB_LEAVES),
        ("error", "away: has Slip", "Bob is gone"),
    ),
    "warrant that cannot come in time": (
        edited("about: the money", "warrant: 9 hours"),
        ("error", "warrant: 9 hours", "the judge may throw out"),
    ),
    "suspects that nothing tells apart": (
        edited("by: Ann\n", "", "about: Ann\n", ""),
        ("error", "answered by: Same pen", "Nothing in the evidence tells Ann from Bob"),
    ),
    "evidence that points the wrong way": (
        edited("by: Ann\n", "by: Bob\n", "about: Ann\n", ""),
        ("error", "answered by: Same pen", "points at Bob more than at Ann"),
    ),
    "clue that a lost chase hides": (
        edited(*NEEDS_KEY, more=CHASE + "caught:\n  clue: Key\n## Clue: Key\nlate: never"),
        ("error", "late: never", '"Key" is never phoned in'),
    ),
    "chase that changes nothing": (
        edited(more=CHASE + "caught: Got him.\n  bonus: +1\nescaped: Gone.\n  time: 10"),
        ("warning", "## Chase: Run", "the same thing, whether it is won or lost"),
    ),
    "event that closes a lead": (
        edited("oracle: off\n", "", *NEEDS_KEY, more=f"{PARK}opens: has Slip\n{FLOOD}"),
        ("error", "closed: flood", '"Park" is closed'),
    ),
    "no time for a random event": (
        edited(
            "oracle: off\n", "", "late: 1 hour", "late: 2 hours", "about: the money", "takes: 40"
        ),
        ("warning", "late: 2 hours", "Not shown: that the case can always be proved when events"),
    ),
    "clue that only a contact finds": (
        edited(*NEEDS_KEY, more="## Clue: Key\nfavor: lab, Ink"),
        ("warning", "favor: lab, Ink", "a favor, which not every hero can ask"),
    ),
    "blank with two words when it is ready": (
        edited("from: Ink, Slip", "from: Ink, Slip\nask: Who?\nsays: It was [Ann].", more=CY),
        ("warning", "says: It was [Ann].", "may have met only 2 people by now"),
    ),
    "clue lost to a choice": (
        edited(*NEEDS_KEY, more=FORK),
        ("error", "- Right", "looks harmless, but loses the case"),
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
    "a note that names the culprit": edited(
        "by: Ann\n", "", "about: Ann\n", "", "One pen wrote both.", "Both are in Ann's hand."
    ),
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
    "a door that shuts with a warning": edited(
        "about: the money",
        "closed: coffee",
        COFFEE[0],
        COFFEE[1].replace("  set", "  risk: a lead\n  set"),
    ),
    "a closing time that can be met": edited("about: the money", "closes: 11:00 am"),
    "a counter that gets there": edited(
        "about: the money",
        "opens: ink >= 3",
        "  clue: Ink",
        "  clue: Ink\n  count: ink\n  once: no",
    ),
    "a chase whose clue is phoned in": edited(
        *NEEDS_KEY, more=CHASE + "caught:\n  clue: Key\n## Clue: Key\nlate: 30"
    ),
    "waivers": edited(
        "hours: 3",
        "hours: 3\nwaive: filler, single clue",
        "about: the money",
        "closed: coffee",
        *COFFEE,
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
    sound = check_episode(load(CASE), "episode.md").claims
    # Half an hour to the bank, an hour for the call, and a quarter back to Ann.
    assert "meet every challenge, with 1 h 15 min to spare" in sound.proved[1]
    assert len(sound.proved) == 4 and not any(sound[1:])
    broken = check_episode(load(FAULTS["call that never comes"][0]), "episode.md")
    assert not any(broken.claims)


def test_a_fault_comes_with_the_moves_and_the_dice_that_lead_to_it():
    [problem] = check_episode(load(FAULTS["success that costs more"][0]), "episode.md").problems
    assert problem.fix.endswith('go to Bank; "Ask the teller" (fast talking succeeds).')


def test_a_search_that_runs_out_of_moves_proves_nothing(monkeypatch):
    monkeypatch.setattr(budget, "A_CHECK", 700)
    findings = check_episode(load(CASE), "episode.md")
    assert not findings.claims.proved and findings.claims.not_shown
    assert all(p.warning and "ran out of moves" in p.message for p in findings.problems)


def test_it_is_proved_for_the_hero_who_is_named():
    text = edited("about: the money", "opens: not informer")
    assert check_episode(load(text), "episode.md").problems == []
    [problem, *_] = check_episode(load(text), "episode.md", "tuesday").problems
    assert '"not informer" cannot hold' in problem.message


def test_evidence_that_concerns_a_statement_is_listed_until_it_has_a_ruling():
    ticket = "## Clue: Ticket\nchart: Ann, the pier, 9:30 pm\n## Clue: Hat\nabout: Ann\n"
    alibi = "by: Ann\nchart: home, 9:00 pm to 11:00 pm\n"
    text = edited("by: Ann\n", alibi, "  clue: Ink", "  clue: Ink, Ticket, Hat", more=ticket)
    [note] = check_episode(load(text), "episode.md").notes
    assert '"Ticket" (somewhere else at that time) and "Hat" (about Ann)' in note.message
    ruled = edited("broken by: Slip", "broken by: Slip, Ticket\nnear: Hat\n  So?\n", text=text)
    assert check_episode(load(ruled), "episode.md").notes == []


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
