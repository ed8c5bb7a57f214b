"""What is too large is refused before it is held in memory."""

import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from featsieve import InputError, read_dataset
from featsieve.data import limits
from featsieve.data.readers.source import TextSource


@pytest.fixture
def small_machine(monkeypatch):
    monkeypatch.setattr(limits, "usable_memory", lambda: 10_000_000)


def test_the_largest_promised_size_is_within_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "usable_memory", lambda: 10**12)
    limits.check_table_size("f", 5000, 1_000_000)
    with pytest.raises(InputError, match="The limits are"):
        limits.check_table_size("f", 6000, 1_000_000)


def test_text_is_refused_from_its_first_megabyte(read, small_machine, monkeypatch):
    chunks, given = TextSource.chunks, []
    monkeypatch.setattr(TextSource, "chunks", lambda x: (given.append(y) or y for y in chunks(x)))
    with pytest.raises(InputError, match="GB of memory"):
        read("f,g,class\n" + "1,2,0\n" * 1_000_000)
    assert len(given) == 1


@pytest.mark.parametrize("row", [b"0,0,0\n", b"\n", b"0"])
def test_a_small_file_that_unpacks_without_end(read, monkeypatch, row):
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED", 1 << 20)
    packed = gzip.compress(b"f,g,class\n") + gzip.compress(row * (4_000_000 // len(row))) * 4
    with pytest.raises(InputError, match="unpacks to more than 250 times"):
        read(packed, name="a.csv.gz")


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_an_archive_is_judged_by_its_stated_size(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED", 1 << 20)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b"0" * 4_000_000)
    with pytest.raises(InputError, match="unpacks"):
        read_dataset(tmp_path / name)


def test_a_stray_cell_in_a_workbooks_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="1,048,576 x 16,384"):
        read_dataset(tmp_path / "a.xlsx")


@pytest.mark.parametrize("name", ["a.npz", "a.parquet"])
def test_binary_files_are_judged_by_their_stated_shape(tmp_path, small_machine, name):
    zeros = np.zeros((100_000, 10))
    np.savez_compressed(tmp_path / "a.npz", X=zeros)
    pd.DataFrame(zeros, columns=list("abcdefghij")).to_parquet(tmp_path / "a.parquet")
    with pytest.raises(InputError, match=r"100,000 x 10 .* memory"):
        read_dataset(tmp_path / name)


def test_too_many_samples(read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SAMPLES", 3)
    with pytest.raises(InputError, match=r"4 samples.*--orientation"):
        read("f,class\n" + "0.5,a\n0.7,b\n" * 2)
