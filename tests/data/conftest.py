import pytest

from featsieve import read_dataset


@pytest.fixture
def write(tmp_path):
    def write(text, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def said():
    """Whether one of a dataset's notes has all the phrases."""
    return lambda dataset, *phrases: any(all(x in note for x in phrases) for note in dataset.notes)


@pytest.fixture
def read(write):
    """`read_dataset` on text, with `sheet` as the text of a sample sheet."""

    def read(text, sheet=None, name="data.csv", **options):
        samples = None if sheet is None else write(sheet, "sheet.csv")
        return read_dataset(write(text, name), samples=samples, **options)

    return read
