import numpy as np

from featsieve import Dataset
from featsieve.data.store import load_dataset, save_dataset


def test_a_dataset_comes_back_whole_and_in_row_order(tmp_path):
    X = np.asfortranarray(np.arange(80, dtype=np.float32).reshape(40, 2) % 2)
    names = {"feature_names": ["é", "b"], "sample_ids": list(map(str, range(40)))}
    dataset = Dataset(X, np.arange(40) % 2, ["a", "b"], levels={1: ["no", "yes"]}, **names)
    files = tmp_path / "matrix.npy", tmp_path / "dataset.json"
    save_dataset(dataset, *files)
    loaded = load_dataset(*files)
    np.testing.assert_equal(vars(loaded), vars(dataset))
    assert loaded.X.flags.c_contiguous
    assert loaded.X.dtype == np.float32
