"""Starts a child process that ends when this process ends."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import subprocess

# These describe Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags are at offset 16.
_EXTENDED_LIMITS, _LIMITS_BYTES, _FLAGS_OFFSET = 9, 144 if sys.maxsize > 2**32 else 112, 16
_KILL_ON_JOB_CLOSE, _SILENT_BREAKAWAY_OK = 0x2000, 0x1000
_MAY_JOIN_A_JOB = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE


def start_child(command: Sequence[str], environment: Mapping[str, str], folder: str | None) -> subprocess.Popen[bytes]:
    """Start the command. On Windows, the system ends the child when this process ends.

    On other systems the child must notice that by itself: the id of its parent process changes.
    """
    import subprocess  # It is slow to import, and most games start no process.

    child = subprocess.Popen(command, env=environment, cwd=folder)
    if sys.platform == "win32":
        # Windows ends the members of a job when its last handle closes, also if this process is killed.
        # A program that the child starts, such as a web browser, is not in the job and keeps running.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = ctypes.create_string_buffer(_LIMITS_BYTES)
        ctypes.c_uint32.from_buffer(limits, _FLAGS_OFFSET).value = _KILL_ON_JOB_CLOSE | _SILENT_BREAKAWAY_OK
        # If Windows refuses, the game still runs. It only fails to end when its parent is killed.
        if job and kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES):
            process = ctypes.c_void_p(kernel.OpenProcess(_MAY_JOIN_A_JOB, False, child.pid))
            kernel.AssignProcessToJobObject(job, process)
            kernel.CloseHandle(process)
    return child


def wait_for(child: subprocess.Popen[bytes]) -> int:
    """Wait for the child, and return its exit status. The child gets Ctrl+C too, and decides what to do."""
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue
