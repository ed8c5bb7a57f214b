"""Made-up studies with many classes and few samples, which the real sets hardly cover."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter, shift
from sklearn.datasets import load_digits

Study = tuple[np.ndarray, np.ndarray]
N_GENES = 4000
N_MODULES = 40
IMAGE_SIDE = 32


def tumours(rng: Generator, n_samples: int, n_classes: int, effect: float) -> Study:
    """Log expression in classes of unequal size, some more alike than others.

    Genes move together in modules, some of which differ by class. Other genes mark one class or
    one family of classes, or grade across all. The noise has heavy tails.
    """
    shares = rng.lognormal(sigma=0.5, size=n_classes)
    y = np.searchsorted(np.cumsum(shares) / shares.sum(), (np.arange(n_samples) + 0.5) / n_samples)
    family = rng.integers(max(2, n_classes // 3), size=n_classes)

    def class_means(width: int, share: float) -> np.ndarray:
        marked = rng.choice(n_classes, width, p=rng.dirichlet(np.full(n_classes, 2.0)))
        patterns = [
            np.arange(n_classes)[:, None] == marked,
            family[:, None] == family[marked],
            rng.normal(scale=0.4, size=(n_classes, width)),
        ]
        sizes = rng.exponential(effect, width) * rng.choice([1, 1, -1], width)
        is_marker = rng.random(width) < share
        return np.choose(rng.choice(3, width, p=[0.5, 0.2, 0.3]), patterns) * sizes * is_marker

    modules = rng.normal(size=(n_samples, N_MODULES)) + 2 * class_means(N_MODULES, 0.5)[y]
    module_of = rng.choice(N_MODULES, N_GENES, p=rng.dirichlet(np.ones(N_MODULES)))
    X = modules[:, module_of] * rng.normal(scale=0.6, size=N_GENES)
    X += class_means(N_GENES, 0.1)[y] * rng.uniform(0.4, 1.6, size=(n_samples, 1))  # purity
    X += rng.normal(size=(n_samples, 1)) * rng.normal(scale=0.3, size=N_GENES)  # array quality
    return X + 0.8 * rng.standard_t(5, size=X.shape), y


def intensities(rng: Generator, n_samples: int, n_classes: int, effect: float) -> Study:
    """`tumours` without the logarithm, and so strongly skewed."""
    X, y = tumours(rng, n_samples, n_classes, effect)
    return np.exp(X * rng.uniform(0.2, 0.7, size=N_GENES)), y


def three_levels(rng: Generator, n_samples: int, n_classes: int, effect: float) -> Study:
    """`tumours` cut into low, normal and high, half a standard deviation from the mean."""
    X, y = tumours(rng, n_samples, n_classes, effect)
    return np.digitize((X - X.mean(axis=0)) / X.std(axis=0), [-0.5, 0.5]).astype(float), y


def portraits(rng: Generator, n_samples: int, n_classes: int, effect: float) -> Study:
    """A smooth image for each class, under changing light and a little out of place."""

    def smooth(count: int, width: float) -> np.ndarray:
        noise = rng.normal(size=(count, IMAGE_SIDE, IMAGE_SIDE))
        fields = gaussian_filter(noise, (0, width, width))
        return fields / fields.std()

    y = np.arange(n_samples) % n_classes
    faces = smooth(1, 2) + effect * smooth(n_classes, 1.5) * np.exp(0.4 * smooth(1, 3))
    images = np.stack([shift(faces[label], rng.normal(0, 0.7, 2), mode="nearest") for label in y])
    images += np.tensordot(rng.normal(scale=0.6, size=(n_samples, 5)), smooth(5, 8), 1)
    images += 0.4 * smooth(n_samples, 1.5) + 0.15 * rng.normal(size=images.shape)
    return np.tanh(images / 3).reshape(n_samples, -1), y


def digits(rng: Generator, n_samples: int) -> Study:
    """Some of scikit-learn's handwritten digits, among 30 shuffled copies of each pixel."""
    X, y = load_digits(return_X_y=True)
    rows = rng.choice(len(y), n_samples, replace=False)
    return np.hstack([X[rows], rng.permuted(np.tile(X[rows], 30), axis=0)]), y[rows]


# name: (samples, maker)
STUDIES: dict[str, tuple[int, Callable[[Generator, int], Study]]] = {
    "tumours_5": (50, partial(tumours, n_classes=5, effect=0.7)),
    "tumours_14": (150, partial(tumours, n_classes=14, effect=0.8)),
    "intensities_9": (60, partial(intensities, n_classes=9, effect=0.8)),
    "intensities_11": (170, partial(intensities, n_classes=11, effect=1.0)),
    "intensities_26": (200, partial(intensities, n_classes=26, effect=1.0)),
    "three_levels_7": (70, partial(three_levels, n_classes=7, effect=1.2)),
    "portraits_15": (150, partial(portraits, n_classes=15, effect=0.6)),
    "digits_10": (100, digits),
}
