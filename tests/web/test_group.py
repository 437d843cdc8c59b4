"""A group stays together, whoever sleeps, reloads or leaves."""

import json

import pytest
from playwright.sync_api import expect

from facedown import Table
from tests.support import ruleset, saves_folder
from tests.web.tables import (
    SMALL_MEMORY,
    ask,
    bounds_of,
    flips_told,
    new_table,
    pairs_of,
    play,
    saved,
)

PAIRS = pairs_of(ruleset("classic-memory", pairs=4))
MISS = [PAIRS[0][0], PAIRS[1][0]]


def flip(page, cells):
    play(page, *(f"flip {name}" for name in cells))


@pytest.fixture
def apart(server, device, proxy):
    """Ann, and Bo behind a proxy, each on a device of their own."""
    running = server(*SMALL_MEMORY)
    table, links = new_table(running, ["Ann", "Bo"], apart=True)
    line = proxy(running)
    ann, bo = device(links["0"]), device(links["1"].replace(running.address, line.address))
    expect(ann.get_by_label("Players. Ann: you, Bo: here")).to_be_visible()
    bo.wait_for_selector("main[data-position]")
    return running, table, line, ann, bo


def test_a_sleeper_sees_the_result_and_then_joins_the_rematch_also_after_a_restart(apart):
    running, _, line, ann, bo = apart
    line.cut()
    flip(ann, [name for pair in PAIRS for name in pair])
    ann.locator("dialog").get_by_text("Play again").click()
    expect(ann.locator(".prompt")).to_have_text("Waiting for Bo, who is away…")
    running.stop()
    running.start()
    line.mend()
    expect(bo.locator("dialog.end h2")).to_have_text("Ann wins!")
    assert len(flips_told(bo)) == 8
    expect(bo.locator("#notice")).to_have_text(
        "Ann has asked for a rematch. Bo goes first this time."
    )
    flip(bo, ["a1"])
    expect(ann.locator("main[data-position='1.0'] .prompt")).to_contain_text("Bo is playing")
    assert flips_told(bo)[8:] == ["a1"] and bo.locator("dialog").count() == 0
    bo.reload()
    expect(bo.locator("main[data-position='1.0']")).to_be_visible()
    assert len([*saves_folder().glob("*.json")]) == 2


def test_a_stall_is_noticed_and_what_was_missed_is_shown_once(apart, device):
    running, _, line, ann, bo = apart
    flip(ann, MISS[:1])
    expect(bo.locator("main[data-position='1.0']")).to_be_visible()
    line.stall()
    flip(ann, MISS[1:])
    expect(bo.locator("#notice")).to_contain_text("connection is lost")
    expect(ann.locator(".prompt")).to_have_text("Waiting for Bo, who is away…")
    line.mend()
    expect(bo.locator(".prompt")).to_contain_text("Bo: Flip")
    expect(bo.locator("#notice")).to_be_hidden()
    assert flips_told(bo) == MISS
    bo.reload()
    for page in (bo, device(bo.url.replace(line.address, running.address))):
        expect(page.locator(".prompt")).to_contain_text("Bo: Flip")
        assert flips_told(page) == []


def test_bots_wait_for_a_person_who_has_not_come(server, device):
    table, links = new_table(server(*SMALL_MEMORY), ["bot:random", "Ann", "Bo"], apart=True)
    ann = device(links["1"])
    expect(ann.locator(".prompt")).to_have_text("Waiting for Bo to come…")
    assert saved(table).moves == []
    device(links["2"])
    expect(ann.locator(".prompt")).to_contain_text("Ann: Flip")


def test_the_host_gives_a_seat_to_a_newcomer_and_a_bot_and_back(apart, device):
    running, table, _, ann, bo = apart
    flip(ann, MISS)
    host = device(running.lobby)
    host.locator(".saves button").first.click()
    assert host.locator(".cell").count() == 0
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):  # through the menu, to a newcomer
        host.get_by_label("Give the seat of Bo").press(key)
    host.get_by_text("Give Bo's seat away").click()
    cy = device(host.get_by_label("Link for Newcomer").input_value())
    cy.get_by_label("Your name").fill("Cy")
    cy.locator("label", has_text="🦖").click()
    cy.get_by_text("That's me").click()
    expect(cy.locator(".prompt")).to_contain_text("Cy: Flip")
    expect(ann.locator(".mover")).to_have_text("🦖")
    expect(bo.locator(".prompt")).to_have_text("Cy is playing…")
    assert flips_told(cy) == []

    ask(running, "give_seat", {"table": table, "seat": 1, "to": "bot:random"})
    expect(ann.locator(".prompt")).to_contain_text("Ann: Flip")
    for _ in ("Cy", "Bo"):
        ask(running, "give_seat", {"table": table, "seat": 1, "to": "back"})
    expect(bo.get_by_label("Players. Ann: here, Bo: you")).to_be_visible()
    changes = json.loads((saves_folder() / f"{table}.json").read_text())["seat_changes"]
    assert [c["to"]["name"] for c in changes] == ["Newcomer", "Cy", "Random bot", "Cy", "Bo"]


def test_the_host_sees_who_comes_lets_a_bot_play_and_is_asked_for_the_seat(server, device):
    running = server(*SMALL_MEMORY)
    _, links = new_table(running, ["Ann", "Bo"], apart=True)
    host = device(running.lobby, 360, 640)
    host.locator(".saves button").first.click()
    card = host.locator(".links [data-role='1']")
    expect(card).to_contain_text("not here yet")
    host.evaluate("Object.defineProperty(navigator, 'clipboard', {})")  # as over plain HTTP
    host.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    card.get_by_text("Copy").click()
    expect(card).to_contain_text("Copied")
    assert host.evaluate("copied") == links["1"]
    bo = device(links["1"], 360, 640)
    expect(card.locator("small")).to_have_text("here")
    bo.goto("about:blank")
    host.locator("[data-role='0']").get_by_text("Open here").click()
    flip(host, MISS)
    host.get_by_text("Let a bot play for Bo").click()
    expect(host.locator(".prompt")).to_contain_text("Ann: Flip")

    bo.goto(links["1"])
    expect(bo.locator(".seat-note")).to_contain_text("Adult bot has your seat")
    places = [bounds_of(host.locator(part)) for part in (".status", ".board")]
    bo.get_by_text("Ask for it back").click()
    expect(bo.locator(".seat-note")).to_have_text("You have asked the host for your seat.")
    expect(host.locator(".seat-note")).to_contain_text("Bo asks for the seat back.")
    assert [bounds_of(host.locator(part)) for part in (".status", ".board")] == places
    host.get_by_text("Give it back").click()
    expect(bo.get_by_label("Players. Ann: here, Bo: you")).to_be_visible()
    for page in (host, bo):
        expect(page.locator(".seat-note")).to_be_empty()


def test_a_screen_waits_while_a_terminal_has_the_game(server, device):
    running = server(*SMALL_MEMORY)
    table, links = new_table(running, ["Ann", "Bo"])
    was_open = device(links["all"])
    was_open.wait_for_selector("[data-move]")
    running.stop()
    with Table.resume(saves_folder() / f"{table}.json") as in_a_terminal:
        running.start()
        pages = was_open, device(links["watch"])
        for page in pages:
            expect(page.locator("#notice")).to_contain_text("open in a terminal")
        in_a_terminal.play("flip a1")
    for page in pages:
        expect(page.locator("main[data-position='1.0']:not([data-offline])")).to_be_visible()


def test_a_reload_keeps_a_look_until_it_has_been_hidden(server, device):
    _, links = new_table(server("cambio", "--seed=1"), ["Ann", "Bo"], apart=True)
    page = device(links["0"])
    for _ in ("at first", "after a reload"):
        expect(page.locator(".own .face:not(.back)")).to_have_count(2)
        page.reload()
    page.get_by_text("Hide it again").click()
    page.wait_for_selector("[data-move]")
    page.reload()
    page.wait_for_selector("[data-move]")
    assert page.locator(".own .face:not(.back)").count() == 0


def test_an_undo_outlasts_a_restart_for_whoever_was_away(server, device, proxy):
    running = server("grand-tour")
    _, links = new_table(running, ["Ann", "Bo"], apart=True)
    line = proxy(running)
    ann, bo = device(links["0"]), device(links["1"].replace(running.address, line.address))
    play(ann, "draft tidewater/sun")
    bo.wait_for_selector("[data-move]")
    line.cut()
    ann.get_by_text("Undo").click()
    play(ann, "draft tidewater/water")
    running.stop()
    running.start()
    line.mend()
    expect(bo.locator(".story")).to_contain_text("Driftwood")
    assert bo.evaluate("told")[-2] == "Ann takes back a move."
