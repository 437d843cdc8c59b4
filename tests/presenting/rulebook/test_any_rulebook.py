"""What holds of every rulebook, with no help from its author."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import facedown
from facedown.loading.portable import resolved_data
from facedown.presenting.rulebook.book import rulebook, rulebook_text
from tests.generated.mods import ModWriter
from tests.support import EXAMPLES, ROOT, SHIPPED, library, ruleset

MODS = sorted(str(path) for path in (ROOT / "tests" / "plugins" / "mods").glob("*.yaml"))
MARK = "zzz"
STUMBLES = {
    "an id, or a name outside quotes": rf"{MARK}|(?<!“)\b(cells|name|number|side)[01]\b"
    r"|\$|[a-z]_[a-z]|`|[{}]|None",
    "a wrong plural": r"(?<![\d.-])\b(1|one) (tile|pair|place|step|row|player|stack|face)s\b"
    r"|\b(has|have|are|by|of|and|up to) ([02-9]|two|three) (tile|pair|place|step|row|player)\b"
    r"|\bthere is (at least |at most )?[2-9]|\bthere are (at least |at most |exactly )?one\b",
    "a doubled word": r"\b(the|a|of|in|is|not|your|among|tiles?) \1\b",
    "a wrong article": r"\ba [aeio]|\ban [^aeiou81h]|\b(a|an|the) (the|your|it|them)\b",
    "bookkeeping": r"(?i)now counts? as|work out|from now on|count of|\b(a|each|other) side\b",
    "stray punctuation": r"  | [,.:]|[,.:]{2}|\(\)|\bIf it (are|have)\b|\bthey (is|has)\b",
}


def disguised(node, names, key=None):
    """A ruleset's data with none of its author's sentences, and a mark in each of `names`."""
    if isinstance(node, list):
        return [disguised(item, names) for item in node]
    if isinstance(node, dict):
        prefix = MARK * (key == "options")
        kept = ((k, v) for k, v in node.items() if k not in ("rulebook", "rulings", "description"))
        has_text = key in ("say", "write")
        return {prefix + k: disguised(v, names, k) for k, v in kept if k != "text" or has_text}
    if not isinstance(node, str):
        return node
    return re.sub(r"\$(\w+)", lambda found: f"${MARK * (found[1] in names)}{found[1]}", node)


def loaded(data):
    Path("mod.yaml").write_text(json.dumps(data, ensure_ascii=False), "utf-8")
    library().forget_files()
    return library().load("./mod.yaml")


def unaided(name):
    rules = ruleset(name)
    data = resolved_data(rules, lambda picture: None)
    data = disguised(data, rules.options)
    for number, ending in enumerate(data["end"]):
        ending["id"] = f"{MARK}{number}"
    return data


def stumbles_in(rules):
    sections = rulebook(rules)
    titles = [section.title for section in sections]
    assert titles[-1] in ("The tiles", "The cards", "The pegs") or not rules.rules.kit.tiles
    assert titles[:3] == ["The goal", "Players", "Set-up"] and "A turn" in titles
    setup = " ".join(item.text for item in sections[2].items)
    assert rules.rules.players.most == 1 or "passes to the left" in setup
    text = "\n".join(item.flat() for section in sections[:-1] for item in section.items)
    text = re.sub(r"(?<!“)see \$\w+", "score", text)  # a generated mod's name for its score
    quoted = set(re.findall("“(.*?)”", text))
    ways = (r"call [^.]*“(.*?)”", "call it “(.*?)”", r"“([^”]*)”(?: \w+)? (?:is|are) ")
    ways += ("(?:is|are)(?: now)? the “(.*?)”",)
    given = {name for way in ways for name in re.findall(way, text, re.IGNORECASE)}
    assert quoted & {name.replace("_", " ") for name in rules.rules.variables} <= given
    assert set(re.findall("steps under (“.*?”)", text)) == {t for t in titles if t[0] == "“"}
    found = ((what, re.search(pattern, text)) for what, pattern in STUMBLES.items())
    return [(what, text[max(at.start() - 50, 0) : at.end() + 30]) for what, at in found if at]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES, *MODS], ids=lambda name: Path(name).stem)
def test_a_written_game_without_its_own_sentences(name):
    assert stumbles_in(loaded(unaided(name))) == []


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_rulebook(name):
    rules = ruleset(name)
    assert [each for each in stumbles_in(rules) if each[0] != "bookkeeping"] == []
    assert max(map(len, rulebook_text(rules, 60).splitlines())) <= 60


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 200), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_generated_mods(seeds):
    found = {}
    for seed in seeds:
        mod = json.loads(json.dumps(ModWriter(random.Random(seed)).mod()).replace("night", MARK))
        mod["tracks"][MARK] = {"hidden": True}
        with suppress(facedown.ModError):
            found[seed] = stumbles_in(loaded(mod))
    assert len(found) > len(seeds) // 4
    assert {seed: stumbles for seed, stumbles in found.items() if stumbles} == {}
