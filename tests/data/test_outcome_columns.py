"""Reading times, events and amounts."""

import numpy as np
import pandas as pd
import pytest

from featsieve import InputError, read_dataset
from featsieve.data.folds import load_folds, make_folds, save_folds
from featsieve.data.store import load_dataset, save_dataset

N = 24
TIMES = [0, *(np.arange(1, N) * 7 % 23 + 0.5)]
EVENTS = [row % 3 > 0 for row in range(N)]
SURVIVAL = {"time": "os", "event": "status"}


@pytest.fixture
def table(tmp_path):
    def write(sep=",", decimal=".", **columns):
        X = np.random.default_rng(0).normal(size=(N, 3)).round(2)
        frame = pd.DataFrame({"id": [f"s{x}" for x in range(N)], **columns})
        frame[["A1", "B2", "C3"]] = X
        frame.to_csv(tmp_path / "data.csv", index=False, sep=sep, decimal=decimal)
        return tmp_path / "data.csv"

    return write


def coded(yes, no):
    return [yes if event else no for event in EVENTS]


@pytest.mark.parametrize(
    "words",
    [
        (1, 0),
        ("1.0", "0.0"),
        ("TRUE", "FALSE"),
        ("Yes", "no"),
        ("dead", "Alive"),
        ("1:DECEASED", "0:LIVING"),
        ("1:Recurred/Progressed", "0:DiseaseFree"),
        ("0:dead", "1:alive"),
        ("relapse", "no relapse"),
        ("event", "censored"),
    ],
)
def test_events_are_read_as_people_code_them(table, words):
    dataset = read_dataset(table(os=TIMES, status=coded(*words)), **SURVIVAL)
    assert dataset.y.tolist() == list(zip(EVENTS, TIMES, strict=True))
    assert dataset.feature_names == ["A1", "B2", "C3"]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("status", coded(2, 1), "2"),
        ("censored", coded(0, 1), "0"),
        ("is_alive", coded("FALSE", "TRUE"), "false"),
        ("status", [1 + row % 2 if event else 0 for row, event in enumerate(EVENTS)], "1,2"),
        ("status", coded("dead of other causes", "alive"), "Dead of other causes"),
    ],
)
def test_an_open_coding_is_asked_about_and_the_answer_is_taken(table, name, cells, values):
    file = table(os=TIMES, **{name: cells})
    with pytest.raises(InputError, match=f'data.csv holds .* --event "{name}=VALUE"'):
        read_dataset(file, time="os", event=name)
    assert read_dataset(file, time="os", event=f"{name}={values}").y["event"].tolist() == EVENTS


def test_a_name_may_hold_an_equals_sign(table):
    file = table(os=TIMES, **{"status (1=dead)": coded(1, 0)})
    assert read_dataset(file, time="os", event="status (1=dead)").y["event"].tolist() == EVENTS


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"os": [3, -2, *TIMES[2:]]}, {}, "line 3: 'os' of sample 's1' is '-2', but a time cannot"),
        ({"os": [">60", *TIMES[1:]]}, {}, "line 2: 'os' of sample 's0' is '>60'"),
        ({"os": ["inf", *TIMES[1:]]}, {}, "line 2: .* no usable number"),
        ({"os": [5] * N}, {}, "no events before the last time"),
        ({"status": [0] * N}, {}, "'status' of .* has no event"),
        ({}, {"event": "status=2"}, "has no value '2'"),
        ({}, {"event": "state"}, "no column 'state' for --event"),
        ({}, {"time": "oss"}, "no column 'oss' for --time"),
        ({}, {"event": None}, "both --time"),
        ({}, {"event": "os"}, "both name 'os'"),
        ({}, {"target": "status"}, "Leave out --target"),
    ],
)
def test_faulty_survival_is_refused(table, columns, options, message):
    file = table(**{"os": TIMES, "status": coded(1, 0)} | columns)
    with pytest.raises(InputError, match=message):
        read_dataset(file, **SURVIVAL | options)


def test_a_sample_without_a_time_or_an_event_is_left_out(table):
    file = table(os=["[Not Available]", *TIMES[1:]], status=[*coded("dead", "alive")[:-1], "NA"])
    dataset = read_dataset(file, **SURVIVAL)
    assert dataset.y.tolist() == list(zip(EVENTS, TIMES, strict=True))[1:-1]
    assert any("2 sample(s) have no time or no event" in note for note in dataset.notes)


def test_survival_may_be_in_a_sheet_or_in_rows_or_have_decimal_commas(table, tmp_path):
    file = table(sep=";", decimal=",", time=TIMES, event=coded(1, 0))
    frame, expected = pd.read_csv(file, sep=";", decimal=",", index_col=0), read_dataset(file)
    assert expected.y.tolist() == list(zip(EVENTS, TIMES, strict=True))
    frame.T.to_csv(tmp_path / "turned.csv")
    frame.iloc[:, 2:].T.to_csv(tmp_path / "genes.csv")
    frame.iloc[::-1, :2].to_csv(tmp_path / "sheet.csv", sep=";", decimal=",")
    for name, sheet in (("turned.csv", None), ("genes.csv", tmp_path / "sheet.csv")):
        dataset = read_dataset(tmp_path / name, samples=sheet, time="time", event="event")
        assert (dataset.y == expected.y).all()
        assert dataset.feature_names == expected.feature_names


@pytest.mark.parametrize(
    ("name", "values", "outcome", "kind"),
    [
        ("dose", TIMES, None, "continuous"),
        ("age", 30 + np.arange(N) * 7 % 23, None, "continuous"),
        ("grade", np.arange(N) % 3, None, "classes"),
        ("grade", np.arange(N) % 3, "continuous", "continuous"),
        ("score", np.arange(N) % 8, "classes", "classes"),
        ("score", np.arange(N) % 8, "continuous", "continuous"),
        ("class", np.arange(N) % 8 * 2, None, "classes"),
        ("target", np.arange(N) % 8, None, "classes"),
    ],
)
def test_numbers_are_classes_or_amounts(table, name, values, outcome, kind):
    dataset = read_dataset(table(**{name: values}), target=name, outcome=outcome)
    assert dataset.kind == kind
    assert (dataset.y.tolist() == list(values)) if kind == "continuous" else dataset.classes


@pytest.mark.parametrize(
    ("values", "outcome", "message"),
    [
        (np.arange(N) % 8, None, "--outcome classes or --outcome continuous"),
        (["<0.1", *TIMES[1:]], None, "line 2: 'score' of sample 's0' is '<0.1'"),
        ([2.5] * N, "continuous", "must vary"),
    ],
)
def test_unclear_amounts_are_refused(table, values, outcome, message):
    with pytest.raises(InputError, match=message):
        read_dataset(table(score=values), target="score", outcome=outcome)


@pytest.mark.parametrize("options", [SURVIVAL, {"target": "os"}])
def test_the_stored_dataset_and_folds_keep_every_digit(table, tmp_path, options):
    dataset = read_dataset(table(os=np.sqrt(TIMES), status=coded(1, 0)), **options)
    save_dataset(dataset, tmp_path / "X.npy", tmp_path / "X.json")
    save_folds(folds := make_folds(dataset), tmp_path / "folds.tsv")
    stored = load_folds(tmp_path / "folds.tsv")
    assert (stored.assignment == folds.assignment).all()
    for y in (stored.y, load_dataset(tmp_path / "X.npy", tmp_path / "X.json").y):
        assert (y.dtype, y.tolist()) == (dataset.y.dtype, dataset.y.tolist())


@pytest.mark.parametrize("more", [{}, {"bmi": ["1.023,5"] * N}])
def test_a_point_beside_decimal_commas_separates_thousands(table, tmp_path, more):
    days = ["1.466", "12,5", *range(2, N)]
    file = table(sep=";", decimal=",", os=days, status=coded(1, 0), **more)
    assert read_dataset(file, **SURVIVAL).y["time"][:3].tolist() == [1466, 12.5, 2]
    sheet = file.rename(tmp_path / "sheet.csv")
    assert read_dataset(table(), samples=sheet, **SURVIVAL).y["time"][:3].tolist() == [
        1466,
        12.5,
        2,
    ]


def test_a_sheets_comma_that_may_be_either_is_asked_about(table, tmp_path):
    file = table(sep=";", os=["1,466", *range(1, N)], status=coded(1, 0))
    options = SURVIVAL | {"samples": file.rename(tmp_path / "sheet.csv")}
    with pytest.raises(InputError, match="--decimal point or --decimal comma"):
        read_dataset(table(), **options)
    assert read_dataset(table(), decimal="point", **options).y["time"][0] == 1466
