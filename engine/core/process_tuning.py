"""Every adjustment that the engine makes to the whole process for the sake of speed."""

import ctypes.util
import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_SCRATCH_BYTES = 4 << 20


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
    np.empty(_SCRATCH_BYTES, np.uint8)


@contextmanager
def no_library_search() -> Iterator[None]:
    """Inside the block, stop PySDL2 from searching the system for SDL's libraries.

    PySDL2 searches even when it has been given their folder, and on Linux the search starts dozens of processes. PySDL2
    keeps the replaced function when it is imported, so its add-ons do not search later either.
    """
    find_library, ctypes.util.find_library = ctypes.util.find_library, lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find_library
