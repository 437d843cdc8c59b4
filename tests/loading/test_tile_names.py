"""A tile's name, and the art and the moves that are made of it."""

from facedown.presenting.rulebook.book import rulebook_text


def test_a_name_keeps_its_line_breaks_but_its_art_and_moves_do_not(load):
    game = load(r"""
        extends: orchard-memo
        tiles: [{name: " to  go \n\n went\tgone\n", copies: 16}]
        turn: [name: {trait: name}]
    """)
    (tile,) = game.rules.kit.tiles
    assert (tile.name, tile.art) == ("to go\nwent gone", "to-go-went-gone")
    assert [*game.new_game(1, seed=1).legal_moves()] == ["name to-go-went-gone"]


def test_sentences_give_a_name_of_several_lines_in_one(load):
    game = load('extends: orchard-memo\ntiles: [{name: "go\\nwent", copies: 16}]')
    text = " ".join(rulebook_text(game, 80).split())
    assert "lots: go / went, basket" in text and "go / went \u00d716" in text
