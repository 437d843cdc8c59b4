"""Changes some keys of a mod's text, and leaves its other lines and its comments alone."""

from contextlib import suppress

import yaml

from facedown.engine.kit import Json
from facedown.language.nodes import key_place, nodes_of, plain
from facedown.language.problems import ModError
from facedown.loading.files import yaml_file


def with_keys(text: str, keys: Json) -> str:
    """`text` with these top-level keys set. One that is None is taken out."""
    if not text:
        return _written(keys)
    document = yaml_file.parse(text, "", [])
    wanted = {k: v for k, v in {**plain(document), **keys}.items() if keys.get(k, True) is not None}
    lines, starts = text.split("\n"), {key_place(document, k).line - 1: k for k in document}
    ends = [*sorted(starts)[1:], len(lines)]
    for start, end in reversed([*zip(sorted(starts), ends, strict=True)]):
        if (key := starts[start]) in keys:
            while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
                end -= 1  # that is about the next key
            lines[start:end] = _written({str(key): keys[key]}).strip("\n").splitlines()
    new = {key: value for key, value in keys.items() if key not in document}
    spliced = "\n".join(lines).rstrip("\n") + "\n" + _written(new)
    with suppress(ModError):
        if plain(yaml_file.parse(spliced, "", [])) == plain(nodes_of(wanted, document.place)):
            return spliced
    return _written(wanted)  # it was JSON, or had anchors among its tiles


def _written(keys: Json) -> str:
    return "".join(_key(key, value) for key, value in keys.items() if value is not None)


def _key(key: str, value: object) -> str:
    if key == "tiles" and isinstance(value, list):
        return "\ntiles:\n" + "".join(f"  - {_as_yaml(tile, flow=True)}" for tile in value)
    return _as_yaml({key: value}, flow=False)


class _Dumper(yaml.SafeDumper):
    """A name with a line break is written on one line, with \\n."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if "\n" in value else style)


def _as_yaml(data: object, flow: bool) -> str:
    return yaml.dump(
        data,
        None,
        _Dumper,
        default_flow_style=flow,
        sort_keys=False,
        allow_unicode=True,
        width=9999,
    )
