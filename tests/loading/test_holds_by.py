import pytest

from facedown import ModError

GAME = """
tiles: [pairs: [[dog, Hund], [cat, Katze], [owl, Eule]]]
zones: {row: {shape: line, seen_by: all, holds: %s}}
turn: [flip: {count: 1}]
end: [{when: {at_least: [{tiles: {face: up}}, 3]}, winners: everybody}]
"""


def test_copies_by_a_trait_splits_pairs_with_two_faces(load):
    ruleset = load(GAME % "{copies: 1, by: art}")
    for seed in range(5):
        (row,) = ruleset.new_game(2, seed).view(None)["zones"]
        assert sorted(place["tile"]["art"] for place in row["places"]) == ["cat", "dog", "owl"]


@pytest.mark.parametrize(
    ("holds", "message"), [("{by: art}", "needs 'copies'"), ("{copies: 1, by: arts}", "'art'")]
)
def test_by_needs_copies_and_a_trait(load, holds, message):
    with pytest.raises(ModError, match=message):
        load(GAME % holds)


def test_a_trait_that_is_called_by_keeps_its_meaning(load):
    tiles = "[{name: A, traits: {by: art}}, {name: B, copies: 3, traits: {by: me}}]"
    game = GAME.replace(GAME.splitlines()[1], f"tiles: {tiles}") % "{by: art}"
    (row,) = load(game).new_game(2, 0).view(None)["zones"]
    assert [place["tile"]["name"] for place in row["places"]] == ["A"]
