"""Works around what Wine 8 lacks. `.ci/windows` installs this as the `sitecustomize` of its Python."""

import _winapi
import ctypes
import os

# Wine starts its desktop for the first program that needs it, and the desktop keeps that program's pipes open.
# If that program were a test's child process, the test would wait for the end of its output for ever.
ctypes.windll.user32.GetDesktopWindow()

# This library starts a thread, which crashes if SDL unloads the library. Loading it here keeps it loaded.
ctypes.WinDLL("xinput1_4")

# Wine has no CopyFile2. Without this name, shutil copies files by reading and writing them.
del _winapi.CopyFile2


def parent_process_id():
    """Python's own `os.getppid` calls PssCaptureSnapshot, which Wine does not have."""
    this_process, basic_information = ctypes.c_void_p(-1), 0
    fields = (ctypes.c_size_t * 6)()
    ctypes.windll.ntdll.NtQueryInformationProcess(this_process, basic_information, fields, ctypes.sizeof(fields), None)
    return fields[5]


os.getppid = parent_process_id
