"""Finds the outside programs that some tests run. `.ci/tools` installs them."""

import os
import shutil

import pytest

from support import ROOT


def program(name):
    """Returns the path. A missing program skips the test, unless REGENDER_TEST_ALL_TOOLS=1."""
    path = shutil.which(name, path=ROOT / ".tools" / "bin") or shutil.which(name)
    if path:
        return path
    missing = f"{name} is not installed: run .ci/tools"
    if os.getenv("REGENDER_TEST_ALL_TOOLS") == "1":
        pytest.fail(missing)
    pytest.skip(missing)
