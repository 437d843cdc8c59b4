"""Brings a mod's file up to date as it is read."""

from facedown.language.nodes import Map


def upgrade_mod(document: Map) -> None:
    """The shipped sets of release 2 had a key that their copies still have."""
    document.pop("since_release", None)
