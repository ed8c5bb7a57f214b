"""One table, written in any layout and with any genes' names, is always the same dataset."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from featsieve import read_dataset

# Symbols of people, mice, flies and worms that are also words, codes or the names of columns.
AWKWARD = """
IDS Ids ID1 ID3 BID MID1 SET MAX MIN REST IMPACT CAT WAS SHE TANK STAR MICE PIGS CAMP T
MARCH1 SEPT2 AGER BMI1 TIMELESS CLASP1 CHRD NANS NAN1 INF2 NODAL END3 SUMO1 PLAT LOX QKI SI GC PC
Rest Max Clock y run per tim Dead age-1 daf-2 HLA-A MT-CO1 C1orf112 NKX2-1 TARBP1 SAMD9 CONT1 REV1
2310009E13Rik
"""
GENES = st.sampled_from(AWKWARD.split()) | st.from_regex(
    r"[A-Z]{2,5}[0-9]{1,2}[A-Z]?", fullmatch=True
)


def in_layout(layout, frame, labels):
    """The table, and the sample sheet if the layout needs one."""
    wide = frame.rename_axis("sample").reset_index()
    sheet = pd.DataFrame({"id": [f"M{n}" for n in range(len(frame))], "class": labels})[::-1]
    turned = frame.T.rename_axis("gene").reset_index()
    annotated = turned.assign(Length=1500, about="a gene")
    if layout == "long":
        return wide.assign(label=labels).melt(["sample", "label"], var_name="gene"), None
    if layout == "class row":
        row = pd.DataFrame([["class", *labels]], columns=turned.columns)
        return pd.concat([row, turned.astype(object)]), None
    return {
        "class last": (wide.assign(label=labels), None),
        "class first": (wide.assign(label=labels)[["label", *wide.columns]], None),
        "class second": (wide.assign(label=labels)[["sample", "label", *frame.columns]], None),
        "rows and sheet": (wide, sheet),
        "columns and sheet": (turned, sheet),
        "annotated": (annotated[["gene", "about", "Length", *frame.index]], sheet),
        "long and sheet": (wide.melt("sample", var_name="Assay", value_name="NPX"), sheet),
    }[layout]


LAYOUTS = ["class last", "class first", "class row", "rows and sheet", "columns and sheet"]
LAYOUTS += ["class second", "annotated", "long", "long and sheet"]


@settings(deadline=None, max_examples=200)
@given(
    genes=st.lists(GENES, min_size=3, max_size=70, unique_by=str.lower),
    n_samples=st.integers(4, 14),
    are_counts=st.booleans(),
    layout=st.sampled_from(LAYOUTS),
    name=st.sampled_from(["M{}", "/bam/M{}.bam", "run_M{}_profile"]),
    marks=st.sampled_from([",.", "\t.", ";,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    above=st.sampled_from(["", "# made on Monday, by us\n", "Our study\n\n"]),
    has_corner=st.booleans(),
    seed=st.integers(0, 1000),
)
def test_any_layout_gives_the_same_dataset(
    genes, n_samples, are_counts, layout, name, marks, encoding, above, has_corner, seed
):
    values = np.random.default_rng(seed).lognormal(2, 2, (n_samples, len(genes))).round(2)
    values = values.astype(int) if are_counts else values
    ids = [name.format(n) for n in range(n_samples)]
    labels = [["léger", "sévère"][n % 2] for n in range(n_samples)]
    table, sheet = in_layout(layout, pd.DataFrame(values, ids, genes), labels)
    if not has_corner and layout in (
        "class last",
        "class second",
        "columns and sheet",
        "annotated",
    ):
        table = table.rename(columns={"sample": "", "gene": ""})
    cells = table.map(lambda x: str(x).replace(".", marks[1]) if isinstance(x, float) else x)
    with tempfile.TemporaryDirectory() as folder:
        path, sheet_path = Path(folder, "data.txt"), Path(folder, "sheet.csv")
        path.write_text(above + cells.to_csv(sep=marks[0], index=False), encoding)
        if sheet is not None:
            sheet.to_csv(sheet_path, index=False)
        dataset = read_dataset(path, samples=None if sheet is None else sheet_path)
    assert (dataset.feature_names, dataset.sample_ids) == (genes, ids)
    assert [dataset.classes[label] for label in dataset.y] == labels
    np.testing.assert_array_equal(dataset.X, values)
