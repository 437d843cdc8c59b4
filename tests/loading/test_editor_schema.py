"""What loads must not be underlined in an editor, which reads YAML 1.2."""

import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from facedown.loading.registry import Registry
from tests.support import EXAMPLES, ROOT, SHIPPED, example_of

SCHEMA = json.loads((ROOT / "schemas" / "mod.json").read_text(encoding="utf-8"))
CORE_SCHEMA = {
    "null|Null|NULL|~|": lambda text: None,
    "true|True|TRUE|false|False|FALSE": lambda text: text.lower() == "true",
    "[-+]?[0-9]+": int,
    "0o[0-7]+|0x[0-9a-fA-F]+": lambda text: int(text, 0),
    r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?": float,
}


def typed(node):
    if isinstance(node, yaml.MappingNode):
        return {key.value: typed(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [typed(item) for item in node.value]
    readers = (read for pattern, read in CORE_SCHEMA.items() if re.fullmatch(pattern, node.value))
    return node.value if node.style else next(readers, str)(node.value)


def underlined(text):
    errors = Draft202012Validator(SCHEMA).iter_errors(typed(yaml.compose(text)))
    return [f"{error.json_path}: {error.message}" for error in errors]


def test_shipped_files_and_the_manual():
    files = [*(ROOT / "sets").rglob("*.yaml"), *(ROOT / "examples").rglob("*.yaml")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        texts += re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert len(texts) > 25
    # The tutorial shows one misspelt key on purpose.
    [fault] = [fault for text in texts for fault in underlined(text)]
    assert "copeis" in fault


def test_the_example_of_every_word():
    holders = {
        "step": "turn: [%s]",
        "selector": "turn: [flip: {cells: %s}]",
        "condition": "turn: [{if: %s, flip: }]",
        "measure": "turn: [{if: {equal: [%s, 1]}, flip: }]",
        "win condition": "end: [{when: true, winners: %s}]",
    }
    words = Registry().plugins["builtin"].words
    assert [
        fault for e in words for fault in underlined(holders[e.kind] % example_of(e.word))
    ] == []


@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES])
@pytest.mark.slow
def test_printed_rules(cli, name):
    assert underlined(cli("rules --yaml", name).stdout) == []


@pytest.mark.parametrize("kind", ["ruleset", "tiles", "ability"])
def test_starters(cli, kind):
    cli("new", kind, "mine")
    assert underlined((ROOT.cwd() / "mine.yaml").read_text(encoding="utf-8")) == []


LOADS = [
    "tiles: {add: {name: A, traits: {wild: true, weight: 0.5, owner: Null}}}",
    "tiles: {add: [{name: True, art: FALSE, type: 1.5, symbol: 7}, {name: NULL}]}",
    "name: 1984\nversion: 1.0\ndescription: true\nrulings: {a: false}",
    "dice: {coin: [true, false, 0.5, Null]}",
    "options: {pace: {choices: [0.5, 1.5, true], default: 0.5}}",
    "\n".join(f"{key}:" for key in SCHEMA["properties"] if key not in ("extends", "grid")),
    "turn: {add: {if: true, flip: , else: }}",
    "turn: {add: {if: [true, [false]], flip: {count: , as: }}}",
    "turn: {add: {flip: {face: DOWN}}}",
    "turn: {add: {flip: [a1, [b1, c1]]}}",
    "turn: {add: {flip: {_: a1, count: 1}}}",
    "turn: {add: {advance: {_: t, by: 2}}}\ntracks: {t: }",
    "turn: {add: [play_again: {}, say: true, say: 0.5]}",
    "turn: {add: {choose: {yes: , no: [flip]}}}",
    "turn: {add: }",
    "abilities: {sun: {if: , per_turn: , token: No}}",
    "abilities: {sun: {on: Moved., by: RIVALS, do: [flip]}}",
    "end: {change: {pairs: {when: false}}}",
]


@pytest.mark.parametrize("text", LOADS, ids=range(len(LOADS)))
def test_what_loads_is_not_underlined(load, text):
    load(f"extends: plains-walker\n{text}")
    assert underlined(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "tiles: [{name: A, copies: 0.5}]",
        "tiles: [{name: A, copies: true}]",
        "tiles: [{name: [A]}]",
        "turn: [if: {at_least: [pairs: {size: many}, 1]}]",
        "turn: [play_again: {a: b}]",
        "turn: [flip: {cells: {face: sideways}}]",
        "abilities: {sun: {on: removed}}",
        "stacks: some",
    ],
)
def test_faults_are_still_underlined(text):
    assert underlined(text)
