"""A child who cannot read can play: colours, pictures, sounds, speech, and moves made easy."""

import pytest
from playwright.sync_api import expect

from tests.table.test_undo import FOREST
from tests.web.tables import SMALL_MEMORY, cell, new_table, play, saved

# Stands in for the loudspeaker: `said` gets each text with its voice, and `notes` each pitch.
EARS = """
    window.said = [];
    window.notes = [];
    const voices = ["en-GB", "de-DE", "ru-RU", "ja-JP", "zh-CN"].map(
        (lang) => ({ lang, name: lang, localService: true, default: false }));
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => voices,
        cancel() {},
        speak: ({ text, voice }) => text && said.push([text.trim(), voice?.name]),
    } });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) {
        notes.push(Math.round(this.frequency.value));
        start.apply(this, when);
    };
"""
SOUNDS, PROMPTS, WORDS, FORCED = "Sounds", "what to do", "tiles' words", "plays itself"
STEPS = """
players: {min: 2, max: 2}
tiles: [{name: Ant, copies: 4}]
grid: {rows: 2, columns: 2}
turn: %s
end: [{when: {at_least: [turns, 9]}, winners: everybody}]
"""
ONLY = "{name: {among: [%s], as: said}}"


@pytest.fixture
def sit(server, device):
    def at_a_table(*arguments, role="all", switches=(), seats=("Ann", "Bo")):
        table, links = new_table(server(*arguments), seats, apart=role != "all")
        page = device("about:blank", 390, 720)
        page.add_init_script(EARS)
        page.goto(links[role])
        page.wait_for_selector("[data-move]")
        switch(page, *switches)
        return table, page

    return at_a_table


def press(page, locator):
    page.keyboard.press("Shift")  # so that no press is taken for the second of a double tap
    locator.click()


def switch(page, *labels):
    press(page, page.get_by_label("Settings"))
    for label in labels:
        page.get_by_role("switch", name=label).click()
    page.evaluate("said.length = notes.length = 0")
    press(page, page.get_by_label("Close"))


def said(page):
    return [text for text, _ in page.evaluate("said")]


def colour(locator):
    return locator.evaluate("(part) => getComputedStyle(part).backgroundColor")


def test_the_turn_shows_by_colour_and_by_the_chosen_picture(sit):
    _, page = sit(*SMALL_MEMORY)
    press(page, page.locator(".company"))
    press(page, page.get_by_text("Change picture").last)
    page.locator(".introduction").get_by_text("🦖").click()
    press(page, page.get_by_text("That's me"))
    press(page, page.get_by_label("Close"))
    expect(page.get_by_role("region", name="Bo").locator(".avatar")).to_have_text("🦖")
    banner, panel = page.locator(".status"), page.locator(".side[aria-current]")
    anns = colour(panel)
    expect(banner).to_have_css("background-color", anns)
    expect(page.locator(".mover")).to_have_text("🦊")
    play(page, "flip a2", "flip b2")
    expect(page.locator(".mover")).to_have_text("🦖")
    expect(panel.locator("[data-to-move]")).to_have_text("🦖")
    assert colour(panel) != anns
    expect(banner).to_have_css("background-color", colour(panel))


def test_each_switch_works_and_is_remembered(sit):
    _, page = sit(*SMALL_MEMORY)
    play(page, "flip a2")
    page.wait_for_function("() => notes.length > 0")
    assert said(page) == []
    switch(page, SOUNDS, PROMPTS)
    page.reload()
    play(page, "flip b2")
    expect(page.locator(".prompt")).to_contain_text("Bo: Flip")
    assert said(page) == ["Ann. Flip a face-down tile", "Bo. Flip a face-down tile"]
    assert page.evaluate("notes") == []


def test_words_get_a_fitting_voice_and_a_bare_picture_no_name(sit, write):
    tiles = "[{name: dog}, {name: Bär}, {name: собака}, {name: いぬ}, {name: 犬}, %s]"
    game = STEPS.replace(
        "[{name: Ant, copies: 4}]", tiles % "{name: Gran, label: false, scene: {land: arch}}"
    )
    _, page = sit(write(game.replace("rows: 2", "rows: 3") % "[flip]"), switches=[WORDS])
    play(page, *(f"flip {column}{row}" for column in "ab" for row in "123"))
    voices = {"dog": "en-GB", "Bär": "de-DE", "собака": "ru-RU", "いぬ": "ja-JP", "犬": "ja-JP"}
    expect(page.locator(".face:not(.back)")).to_have_count(6)
    assert dict(page.evaluate("said")) == voices


def test_words_go_to_an_online_voice_only_once_that_is_allowed(sit, write):
    game = write(STEPS.replace("Ant", "собака") % "[flip]")
    _, page = sit(game, switches=[WORDS])
    page.evaluate("speechSynthesis.getVoices()[2].localService = false")
    play(page, "flip a1")
    expect(page.locator("#notice")).to_contain_text("no voice")
    assert said(page) == []
    switch(page, "online voices")
    play(page, "flip b1")
    page.wait_for_function("() => said.length > 0")
    assert page.evaluate("said") == [["собака", "ru-RU"]]


def test_no_voice_or_sound_tells_a_secret_on_a_players_own_phone(sit, write):
    def heard(choice):
        _, page = sit(write(FOREST), "--seed=1", role="0", switches=[PROMPTS, WORDS])
        play(page, "use forest", "peek a1", "peek b1")
        names = page.locator("[data-peeked] .name").all_text_contents()
        cell(page, "a1").click(force=True)
        play(page, choice)
        page.wait_for_selector("[data-move]")
        assert len(names) == 2 and not any(name in " ".join(said(page)) for name in names)
        return page.evaluate("[said, notes]")

    swapped = heard("swap")
    assert all(swapped) and swapped == heard("keep")


def test_a_secret_in_a_prompt_is_shown_but_not_spoken(sit, write):
    turn = "[{name: {among: [pear, plum], secret: true}}, {flip: {}, prompt: Find the $named}]"
    _, page = sit(write(STEPS % turn), role="0", switches=[PROMPTS])
    play(page, "name plum")
    expect(page.locator(".prompt")).to_have_text("Ann: Find the plum")
    assert said(page) == ["Find the secret"]


def test_what_wins_is_shown_with_its_condition(sit, write):
    _, page = sit(write(STEPS % "[flip]"))
    goal = page.locator(".goal")
    expect(goal).to_contain_text("9 turns")
    expect(goal).to_contain_text("Everybody wins")
    press(page, goal)
    expect(page.locator("dialog")).to_contain_text("9 turns")


def test_the_cells_that_a_prompt_names_show_their_names(sit, write):
    _, page = sit(write(FOREST), role="0")
    expect(page.locator(".place-name")).to_have_count(0)
    play(page, "use forest", "peek a1", "peek b2")
    expect(page.locator(".place-name")).to_have_text(["a1", "b2"])
    expect(cell(page, "b2").locator(".place-name")).to_have_text("b2")


def test_a_marker_that_may_stay_has_a_button_for_it(sit, write):
    game = "markers: {owl: {}}" + STEPS % "[move: {marker: owl, stay: true}]"
    table, page = sit(write(game))
    stay = page.get_by_role("button", name="Leave it there")
    expect(stay).to_have_count(0)
    play(page, "owl b1")
    press(page, stay)
    page.wait_for_selector('main[data-position="2.0"]')
    assert saved(table).moves == ["owl b1", "owl b1"]


def test_a_tile_that_can_be_named_is_offered_by_its_face(sit, write):
    _, page = sit(
        write("{extends: classic-memory, tiles: [pairs: [A, a]], turn: [name: {trait: art}]}")
    )
    assert sorted(page.locator(".choice").all_inner_texts()) == ["A", "a"]


def test_an_only_move_plays_itself_but_not_after_an_undo(sit, write):
    turn = f"[{ONLY % 'pear, plum'}, {ONLY % 'on'}, flip]"
    table, page = sit(write(STEPS % turn), switches=[FORCED])
    play(page, "name pear")
    page.wait_for_selector('main[data-position="2.0"]')
    press(page, page.get_by_role("button", name="Undo"))
    for _ in ("now", "after a reload"):
        page.wait_for_selector('main[data-position="1.1"]')
        page.wait_for_timeout(200)
        assert page.locator("[data-playing-itself]").count() == 0
        page.reload()
    press(page, page.get_by_role("button", name="Undo"))
    play(page, "name plum")
    page.wait_for_selector('main[data-position="2.2"]')
    assert saved(table).moves == ["name plum", "name on"]


def test_an_only_move_waits_while_a_secret_is_looked_at(sit, write):
    table, page = sit(write(STEPS % f"[peek, {ONLY % 'on'}, flip]"), switches=[FORCED])
    play(page, "peek a1")
    press(page, page.get_by_text("Show me"))
    page.wait_for_selector('main[data-position="1.0"] [data-move="name on"]')
    page.wait_for_timeout(200)
    assert page.locator("[data-playing-itself]").count() == 0
    assert saved(table).moves == ["peek a1"]
