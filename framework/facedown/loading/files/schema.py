"""Generates the JSON Schema of mod files, from the layout below and the words' declarations.

It must pass all that loads as an editor sees it: with YAML 1.2's flags, numbers and nulls, where
the loader sees text.
"""

import re
from collections.abc import Sequence
from inspect import getdoc

from facedown.engine.history import EVENTS
from facedown.engine.kit import Json
from facedown.engine.zones import BOARDS, PILES
from facedown.language.arguments import FIRST_PARAMETER
from facedown.language.param import Param, key_of, one_or_many, ref
from facedown.language.sides import NAMED
from facedown.language.vocabulary import Entry, Vocabulary

FORMAT = 1
TRIGGERS = tuple(kind for kind in EVENTS if kind != "ended")
SHAPES = (*BOARDS, *PILES)
WHOSE = ("me", "rivals", "anyone")
WORD_DEFINITIONS = ("step", "selector", "condition", "measure", "win_condition")

TEXT, INTEGER, FLAG, STEPS = ref("text"), ref("integer"), ref("flag"), ref("patchable_steps")
TEXTS = one_or_many(TEXT)
_SCALAR = ref("scalar")


def _doc(description: str, schema: Json) -> Json:
    return {"description": description, **schema}


def _fields(*required: str, **properties: Json) -> Json:
    schema = {
        "type": "object",
        "properties": {key_of(key): value for key, value in properties.items()},
        "additionalProperties": False,
    }
    return {**schema, "required": list(required)} if required else schema


def _or_empty(schema: Json) -> Json:
    if "$ref" in schema:
        about = {key: value for key, value in schema.items() if key != "$ref"}
        return {**about, "if": {"type": "null"}, "else": {"$ref": schema["$ref"]}}
    if "else" in schema:
        return {**schema, "else": _or_empty(schema["else"])}
    if isinstance(schema.get("type"), str):
        return {**schema, "type": [schema["type"], "null"]}
    return schema


def _keyword(choices: Sequence[str]) -> Json:
    """Editors offer the first form. The second takes any case and stray punctuation, as ids do."""
    spellings = (
        "".join(f"[{c}{c.upper()}]" if c.isalpha() else re.escape(c) for c in choice)
        for choice in choices
    )
    pattern = rf"^\W*({'|'.join(spellings)})\W*$".replace(r"\-", r"\W+")
    return {"anyOf": [{"enum": list(choices)}, {"type": "string", "pattern": pattern}]}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _by_name(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values}


def _section(description: str, values: Json) -> Json:
    remove = _doc("Inherited entries to drop.", TEXTS)
    return _doc(description, {**_by_name(values), "properties": {"remove": remove}})


def _if_mapping(mapping: Json, otherwise: Json) -> Json:
    return {"if": {"type": "object"}, "then": mapping, "else": otherwise}


def _patchable(item: Json, change: Json, added: Json | None = None) -> Json:
    patch = _fields(
        add=_doc("Entries to add. A step can say 'before' or 'after'.", added or one_or_many(item)),
        remove=_doc("Ids of inherited entries to drop.", TEXTS),
        change=_doc("Fields to change, by id.", _by_name(change)),
        replace=_doc("Whole new entries, by id.", _by_name(item)),
    )
    return _if_mapping(patch, _list(item))


_LOOK = {
    "symbol": _doc("One or two characters, or an emoji.", TEXT),
    "colour": _doc("A colour's name, or '#rrggbb' in quotes.", TEXT),
    "picture": _doc("A PNG, JPEG or SVG file in the mod's folder.", TEXT),
    "label": _doc("With false, no name, type or number is put over a tile's picture.", FLAG),
    "scene": _doc(
        "A landscape to compose.", _fields(land=TEXT, sky=TEXT, palette=TEXT, with_=TEXT)
    ),
}
_TILE = {
    "name": _doc("What players read.", TEXT),
    "art": _doc("Equal arts are a pair. By default the name, in lower case with hyphens.", TEXT),
    "type": _doc("What abilities and dice go by. By default the art.", TEXT),
    "copies": _doc("How many there are; 1 unless given.", INTEGER),
    "set": _doc("The set that it belongs to. By default this file's id.", TEXT),
    "traits": _doc("Anything else, such as points.", _by_name(TEXT)),
    **_LOOK,
}
_EACH = _doc(
    "A tile for each combination of these traits' values, which '$trait' stands for in its texts. "
    "A value can bring further traits along.",
    _by_name(_if_mapping(_by_name(_or_empty(_by_name(TEXT))), _list(TEXT))),
)
_ENDING = {
    "id": _doc("Lets a mod change or remove this ending.", TEXT),
    "text": _doc("What the end screen says.", TEXT),
    "when": _doc("The game ends the moment this holds.", ref("condition")),
    "winners": _doc("Who wins then.", ref("win_condition")),
    "before": _doc("In 'add': the ending that this one is checked before.", TEXT),
    "after": _doc("In 'add': the ending that this one is checked after.", TEXT),
}
_ABILITY = _fields(
    name=_doc("What players read. By default its type.", TEXT),
    text=_doc("What it does, in a sentence or two.", TEXT),
    id=_doc("By default 'this-file/type'.", TEXT),
    type=_doc("Only in 'draft': the type that it is for.", TEXT),
    from_=_doc("Start from this set's ability, and change the fields given here.", TEXT),
    offered=_doc("Ids of the turn's steps at which it can be used.", TEXTS),
    instead=_doc("Whether it takes the place of that step.", FLAG),
    on=_doc("In place of 'offered': the event that sets it off.", _keyword(TRIGGERS)),
    by=_doc("Whose event: 'me' unless given, 'rivals' or 'anyone'.", _keyword(WHOSE)),
    if_=_doc("It can be used only while this holds.", _or_empty(ref("condition"))),
    per_turn=_doc("At most this many uses in a turn.", _or_empty(INTEGER)),
    token=_doc("False: it is always active, and never needs refreshing.", FLAG),
    active=_doc("Whether it starts active. By default only if the turn refreshes nothing.", FLAG),
    do=_doc("What it does.", STEPS),
)
_OPTION = _fields(
    type=_doc("By default told from 'default'.", _keyword(["integer", "boolean", "choice"])),
    default=_doc("Its value. Without one, what uses it counts as left out.", _SCALAR),
    min=_doc("The lowest value; 0 unless given.", INTEGER),
    max=_doc("The highest value; a million unless given.", INTEGER),
    choices=_doc("The values of a choice.", _list(TEXT)),
    text=_doc("What the option does.", TEXT),
)
_ZONE = _fields(
    shape=_doc("A board, whose cells stay, or a pile or hand, which closes up.", _keyword(SHAPES)),
    per_side=_doc("One for each side.", FLAG),
    seen_by=_doc(
        "Who sees a tile that is laid here. By default a hand's owner, and else nobody.",
        _keyword(["all", "owner", "nobody"]),
    ),
    holds=_doc(
        "The tiles that it starts with: 'all' that are left, or those with some traits' values. "
        "'copies' takes at most so many of each.",
        _if_mapping(_by_name(TEXTS), TEXT),
    ),
    size=_doc("A board's cells. By default as many as the tiles that it holds.", INTEGER),
    size_per_side=_doc("So many more cells for each side in the game.", INTEGER),
    rows=_doc("With 'columns', a grid's size.", INTEGER),
    columns=_doc("A grid's width; near-square unless given.", INTEGER),
    title=_doc("What players read. By default its name.", TEXT),
    shown=_doc("False for a supply that stays in the box, off the screens.", FLAG),
)
_VARIABLE = _fields(
    holds=_doc("Its kind of value.", _keyword(["cells", "name", "number", "side"])),
    lasts=_doc("When it is cleared; each turn unless given.", _keyword(["turn", "round", "game"])),
    per_side=_doc("One for each side.", FLAG),
)
_ROUND = _fields(
    setup=_doc("Steps before each round.", STEPS),
    until=_doc("The round ends the moment this holds, for any side.", _or_empty(ref("condition"))),
    score=_doc("Steps after each round. The game's endings are checked after them.", STEPS),
)
_LAYOUT = {
    "format": _doc(f"The version of this language; {FORMAT} unless given.", INTEGER),
    "id": _doc("What commands call it. By default the file's name.", TEXT),
    "name": _doc("What players read.", TEXT),
    "description": _doc("A sentence for lists and the rulebook.", TEXT),
    "version": _doc("For other mods' 'requires'.", TEXT),
    "order": _doc("Its place in lists of games, lowest first.", INTEGER),
    "extends": _doc("Ids or files to inherit from.", TEXTS),
    "requires": _doc(
        "Sets and plugins that must be there, with versions such as '>=1.2', or 'any'.",
        _fields(sets=_by_name(TEXT), plugins=_by_name(TEXT)),
    ),
    "players": _doc(
        "How many can play: 1 to 8 and usually 2, unless given.",
        _fields(
            min=INTEGER,
            max=INTEGER,
            default=INTEGER,
            teams=_or_empty(_fields(from_=INTEGER, min=INTEGER, max=INTEGER)),
        ),
    ),
    "options": _section(
        "Values for inherited options, or new options. Rules use them as $name.",
        _if_mapping(_OPTION, _SCALAR),
    ),
    "tiles": _doc(
        "Tiles, and ids of sets whose tiles to use.",
        _patchable(_if_mapping(_fields("name", **_TILE, each=_EACH), TEXT), _fields(**_TILE)),
    ),
    "looks": _section(
        "How to draw a type, a die face, a marker, a track, or the tiles' 'back'.", _fields(**_LOOK)
    ),
    "deal": _doc(
        "Which tiles take part. By default all, or as many as fill a grid that has no stacks.",
        _or_empty(
            _fields(
                sets_of=_doc("Deal only whole sets of this many equal arts.", INTEGER),
                count=_doc("How many such sets; by default as many as fit.", INTEGER),
                evenly_by=_doc("Fill the grid evenly by this trait.", TEXT),
            )
        ),
    ),
    "grid": _doc(
        "The grid's size. By default near-square and large enough for the deal.",
        _or_empty(_fields(rows=INTEGER, columns=INTEGER, min_cells=INTEGER)),
    ),
    "stacks": _doc("How many face-down stacks the other tiles are split into.", INTEGER),
    "zones": _section("Further places for tiles. Their names are selectors.", _ZONE),
    "variables": _section("Variables that outlast a turn, or that each side has.", _VARIABLE),
    "markers": _section(
        "Pieces that stand on cells.",
        _or_empty(
            _fields(
                locks=_doc("Whether it locks the cell it is on.", FLAG),
                per_side=_doc("One for each side: a pawn.", FLAG),
            )
        ),
    ),
    "tracks": _section(
        "Counters.",
        _or_empty(
            _fields(
                length=_doc("Its last position; endless unless given.", INTEGER),
                min=_doc("Its lowest position, which may be negative; 0 unless given.", INTEGER),
                start=_doc("Its first position; 0 unless given.", INTEGER),
                per_side=_doc("One for each side.", FLAG),
                hidden=_doc("True for one that only helps the rules: no player sees it.", FLAG),
            )
        ),
    ),
    "dice": _section(
        "Each die's faces, as in 'die: [1, 2, moon]'. 'each: type' is one for each type.",
        _list(_if_mapping(_fields("each", each=TEXT), TEXT)),
    ),
    "abilities": _section(
        "By type: an ability, the set to take it from, or a list of these, one for each side.",
        one_or_many(ref("ability")),
    ),
    "draft": _doc("Sets whose abilities the sides draft.", _list(ref("ability"))),
    "routines": _section("Named lists of steps, for 'run'.", STEPS),
    "setup": _doc("Steps that run once, after the deal.", STEPS),
    "round": _doc("Play in rounds, each with its own set-up, end and scoring.", _ROUND),
    "pass_over": _doc("A side for which this holds is given no turn.", ref("condition")),
    "turn": _doc("The steps of a turn.", STEPS),
    "end": _doc(
        "The ways in which the game ends, checked in this order.",
        _patchable(_fields("when", "winners", **_ENDING), _fields(**_ENDING)),
    ),
    "turn_limit": _doc("Stop as unfinished here; by default it grows with the tiles.", INTEGER),
    "rulings": _section("Notes for the rulebook on gaps in the printed rules, by id.", TEXT),
    "scenarios": _doc("Rule tests that 'facedown check' runs.", _list(ref("scenario"))),
}

_ANY_MAPPING: Json = {"type": "object"}
_EXPECT = _fields(
    seat=_doc("The seat to move, from 0.", INTEGER),
    moves=_doc("Exactly these moves are legal.", _list(TEXT)),
    can=_doc("These moves are legal.", TEXTS),
    cannot=_doc("These moves are not.", TEXTS),
    refuses=_doc("Moves, each with words from the reason.", _by_name(TEXT)),
    grid=_doc("By cell: a face-up art, 'down', 'down ART' or 'empty'.", _by_name(TEXT)),
    zones=_doc(
        "By zone, such as 'hand 2': its arts, a pile's from the top.", _by_name(_list(TEXT))
    ),
    sizes=_doc("By zone: how many tiles it holds.", _by_name(INTEGER)),
    scores=_doc("By side: its first score.", _list(TEXT)),
    playing=_doc("The sides that have not dropped out, from 0.", _list(INTEGER)),
    round=_doc("The number of the present round.", INTEGER),
    sees=_doc("By zone: the arts that the seat to move sees, or '?'.", _by_name(_list(TEXT))),
    locked=_doc("Exactly these cells are locked.", _list(TEXT)),
    stacks=_doc("The stacks' sizes.", _list(INTEGER)),
    areas=_doc("By side, in any order: arts, or 'down ART'.", _list(_list(TEXT))),
    active=_doc("By side: exactly these abilities are active.", _list(_list(TEXT))),
    markers=_doc("By marker: a cell or 'off', or a list by side.", _by_name(TEXTS)),
    tracks=_doc("By track: its position, or a list by side.", _by_name(TEXTS)),
    turn=_doc("The number of the present turn.", INTEGER),
    over=_doc("Whether the game has ended.", FLAG),
    winners=_doc("The winning seats, from 0.", _list(INTEGER)),
    ending=_doc("The id of the ending.", TEXT),
)
_SCENARIO = _fields(
    "name",
    "play",
    name=_doc("The rule that it shows.", TEXT),
    players=_doc("How many play; the game's usual number unless given.", INTEGER),
    teams=_doc("In how many teams.", INTEGER),
    options=_doc("Values for the game's options.", _by_name(_SCALAR)),
    grid=_doc("Rows of arts, with '.' for any tile and '-' for none.", _list(_list(TEXT))),
    stacks=_doc("Each stack's top tiles, from the top.", _list(_list(TEXT))),
    stack_sizes=_doc("Cut the stacks down to these sizes.", _list(INTEGER)),
    areas=_doc("By side: arts that are already collected.", _list(_list(TEXT))),
    active=_doc("By side: abilities that are already active.", _list(_list(TEXT))),
    tracks=_doc(
        "By track: its starting position, or a list by side.", _by_name(one_or_many(INTEGER))
    ),
    zones=_doc(
        "Once set up: by zone, such as 'hand 2', its arts, a pile's from the top. '.' is any tile, "
        "'-' none, and a last '...' all that are left.",
        _by_name(_list(TEXT)),
    ),
    markers=_doc("Once set up: by marker, its cell, or a list by side.", _by_name(TEXTS)),
    rolls=_doc("How the dice fall, in order.", _list(TEXT)),
    play=_doc(
        "Moves, and expectations between them.",
        _list(_if_mapping(_fields("expect", expect=_EXPECT), TEXT)),
    ),
)
_BESIDE_A_STEP = {
    "id": _doc("Lets abilities be offered here, and mods change this step.", TEXT),
    "if": _doc("Run the step only if this holds.", ref("condition")),
    "else": _doc("Otherwise run these.", ref("steps")),
    "prompt": _doc("What the player is asked, in place of the usual words.", TEXT),
    "before": _doc("In 'add': the id of the step that this one goes before.", TEXT),
    "after": _doc("In 'add': the id of the step that this one goes after.", TEXT),
}


def mod_schema(vocabulary: Vocabulary) -> Json:
    """The schema that editors use. Loading uses it too, but leaves the words to `Reader`."""
    definitions: Json = {
        "text": {"type": ["string", "number", "boolean", "null"]},  # a tile can be called Null
        "scalar": {"type": ["string", "number", "boolean", "null"]},
        "option": {"type": "string", "pattern": r"^\$"},
        "integer": {
            "type": ["integer", "string", "object"],
            "pattern": r"^(\s*[-+]?[0-9]+\s*|\$.+)$",
        },
        "sides": {"type": ["string", "integer", "array", "object"], "examples": list(NAMED)},
        "flag": {"type": ["boolean", "string"]},
        "steps": _or_empty(one_or_many(ref("step"))),
        "patchable_steps": _patchable(ref("step"), _ANY_MAPPING, ref("steps")),
        "ability": _if_mapping(_ABILITY, TEXT),
        "scenario": _SCENARIO,
    }
    for name in WORD_DEFINITIONS:
        definitions[name] = _word_schema(name, vocabulary)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Facedown mod",
        **_fields(**{key: _or_empty(schema) for key, schema in _LAYOUT.items()}),
        "$defs": definitions,
    }


def _word_schema(definition: str, vocabulary: Vocabulary) -> Json:
    entries = [entry for entry in vocabulary if entry.kind == definition.replace("_", " ")]
    words = {entry.word.word: _arguments_schema(entry) for entry in entries}
    beside = _BESIDE_A_STEP if definition == "step" else {}
    # Other keys are let through, as they may be the words of a plugin.
    mapping = {"type": "object", "properties": {**words, **beside}}
    literal = {"condition": ["boolean"], "measure": ["number"]}.get(definition, [])
    one = _if_mapping(mapping, {"type": ["string", *literal], "examples": list(words)})
    if definition not in ("selector", "condition"):
        return one
    return {"if": {"type": "array"}, "then": {"items": ref(definition)}, "else": one}


def _arguments_schema(entry: Entry) -> Json:
    params = {key_of(name): param for name, param in entry.word.params.items()}
    description = getdoc(entry.word) or ""
    if not params:
        return _doc(description, {"type": ["null", "object"], "maxProperties": 0})
    first = next(iter(params.values()))
    properties = {key: _doc(param.doc, _value_schema(param)) for key, param in params.items()}
    mapping = {
        "type": "object",
        "properties": {**properties, FIRST_PARAMETER: _value_schema(first)},
        "additionalProperties": bool(first.gathers),
    }
    return _doc(description, _if_mapping(mapping, _value_schema(first)))


def _value_schema(param: Param) -> Json:
    """An empty value stands for the default."""
    schema = param.schema
    if choices := schema.get("anyOf", [{}])[0].get("enum"):
        schema = {"anyOf": [*_keyword(choices)["anyOf"], *schema["anyOf"][1:]]}
    return {"if": {"type": "null"}, "else": schema}
