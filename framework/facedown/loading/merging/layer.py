"""One file's content, made ready for merging."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from facedown.engine.errors import suggest
from facedown.language.nodes import (
    Map,
    Text,
    as_list,
    map_at,
    place_of,
    seq_at,
    shown,
    slug,
    text_at,
)
from facedown.language.problems import fault
from facedown.language.values import Problems
from facedown.loading.building.options import read_options, substitute
from facedown.loading.files.mod_folder import ModFolder
from facedown.loading.files.source import MAX_TILES, Source, too_many_tiles
from facedown.loading.lists.spreadsheets import is_sheet
from facedown.loading.media.kinds import is_picture
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.own_tiles import Attachments, OwnTiles
from facedown.loading.merging.patching import NOT_INHERITED, SECTIONS, Patcher


class Layer(Map):
    """A file's content, and the looks and routines that came along with what it borrowed."""

    __slots__ = ("attachments", "borrowed")
    attachments: Attachments
    borrowed: dict[str, dict[str, Any]]


class LayerBuilder:
    """Prepares one file's content for merging: ids in one spelling, and no references left."""

    def __init__(
        self, source: Source, resolve: Callable[[Text, str], Map], problems: Problems
    ) -> None:
        """`resolve` gives the resolved document of a set that the file names, or fails
        with the given advice if there is no such set."""
        self._source, self._resolve, self._problems = source, resolve, problems
        self._borrowed: dict[str, dict[str, Any]] = {}
        self._own = OwnTiles(ModFolder(source.path.parent if source.path else Path()), problems)
        self._tile_entries = 0

    def build(self) -> Layer:
        document = self._source.document
        layer = Layer(item for item in document.items() if item[0] not in NOT_INHERITED)
        layer.place, layer.borrowed = document.place, self._borrowed
        layer.attachments = self._own.attachments
        for section in SECTIONS:
            if section in layer:
                entries = layer[section]
                names = (text_at(slug(k), place_of(k, entries.place)) for k in entries)
                layer[section] = map_at(zip(names, entries.values(), strict=True), entries.place)
        if "tiles" in layer:
            layer["tiles"] = self._tile_list(layer["tiles"])
        for name, look in list(layer.get("looks", {}).items()):
            layer["looks"][name] = look if name == "remove" else self._own.with_media(look)
        for slot, ability in list(layer.get("abilities", {}).items()):
            if slot != "remove":
                del layer["abilities"][slot]
                with self._problems.noted():
                    layer["abilities"][slot] = self._ability(slot, ability)
        if "draft" in layer:
            pool = layer["draft"]
            layer["draft"] = seq_at((a for entry in pool for a in self._drafted(entry)), pool.place)
        return layer

    def _tile_list(self, tiles: Any) -> Any:
        if not isinstance(tiles, Map):
            return seq_at((t for entry in tiles for t in self._tiles(entry)), tiles.place)
        patch = map_at(tiles.items(), tiles.place)
        if "add" in patch:
            patch["add"] = self._tile_list(seq_at(as_list(patch["add"]), tiles.place))
        for key, prepare in (("replace", self._tiles), ("change", self._own.with_media)):
            if key in patch:
                patch[key] = map_at(((k, prepare(v)) for k, v in patch[key].items()), tiles.place)
        return patch

    def _tiles(self, entry: Any) -> list[Any]:
        if self._tile_entries > MAX_TILES:
            return []
        with self._problems.noted():
            if isinstance(entry, Map) or is_sheet(entry):
                if self._source.path is None:
                    raise fault(entry.place, "Only a mod can name a sheet, under its 'tiles'.")
                self._count(len(tiles := self._own.spelt_out(entry)), entry)
                own = ("set", text_at(self._source.id, entry.place))
                return [map_at([own, *tile.items()], tile.place) for tile in tiles]
            document = self._borrow(entry, "looks", _how_to_list(entry))
            if not document.get("tiles"):
                raise fault(entry.place, f"{shown(entry)} has no tiles.")
            self._count(len(document["tiles"]), entry)
            return list(document["tiles"])
        return []

    def _count(self, entries: int, entry: Any) -> None:
        self._tile_entries += entries
        if self._tile_entries > MAX_TILES:
            raise too_many_tiles(entry.place, self._tile_entries)

    def _ability(self, slot: Text, entry: Any) -> Any:
        if isinstance(entry, list):
            return seq_at((self._ability(slot, each) for each in entry), slot.place)
        if not isinstance(entry, Map):
            return self._borrowed_ability(slot, entry)
        own_id = ("id", text_at(f"{self._source.id}/{slot}", entry.place))
        fields = map_at([own_id, *(i for i in entry.items() if i[0] != "from")], slot.place)
        if "from" not in entry:
            return fields
        borrowed = self._borrowed_ability(slot, entry["from"])
        return Patcher(self._problems).patch_ability(borrowed, fields)

    def _borrowed_ability(self, slot: str, name: Any) -> Map:
        set_name, wanted = name, slot
        if "/" in name and not is_path(name):
            set_name, _, wanted = name.rpartition("/")
        offered = self._abilities_of(text_at(set_name, name.place))
        if slug(wanted) not in offered:
            hint = suggest(wanted, offered)
            raise fault(name.place, f"{shown(set_name)} has no '{wanted}' ability.{hint}")
        return offered[slug(wanted)]

    def _drafted(self, entry: Any) -> list[Map]:
        with self._problems.noted():
            if isinstance(entry, Map):
                if "type" not in entry:
                    raise fault(entry.place, "An ability in 'draft' needs a 'type'.")
                return [self._ability(text_at(slug(entry["type"]), entry.place), entry)]
            return [
                map_at([*ability.items(), ("type", text_at(slot, entry.place))], entry.place)
                for slot, ability in self._abilities_of(entry).items()
            ]
        return []

    def _abilities_of(self, name: Any) -> dict[str, Map]:
        """A set's abilities, with its own options filled in, placed where `name` asks for them."""
        document = self._borrow(name, "routines")
        options = read_options(document.get("options"), Problems())
        abilities = {
            slot: map_at(substitute(as_list(ability)[0], options).items(), name.place)
            for slot, ability in document.get("abilities", {}).items()
            if ability
        }
        if not abilities:
            raise fault(name.place, f"{shown(name)} has no abilities of its own to give.")
        return abilities

    def _borrow(self, name: Any, section: str, advice: str = "") -> Map:
        document = self._resolve(name, advice)
        self._borrowed.setdefault(section, {}).update(document.get(section, {}))
        return document


def _how_to_list(name: Text) -> str:
    """For a name under `tiles` that may be meant as a tile, rather than as a set."""
    if is_path(name) or not name.place.line:
        return ""
    plain = name.replace(" ", "").isalnum() or (is_picture(name) and not set(name) & set(",:#[]{}"))
    written = name[:80] if plain else json.dumps(name[:80], ensure_ascii=False)
    return (
        " A name alone means a whole set, as 'facedown list' shows them. "
        f"For two tiles of each name in a list, write {{pairs: [{written}]}}."
    )
