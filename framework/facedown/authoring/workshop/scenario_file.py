"""Adds the game so far to a mod's scenarios, and changes nothing else that is there."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from textwrap import indent

from facedown.authoring.scenarios.running import run_scenario, scenario_files
from facedown.authoring.workshop.bench import Bench
from facedown.authoring.workshop.scenario_text import scenario_text
from facedown.engine.errors import FacedownError, SetupError
from facedown.language.nodes import Map, as_list, one_line, plain
from facedown.language.problems import ModError, Problem
from facedown.loading.files import yaml_file
from facedown.loading.files.reading import detected_encoding
from facedown.loading.files.source import SCENARIOS, Source, label_of
from facedown.loading.files.unpacked import folder_of
from facedown.loading.files.validation import validate
from facedown.loading.files.writing import write_file
from facedown.loading.merging.catalog import is_path

_MAX_NAME = 200
_IN_A_PACK = "This game comes from a pack. To add scenarios, unzip it and serve its YAML file."


@dataclass(frozen=True)
class Written:
    """A scenario, and where it went."""

    text: str
    file: str
    check: str
    """What `facedown check` takes to run it."""
    failure: str = ""
    """Why it is not in the file, if it is not."""


def write_scenario(bench: Bench, name: str = "") -> Written:
    """Write the moves up to the game that is shown, once they have been run as a scenario."""
    if bench.problems:
        raise SetupError(
            "Mend the mod's problems first: a scenario is tried on the files as they are."
        )
    mod = bench.mod
    source = mod.library.find(mod.target)
    path, opening = _destination(bench, source)
    label, is_beside = label_of(path), path.stem.endswith(SCENARIOS)
    name = one_line(name)[:_MAX_NAME] or _unused_name(path)
    text = scenario_text(name, bench.playthrough, bench.position, mod.mix, path.parent)
    check = mod.target if is_beside else label
    if folder_of(path) is not None:
        return Written(text, label, check, _IN_A_PACK)
    try:
        content, scenario = _with_scenario(path, opening, text)
        if problems := run_scenario(scenario, source, mod.library, path.parent):
            raise ModError(problems)
        write_file(path, content)
    except FacedownError as error:
        return Written(text, label, check, str(error))
    return Written(text, label, check)


def _destination(bench: Bench, source: Source) -> tuple[Path, str]:
    """The file, and how a new one begins. An installed set is left as it is, and gets a mod."""
    assert source.path is not None
    folders = bench.mod.library.catalog.folders.items()
    is_installed = any(plugin and source.path.is_relative_to(folder) for folder, plugin in folders)
    if is_installed and not is_path(bench.mod.name):
        return Path.cwd() / f"{source.id}-tests.yaml", f"extends: {source.id}\n"
    beside = scenario_files(source.path)
    return next((path for path in beside if path.exists()), beside[0]), ""


def _unused_name(path: Path) -> str:
    try:
        text = yaml_file.read_text(path, "")
    except ModError:
        text = ""
    return next(name for n in count(1) if (name := f"Workshop game {n}") not in text)


def _with_scenario(path: Path, opening: str, item: str) -> tuple[bytes, Map]:
    """The file's bytes with the item after them, and the scenario as it reads there."""
    label = label_of(path)
    old = yaml_file.read_text(path, label) if path.exists() else ""
    data = path.read_bytes() if path.exists() else b""
    has_content = re.search(r"(?m)^\s*[^#\s]", old)
    before = yaml_file.parse(old, label, []) if has_content else None
    margin = re.search(r"(?m)^scenarios:.*\n(?:\s*(?:#.*)?\n)*( *)-", old)
    added = "\n" * (old[-1:] not in ("", "\n")) + opening * (not has_content)
    added += "scenarios:\n" * (not re.search(r"(?m)^scenarios:", old))
    added += indent(item, margin[1] if margin else "  ")
    scenario = _last_scenario(old + added, label, before)
    content = _appended(data, added)
    if scenario is None:
        raise FacedownError(f"{label} does not end in a list of scenarios, one under the other.")
    if len(content) > yaml_file.MAX_BYTES:
        raise FacedownError(f"{label} would be larger than the limit of 1 MB.")
    return content, scenario


def _last_scenario(text: str, label: str, before: Map | None) -> Map | None:
    """The new scenario, if all else in the file means what it did."""
    problems: list[Problem] = []
    try:
        after = yaml_file.parse(text, label, problems)
    except ModError:
        return None
    *kept, last = as_list(after.get("scenarios")) or [None]
    if before is not None:
        was = {**plain(before), "scenarios": plain(as_list(before.get("scenarios")))}
        if {**plain(after), "scenarios": plain(kept)} != was:
            return None
    validate(after, problems)
    if problems:
        raise ModError(problems)
    scenario: Map | None = last
    return scenario


def _appended(data: bytes, text: str) -> bytes:
    """`data` and `text`, in the encoding and with the line ends of `data`."""
    encoding = detected_encoding(data).replace("ascii", "utf-8")
    old = data.decode(encoding, "replace")
    try:
        return (old + (text.replace("\n", "\r\n") if "\r\n" in old else text)).encode(encoding)
    except UnicodeEncodeError:
        raise FacedownError("The file is not in UTF-8, and cannot hold these letters.") from None
