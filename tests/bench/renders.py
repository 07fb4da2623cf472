#!/usr/bin/env python3
"""Write a 1080p multilayer EXR, as Blender would. The tests make their small ones with this too."""
import argparse
import json
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Channels = dict[str, Array]
Triple = tuple[float, float, float]

NOTHING = 1e10
NONE, ZIPS, ZIP, DWAA = 0, 2, 3, 8
CHUNK_ROWS = {NONE: 1, ZIPS: 1, ZIP: 16, DWAA: 32}
PIXEL_TYPES = {"uint32": 0, "float16": 1, "float32": 2}


@dataclass
class Part:
    """Channels of one size, each stored in its array's type."""
    channels: Channels
    name: str = ""
    compression: int = ZIP
    origin: tuple[int, int] = (0, 0)
    tile: tuple[int, int] | None = None
    attributes: dict[str, str | Array] = field(default_factory=dict)

    def window(self) -> tuple[int, ...]:
        height, width = next(iter(self.channels.values())).shape
        return (*self.origin, self.origin[0] + width - 1, self.origin[1] + height - 1)

    def pack(self, rows: slice, columns: slice) -> bytes:
        raw = np.hstack([np.ascontiguousarray(values[rows, columns]).view(np.uint8)
                         for _, values in sorted(self.channels.items())]).ravel()
        if self.compression == NONE:
            return raw.tobytes()
        split = np.concatenate([raw[::2], raw[1::2]])
        split[1:] -= split[:-1] + np.uint8(128)
        return min(raw.tobytes(), zlib.compress(split.tobytes(), 4), key=len)

    def chunks(self) -> list[bytes]:
        height, width = next(iter(self.channels.values())).shape
        across, down = self.tile or (width, CHUNK_ROWS[self.compression])
        found = []
        for y in range(0, height, down):
            for x in range(0, width, across):
                data = self.pack(slice(y, y + down), slice(x, x + across))
                place = (x // across, y // down, 0, 0) if self.tile else (self.origin[1] + y,)
                found.append(struct.pack(f"<{len(place) + 1}i", *place, len(data)) + data)
        return found

    def header(self, display: Sequence[int], chunk_count: int | None) -> bytes:
        listed = b"".join(
            name.encode() + struct.pack("<xi4x2i", PIXEL_TYPES[values.dtype.name], 1, 1)
            for name, values in sorted(self.channels.items()))
        fields = [("channels", "chlist", listed + b"\0"),
                  ("compression", "compression", bytes([self.compression])),
                  ("dataWindow", "box2i", struct.pack("<4i", *self.window())),
                  ("displayWindow", "box2i", struct.pack("<4i", *display)),
                  ("lineOrder", "lineOrder", b"\0"),
                  ("pixelAspectRatio", "float", struct.pack("<f", 1)),
                  ("screenWindowCenter", "v2f", bytes(8)),
                  ("screenWindowWidth", "float", struct.pack("<f", 1))]
        if self.tile:
            fields.append(("tiles", "tiledesc", struct.pack("<2Ix", *self.tile)))
        if chunk_count is not None:
            fields += [("name", "string", self.name.encode()),
                       ("type", "string", b"tiledimage" if self.tile else b"scanlineimage"),
                       ("chunkCount", "int", struct.pack("<i", chunk_count))]
        fields += [(name, "string", value.encode()) if isinstance(value, str) else
                   (name, "m44f" if value.size == 16 else name, value.astype("<f4").tobytes())
                   for name, value in self.attributes.items()]
        return b"".join(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
                        for name, kind, value in fields) + b"\0"


def write_exr(path: str | Path, *parts: Part, display: Sequence[int] = ()) -> Path:
    is_multipart = len(parts) > 1
    flags = 0x400 | (0x1000 if is_multipart else 0x200 if parts[0].tile else 0)
    by_part = [part.chunks() for part in parts]
    head = b"v/1\x01" + struct.pack("<i", 2 | flags) + b"".join(
        part.header(display or parts[0].window(), len(chunks) if is_multipart else None)
        for part, chunks in zip(parts, by_part)) + b"\0" * is_multipart
    chunks = [struct.pack("<i", index) * is_multipart + chunk
              for index, own in enumerate(by_part) for chunk in own]
    offsets = np.cumsum([len(head) + 8 * len(chunks), *map(len, chunks[:-1])], dtype="<u8")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(head + offsets.tobytes() + b"".join(chunks))
    return Path(path)


@dataclass
class Camera:
    """It looks at the origin from `distance`. A `scale` makes it orthographic."""
    angles: Triple = (68.3, 0, 23.7)
    distance: float = 9
    lens: float = 50
    scale: float = 0
    shift: tuple[float, float] = (0, 0)

    def world_to_view(self) -> Array:
        radians = np.radians(self.angles)
        (cx, cy, cz), (sx, sy, sz) = np.cos(radians), np.sin(radians)
        return np.asarray(np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]]) @
                          np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]]) @
                          np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])).T

    def rays(self, width: int, height: int) -> tuple[Array, Array]:
        """Origins and directions in the world; a step of 1 along one is 1 deeper."""
        y, x = np.mgrid[:height, :width] + 0.5
        across = np.dstack([x - width / 2, height / 2 - y, 0 * x]) / max(width, height)
        across += (*self.shift, 0)
        origins = across * self.scale + (0, 0, self.distance)
        directions = across * (0 if self.scale else 36 / self.lens) - (0, 0, 1)
        return origins @ self.world_to_view(), directions @ self.world_to_view()


@dataclass
class Thing:
    """A ball or, with no radius, a plane through the centre that faces as `normal` does."""
    name: str
    color: Triple
    centre: Triple
    radius: float = 0
    normal: Triple = (0, 0, 1)

    def distances(self, origins: Array, directions: Array) -> Array:
        start = origins - self.centre
        with np.errstate(all="ignore"):
            if self.radius:
                a, b = (np.einsum("...i,...i", directions, v) for v in (directions, start))
                c = np.einsum("...i,...i", start, start) - self.radius ** 2
                found = (-b - np.sqrt(b * b - a * c)) / a
            else:
                found = -(start @ self.normal) / (directions @ self.normal)
        return np.where((found > 0) & (found < 1000), found, NOTHING)

    def cryptomatte_id(self) -> int:
        return zlib.crc32(self.name.encode()) & ~(1 << 30) | 1 << 29


BALLS = (Thing("red ball", (0.6, 0.2, 0.05), (-1.2, 0, 0), 1),
         Thing("blue ball", (0.1, 0.3, 0.6), (1.1, 0.5, -0.1), 0.9))
FLOOR = Thing("floor", (0.4, 0.4, 0.4), (0, 0, -1))


def trace(things: Sequence[Thing], camera: Camera, width: int, height: int) -> dict[str, Array]:
    """The passes under Blender's names, with a last axis for their channels."""
    origins, directions = camera.rays(width, height)
    depth, index = np.full((height, width), NOTHING), np.zeros((height, width), int)
    normal = np.zeros((height, width, 3))
    for number, thing in enumerate(things, 1):
        distances = thing.distances(origins, directions)
        hit = distances < depth
        depth[hit], index[hit] = distances[hit], number
        offsets = origins[hit] + directions[hit] * depth[hit][:, None] - thing.centre
        normal[hit] = offsets / thing.radius if thing.radius else thing.normal
    color = np.array([(0, 0, 0), *(thing.color for thing in things)])[index]
    light = 0.3 + np.maximum(normal @ (0.3, -0.5, 0.8), 0)
    ids = np.array([0, *(thing.cryptomatte_id() for thing in things)], np.uint32)[index]
    return {"Combined": np.dstack([color * light[..., None], index > 0]), "DiffCol": color,
            "Normal": normal, "Depth": depth[..., None], "IndexOB": index[..., None],
            "CryptoObject00": np.dstack([ids.view(np.float32), index > 0, 0 * depth, 0 * depth])}


def channels_of(passes: dict[str, Array], prefix: str = "ViewLayer.",
                half: bool = False) -> Channels:
    """As in Blender, only colours are ever stored as halves."""
    channels = {}
    for name, values in passes.items():
        letters = ("XYZ" if "Normal" in name else "Z" if "Depth" in name else
                   "X" if "Index" in name else "rgba" if "Crypto" in name else "RGBA")
        kind = np.float16 if half and letters == "RGBA" else np.float32
        for letter, plane in zip(letters, np.moveaxis(values, 2, 0)):
            channels[f"{prefix}{name}.{letter}"] = plane.astype(kind)
    return channels


def manifest_of(things: Sequence[Thing]) -> dict[str, str | Array]:
    ids = {thing.name: f"{thing.cryptomatte_id():08x}" for thing in things}
    return {"cryptomatte/542cafa/name": "ViewLayer.CryptoObject",
            "cryptomatte/542cafa/manifest": json.dumps(ids)}


def make_shot(path: Path, seed: int = 1) -> None:
    """Textured balls on a tiled floor, with sampling noise, in Blender's default ZIP and floats."""
    rng = np.random.default_rng(seed)
    things = [FLOOR]
    for number, (x, y, radius, *color) in enumerate(rng.random((24, 6)).tolist()):
        things.append(Thing(f"ball {number}", (color[0], color[1], color[2]),
                            (10 * x - 5, 10 * y - 4, radius * 0.6 - 0.8), radius * 0.6 + 0.2))
    camera = Camera(lens=35)
    passes = trace(things, camera, 1920, 1080)
    origins, directions = camera.rays(1920, 1080)
    places = origins + directions * np.minimum(passes["Depth"], 100)
    texture = 0.8 + 0.1 * (np.floor(places[..., :2]).sum(axis=2) % 2)
    texture += 0.05 * np.sin(9 * places + 1).prod(axis=2)
    passes["DiffCol"] *= texture[..., None]
    passes["Combined"][..., :3] *= texture[..., None] * rng.normal(1, 0.03, (1080, 1920, 3))
    del passes["IndexOB"]
    write_exr(path, Part(channels_of(passes), attributes=manifest_of(things)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    make_shot(args.path, args.seed)


if __name__ == "__main__":
    main()
