"""`@kernel`: Numba's `njit`, compiled once for all jobs.

Numba's own `cache=True` serves stale code when a callee in another file changes, fails in a
read-only install, and lets jobs that start together all compile the same function. Here the cache
lies outside the install, is keyed by the source of the kernel and its callees, and has a lock.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core import caching
from numba.core.compiler_lock import global_compiler_lock

from featsieve.runtime.files import cache_folder

_digest_of_module: dict[str, str] = {}


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile `function` on first use. It releases the GIL, so `map_threads` can share it out."""
    if function is None:
        return partial(kernel, **options)
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if numba.config.DISABLE_JIT:
        return dispatcher
    dispatcher._cache = _Cache(function)
    dispatcher.compile = partial(_one_job_at_a_time, dispatcher.compile, dispatcher._cache)
    return dispatcher


def _one_job_at_a_time(compile_or_load: Callable[[Any], Any], cache: "_Cache", types: Any) -> Any:
    # Numba's lock first: otherwise two threads could take the two locks in opposite orders.
    with global_compiler_lock, FileLock(Path(cache.cache_path) / "lock", is_singleton=True):
        return compile_or_load(types)


def _source_digest(function: Callable[..., Any]) -> str:
    """A digest of the function's file and of the files whose kernels that file imports."""
    module = function.__module__
    if module not in _digest_of_module:
        imported = {getattr(value, "__module__", "") for value in function.__globals__.values()}
        callees = sorted(_digest_of_module[name] for name in imported & _digest_of_module.keys())
        source = Path(function.__code__.co_filename).read_bytes()
        salt = " ".join([numba.__version__, *callees]).encode()
        _digest_of_module[module] = hashlib.sha256(source + salt).hexdigest()[:16]
    return _digest_of_module[module]


class _Locator(caching.InTreeCacheLocator):
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        folder = f"{function.__module__}-{_source_digest(function)}"
        self._cache_path = str(cache_folder() / "kernels" / folder / function.__name__)

    def get_source_stamp(self) -> int:
        return 0  # the folder's name holds it


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):
    _impl_class = _CacheImpl
