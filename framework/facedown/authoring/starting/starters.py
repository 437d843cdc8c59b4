"""`facedown new`: fills in the templates that plugins supply."""

import json
import os
import re
from pathlib import Path

from facedown.engine.errors import SetupError, suggest
from facedown.engine.grid import MAX_SIDE
from facedown.language.english import many
from facedown.language.nodes import one_line, slug
from facedown.loading.files.source import SUFFIXES
from facedown.loading.files.validation import schema_path
from facedown.loading.files.writing import write_new_files
from facedown.loading.lists.list_settings import ListSettings
from facedown.loading.merging.likeness import numbered
from facedown.loading.registry import Registry
from facedown.table.shell_commands import quoted

_TEMPLATE = ".template"
_MEMORY_GAME = "pictures"  # the starter that takes the tiles of --pictures and --pairs
_DEALT = 24
_SCHEMA = "facedown.schema.json"


def write_starter(
    registry: Registry,
    kind: str,
    name: str,
    pictures: Path | None,
    pairs: Path | None,
    settings: ListSettings,
) -> list[str]:
    """Write new files, none over an old one, and return what to tell the user.

    The tiles come from a folder of `pictures` or a sheet of `pairs`, if one is given.
    """
    starters = {
        k: path for plugin in registry.plugins.values() for k, path in plugin.starters.items()
    }
    kind, kinds = kind.lower(), [known for known in starters if known != _MEMORY_GAME]
    if kind not in kinds:
        raise SetupError(f"Unknown kind '{kind}'.{suggest(kind, kinds)}")
    given, is_file = Path(name), name.lower().endswith(SUFFIXES)
    title = one_line(given.stem if is_file else given.name)
    stem = slug(title)
    if not any(char.isalnum() for char in stem):
        raise SetupError(f"'{name}' cannot be a name: it needs a letter or a digit.")
    words = {
        "ID": stem,
        "TITLE": json.dumps(
            title.replace("-", " ").capitalize() if title == stem else title, ensure_ascii=False
        ),
        "PACKAGE": f"facedown_{stem.replace('-', '_')}",
        "SCHEMA": f"./{_SCHEMA}",
    }
    if (pictures or pairs) and kind not in ("ruleset", "tiles"):
        flag = "--pictures" if pictures else "--pairs"
        raise SetupError(f"{flag} goes with 'new ruleset' or 'new tiles'.")
    if pictures:
        return _from_pictures(starters[_MEMORY_GAME], given.parent / stem, words, pictures)
    if pairs:
        return _from_pairs(starters[_MEMORY_GAME], given.parent / stem, words, pairs, settings)
    if starters[kind].is_dir():
        return _package(starters[kind], given.parent / stem, words)
    target = given if is_file else given.parent / f"{stem}.yaml"
    words["FILE"] = quoted(Path(target.name))
    _write(_unused(target).parent, {target.name: starters[kind]}, words)
    return _next_steps(target)


def _package(template: Path, folder: Path, words: dict[str, str]) -> list[str]:
    if not (words["ID"].isascii() and words["PACKAGE"].isidentifier()):
        raise SetupError("A plugin's name is made of the letters a to z, digits and hyphens.")
    _unused(folder)
    templates = {}
    for path in sorted(template.rglob(f"*{_TEMPLATE}")):
        inside = _filled(path.relative_to(template).as_posix().removesuffix(_TEMPLATE), words)
        templates[f"{folder.name}/{inside}"] = path
    _write(folder.parent, templates, words)
    return [
        f"Wrote {folder}/. Next:",
        f"  pip install -e {quoted(folder.absolute())}",
        f"  pytest {quoted(folder)}",
        f"  facedown play {words['ID']}",
    ]


def _from_pictures(template: Path, folder: Path, words: dict[str, str], source: Path) -> list[str]:
    from facedown.authoring.photos import prepare_photos

    _unused(folder)
    photos, skipped = prepare_photos(source)
    lines = ["  # One pair for each photo. Change the names as you like: the terminal shows them."]
    pictures = {}
    names: set[str] = set()
    for number, (name, photo) in enumerate(photos, 1):
        pictures[path := f"pictures/{number}{photo.suffix}"] = photo.data
        label, name = "" if name else ", label: false", numbered(name or "Photo", names)
        names.add(name.casefold())
        art = f"photo-{photo.name[:10]}"  # in any mix, only the same photo pairs
        written = json.dumps(name, ensure_ascii=False)
        lines.append(f"  - {{name: {written}, art: {art}, copies: 2, picture: {path}{label}}}")
    target = _write_memory_game(template, folder, words, lines, pictures)
    return [*skipped, f"Made {len(photos)} pairs.", *_next_steps(target, "serve")]


def _from_pairs(
    template: Path, folder: Path, words: dict[str, str], source: Path, settings: ListSettings
) -> list[str]:
    from facedown.authoring.starting.from_pairs import gather

    _unused(folder)
    sheet = gather(source, settings)
    lines = [
        "  # One pair for each row. To change them, edit the sheet in this folder.",
        f"  - pairs: {json.dumps(sheet.name, ensure_ascii=False)}",
        *(f"    {key}: {json.dumps(value)}" for key, value in sheet.settings.items()),
    ]
    if sheet.pairs * 2 > MAX_SIDE**2:
        sheet.remarks.append(f"No grid holds them all, so each game deals {_DEALT} of the pairs.")
        lines += ["", "options:", f"  pairs: {_DEALT}"]
    target = _write_memory_game(template, folder, words, lines, sheet.files)
    made = f"Made {many(sheet.pairs, 'pair')}, from a copy of {source}:"
    return [*sheet.remarks, made, *sheet.sample, *_next_steps(target, "serve")]


def _write_memory_game(
    template: Path, folder: Path, words: dict[str, str], tiles: list[str], files: dict[str, bytes]
) -> Path:
    target = folder / f"{words['ID']}.yaml"
    words = {**words, "TILES": "\n".join(tiles)}
    inside = {f"{folder.name}/{name}": data for name, data in files.items()}
    _write(folder.parent, {f"{folder.name}/{target.name}": template}, words, inside)
    return target


def _next_steps(target: Path, command: str = "play") -> list[str]:
    return [
        f"Wrote {target}. Next:",
        f"  facedown {command} {quoted(target)}",
        f"  facedown check {quoted(target)}",
    ]


def _unused(path: Path) -> Path:
    if path.exists() or path.is_symlink():
        raise SetupError(f"{path} exists, and is left as it is. Pick another name.")
    return path


def _filled(text: str, words: dict[str, str]) -> str:
    return re.sub(r"__([A-Z]+)__", lambda blank: words.get(blank[1], blank[0]), text)


def _write(
    folder: Path,
    templates: dict[str, Path],
    words: dict[str, str],
    others: dict[str, bytes] | None = None,
) -> None:
    """`templates` and `others` go by the paths that they get inside `folder`."""
    files: dict[str, str | bytes] = {}
    for name, template in templates.items():
        text = template.read_text(encoding="utf-8")
        files[name] = _filled(text, words)
        # A copy beside the mod travels with it, as a path into this installation would not.
        schema = Path(name).with_name(_SCHEMA)
        if "__SCHEMA__" in text and not os.path.lexists(folder / schema):
            files[schema.as_posix()] = schema_path("mod").read_bytes()
    write_new_files(folder, {**files, **(others or {})})
