"""Lines that a GM might well type, and that must never be taken for something else."""

import pytest

from solo.problems import FileProblems
from tests.support import Play, load


def errors(text):
    with pytest.raises(FileProblems) as refused:
        load(text)
    return [(p.line, f"{p.message} {p.fix}") for p in refused.value.problems if not p.warning]


@pytest.mark.parametrize(
    "line", ["count: heat +2;", "count: heat +1, fear +1", "count: heat = 2", "count: +2"]
)
def test_a_count_that_is_not_one_counter_and_its_change_is_an_error(line):
    ((number, said),) = errors(f"# T\n## Scene: A\nHot.\n{line}")
    assert number == 4 and "count: heat +1" in said


@pytest.mark.parametrize("flag", ["never", "always", "rookie", "running", "heat +1"])
def test_a_flag_cannot_take_a_name_that_means_something_else(flag):
    assert [number for number, _ in errors(f"# T\n## Scene: A\nHot.\nset: {flag}")] == [4]


def test_a_name_is_a_flag_or_a_counter_and_never_both():
    ((_, said),) = errors("# T\n## Scene: A\ncount: heat +2\nset: heat\n{count: heat}")
    assert "heat" in said and "counter" in said


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("{heor}", "{hero}"), ("{tabel: names}", "{table: names}"), ("{name: Rya}", "{name: Ray}")],
)
def test_a_misspelt_slot_gets_a_did_you_mean(typed, meant):
    (warning,) = load(f"# T\n## Cast: Ray\n## Scene: A\nHello, {typed}.").warnings
    assert warning.line == 4 and meant in warning.fix


def test_braces_that_resemble_no_slot_are_only_text():
    loaded = load("# T\n## Scene: A\nThe note says {unsigned}.")
    assert not loaded.warnings and "{unsigned}" in Play(loaded).story


@pytest.mark.parametrize("slip", ["Brass kye", "Bras key", "The brass key", "Brass keys"])
def test_a_misspelt_clue_gets_a_did_you_mean(slip):
    loaded = load(f"# T\n## Scene: A\nclue: {slip}\n## Clue: Brass key\nWarm.")
    notebook = [entry.name for entry in Play(loaded).view.notebook]
    assert notebook == ["Brass key"] or '"Brass key"' in loaded.warnings[0].fix


EVENING = "# T\nclock: 5:00 pm\nhours: 20\n## Place: Bar\ncloses: {}\nOpen."


def test_a_time_that_could_be_morning_or_evening_is_asked_about():
    ((number, said),) = errors(EVENING.format("7:00"))
    assert number == 5 and "7:00 pm" in said and "7:00 am" in said


@pytest.mark.parametrize(("typed", "shown"), [("7:00 pm", "7:00 pm"), ("19:00", "7:00 pm")])
def test_a_time_with_one_reading_is_taken(typed, shown):
    assert Play(EVENING.format(typed)).do("clock").view.leads[0].closes == shown


CUTS = "# T\nguilty: Ann\n## Place: A\nHere.\n## Suspect: Ann\n## Suspect: Bob\n## Cut: Other\n"


def culprits(text):
    return sorted(cut.case.culprit for cut in load(text).show.script.cuts.values())


def test_adding_a_cut_keeps_the_truth_under_the_title():
    assert culprits(CUTS + "guilty: Bob") == ["ann", "bob"]
    assert culprits(CUTS + "guilty: Ann") == ["ann"]


def test_a_confession_that_can_play_without_its_speaker_is_pointed_out():
    text = (
        "# T\n## Place: Yard\nwith: Ray\nclue: Alibi, Stub\n## Suspect: Ray\n## Clue: Stub\nTorn.\n"
        "## Claim: Alibi\n{}broken by: Stub\nbroken:\n  Ray: I was there.\n\nHe was home."
    )
    (warning,) = load(text.format("")).warnings
    assert "by: Ray" in warning.fix
    assert not load(text.format("by: Ray\n")).warnings


def test_what_obsidian_hides_stays_out_of_play():
    text = (
        "---\ntags: [case]\nhours: 2\n---\n# T\n## Scene: A\n"
        "A door. %%Ray did it%% It leads to [[Yard|the yard]]. ^a1b2\n\n![[map.png]]\n"
        "%%\n## Scene: Cut for length\n%%"
    )
    play = Play(text).do("clock")
    assert play.last[-1].text == "A door. It leads to the yard."
    assert play.view.clock.total == 120


def test_an_effect_after_a_sentence_that_ends_in_braces_is_still_an_effect():
    text = (
        "# T\n## Stake: Dry\n## Scene: A\nWater. {if after 1 hour: Deep. | Not deep.}\nwin: Dry\n"
    )
    assert Play(text + "go: End\n## Ending: End\nresult: solved").state.story.stakes == {
        "dry": True
    }
