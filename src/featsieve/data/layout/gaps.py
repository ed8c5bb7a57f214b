"""What stands for no value, besides the usual codes: words such as unknown, and numbers as -99."""

from collections.abc import Iterable

import numpy as np

from featsieve.data.conventions import MISSING_NUMBERS, UNKNOWN_LABELS
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import MISSING, number_of


def gaps_among(cells: Iterable[str], options: ReadOptions) -> set[str]:
    """Those of a sample column's cells that are no value. Among words, None is one."""
    texts = set(cells)
    numbers = {text: number for text in texts if (number := number_of(text)) is not None}
    # A code such as 0 is meant for the measurements, and must not take class 0 with it.
    words = {code.lower() for code in options.missing if number_of(code) is None}
    absent = MISSING | UNKNOWN_LABELS | words
    gaps = {text for text in texts if text.lower() in absent}
    if texts - gaps - numbers.keys() and "none" not in words:
        gaps = {text for text in gaps if text.lower() != "none"}
    codes = not_ruled_out(MISSING_NUMBERS, np.array([*numbers.values()]))
    return (gaps | {text for text in numbers if numbers[text] in codes}) - set(options.include)


def not_ruled_out(codes: Iterable[float], values: np.ndarray) -> list[float]:
    """A number such as -99 is a code only if no real value lies anywhere near it."""
    real = values[values < max(MISSING_NUMBERS) / 10]
    real = real[~np.isin(real, MISSING_NUMBERS)]
    return [code for code in codes if not (real < code / 10).any()]
