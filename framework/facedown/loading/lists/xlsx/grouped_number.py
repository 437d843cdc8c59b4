"""Tells a workbook's number from a text that looks the same."""

from facedown.language.nodes import Text


class GroupedNumber(Text):
    """A number such as 1,200, whose commas are known to group thousands."""

    __slots__ = ()
