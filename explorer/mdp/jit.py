"""Compilation of array loops, with a disk cache that cannot go stale."""

import hashlib
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
import platformdirs


def _cache_folder() -> Path:
    # numba notices a change in a function's own file, but not in the files of those that it calls.
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"jit import compiled" in source))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("safe-rl-explorer")
    return Path(root) / f"compiled-{digest.hexdigest()[:12]}"


CACHE_FOLDER = _cache_folder()


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first call. The result releases the GIL and divides as numpy does."""
    return _compile(function)


def fused[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `compiled`, for loops that never see NaN: it may fuse a product and a sum into one rounding."""
    return _compile(function, fastmath={"contract", "nnan", "nsz"})


def _compile[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    config: Any = numba.config
    if config.DISABLE_JIT:
        return _run_uncompiled(function)
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    others_folder, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        pass  # No folder is writable, so every start compiles.
    finally:
        config.CACHE_DIR = others_folder
    return cast(Function, dispatcher)


def _run_uncompiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Behave as compiled code does: divide by zero as numpy does, and return Python's scalars."""

    @wraps(function)
    def run(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            result = function(*(np.float64(one) if type(one) is float else one for one in arguments))
        return _convert_scalars(result)

    return cast(Function, run)


def _convert_scalars(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_convert_scalars, result))
    return result.item() if isinstance(result, np.generic) else result


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """For the small helpers of inner loops, where a call would cost more than the work."""
    return cast(Function, numba.njit(error_model="numpy", forceinline=True)(function))
