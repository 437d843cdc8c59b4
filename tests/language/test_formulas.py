"""Formulas and traits as keys mean what their words mean, and a slip is shown where it stands."""

import json
import pickle
import random
from contextlib import suppress

import pytest
import yaml
from jsonschema import Draft202012Validator

from facedown import ModError, RuleError
from facedown.engine.errors import Place
from facedown.language.forms import is_alike
from facedown.language.formula_terms import parse
from facedown.language.nodes import nodes_of, text_at
from facedown.language.reader import Reader
from facedown.loading import portable
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.loading.migrations.spellings import in_todays_words
from facedown.loading.ruleset import compiled_of, registry_of
from facedown.plugin import Measure, param
from facedown.presenting.rulebook.book import rulebook_text
from tests.support import ROOT, arranged, finished, plugin

GAME = """\
id: cards
options: {target: {default: 6}, mode: {choices: [turns, easy], default: turns}, spare: {}}
tiles:
  - {name: Ace, copies: 3, traits: {number: 1, suit: hearts, rank: ace, row: 1, count: 2}}
  - {name: Nine, copies: 3, traits: {number: 9, suit: spades, rank: 9, row: 2, face: plain}}
  - {name: Joker, copies: 3, traits: {number: 0.5}}
grid: {rows: 3, columns: 3}
zones: {hand: {shape: hand, per_side: true}, pile: {shape: pile, seen_by: all}}
tracks: {score: {per_side: true, start: 3}, moon: {}, high-tide: {start: 2}, rounds: {start: 7}}
dice: {die: [moon]}
turn:
  - roll: {as: rolled}
  - flip: {as: a}
  - flip: {as: b}
  - consult: {for: {art: ace}, quiet: true, count: n}
  - STEP
  - flip
end: [{when: turns >= 2, winners: everybody}]
"""
LINE = GAME.split("STEP")[0].count("\n") + 1
SCHEMA = Draft202012Validator(json.loads((ROOT / "schemas" / "mod.json").read_text()))
DEAL = ["ace", "nine", "joker"] * 3


def game(step):
    return GAME.replace("STEP", step)


def played(rules, first="a1", second="b1"):
    """Unless told otherwise, `$a` is an ace, `$b` a nine, and `$n` is 3."""
    return arranged(rules, ["roll", f"flip {first}", f"flip {second}"], zones={"grid": DEAL})


def holds(rules, *cells):
    return any(event["kind"] == "said" for event in played(rules, *cells).events(1))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads text as a kind of word, among the pieces of `GAME`."""
    path = tmp_path_factory.mktemp("mods") / "cards.yaml"
    path.write_text(game("say: hello"))
    rules = Library().load(str(path))
    reader = Reader(rules.rules.kit, [], [], registry_of(rules).vocabulary, {}, in_todays_words)
    reader.variables.update(rules.rules.variables)
    reader.in_scope.update(reader.variables)
    return lambda kind, node: getattr(reader, kind)(nodes_of(node, Place("test", 1, 1)), Place(""))


@pytest.mark.parametrize(
    ("kind", "formula", "words"),
    [
        ("measure", "(turns + 1) * 4", "times: [plus: [turns, 1], 4]"),
        ("measure", "1 + 2 * 3 + -4", "plus: [1, times: [2, 3], -4]"),
        ("measure", "9 - 2 - (3 - 1)", "minus: [9, 2, minus: [3, 1]]"),
        ("measure", "-score", "minus: [0, track: score]"),
        ("measure", "10-high-tide", "minus: [10, track: high-tide]"),
        ("measure", "$n / 2 % 3", "remainder: [divide: [$n, 2], 3]"),
        ("measure", "divide($n, 2, round = up)", "divide: {numbers: [$n, 2], round: up}"),
        ("measure", "highest(score, 2, $n)", "highest: [track: score, 2, $n]"),
        ("measure", "lowest(score, among = all)", "lowest: {numbers: [track: score], among: all}"),
        ("measure", "tiles(hand(next))", "tiles: {hand: next}"),
        ("measure", "tiles(hand, suit = hearts)", "tiles: {hand: , suit: hearts}"),
        ("measure", "cells(number > 2 or art = ace)", "cells: [number: {more_than: 2}, art: ace]"),
        ("measure", "total(hand.number)", "total: {trait: number, in: hand}"),
        ("measure", "total(number, hand)", "total: {trait: number, in: hand}"),
        ("measure", "pairs(hand.rank, size = 3)", "pairs: {in: hand, by: rank, size: 3}"),
        ("measure", {"total": {"trait": "number", "in": "hand", "face": "up"}},
         "total: {trait: number, in: {in: hand, face: up}}"),
        ("selector", "row($a, empty = false)", "{row: $a, empty: false}"),
        ("selector", "row(empty = false, $a)", "{row: $a, empty: false}"),
        ("selector", "row(face = up)", "row: {face: up}"),
        ("selector", "column($a, row($b))", "{column: $a, row: $b}"),
        ("selector", "within($a, 2, face = up)", "{within: {of: $a, steps: 2}, face: up}"),
        ("selector", "connected($a, face = up)", "connected: {of: $a, through: {face: up}}"),
        ("selector", "like($a, by = suit, face = up)", "{like: {cells: $a, by: suit}, face: up}"),
        ("selector", "top(pile, suit = hearts)", "{top: pile, suit: hearts}"),
        ("selector", "place(1, 2, face = up)", "{place: [1, 2], face: up}"),
        ("selector", "highest(hand.number, face = up)",
         "highest: {trait: number, in: {hand: , face: up}}"),
        ("selector", "pile(place = $n * 5)", "{pile: , place: $n * 5}"),
        ("selector", "hand(next, face = down)", "{hand: next, face: down}"),
        ("selector", "hand(paired)", "{hand: , paired: }"),
        ("measure", "pairs(hand)", "pairs: {in: hand}"),
        ("measure", "top(pile).rank", "trait_of: {trait: rank, in: {top: pile}}"),
        ("measure", "rounds + rounds()", "plus: [track: rounds, rounds]"),
        ("measure", "builtin.turns + builtin.tiles(hand)", "plus: [turns, tiles: hand]"),
        ("condition", "1 <= $n < 5", "[at_most: [1, $n], less_than: [$n, 5]]"),
        ("condition", "tiles(hand) == 0", "equal: [tiles: hand, 0]"),
        ("condition", "not has(pile) or same($a)", "any: [not: {has: pile}, same: $a]"),
        ("condition", "$rolled != moon", "not: {is: [$rolled, moon]}"),
        ("condition", "anyone(all, where = ($n > 3))", "anyone: {among: all, where: $n > 3}"),
        ("condition", "seen(pairs = 3)", "seen: {equal: [pairs, 3]}"),
        ("selector", {"rank": ["ace", 9]}, "trait: {name: rank, is: [ace, 9]}"),
        ("selector", {"number": "$n + 1"}, "valued: {trait: number, is: {plus: [$n, 1]}}"),
        ("selector", {"number": "score"}, "valued: {trait: number, is: {track: score}}"),
        ("selector", {"row": 2}, "trait: {name: row, is: 2}"),
        ("selector", {"face": "plain"}, "trait: {name: face, is: plain}"),
    ],
)  # fmt: skip
def test_it_compiles_to_the_same_words(read, kind, formula, words):
    assert is_alike(read(kind, formula), read(kind, yaml.safe_load(words)))


def test_a_word_keeps_its_key_where_a_trait_has_its_name(read, load):
    assert read("selector", {"row": "$a"}).word == "row"
    assert read("selector", {"face": "up"}).word == "face"
    assert read("measure", "rounds").word == "rounds"
    assert compiled_of(load(game("peek: {count: 2}"))).turn.lines[4].step.count == 2


TRUE = """\
$a.number + $b.number = 10 and $a.number < $b.number
$a.suit = hearts and hearts = $a.suit and $a.suit != $b.suit and $a.art = 'Ace'
$b.rank = 9 and $b.rank = $n * 3 and $a.rank != $n and $b.rank > 8
$target * 2 = 12 and 7-$target = 1 and $mode = turns and $mode != easy
cells(0 < number < 9) = 1 and has(pile) = false and same(suit, grid) != true
top(pile).number = 0 and top(pile).suit != top(pile).suit
highest(seen().number) = 9 and total(seen().number) = 10
cells(suit = $a.suit) = 1 and cells(number = $b.number) = 1 and cells(number >= 1) = 2
"""


@pytest.mark.parametrize("formula", TRUE.splitlines())
def test_it_holds_in_play_and_in_a_save(load, formula):
    text = game(f"if: {formula}\n    say: yes")
    SCHEMA.validate(yaml.safe_load(text))
    rules = load(text)
    assert holds(rules) and holds(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(rules)))))
    assert not holds(load(game(f"if: not ({formula})\n    say: yes")))
    assert "A turn" in rulebook_text(rules, 80)


def test_traits_as_keys_pick_only_tiles_that_are_seen(load):
    picks = {
        "suit: $a.suit, number: 1": 1,
        "art: [ace, nine]": 2,
        "type: [$a.type, joker]": 1,
        "rank: [ace, $n * 3]": 2,
        "number: {more_than: 1, at_most: $n * 3}": 1,
        "number: 0.5": 0,
    }
    tests = ", ".join(f"equal: [cells: {{{keys}}}, {count}]" for keys, count in picks.items())
    assert holds(load(game(f"{{if: [{tests}], say: yes}}")))


def test_a_trait_can_stand_for_a_name(load):
    looked_up = "equal: [look_up: {key: $b.suit, table: {spades: 5, else: 0}}, 5]"
    assert holds(load(game(f"{{if: {{{looked_up}}}, say: yes}}")))
    found = played(load(game("find: {is: $a.suit, trait: suit, then: [say: yes]}")))
    found.play("flip a2")
    assert any(event["kind"] == "said" for event in found.events(1))


def test_a_trait_of_several_tiles_must_be_shared(load):
    rules = load(game("{if: seen().number = 1, say: yes}"))
    assert holds(rules, "a1", "a2")
    with pytest.raises(RuleError, match="several that differ"):
        holds(rules)


def test_a_trait_of_an_unseen_tile_is_refused(load):
    with pytest.raises(ModError, match="cannot see"):
        load(game("{if: c3.number > 1, say: yes}"))


def test_a_trait_of_a_peeked_tile_stays_secret(load):
    rules = load(game("peek: {as: c}\n  - set: {led: $c.suit}\n  - say: It is $led"))
    peeked = played(rules)
    peeked.play("peek a2")
    assert "hearts" in json.dumps(peeked.view(0)["variables"])
    assert "led" not in peeked.view(1)["variables"]
    assert [e["text"] for e in peeked.events(1) if e["kind"] == "said"] == ["It is ?"]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("if: score + ‸tunrs > 1", "Did you mean 'turns'?"),
        ("if: 1 + ‸scroe > 1", "Did you mean 'score'?"),
        ("if: 'score + $target > ‸scroe'", "Did you mean 'score'?"),
        ('if: &a "score  > ‸scroe"', "Did you mean 'score'?"),
        ("if: >-  # score\n      score > 1 and\n      $target < ‸scroe", "Did you mean 'score'?"),
        ("if: score > 1\n      and $a.‸nubmer > 1", "Did you mean 'number'?"),
        ("if: ‸score-1 > 0", "A minus needs spaces, as in 'score - 1'."),
        ("if: ‸$n-1 > 0", "A minus needs spaces, as in '$n - 1'."),
        ("if: score > ‸target", "Did you mean '$target'?"),
        ("if: score > ‸$tagret", "Did you mean '$target'?"),
        ("if: tiles(hand, ‸pile) > 1", "write 'hand or pile'"),
        ("if: $a.rank > ‸ace", "Names have no order"),
        ("if: ‸floor(score / 2) > 1", "round = down"),
        ("if: ‸hand > 1", "write 'tiles(hand)'"),
        ("if: ‸min(1, 2) > 1", "Did you mean 'lowest'?"),
        ("if: has(‸hnad)", "Did you mean 'hand'?"),
        ("if: score ‸=> 1", "Did you mean '>='?"),
        ("if: score > 2 ‸turns", "is missing before 'turns'"),
        ("if: score ‸>", "Something is missing after '>'."),
        ("if: ‸(score > 1", "never closed"),
        ("if: score > 1‸,5", "Write a half as 0.5."),
        ("if: ‸score + 1", "is not true or false"),
        ("if: ‸$a", "as in 'has($a)'"),
        ("if: ‸$a = $b", "as in '$a.art'"),
        ("if: (score ‸> 1) + 1 > 0", "this needs a number"),
        ("if: $a.‸suit > 1", "no tile has one as its suit"),
        ("if: $rolled = ‸score", "can be a name or a number"),
        ("if: score ‸/ 0 > 1", "divides by 0"),
        ("if: {has: {‸siut: hearts}}", "Did you mean 'suit'?"),
        ("if: {has: {number: {‸atleast: 2}}}", "Did you mean 'at_least'?"),
        ("else: [advance: {track: score, by: ‸highest(1, 2, 3)}]\n    if: true", "in quotes"),
        (f"if: ‸{'1 + ' * 100}1 > 0", "A formula can have"),
        (f"if: ‸{'not ' * 21}true", "more than 20 levels"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_reported_at_its_column(load, written, message):
    text = game(f"{written}\n    say: yes")
    *above, before = text.split("‸")[0].split("\n")
    with pytest.raises(ModError) as caught:
        load(text.replace("‸", ""))
    [problem] = caught.value.problems
    assert message in problem.message
    assert problem.place[1:] == (len(above) + 1, len(before) + 1)


def test_check_doubts_a_value_that_no_tile_has(cli, write):
    output = cli("check", write(game("{if: $a.suit = haerts, say: yes}"))).output
    assert f"mod.yaml:{LINE}:20" in output and "Did you mean 'hearts'?" in output


def test_the_trace_shows_a_formula_as_it_is_written(cli, write):
    mod = write(game("{if: 0 < (score + $target) * 2 < 5, say: yes}"))
    output = cli("play --trace --seed 1 --players 1", mod, input="roll\nflip a1\nflip b1\n").output
    assert "(score + 6) * 2 < 5 -> no" in output and "score + 6 -> 9" in output


def test_options_in_fixed_numbers(load, write):
    def sized(rows):
        return game("say: ($target)").replace("rows: 3", f"rows: {rows}")

    rules = load(text := sized("1 + 12 / $target"))
    SCHEMA.validate(yaml.safe_load(text))
    assert rules.rules.kit.grid.size == 9
    assert Library().load("mod.yaml", Mix({"target": 12})).rules.kit.grid.size == 6
    assert load(sized("$spare + 5")).rules.kit.grid.size == 9
    assert compiled_of(load(sized("$spare + 5"))).unused_options == ["mode"]
    for rows, message in (("$target / 4", "not '1.5'"), ("turns + 1", "fixed before play")):
        with pytest.raises(ModError, match=message):
            load(sized(rows))


def test_a_face_that_looks_like_a_formula_keeps_its_text(load):
    rules = load(
        game("set: {result: $target + 1}").replace("Joker", "$target + $spare, art: joker")
    )
    assert rules.rules.kit.tiles[-1].name == "$target + $spare"
    assert played(rules).view(0)["variables"]["result"] == 7


def test_a_child_changes_a_formula_and_borrows_one_with_its_options(load, write):
    ability = "abilities: {ace: {offered: go, if: $mode = turns and $target > 5, do: [peek]}}\n"
    write(game("{id: go, advance: {track: score, by: $target + 1}}") + ability, "cards.yaml")
    child = load(
        "extends: cards\nabilities: {remove: ace}\nturn: {change: {go: {by: $target * $n}}}"
    )
    assert played(child).view(0)["sides"][0]["tracks"]["score"] == 21
    rules = load(
        "extends: classic-memory\nabilities: {ace: cards}\nturn: [{id: go, flip: }, turn_down]"
    )
    assert "use ace" in pickle.loads(pickle.dumps(rules)).new_game(2, 1).legal_moves()


class Plus(Measure):
    """Twice a number."""

    word = "plus"
    example = "plus: 2"

    number = param.number("The number.")

    def value(self, state, side):
        return 2 * self.number.value(state, side)


def test_a_plugins_word_is_called_but_takes_no_sign(load):
    rules = load(game("{if: plus(4) + 1 = 9, say: yes}"), own=plugin(measures=[Plus]))
    again = portable.rebuild(portable.export(rules), registry_of(rules), "a save")
    assert holds(rules) and holds(again)
    assert "own.plus(4) + 1" in json.dumps(portable.export(rules))
    finished(again.new_game(2, 1))


VALUES = "1 2.5 $n $a $rolled score turns hand pile moon 'x' true number suit a1 rivals"
WORDS = "tiles has total highest top same any pairs seen anyone look_up not is hand row"


def test_any_text_gives_a_word_or_a_located_error(read):
    values, words, signs = map(str.split, (VALUES, WORDS, "+ - * / % = != < >= and or"))
    noise = [*values, *words, *signs, *"(),.$'\"!#é\n", "1e9", "9" * 30]
    chance, good = random.Random(21), 0

    def grown(depth):
        shape = chance.randrange(6) if depth else 0
        if shape < 2:
            return [chance.choice(values)]
        if shape == 2:
            return [*grown(depth - 1), ".", chance.choice(["number", "suit", "rank"])]
        if shape == 3:
            return ["(", *grown(depth - 1), chance.choice(signs), *grown(depth - 1), ")"]
        more = [",", *grown(depth - 1)] * chance.randrange(2)
        return [chance.choice(words), "(", *grown(depth - 1), *more, ")"]

    for _ in range(2500):
        tokens = grown(3)
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(tokens) + 1)
            tokens[at : at + chance.randrange(2)] = [chance.choice(noise)]
        text = chance.choice([" ", " ", ""]).join(tokens)
        with suppress(ModError):
            parse(text_at(text, Place("test", 1, 1)))
        try:
            read(chance.choice(["measure", "condition", "selector", "name"]), text).describe()
            good += 1
        except ModError as error:
            assert all(1 <= each.place.column <= len(text) for each in error.problems), text
    assert good > 200
