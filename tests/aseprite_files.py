"""Writes Aseprite files, chunk by chunk, from the format's specification."""
import struct
import zlib

import numpy as np

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
GROUP, TILEMAP = 1, 2
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(name="Layer", flags=VISIBLE, kind=0, level=0, mode=0, opacity=255, tileset=0):
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, mode, opacity) + string(name)
                 + (struct.pack("<I", tileset) if kind == TILEMAP else b""))


def cel_of(number, kind, data, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z) + data)


def cel(number, pixels, raw=False, **place):
    pixels = np.asarray(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return cel_of(number, 0 if raw else 2, struct.pack("<HH", *pixels.shape[1::-1]) + data, **place)


def link(number, frame, **place):
    return cel_of(number, 1, struct.pack("<H", frame), **place)


def tilemap(number, tiles, **place):
    tiles = np.asarray(tiles, "<u4")
    masks = TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE
    return cel_of(number, 3, struct.pack("<HHH4I10x", *tiles.shape[::-1], 32, *masks)
                  + zlib.compress(tiles.tobytes()), **place)


def tileset(tiles, number=0, flags=6):
    tiles = np.asarray(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    head = struct.pack("<IIIHHh14x", number, flags, len(tiles), *tiles.shape[2:0:-1], 1)
    return chunk(0x2023, head + string("")
                 + bytes(8 * (flags & 1)) + struct.pack("<I", len(data)) + data)


def palette(colors, first=0):
    return chunk(0x2019, struct.pack("<III8x", first + len(colors), first, first + len(colors) - 1)
                 + b"".join(b"\1\0" + bytes(color) + string("name") for color in colors))


def old_palette(colors, kind=4, skip=0):
    return chunk(kind, struct.pack("<HBB", 1, skip, len(colors)) + b"".join(map(bytes, colors)))


def tags(*entries):
    """Each is a name, its first and last frame, its direction and how often it plays."""
    return chunk(0x2018, struct.pack("<H8x", len(entries)) + b"".join(
        struct.pack("<HHBH10x", *numbers) + string(name) for name, *numbers in entries))


def slice_of(name, *keys):
    """Each key is a frame, the bounds, a nine-slice's centre and a pivot, as 11 numbers."""
    return chunk(0x2022, struct.pack("<II4x", len(keys), 3) + string(name)
                 + b"".join(struct.pack("<11i", *key) for key in keys))


def sprite(width, height, *frames, bits=32, flags=1, clear_index=0, durations=None):
    """Each frame is a list of chunks."""
    body = b""
    for i, chunks in enumerate(frames):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks),
                            durations[i] if durations else 100, len(chunks)) + data
    return struct.pack("<IHHHHHIH8xB99x", 128 + len(body), 0xA5E0, len(frames), width, height, bits,
                       flags, 70, clear_index) + body
