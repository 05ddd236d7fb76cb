import re
import unicodedata
from textwrap import dedent, fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.library.episodes import find_episode
from solo.library.shows import load_show, show_from
from solo.problems import FileProblems, SoloError
from tests.support import Play, load

STORY = dedent("""\
    # Café Noir
    oracle: off

    ## Witness: Zoë O'Neill
    ## Scene: Zoë's Café
    The lock is older than you are, and it has been picked by better people on worse nights.

    Zoë: Room #4 is empty. It has been since 22:30, and I have the dust to prove it.

    - Pick the lock
      roll: fast talking -1
      success: It gives, after a speech that would have moved a much larger lock to tears.
        clue: Zoë's key
        go: Collared
      failure: It stays shut.
        if: has Zoë's key
          Impossible.
        else:
          go: Gone

    ## Ending: Collared
    result: solved

    ## Ending: Gone
    result: failed
    """)


def wrapped(text):
    def wrap(line):
        indent = re.match(" *", line)[0]
        return fill(line, 40, subsequent_indent=indent) if len(line) > 70 else line

    return "\n".join(map(wrap, text.split("\n")))


def indented(unit):
    return lambda text: re.sub(r"(?m)^(  )+", lambda m: unit * (len(m[0]) // 2), text)


VARIANTS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "tabs": indented("\t"),
    "four spaces": indented("    "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "star bullets": lambda text: text.replace("\n- ", "\n* "),
    "curly quotes": lambda text: text.replace("has Zoë's", "has Zoë’s"),
    "capital keys": lambda text: re.sub(r"(?m)^ *(roll|go|if|else|success|result):", upper, text),
    "capital names": lambda text: text.replace("go: Collared", "go:  COLLARED"),
    "loose accents": lambda t: t.replace("has Zoë", unicodedata.normalize("NFD", "has Zoë")),
    "minus sign": lambda text: text.replace("-1", "– 1"),
    "wrapped": wrapped,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "comments": lambda text: text.replace("  roll:", "  <!-- a\n## b -->\n  roll:"),
}


def upper(match):
    return match[0].upper()


def both_ways(loaded):
    won, lost = (Play(loaded, rig=rig).do("do:pick-the-lock") for rig in ("pass", "fail"))
    return won.story, lost.do("accept").story


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_gms_save_it_gives_the_same_game(variant, tmp_path):
    path = tmp_path / "episode.md"
    path.write_bytes(VARIANTS[variant](STORY).encode())
    assert path.read_bytes() != STORY.encode()
    assert both_ways(load_show(path)) == both_ways(load(STORY))


def test_prose_is_kept_as_typed():
    speech = next(event for event in Play(STORY).events if event.kind == "speech")
    assert (speech.title, speech.text[:41]) == (
        "Zoë O'Neill",
        "Room #4 is empty. It has been since 22:30",
    )


def problems(text):
    with pytest.raises(FileProblems) as caught:
        load(text)
    return [(p.line, f"{p.message} {p.fix}") for p in caught.value.problems]


def test_every_problem_is_told_at_once_by_line():
    found = problems("""\
        # Broken
        clock: teatime

        ## Scene: The Alley
        - Run
          roll: runing
          sucess: You make it.
          go: The Aley
        - Hide
          if: hidden
          time: soon
        Stray prose.

        ## Secne: Elsewhere
        ## Scene: the alley
        ## Ending: Done
        """)
    expected = {
        2: "not a time of day",
        6: 'Did you mean "running"',
        7: 'Did you mean "success:"',
        8: 'Did you mean "The Alley"',
        10: "never set",
        11: "not a length of time",
        12: "not part of it",
        14: 'Did you mean "Scene"',
        15: "already used on line 4",
        16: "how things turned out",
    }
    assert [line for line, _ in found] == list(expected)
    for line, said in found:
        assert expected[line] in said


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("success: Yes.", 'no "roll:" above'),
        ("else:\n  No.", 'no "if:" just above'),
        ("if: seen A\nNot indented.", "Indent the lines"),
        ("if: (seen A\n  x", "never closed"),
        ("if: seen A and\n  x", "part missing"),
        ("if: __import__('os').system('x')\n  x", "makes no sense"),
        ("{table: nowhere}", "no table called"),
        ("outcome: won", "no outcome"),
        ("<!-- open", "never ends"),
        ("- One\n- one", "already on line"),
        ("if: " + "not " * 300 + "x\n  y", "limit of 200 words"),
        ("x" * 20_000, "over 10,000 characters"),
        ("".join(" " * n + "if: always\n" for n in range(40)), "20 levels"),
        ("word\n" * 500_000, "limit of 2,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_cause(lines, said):
    assert any(said in text for _, text in problems(f"# T\n## Scene: A\n{lines}"))


def test_unknown_rules_are_named_with_a_fix():
    assert problems("# T\nrules: mean street\n## Scene: A\nx")[0] == (
        2,
        '"mean street" is not one of the choices. Did you mean "mean-streets"?',
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_told_how_to_save(encoding, tmp_path):
    path = tmp_path / "episode.md"
    path.write_bytes(STORY.encode(encoding))
    with pytest.raises(FileProblems, match=r"episode.md:1: .*Save As.*UTF-8"):
        load_show(path)


def test_names_may_hold_commas_and_joining_words_in_any_script():
    game = Play("""\
        # T
        ## Scene: Начало
        clue: Salt, pepper and a knife
        clue: 雨
        if: has Salt, pepper and a knife and has 雨
          Both.
        ## Clue: Salt, pepper and a knife
        ## Deduction: Dinner
        from: Salt, pepper and a knife, 雨
        """)
    assert "Both." in game.story
    assert game.game.episode.case.deductions["dinner"].routes == (
        ("salt-pepper-and-a-knife", "雨"),
    )


def test_a_cut_lists_only_what_differs():
    text = """\
        # T
        ## Suspect: Ann
        ## Suspect: Bob
        ## Scene: Hall
        Common prose. {if guilty Ann: Perfume. | Cigars.}
        - Look
          Dust.
        - Listen
          Nothing.
        ## Cut: Hers
        guilty: Ann
        ## Cut: His
        guilty: Bob
        ### Scene: Hall
        - Look
          Mud.
        """
    hers, his = (Play(text, cut=cut).do("do:look") for cut in ("hers", "his"))
    assert "Common prose. Perfume." in hers.story and "Dust." in hers.text
    assert "Common prose. Cigars." in his.story and "Mud." in his.text
    assert hers.ids == his.ids and "do:listen" in his.ids


def test_an_episode_carries_its_own_table_and_hero():
    game = Play("""\
        # T
        ## Scene: Hall
        {hero} finds {table: finds}.
        ## Table: Finds
        - a kazoo
        ## Hero: Pat Okoro
        toughness: 4
        resourcefulness: 3
        dress sense: 3
        coolness: 3
        """)
    assert "Pat Okoro finds a kazoo." in game.story


LINES = find_episode("pilot").read_text(encoding="utf-8").split("\n")[:260]
JUNK = st.sampled_from(
    [*LINES[::7], "", "  ", "- ", "##", "## Cut: X", "### Cut: X", "if:", "else if: (", "{if x: {",
     "roll:", "from: ,", "takes: -5", "hours: 1e9", "## Table: t", "## Hero:", "closes: 99 days"]
)  # fmt: skip
EDITS = st.lists(st.tuples(st.integers(0, 259), st.integers(0, 40), JUNK), min_size=1, max_size=8)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(EDITS)
def test_a_mangled_episode_gives_problems_by_line_and_never_a_traceback(edits):
    lines = list(LINES)
    for index, keep, junk in edits:
        lines[index] = lines[index][:keep] + junk
    try:
        assert show_from("\n".join(lines), "mangled.md", "mangled").show.script.cuts
    except SoloError as error:
        assert re.match(r"mangled\.md:\d+: ", str(error))


def test_a_line_that_may_or_may_not_continue_a_field_is_pointed_out():
    loaded = load("# T\n## Place: A\nagain: Still here.\nFirst time.")
    assert "First time." in Play(loaded).story
    assert [(w.line, '"again:"' in w.message) for w in loaded.warnings] == [(4, True)]


def test_brackets_group_a_condition_and_may_stand_in_a_name():
    condition = "(seen B or seen A (day)) and not rogue"
    text = f"# T\n## Scene: A (day)\ngo: B\n## Scene: B\nif: {condition}\n  Yes."
    assert Play(text).story.endswith("Yes.")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("- Go\n  roll: running\n  fail: Nothing but reeds, all the way down.", '"failure:"'),
        ("goto: A", '"go:"'),
        ("Length: 3", "The keys here are"),
        ("Doc: He has been dead since Tuesday.", "## Cast: Doc"),
        ("1. Leave\n2. Stay", 'start it with "- "'),
        ("- Ask about it (10 minutes)", '"takes:"'),
        ("- Drink [if not drunk]", '"if:"'),
        ("clue: Dolores' alibi\n## Clue: Dolores's alibi", 'Did you mean "Dolores\'s alibi"'),
    ],
)
def test_a_likely_slip_that_would_reach_the_player_is_pointed_out(lines, said):
    (warning,) = load(f"# T\n## Scene: A\n{lines}").warnings
    assert said in warning.fix


def test_wrapped_prose_with_a_colon_and_an_escaped_line_draw_no_warning():
    loaded = load("# T\n## Scene: A\nShe wants three\nthings: a name, a date\n\n\\Time: none")
    assert not loaded.warnings and "three things: a name, a date\nTime: none" in Play(loaded).story


def test_a_line_between_success_and_failure_is_an_error():
    text = "# T\n## Scene: A\nroll: running\nsuccess: Yes.\nclue: Card\nfailure: No."
    assert [(line, "neither" in said) for line, said in problems(text)] == [(5, True)]


def test_numbered_options_are_options():
    assert Play("# T\n## Scene: A\n1. Ask\n   Well?\n2) Leave").ids == ["do:ask", "do:leave"]


def test_a_guessed_heading_is_one_error():
    text = "# T\n## Scene: A\ngo: Bar\n## Location: Bar\nset: drunk\nif: drunk\n  Hic."
    assert problems(text) == [(4, '"Location: Bar" is no kind of heading. Did you mean "Place"?')]


@pytest.mark.parametrize("hours", ["0", "-2"])
def test_a_clock_with_no_time_on_it_is_an_error(hours):
    assert problems(f"# T\nhours: {hours}\n## Scene: A\nx")[0][0] == 2
