"""How a text names variables."""

import re
from collections.abc import Container
from string import Template

VARIABLE_NAME = r"[^\W\d]\w*(?:-\w+)*"
_BARE = re.compile(rf"\$\$|\$({VARIABLE_NAME})")


class Wording(Template):
    """A text that has been through `with_braces`."""

    braceidpattern = VARIABLE_NAME


def known_start(name: str, known: Container[str]) -> str:
    """As much of a name with hyphens as is known, which may be nothing."""
    while name and name.lower() not in known:
        name = name.rpartition("-")[0]
    return name


def with_braces(text: str, known: Container[str]) -> str:
    """A hyphen ends a name, as in `$n-sided`, unless a longer name is known."""

    def braced(found: re.Match[str]) -> str:
        name = known_start(found[1] or "", known)
        return f"${{{name}}}{found[1][len(name) :]}" if "-" in name else found[0]

    return _BARE.sub(braced, text) if "-" in text else text
