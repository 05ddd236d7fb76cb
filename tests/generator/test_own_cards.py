"""A user's own cards: dealt with the rest, and told of by file and line when they are wrong."""

import re

import pytest

from solo.generator import dealer
from solo.generator.cases import generate
from solo.generator.deck import load_deck
from solo.library.files import bundled
from solo.library.oracle import load_oracle
from solo.problems import SoloError
from solo.workbench.check import check_file

FRAME = "The Second Alibi"
BARBER = (bundled("oracle") / "cards" / "people-1.md").read_text("utf-8").split("\n# ")[0]
MINE = BARBER.replace("Chico", "Quirino").replace("Navarro", "Zubiri").replace("lavender", "puce")


@pytest.fixture
def keep(home):
    def write(text, name="mine.md"):
        path = home / "oracle" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


def with_mine():
    return generate(1, [FRAME, "Quirino Zubiri"]).loaded


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


def test_an_own_card_is_dealt_and_is_no_table(keep):
    keep(MINE)
    hands = dealer.Dealer(load_deck()).shoe_up_to
    names = {card.name for last in (10, 20, 30) for hand in hands(last) for card in hand.cards}
    assert "Quirino Zubiri" in names
    oracle = load_oracle("mean-streets")
    assert oracle.problems == [] and not [key for key in oracle.tables if "quirino" in key]


def test_an_own_card_replaces_one_of_the_same_name(keep):
    keep(BARBER.replace("bay rum", "hair tonic"), "deep/down/barber.txt")
    assert "hair tonic" in generate(1, [FRAME, "Chico Navarro"]).loaded.sources.text


def test_a_table_with_a_cards_heading_is_still_a_table(keep):
    keep("# Setting: The Docks\n- Fog\n- Gulls\n\n# Secret: Of the night\n- Rain: heavy\n- None\n")
    assert {"setting-the-docks", "secret-of-the-night"} <= {*load_oracle("mean-streets").tables}
    assert load_deck().problems == []


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n  ", "\n\t"),
        lambda text: re.sub(r"(?m)^[a-z ]+:", lambda key: key[0].upper(), text),
        lambda text: "# My cards\n\nFor Sunday's game.\n\n#" + text,
        lambda text: re.sub(r"\n(?=[a-z])", "\n\n", text),
    ],
)
def test_a_card_as_it_is_really_typed_deals_the_same_case(keep, retype):
    keep(MINE)
    clean = with_mine().sources.text
    keep(retype(MINE))
    assert with_mine().sources.text == clean


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("haunt:", "huant:", 'no field "huant". Did you mean "haunt"?'),
        ("haunt: Zubiri's", "haunt: Upstairs, Zubiri's", 'cannot hold ","'),
        ("pronoun: he", "pronoun: it", "Use he or she."),
        ("{boss}'s barber", "{bos}'s barber", 'Did you mean "boss"?'),
        ("fast talking: 4", "fast talking: lots", "lots"),
        ("garment:", "A stray line.\ngarment:", "belongs to no field"),
        ("shrug: Quirino: It's", "shrug: {shrug} It's", "calls for itself"),
    ],
)
def test_a_bad_card_is_told_of_by_line_and_left_out_of_the_deal(keep, old, new, said):
    text = MINE.replace(old, new)
    path = keep(text)
    found = [p for p in check_file(path).problems if said in str(p)]
    assert [(p.file, p.line) for p in found] == [(str(path), line_of(text, new))]
    hands = dealer.Dealer(load_deck()).shoe_up_to
    mine = (h.seed for n in (10, 20, 30) for h in hands(n) for c in h.cards if c.file == str(path))
    loaded = generate(next(mine, 1)).loaded
    assert "Quirino" not in loaded.sources.text
    assert any(said in str(problem) for problem in loaded.oracle_problems)


def test_a_card_with_fields_missing_names_them(keep):
    (problem,) = check_file(keep("\n# Secret: Kites\ntruth: {short} flies kites\n")).problems
    assert problem.line == 2 and '"token:"' in problem.message and '"truth:"' not in problem.message


def test_a_frame_is_checked_as_the_case_that_it_deals(keep):
    text = (bundled("oracle") / "cards" / "frame-second-alibi.md").read_text("utf-8")
    text = text.replace("  clue: {night} at {errand}\n", "")
    problems = check_file(path := keep(text)).problems
    assert (str(path), line_of(text, "## Clue: {night} at")) in {p[:2] for p in problems}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("needs: a volcano", 'needs a frame or a setting that has "a volcano"'),
        (f"excludes: {FRAME}", "exclude each other"),
    ],
)
def test_cards_that_can_deal_no_case_say_why(keep, line, said):
    keep(f"{MINE}\n{line}\n")
    with pytest.raises(SoloError, match=said):
        with_mine()


def test_two_cards_with_one_name_are_never_dealt_together(keep):
    keep(MINE.replace("Zubiri", "Okada"))
    with pytest.raises(SoloError, match='both use the name "okada"'):
        generate(1, ["Quirino Okada", "Felix Okada"])


def test_the_search_has_a_cap(keep, monkeypatch):
    monkeypatch.setattr(dealer, "MOST_TRIES", 500)
    deck = load_deck()
    secrets = deck.of_kind("secret")
    few = {key: card for key, card in deck.cards.items() if card not in secrets[2:]}
    with pytest.raises(SoloError, match=r"too few secrets\. The search stopped after 500 tries"):
        dealer.Dealer(deck._replace(cards=few)).hand(1)


def test_a_frame_whose_suspects_hide_no_known_kind_of_thing_is_told_of_by_line(keep):
    frame = (bundled("oracle") / "cards" / "frame-old-file.md").read_text("utf-8")
    text = frame.replace("hiding: skeleton", "hiding: skeletons")
    (problem,) = check_file(keep(text)).problems
    assert problem.line == line_of(text, "hiding:") and "skeleton" in problem.fix
