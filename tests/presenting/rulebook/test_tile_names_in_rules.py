from facedown.presenting.rulebook.book import rulebook_text
from tests.presenting.test_tile_names import WORDS


def test_prompts_and_the_rulebook_call_an_art_by_its_tile_s_name(load):
    ruleset, prompts = load(WORDS), set()
    for seed in range(20):
        game = ruleset.new_game(1, seed)
        game.play("roll")
        prompts.add(game.view(0)["prompt"])
    assert {"Flip a tile to find \u201cder Hund\u201d", "Name der Hund or 3 + 4"} <= prompts
    assert "4 lots: der Hund, 3 + 4, basket and crow." in rulebook_text(ruleset, 100)
