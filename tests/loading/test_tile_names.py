"""A tile's name, and the art and the moves that are made of it."""


def test_a_name_keeps_its_line_breaks_but_its_art_and_moves_do_not(load):
    game = load(r"""
        extends: orchard-memo
        tiles: [{name: " to  go \n\n went\tgone\n", copies: 16}]
        turn: [name: {trait: name}]
    """)
    (tile,) = game.rules.kit.tiles
    assert (tile.name, tile.art) == ("to go\nwent gone", "to-go-went-gone")
    assert [*game.new_game(1, seed=1).legal_moves()] == ["name to-go-went-gone"]
