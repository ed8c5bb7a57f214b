"""The kernel that cuts delimited text into cells and reads its numbers.

Numbers come out exactly as `float()` gives them. Short ones take one exact operation (Clinger
1990, "How to read floating point numbers accurately"). Long ones take a product in twice the
precision (Dekker 1971, "A floating-point technique for extending the available precision"), and
the few whose rounding is still in doubt are handed back as words.
"""

from typing import Any

import numpy as np
from numba import uint64

from featsieve.runtime.kernels import kernel

# Why `scan_rows` stopped.
END_OF_TEXT, NO_ROOM, ODD_ROW, OPEN_QUOTE = range(4)

_LINE_END, _SPACE, _QUOTE, _PLUS, _MINUS, _ZERO, _SMALL_E, _CAPITAL_E = b'\n "+-0eE'
_MOST_DIGITS = 19  # all that 64 bits hold
_EXACT_INTEGERS = 1 << 53
_EXACT_POWERS = 22
_WIDEST_POWER = 100


def _power_of_ten(exponent: int) -> tuple[float, float]:
    """The nearest float, and what it leaves over."""
    top, bottom = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    head_top, head_bottom = (top / bottom).as_integer_ratio()
    return top / bottom, (top * head_bottom - head_top * bottom) / (bottom * head_bottom)


_POWERS = np.array([_power_of_ten(power) for power in range(-_WIDEST_POWER, _WIDEST_POWER + 1)])


@kernel
def _halves(number: float) -> tuple[float, float]:
    """Two floats of 26 bits that add up to `number`, so that products of them are exact."""
    scaled = number * 134217729.0
    high = scaled - (scaled - number)
    return high, number - high


@kernel
def _long_product(digits: Any, exponent: int) -> float:
    """`digits * 10**exponent` correctly rounded, or NaN if it is too near a tie to tell."""
    if abs(exponent) > _WIDEST_POWER:
        return np.nan
    spill = digits & uint64(2047) if digits > uint64(_EXACT_INTEGERS) else uint64(0)
    whole, power = float(digits - spill), _POWERS[_WIDEST_POWER + exponent, 0]
    head = whole * power
    whole_high, whole_low = _halves(whole)
    power_high, power_low = _halves(power)
    tail = whole_high * power_high - head + whole_high * power_low + whole_low * power_high
    tail += whole_low * power_low
    tail += whole * _POWERS[_WIDEST_POWER + exponent, 1] + float(spill) * power
    doubt = head * 1e-26
    rounded = head + (tail + doubt)
    return rounded if rounded == head + (tail - doubt) else np.nan


@kernel(inline="always")
def _read_digits(text: np.ndarray, at: int, digits: Any) -> tuple[Any, int]:
    digit = uint64(text[uint64(at)]) - uint64(_ZERO)
    while digit < uint64(10):
        digits = digits * uint64(10) + digit
        at += 1
        digit = uint64(text[uint64(at)]) - uint64(_ZERO)
    return digits, at


@kernel(inline="always")
def _read_number(text: np.ndarray, at: int, mark: int) -> tuple[float, int]:
    """The number at `at` and where it ends. NaN for anything else, and for ids such as 007."""
    is_negative = text[uint64(at)] == _MINUS
    first = at + is_negative
    digits, at = _read_digits(text, first, uint64(0))
    n_digits, exponent = at - first, 0
    if text[uint64(at)] == mark:
        fraction = at + 1
        digits, at = _read_digits(text, fraction, digits)
        exponent = fraction - at
        n_digits -= exponent
        while n_digits > _MOST_DIGITS and text[first] in (_ZERO, mark):
            n_digits -= text[first] == _ZERO  # zeros in front take no room
            first += 1
    elif n_digits > 15 or (n_digits > 1) & (text[uint64(first)] == _ZERO):
        return np.nan, at
    if text[uint64(at)] in (_SMALL_E, _CAPITAL_E):
        sign = text[at + 1]
        first = at + 1 + (sign in (_PLUS, _MINUS))
        power, at = _read_digits(text, first, uint64(0))
        if not 0 < at - first < 4:
            return np.nan, at
        exponent += int(np.int64(power)) * (-1 if sign == _MINUS else 1)
    if not 0 < n_digits <= _MOST_DIGITS:
        return np.nan, at
    if digits <= uint64(_EXACT_INTEGERS) and -_EXACT_POWERS <= exponent <= 0:
        size = np.int64(digits) / _POWERS[uint64(_WIDEST_POWER - exponent), 0]
    else:
        size = _long_product(digits, exponent)
    return size * (1 - 2 * is_negative), at


@kernel
def _copy_word(
    text: np.ndarray, at: int, delimiter: int, letters: np.ndarray, n_letters: int
) -> tuple[int, int]:
    """Append the cell at `at` to `letters`. Returns its end (-1 if it has none) and their count."""
    if text[at] == _QUOTE:
        at += 1
        while at < len(text) and (text[at] != _QUOTE or text[at + 1] == _QUOTE):
            letters[n_letters] = text[at]
            n_letters += 1
            at += 2 if text[at] == _QUOTE else 1
        if at == len(text):
            return -1, n_letters
        at += 1
    while text[at] != delimiter and text[at] != _LINE_END:
        letters[n_letters] = text[at]
        n_letters += 1
        at += 1
    return at, n_letters


# Nothing is allocated here, and counting references to the arrays would cost as much as reading.
@kernel(_nrt=False)
def scan_rows(
    text: np.ndarray,
    delimiter: int,
    mark: int,
    fewest_cells: int,
    stays_text: np.ndarray,
    values: np.ndarray,
    line_of_row: np.ndarray,
    word_cells: np.ndarray,
    word_ends: np.ndarray,
    letters: np.ndarray,
) -> tuple[int, int, int, int, int]:
    """Read rows of `text`, which ends with a line feed, into `values`. Empty rows are passed over.

    A cell that is not a plain number is NaN there, and a word: `word_cells` gets its place in the
    flattened `values`, and `letters` and `word_ends` its text. A row is odd if it has fewer than
    `fewest_cells`, or anything beyond the last column.

    Returns why it stopped, and the counts of bytes, lines, rows and words that are done.
    """
    width = values.shape[1]
    at = n_lines = n_rows = n_words = n_letters = word_ends[0] = 0
    while at < len(text):
        row_start, words_before, lines_before = at, n_words, n_lines
        if n_rows == len(values):
            return NO_ROOM, row_start, lines_before, n_rows, words_before
        column = filled_to = 0
        while True:
            while text[uint64(at)] == _SPACE:
                at += 1
            is_quoted = text[uint64(at)] == _QUOTE
            value, end = _read_number(text, at + 1 if is_quoted else at, mark)
            if is_quoted:
                value, end = (value, end + 1) if text[end] == _QUOTE else (np.nan, end)
            is_whole_cell = (text[uint64(end)] == delimiter) | (text[uint64(end)] == _LINE_END)
            if is_whole_cell and value == value and column < width and not stays_text[column]:
                filled_to = column + 1
            else:
                value = np.nan
                end, n_letters = _copy_word(text, at, delimiter, letters, n_letters)
                if end < 0:
                    return OPEN_QUOTE, row_start, lines_before, n_rows, words_before
                if n_letters > word_ends[n_words]:
                    for letter in range(word_ends[n_words], n_letters):
                        n_lines += letters[letter] == _LINE_END
                    word_cells[n_words] = n_rows * width + column
                    n_words += 1
                    word_ends[n_words] = n_letters
                    filled_to = column + 1
            if column < width:
                values[uint64(n_rows), uint64(column)] = value
            column += 1
            at = end + 1
            if text[uint64(end)] == _LINE_END:
                break
        n_lines += 1
        if filled_to > 0:
            if filled_to > width or column < fewest_cells:
                return ODD_ROW, row_start, lines_before, n_rows, words_before
            for absent in range(column, width):
                values[n_rows, absent] = np.nan
            line_of_row[n_rows] = lines_before
            n_rows += 1
    return END_OF_TEXT, at, n_lines, n_rows, n_words
