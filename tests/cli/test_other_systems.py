"""Paths, shells and code pages as macOS and Windows have them."""

import ctypes
import ntpath
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

import facedown
from facedown.cli.main import main
from facedown.table.shell_commands import quoted
from facedown.terminal.line_mode import LineMode
from tests.support import FACEDOWN


@pytest.mark.parametrize(
    "command",
    [
        ["play", "orchard-memo", "--save", "Application Support/Ann's.json"],
        ["mix", "orchard-memo", "-o", "my mix (2).yaml"],
        ["mix", "orchard-memo", "--output=-dash.yaml"],
        ["new", "ruleset", "my mods/one"],
    ],
)
def test_a_printed_command_can_be_pasted(command):
    printed = CliRunner().invoke(main, command).stdout
    hint = re.search("facedown ((?:resume|play) .*)", printed)[1]
    assert CliRunner().invoke(main, shlex.split(hint)).exit_code == 0


def test_the_commands_of_starters_name_their_real_files():
    printed = CliRunner().invoke(main, ["new", "plugin", "my mods/one"]).stdout.splitlines()
    assert [Path(shlex.split(line)[-1]).is_dir() for line in printed[1:3]] == [True, True]
    CliRunner().invoke(main, ["new", "tiles", "My Zoo.yaml"])
    assert "--tiles 'My Zoo.yaml'" in Path("My Zoo.yaml").read_text()


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    paths = [r"C:\saves\a.json", r"C:\Ann Lee\a.json", r"C:\R&D\a.json"]
    assert [quoted(PureWindowsPath(path)) for path in paths] == [
        paths[0],
        f'"{paths[1]}"',
        f'"{paths[2]}"',
    ]


def test_a_mix_names_a_file_on_another_drive_in_full(cli, write, monkeypatch):
    write("{extends: orchard-memo, options: {crow_steps: 3}}")
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("D:/mod.yaml", "C:/"))
    assert cli("mix mod.yaml -o ../mix.yaml").exit_code == 0
    assert facedown.load("../mix.yaml").options["crow_steps"] == 3


def test_resolved_yaml_survives_a_code_page(write):
    write("{extends: classic-memory, name: 動物, tiles: [{name: Éléphant, copies: 2}]}")
    env = {**os.environ, "PYTHONIOENCODING": "cp437"}
    command = [*FACEDOWN, "rules", "mod.yaml", "--yaml"]
    copy = facedown.load(write(subprocess.check_output(command, env=env), "copy.yaml"))
    assert (copy.name, copy.rules.kit.tiles[0].name) == ("動物", "Éléphant")


@pytest.mark.parametrize(("ending", "start"), [("früh", "\ufeffgame,"), ("early", "game,")])
def test_csv_is_marked_as_utf_8_for_excel_where_that_matters(cli, write, ending, start):
    end = f"{{id: {ending}, when: {{at_least: [turns, 1]}}, winners: nobody}}"
    cli("simulate --games 1 --csv g.csv", write(f"{{extends: orchard-memo, end: [{end}]}}"))
    text = Path("g.csv").read_text(encoding="utf-8")
    assert text.startswith(start) and f",{ending}," in text


@pytest.mark.parametrize("modern", [True, False])
def test_a_windows_console_gets_escape_codes_only_if_it_takes_them(monkeypatch, capsys, modern):
    table = facedown.Table(facedown.load("orchard-memo"), ["Ann"], seed=1)
    kernel, shell = Mock(), Mock()
    kernel.GetStdHandle.return_value, kernel.SetConsoleMode.return_value = 7, modern
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "WinDLL", lambda name: kernel, raising=False)
        patch.setattr(os, "system", shell)
        patch.setattr(sys, "stdin", Mock())
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr("builtins.input", lambda prompt: "quit")
        LineMode(table).play()
    assert kernel.SetConsoleMode.call_args.args[1] & 4
    assert ("\x1b" in capsys.readouterr().out, shell.called) == (modern, not modern)
