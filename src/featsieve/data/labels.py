"""The forms that `y` takes, and what splitting and checking need to know of any of them.

classes      whole numbers: places among the classes, with -1 for none
continuous   floats, with NaN for none
survival     records of `event` and `time`, as in scikit-survival, with a time of NaN for none
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.errors import InputError

Labels = NDArray[Any]
SURVIVAL = np.dtype([("event", np.bool_), ("time", np.float64)])
SAMPLES_PER_STRATUM = 10
MOST_STRATA = 4
FAR_FENCE = 3  # in interquartile ranges beyond a quartile
FEWEST_SAMPLES, FEWEST_EVENTS = 4, 2


def survival_labels(event: ArrayLike, time: ArrayLike) -> Labels:
    y = np.empty(np.shape(time), dtype=SURVIVAL)
    y["event"], y["time"] = event, time
    return y


def as_labels(y: Any, kind: str) -> Labels:
    """A caller's amounts; or records or a table of the event, as True or 1, and then the time."""
    wanted = "one number for each sample"
    try:
        if kind == "continuous":
            values = np.asarray(y, dtype=np.float64)
            values = values[:, 0] if values.shape[1:] == (1,) else values
            if values.ndim == 1 and not np.isinf(values).any():
                return values
        else:
            wanted = "two fields, as in scikit-survival: the event, as True or 1, and the time"
            y = y.to_records(index=False) if hasattr(y, "to_records") else np.asarray(y)
            names = sorted(y.dtype.names, key=lambda x: (y.dtype[x].kind != "b", x == "time"))
            event, time = (np.asarray(y[name], dtype=np.float64) for name in names)
            if np.isin(event, [0, 1]).all() and not np.isinf(time).any():
                return survival_labels(event, time)
    except (TypeError, ValueError):
        pass
    raise InputError(f"y must hold {wanted}, and nothing infinite.")


def kind_of(y: Labels) -> str:
    return "survival" if y.dtype.names else "continuous" if y.dtype.kind == "f" else "classes"


def has_label(y: Labels) -> Bools:
    return y >= 0 if kind_of(y) == "classes" else ~np.isnan(y["time"] if y.dtype.names else y)


def strata_of(y: Labels) -> Ints:
    """A few kinds of sample: the classes; or low to high values; or censored, then early to late.

    Examples
    --------
    >>> strata_of(np.array([0.5, 9, 3, 0.1])).tolist()
    [0, 1, 1, 0]
    >>> strata_of(survival_labels([1, 0, 1], [5, 2, 1])).tolist()
    [1, 0, 1]
    """
    if kind_of(y) == "classes":
        return y
    if kind_of(y) == "continuous":
        return _steps(y, fewest=2)
    strata, is_event = np.zeros(len(y), dtype=np.int64), y["event"]
    strata[is_event] = 1 + _steps(y["time"][is_event], fewest=2 if is_event.all() else 1)
    return strata


def amount_of(y: Labels) -> Floats:
    """An amount as it is. Of survival, the log-rank scores: each event less what time explains.

    Examples
    --------
    >>> amount_of(survival_labels([1, 0, 1, 0], [1, 2, 3, 4])).tolist()
    [0.75, -0.25, 0.25, -0.75]
    """
    if kind_of(y) != "survival":
        return y
    _, places, counts = np.unique(y["time"], return_inverse=True, return_counts=True)
    hazards = np.bincount(places, y["event"]) / counts[::-1].cumsum()[::-1]
    return y["event"] - hazards.cumsum()[places]


def memberships_of(y: Labels) -> Floats:
    """Samples by the poles that features are to tell apart. Each row sums to 1.

    Those are the classes that occur; or low and high, which stand a deviation off the mean, and so
    as far apart as two equal classes. A sample may lie beyond them.
    """
    if kind_of(y) == "classes":
        return 1.0 * (y[:, None] == np.flatnonzero(np.bincount(y)))
    values = amount_of(y) if kind_of(y) == "survival" else _within_far_fences(y)
    high = 0.5 + 0.5 * (values - values.mean()) / (values.std() if np.ptp(values) else 1)
    return np.column_stack([1 - high, high])


def refuse_unusable(y: Labels, source: str) -> None:
    """Amounts or times from which nothing can be learned. `source` names them."""
    if kind_of(y) == "continuous":
        if len(y) < FEWEST_SAMPLES or not np.ptp(y):
            raise InputError(
                f"{source} has {len(np.unique(y))} different value(s) in {len(y)} sample(s). An "
                f"amount must vary, over {FEWEST_SAMPLES} samples or more."
            )
        return
    if (y["time"] < 0).any():
        raise InputError(f"{source} has a negative time, {y['time'].min():g}. Correct it.")
    n_events = int(np.sum(y["event"] & (y["time"] < y["time"].max())))
    if n_events < FEWEST_EVENTS:
        raise InputError(
            f"{source} has {n_events or 'no'} events before the last time. Survival takes at least "
            f"{FEWEST_EVENTS}, and a useful panel dozens. Check which value marks the event."
        )


def labels_from_list(items: list[Any]) -> Labels:
    """The reverse of `y.tolist()`, also after a trip through JSON."""
    if items and isinstance(items[0], list | tuple):
        return survival_labels(*zip(*items, strict=True))
    return np.array(items)


def _within_far_fences(values: Floats) -> Floats:
    """Tukey's. Else one wild amount picks the features that are wild in the same sample."""
    low, high = np.quantile(values, [0.25, 0.75])
    reach = FAR_FENCE * (high - low)
    return values.clip(low - reach, high + reach) if reach else values


def _steps(values: NDArray[Any], fewest: int) -> Ints:
    """About equally many in each. Equal values share a step."""
    n_steps = min(max(len(values) // SAMPLES_PER_STRATUM, fewest), MOST_STRATA)
    ascending = np.sort(values)
    middles = np.searchsorted(ascending, values) + np.searchsorted(ascending, values, "right")
    return np.unique(middles * n_steps // max(2 * len(values), 1), return_inverse=True)[1]
