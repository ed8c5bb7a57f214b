"""CSV and TSV as people, R and spreadsheets write them."""

import bz2
import gzip
import lzma
import re
import zipfile

import numpy as np
import pytest

from featsieve import InputError, read_dataset

CLEAN = "id,g1,g2,class\ns1,1.5,-2,a\ns2,0.25,1300.5,b\ns3,3,,a\ns4,4.75,8,b\n"
VALUES = [[1.5, -2], [0.25, 1300.5], [3, np.nan], [4.75, 8]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
UNTIDY = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "thousands": EUROPEAN.replace("1300", "1.300"),
    "quoted thousands": CLEAN.replace("1300.5", '"1,300.5"'),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "My study; second run\n\n" + CLEAN,
    "padded title": "My study,,,\nExported,2020,,\n,,,\n" + CLEAN,
    "comments": "# made by a, b, c, d\n# more\n" + CLEAN.replace("s3", "# later\ns3"),
    "commented header": "# version 2\n# " + CLEAN,
    "group row": ",genes,genes,\n" + CLEAN,
    "empty rows": CLEAN.replace("\ns3", "\n\n  \n,,,\ns3") + ",,,\n\n",
    "footnote": CLEAN + "\nSource: our lab\n",
    "totals": CLEAN + "Total,9.5,1306.5,\n",
    "spaces around cells": CLEAN.replace(",", " , "),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter in rows only": CLEAN.replace("\n", ",\n").replace("class,", "class"),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "R's short header": CLEAN.replace("id,", "").replace(",", "\t"),
    "R's defaults": re.sub(r"[a-z]\w*", r'"\g<0>"', CLEAN[3:])
    .replace(",,", ",NA,")
    .replace(",", " "),
    "pandas' index": CLEAN.replace("id", "Unnamed: 0"),
    "empty corner": CLEAN.replace("id", ""),
    "id of any name": CLEAN.replace("id", "mouse"),
    "row numbers and ids": "".join(f"{n or ''},{x}\n" for n, x in enumerate(CLEAN.split())),
    "on its side": "".join(
        ",".join(x) + "\n" for x in zip(*(y.split(",") for y in CLEAN.split()), strict=True)
    ),
}


def assert_clean(dataset):
    np.testing.assert_array_equal(dataset.X, VALUES)
    assert dataset.sample_ids == ["s1", "s2", "s3", "s4"]
    assert dataset.feature_names == ["g1", "g2"]
    assert (dataset.classes, dataset.y.tolist(), dataset.levels) == (["a", "b"], [0, 1, 0, 1], {})


@pytest.mark.parametrize("kind", UNTIDY)
def test_an_untidy_file_reads_as_the_clean_one(read, kind):
    assert_clean(read(UNTIDY[kind]))


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_text(read, suffix, library):
    assert_clean(read(library.compress(CLEAN.encode()), name=f"data.csv.{suffix}"))


def test_an_archive_of_several_files_needs_part(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w") as archive:
        archive.writestr("README", "hello")
        archive.writestr("study/data.csv", CLEAN)
    with pytest.raises(InputError, match=r"--part.*study/data\.csv"):
        read_dataset(path)
    assert_clean(read_dataset(path, part="study/data.csv"))


def test_spaces_accents_and_underscores_in_the_path(read):
    assert_clean(read(CLEAN, name="données de l_été (2).CSV"))


def test_text_that_is_named_xls(read):
    assert_clean(read(UNTIDY["tabs"], name="data.xls"))


@pytest.mark.parametrize("theirs", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("ours", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_each_file_is_decoded_by_itself(read, ours, theirs):
    data, sheet = "gène\tÅ1\tÅ2\nµg\t1\t2\n", "id,class\nÅ2,sévère\nÅ1,léger"
    dataset = read(data.encode(ours), sheet.encode(theirs))
    assert (dataset.feature_names, dataset.classes) == (["µg"], ["léger", "sévère"])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_megabytes_in(read, encoding):
    text = "gene,s1,s2\n" + f"{'g' * 1000},1,2\n" * 3000 + "protéase,3,4\n"
    assert read(text.encode(encoding), "id,class\ns1,a\ns2,b\n").feature_names[-1] == "protéase"


def test_another_encoding_can_be_named(read):
    content = CLEAN.replace("g1", "ген").encode("cp1251")
    assert read(content, encoding="cp1251").feature_names == ["ген", "g2"]
    with pytest.raises(InputError, match="--encoding"):
        read(CLEAN.encode("utf-16-le"))


@pytest.mark.parametrize("code", ["NA", "NaN", "?", "", "#N/A", "null", "n/a", "None", " nan "])
def test_the_usual_codes_are_missing(read, code):
    assert_clean(read(CLEAN.replace(",,", f",{code},")))


@pytest.mark.parametrize(
    ("code", "missing"), [("100.0", [100]), ("-999", "x,-999"), ("n.d.", "N.D.")]
)
def test_declared_codes_are_missing(read, code, missing):
    assert_clean(read(CLEAN.replace(",,", f",{code},"), missing=missing))


@pytest.mark.parametrize("word", ["n.d.", "<LOD", "#DIV/0!"])
@pytest.mark.parametrize(("kind", "line"), [("tabs", 5), ("on its side", 3)])
def test_a_word_among_numbers_names_its_cell(read, word, kind, line):
    with pytest.raises(
        InputError, match=f"line {line}: 'g2' of sample 's4' is '{word}'.*--missing"
    ):
        read(UNTIDY[kind].replace("8", word))


def test_a_column_of_dressed_numbers_is_not_taken_for_categories(read):
    with pytest.raises(InputError, match="'12%'"):
        read("id,f,class\ns1,12%,a\ns2,12%,b\ns3,7%,a\ns4,9%,b\n")


@pytest.mark.parametrize("word", ["inf", "-Inf", "1e999"])
@pytest.mark.parametrize("kind", ["tabs", "on its side"])
def test_infinity_names_its_cell(read, word, kind):
    with pytest.raises(InputError, match="'g2' of sample 's4' is infinite"):
        read(UNTIDY[kind].replace("8", word))


def test_a_mark_that_reads_both_ways_must_be_named(read):
    text = "id\tf\tclass\ns1\t1,234\ta\ns2\t12\tb\n"
    with pytest.raises(InputError, match=r"'1,234'.*--decimal"):
        read(text)
    assert read(text, decimal="point").X[0, 0] == 1234
    assert read(text, decimal="comma").X[0, 0] == 1.234


def test_a_comma_among_points_is_not_guessed(read):
    with pytest.raises(InputError, match=r"'8,125'.*--decimal"):
        read(UNTIDY["tabs"].replace("8", "8,125"))


@pytest.mark.parametrize("last_row", ["s5,1.", "s5", "s5,1,2,a,extra"])
def test_a_row_of_the_wrong_length_names_its_line(read, last_row):
    with pytest.raises(InputError, match=r"line 6: this row has \d cells"):
        read(CLEAN + last_row)


def test_a_value_whose_square_overflows_is_refused_with_a_remedy_that_works(read):
    text = "id,g,class\ns1,1.5,a\ns2,1.7976931348623157e308,b\n"
    with pytest.raises(InputError, match="'g' of sample 's2' is too large") as refusal:
        read(text)
    code = str(refusal.value).rpartition("--missing=")[2].removesuffix(".")
    assert np.isnan(read(text, missing=code).X[1, 0])


def test_a_file_without_a_header(read):
    text = "1,0,3\n1,?,2\n2,1,3\n2,2,1\n"
    with pytest.raises(InputError, match=r"--target.*column_1"):
        read(text)
    dataset = read(text, target="column_1")
    np.testing.assert_array_equal(dataset.X, [[0, 3], [np.nan, 2], [1, 3], [2, 1]])
    assert len(read("5.1,setosa\n4.9,setosa\n6.3,other\n", target="column_2").y) == 3


def test_header_can_be_stated(read):
    text = "s1,0.5,a\ns2,0.7,b\n"
    with pytest.raises(InputError, match="--no-header"):
        read(text)
    assert read(text, header=False, target="column_3").sample_ids == ["s1", "s2"]


def test_numbers_as_feature_names_keep_their_spelling(read):
    assert read("100.10,2E3,class\n1,2.5,a\n3,4.5,b\n").feature_names == ["100.10", "2E3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\n \n", "is empty"),
        ("a.csv", b"a,b,class\n", "no rows"),
        ("a.csv", b"id,class\ns1,a\ns2,b\n", "no features"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "complete"),
        ("a.xlsx.gz", b"1234", "Unpack"),
        ("a.pkl", b"1234", "Save the table as CSV"),
        ("a.rds", b"1234", "saveRDS"),
        *[(f"a.{x}", b"not what it says" * 20, f"a.{x}") for x in ("gz", "zip", "xlsx", "parquet")],
        *[(f"a.{x}", b"not what it says" * 20, f"a.{x}") for x in ("h5ad", "mat", "npy", "npz")],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gives_a_message(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name=name)


def test_an_absent_file_gives_a_message(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        read_dataset(tmp_path / "absent.csv")
