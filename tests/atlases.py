"""Readers and writers of the atlas formats that share nothing with the program's."""
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

CLOCKWISE, ANTICLOCKWISE = -1, 1  # as np.rot90 counts


@dataclass
class Frame:
    """Its size and offset are those of the stored pixels, upright."""
    name: str
    x: int
    y: int
    width: int
    height: int
    turn: int
    left: int
    top: int
    full_width: int
    full_height: int

    @property
    def rectangle(self):
        size = (self.height, self.width) if self.turn else (self.width, self.height)
        return (self.x, self.y, *size)

    @property
    def on_page(self):
        x, y, width, height = self.rectangle
        return np.s_[y:y + height, x:x + width]

    def cut(self, sheet):
        """The frame upright and untrimmed. What pokes out of it is dropped."""
        edge = 4
        canvas = np.zeros(
            (self.full_height + 2 * edge, self.full_width + 2 * edge, sheet.shape[2]), sheet.dtype)
        x, y = self.left + edge, self.top + edge
        canvas[y:y + self.height, x:x + self.width] = np.rot90(sheet[self.on_page], -self.turn)
        return canvas[edge:-edge, edge:-edge]


@dataclass
class Page:
    image: str
    size: tuple
    premultiplied: bool = False
    frames: list = field(default_factory=list)


def read_json_frame(name, entry):
    box = entry["frame"]
    art = entry.get("spriteSourceSize", {**box, "x": 0, "y": 0})
    full = entry.get("sourceSize", box)
    ring = (box["w"] - art["w"]) // 2
    return Frame(name, box["x"], box["y"], box["w"], box["h"],
                 CLOCKWISE if entry.get("rotated") else 0,
                 art["x"] - ring, art["y"] - ring, full["w"], full["h"])


def read_json(text):
    root = json.loads(text)
    pages = []
    for page in root.get("textures") or [{**root["meta"], "frames": root["frames"]}]:
        frames = page["frames"]
        named = frames.items() if isinstance(frames, dict) else ((f["filename"], f) for f in frames)
        pages.append(Page(page["image"], (page["size"]["w"], page["size"]["h"]),
                          page.get("premultipliedAlpha", False),
                          [read_json_frame(*pair) for pair in named]))
    return pages


def numbers(text):
    return [int(number) for number in text.split(",")]


def read_libgdx_frame(name, keys):
    x, y, width, height = numbers(keys.get("bounds") or f"{keys['xy']},{keys['size']}")
    offsets = f"{keys['offset']},{keys['orig']}" if "orig" in keys else keys.get("offsets")
    left, bottom, full_width, full_height = numbers(offsets or f"0,0,{width},{height}")
    turn = ANTICLOCKWISE if keys.get("rotate") in ("true", "90") else 0
    return Frame(name, x, y, width, height, turn, left, full_height - height - bottom,
                 full_width, full_height)


def read_libgdx(text):
    pages = []
    for section in text.strip().split("\n\n"):
        (image, keys), *blocks = [
            (name, dict(re.findall(r"(\w+): *(.*)", lines)))
            for name, lines in re.findall(r"^([^:\n]+)\n((?:.*:.*\n)+)", section + "\n", re.M)]
        pages.append(Page(image, tuple(numbers(keys["size"])), keys.get("pma") == "true",
                          [read_libgdx_frame(*block) for block in blocks]))
    return pages


def read_sparrow_frame(element):
    x, y, width, height = (int(element.get(key)) for key in ("x", "y", "width", "height"))
    turn = CLOCKWISE if element.get("rotated") == "true" else 0
    if turn:
        width, height = height, width
    return Frame(element.get("name"), x, y, width, height, turn,
                 -int(element.get("frameX", 0)), -int(element.get("frameY", 0)),
                 int(element.get("frameWidth", width)), int(element.get("frameHeight", height)))


def read_sparrow(text):
    root = ElementTree.fromstring(text)
    return [Page(root.get("imagePath"), (int(root.get("width")), int(root.get("height"))),
                 root.get("pma") == "true", [read_sparrow_frame(element) for element in root])]


def read(path):
    reader = {".json": read_json, ".atlas": read_libgdx, ".xml": read_sparrow}[Path(path).suffix]
    return reader(Path(path).read_text())


def read_godot(path):
    """The animations of a SpriteFrames by name, each frame's texture as (image, Frame)."""
    text = Path(path).read_text()
    string = r'"(?:[^"\\]|\\.)*"'
    images = {number: json.loads(name) for name, number in re.findall(
        rf'^\[ext_resource type="Texture2D" path=({string}) id="(\w+)"]$', text, re.M)}
    textures = {}
    for name, lines in re.findall(
            r'^\[sub_resource type="AtlasTexture" id="(\w+)"]\n((?:.+\n)+)', text, re.M):
        keys = dict(line.split(" = ", 1) for line in lines.splitlines())
        x, y, width, height = numbers(keys["region"][6:-1])
        left, top, wider, higher = numbers(keys.get("margin", "Rect2(0,0,0,0)")[6:-1])
        textures[name] = (images[keys["atlas"][13:-2]], Frame(
            name, x, y, width, height, 0, left, top, width + wider, height + higher))
    listed = text.split("\n[resource]\nanimations = ")[1]
    animations = json.loads(re.sub(r'^("name": )&|SubResource\(("\w+")\)$', r"\1\2", listed,
                                   flags=re.M))
    for frame in (frame for animation in animations for frame in animation["frames"]):
        frame["texture"] = textures[frame["texture"]]
    return {animation["name"]: animation for animation in animations}


def json_frame(f):
    return {"frame": {"x": f.x, "y": f.y, "w": f.width, "h": f.height}, "rotated": f.turn != 0,
            "spriteSourceSize": {"x": f.left, "y": f.top, "w": f.width, "h": f.height},
            "sourceSize": {"w": f.full_width, "h": f.full_height}}


def json_meta(page):
    return {"image": page.image, "size": dict(zip("wh", page.size)),
            "premultipliedAlpha": page.premultiplied}


def json_frames(page):
    return [{"filename": frame.name, **json_frame(frame)} for frame in page.frames]


def write_hash(page):
    frames = {frame.name: json_frame(frame) for frame in page.frames}
    return json.dumps({"frames": frames, "meta": json_meta(page)}, indent=1)


def write_array(page):
    return json.dumps({"meta": json_meta(page), "frames": json_frames(page)})


def write_textures(*pages):
    textures = [{**json_meta(page), "frames": json_frames(page)} for page in pages]
    return json.dumps({"textures": textures, "meta": {"version": "3.0"}}, indent="\t")


def bottom_of(frame):
    return frame.full_height - frame.height - frame.top


def old_libgdx_frame(f):
    return (f"{f.name}\n  rotate: {json.dumps(f.turn != 0)}\n  xy: {f.x}, {f.y}\n"
            f"  size: {f.width}, {f.height}\n  orig: {f.full_width}, {f.full_height}\n"
            f"  offset: {f.left}, {bottom_of(f)}\n  index: -1\n")


def new_libgdx_frame(f):
    return (f"{f.name}\nbounds:{f.x},{f.y},{f.width},{f.height}\n"
            f"offsets:{f.left},{bottom_of(f)},{f.full_width},{f.full_height}\n"
            + ("rotate:90\n" if f.turn else ""))


def libgdx_writer(write_frame):
    return lambda *pages: "\n".join(
        f"{page.image}\nsize: {page.size[0]},{page.size[1]}\nfilter: Linear,Linear\n"
        f"pma: {json.dumps(page.premultiplied)}\n" + "".join(map(write_frame, page.frames))
        for page in pages)


def sparrow_frame(f):
    x, y, width, height = f.rectangle
    return (f'  <SubTexture name="{f.name}" x="{x}" y="{y}" width="{width}" height="{height}" '
            f'frameX="{-f.left}" frameY="{-f.top}" frameWidth="{f.full_width}" '
            f'frameHeight="{f.full_height}" rotated="{json.dumps(f.turn != 0)}"/>\n')


def write_sparrow(page):
    return (f'<?xml version="1.0" encoding="UTF-8"?>\n<TextureAtlas imagePath="{page.image}" '
            f'width="{page.size[0]}" height="{page.size[1]}" '
            f'pma="{json.dumps(page.premultiplied)}">\n'
            + "".join(map(sparrow_frame, page.frames)) + "</TextureAtlas>\n")


@dataclass
class Format:
    extension: str
    turn: int
    max_pages: int
    text: object

    def save(self, *pages, stem="sheet"):
        path = Path(stem + self.extension)
        path.write_text(self.text(*pages))
        return path


FORMATS = {
    "hash": Format(".json", CLOCKWISE, 1, write_hash),
    "array": Format(".json", CLOCKWISE, 1, write_array),
    "textures": Format(".json", CLOCKWISE, 3, write_textures),
    "old libgdx": Format(".atlas", ANTICLOCKWISE, 3, libgdx_writer(old_libgdx_frame)),
    "new libgdx": Format(".atlas", ANTICLOCKWISE, 3, libgdx_writer(new_libgdx_frame)),
    "sparrow": Format(".xml", CLOCKWISE, 1, write_sparrow),
}


def whole(name, x, y, width, height, turn=0):
    """A frame that is not trimmed."""
    return Frame(name, x, y, width, height, turn, 0, 0, width, height)


def grid(width, height, columns, rows, margin=0, spacing=0):
    return [whole(f"{column},{row}", margin + column * (width + spacing),
                  margin + row * (height + spacing), width, height)
            for row in range(rows) for column in range(columns)]
