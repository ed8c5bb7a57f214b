"""The scale of a cohort that a model has not seen, told from its own values without labels."""

from collections.abc import Sized
from dataclasses import replace

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.kinds import FEWEST_FEATURES, HIGHEST_LOG, could_be_cycles, scale_of
from featsieve.data.scales.learning import Scaled, normalised
from featsieve.data.scales.references import by_references
from featsieve.data.scales.scale import Scale
from featsieve.errors import InputError

MOST_ASSAY_REFERENCES = 20


def is_assay(references: Sized) -> bool:
    """Whether a model's reference features are an assay's. Many are just some of its matrix."""
    return len(references) <= MOST_ASSAY_REFERENCES


def arrival_scale(
    amounts: Amounts, rows: Ints, measured: Ints, trained: Scale, references: Ints, kind: str
) -> Scaled:
    """`trained` is the model's scale. `references` are its reference features, if it has few."""
    scale = Scale() if kind == "none" else scale_of(amounts, rows, measured, kind)
    if kind == "auto" and scale.kind == "values" and len(measured) < FEWEST_FEATURES:
        # So few features do not show what they are. Large amounts are as the model's were.
        values = amounts.read(rows, measured)
        is_large = np.any(values > 2 * HIGHEST_LOG) and not np.any(values < 0)
        if trained.offset is not None and (is_large or trained.kind == "proportions"):
            scale = scale_of(amounts, rows, measured, trained.kind)
    if len(references):
        return by_references(Scaled(amounts, scale), rows, references)
    is_loaded = len(trained.reference) and trained.kind != "counts"
    if len(measured) >= FEWEST_FEATURES and (scale.kind == "counts" or is_loaded):
        return normalised(amounts, scale, rows, measured)
    if scale.kind == "counts":
        raise InputError(
            f"Counts of only {len(measured)} features do not show how deep each sample is. Give "
            "the whole matrix, or train with --reference 3. If they are normalised, give --scale "
            "intensities."
        )
    return Scaled(amounts, replace(scale, gaps_are_low=scale.gaps_are_low or trained.gaps_are_low))


def kind_beside(
    trained: Scale, trained_levels: Floats, values: Floats, has_undetected: bool
) -> str:
    """Whether new values of a model's features are Ct, or "auto". It refuses to guess.

    Ct runs the other way, so a wrong guess would turn every prediction round, and log intensities
    of mass spectrometry have the same range.
    """
    is_like_ct = could_be_cycles(values)
    if trained.kind == "ct":
        return "ct" if is_like_ct else "auto"
    if is_like_ct and has_undetected and not could_be_cycles(trained_levels):
        return "ct"
    if is_like_ct and not (trained.offset is None and could_be_cycles(trained_levels)):
        raise InputError(
            "These values could be Ct, where lower means more, or logs, where it means less. "
            "Give --scale ct or --scale logs."
        )
    if not is_like_ct and trained.offset is None and could_be_cycles(trained_levels):
        raise InputError(
            "The model's training values could be Ct, and these are not. If they were, train again "
            "with --scale ct. If not, say what these are, as with --scale logs."
        )
    return "auto"
