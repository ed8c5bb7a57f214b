"""Names for people."""

from hypothesis import given, settings
from hypothesis import strategies as st

from featsieve.data.display import short_names


def test_symbols_stand_for_features_and_repeats_are_told_apart(read):
    genes = "id,gene_name,s1,s2\nE1,MYC,1,2\nE2,,3,4\nE3,MYC,5,6\nE4,KIT,7,8\n"
    dataset = read(genes, "id,class\ns1,a\ns2,b\n")
    assert dataset.display_names == ["MYC (E1)", "E2", "MYC (E3)", "KIT"]


def test_a_lineage_keeps_its_last_named_rank():
    stem = "k__Bacteria; p__Firmicutes; c__Clostridia; "
    names = [stem + "g__Blautia; s__", stem + "g__Roseburia; s__"]
    assert short_names(names, 20) == ["…g__Blautia", "…g__Roseburia"]


@settings(deadline=None)
@given(st.lists(st.text("ab|_", max_size=30), unique=True, max_size=20), st.integers(4, 20))
def test_short_names_fit_and_stay_distinct(names, most):
    short = short_names(names, most)
    assert len(set(short)) == len(names)
    for before, after in zip(names, short, strict=True):
        assert after == before if len(before) <= most else len(after) <= most
