"""Reading the pages that gallery and diff write, and running the commands on them."""
import base64
import io
import os
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path

from support import CELBAKE, load

ODD_NAME = "<i>\"x' $(y).png"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.title, self.headings, self.commands = text, None, [], []
        self.images, self.group, self.tag = [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tag, attributes = tag, dict(attributes)
        if tag == "div":
            self.group = attributes.get("class")
        elif tag == "img":
            self.images.append((self.group, attributes["src"]))

    def handle_endtag(self, tag):
        self.tag = None
        if tag == "main":
            self.group = None

    def handle_data(self, data):
        if self.tag == "h1":
            self.title = data
        elif self.tag in ("h2", "code") and self.group:
            (self.headings if self.tag == "h2" else self.commands).append(data)

    def pictures(self, kind):
        group = {"baked": "stage", "original": "original"}[kind]
        return [source for parent, source in self.images if parent == group]


def read_page(path):
    return Page(Path(path).read_text(errors="replace"))


def embedded_file(url):
    return base64.b64decode(url.partition(";base64,")[2], validate=True)


def embedded_picture(url):
    return load(io.BytesIO(embedded_file(url)))


def run_in_shell(command):
    """Run a copied command as a user would, and return the file that it names last."""
    with tempfile.TemporaryDirectory() as folder:
        os.symlink(CELBAKE, Path(folder, "celbake"))
        path = f"{folder}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(["sh", "-c", command], check=True, env={**os.environ, "PATH": path})
    return Path(command.split()[-1])
