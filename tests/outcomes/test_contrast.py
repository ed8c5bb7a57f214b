import numpy as np
import pytest

from featsieve import Dataset, InputError
from featsieve.outcomes.classes.contrast import contrasted, usual_positive

CLASSES = ["AD", "ER+", "MCI", "control"]


@pytest.mark.parametrize(
    ("case", "reference"),
    [
        ("AD", "control"),
        ("Tumor", "Solid Tissue Normal"),
        ("benign", "healthy"),
        ("responder", "non-responder"),
        ("relapse", "no_relapse"),
        ("KO", "WT"),
        ("case", "comparator"),
        ("True", "False"),
        ("HER2+", "HER2-"),
        ("lupus", "HC"),
        ("treated", "untreated"),
    ],
)
def test_the_reference_is_known_by_its_name_in_either_order(case, reference):
    assert usual_positive([case, reference]) == usual_positive([reference, case]) == case


def compared(entries, positive=None):
    ids = list("abcdefgh")
    dataset = Dataset(np.arange(8.0)[:, None], np.arange(8) % 4, CLASSES, ["f"], ids, groups=ids)
    return contrasted(dataset, entries, positive)


@pytest.mark.parametrize(
    ("entries", "positive", "labels"),
    [
        (["ad", "control"], None, ["AD", None, None, "control"]),
        (["ill=AD+MCI", "control"], "ill", ["ill", None, "ill", "control"]),
        (["ER++MCI", "rest"], None, ["rest", "ER++MCI", "ER++MCI", "rest"]),
        (["AD+ER+", "MCI"], None, ["AD+ER+", "AD+ER+", "MCI", None]),
        ([], "MCI", ["not MCI", "not MCI", "MCI", "not MCI"]),
        (["AD", "MCI", "control"], "AD", ["AD", None, "not AD", "not AD"]),
    ],
)
def test_classes_are_picked_and_merged(entries, positive, labels):
    dataset = compared(entries, positive)
    rows = [row for row in range(8) if labels[row % 4]]
    assert [dataset.classes[label] for label in dataset.y] == [labels[row % 4] for row in rows]
    assert dataset.X.ravel().tolist() == rows
    assert dataset.groups == dataset.sample_ids == ["abcdefgh"[row] for row in rows]
    assert dataset.merged == {old: new for old, new in zip(CLASSES, labels, strict=True) if new}
    assert sum(dataset.left_out.values()) == 8 - len(rows)


@pytest.mark.parametrize(
    ("entries", "positive", "message"),
    [
        (["AD", "contrl"], None, "Did you mean 'control'"),
        (["AD"], None, "two or more"),
        (["AD", "x=AD+MCI"], None, "'AD' twice"),
        ([], "PD", "no class 'PD' for --positive"),
    ],
)
def test_a_wrong_contrast_is_named(entries, positive, message):
    with pytest.raises(InputError, match=message):
        compared(entries, positive)
