"""A real `facedown serve` on loopback, for tests and benchmarks."""

import re
import subprocess
import sys


class Server:
    def __init__(self, *arguments, before=None, stderr=None):
        """`before` is a shell command, such as `ulimit`."""
        self._arguments, self._stderr, self.port = arguments, stderr, 0
        self._shell = ["sh", "-c", f'{before} && exec "$@"', "sh"] if before else []
        self.start()

    def start(self):
        command = [sys.executable, "-m", "facedown", "serve", "--no-browser", "--pace=0"]
        self.process = subprocess.Popen(
            [*self._shell, *command, f"--port={self.port}", *self._arguments],
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
        )
        found = re.search(r"(http://127.0.0.1:(\d+))/#host=(\S+)", self.process.stdout.readline())
        self.lobby, self.address, self.port, self.key = found[0], *found.groups()

    def stop(self):
        self.process.kill()
        self.process.communicate()
