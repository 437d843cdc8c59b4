"""Writes the files that are generated from declarations. A test fails when they are stale."""

import json
from inspect import getdoc
from pathlib import Path

import yaml

from facedown.engine.history import EVENTS
from facedown.language.param import REQUIRED, key_of
from facedown.language.vocabulary import KINDS, Vocabulary
from facedown.loading.building.tiles import COLOURS, SCENES
from facedown.loading.files.schema import mod_schema
from facedown.loading.registry import Registry

ROOT = Path(__file__).parents[1]
INTRO = """\
# Reference

Every key, word and event of the YAML language. [The language](language.md) says how they fit
together, and [Limits](limits.md) and [the fine print](details.md) cover the rest.
`make docs` generates this page from the words' declarations.

A bare value fills a word's first parameter. The examples assume a marker `pawn`, a track `night`, a
die with a face `moon`, a trait `points`, a routine `tidy-up`, and the variables `$flipped` (cells)
and `$rolled` (a name).
"""


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def fields(title, schema):
    rows = [
        [f"`{key}`", about.get("description", "")] for key, about in schema["properties"].items()
    ]
    return f"\n### {title}\n\n{table(['Key', 'Meaning'], rows)}"


def keys(schema):
    top, parts = schema["properties"], schema["$defs"]
    scenario = parts["scenario"]
    expect = scenario["properties"]["play"]["items"]["then"]["properties"]["expect"]
    sections = {
        "A file": schema,
        "An option": top["options"]["additionalProperties"]["then"],
        "A tile": top["tiles"]["else"]["items"]["then"],
        "Pairs": top["tiles"]["else"]["items"]["else"]["then"],
        "A trait in a patch of tiles": top["tiles"]["then"]["properties"]["traits"][
            "additionalProperties"
        ],
        "The deal": top["deal"],
        "A zone": top["zones"]["additionalProperties"],
        "A variable": top["variables"]["additionalProperties"],
        "A round": top["round"],
        "A marker": top["markers"]["additionalProperties"],
        "A track": top["tracks"]["additionalProperties"],
        "An ability": parts["ability"]["then"],
        "An ending": top["end"]["else"]["items"],
        "A scenario": scenario,
        "A scenario's `expect`": expect,
    }
    return "\n## Keys\n" + "".join(fields(*section) for section in sections.items())


def default(param):
    if param.default is REQUIRED:
        return "required"
    if param.default is None:
        return ""
    return f"`{yaml.safe_dump([param.default], default_flow_style=True).strip()[1:-1]}`"


def word(declared):
    rows = [[f"`{key_of(n)}`", p.label, default(p), p.doc] for n, p in declared.params.items()]
    parameters = "\n" + table(["Parameter", "Takes", "Default", "Meaning"], rows) if rows else ""
    return f"\n### `{declared.word}`\n\n{getdoc(declared)}\n\n`{declared.example}`\n{parameters}"


def events():
    rows = [
        [f"`{name}`", ", ".join(f"`{f}`{'*' * (f == kind.secret)}" for f in kind.keys), kind.doc]
        for name, kind in EVENTS.items()
    ]
    return (
        "\n## Events\n\nEach has its `kind`. A field marked * is `null` for a seat that may not "
        "know it. An ability's `on` takes any kind but `ended` and `scene`.\n\n"
        + table(["Kind", "Fields", "Meaning"], rows)
    )


def looks():
    rows = [[f"`scene.{key}`", ", ".join(values)] for key, values in SCENES.items()]
    return "\n## Looks\n\n" + table(["Key", "Values"], [["`colour`", ", ".join(COLOURS)], *rows])


def generated():
    """Each file's path and content."""
    vocabulary = Vocabulary(Registry().plugins["builtin"].words)
    schema = mod_schema(vocabulary)
    words = "".join(
        f"\n## {kind.capitalize()}s\n" + "".join(word(e.word) for e in vocabulary if e.kind == kind)
        for kind in KINDS
    )
    return {
        ROOT / "schemas" / "mod.json": json.dumps(schema, indent=1) + "\n",
        ROOT / "docs" / "reference.md": INTRO + keys(schema) + words + events() + looks(),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
