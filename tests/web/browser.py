"""Playwright and Chromium. Importing this skips a test module on a machine that lacks either."""

import os
import shutil
from contextlib import contextmanager

import pytest

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",  # Emulating one doubles the time that the tests take.
]


def _unavailable(reason):
    if os.environ.get("GOLFSOLVE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"GOLFSOLVE_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


try:
    from playwright.sync_api import expect, sync_playwright
except ImportError:
    _unavailable("the browser tests need Playwright: pip install playwright")

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
if CHROMIUM is None:
    _unavailable("the browser tests need chromium on PATH: apt install chromium")

expect.set_options(timeout=20_000)


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
