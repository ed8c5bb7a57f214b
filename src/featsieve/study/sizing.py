"""What a job asks of a cluster. Requests follow the data's size and double on retry."""

import math

LIBRARIES_MB = 1000
LEAST_MINUTES = 20


def memory_mb(data_megabytes: float, attempt: int) -> int:
    return math.ceil(LIBRARIES_MB + data_megabytes) * 2 ** (attempt - 1)


def minutes(data_minutes: float, attempt: int) -> int:
    return math.ceil(LEAST_MINUTES + data_minutes) * 2 ** (attempt - 1)


def is_small(megabytes: float) -> bool:
    """Small data is done fastest by few jobs, each on one thread."""
    return megabytes < 50


def threads(megabytes: float) -> int:
    return 1 if is_small(megabytes) else 4
