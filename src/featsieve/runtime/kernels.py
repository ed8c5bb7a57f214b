"""`@kernel`: Numba's `njit`, compiled once for all jobs.

Numba's own `cache=True` serves stale code when a callee in another file changes, fails in a
read-only install, and lets jobs that start together all compile the same function. Here the cache
lies outside the install, is keyed by the source of the kernel and its callees, and has a lock.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core import caching
from numba.core.compiler_lock import global_compiler_lock

from featsieve.runtime.files import cache_folder
from featsieve.runtime.memory import keep_freed_blocks

keep_freed_blocks()


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile `function` on first use. It releases the GIL, so `map_threads` can share it out."""
    if function is None:
        return partial(kernel, **options)
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if dispatcher is function:  # under NUMBA_DISABLE_JIT
        return dispatcher
    dispatcher._cache = _Cache(function)
    dispatcher.compile = partial(_one_job_at_a_time, dispatcher.compile, dispatcher._cache)
    return dispatcher


def _one_job_at_a_time(compile_or_load: Callable[[Any], Any], store: "_Cache", types: Any) -> Any:
    # Numba's lock first: otherwise two threads could take the two locks in opposite orders.
    with global_compiler_lock, FileLock(Path(store.cache_path) / "lock", is_singleton=True):
        return compile_or_load(types)


@cache
def _source_digest(module: str) -> str:
    """A digest of a module and of those that it takes kernels or constants from."""
    source = Path(str(sys.modules[module].__file__)).read_text(encoding="utf-8")
    package = module.partition(".")[0]
    imported = re.findall(rf"^from ({package}\.[\w.]+) import", source, re.MULTILINE)
    parts = [numba.__version__, source, *map(_source_digest, imported)]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


class _Locator(caching.InTreeCacheLocator):
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        folder = f"{function.__module__}-{_source_digest(function.__module__)}"
        self._cache_path = str(cache_folder() / "kernels" / folder / function.__name__)

    def get_source_stamp(self) -> int:
        return 0  # the folder's name holds it


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    _impl_class = _CacheImpl
