"""Names that carry a path, prefix or suffix, and tables with several quantities."""

import numpy as np
import pytest

from featsieve import InputError
from featsieve.data.reading import read_cohort

IDS = ["M1", "M10", "M2", "M11"]


def genes(names, corner="gene"):
    rows = [[corner, *names], ["KIT", *range(len(names))], ["MYC", *range(5, 5 + len(names))]]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def sheet(ids, column="sample"):
    rows = [f"{name},{'abc'[min(n, 2)]}\n" for n, name in enumerate(ids)]
    return f"{column},class\n" + "".join(reversed(rows))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("/runs/7/bam/{}.sorted.bam", "{}"),
        ("E:\\ms\\2024_{}.raw", "{}"),
        ("{0}/{0}Aligned.out.bam", "{}"),
        ("{}_profile", "{}"),
        ("{}", "{}_profile"),
        ("{}", "reads/{}.fastq.gz"),
        ("bam/{}.bam", "reads/{}_R1.fastq.gz"),
    ],
)
@pytest.mark.parametrize("is_turned", [True, False])
def test_ids_pair_once_their_affixes_are_gone(read, said, ours, theirs, is_turned):
    names = list(map(ours.format, IDS))
    rows = "id,KIT\n" + "".join(f"{name},{n}.5\n" for n, name in enumerate(names))
    dataset = read(genes(names) if is_turned else rows, sheet(map(theirs.format, IDS)))
    assert dataset.y.tolist() == [0, 1, 2, 2]
    assert said(dataset, f"'{ours.format('M10')}' with '{theirs.format('M10')}'")


def test_an_id_never_takes_a_longer_ones_sample(read):
    dataset = read(genes(["M10.bam", "M2.bam", "M3.bam"]), sheet(["M1", "M2", "M3"]))
    assert dataset.sample_ids == ["M2.bam", "M3.bam"]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["S2_S1_L001", "S3_S2_L001", "S1_S3_L001"], ["S1", "S2", "S3"]),
        (["tumour_1", "tumour_2", "tumour_3"], ["normal_1", "normal_2", "normal_3"]),
        (["a_1", "a_2", "a_3", "b_1", "b_2", "b_3"], list("123456")),
    ],
)
def test_a_pairing_that_is_in_doubt_is_refused(read, names, ids):
    with pytest.raises(InputError, match="paired by id"):
        read(genes(names), sheet(ids))


def test_two_samples_of_one_patient_become_a_group(read):
    data = genes(["TCGA-Q1-0007-01A", "TCGA-Q1-0007-06A", "TCGA-Q2-0070-01A", "TCGA-Q2-0700-01B"])
    patients = sheet(["TCGA-Q1-0007", "TCGA-Q2-0070", "TCGA-Q2-0700"], "bcr")
    dataset = read(data, patients)
    assert (dataset.y.tolist(), dataset.roles["group"]) == ([0, 0, 1, 2], "bcr")
    assert dataset.groups == ["TCGA-Q1-0007"] * 2 + ["TCGA-Q2-0070", "TCGA-Q2-0700"]
    assert read(data, patients, group="none").groups is None


def test_rows_that_repeat_a_sample_and_agree_are_one(read):
    lanes = "".join(f"{x},{x}_L{lane}.fq,{n % 2}\n" for n, x in enumerate(IDS) for lane in "123")
    dataset = read(genes(IDS), "sample,fastq,class\n" + lanes)
    assert (dataset.y.tolist(), dataset.groups) == ([0, 1, 0, 1], None)


def protein_groups(*quantities):
    header = [f"{quantity} {name}" for quantity in quantities for name in IDS]
    lines = ["\t".join(["Protein IDs", "Gene names", "Score", "Intensity", *header, "Reverse"])]
    for name, symbol, mark in [("P1", "KIT", ""), ("CON__P2", "", ""), ("P3", "", "+")]:
        values = [10 * n * (place + 1) for place in range(len(quantities)) for n in range(4)]
        lines.append("\t".join([name, symbol, "7.5", "99", *map(str, values), mark]))
    return "\n".join(lines) + "\n"


def test_maxquant_gives_its_usual_quantity_without_decoys_or_zeros(read, write, said):
    text = protein_groups("Peptides", "Intensity", "LFQ intensity", "iBAQ")
    dataset = read(text, sheet(IDS))
    np.testing.assert_array_equal(dataset.X, [[np.nan], [30], [60], [90]])
    assert (dataset.sample_ids, dataset.display_names) == (IDS, ["KIT"])
    assert said(dataset, "'LFQ intensity'", "--quantity", "'iBAQ'")
    assert read(text, sheet(IDS), include="0,P3").X[0].tolist() == [0, 0]
    assert read(text, sheet(f"iBAQ {name}" for name in IDS)).X[1, 0] == 40

    chosen = read(text, sheet(IDS), quantity="ibaq")
    cohort = read_cohort(write(text), ["P1"], **chosen.read_options)
    np.testing.assert_array_equal(cohort.X, [[np.nan], [40], [80], [120]])
    with pytest.raises(InputError, match="no quantity 'iBAQ'"):
        read_cohort(write(protein_groups("Intensity")), ["P1"], **chosen.read_options)


def test_rows_may_drop_their_empty_marks(read):
    text = protein_groups("Intensity").replace("\t\n", "\n")
    assert read(text, sheet(IDS)).feature_names == ["P1"]


def test_quantities_of_an_unknown_tool_are_never_mixed(read):
    data = genes([f"{name}.{kind}" for name in IDS for kind in ("area", "height")])
    with pytest.raises(InputError, match=r"'M1\.area', 'M1\.height'.*--quantity"):
        read(data, sheet(IDS))
    dataset = read(data, sheet(IDS), quantity="height")
    assert (dataset.sample_ids, dataset.X[:, 0].tolist()) == (IDS, [1, 3, 5, 7])


def test_a_models_quantity_does_not_pick_among_samples(write):
    cohort = read_cohort(write(genes(["CT_1", "CT_2", "KO_1", "KO_2"])), ["KIT"], quantity="Ct")
    assert len(cohort.y) == 4


def test_the_same_samples_under_two_headings_are_two_quantities(read):
    data = "\tRaw\t\t\t\t{}\t\t\t\n" + genes(IDS * 2)
    assert read(data.format("Normalised"), sheet(IDS)).X[:, 0].tolist() == [4, 5, 6, 7]
    with pytest.raises(InputError, match="'Raw', 'Scaled' with --quantity"):
        read(data.format("Scaled"), sheet(IDS))
