"""asyncio's own proactor loop, over a stand-in for the completion ports of Windows."""

import asyncio
import errno
import gc
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import pytest

from facedown.web.server.sites import new_event_loop


class Ports:
    """Each `accept` has the next of `outcomes`, and a task that waits for it too."""

    outcomes = ()
    _stop_serving = close = Mock()

    def set_loop(self, loop):
        self.loop, self.left = loop, [*self.outcomes]

    def select(self, _):
        return []

    def accept(self, _):
        future = self.loop.create_future()
        if self.left and isinstance(outcome := self.left.pop(0), OSError):
            future.set_exception(outcome)
            self.loop.create_task(asyncio.wait_for(future, None))
        elif self.left:
            future.set_result((outcome, ("127.0.0.1", 1)))
        return future


def windows_error(number):
    error = OSError(errno.EINVAL, "from Windows")
    error.winerror = number
    return error


def serve(monkeypatch, *outcomes):
    """The clients that were let in, and whether the server still listened."""
    monkeypatch.setattr(Ports, "outcomes", [*outcomes, "never"])
    with monkeypatch.context() as windows:
        windows.setattr(asyncio, "IocpProactor", Ports, raising=False)
        windows.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)
        windows.setattr(sys, "platform", "win32")
        loop = new_event_loop()
    listener, loop._make_socket_transport = Mock(fileno=lambda: 7), Mock()
    loop._start_serving(Mock(), listener)
    for _ in range(50):
        loop.run_until_complete(asyncio.sleep(0))
    is_listening = not listener.close.called
    loop._stop_serving(listener)
    loop.run_until_complete(asyncio.sleep(0))
    assert not asyncio.all_tasks(loop)
    loop.close()
    gc.collect()
    return [call.args[0] for call in loop._make_socket_transport.call_args_list], is_listening


@pytest.mark.parametrize("error", [lambda: windows_error(64), ConnectionResetError])
def test_the_server_goes_on_in_silence_after_a_client_hangs_up(monkeypatch, caplog, error):
    assert serve(monkeypatch, "Ann", error(), error(), "Bo") == (["Ann", "Bo"], True)
    assert not caplog.records


def test_another_fault_is_still_reported(monkeypatch, caplog):
    assert serve(monkeypatch, windows_error(10055), "Ann") == ([], False)
    assert "Accept failed" in caplog.text
