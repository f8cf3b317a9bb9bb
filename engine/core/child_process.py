"""Starts a process that does not outlive this one."""

import ctypes
import subprocess
import sys
from collections.abc import Mapping, Sequence

# From Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags begin at its 16th byte.
_EXTENDED_LIMITS, _LIMITS_BYTES, _FLAGS_OFFSET = 9, 144 if sys.maxsize > 2**32 else 112, 16
_KILL_ON_JOB_CLOSE, _SILENT_BREAKAWAY_OK = 0x2000, 0x1000


def start_child(command: Sequence[str], environment: Mapping[str, str], folder: str | None) -> subprocess.Popen[bytes]:
    """On Windows the child ends when this process does. Elsewhere it can see that by its parent's id."""
    child = subprocess.Popen(command, env=environment, cwd=folder)
    if sys.platform == "win32":
        # Windows ends the members of a job when its last handle closes, also if this process is killed.
        # What the child starts in turn, such as a web browser, breaks away from the job and stays.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = ctypes.create_string_buffer(_LIMITS_BYTES)
        ctypes.c_uint32.from_buffer(limits, _FLAGS_OFFSET).value = _KILL_ON_JOB_CLOSE | _SILENT_BREAKAWAY_OK
        # If Windows refuses, the game still runs; it would only outlive a killed parent.
        if job and kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES):
            kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(child._handle)))  # type: ignore[attr-defined]
    return child


def wait_for(child: subprocess.Popen[bytes]) -> int:
    """Its exit status. Ctrl+C reaches the child too, and the child decides what to do about it."""
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue
