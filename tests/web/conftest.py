from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from web.samples import running, write_banks

from golfsolve.web.server import GameServer


@pytest.fixture(scope="module")
def chromium():
    # Closed after each module, because Playwright keeps an event loop running that other tests would meet.
    from web.browser import launch_chromium

    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def sample_banks(tmp_path_factory):
    """Four banks of three deals each, under the default rules."""
    return write_banks(tmp_path_factory.mktemp("banks"))


@pytest.fixture(scope="module")
def url(sample_banks):
    with running(GameServer(0, sample_banks)) as address:
        yield address


@pytest.fixture
def host(tmp_path):
    """The address of a plain web host for `tmp_path`, which lets browsers cache everything for a day."""
    with running(ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHost, directory=tmp_path))) as address:
        yield address


class CachingHost(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def game(chromium, url):
    """A fresh browser profile. The test fails if the page throws, or asks for anything off loopback."""
    from web.game_page import HELD_TIMERS, INPUT_CLOCK, GamePage

    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    with chromium.new_context(reduced_motion="reduce", **phone) as context:
        context.add_init_script(f"{{ {INPUT_CLOCK} {HELD_TIMERS} }}")
        errors, requests = [], []
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("request", lambda request: requests.append(request.url))
        yield GamePage(context.new_page(), url)
    assert errors == []
    assert [address for address in requests if "//127.0.0.1:" not in address] == []
