from textual import events

from facedown.terminal.dialogs import End
from facedown.terminal.repeats import Repeats
from tests.support import ruleset
from tests.terminal.test_full_screen import drive, seat, settle, until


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


def test_a_held_enter_counts_once_and_a_later_one_counts_again():
    held = [0, *(0.66 + n / 25 for n in range(30)), 2.2]
    assert meant(*((time, key("enter")) for time in held)) == [0, 2.2]


def test_another_key_or_another_place_makes_a_quick_press_count():
    assert meant((0, key("enter")), (0.1, key("right")), (0.2, key("enter"))) == [0, 0.1, 0.2]
    assert meant((0, click(1)), (0.2, click(1)), (0.3, click(9)), (0.9, click(9))) == [0, 0.3, 0.9]


def test_a_held_enter_makes_one_move_and_leaves_the_result_up(monkeypatch):
    for name in ("repeats._FIRST_REPEAT", "app._RESULT_SECONDS"):
        monkeypatch.setattr(f"facedown.terminal.{name}", 600)  # however slow this machine is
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
