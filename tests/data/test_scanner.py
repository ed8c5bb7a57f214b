"""The text kernel against Python's own `float` and `csv`."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from featsieve import InputError
from featsieve.data.readers import source
from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.cells import tidy


def scanned(text, width=1, as_text=False):
    form = RowForm(["c"] * width, ",", ".", np.full(width, as_text), width)
    return read_rows(source.TextSource("text", io.StringIO(text)), form)


def assert_as_float(cells):
    table = scanned("\n".join(cells))
    table.interpret_words([], grouped=False)
    expected = np.array([float(cell) for cell in cells])
    np.testing.assert_array_equal(table.values[:, 0].view(np.int64), expected.view(np.int64))
    return table


@pytest.mark.parametrize("form", ["%r", "%.4f", "%.18e", "%.17g", "%.6E", "%.16f", "%.25f"])
def test_numbers_have_the_bits_that_float_gives(form):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=20_000) * 10.0 ** rng.integers(-40, 40, size=20_000)
    assert_as_float([form % number for number in numbers.tolist()])


def test_full_precision_numbers_are_read_by_the_kernel_itself():
    numbers = np.random.default_rng(1).lognormal(0, 3, size=5000).tolist()
    table = assert_as_float([form % x for x in numbers for form in ("%r", "%.18e")])
    assert len(table.words.codes) == 0


def test_ties_and_edges_round_as_float_does():
    halfway = [f"{2**53 + odd}.0" for odd in (1, 3, 5)] + [f"{2**52 + n}.5" for n in range(4)]
    edges = ["1e23", "5e-324", "1.7976931348623157e308", "2.2250738585072011e-308", "1e-400"]
    forms = ["-0", "-0.0", ".5", "5.", "+3", "1E+3", "007", "0e99", "18446744073709551617.0"]
    assert_as_float([*halfway, *edges, *forms, "0.000000000000000000000012345", "1e0005"])


@given(
    st.lists(
        st.from_regex(r"-?[0-9]{1,22}(\.[0-9]{0,22})?(e-?[0-9]{1,2})?", fullmatch=True), min_size=1
    )
)
def test_any_decimal_is_read_as_float_reads_it(cells):
    assert_as_float(cells)


@pytest.mark.parametrize(
    "word", ["-", "1e", "1e+", "e5", "1.2.3", "1-2", "1_000", "0x10", "-.", "1 2"]
)
def test_near_numbers_stay_text(word):
    table = scanned(f"1\n{word}\n")
    table.interpret_words([], grouped=False)
    assert table.text(0) == ["1", word]
    assert table.is_text.tolist() == [True]


@given(st.lists(st.lists(st.text(',"\n a1é', max_size=5), min_size=2, max_size=2), max_size=8))
def test_quoted_cells_come_back_as_csv_wrote_them_across_chunks(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([f"r{n}", *row] for n, row in enumerate(rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "_CHUNK", 16)
        table = scanned("first,1,1\n" + text.getvalue(), width=3, as_text=True)
    assert [table.text(1)[1:], table.text(2)[1:]] == [tidy(x[n] for x in rows) for n in (0, 1)]


def test_the_matrix_grows_when_later_rows_are_shorter(read, monkeypatch):
    monkeypatch.setattr(source, "_CHUNK", 64)
    rows = [f"{'x' * 3000 * (row < 20)}s{row},{row}.5,{'ab'[row % 2]}" for row in range(3000)]
    dataset = read("id,f,class\n" + "\n".join(rows))
    np.testing.assert_array_equal(dataset.X[:, 0], np.arange(3000) + 0.5)


def test_lines_are_counted_past_blanks_and_quoted_breaks():
    assert scanned('a,1\n\n"b\nc",2\n,\nd,3\n', width=2).lines.tolist() == [1, 3, 6]


def test_an_unclosed_quote_names_its_line():
    with pytest.raises(InputError, match=r"line 2: .*never closed"):
        scanned('a,1\n"b,2\nc,3\n', width=2)
