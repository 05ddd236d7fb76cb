"""The shipped deck, and the commands that deal from it."""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.engine.game import Game
from solo.generator.cases import case_of, generate
from solo.generator.dealer import SHOE, Dealer
from solo.generator.deck import load_deck
from solo.generator.history import remember, unseen_seed
from solo.generator.kinds import KINDS
from solo.generator.rows import Row, every_row
from solo.generator.slots import Filler, Seat
from solo.session.session import Session
from solo.text import slug
from solo.workbench.check import check_episode
from solo.workbench.games import play_out, player_for
from solo.workbench.playtest import is_proved, sentences_in
from solo.workbench.reachability import PROOF, graph_of

DECK = load_deck(with_own=False)
DEALER = Dealer(DECK)


def run(*args, lines=()):
    return CliRunner().invoke(solo, list(map(str, args)), "".join(f"{n}\n" for n in lines))


def test_the_deck_is_sound_and_large_enough_for_a_shoe():
    counts = Counter(card.kind for card in DECK.cards.values())
    assert DECK.problems == []
    assert counts >= Counter(frame=SHOE, setting=SHOE, trick=16, person=40, secret=40, skeleton=12)


@pytest.mark.parametrize(
    ("seed", "frame"), [*enumerate((f.name for f in DECK.of_kind("frame")), 1)]
)
def test_a_case_is_clean_can_be_proved_and_turns_on_a_secret(seed, frame):
    hand = DEALER.hand(seed, [DECK.named(frame)])
    loaded = case_of(hand).loaded
    assert check_episode(loaded, loaded.file).problems == []
    game = Game(loaded.show, loaded.cast(), seed)
    assert is_proved(game, play_out(game, player_for(game, "detective")).state)

    cuts, people = loaded.show.script.cuts.values(), hand.frame.words("people")
    assert len({cut.case.truth for cut in cuts}) == len(people)
    truths = (Filler(hand).filled([Row("{truth}", "", 0)], Seat(seat))[0] for seat in people)
    secrets = {("has", slug(truth.text)) for truth in truths}
    for cut in cuts:
        graph = graph_of(cut, loaded.show.rulebook)
        mistakes = {("has", name) for name, each in cut.case.deductions.items() if each.on_trust}
        assert PROOF not in graph.reach(lambda rule: rule.gives in secrets)
        assert PROOF in graph.reach(lambda rule, barred=mistakes: rule.gives in barred)
        assert {"stakeout", "interrogation", "chase"} <= {s.kind for s in cut.scenes.values()}
        assert len(cut.stakes) >= 3


def test_every_field_of_every_card_can_be_filled():
    hand = DEALER.hand(1, [DECK.named("The Second Alibi")])
    seat, other = hand.frame.words("people")[:2]
    for card in (card for card in DECK.cards.values() if not KINDS[card.kind].is_plot):
        filler = Filler(hand)
        rows = [row for wordings in card.fields.values() for each in wordings for row in each]
        assert all(row.text for row in filler.filled(rows, Seat(seat, other))), card.name


def test_no_long_sentence_is_on_two_cards():
    sentences = Counter()
    for card in DECK.cards.values():
        rows = [row for wordings in card.fields.values() for each in wordings for row in each]
        own = {s for row in every_row(rows) for s in sentences_in(row.text) if s.count(" ") > 7}
        sentences.update(own if not KINDS[card.kind].is_plot else ())
    assert [sentence for sentence, count in sentences.items() if count > 1] == []


@pytest.mark.parametrize("last", [0, 10, 20, 370, 2**63 - 8])
def test_a_shoe_repeats_no_card(last):
    hands = list(DEALER.shoe_up_to(last))
    cards = [card.id for hand in hands for card in hand.cards]
    assert len(hands) == SHOE and len(cards) == len({*cards})


def test_every_frame_comes_round_and_those_of_one_kit_are_kept_apart():
    shoes = [[hand.frame for hand in DEALER.shoe_up_to(last)] for last in range(SHOE, 90, SHOE)]
    assert {frame.id for shoe in shoes for frame in shoe} == {f.id for f in DECK.of_kind("frame")}
    for shoe in shoes:
        listed = [n for n, f in enumerate(shoe) if "routine:directory" in (u[0] for u in f.uses())]
        assert all(later - earlier > 1 for earlier, later in pairwise(listed))


def test_with_no_seed_the_player_gets_unseen_cards_and_then_the_oldest():
    hands = []
    for _ in range(len(DECK.of_kind("frame")) + 1):
        hands.append(DEALER.hand(unseen_seed(DEALER)))
        remember(hands[-1])
    cards = [card.id for hand in hands[:SHOE] for card in hand.cards]
    assert len(cards) == len({*cards})
    assert len({hand.frame.id for hand in hands[:-1]}) == len(hands) - 1
    assert hands[-1].frame not in [hand.frame for hand in hands[-3:-1]]


def test_a_case_that_was_asked_for_by_seed_counts_as_seen():
    remember(seen := DEALER.hand(30))
    fresh = DEALER.hand(unseen_seed(DEALER))
    assert not {card.id for card in seen.cards} & {card.id for card in fresh.cards}


def test_a_seed_gives_the_same_text_in_another_process():
    command = [sys.executable, "-m", "solo", "generate", "--seed", "7"]
    env = {**os.environ, "PYTHONHASHSEED": "99"}
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=True)
    assert printed.stdout == generate(7).loaded.sources.text


def test_the_written_file_is_the_case_that_is_played(tmp_path):
    path = tmp_path / "case.md"
    assert run("generate", "--seed", 3, "-o", path).exit_code == 0
    results = [
        run("play", how, "--seed", 3, "--json", lines=["1", "1"]) for how in (path, "--generate")
    ]
    written, dealt = ([json.loads(n)["text"] for n in r.stdout.splitlines()] for r in results)
    assert written == dealt and len(dealt) == 3
    path.write_text("Mine.", "utf-8")
    assert "already there" in run("generate", "-o", path).output
    assert path.read_text("utf-8") == "Mine."
    assert run("generate", "-o", path, "--force").exit_code == 0


def test_not_even_force_writes_a_case_over_a_save():
    loaded = generate(3).loaded
    session = Session.begin(loaded, loaded.cast())
    session.close()
    before = session.path.read_bytes()
    assert "is a saved game" in run("generate", "-o", session.path, "--force").output
    assert session.path.read_bytes() == before


def test_a_save_keeps_its_case_and_names_the_command_that_deals_it():
    loaded = generate(names=["the cats"]).loaded
    session = Session.begin(loaded, loaded.cast())
    session.close()
    resumed = Session.resume(session.path)
    resumed.close()
    assert resumed.game.episode.title == loaded.show.script.title
    assert resumed.game.deal.startswith("solo play --generate --card ")
    assert resumed.game.deal.endswith(f"--seed {loaded.seed}")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["play"], "Name an episode"),
        (["play", "pilot", "--generate"], "not both"),
        (["play", "--generate", "--watch"], "solo generate -o"),
        (["play", "pilot", "--card", "The cats"], "goes with --generate"),
        (["play", "--generate", "--hero", "nobody"], "nobody"),
        (["generate", "--card", "The cast"], 'Did you mean "The cats"?'),
        (["generate", "--card", "The Velvet Anchor", "--card", "Channel 38"], "no place for"),
    ],
)
def test_a_command_that_cannot_deal_says_why_and_uses_up_no_cards(args, said, home):
    result = run(*args)
    assert result.exit_code and said in result.output
    assert not (home / "dealt.txt").exists()


def test_open_city_hands_over_to_a_case_with_a_hidden_truth(home):
    args = ["play", "open-city", "--seed", 4, "--hero", "vane", "--series", "s", "--json"]
    lines = run(*args, lines=["take the other file", "clock", "go to the squad room"]).stdout
    free, dealt, _, room = map(json.loads, lines.splitlines())
    assert (free["title"], dealt["title"]) == ("Open City", generate(4).loaded.show.script.title)
    assert dealt["hero"] == free["hero"] and "Previously" in dealt["text"]
    assert "Call the next scene" in [option["label"] for option in room["options"]]
    assert [str(path) for path in (home / "saves").glob("*.json")] == [room["save"]]


def test_a_free_story_is_partial_to_a_program_and_never_solved():
    lines = ["hit the street", "wrap up the episode", "that's the story"]
    last = json.loads(run("play", "open-city", "--json", lines=lines).stdout.splitlines()[-1])
    assert (last["ending"]["result"], last["ending"]["told"]) == ("partial", True)
    assert json.loads(run("saves", "--json").stdout)[0]["result"] == "partial"
