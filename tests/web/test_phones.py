"""What must be pressed is in view on a phone, upright or on its side, whatever the game."""

from pathlib import Path

import pytest

from tests.web.crowds import FAULTS, GAMES, OPEN_A_SCENE, PHONES, SHOW, states_of
from tests.web.tables import bounds_of, new_table, play

MODS = Path(__file__).with_name("mods")
WORDS = "[Schmetterling, butterfly], [Geschwindigkeit, speed], [der kleine Hund, the little dog]"
SHOW_ALL = f"""([states, least]) => states.flatMap((state) => {{
    ({SHOW})(state);
    return ({FAULTS})(least).map((fault) => `${{state.position}}: ${{fault}}`);
}})"""


@pytest.fixture
def show(device, pages):
    """Opens a game's page as the host has it, with the fullest bar."""
    page = device(pages)
    page.wait_for_selector(".lost")
    page.evaluate("localStorage.setItem('host', 'a key')")

    def faults_in(box, states, sizes=PHONES, least=24):
        page.evaluate(OPEN_A_SCENE, box)
        found = []
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            found += [(width, fault) for fault in page.evaluate(SHOW_ALL, [states, least])]
        return found

    faults_in.page = page
    return faults_in


def test_every_shipped_game_with_its_most_players(show):
    for game in GAMES:
        assert show(*states_of(game, moves=100)) == [], game
        goal = show.page.locator(".goal").inner_text()
        assert any(word in goal for word in ("win", "won")), game
        assert "tied share" not in goal.split(",")[0], game


def test_games_that_nobody_has_laid_out_for(show, write):
    numbers = ", ".join(f"[{n} times seven, {7 * n}]" for n in range(1, 16))
    words = write(f"{{extends: opposites, tiles: [pairs: [{WORDS}, {numbers}]]}}")
    for game in (words, MODS / "crowded.yaml", MODS / "no-tiles.yaml"):
        assert show(*states_of(game, moves=30), least=20) == [], game


def test_a_game_that_cannot_fit_scrolls_to_what_can_be_pressed(show, write):
    pairs = ", ".join(f"n{n}" for n in range(200))
    game = write(f"{{extends: classic-memory, tiles: [pairs: [{pairs}]], options: {{pairs: 200}}}}")
    box, states = states_of(game, players=2, moves=1)
    assert (360, "0.0: MAIN") in show(box, states[:1], [(360, 300)])
    last = show.page.locator("[data-move]").last
    last.click(trial=True)
    assert bounds_of(last)["width"] > 40


def test_a_draft_says_what_each_choice_does_even_without_room(show):
    box, states = states_of("grand-tour", moves=1)
    assert show(box, states[:1], [(360, 560)]) == []
    show.page.get_by_label("What they do").click()
    told = show.page.locator("dialog").inner_text()
    assert all(each["target"]["text"] in told for each in states[0]["now"]["view"]["moves"])


def test_a_grid_lies_still_while_choices_come_and_go(server, device):
    _, links = new_table(server("plains-walker", "--seed=1"), ["Ann", "Bo"])
    page, places = device(links["all"], 390, 720), []
    for _ in range(12):
        move = page.locator("main[data-position] .board [data-move], .choice").first
        move.wait_for()
        assert page.evaluate(FAULTS) == []
        places.append(bounds_of(page.locator(".grid")))
        play(page, move.get_attribute("data-move"))
    for key in ("x", "y", "width"):
        assert max(box[key] for box in places) - min(box[key] for box in places) <= 16
