"""Samples, sheets, labels and features, whichever way round the table is."""

import numpy as np
import pytest

from featsieve import InputError
from featsieve.data.reading import read_cohort

GENES = (
    "gene\tsymbol\ts1\ts2\ts3\ts4\ng1\tTP53\t1\t2\t3\t4\ng2\tMYC\t5\t6\t7\t8\ng3\t\t9\t0\t1\t2\n"
)
ROWS = "sample,g1,g2,g3\ns1,1,5,9\ns2,2,6,0\ns3,3,7,1\ns4,4,8,2\n"
SHEET = "who,status,run,id\np2,ill,r1,s4\np1,well,r1,s1\np2,well,r2,s3\np1,ill,r2,s2\n"
VALUES = [[1, 5, 9], [2, 6, 0], [3, 7, 1], [4, 8, 2]]


def labelled(*labels):
    return "id,f,class\n" + "".join(f"s{n},{n}.5,{label}\n" for n, label in enumerate(labels))


def with_feature(*cells):
    return "id,f,class\n" + "".join(f"s{n},{cell},{n % 2}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize("data", [GENES, ROWS])
def test_a_sheet_in_another_order_is_joined_by_id(read, data):
    dataset = read(data, SHEET, target="Status", group="who", batch="run")
    assert (dataset.X.tolist(), dataset.feature_names) == (VALUES, ["g1", "g2", "g3"])
    assert [dataset.classes[label] for label in dataset.y] == ["well", "ill", "well", "ill"]
    assert dataset.groups == ["p1", "p1", "p2", "p2"]
    assert dataset.batches == ["r1", "r2", "r2", "r1"]


@pytest.mark.parametrize("data", [GENES, ROWS])
def test_unmatched_samples_are_listed(read, said, data):
    dataset = read(data, SHEET.replace("s3", "s9"), target="status")
    assert dataset.sample_ids == ["s1", "s2", "s4"]
    assert dataset.X.tolist() == [VALUES[0], VALUES[1], VALUES[3]]
    assert said(dataset, "Warning", "left out", "'s3'")
    assert said(dataset, "Warning", "not in the data", "'s9'")


def test_row_numbers_in_both_files_do_not_join_them(read):
    def numbered(text):
        return "".join(f"{n or ''},{line}\n" for n, line in enumerate(text.split()))

    dataset = read(numbered(ROWS), numbered(SHEET.replace("s3", "s9")), target="status")
    assert (dataset.sample_ids, dataset.y.tolist()) == (["s1", "s2", "s4"], [1, 0, 0])


def test_a_sheet_is_never_joined_by_position(read):
    with pytest.raises(InputError, match="paired by id"):
        read(GENES, SHEET.replace(",s", ",t"), target="status")
    with pytest.raises(InputError, match="paired by id"):
        read("g1,g2\n1,0.5\n2,0.7\n2,0.1\n", "id,class\n1,a\n2,b\n3,a\n")


def test_ids_that_r_or_excel_changed_still_pair(read, said):
    dataset = read("gene,X001,A.1\ng1,1,2\ng2,3,4\n", "id,class\nA-1,b\n1,a\n")
    assert dataset.y.tolist() == [0, 1]
    assert said(dataset, "spells a little differently")


def test_ids_that_match_both_ways_need_orientation(read):
    data, sheet = "id,1,2,3\n1,4,5,6\n2,7,8,9\n3,0,0,1\n", "id,class\n1,a\n2,b\n3,a\n"
    with pytest.raises(InputError, match="--orientation"):
        read(data, sheet)
    assert read(data, sheet, orientation="features_in_rows").X[0].tolist() == [4, 7, 0]


def test_two_different_rows_for_a_sample_are_refused(read):
    with pytest.raises(InputError, match="two different rows for sample 's1'"):
        read(GENES, SHEET + "p1,ill,r1,s1\n", target="status")


def test_a_sheet_from_r_has_a_short_header(read):
    assert read(GENES, "class\tsex\ns2\tb\tf\ns1\ta\tm\n").y.tolist() == [0, 1]
    assert read(GENES, "class\ns2\tb\ns1\ta\n").y.tolist() == [0, 1]


def test_text_beside_genes_is_annotation(read):
    assert read(GENES, SHEET, target="status").annotation == {"symbol": ["TP53", "MYC", ""]}


def test_the_output_of_featurecounts(read, said):
    text = (
        '# Program:featureCounts; Command:"featureCounts" "-a" "genes.gtf"\n'
        "Geneid\tChr\tStart\tLength\ts1\ts2\n7157\t17\t10;20\t99\t3\t4\n4609\tX\t5\t70\t0\t8\n"
        "__no_feature\t\t\t\t50\t60\n"
    )
    dataset = read(text, "id,class\ns1,a\ns2,b\n")
    assert (dataset.feature_names, dataset.X.tolist()) == (["7157", "4609"], [[3, 0], [4, 8]])
    assert list(dataset.annotation) == ["Chr", "Start", "Length"]
    assert not said(dataset, "Warning")


def test_a_gene_named_like_a_sheet_column_is_kept(read):
    assert read(GENES.replace("g2", "RUN"), SHEET, target="status", batch="run").X.shape == (4, 3)


def test_a_feature_called_protein_does_not_turn_the_table(read):
    assert read("protein,fat,class\n12,3,a\n30,4,b\n").feature_names == ["protein", "fat"]


def test_an_annotation_called_class_does_not_make_samples_of_genes(read):
    with pytest.raises(InputError, match="--samples"):
        read("gene,class,s1,s2\ng1,kinase,1,2\ng2,other,3,4\ng3,other,5,6\ng4,kinase,7,8\n")


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("mouse", ["001", "002", "010", "011"]),
        ("Unnamed: 0", ["0", "1", "2", "3"]),
        ("patient_id", ["1.10", "1.1", "1E5", "7"]),
        ("Sample No", ["12", "7", "30", "4"]),
        ("mouse", [str(number) for number in range(1, 13)]),
    ],
)
def test_a_first_column_of_ids_is_text_and_no_feature(read, name, ids):
    dataset = read(f"{name},f,class\n" + "".join(f"{x},0.5,{n % 2}\n" for n, x in enumerate(ids)))
    assert (dataset.sample_ids, dataset.feature_names) == (ids, ["f"])


def test_a_short_run_of_whole_numbers_is_a_feature(read):
    dataset = read("x,y\n1,0\n2,0\n3,0\n4,1\n5,2\n6,2\n")
    assert (dataset.X[:, 0].tolist(), dataset.y.tolist()) == (
        [1, 2, 3, 4, 5, 6],
        [0, 0, 0, 1, 2, 2],
    )


def test_ids_label_patient_and_batch_are_never_features(read):
    text = "f,who,run,class,status,Patient,sample_id\n" + "".join(
        f"{n}.5,{n // 2},{n % 3},{n % 2},{'ab'[n % 2]},{n // 2},{70 - n}\n" for n in range(6)
    )
    dataset = read(text, target="status", group="who", batch="run")
    assert dataset.feature_names == ["f"]
    assert dataset.groups == list("001122")


def test_a_sample_without_a_group_is_named(read):
    with pytest.raises(InputError, match=r"--group.*'s4'"):
        read(GENES, SHEET.replace("p2,ill", ",ill"), target="status", group="who")


def test_without_a_target_the_candidates_are_listed(read):
    with pytest.raises(InputError, match=r"--target.*status \('ill', 'well'\)"):
        read(GENES, SHEET)
    with pytest.raises(InputError, match="Did you mean 'status'"):
        read(GENES, SHEET, target="stauts")
    with pytest.raises(InputError, match=r"'class', 'label'.*--target"):
        read("f,class,label\n1.5,a,x\n2.5,b,y\n")


@pytest.mark.parametrize("sheet", [None, SHEET])
def test_genes_with_few_counts_are_not_offered_as_the_class(read, sheet):
    counts = "gene,s1,s2,s3,s4\nMYC,5,6,7,8\nRARE,0,0,1,1\nTP53,1,2,3,4\n"
    with pytest.raises(InputError, match="--target") as refusal:
        read(counts, sheet)
    assert "RARE" not in str(refusal.value)


def test_a_cls_file_beside_the_data_is_suggested(read, write):
    write("4 2 1\n# a b\n0 0 1 1\n", "data.cls")
    with pytest.raises(InputError, match=r"--samples\. Did you mean '.*data\.cls'"):
        read(GENES)


def test_notes_name_files_without_their_folder(read, tmp_path):
    notes = " ".join(read(GENES, SHEET, target="status").notes)
    assert "Read data.csv as text" in notes
    assert "with sheet.csv" in notes
    assert str(tmp_path) not in notes


def test_spellings_of_a_class_are_merged_and_reported(read, said):
    dataset = read(labelled("Tumor", "tumor ", "TUMOR", "Tumor", "normal", "normal"))
    assert (dataset.classes, dataset.y.tolist()) == (["Tumor", "normal"], [0, 0, 0, 0, 1, 1])
    assert said(dataset, "Warning", "'TUMOR'", "one class")


def test_genotypes_that_differ_in_case_stay_apart(read, said):
    assert read(with_feature("AA", "Aa", "aa", "Aa")).levels == {0: ["AA", "Aa", "aa"]}
    assert said(read(labelled("Aa", "aa", "Aa", "aa")), "differ only in case")


@pytest.mark.parametrize("name", ["NA", "None"])
def test_a_class_named_like_a_missing_value(read, said, name):
    text = labelled("EU", name, "AS", name, "EU", "AS")
    assert read(text).classes == ["AS", "EU", name]
    assert said(read(text), "Warning", f"--missing {name}")
    assert read(text, missing=[name]).sample_ids == ["s0", "s2", "s4", "s5"]


@pytest.mark.parametrize("label", ["", "?", "NaN", "NA"])
@pytest.mark.parametrize("classes", ["ab", "01"])
def test_a_sample_without_a_label_is_left_out_and_counted(read, said, label, classes):
    dataset = read(labelled(*classes, label, *classes))
    assert dataset.X[:, 0].tolist() == [0.5, 1.5, 3.5, 4.5]
    assert said(dataset, "Warning", "1 sample(s) have no label", "'s2'")


def test_many_integer_labels_are_classes_in_numeric_order(read):
    dataset = read(labelled(*range(12), *(f"{label}.0" for label in range(12))))
    assert dataset.classes == [str(label) for label in range(12)]
    assert dataset.y.tolist() == [*range(12), *range(12)]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (np.arange(60) % 15 / 7, "continuous"),
        (np.arange(100) % 40 + 30, "continuous"),
        (["a"] * 4, "only one class"),
        (list("abcdefg"), "does not look like classes"),
    ],
)
def test_a_target_that_is_not_classes_is_refused(read, labels, message):
    with pytest.raises(InputError, match=message):
        read(labelled(*labels))


@pytest.mark.parametrize("nominal", ["all", ["all"], "f", ["f"], "f, f"])
def test_integer_codes_are_nominal_once_declared(read, nominal):
    dataset = read(with_feature(10, 2, "?", 2.0), nominal=nominal)
    assert dataset.levels == {0: ["2", "10"]}
    np.testing.assert_array_equal(dataset.X[:, 0], [1, 0, np.nan, 0])


@pytest.mark.parametrize("nominal", [None, [], ""])
def test_integer_codes_are_numeric_by_default(read, nominal):
    assert read(with_feature(10, 2, 3, 2), nominal=nominal).levels == {}


def test_text_is_nominal_and_free_text_is_left_out(read, said):
    assert read(with_feature("mild", "None", "NA", "mild")).levels == {0: ["None", "mild"]}
    rows = [f"{n}.5,seen on day {n % 25},{n % 2}\n" for n in range(30)]
    dataset = read("f,story,class\n" + "".join(rows))
    assert dataset.feature_names == ["f"]
    assert said(dataset, "Warning", "'story'")


def test_a_missing_code_never_hides_a_level_with_that_number(read):
    assert read(with_feature("x", "y", "x", "y"), missing=[1]).X[:, 0].tolist() == [0, 1, 0, 1]


def test_zero_as_a_missing_code_spares_class_zero(read):
    dataset = read(with_feature(0, 2.5, 3.5, 0), missing=0)
    assert dataset.y.tolist() == [0, 1, 0, 1]
    assert np.isnan(dataset.X[:, 0]).tolist() == [True, False, False, True]


def test_constant_and_empty_features_are_kept(read):
    assert read("id,f,g,class\ns1,1,,a\ns2,1,NA,b\n").feature_names == ["f", "g"]


def test_names_stay_as_written_and_repeats_are_told_apart(read):
    dataset = read("a,<script>,a,=cmd(),1-Mar,a,class\n0.5,2,3,4,5,6,x\n1.5,2,3,4,5,6,y\n")
    assert dataset.feature_names == ["a", "<script>", "a#2", "=cmd()", "1-Mar", "a#3"]


@pytest.mark.parametrize("data", [GENES, ROWS])
def test_ignore_leaves_out_features_and_samples(read, said, data):
    dataset = read(data, SHEET, target="status", ignore="g2,s3")
    assert dataset.X.tolist() == [[1, 9], [2, 0], [4, 2]]
    assert not said(dataset, "Warning")


@pytest.mark.parametrize("option", ["nominal", "ignore", "group", "batch", "ids", "transform"])
def test_a_mistyped_option_is_named(read, option):
    with pytest.raises(InputError, match=f"--{option}"):
        read(ROWS, SHEET, target="status", **{option: "g9"})


@pytest.mark.parametrize("data", [GENES, ROWS])
def test_a_cohort_needs_no_labels(write, data):
    cohort = read_cohort(write(data), ["g3", "g1", "absent"], nominal=["absent"])
    assert (cohort.X.tolist(), cohort.y.tolist(), cohort.classes) == (VALUES, [-1] * 4, [])


@pytest.mark.parametrize("text", ["sex,g1\nmale,3\n", "name,note,s1\nsex,,male\ng1,,3\n"])
def test_a_cohort_may_be_one_sample(write, text):
    cohort = read_cohort(write(text), ["g1", "sex"])
    assert (cohort.feature_names, cohort.X.tolist()) == (["sex", "g1"], [[0, 3]])


def test_a_cohort_keeps_samples_that_lack_a_label(write):
    sheet = write("id,class\ns2,ill\ns3,\n", "sheet.csv")
    cohort = read_cohort(write(GENES), ["g1"], samples=sheet)
    assert (cohort.y.tolist(), cohort.classes) == ([-1, 0, -1, -1], ["ill"])
