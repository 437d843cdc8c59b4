import re

import pytest

from facedown.presenting.rulebook import rulebook_lines
from tests.support import SHIPPED, ruleset

HOST = """
players: {min: 2, max: 3}
tiles: [{name: Owl, copies: 8, type: bird}, {name: Tit, copies: 8, type: bird},
        {name: Fox, copies: 8, type: beast}]
zones:
  den: {shape: line, size: 3, holds: {type: bird}, seen_by: all}
  hand: {shape: hand, per_side: true}
  deck: {shape: pile, holds: {type: bird}}
grid: {rows: 1, columns: 2}
stacks: 1
tracks: {purse: {per_side: true, min: -5, length: 9}, helper: {hidden: true}}
variables: {bid: {holds: number, per_side: true, lasts: game}}
turn: [flip, STEP]
end: [{when: {at_least: [turns, 4]}, winners: everybody}]
"""


def text_of(rules):
    return "\n".join(text for _, _, text in rulebook_lines(rules))


@pytest.mark.parametrize("name", SHIPPED)
def test_no_rulebook_stumbles(name):
    stumbles = (
        r"\b(\w+) \1\b(?<!\d)|count of (the|\u201c|your)|not so that|lay 0|\bin the in\b|\ba [aeio]"
    )
    assert not re.search(stumbles, text_of(ruleset(name)))


@pytest.mark.parametrize(
    ("name", "options", "phrases"),
    [
        ("go-fish", {}, ["passed over", "It starts with all 52 tiles", "Only its owner sees"]),
        ("cambio", {"limit": 20}, ["King of hearts = -1", "is at least 20", "or the round ends"]),
        ("cambio", {}, ["Deal 4", "The round ends the moment the last turns", "in their cards"]),
        ("ring-race", {"pictures": 5}, ["10 places in a loop", "2 tiles of each", "lay 5 more"]),
        ("ring-race", {}, ["its own pawn", "Turn every tile in the grid face down"]),
        ("picture-lotto", {"pictures": 2}, ["board: 2 places, in one row", "2 of each: Ball,"]),
        ("animal-trail", {}, ["no more turns in this round", "The next turn goes to"]),
    ],
)
def test_the_rulebook_follows_the_configuration(name, options, phrases):
    text = text_of(ruleset(name, **options))
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_deck_of_cards_is_listed_by_its_traits():
    text = text_of(ruleset("go-fish"))
    assert "suit (spades, hearts, diamonds, clubs)" in text and "of spades" not in text


def test_zones_take_their_tiles_before_the_grid_and_the_stacks(load):
    text = text_of(load(HOST.replace("STEP", "turn_down")))
    assert "It starts full of random tiles whose type is bird." in text
    assert "It starts with all the remaining tiles whose type is bird." in text
    assert "lay 2 more tiles" in text and "one face-down stack of 6." in text
    assert "goes no lower than -5 and ends at 9" in text and "helper" not in text
    assert "or the game ends. Each side has its own." in text


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        ("count: {number: {times: [{plus: [1, 2]}, 3]}, as: n}", "Work out (1 plus 2) times 3"),
        ("{if: {not: {at_least: [$bid, 2]}}, say: Low}", "If \u201cbid\u201d is not at least 2"),
        ("send: {top: {of: deck, count: 2}, to: hand}", "among the top 2 of the deck into your"),
        ("each_side: {of: next, do: [flip]}", "The next side does this:"),
        ("drop_out: next", "The next side is out, with no more turns in this game."),
        ("advance: {track: purse, by: {plus: [-1, 3]}}", "Add -1 plus 3 to your purse."),
        ("consult: {type: bird, among: deck, count: n}", "says how many tiles of type bird"),
        (
            "count: {number: {look_up: {key: $bid, table: {1: 5, 4: 6, else: 0}}}, as: n}",
            "5 (if \u201cbid\u201d is 1 to 3), 6 (if it is 4 or more) or 0 (otherwise)",
        ),
    ],
)
def test_the_sentence_of_a_step(load, step, sentence):
    assert sentence in text_of(load(HOST.replace("STEP", step)))


EITHER = "[{in: hand, type: bird}, {in: den, art: fox}]"
BRACKETED = "either (in your hand and of type bird) or (in the den and picturing fox)"


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (f"mark: {{cells: {EITHER}, as: x}}", f"The tiles {BRACKETED} now"),
        (f"pick: {{in: {EITHER}, as: x}}", BRACKETED),
        (f"{{if: {{has: {EITHER}}}, say: Yes}}", f"there is a tile {BRACKETED}"),
        ("send: {cells: [hand, den], to: deck}", "the tiles in your hand and in the den onto"),
        ("turn_up: {not: [type: bird, art: fox]}", "not (of type bird or picturing fox)"),
    ],
)
def test_alternatives_read_as_alternatives(load, step, sentence):
    assert sentence in text_of(load(HOST.replace("STEP", step)))


def test_places_that_must_both_apply_do_not_read_as_a_list_of_places(load):
    text = text_of(load(HOST.replace("STEP", "send: {hand: me, in: den, to: deck}")))
    assert "Put the tiles in " in text and " and in " not in text


@pytest.mark.parametrize(
    ("when", "winners", "sentence"),
    [
        ("has: hand", "achiever", "Each side that meets this condition wins."),
        ("has: hand", "others", "Each side that meets this condition loses, and all others win."),
        ("has: den", "achiever", "The side that is acting then wins."),
        ("has: den", "others", "The side that is acting then loses, and all others win."),
    ],
)
def test_an_ending_says_which_side_it_means(load, when, winners, sentence):
    source = HOST.replace("STEP", "turn_down").replace("at_least: [turns, 4]", when)
    assert sentence in text_of(load(source.replace("everybody", winners)))


@pytest.mark.parametrize(("trait", "value"), [("suit", "diamonds"), ("rank", "Ace")])
def test_a_zones_tiles_are_told_by_their_main_trait(load, trait, value):
    rules = load(f"""
        tiles: [standard-deck]
        zones: {{prizes: {{shape: pile, holds: {{{trait}: {value}}}}}}}
        turn: [flip]
        end: [{{when: {{at_least: [turns, 2]}}, winners: everybody}}]
    """)
    assert f"tiles whose {trait} is {value}." in text_of(rules)
