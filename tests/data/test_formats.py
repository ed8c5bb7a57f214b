"""Each format beside the others, and beside files as users download them."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from support import SHARED, WEKA_EXAMPLES, needs_shared, needs_weka, planted

from featsieve import InputError, info_gain, read_dataset, relieff
from featsieve.data.checks import check_dataset

X, Y = planted(n_samples=24, n_features=12, n_classes=3)
X = X.round(13)  # openpyxl writes 16 digits
X[:, 7] = np.random.default_rng(1).choice([2, 10, 33], size=24)
X[3, 2] = X[5, 7] = np.nan
IDS, GENES = [f"s{n}" for n in range(24)], [f"f{n}" for n in range(1, 13)]
LABELS = [f"c{label}" for label in Y]
FRAME = pd.DataFrame(X, pd.Index(IDS, name="sample"), GENES)
LABELLED = FRAME.assign(**{"class": LABELS})
TURNED = FRAME.T.rename_axis("gene")


def save_arff(path):
    kinds = {gene: "{2.0,10.0,33.0}" if gene == "f8" else "real" for gene in GENES}
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    rows = LABELLED.to_csv(index=False, header=False, na_rep="?")
    path.write_text(f"@relation r\n{head}@attribute class {{c0,c1,c2}}\n@data\n{rows}")


def save_gct(path):
    table = TURNED.assign(Description="na")[["Description", *IDS]]
    path.write_text("#1.2\n12\t24\n" + table.to_csv(sep="\t"))


def save_series_matrix(path):
    labels = "\t".join(f'"class: {label}"' for label in LABELS)
    table = TURNED.rename_axis("ID_REF").to_csv(sep="\t", na_rep="null")
    path.write_text(
        f'!Series_title\t"t"\n\n!Sample_characteristics_ch1\t{labels}\n'
        f"!series_matrix_table_begin\n{table}!series_matrix_table_end\n"
    )


def save_h5ad(path, matrix=X):
    anndata = pytest.importorskip("anndata")
    anndata.AnnData(matrix, LABELLED[["class"]], pd.DataFrame({"symbol": GENES}, GENES)).write(path)


SAVERS = {
    "rows.csv": LABELLED.to_csv,
    "rows.tsv.gz": lambda path: LABELLED.to_csv(path, sep="\t"),
    "class_row.csv": LABELLED.T.to_csv,
    "turned.csv": TURNED.to_csv,
    "rows.xlsx": LABELLED.to_excel,
    "turned.xlsx": TURNED.to_excel,
    "rows.parquet": LABELLED.to_parquet,
    "turned.parquet": TURNED.to_parquet,
    "rows.arff": save_arff,
    "turned.gct": save_gct,
    "series_matrix.txt": save_series_matrix,
    "dense.h5ad": save_h5ad,
    "csr.h5ad": lambda path: save_h5ad(path, scipy.sparse.csr_matrix(X)),
    "csc.h5ad": lambda path: save_h5ad(path, scipy.sparse.csc_matrix(X)),
    "rows.mat": lambda path: scipy.io.savemat(path, {"X": X, "Y": Y[:, None] + 1}),
    "flipped.mat": lambda path: scipy.io.savemat(path, {"X": X.T, "Y": np.array(LABELS, object)}),
    "rows.npz": lambda path: np.savez(path, X=X, y=LABELS, feature_names=GENES),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_the_same_data_and_scores(tmp_path, name):
    SAVERS[name](path := tmp_path / name)
    LABELLED[["class"]].sample(frac=1, random_state=0).to_excel(sheet := tmp_path / "sheet.xlsx")
    dataset = read_dataset(path, samples=sheet if "turned" in name else None, nominal="f8")
    expected = X.copy()
    expected[:, 7] = FRAME["f8"].map({2: 0, 10: 1, 33: 2})
    np.testing.assert_array_equal(dataset.X, expected)
    assert (dataset.y.tolist(), dataset.feature_names) == (Y.tolist(), GENES)
    assert dataset.n_levels.tolist() == [0] * 7 + [3] + [0] * 4
    for score in (info_gain, relieff):
        ours = score(dataset.X, dataset.y, dataset.nominal)
        np.testing.assert_array_equal(ours, score(expected, Y, np.arange(12) == 7))


SINGLE = X.astype(np.float32)
SINGLE_SAVERS = {
    "a.parquet": FRAME.astype(np.float32).assign(id=np.arange(24) + 2**40, label=Y).to_parquet,
    "a.h5ad": lambda path: save_h5ad(path, SINGLE),
    "a.mat": lambda path: scipy.io.savemat(path, {"X": SINGLE, "Y": Y}),
    "a.npz": lambda path: np.savez(path, X=SINGLE, y=Y),
}


@pytest.mark.parametrize("name", SINGLE_SAVERS)
def test_float32_stays_float32(tmp_path, name):
    SINGLE_SAVERS[name](tmp_path / name)
    np.testing.assert_array_equal(read_dataset(tmp_path / name).X, SINGLE, strict=True)


def test_parquet_categories_and_booleans_are_levels_as_in_text(tmp_path):
    grade = pd.Categorical(["low", "high", None, "low"], ["low", "unused", "high"])
    frame = pd.DataFrame({"grade": grade, "smokes": [True, False] * 2, "class": [1, 1, 2, 2]})
    frame.to_parquet(path := tmp_path / "a.parquet")
    dataset = read_dataset(path)
    assert dataset.levels == {0: ["high", "low"], 1: ["false", "true"]}
    np.testing.assert_array_equal(dataset.X, [[1, 1], [0, 0], [np.nan, 1], [1, 0]])


def test_a_bare_matrix_takes_its_classes_from_a_cls_file(tmp_path, write):
    np.save(path := tmp_path / "a.npy", X)
    labels = write("24 3 1\n# c0 c1 c2\n" + " ".join(map(str, Y)), "a.cls")
    np.testing.assert_array_equal(read_dataset(path, samples=labels).y, Y)


def test_a_workbook_with_data_notes_and_samples(tmp_path):
    genes = TURNED.rename({"f1": datetime(2020, 3, 1)})
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        pd.DataFrame({"about": ["our study"]}).to_excel(book, sheet_name="notes")
        genes.to_excel(book, sheet_name="values", startrow=2, startcol=1)
        LABELLED[["class"]].to_excel(book, sheet_name="samples")
    dataset = read_dataset(path, samples=path)
    np.testing.assert_array_equal(dataset.X, X)
    assert dataset.feature_names[0].startswith("2020-03-01")
    assert "date names" in [finding["topic"] for finding in check_dataset(dataset)]


def test_two_likely_worksheets_need_part(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        LABELLED.to_excel(book, sheet_name="first")
        LABELLED[:20].to_excel(book, sheet_name="second")
    with pytest.raises(InputError, match=r"first, second.*--part"):
        read_dataset(path)
    assert len(read_dataset(path, part="second").y) == 20


ARFF = r"""% a comment
@RELATION 'odd one'

@ATTRIBUTE Class {yes, 'no way', unused}
@attribute	"a b"	INTEGER [0,9]
@Attribute 'it\'s' REAL % remark
@attribute kind{z,"a b",'x,y', None}
@DATA
% another
'no way', 3, ?, 'x,y'
{1 1, 3 "a b"}

{0 'no way', 2 -2.5}, {1}
yes	4	1e2	None % trailing
"""


def test_arff_in_all_its_forms(read):
    dataset = read(ARFF, name="a.arff")
    assert (dataset.classes, dataset.y.tolist()) == (["yes", "no way"], [1, 0, 1, 0])
    assert dataset.feature_names == ["a b", "it's", "kind"]
    assert dataset.levels == {2: ["z", "a b", "x,y", "None"]}
    np.testing.assert_array_equal(dataset.X, [[3, np.nan, 2], [1, 0, 1], [0, -2.5, 0], [4, 100, 3]])


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("1e2\tNone", "1e2\tq", "line 14: 'kind' .* not among its declared"),
        ("yes\t4", "maybe\t4", "line 14: the class 'maybe'"),
        ("{1 1,", "{9 1,", "places from 0 to 3"),
        ("{1}", "{0.5}", "weight"),
        ("REAL", "relational", "line 6"),
        ("3, ?,", "3,", "line 10: this row has 3 cells"),
    ],
)
def test_a_faulty_arff_names_the_fault(read, right, wrong, message):
    with pytest.raises(InputError, match=message):
        read(ARFF.replace(right, wrong), name="a.arff")


@needs_weka
@pytest.mark.parametrize("name", ["labor", "vote", "ionosphere"])
def test_wekas_examples_equal_scipys_reading(name):
    dataset = read_dataset(path := WEKA_EXAMPLES / f"{name}.arff")
    records, meta = scipy.io.arff.loadarff(path)
    for column, feature in enumerate(meta.names()[:-1]):
        ours, theirs = dataset.X[:, column], records[feature]
        if levels := dataset.levels.get(column):
            ours = ["?" if np.isnan(code) else levels[int(code)] for code in ours]
            theirs = [cell.decode().strip("'") for cell in theirs]
        np.testing.assert_array_equal(ours, theirs)


GCT = "#1.2\n2\t3\nName\tDescription\ta\tb\tc\n7157\t1\t1\t2\t3\n4609\t2\t4\t5\n"


@pytest.mark.parametrize("lines", ["# B A\n0 1 0", "# B A\n1 2 1", "# A B\nB A B", "# B A\nx y x"])
def test_cls_labels_by_number_or_name(write, lines):
    dataset = read_dataset(write(GCT, "a.gct"), samples=write(f"3 2 1\n{lines}\n", "a.cls"))
    assert (dataset.classes, dataset.y.tolist()) == (["A", "B"], [1, 0, 1])
    np.testing.assert_array_equal(dataset.X, [[1, 4], [2, 5], [3, np.nan]])
    assert dataset.annotation == {"Description": ["1", "2"]}


def test_counts_that_disagree_are_refused(write):
    with pytest.raises(InputError, match="2 labels"):
        read_dataset(write(GCT, "a.gct"), samples=write("2 2 1\n# A B\n0 1\n", "a.cls"))
    with pytest.raises(InputError, match="promises 5 features"):
        read_dataset(write(GCT.replace("2\t3\nName", "5\t3\nName"), "a.gct"))


def test_gct_1_3_carries_its_own_sheet(read):
    text = "#1.3\n1\t2\t1\t1\nid\tsymbol\ta\tb\ntissue\tna\tlung\tgut\ng1\tTP53\t1\t2\n"
    dataset = read(text, name="a.gct", target="tissue")
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[1], [2]], [1, 0])


def test_geo_characteristics_may_change_rows_between_samples(read):
    text = (
        '!Sample_characteristics_ch1\t"sex: f"\t"state: ill"\n'
        '!Sample_characteristics_ch1\t"state: well"\t""\n!series_matrix_table_begin\n'
        '"ID_REF"\t"GSM1"\t"GSM2"\n"p1"\t1\t2\n!series_matrix_table_end\n'
    )
    assert read(text, target="state").y.tolist() == [1, 0]
    with pytest.raises(InputError, match="supplementary"):
        read(text.replace('"p1"\t1\t2\n', ""))


DATASETS = SHARED / "datasets"


@needs_shared
@pytest.mark.parametrize(
    ("name", "options", "shape", "sizes", "n_missing"),
    [
        ("lung_cancer.arff", {}, (32, 56), [9, 10, 13], 5),
        ("lymphoma.arff", {}, (96, 4026), [2, 2, 4, 6, 6, 9, 10, 11, 46], 19_667),
        ("colon.zip", {}, (62, 2000), [22, 40], 0),
        ("breast.csv.gz", {}, (97, 24_481), [46, 51], 42_026),
        ("formats/Prostate-GE.mat", {}, (102, 5966), [50, 52], 0),
        ("formats/lung-cancer.data", {"target": "column_1"}, (32, 56), [9, 10, 13], 5),
        ("formats/GSE20986_series_matrix.txt.gz", {"target": "tissue"}, (12, 54_675), [3] * 4, 0),
        (
            "formats/all_aml_test.gct",
            {"samples": DATASETS / "formats/all_aml_test.cls"},
            (35, 7129),
            [14, 21],
            0,
        ),
    ],
)
def test_real_files_have_their_published_shapes(name, options, shape, sizes, n_missing):
    dataset = read_dataset(DATASETS / name, **options)
    assert (
        dataset.X.shape == shape == (len(set(dataset.sample_ids)), len(set(dataset.feature_names)))
    )
    assert (sorted(np.bincount(dataset.y)), np.isnan(dataset.X).sum()) == (sizes, n_missing)
