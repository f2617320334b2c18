"""Small VTF files whose every image has a colour of its own."""
import struct

RGBA8888, A8, UV88 = 0, 8, 22
CUBEMAP = 0x4000


def colour_of(mip: int = 0, frame: int = 0, face: int = 0, depth: int = 0) -> tuple[int, int, int, int]:
    return 10 + 60 * mip, 20 + 60 * frame % 200, 30 + 30 * face, 255 - 50 * depth


def vtf(side: int = 8, mips: int = 1, frames: int = 1, faces: int = 1, depth: int = 1, pixel_format: int = RGBA8888,
        inline: tuple[tuple[bytes, int], ...] = ()) -> bytes:
    """Version 7.5. `inline` are resources, by tag and value, that follow that of the images."""
    size = 88 + 8 * len(inline)
    header = struct.pack("<4s3I2HI2H24xiBi2xH3xI8x", b"VTF", 7, 5, size, side, side, CUBEMAP if faces == 6 else 0,
                         frames, 0, pixel_format, mips, -1, depth, 1 + len(inline))
    resources = struct.pack("<2I", 0x30, size) + b"".join(struct.pack("<3sBI", tag, 2, value) for tag, value in inline)
    channels = {RGBA8888: 4, A8: 1, UV88: 2}[pixel_format]
    images = b"".join(bytes(colour_of(mip, frame, face, layer)[:channels]) * max(side >> mip, 1) ** 2
                      for mip in reversed(range(mips)) for frame in range(frames) for face in range(faces)
                      for layer in range(max(depth >> mip, 1)))
    return header + resources + images
