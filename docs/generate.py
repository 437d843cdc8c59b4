"""Writes the files that are generated from declarations. A test fails when they are stale."""

import json
import re
from collections import Counter
from inspect import getdoc
from pathlib import Path

import yaml

from facedown.engine.errors import Place
from facedown.engine.history import EVENTS
from facedown.language.formula_terms import ARITHMETIC, ORDERINGS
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
COMMON = {
    "step": "flip peek pick take turn_up turn_down collect deal send shuffle roll advance put "
    "choose each_side repeat do run set play_again end_turn",
    "selector": "in face top place under adjacent type not",
    "condition": "has same anyone",
    "measure": "pairs tiles total tiles_left sides look_up",
    "win condition": "most fewest achiever",
}
"""Of each kind, the words that the most files of sets/ and examples/ use, less `IN_FORMULAS`."""
SPELT_OUT = "Words that formulas are short for"
IN_FORMULAS = {
    **{("measure", word): f"a {sign} b" for sign, word in ARITHMETIC.items()},
    **{("condition", word): f"a {sign} b" for sign, word in ORDERINGS.items()},
    ("condition", "equal"): "a = b",
    ("condition", "is"): "a = b",
    ("condition", "any"): "a or b",
    ("condition", "not"): "not a",
    ("measure", "track"): "night",
    ("measure", "trait_of"): "$flipped.points",
}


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
        "A list of pairs": top["tiles"]["else"]["items"]["else"]["then"],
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


def titles(vocabulary):
    """By entry. A name that several kinds of word have needs the kind, for links to find it."""
    uses = Counter(entry.word.word for entry in vocabulary)
    return {e: f"`{e.word.word}`" + f" ({e.kind})" * (uses[e.word.word] > 1) for e in vocabulary}


def common(vocabulary):
    title, rows = titles(vocabulary), []
    for kind, names in COMMON.items():
        for name in names.split():
            entry = vocabulary.find(kind, name, Place(""))
            anchor = re.sub(r"[`()]", "", title[entry]).replace(" ", "-")
            summary = re.split(r"(?<=\.)\s", getdoc(entry.word))[0]
            rows.append([f"[`{name}`](#{anchor})", kind, summary, f"`{entry.word.example}`"])
    return (
        "\n## The words that most games need\n\n"
        "For arithmetic and comparisons, write [formulas](language.md#formulas).\n\n"
        + table(["Word", "Kind", "Meaning", "Example"], rows)
    )


def word(entry, title):
    declared, formula = entry.word, IN_FORMULAS.get((entry.kind, entry.word.word))
    about = getdoc(declared) + f" The formula `{formula}` is short for this." * bool(formula)
    rows = [[f"`{key_of(n)}`", p.label, default(p), p.doc] for n, p in declared.params.items()]
    parameters = "\n" + table(["Parameter", "Takes", "Default", "Meaning"], rows) if rows else ""
    return f"\n### {title}\n\n{about}\n\n`{declared.example}`\n{parameters}"


def words(vocabulary):
    sections = {f"{kind.capitalize()}s": [] for kind in KINDS} | {SPELT_OUT: []}
    for entry, title in titles(vocabulary).items():
        is_spelt_out = (entry.kind, entry.word.word) in IN_FORMULAS
        heading = SPELT_OUT if is_spelt_out else f"{entry.kind.capitalize()}s"
        sections[heading].append(word(entry, title))
    return "".join(f"\n## {heading}\n{''.join(texts)}" for heading, texts in sections.items())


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
    parts = INTRO, common(vocabulary), keys(schema), words(vocabulary), events(), looks()
    return {
        ROOT / "schemas" / "mod.json": json.dumps(schema, indent=1) + "\n",
        ROOT / "docs" / "reference.md": "".join(parts),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
