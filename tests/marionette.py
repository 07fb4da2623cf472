"""Lets Selenium drive Firefox through Marionette, its own protocol. Debian has no geckodriver."""
import json
import os
import socket
import subprocess
import time

COMMANDS = {
    "newSession": "NewSession", "get": "Navigate", "refresh": "Refresh",
    "setWindowRect": "SetWindowRect", "screenshot": "TakeScreenshot", "actions": "PerformActions",
    "w3cExecuteScript": "ExecuteScript", "w3cExecuteScriptAsync": "ExecuteAsyncScript",
    "findElement": "FindElement", "findElements": "FindElements", "clickElement": "ElementClick",
    "sendKeysToElement": "ElementSendKeys", "getElementText": "GetElementText",
    "getElementRect": "GetElementRect",
}
PREFERENCES = {
    "marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
    "general.smoothScroll": False, "gfx.color_management.mode": 0,
}


class Marionette:
    """Stands in for Selenium's connection to a driver."""

    def __init__(self, program, profile):
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.port_file = profile / "MarionetteActivePort"
        self.process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def __enter__(self):
        deadline = time.monotonic() + 120
        while not (self.port_file.exists() and self.port_file.read_text()):
            if time.monotonic() > deadline or self.process.poll() is not None:
                self.process.kill()
                raise RuntimeError("Firefox did not start")
            time.sleep(0.05)
        self.socket = socket.create_connection(("127.0.0.1", int(self.port_file.read_text())), 120)
        self.stream = self.socket.makefile("rb")
        self.receive()
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()
        self.process.terminate()
        self.process.wait()

    def receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        parameters = {"newSession": {}, "screenshot": {"full": False}}.get(command, parameters)
        message = json.dumps([0, 1, f"WebDriver:{COMMANDS[command]}", parameters]).encode()
        self.socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{error['error']}: {error['message']}")
        return result if isinstance(result, dict) and "value" in result else {"value": result}
