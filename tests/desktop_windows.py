"""The desktop of Windows. Keys and clicks are posted to the game's window, so that no other program can get them."""

import ctypes
import subprocess
import time
from contextlib import ExitStack, contextmanager
from ctypes import byref
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, POINT, RECT

from tests.desktop import Desktop, eventually

user32, kernel32, ntdll = map(ctypes.WinDLL, ("user32", "kernel32", "ntdll"))
for function in (user32.FindWindowExW, user32.GetDesktopWindow, kernel32.CreateJobObjectW, kernel32.OpenProcess):
    function.restype = HANDLE

CREATE_SUSPENDED, PROCESS_ALL_ACCESS, PROCESS_QUERY_INFORMATION = 0x4, 0x1F0FFF, 0x400
SW_MINIMIZE, SW_RESTORE, SWP_NOMOVE, SWP_NOZORDER, MK_LBUTTON = 6, 9, 0x2, 0x4, 0x1
WM_CLOSE, WM_KEYDOWN, WM_KEYUP = 0x10, 0x100, 0x101
WM_MOUSEMOVE, WM_LBUTTONDOWN, WM_LBUTTONUP = 0x200, 0x201, 0x202
# Each key's virtual-key code and scan code. The 0x100 bit tells an arrow or page key from its twin on the number pad.
KEYS = {
    "space": (0x20, 0x39),
    "Return": (0x0D, 0x1C),
    "Escape": (0x1B, 0x01),
    "F9": (0x78, 0x43),
    "F11": (0x7A, 0x57),
    "d": (0x44, 0x20),
    "p": (0x50, 0x19),
    "z": (0x5A, 0x2C),
    "Prior": (0x21, 0x149),
    "Next": (0x22, 0x151),
    "Left": (0x25, 0x14B),
    "Right": (0x27, 0x14D),
}


class ThreadState(ctypes.Structure):
    """Windows calls this GUITHREADINFO."""

    _fields_ = (("size", DWORD), ("flags", DWORD), ("active", HWND), ("other_windows", HWND * 5), ("caret", RECT))


@contextmanager
def open_desktop():
    with ExitStack() as closers:
        yield WindowsDesktop(closers)


@contextmanager
def process_handle(process_id, access):
    handle = HANDLE(kernel32.OpenProcess(access, False, process_id))
    try:
        yield handle
    finally:
        kernel32.CloseHandle(handle)


class WindowsDesktop(Desktop):
    def __init__(self, closers):
        super().__init__(closers)
        self.screen_size = (user32.GetSystemMetrics(0), user32.GetSystemMetrics(1))
        self.job = HANDLE(kernel32.CreateJobObjectW(None, None))  # it holds the game and all that the game starts
        closers.callback(kernel32.CloseHandle, self.job)

    def start(self, command, **options):
        # The process waits until it is in the job, so that it cannot start another one outside it.
        process = subprocess.Popen(command, creationflags=CREATE_SUSPENDED, **options)
        with process_handle(process.pid, PROCESS_ALL_ACCESS) as handle:
            if not kernel32.AssignProcessToJobObject(self.job, handle):
                process.kill()
                raise OSError("Windows would not put the game in a job")
            ntdll.NtResumeProcess(handle)
        return process, lambda: kernel32.TerminateJobObject(self.job, 1)

    def focus(self):
        self.window = eventually(self.find_window)
        if user32.IsIconic(self.window):
            user32.ShowWindow(self.window, SW_RESTORE)
        user32.SetForegroundWindow(self.window)

    def find_window(self):
        window = None
        while window := HWND(user32.FindWindowExW(None, window, "SDL_app", None)):
            owner, ours = DWORD(), BOOL()
            user32.GetWindowThreadProcessId(window, byref(owner))
            with process_handle(owner, PROCESS_QUERY_INFORMATION) as handle:
                kernel32.IsProcessInJob(handle, self.job, byref(ours))
            if ours and user32.IsWindowVisible(window):
                return window
        return None

    def read_title(self):
        title = ctypes.create_unicode_buffer(200)
        user32.GetWindowTextW(self.window, title, len(title))
        return title.value

    def size(self):
        user32.GetClientRect(self.window, byref(contents := RECT()))
        return contents.right, contents.bottom

    def resize(self, width, height):
        user32.GetWindowRect(self.window, byref(frame := RECT()))
        old_width, old_height = self.size()
        outer = (frame.right - frame.left + width - old_width, frame.bottom - frame.top + height - old_height)
        user32.SetWindowPos(self.window, None, 0, 0, *outer, SWP_NOMOVE | SWP_NOZORDER)
        eventually(lambda: self.size() == (width, height))

    def minimize(self):
        user32.ShowWindow(self.window, SW_MINIMIZE)
        eventually(lambda: user32.IsIconic(self.window))
        # Windows gives the focus to the next window. Under Wine there is none, so the desktop gets it.
        user32.SetForegroundWindow(HWND(user32.GetDesktopWindow()))
        # The game must learn of this before the focus comes back, because SDL asks who has the focus at that moment.
        eventually(lambda: not self.is_active())

    def is_active(self):
        thread = user32.GetWindowThreadProcessId(self.window, None)
        user32.GetGUIThreadInfo(thread, byref(state := ThreadState(ctypes.sizeof(ThreadState))))
        return state.active == self.window.value

    def close_window(self):
        self.post(WM_CLOSE)

    def press(self, key):
        virtual_key, scan_code = KEYS[key]
        self.post(WM_KEYDOWN, virtual_key, scan_code << 16 | 1)

    def tap(self, *keys, seconds_each=0.012):
        for key in keys:
            virtual_key, scan_code = KEYS[key]
            self.press(key)
            self.post(WM_KEYUP, virtual_key, 0xC000_0001 | scan_code << 16)
            time.sleep(seconds_each)

    def click(self, x, y):
        # SDL also asks Windows where the pointer is, so the pointer really has to be there.
        user32.ClientToScreen(self.window, byref(place := POINT(x, y)))
        user32.SetCursorPos(place.x, place.y)
        # SDL gives a click the position of the last move. The game is stopped while the messages are posted, so that
        # it cannot take an older move of the real pointer from its queue between them.
        user32.GetWindowThreadProcessId(self.window, byref(owner := DWORD()))
        with process_handle(owner, PROCESS_ALL_ACCESS) as handle:
            ntdll.NtSuspendProcess(handle)
            for message, buttons in ((WM_MOUSEMOVE, 0), (WM_LBUTTONDOWN, MK_LBUTTON), (WM_LBUTTONUP, 0)):
                self.post(message, buttons, y << 16 | x)
            ntdll.NtResumeProcess(handle)

    def post(self, message, first=0, second=0):
        user32.PostMessageW(self.window, message, ctypes.c_size_t(first), ctypes.c_size_t(second))
