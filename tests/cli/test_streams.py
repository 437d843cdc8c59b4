"""The command with its input closed, its output unread, or no room to draw."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support import FACEDOWN


def unread(command, **more):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        arguments = [*FACEDOWN, *command.split()]
        return subprocess.run(arguments, stdout=pipe, stderr=pipe, timeout=60, **more).returncode


@pytest.mark.parametrize(
    ("command", "status"), [("check mod.yaml", 1), ("rules nothing", 2), ("rules orchard-memo", 0)]
)
def test_a_broken_pipe_does_not_change_the_status(write, command, status):
    write("tiles: [")
    assert unread(command) == status


def test_a_broken_pipe_does_not_cost_the_report():
    assert unread("simulate orchard-memo --games 2 --report r.html") == 0
    assert "<svg" in Path("r.html").read_text()


def test_a_game_that_nobody_sees_is_left():
    assert unread("play orchard-memo --players 1 --save g.json", input=b"roll\n") == 0
    assert json.loads(Path("g.json").read_text())["moves"] == []


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["--help", "play orchard-memo --seats bot:random"])
def test_full_output_is_a_failure_with_a_message(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*FACEDOWN, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"Standard output: No space left on device.\n")


@pytest.mark.parametrize("descriptor", [0, 1])
def test_a_closed_stream_is_an_empty_one(descriptor):
    done = subprocess.run(
        [*FACEDOWN, "play", "orchard-memo", "--save=g.json"],
        preexec_fn=lambda: os.close(descriptor),
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    assert (done.returncode, done.stderr) == (0, b"") and Path("g.json").exists()


@pytest.mark.parametrize("command", ["rules plains-walker", "list", "play plains-walker"])
def test_a_terminal_of_one_column(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "1")
    shown = cli(command, input="rules\n")
    assert shown.exit_code == 0 and "Collect pairs" in " ".join(shown.stdout.split())
