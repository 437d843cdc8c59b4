"""Reads what Anki's text exports add to a sheet: a few lines on top, and HTML in the cells."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import unquote

from facedown.engine.errors import Place
from facedown.language.problems import ModError
from facedown.loading.lists.special_cells import unreadable
from facedown.loading.lists.xlsx.fonts import Font

_SETTING = re.compile(
    r'"?#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)'
    r":(.*)\n?",
    re.IGNORECASE,
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_LOOKS_LIKE_HTML = re.compile(r'&nbsp;|\w<br ?/?>|<div>.+</div>|<img src=""?[^"<>]+\.\w{3,4}"')
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::(.*?))?\}\}", re.DOTALL)
_LINE_TAGS = ("br", "div", "p", "li", "tr", "hr")
_UNSHOWN_TAGS = ("style", "script", "rt", "rp")
_POSITIONS = {"sup": "superscript", "sub": "subscript"}


@dataclass
class Export:
    """What the lines on top say. A file that is none of Anki's has no such lines."""

    body: str
    """The text with those lines left empty, but for the headings."""
    separator: str = ""
    is_html: bool = False
    has_header: bool | None = None
    passed_over: set[int] = field(default_factory=set)
    """The columns of tags, decks and the like."""


def read_export(text: str) -> Export:
    export, top, position = Export(text), [], 0
    export.is_html = "\t" in text and bool(_LOOKS_LIKE_HTML.search(text))  # older ones do not say
    while setting := _SETTING.match(text, position):
        key, value, position = setting[1].lower(), setting[2], setting.end()
        word = value.strip('\t;," ').lower()  # a spreadsheet pads each line to the widest
        top.append(f"{value}\n" if key == "columns" else "\n")
        export.has_header = export.has_header or key == "columns"
        if key == "separator":
            export.separator = _SEPARATORS.get(word, value[:1])
        elif key == "html":
            export.is_html = word == "true"
        elif key.endswith(" column") and re.fullmatch("[0-9]{1,3}", word):
            export.passed_over.add(int(word))
    export.body = "".join(top) + text[position:]
    return export


def gap_and_answer(cell: str) -> tuple[str, str] | None:
    """The two faces of a cloze note: its text with a gap or a hint, and what goes there."""
    if not (answers := [answer for answer, _ in _CLOZE.findall(cell)]):
        return None
    return _CLOZE.sub(lambda cloze: f"[{cloze[2]}]" if cloze[2] else "…", cell), ", ".join(answers)


def as_shown(html: str, at: Place) -> str:
    """A field's text, with `[picture:NAME]` for an image."""
    parser = _Text(at)
    try:
        parser.feed(html)
        parser.close()
    except ModError as error:
        return unreadable(error.problems[0])
    return "".join(parser.parts)


class _Text(HTMLParser):
    def __init__(self, at: Place) -> None:
        super().__init__()
        self._at = at
        self.parts: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (source := dict(attrs).get("src")):
            self.parts.append(f"[picture:{unquote(source)}]")
        elif tag in _UNSHOWN_TAGS or tag in _POSITIONS:
            self._inside = tag
        self.parts += "\n" * (tag in _LINE_TAGS)

    def handle_endtag(self, tag: str) -> None:
        self._inside = "" if tag == self._inside else self._inside
        self.parts += "\n" * (tag in _LINE_TAGS)

    def handle_data(self, data: str) -> None:
        if self._inside not in _UNSHOWN_TAGS:
            font = Font(position=_POSITIONS.get(self._inside, ""))
            self.parts.append(font.applied(data, self._at))
