"""Firefox, driven through Marionette, its own protocol: Playwright drives only its own build."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from web.required import unavailable

from helpers import wait_until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
if FIREFOX is None:
    unavailable("the Firefox test needs firefox-esr on PATH: apt install firefox-esr")

PREFERENCES = {
    "marionette.port": 0,  # Any free port on loopback, which Firefox then writes into the profile.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    """Each message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # The greeting.
        self.command("NewSession")

    def command(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value") if isinstance(result, dict) else result

    def evaluate(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[], sandbox=None)

    def wait_for(self, selector):
        """The text of the first element that matches, once there is one."""
        node = f"document.querySelector({json.dumps(selector)})"
        wait_until(lambda: self.evaluate(f"{node} !== null"), seconds=60)
        return self.evaluate(f"{node}.textContent")

    def click(self, selector):
        (reference,) = self.command("FindElement", using="css selector", value=selector).values()
        self.command("ElementClick", id=reference)

    def type_keys(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys.lower() for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextmanager
def launch_firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    port = profile / "MarionetteActivePort"
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: process.poll() is not None or (port.exists() and port.read_text()))
            address = ("127.0.0.1", int(port.read_text()))
            with socket.create_connection(address, timeout=180) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
