import pytest
from textual import events

from facedown.terminal.full_screen.dialogs import End
from facedown.terminal.full_screen.repeats import Repeats
from tests.support import ruleset
from tests.terminal.full_screen.test_full_screen import drive, seat, settle, text, until


def key(name):
    return events.Key(name, None)


def click(x):
    return events.MouseUp(None, x, 0, 0, 0, 1, False, False, False)


def meant(*presses):
    """The times of the presses that count."""
    repeats = Repeats()
    for time, event in presses:
        event.time = time
    return [time for time, event in presses if not repeats.is_unmeant(event)]


def move(x):
    return events.MouseMove(None, x, 0, 0, 0, 0, False, False, False)


def test_the_same_key_counts_again_only_after_another_however_long_the_pause():
    presses = [
        (0, "enter"),
        (9, "enter"),
        (10, "space"),
        (99, "space"),
        (100, "up"),
        (101, "space"),
    ]
    assert meant(*((time, key(name)) for time, name in presses)) == [0, 10, 100, 101]


def test_the_same_spot_counts_again_only_once_the_mouse_has_moved():
    presses = enumerate([click(1), click(2), click(9), move(10), click(9), move(20), click(9)])
    assert meant(*presses) == [0, 2, 3, 5, 6]


def test_a_held_undo_counts_once_and_a_later_one_counts_again():
    held = [0, *(0.66 + n / 25 for n in range(30)), 2.2]
    assert meant(*((time, key("ctrl+z")) for time in held)) == [0, 2.2]


@pytest.mark.parametrize("ways", [("enter", "space"), ("space", "enter"), ("click", "click")])
def test_no_repeated_press_passes_a_hand_over_a_look_or_a_choice(ways):
    table = seat(ruleset("cambio"), ["Ann", "Bo"], seed=1)
    pages = ["9♣", "Only Bo", "8♣", "Everyone may look", "Ann: Draw"]

    async def press(app, how, spot):
        if how != "click":
            app.post_message(key(how))
            return
        for kind in (events.MouseDown, events.MouseUp):  # the pilot's clicks bypass the app
            app.post_message(kind(None, *spot, 0, 0, 1, False, False, False))

    async def script(app, pilot):
        for number, words in enumerate(pages):
            how = ways[number % 2]
            buttons = app.screen.query("#show")
            spot = [*map(int, buttons[0].region.center)] if buttons else (70, 12)
            for _ in range(4):
                await press(app, how, spot)
                await pilot.pause(0.05)
                await settle(app, pilot)
            assert words in text(app)
        assert table.moves == [] and ("this time" in text(app) or "move the mouse" in text(app))

    drive(table, script, first="Only Ann")


def test_a_held_enter_makes_one_move_and_leaves_the_result_up(monkeypatch):
    monkeypatch.setattr(
        "facedown.terminal.full_screen.app._RESULT_SECONDS", 600
    )  # however slow this is
    table = seat(ruleset("classic-memory", pairs=1), ["Ann"])

    async def script(app, pilot):
        await settle(app, pilot)
        await pilot.press("enter", "enter", "enter")
        await settle(app, pilot)
        assert len(table.moves) == 1
        await pilot.press("right", "enter")
        await until(lambda: isinstance(app.screen, End))
        await pilot.pause()
        await pilot.press("right", "enter")
        assert isinstance(app.screen, End)

    drive(table, script, pace=0.01)
