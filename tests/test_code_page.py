"""A run that is meant to be on Korean Windows proves nothing if Python quietly uses UTF-8 instead."""

import os
import sys

import pytest

CODE_PAGE = os.environ.get("STEADYLOOP_CODE_PAGE")
pytestmark = pytest.mark.skipif(not CODE_PAGE, reason=".ci/windows runs this, and names the code page")


def test_the_tests_use_the_code_page(tmp_path):
    (tmp_path / "a.txt").write_text("한글")
    assert (sys.platform, sys.flags.utf8_mode) == ("win32", 0)
    assert (tmp_path / "a.txt").read_bytes() == "한글".encode(CODE_PAGE)


def test_child_processes_use_the_code_page_for_files_and_for_output(python, tmp_path):
    source = "import pathlib, sys; pathlib.Path('a.txt').write_text('한글'); print('한글', sys.stdout.encoding)"
    assert python(source=source, cwd=tmp_path).stdout == f"한글 {CODE_PAGE}\n"
    assert (tmp_path / "a.txt").read_bytes() == "한글".encode(CODE_PAGE)
