"""What the libraries alone make of the same files."""
import ctypes
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from ctypes import byref, c_size_t, c_uint32, c_void_p
from pathlib import Path

from PIL import Image

LIBPNG = ctypes.CDLL("libpng16.so.16")
LIBDEFLATE = ctypes.CDLL("libdeflate.so.0")
LIBDEFLATE.libdeflate_alloc_compressor.restype = c_void_p
LIBDEFLATE.libdeflate_alloc_decompressor.restype = c_void_p
INFLATER = c_void_p(LIBDEFLATE.libdeflate_alloc_decompressor())
DEFLATER = c_void_p(LIBDEFLATE.libdeflate_alloc_compressor(1))


class PngImage(ctypes.Structure):
    _fields_ = [("opaque", c_void_p), ("version", c_uint32), ("width", c_uint32),
                ("height", c_uint32), ("format", c_uint32), ("rest", c_uint32 * 19)]


def libpng_size(path: Path) -> int:
    """The bytes that libpng writes, with its defaults, for the pixels of an RGB or RGBA file."""
    image = Image.open(path)
    header = PngImage(None, 1, *image.size, {"RGB": 2, "RGBA": 3}[image.mode])
    size = c_size_t()
    LIBPNG.png_image_write_to_memory(byref(header), None, byref(size), 0, image.tobytes(), 0, None)
    return size.value - 13  # the sRGB chunk, which only this interface adds


def pixel_chunks(data: bytes) -> Iterator[bytes]:
    at = 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            yield data[at + 8:at + 8 + length]
        at += length + 12


def least_seconds(work: Callable[[], object]) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
    return min(seconds() for _ in range(3))


def codec_seconds(path: Path, deflate: bool) -> float:
    """libdeflate alone on a PNG's rows, as they are filtered: inflating, or its fastest deflate."""
    packed = b"".join(pixel_chunks(path.read_bytes()))
    rows = zlib.decompress(packed)
    room = ctypes.create_string_buffer(len(rows) + 1024)
    if deflate:
        return least_seconds(lambda: LIBDEFLATE.libdeflate_zlib_compress(
            DEFLATER, rows, c_size_t(len(rows)), room, c_size_t(len(room))))
    return least_seconds(lambda: LIBDEFLATE.libdeflate_zlib_decompress(
        INFLATER, packed, c_size_t(len(packed)), room, c_size_t(len(rows)), None))
