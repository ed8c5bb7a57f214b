"""Blocks around the table, codes among the values, and what instruments write."""

import numpy as np
import pandas as pd
import pytest

from featsieve import InputError, info_gain, read_dataset
from featsieve.cli import main
from featsieve.data.reading import read_cohort

GENES = "gene,a1,a2,a3,a4\nKIT,1.5,2,3,4\nMYC,5.5,6,7,8\n"
SHEET = "sample,class\na3,x\na1,x\na2,y\na4,y\n"
BLOCKS = {
    "classes above the ids": "label,x,y,x,y\nid,a1,a2,a3,a4\noutcome,1,2,2,3\n" + GENES[17:],
    "ids below the classes": "class,x,y,x,y\nsample,a1,a2,a3,a4\n" + GENES[17:],
    "annotation rows and limits": (
        "Run 7,,,,\nPanel,Onc,Onc,Onc,Onc\nAssay,KIT,MYC,Plate ID,QC Warning\nUniprot ID,P1,P2,,\n"
        "\na1,1.5,5.5,p,Pass\nCTRL,0,0,p,Pass\na2,2,6,p,Warning\na3,3,7,q,Pass\nCTRL,0,1,q,Pass\n"
        "a4,4,8,q,Pass\n\nLOD,0.1,0.2,,\nMissing Data freq.,0%,5%,,\n"
    ),
    "ids in a row under the header": (
        "File,,,f1,f2,f3,f4\nSample ID,,,a1,a2,a3,a4\nBinding Density,,,0.5,0.6,0.7,0.8\n"
        "Code Class,Name,Accession,,,,\nEndogenous,KIT,N1,1.5,2,3,4\nEndogenous,MYC,N2,5.5,6,7,8\n"
        "Positive,POS_A,E1,9,9,9,9\n"
    ),
    "sample rows with their names in the middle": (
        ",,Class,x,y,x,y,NA,NA\n,,Batch ID,1,1,2,2,Average,Stdev\n"
        "Name,Mz,Formula,a1,a2,a3,a4,x,x\nKIT,80.1,CH4,1.5,2,3,4,2,1\nMYC,90.2,C2,5.5,6,7,8,6,1\n"
    ),
    "a second table": GENES + "\nSummary\nSample,Mean\na1,3\n",
    "settings": "".join(f"Setting {n},{n}\n" for n in range(4)) + "\n" + GENES,
    "a comment as wide as the table": GENES.replace("MYC", "#clade,0,0,share,0\nMYC"),
    "a tab among spaces": GENES.replace(",", " ").replace("gene ", "gene\t"),
    "ADAT": (
        "^HEADER\n!Version\t1.2\n^TABLE_BEGIN\n\t\t\tSeqId\tKIT\tMYC\n\t\t\tTarget\tSCFR\tMyc\n"
        "PlateId\tSampleId\tScale\t\t\t\nP\ta1\t0.9\t\t1.5\t5.5\nP\ta2\t1.1\t\t2\t6\n"
        "P\ta3\t1.2\t\t3\t7\nP\ta4\t0.8\t\t4\t8\n"
    ),
}


def assert_plain(dataset):
    assert dataset.X.tolist() == [[1.5, 5.5], [2, 6], [3, 7], [4, 8]]
    assert (dataset.feature_names, dataset.y.tolist()) == (["KIT", "MYC"], [0, 1, 0, 1])
    assert dataset.sample_ids == ["a1", "a2", "a3", "a4"]


@pytest.mark.parametrize("kind", BLOCKS)
def test_what_stands_around_the_matrix_is_no_part_of_it(read, kind):
    assert_plain(read(BLOCKS[kind], None if ",x,y" in BLOCKS[kind] else SHEET))


def test_a_header_of_classes_names_no_samples(read):
    dataset = read("class,x,y,x,y\n" + GENES[17:])
    assert (dataset.y.tolist(), dataset.sample_ids) == ([0, 1, 0, 1], ["1", "2", "3", "4"])


def test_a_second_table_of_the_same_width_is_named(read):
    with pytest.raises(InputError, match="line 5: a second table"):
        read(GENES + "\ngene,min,max,mean,sd\nKIT,1,4,2,1\n", SHEET)


@pytest.mark.parametrize(
    "sheet",
    [
        "#Sample Identifier,Status\n#STRING,STRING\n#1,1\n" + SHEET,
        "# made by us, today\n# second, line\n" + SHEET.replace("sample", "mouse"),
        SHEET.replace("sample", "#SampleID"),
        SHEET.replace("a3", "#q2:types,categorical\na3"),
    ],
)
def test_a_sheets_header_is_found_among_its_comments(read, said, sheet):
    assert_plain(dataset := read(GENES, sheet))
    assert not said(dataset, "Warning")


@pytest.mark.parametrize("label", ["[Not Available]", "unknown", "Not reported", "-666"])
def test_a_label_that_says_it_is_unknown_is_no_class(read, label):
    sheet = SHEET.replace("a4,y", f"a4,{label}")
    assert read(GENES, sheet).classes == ["x", "y"]
    assert label in read(GENES, sheet, include=[label]).classes


@pytest.mark.parametrize("label", ["QC", "pooled QC", "Blank", "solvent_blank"])
def test_pooled_and_blank_samples_are_no_class(read, said, label):
    sheet = SHEET.replace("a4,y", f"a4,{label}")
    dataset = read(GENES, sheet)
    assert dataset.classes == ["x", "y"]
    assert said(dataset, "Passed over", "--include", "'a4'")
    assert label in read(GENES, sheet, include=label).classes
    assert label in read(GENES, sheet.replace("y", "x")).classes


@pytest.mark.parametrize("values", [["1.5", "2.5", "0.5", "4"], ["12", "7", "30", "4"]])
def test_a_gene_that_is_named_like_an_id_is_a_feature(read, values):
    rows = "".join(f"{x},0.5,{n % 2}\n" for n, x in enumerate(values))
    assert read("IDS,ID3,class\n" + rows).feature_names == ["IDS", "ID3"]


def test_a_code_far_below_all_amounts_is_missing(read):
    text = "id,f,g,class\ns1,-99,3.5,a\ns2,20,-999,b\ns3,{},4,a\n"
    dataset = read(text.format(-0.5))
    assert np.isnan(dataset.X).tolist() == [[True, False], [False, True], [False, False]]
    assert dataset.read_options["missing"] == ["-99", "-999"]
    assert read(text.format(-0.5), include="-99").X[0, 0] == -99
    assert read(text.format(-140)).X[0, 0] == -99


def test_undetermined_is_the_last_cycle_so_an_on_off_marker_is_the_best(read):
    cts = [
        f"s{n},{25 + n % 3}.5,{'Undetermined' if n % 2 else 30 + n / 9},{n % 2}\n"
        for n in range(12)
    ]
    text = "id,steady,switch,class\n" + "".join(cts)
    dataset = read(text)
    assert (dataset.X[1, 1], dataset.read_options["undetected"]) == (40, 40)
    np.testing.assert_allclose(info_gain(dataset.X, dataset.y), [0, 1])
    assert read(text.replace("30.0", "43.2")).X[1, 1] == 44
    assert np.isnan(read(text, missing="Undetermined").X[1, 1])
    with pytest.raises(InputError, match="--undetected"):
        read(text.replace("30.0", "3000"))


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([40, 10, 30, 20], name="tube"),
        pd.RangeIndex(40, 0, -10, name="tube"),
        pd.MultiIndex.from_arrays([[1, 1, 2, 2], [40, 10, 30, 20]], names=["rack", "tube"]),
    ],
)
def test_a_parquet_index_is_ids(tmp_path, index):
    frame = pd.DataFrame({"f": [0.5, 1, 2, 3], "class": list("abab")}, index)
    frame.to_parquet(path := tmp_path / "a.parquet")
    dataset = read_dataset(path)
    assert dataset.feature_names == ["f"]
    assert dataset.sample_ids == list(map(str, index.get_level_values("tube")))


GCT = "#1.2\n1\t3\nName\tDescription\ta\tb\tc\ng\tna\t1\t2\t3\n"


def test_a_cls_file_that_reads_two_ways_must_be_settled(write):
    data, labels = write(GCT, "a.gct"), write("3 2 1\n#\tstage I\tstage II\n1 0 1\n", "a.cls")
    with pytest.raises(InputError, match=r"GenePattern.*GSEA.*--cls"):
        read_dataset(data, samples=labels)
    by_number = read_dataset(data, samples=labels, cls="by_number")
    assert (by_number.classes, by_number.y.tolist()) == (["stage I", "stage II"], [1, 0, 1])
    assert read_dataset(data, samples=labels, cls="by_appearance").y.tolist() == [0, 1, 0]
    with pytest.raises(InputError, match="promises 3 classes"):
        read_dataset(data, samples=write("3 3 1\n# A B\n0 1 0\n", "b.cls"))


def test_gct_1_3_marks_a_missing_label_with_a_number(read):
    text = "#1.3\n1\t3\t0\t1\nid\ta\tb\tc\ndose\t1\t-666\t10\ng\t1\t2\t3\n"
    assert read(text, target="dose").classes == ["1", "10"]


SERIES = (
    '!Sample_title\t"a1"\t"a2"\n'
    '!Sample_characteristics_ch1\t"Tissue: gut; time: 10:30"\t"time: 9:15, tissue: lung, left"\n'
    '!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n"p1"\t1\t2\n!series_matrix_table_end\n'
)


def test_characteristics_packed_in_a_cell_are_split(read):
    columns = read(SERIES, target="tissue").sample_columns
    assert (columns["Tissue"], columns["time"]) == (["gut", "lung, left"], ["10:30", "9:15"])


def test_a_series_matrix_serves_as_the_sheet_of_its_counts(read):
    assert read(GENES, SERIES.replace('"p1"\t1\t2\n', ""), target="tissue").sample_ids == [
        "a1",
        "a2",
    ]


@pytest.mark.parametrize("text", [SERIES.removesuffix("!series_matrix_table_end\n"), GCT[:-3]])
def test_a_file_that_is_cut_short_is_refused(read, text):
    with pytest.raises(InputError, match=r"cut short|complete"):
        read(text, target="tissue")


def test_a_target_among_the_columns_puts_the_samples_in_rows(read):
    dataset = read("Probe;Art;Zucker\nP1;a;1,5\nP2;b;2,5\nP3;a;3,5\n", target="Art")
    assert (dataset.sample_ids, dataset.X.tolist()) == (["P1", "P2", "P3"], [[1.5], [2.5], [3.5]])


def test_an_arff_level_may_hold_a_bare_space(read):
    head = "@relation r\n@attribute f real\n@attribute class {no relapse, relapse}\n@data\n"
    dataset = read(head + "1, relapse\n2, no relapse\n")
    assert (dataset.classes, dataset.y.tolist()) == (["no relapse", "relapse"], [1, 0])


def test_anndata_raw_and_the_layout_before_0_7(tmp_path):
    anndata, h5py = pytest.importorskip("anndata"), pytest.importorskip("h5py")
    counts = np.arange(6.0).reshape(2, 3)
    whole = anndata.AnnData(counts, pd.DataFrame({"class": ["a", "b"]}, ["s1", "s2"]))
    whole.raw = whole
    whole[:, :2].copy().write(new := tmp_path / "new.h5ad")
    with h5py.File(old := tmp_path / "old.h5ad", "w") as file:
        file["X"], file["raw.X"] = counts[:, :2], counts
        file["obs"] = np.array([("s1", 0), ("s2", 1)], [("index", "S2"), ("class", "i1")])
        genes = np.array([("0",), ("1",), ("2",)], [("index", "S1")])
        file["var"], file["raw.var"] = genes[:2], genes
        file["uns/class_categories"] = np.array([b"a", b"b"])
    for path in (new, old):
        assert read_dataset(path).X.tolist() == counts[:, :2].tolist()
        raw = read_dataset(path, part="raw")
        assert (raw.X.tolist(), raw.classes) == (counts.tolist(), ["a", "b"])


@pytest.mark.parametrize("header", ["Description\tID\tGene Symbol\n", ""])
def test_an_annotation_file_gives_symbols(read, write, header):
    rows = (
        ["kinase\tENSG000002\tKIT", "other\tENSG000009\tFOS"]
        if header
        else ["ENSG000002\tKIT", "ENSG000009\tFOS"]
    )
    annotation = write(header + "\n".join(rows), "genes.tsv")
    data = GENES.replace("KIT", "ENSG000001.4").replace("MYC", "ENSG000002.12")
    assert read(data, SHEET, annotation=annotation).display_names == ["ENSG000001.4", "KIT"]
    dataset = read(data, SHEET, annotation=annotation, ignore="KIT")
    assert "ENSG000002.12" in dataset.read_options["ignore"]
    with pytest.raises(InputError, match="--annotation"):
        read(GENES.replace("KIT", "JUN"), SHEET, annotation=annotation)


def test_ignore_takes_patterns_and_files_and_lasts_for_features_only(read, write):
    data = GENES + "MT-CO1,1,1,1,1\nmiR-9*,1,1,1,1\nmiR-92,1,1,1,1\n"
    names = write("# ours\nMYC\nnot here\n", "drop.txt")
    dataset = read(data, SHEET, ignore=f"MT-*,miR-9*,a3,{names}")
    assert (dataset.feature_names, dataset.sample_ids) == (["KIT", "miR-92"], ["a1", "a2", "a4"])
    assert dataset.read_options["ignore"] == ["MT-*", "miR-9*", "MYC", "not here"]
    cohort = read_cohort(
        write(GENES + "miR-92,1,1,1,1\n"), ["KIT", "miR-92"], **dataset.read_options
    )
    assert (cohort.feature_names, len(cohort.y)) == (["KIT", "miR-92"], 4)
    with pytest.raises(InputError, match=r"'RPL\*' for --ignore"):
        read(data, SHEET, ignore="RPL*")


def test_inspect_prints_the_roles_and_rank_the_symbols(write, capsys):
    data = write("id,symbol,a1,a2,a3,a4,Total\nE1,KIT,1,2,3,4,10\n__no_feature,,1,1,1,1,4\n")
    arguments = [str(data), "--samples", str(write(SHEET, "sheet.csv"))]
    assert main(["inspect", *arguments]) == main(["rank", *arguments]) == 0
    printed = capsys.readouterr().out
    for phrase in ("Outcome (by its name): 'class'", "(a summary): 'Total'", "features: 'KIT'"):
        assert phrase in printed
    assert printed.endswith("\tKIT\n")


@pytest.mark.parametrize("first", ["AA,AG,GG,AA", "0,0,0,0", "NA,NA,NA,NA", ",,,"])
def test_a_header_with_an_empty_corner_is_the_whole_header(read, first):
    second = first if first[0] == "A" else "1,2,3,4"
    dataset = read(f",symbol,a1,a2,a3,a4\nrs1,KIT,{first}\nrs2,MYC,{second}\n", SHEET)
    assert (dataset.X.shape, dataset.feature_names) == ((4, 2), ["rs1", "rs2"])
