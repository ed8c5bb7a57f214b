"""What a model needs of a file."""

from typing import Any, NamedTuple


class Needs(NamedTuple):
    features: list[str]
    covariates: list[str]
    levels: dict[str, list[str]]
    """The level names of each of those that is nominal."""
    reference: list[str]
    """The features by which a sample is normalised. Counts without any go by their total."""
    reading: dict[str, Any]
    """The reading options of the training file."""
    n_features_measured: int

    @property
    def variables(self) -> list[str]:
        return [*self.features, *self.covariates]
