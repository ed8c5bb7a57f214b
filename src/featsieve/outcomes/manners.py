"""How the panel is searched for and fitted, for each kind of outcome."""

from typing import NamedTuple

from featsieve.data.problem import Floats


class Manner(NamedTuple):
    """A way to search and fit. The defaults are those for classes."""

    ridges: tuple[float, ...] = (100.0, 10.0, 1.0)
    """To choose among, strongest first."""
    price: float = 0.004
    """Each feature must remove this share of the error that the best candidate removes."""
    least_skill: float = 1.0
    """That is counted as at least this share of the error without features."""
    shortlist: int = 2000
    """How many features the search considers."""
    smoothing: float = 0.0
    """If above 0, the search imitates a model of the whole shortlist, with this ridge a term."""
    is_straight: bool = False
    """Whether terms are straight lines, and the search believes every correlation among them."""
    caution: float = 1.0
    """The search and the choice of size trust the samples as if they were this many times fewer."""

    def price_at(self, losses: Floats) -> float:
        return self.price * max(1 - float(losses.min()), self.least_skill)


MANNERS = {
    "classes": (Manner(),),
    # Where many features each explain a little, as with yields, a fixed price would buy too few.
    "continuous": (
        Manner((2.0, 0.4, 0.05, 0.005), price=0.006, least_skill=0.2, shortlist=300),
        Manner((1e-2, 1e-4, 1e-6), price=0.006, least_skill=0.2, is_straight=True),
    ),
    # One time says little of a patient's risk, so the search follows a smoothed version of it.
    "survival": (Manner((4.0, 0.2), price=0.003, shortlist=300, smoothing=3.0),),
}
"""The first always competes, and any other where small differences may hold the signal."""
