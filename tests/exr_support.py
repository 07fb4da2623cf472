"""Small renders, and what celbake reads in them."""
import numpy as np

from bench.renders import BALLS, FLOOR, Camera, Part, channels_of, trace, write_exr
from support import load, run

UNLIT = ("-s", "lights=[]", "-s", "bands=[{}]", "-s", "outline.width=0", "-s", "rim.thickness=0")


def still_life(camera=Camera(), things=(*BALLS, FLOOR), size=(96, 72), without=()):
    passes = trace(things, camera, *size)
    return {name: values for name, values in passes.items() if name not in without}


def shot(passes, path="shot.exr", **options):
    return write_exr(path, Part(channels_of(passes), **options))


def baked(*arguments):
    """The pixels, and the notes."""
    notes = run(*arguments, "-o", "baked.png").stderr
    return load("baked.png"), notes


def albedo_read(*arguments):
    return baked(*arguments, *UNLIT)[0]


def normals_read(*arguments):
    pixels, notes = baked(*arguments, "-s", "output.layer=normal", "-s", "normal.z=read")
    return pixels[..., :3] / 127.5 - 1, notes


def degrees_off(found, true):
    """At each pixel where the true normal is whole."""
    whole = np.linalg.norm(true, axis=2) > 0.95
    found, true = (v[whole] / np.linalg.norm(v[whole], axis=1)[:, None] for v in (found, true))
    return np.degrees(np.arccos(np.clip((found * true).sum(axis=1), -1, 1)))


def srgb(linear):
    linear = np.clip(linear, 0, 1)
    return 255 * np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
