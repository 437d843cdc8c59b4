"""Checks a file's layout against the schema, and mends its copy so that checking can go on."""

import json
from difflib import get_close_matches
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from facedown.engine.errors import Place, suggest
from facedown.language.nodes import Map, as_integer, key_place, place_of, shown, slug, text_at
from facedown.language.problems import ModError, Problem, fault
from facedown.loading.files.schema import FORMAT, WORD_DEFINITIONS
from facedown.loading.files.yaml_file import NullOrText

MAX_PROBLEMS = 200
_NEEDED = {"object": "'key: value' lines", "array": "a list", "integer": "a whole number"}


def schema_path(name: str) -> Path:
    """Where a shipped schema is, in an installed package or in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / "_data" / "schemas"
    return (installed if installed.is_dir() else package.parents[1] / "schemas") / f"{name}.json"


@cache
def validator(name: str) -> Any:
    """A validator for a shipped schema. Words pass here: `Reader` knows the installed ones."""
    from jsonschema import Draft202012Validator  # slow to import, and `--help` does not need it

    schema = _read_schema(name)
    if name == "mod":
        # Unlike an editor, the loader can tell an empty value from the name Null.
        schema["$defs"] |= {"text": {"type": "string"}, **{word: {} for word in WORD_DEFINITIONS}}
        schema = _with_plain_keywords(schema)
    return Draft202012Validator(_inlined(schema, schema.pop("$defs", {})))


def _read_schema(name: str) -> Any:
    return json.loads(schema_path(name).read_text(encoding="utf-8"))


def _with_plain_keywords(schema: Any) -> Any:
    """`schema` with only each keyword's own spelling, which `validate` puts in place of others."""
    if not isinstance(schema, dict):
        return schema
    if "anyOf" in schema:
        return schema["anyOf"][0]
    return {key: _with_plain_keywords(value) for key, value in schema.items()}


@cache
def _null_finder() -> Any:
    """A validator, of words too, that refuses `Null` wherever it cannot be a name."""
    from jsonschema import Draft202012Validator, validators

    schema = _read_schema("mod")
    schema["$defs"] |= {"text": {}, "scalar": {}}
    types = Draft202012Validator.TYPE_CHECKER.redefine(
        "string", lambda _, node: isinstance(node, str) and not isinstance(node, NullOrText)
    )
    extended: Any = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    return extended(schema)


def _has_null_or_text(node: Any) -> bool:
    if isinstance(node, dict | list):
        return any(map(_has_null_or_text, node.values() if isinstance(node, dict) else node))
    return isinstance(node, NullOrText)


def _settle_nulls(document: Map) -> None:
    """Empty each `Null` and `NULL` that cannot be text."""
    if _has_null_or_text(document):
        for error in list(_null_finder().iter_errors(document)):
            if isinstance(error.instance, NullOrText):
                holder, key, _ = _holder(document, list(error.absolute_path))
                holder[key] = None


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """`schema` without references, which halves the time that a long list of tiles takes."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {key: _inlined(value, definitions) for key, value in schema.items()}


def validate(document: Map, problems: list[Problem]) -> None:
    """Note what is wrong with `document`, and rename or drop those parts of it."""
    version = as_integer(document.get("format"))
    if version is not None and not 1 <= version <= FORMAT:
        advice = " Update Facedown to open it." if version > FORMAT else ""
        message = (
            f"This file has format {version}, but this Facedown reads format {FORMAT}.{advice}"
        )
        raise fault(document["format"].place, message)
    _settle_nulls(document)
    _drop_empty_headings(document)
    while errors := list(islice(validator("mod").iter_errors(document), MAX_PROBLEMS)):
        dropped: list[tuple[Any, Any]] = []
        located = [(error, _holder(document, list(error.absolute_path))) for error in errors]
        misspelt = {id(e.instance) for e in errors if e.validator == "additionalProperties"}
        for error, (holder, key, place) in located:
            if error.validator == "additionalProperties":
                problems += _mend_keys(error.instance, list(error.schema["properties"]), key)
            elif keyword := _keyword_meant(error):
                holder[key] = text_at(keyword, place)
            elif id(error.instance) not in misspelt:
                problems.append(Problem(place, _message(error, key)))
                dropped.append((holder, key))
        if len(problems) >= MAX_PROBLEMS:
            raise ModError(problems)
        _drop(dropped)
        _drop_empty_headings(document)  # a misspelt one has its right name now


def _drop_empty_headings(document: Map) -> None:
    """Such as one whose lines are all commented out."""
    for key in [key for key, value in document.items() if value is None]:
        if key in _known_keys() and key not in ("deal", "grid"):
            del document[key]


def _keyword_meant(error: Any) -> str | None:
    """Keywords ignore case and punctuation, as the values of words do."""
    if error.validator != "enum" or not isinstance(error.instance, str):
        return None
    keyword = slug(error.instance)
    return keyword if keyword in error.validator_value else None


def _drop(entries: list[tuple[Any, Any]]) -> None:
    unique = {(id(holder), key): (holder, key) for holder, key in entries}
    last_first = sorted(unique.values(), key=lambda e: -e[1] if isinstance(e[1], int) else 0)
    for holder, key in last_first:
        del holder[key]


def _known_keys() -> list[str]:
    return list(validator("mod").schema["properties"])


def _holder(document: Map, path: list[Any]) -> tuple[Any, Any, Place]:
    """The container of the value at `path`, its key there, and its place."""
    if not path:
        return None, None, document.place
    holder: Any = document
    for key in path[:-1]:
        holder = holder[key]
    key = path[-1]
    near = key_place(holder, key) if isinstance(holder, Map) else holder.place
    return holder, key, place_of(holder[key], near)


def _mend_keys(mapping: Map, known: list[str], parent: Any) -> list[Problem]:
    problems = []
    for key in [key for key in mapping if key not in known][:MAX_PROBLEMS]:
        place, value = place_of(key, mapping.place), mapping.pop(key)
        nearest = get_close_matches(key.lower()[:80], known, n=1, cutoff=0.6)
        hint = suggest(key, known)
        if nearest and nearest[0] not in mapping:
            mapping[text_at(nearest[0], place)] = value
        elif "traits" in known:
            hint = f" A trait of your own goes under 'traits', as in 'traits: {{{key[:60]}: …}}'."
        elif "add" in known:
            hint = f" For a whole new '{parent}', write a list, each item starting with '- '.{hint}"
        problems.append(Problem(place, f"Unknown key {shown(key)}.{hint}"))
    return problems


def _message(error: Any, key: Any) -> str:
    subject = f"'{key}'" if isinstance(key, str) else "This entry"
    expected, found = error.validator_value, shown(error.instance)
    if error.validator == "required":
        missing = " and ".join(f"'{name}'" for name in expected if name not in error.instance)
        return f"{subject} needs {missing}."
    if error.validator == "enum":
        return f"{subject} cannot be {found}.{suggest(str(error.instance), expected)}"
    if error.validator == "pattern":
        return f"{subject} must be a whole number, not {found}."
    kind = expected[0] if isinstance(expected, list) else expected
    needed = _NEEDED.get(kind, "true or false" if kind == "boolean" else "text")
    comment = " Text that starts with '#' needs quotes." if key == "colour" else ""
    return f"{subject} must be {needed}, not {found}.{comment}"
