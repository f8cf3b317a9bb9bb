"""Reads the message boxes that another program shows on Windows."""

import ctypes
import sys

_DIALOG_CLASS = "#32770"
_WM_GETTEXT, _ABORT_IF_HUNG, _WAIT_MS = 0x000D, 0x0002, 1000
_MAX_CHARACTERS = 8000


def message_box_text(process_id: int) -> str:
    """Return the text of the process's message box. It is "" when there is no box, and on other systems."""
    if sys.platform != "win32":
        return ""
    from ctypes.wintypes import DWORD, HWND, LPCWSTR, LPVOID, UINT, WPARAM

    user32 = ctypes.WinDLL("user32")
    user32.FindWindowExW.argtypes, user32.FindWindowExW.restype = (HWND, HWND, LPCWSTR, LPCWSTR), HWND
    user32.SendMessageTimeoutW.argtypes = (HWND, UINT, WPARAM, LPVOID, UINT, UINT, LPVOID)

    def windows(parent: int | None, window_class: str) -> list[int]:
        found: list[int] = []
        while window := user32.FindWindowExW(parent, found[-1] if found else None, window_class, None):
            found.append(window)
        return found

    def text(window: int) -> str:
        # GetWindowText cannot read the controls of another process, so the control itself is asked.
        buffer = ctypes.create_unicode_buffer(_MAX_CHARACTERS)
        user32.SendMessageTimeoutW(window, _WM_GETTEXT, len(buffer), buffer, _ABORT_IF_HUNG, _WAIT_MS, None)
        return buffer.value.strip()

    for box in windows(None, _DIALOG_CLASS):
        owner = DWORD()
        user32.GetWindowThreadProcessId(HWND(box), ctypes.byref(owner))
        # A box that is still hidden has no text yet.
        if owner.value == process_id and user32.IsWindowVisible(HWND(box)):
            return "\n".join(filter(None, map(text, windows(box, "Static"))))
    return ""
