"""Stands between a browser and a test's own server, to cut or stall their connections."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, port):
        self._target = ("127.0.0.1", int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._state, self._open, self._stalled = "up", [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Closes every connection, and each new one."""
        self._state = "cut"
        for end in self._open:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def stall(self):
        """Swallows all that is sent, and closes nothing. Once mended, such a one breaks if used."""
        self._state = "stalled"
        self._stalled.update(self._open)

    def mend(self):
        self._state = "up"

    def close(self):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for end in (self._listener, *self._open):
            end.close()

    def _accept(self):
        while True:
            try:
                near, _ = self._listener.accept()
            except OSError:
                return
            try:
                if self._state == "cut":
                    raise ConnectionRefusedError
                far = socket.create_connection(self._target)
            except OSError:
                near.close()
                continue
            self._open += [near, far]
            if self._state == "stalled":
                self._stalled.update((near, far))
            for ends in ((near, far), (far, near)):
                threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._stalled:
                    sink.sendall(data)
                elif self._state == "up":
                    source.shutdown(socket.SHUT_RDWR)
            if source not in self._stalled:
                sink.shutdown(socket.SHUT_WR)
