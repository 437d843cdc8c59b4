"""Finds all that a mod needs, by watching it being loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facedown.language.nodes import Text, text_at
from facedown.loading.files.source import Source
from facedown.loading.merging.catalog import Catalog, is_path
from facedown.loading.merging.composition import Composer


@dataclass(frozen=True)
class Reference:
    """A place where one file names another."""

    asker: Source
    name: Text
    found: Source


class Needs(Composer):
    """A composer that notes every reference that it follows."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self.references: list[Reference] = []

    def find(
        self, name: Any, asker: Source, beside: Path | None = None, advice: str = ""
    ) -> Source:
        found = super().find(name, asker, beside, advice)
        self.references.append(Reference(asker, name, found))
        return found

    def follow_scenarios(self, mod: Source, file: Source) -> None:
        """Count the sets that the scenarios in `file` mix in among those that `mod` uses."""
        for scenario in file.document.get("scenarios", ()):
            mix = scenario.get("mix", {})
            for name in (*mix.get("tiles", ()), *mix.get("draft", ())):
                self.find(name, mod)
            for name in mix.get("abilities", {}).values():
                has_type = "/" in name and not is_path(name)
                self.find(text_at(name.rpartition("/")[0], name.place) if has_type else name, mod)

    def follow(self, source: Source) -> list[Source]:
        """`source`, and every set that it extends, borrows from or requires, however remotely."""
        sources = [source]
        for each in sources:
            self.resolve(each)
            for name in (each.document.get("requires") or {}).get("sets", {}):
                self.find(name, each)
            named = dict.fromkeys(r.found for r in self.references if r.asker is each)
            sources += (found for found in named if found not in sources)
        return sources
