"""Columns that describe the samples are kept as such, and never become features."""

import json

import numpy as np
import pandas as pd
import pytest

from featsieve import InputError
from featsieve.data.reading import read_cohort

N = 40


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def table(values, **first):
    genes = pd.DataFrame(values).add_prefix("GN")
    labels = {"class": ["ill"] * (N // 2) + ["well"] * (N // 2)}
    return pd.concat([pd.DataFrame(labels | first), genes], axis=1).to_csv(index=False)


def bulk(kind, rng, n_features=300):
    shape = (N, n_features)
    levels = np.sort(rng.lognormal(3, 2, n_features))[::-1]
    return {
        "logs": rng.normal(8, 1, shape).round(3),
        "counts": rng.poisson(levels, shape),
        "shares": (rng.random(shape) < 0.3) * rng.random(shape) * levels / levels.sum(),
    }[kind]


@pytest.mark.parametrize("n_features", [3, 300])
@pytest.mark.parametrize("kind", ["logs", "counts"])
def test_record_numbers_and_subjects_of_any_name(read, rng, kind, n_features):
    columns = {
        "Kartei": 70_000 + np.cumsum(rng.integers(1, 90, N)),
        "Lauf": np.tile(np.arange(N // 2), 2),
        "Folge": rng.permutation(N) + 1,
        "Tier": np.repeat(rng.permutation(900)[:10], 4),
        "Kind": rng.permutation(np.repeat([f"k{n}" for n in range(10)], 4)),
    }
    text = table(bulk(kind, rng, n_features), **columns)
    dataset = read(text)
    assert dataset.feature_names == [f"GN{n}" for n in range(n_features)]
    assert {x: dataset.sample_columns[x] for x in columns} == {
        name: list(map(str, cells)) for name, cells in columns.items()
    }
    assert read(text, include="Kartei").feature_names[0] == "Kartei"
    assert len(read(text, include="all").feature_names) == n_features + 5


@pytest.mark.parametrize("kind", ["logs", "counts", "shares"])
def test_clinical_columns_beside_many_measurements(read, write, said, rng, kind):
    columns = {
        "age at onset": rng.integers(30, 80, N),
        "ward": rng.choice(["east", "west", "unknown"], N),
        "relapse_days": rng.uniform(9, 4000, N).round(1),
        "smoker": rng.integers(0, 2, N),
    }
    text = table(bulk(kind, rng), **columns)
    dataset = read(text)
    assert dataset.feature_names == [f"GN{n}" for n in range(300)]
    assert said(dataset, "Sample columns", "--include", *columns)
    assert set(dataset.sample_columns["ward"]) == {"east", "west", ""}
    assert "ward" not in read(text, ignore="ward").sample_columns
    kept = read(text, include="smoker")
    options = json.loads(json.dumps(kept.read_options))
    assert read_cohort(write(text), ["GN7"], **options).feature_names == kept.feature_names
    with pytest.raises(InputError, match="Did you mean 'smoker'"):
        read(text, include="smokre")


def test_an_assay_on_another_scale_is_set_aside_but_a_strong_gene_is_not(read, rng):
    columns = {
        "TAU": rng.uniform(90, 900, N),
        "ALB": rng.normal(14, 1, N) + (np.arange(N) < 20) * 4,
    }
    assert read(table(bulk("logs", rng), **columns)).feature_names[0] == "ALB"


def test_a_small_table_of_mixed_features_stays_whole(read, rng):
    columns = {
        "age": np.sort(rng.integers(50, 70, N)),
        "sex": rng.choice(["f", "m"], N),
        "stage": rng.choice(["T1", "T2", "T3", "T4"], N),
        "platelets": rng.integers(100, 500, N),
    }
    assert list(read(table(bulk("logs", rng, 4), **columns)).sample_columns) == ["class"]


def test_ranks_are_not_record_numbers(read, rng):
    ranks = rng.random((N, 30)).argsort(axis=0)
    assert len(read(table(ranks)).feature_names) == 30


def test_roles_name_the_columns_and_none_means_no_column(read, rng):
    text = table(bulk("logs", rng, 2), Site=["u", "v"] * 20, patient_id=np.arange(N) // 2)
    dataset = read(text, batch="site", group="none")
    assert dataset.roles == {"target": "class", "group": "", "batch": "Site"}
    assert (dataset.groups, dataset.batches) == (None, ["u", "v"] * 20)
    assert set(dataset.sample_columns) == {"class", "Site", "patient_id"}
