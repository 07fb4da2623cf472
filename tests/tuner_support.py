"""Running the tuner, and asking it what its page would."""
import http.client
import json
import os
import signal
import subprocess
from urllib.parse import urlencode, urlsplit

import numpy as np

from support import CELBAKE


class Tuner:
    """Leaving the `with` presses Ctrl-C, and expects status 0: a sanitizer's leak check has run."""

    def __init__(self, *arguments, env=None, opens=False):
        self.process = subprocess.Popen(
            [CELBAKE, "tune", *([] if opens else ["--no-open"]), *map(str, arguments)], text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, env={**os.environ, **(env or {})})
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self.process.returncode is None:
            self.connection.close()
            self.process.send_signal(signal.SIGINT)
            self.messages = self.process.communicate(timeout=60)[1]
            assert self.process.returncode == 0, self.messages

    def request(self, method, path, body=None, **headers):
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        return response.status, response.read()

    def post(self, route, preset="", status=200, **query):
        body = preset if isinstance(preset, (str, bytes)) else json.dumps(preset)
        answer = self.request("POST", f"{self.root}{route}?{urlencode(query)}", body)
        assert answer[0] == status, answer[1][:500]
        return answer[1]

    def ask(self, route, preset="", **query):
        return json.loads(self.post(route, preset, **query))

    def refusal(self, route, preset, **query):
        return self.post(route, preset, 422, **query).decode()

    def picture(self, preset, **query):
        """Its header, in which each part has become its pixels."""
        line, _, pixels = self.post("picture", preset, **query).partition(b"\n")
        header = json.loads(line)
        for i, (*_, columns, rows) in enumerate(header["parts"]):
            part, pixels = pixels[:4 * columns * rows], pixels[4 * columns * rows:]
            header["parts"][i] = np.frombuffer(part, np.uint8).reshape(rows, columns, 4).astype(int)
        return header

    def pixels(self, preset, **query):
        return self.picture(preset, **query)["parts"][0]
