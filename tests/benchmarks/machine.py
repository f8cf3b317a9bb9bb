"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path


def run():
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "pysdl2-dll", "moderngl", "pygame-ce", "arcade", "pyglet")
    )
    processor = model[1] if model else platform.processor()
    system = f"{platform.system()}, Python {platform.python_version()}"
    yield f"Measured on {os.cpu_count()} cores of {processor}, {system}; {libraries}.\n"
