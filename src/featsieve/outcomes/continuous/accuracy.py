"""R² and the root mean squared error of predictions, with 95% intervals.

Both are ratios of sums of squares, so their intervals are made on the log scale, from each
patient's influence on the sums. That assumes no distribution of the errors.
"""

from typing import Any

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.intervals import by_patient, inflation
from featsieve.outcomes.outcome import Estimate, Units

# Without signal all folds' models predict the mean, and the sums agree exactly. The final model may
# still have fitted some noise, which costs it about this over n.
NOISE_FITTED = 4.0
# With all samples the search may find markers that it missed in the folds. So the interval of the
# log of the squared error reaches further down, by this times R over n. It is from simulations.
GAIN_OF_MORE_SAMPLES = 55.0
WIDEST = 5.0  # on that log scale


def squares(values: Floats, units: Units) -> tuple[Floats, Floats]:
    """Each sample's squared error, and its squared distance from the mean; within its batch."""
    errors, spread = values - units.y, units.y - units.y.mean()
    if units.batches is not None:
        is_in = 1.0 * (units.batches[:, None] == np.unique(units.batches))
        errors, spread = (x - x @ is_in / is_in.sum(axis=0) @ is_in.T for x in (errors, spread))
    return errors**2, spread**2


def by_fold(values: Floats, units: Units) -> Floats:
    """From (..., repeats, samples): each fold's part in R², so that their mean is R²."""
    errors, spread = squares(values, units)
    is_in = 1.0 * (units.folds[:, :, None] == np.arange(units.folds.max() + 1))
    gains = np.einsum("...rs,rsf->...rf", spread - errors, is_in) * is_in.shape[-1]
    return gains.reshape(*values.shape[:-2], -1) / max(spread.sum(), 1e-300)


def r_squared(values: Floats, units: Units, is_nested: bool = True) -> Estimate:
    """`values` has a row for each repeat. If nested, it is of the model from all samples."""
    errors, spread = squares(values, units)
    errors = errors.mean(axis=0)
    if not spread.any():
        return Estimate(0.0, -1.0, 1.0)
    left, shares = float(errors.sum() / spread.sum()), _shares(errors)
    influence = by_patient(shares - _shares(spread), units.groups)
    n = len(influence)
    # Few samples often hide their tails, so it is never less than with normal errors.
    variance = max(float(influence @ influence), 4 * max(1 - left, 0) / n)
    less, more = _factors(variance, 1 - left, n, units.folds if is_nested else None)
    return Estimate(1 - left, 1 - left * more, 1 - left * less)


def root_mean_square(values: Floats, units: Units, is_nested: bool = True) -> Estimate:
    """In the outcome's unit, with each batch's offset left in, as a new sample will have it."""
    errors = ((values - units.y) ** 2).mean(axis=0)
    influence = by_patient(_shares(errors) - 1 / len(errors), units.groups)
    variance = max(float(influence @ influence), 2 / len(influence))
    square = float(errors.mean())
    r2, folds = 1 - square / (units.y.var() or 1), units.folds if is_nested else None
    less, more = _factors(variance, r2, len(influence), folds)
    return Estimate(square**0.5, (square * less) ** 0.5, (square * more) ** 0.5)


def error_figures(
    predictions: Floats, units: Units, level: float, is_nested: bool
) -> dict[str, Any]:
    """`predictions` is repeats by samples by the value and the two ends of its interval."""
    values, low, high = np.moveaxis(predictions, -1, 0)
    return {
        "rmse": root_mean_square(values, units, is_nested).to_json(),
        "deviation": float(units.y.std()),
        "interval_level": level,
        "interval_coverage": float(np.mean((low <= units.y) & (units.y <= high))),
    }


def half_width(errors: Floats, level: float) -> float:
    """What a new error stays within at that `level`, as in split conformal prediction.

    Examples
    --------
    >>> half_width(np.arange(1.0, 20), 0.9)
    18.0
    """
    place = min(int(np.ceil(level * (len(errors) + 1) - 1e-9)), len(errors))
    return float(np.sort(np.abs(errors))[place - 1])


def _shares(values: Floats) -> Floats:
    return values / max(values.sum(), 1e-300)


def _factors(variance: float, r2: float, n: int, folds: Ints | None) -> tuple[float, float]:
    """What takes a squared error to the ends of its interval. `variance` is that of its log.

    With `folds` the interval is for the model from all samples, and not for a test set's own.
    """
    from scipy.special import stdtrit

    gain = 0.0
    if folds is not None:
        variance = variance * inflation(folds) + (NOISE_FITTED / n) ** 2
        gain = GAIN_OF_MORE_SAMPLES * max(r2, 0) ** 0.5 / n
    margin = min(stdtrit(max(n - 1, 1), 0.975) * np.sqrt(variance), WIDEST)
    return float(np.exp(-margin - gain)), float(np.exp(margin))
