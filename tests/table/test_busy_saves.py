"""Windows replaces no file that a reader has open, and opens none that is being replaced."""

import errno
import os
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

import facedown
from tests.support import ruleset

BUSY = PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(time, "sleep", Mock())
    with facedown.Table(ruleset("classic-memory"), ["Ann", "Bo"], save="game.json") as table:
        yield table


def busy(monkeypatch, owner, name, times):
    real, refusals = getattr(owner, name), [BUSY] * times

    def attempt(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    monkeypatch.setattr(owner, name, attempt)
    return refusals


def is_flipped_in_the_save():
    with facedown.Table.resume("game.json") as table:
        return table.view(0)["grid"]["a1"]["face_up"]


def test_a_save_waits_for_a_reader(table, monkeypatch):
    before = Path("game.json").read_bytes()
    busy(monkeypatch, os, "replace", 5)
    table.play("flip a1")
    assert table.warning is None and Path("game.json").read_bytes() != before


def test_a_reader_that_stays_costs_no_move_if_it_goes_before_the_end(table, monkeypatch):
    before = Path("game.json").read_bytes()
    refusals = busy(monkeypatch, os, "replace", 1000)
    table.play("flip a1")
    assert "Access is denied" in table.warning and Path("game.json").read_bytes() == before
    refusals.clear()
    table.close()
    assert is_flipped_in_the_save()


def test_a_reader_waits_for_a_save(table, monkeypatch):
    table.play("flip a1")
    table.close()
    busy(monkeypatch, Path, "read_bytes", 2)
    assert is_flipped_in_the_save()
