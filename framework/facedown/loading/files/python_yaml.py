"""PyYAML's own parser, taught the valid YAML that only libyaml reads: tabs, and `{say: Why?}`.

libyaml in turn refuses `{flip:}`. Stored mods may have both, so neither parser will do as it is.
"""

import re
from collections.abc import Callable
from typing import Any

import yaml
from yaml.scanner import ScannerError

_TAB = {"\t": " "}
_SURROGATE = re.compile("[\ud800-\udfff]")


class PythonLoader(yaml.SafeLoader):
    """The scanner decides by `peek` but copies by `prefix`, so a disguise changes no value."""

    _disguises: dict[str, str] = {}

    def peek(self, index: int = 0) -> str:
        char: str = self.buffer[self.pointer + index]
        return self._disguises.get(char, char)

    def _disguised(self, disguises: dict[str, str], scan: Callable[..., Any], *given: Any) -> Any:
        self._disguises = disguises
        try:
            return scan(*given)
        finally:
            self._disguises = {}

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        # Where a key could start, a tab would be indentation.
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> Any:
        return self._disguised({**_TAB, "?": "x"}, super().scan_plain)

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        start = self.pointer
        spaces = super().scan_plain_spaces(indent, start_mark)
        lines = self.buffer[start : self.pointer].split("\n")[1:]
        for number, blanks in enumerate(lines, self.line - len(lines) + 1):
            if "\t" in blanks[:indent]:
                mark = yaml.Mark(self.name, 0, number, blanks.index("\t"), None, 0)
                raise ScannerError(problem="found a tab as indentation", problem_mark=mark)
        return spaces

    def scan_tag(self) -> Any:
        return self._disguised({**_TAB, ",": " "} if self.flow_level else _TAB, super().scan_tag)

    def scan_directive(self) -> Any:
        return self._disguised(_TAB, super().scan_directive)

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._disguised({**_TAB, "#": " "}, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        return self._disguised(_TAB, super().scan_block_scalar_ignored_line, start_mark)

    def scan_flow_scalar(self, style: str) -> Any:
        mark = self.get_mark()
        try:
            token = super().scan_flow_scalar(style)
        except (ValueError, OverflowError):  # an escape beyond Unicode
            token = None
        if token is None or _SURROGATE.search(token.value):
            raise ScannerError(problem="found an escape that is no character", problem_mark=mark)
        return token
