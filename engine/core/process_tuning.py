"""Every adjustment that the engine makes to the whole process for the sake of speed."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

_SCRATCH_BYTES = 4 << 20
_BLAS_TIMEOUT = "OPENBLAS_THREAD_TIMEOUT"


@contextmanager
def no_garbage_collections() -> Iterator[None]:
    """Import modules inside this block. They make many objects and little garbage, so a collection only takes time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()  # These two calls mark all objects as old. Otherwise the next collection would visit them all.
            gc.unfreeze()
        if was_enabled:
            gc.enable()


@contextmanager
def sleeping_blas_threads() -> Iterator[None]:
    """Import numpy inside this block, so that the threads of its matrix library, OpenBLAS, sleep when they are idle.

    Otherwise each thread keeps a core busy while it waits for work, and that slows down the rest of the start.
    OpenBLAS reads the variable once, when it loads. A value that the user has set is kept.
    """
    is_ours = _BLAS_TIMEOUT not in os.environ
    os.environ.setdefault(_BLAS_TIMEOUT, "16")  # A thread sleeps after 2 ** 16 cycles with no work.
    try:
        yield
    finally:
        if is_ours:
            del os.environ[_BLAS_TIMEOUT]


@contextmanager
def short_garbage_collections() -> Iterator[None]:
    """Inside the block, the garbage collector skips all objects that already exist.

    Otherwise a full collection visits the objects of every imported module, and that takes a whole frame.
    """
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def keep_scratch_memory() -> None:
    """Allocate and free one large block. After that, glibc (Linux's C library) keeps that much free memory.

    Otherwise glibc returns the memory of each frame's arrays to the system. Getting that memory again can double the
    time of a frame.
    """
    bytes(_SCRATCH_BYTES)


@contextmanager
def no_library_search() -> Iterator[None]:
    """Inside the block, stop PySDL2 from searching the system for SDL's libraries.

    PySDL2 searches even when it has been given their folder, and on Linux the search starts dozens of processes. PySDL2
    keeps the replaced function when it is imported, so its add-ons do not search later either.

    The whole of `ctypes.util` is replaced, because that module is slow to import and PySDL2 uses nothing else from it.
    """
    stand_in = ModuleType("ctypes.util")
    vars(stand_in)["find_library"] = lambda name: None
    real, sys.modules["ctypes.util"] = sys.modules.get("ctypes.util"), stand_in
    try:
        yield
    finally:
        if real:
            sys.modules["ctypes.util"] = real
        else:
            del sys.modules["ctypes.util"]
