"""Markers for tests that run another project's program."""

import os
import shutil

import pytest

# In CI a missing program is a failure, so that these tests cannot lapse unnoticed.
needs_link_parser = pytest.mark.skipif(
    shutil.which("link-parser") is None and "CI" not in os.environ,
    reason="link-parser is not installed",
)
