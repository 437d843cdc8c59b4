"""Checks a mod's `requires`."""

from typing import Any

from facedown.engine.errors import suggest
from facedown.language.nodes import shown
from facedown.language.problems import fault
from facedown.language.values import Problems
from facedown.loading.merging.composition import Composer, Resolved
from facedown.loading.registry import Registry


def check_requirements(
    resolved: Resolved, composer: Composer, registry: Registry, problems: Problems
) -> None:
    """Note each set or plugin that is missing or has the wrong version."""
    requires = resolved.document.get("requires") or {}
    for name, wanted in requires.get("sets", {}).items():
        with problems.noted():
            found = composer.find(name, resolved.source)
            _check_version(f"set {shown(name)}", found.document.get("version", "0"), wanted)
    for name, wanted in requires.get("plugins", {}).items():
        with problems.noted():
            if name not in registry.plugins:
                hint = suggest(name, registry.plugins)
                raise fault(name.place, f"The plugin {shown(name)} is not installed.{hint}")
            _check_version(f"plugin {shown(name)}", registry.plugins[name].version, wanted)


def _check_version(what: str, version: str, wanted: Any) -> None:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet
    from packaging.version import InvalidVersion, Version

    if wanted.lower() in ("any", "*"):
        return
    try:
        specifier = SpecifierSet(f">={wanted}" if wanted[:1].isdigit() else wanted)
        fits = specifier.contains(Version(version), prereleases=True)
    except InvalidSpecifier:
        raise fault(wanted.place, f"{shown(wanted)} is not a version such as '>=1.2'.") from None
    except InvalidVersion:
        fits = False
    if not fits:
        raise fault(
            wanted.place, f"This needs the {what} in version {wanted}, but it is {version}."
        )
