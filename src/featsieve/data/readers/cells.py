"""What one cell's text means: a number, a missing value or a word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np

MISSING = frozenset(
    {"", "?", ".", "na", "nan", "-nan", "n/a", "#n/a", "<na>", "null", "none"}
    | {f"[not {word}]" for word in ("available", "applicable", "evaluated")}  # TCGA's
    | {"[unknown]", "[discrepancy]", "[pending]"}
)
_INFINITE = frozenset({"inf", "infinity"})
_DRESSED_NUMBER = re.compile(r"[<>=≤≥~($€£+\N{MINUS SIGN}-]*\s*\d[\d.,' ]*(?:[eE][+-]?\d+)?[%)-]?")
# AA, Aa and aa are three genotypes, so letter case counts in the shortest names.
_SHORTEST_CASELESS = 3
_BLANKS = " \t\r\n\0\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


def tidy(texts: Iterable[str]) -> list[str]:
    """Each text without the blanks around it, and with its accents and spaces in one form."""
    texts = list(texts)
    joined = "".join(texts)
    if joined.isascii() and not any(blank in joined for blank in _BLANKS):
        return texts
    return [(text if text.isascii() else _in_one_form(text)).strip(_BLANKS) for text in texts]


def number_of(text: str, mark: str = ".", grouped: bool = False) -> float | None:
    """The number that `text` spells with that decimal mark, or None.

    >>> number_of("1.234,5", ",", grouped=True), number_of("1.234,5", ","), number_of("2e3")
    (1234.5, None, 2000.0)
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if _number_pattern(mark, grouped).fullmatch(text):
        digits = re.sub(_separators(mark), "", text) if grouped else text
        return float(digits.replace(mark, "."))
    unsigned = text[1:] if text.startswith(("+", "-")) else text
    return float(text) if unsigned.lower() in _INFINITE else None


def shows_grouping(text: str, mark: str) -> bool:
    """Whether `text` can only be a number with separated thousands, as 1,234.5 can."""
    return (
        mark in text and number_of(text, mark) is None and number_of(text, mark, True) is not None
    )


def looks_numeric(text: str) -> bool:
    """Whether a word is a number in some other dress, such as 1,234.5, (7), <0.1 or 12%."""
    return _DRESSED_NUMBER.fullmatch(unicodedata.normalize("NFKC", text)) is not None


def category_key(text: str) -> float | str:
    """What the spellings of one class or level share."""
    if (number := number_of(text)) is not None:
        return number
    key = " ".join(unicodedata.normalize("NFKC", text).split())
    return key.casefold().rstrip(".") if len(key) >= _SHORTEST_CASELESS else key


def are_any_fractions(texts: Iterable[str]) -> bool:
    return any((number_of(text.replace(",", ".")) or 0) % 1 for text in texts)


def possible_values(texts: list[str], codes: set[str]) -> list[int]:
    """The places of the texts that may be numbers, missing or `codes`. Most names are not."""
    special, starts = MISSING | _INFINITE | codes, np.array(texts, dtype="U1").view(np.uint32)
    is_letter = np.strings.isalpha(starts.view("U1"))
    letters = [ord(case[0]) for word in special if word for case in (word, word.upper())]
    alike = np.flatnonzero(is_letter & np.isin(starts, letters)).tolist()
    return np.flatnonzero(~is_letter).tolist() + [x for x in alike if texts[x].lower() in special]


def spell(number: float | np.floating) -> str:
    """A number as a name: 1.0 is "1", and a missing one is empty."""
    if number != number:
        return ""
    return str(int(number)) if number.is_integer() and -1e16 < number < 1e16 else str(number)


def _in_one_form(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def _separators(mark: str) -> str:
    return "[, ']" if mark == "." else "[. ']"


@cache
def _number_pattern(mark: str, grouped: bool) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:{_separators(mark)}\d{{3}})+|\d+)" if grouped else r"\d+"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")
