import io
import subprocess
import sys

import pytest

from golfsolve import progress
from golfsolve.progress import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def shown(monkeypatch):
    """What a stream gets from work that does one deal a second."""

    def work(stream, seconds, on=True, **options):
        now = 0
        monkeypatch.setattr(progress, "monotonic", lambda: now)
        monkeypatch.setattr(sys, "stderr", stream)
        with progress_bar(on, "rate", seconds, **options) as bar:
            bar.set_postfix_str("7 scanned")
            for _ in range(seconds):
                now += 1
                bar.update()
        return stream.getvalue()

    return work


def test_a_log_gets_a_plain_line_now_and_then(shown):
    log = shown(io.StringIO(), 600)
    assert "\r" not in log
    assert log.isascii()
    assert len(log.splitlines()) == 14
    assert log.endswith("\nrate: 100% 600/600 [10:00<00:00,  1.00 deals/s, 7 scanned]\n")
    assert shown(io.StringIO(), 4, unit=None).startswith("rate: 25% [00:01<00:03]\n")


def test_a_terminal_gets_one_bar(shown):
    text = shown(Terminal(), 5)
    assert text.count("\n") == 1
    assert "| 5/5 [" in text.rpartition("\r")[2]


def test_quiet_work_and_work_of_one_step_show_nothing(shown):
    assert shown(io.StringIO(), 5, on=False) == shown(Terminal(), 5, step=5) == ""


def test_tqdm_is_imported_only_for_progress_that_is_shown():
    code = (
        "import sys; from golfsolve.progress import progress_bar\n"
        "with progress_bar(False, 'rate', 9) as bar: bar.update()\n"
        "print('tqdm' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
