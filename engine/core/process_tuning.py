"""Every adjustment that the engine makes to the whole process for the sake of speed."""

import ctypes.util
import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_SCRATCH_BYTES = 4 << 20


@contextmanager
def short_garbage_collections() -> Iterator[None]:
    """A full collection would visit the objects of every imported module, and that takes a whole frame."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def keep_scratch_memory() -> None:
    """Once glibc has seen a block this large freed, it keeps that much memory for later.

    Otherwise it gives each frame's arrays back to the system, and fetching them again can double the frame's time.
    """
    np.empty(_SCRATCH_BYTES, np.uint8)


@contextmanager
def no_library_search() -> Iterator[None]:
    """PySDL2 searches the system for each library even when it has been given one.

    On Linux that starts dozens of processes. PySDL2 keeps the function that it finds here when it is imported,
    so its add-ons do not search either.
    """
    find_library, ctypes.util.find_library = ctypes.util.find_library, lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find_library
