"""Tells a list's title and its header from its first pair, as far as that can be told."""

import re
from collections.abc import Sequence

from facedown.language.nodes import Text, as_integer, slug
from facedown.loading.lists.cell_faces import face_in
from facedown.loading.lists.spreadsheets import Row, first_cell

# Each line is one meaning. Two words of one line are a word and its translation, and no header.
_ALONE = """
    word words wort wörter vokabel vokabeln mot mots palabra parola woord słowo palavra слово 単語
    name names nom nombre nome naam
    pair pairs paar
    tile tiles card cards karte face faces side sides seite column columns spalte text
    term terms begriff terme término termine expression ausdruck vocabulary vocab
    definition definitions définition definición definizione
    meaning meanings bedeutung sens significado significato betekenis znaczenie значение 意味
    translation translations übersetzung traduction traducción traduzione vertaling перевод
    question questions frage pregunta domanda vraag pytanie pergunta вопрос
    answer answers antwort réponse respuesta risposta antwoord odpowiedź resposta ответ
    picture pictures image images photo photos bild foto imagen immagine
"""
# Alone, each of these is as likely to be a word of the game.
_BESIDE_ANOTHER = """
    front vorderseite recto
    back rückseite verso
    country countries land pays país paese kraj страна state bundesland
    capital capitals capital-city hauptstadt capitale hoofdstad stolica столица
    flag flagge drapeau bandera
    sound sounds audio recording ton geräusch
    reading pronunciation aussprache kana romaji pinyin
    kanji hanzi character letter buchstabe
    singular einzahl
    plural mehrzahl
    infinitive infinitiv verb
    past past-tense simple-past past-simple participle präteritum
    element
    symbol formula formel
    problem sum task aufgabe rechnung
    result solution ergebnis lösung
    opposite antonym synonym gegenteil
    animal tier
    event ereignis
    year date jahr
    example beispiel sentence
    tags lesson lektion unit level category notes
"""
_LANGUAGES = {
    "en": "english englisch anglais inglés inglese inglês engels angielski английский 英語 英语",
    "de": "german deutsch allemand alemán tedesco alemão duits niemiecki немецкий",
    "fr": "french französisch français francais francés francese francês frans francuski",
    "es": "spanish spanisch espagnol español espanol spagnolo espanhol spaans hiszpański",
    "it": "italian italienisch italien italiano italiaans włoski",
    "pt": "portuguese portugiesisch portugais portugués portoghese português",
    "nl": "dutch niederländisch néerlandais nederlands",
    "pl": "polish polnisch polonais polaco polski",
    "cs": "czech tschechisch čeština česky",
    "ru": "russian russisch russe ruso russo rosyjski русский",
    "uk": "ukrainian ukrainisch українська",
    "tr": "turkish türkisch turc türkçe",
    "ar": "arabic arabisch arabe árabe العربية",
    "he": "hebrew hebräisch עברית",
    "hi": "hindi हिन्दी",
    "zh": "chinese chinesisch chinois chino mandarin 中文 汉语",
    "ja": "japanese japanisch japonais japonés 日本語",
    "ko": "korean koreanisch 한국어",
    "la": "latin latein latín latino latijn",
    "el": "greek griechisch grec ελληνικά",
    "sv": "swedish schwedisch svenska",
    "cy": "welsh cymraeg",
}
_LANGUAGE_OF = {name: tag for tag, names in _LANGUAGES.items() for name in names.split()}
_MEANINGS = {
    **{word: line for line in (_ALONE + _BESIDE_ANOTHER).split("\n") for word in line.split()},
    **_LANGUAGE_OF,
}
_NUMBERED = re.compile("(.*?)(-?[12]|-[ab])?")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_MAX_TITLE_ROWS = 5


def is_header(row: Row, below: Sequence[Row], columns: Sequence[int]) -> bool | None:
    """None where it could be either. Of the rows `below`, only the chosen `columns` count."""
    chosen = [{c: each[c] for c in columns if c in each} for each in (row, *below)]
    if has_headings(row) or has_headings(chosen[0]):
        return None if chosen[1:] and all(map(has_headings, chosen[1:3])) else True
    has_digits = [any(re.search(r"\d", cell) for cell in each.values()) for each in chosen]
    is_like_the_rest = has_digits[0] and sum(has_digits[1:]) * 2 >= len(below)
    is_one_typed_line = len({cell.place for cell in row.values()}) < len(row)
    is_jotted = is_one_typed_line and first_cell(row)[0].islower()  # as in dog - Hund
    if not below or is_like_the_rest or is_jotted or any(map(_is_a_file, chosen[0].values())):
        return False
    could_head = len(chosen[0]) > 1 and not has_digits[0]
    return True if could_head and _heads_other_things(chosen[0], chosen[1:]) else None


def end_of_title(rows: list[Row], header: bool | None, columns: Sequence[Text]) -> int:
    """A title is comments, lone cells above more columns, or whatever stands above a header."""
    headings = {slug(name) for name in columns if as_integer(name) is None}
    for index, row in enumerate(rows[: min(_MAX_TITLE_ROWS + 1, len(rows) - 1)]):
        if headings and headings <= {*map(slug, row.values())}:
            return index
    for index in range(1, min(_MAX_TITLE_ROWS + 1, len(rows) - 1)):
        row = rows[index]
        if stands_apart(rows[index - 1], row) and has_headings(row) and header is not False:
            if index <= 2 or any(each.keys() != row.keys() for each in rows[:index]):
                return index
            break
    if not any(len(row) > 1 for row in rows):
        return next((index for index, row in enumerate(rows) if not _is_a_comment(row)), 0)
    end = next((index for index, row in enumerate(rows) if not _could_be_a_title(row)), 0)
    is_short = end <= _MAX_TITLE_ROWS and end < len(rows) - end
    return end if is_short or all(map(_is_a_comment, rows[:end])) else 0


def _could_be_a_title(row: Row) -> bool:
    """A sum whose result is missing is none."""
    return _is_a_comment(row) or (len(row) == 1 and any(map(str.isalpha, first_cell(row))))


def _is_a_comment(row: Row) -> bool:
    """Not `# of legs` with its answer."""
    return first_cell(row).startswith("# ") and (len(row) == 1 or first_cell(row)[2].isupper())


def stands_apart(above: Row, below: Row) -> bool:
    return first_cell(below).place.line > first_cell(above).place.line + 1


def has_headings(row: Row) -> bool:
    """Whether its cells are usual headings: all of one or two, or half of more."""
    names = [_NUMBERED.fullmatch(slug(cell)) for cell in row.values()]
    known = {(_MEANINGS[name[1]], name[2]) for name in names if name and name[1] in _MEANINGS}
    if len(row) == 1:
        return any(meaning in _ALONE.split("\n") for meaning, _ in known)
    return len(known) >= max(2, len(row) / 2)


def is_usual(heading: str) -> bool:
    """Whether many lists have this heading, so that it says nothing of its author."""
    name = _NUMBERED.fullmatch(slug(heading))
    return name is not None and name[1] in _MEANINGS


def language_of(heading: str) -> str:
    """The tag of the language that a heading names, if it does."""
    return _LANGUAGE_OF.get(slug(heading), "")


def _heads_other_things(row: Row, below: Sequence[Row]) -> bool:
    """Whether a word stands above a column of nothing but files or nothing but numbers."""
    return len(below) > 1 and any(
        all(is_kind(other.get(column, "")) for other in below)
        for column, cell in row.items()
        if cell[0].isalpha() and len(cell) > 1
        for is_kind in (_is_a_file, _NUMBER.fullmatch)
    )


def _is_a_file(cell: str) -> bool:
    face = face_in(cell)
    return bool(face.files) and not face.words
